"""The search bot: information-set Monte Carlo search. Importing this compiles it.

It reads the real match only for its own options and their advice. All else happens in new deals, whose luck
comes from the bots' key and never from the game's.
"""

import numba

from rulewright.engine.bots.dealing.permuting import Note, deal_again
from rulewright.engine.bots.dealing.plan import Plan, copy_state
from rulewright.engine.bots.search.contest import (
    RIVAL_WIDTH,
    Contest,
    Rival,
    narrow,
    plan_next_cut,
    record_lead,
    row_of,
    sort_rivals,
)
from rulewright.engine.bots.search.playouts import extend_path, judge, note_scores, play_out
from rulewright.engine.bots.search.tree import clear_tree, fold, option_key
from rulewright.engine.vm.answering import best_noted_score, noted_score, set_bots
from rulewright.engine.vm.chance import mix, seed_match
from rulewright.engine.vm.control import Code
from rulewright.engine.vm.interpreter import CODE, INT_ARRAY
from rulewright.engine.vm.jit import entry_point, native
from rulewright.engine.vm.knowledge import knows
from rulewright.engine.vm.memory import (
    FIRST_FAULT,
    OPTION_WIDTH,
    PICKS_MADE,
    Ask,
    Bot,
    Bound,
    Head,
    IntArray,
    Opt,
    Status,
    at,
    bump,
    get,
    put,
)
from rulewright.engine.vm.questions import DONE, card_of, count_open, next_open, pick
from rulewright.engine.vm.seats import player_at, seat_of

# A long playout uses up one unit of effort for each so many decisions, which bounds the time of a move.
DECISIONS_PER_UNIT = 100
# Options beyond one for each so many units are left out, those with the lowest advice first.
UNITS_PER_OPTION = 8
# Compiled code cannot be interrupted, so it comes back after about this many units.
SLICE = 200


@native
def _place(state: IntArray, fixed: IntArray, desk: IntArray, viewer: int, word: int, column: int) -> int:
    return 0 if knows(state, fixed, viewer, word) else get(desk, at(word) + column)


@native
def _name(
    state: IntArray, fixed: IntArray, plan: IntArray, desk: IntArray, question: int, option: int, column: int
) -> int:
    """What an option is called in every deal. An unseen component goes by its place, in that column of the desk.

    With a deal that is handed in, the desk holds the names of the question's options.
    """
    if option == DONE:
        return 0
    if get(plan, Plan.IS_REPLAYED):
        return get(desk, (option - question) // OPTION_WIDTH)
    viewer = 1 << seat_of(fixed, get(state, question + Ask.SEAT))
    name = option_key(state, fixed, viewer, option)
    name = fold(mix(name), _place(state, fixed, desk, viewer, card_of(state, option), column))
    for address in range(option + Opt.ARGUMENTS, option + OPTION_WIDTH):
        name = fold(mix(name), _place(state, fixed, desk, viewer, get(state, address), column))
    return name


@native
def _enter_options(
    state: IntArray,
    fixed: IntArray,
    plan: IntArray,
    desk: IntArray,
    contest: IntArray,
    question: int,
    luck: int,
) -> None:
    """Their scores must be noted. They are ranked by those and by name, as their own order could tell a secret."""
    options, best, option = count_open(state, question), best_noted_score(state, question), DONE
    for row in range(row_of(0), row_of(options), RIVAL_WIDTH):
        option = next_open(state, question, option)
        name = _name(state, fixed, plan, desk, question, option, Note.OLD_PLACE + 0)
        score = noted_score(state, option)
        for address in range(row, row + RIVAL_WIDTH):
            put(contest, address, 0)
        # An action with no advice comes just after the options that the advice likes best.
        rank = 2 * best - 1 if score > best else 2 * score
        put(contest, row + Rival.RANK, (rank << 31) + (mix(luck ^ name) >> 1))
        put(contest, row + Rival.OPTION, option)
        put(contest, row + Rival.NAME, name)
        put(contest, row + Rival.FAVOURED, 1 if score >= best else 0)
    put(contest, Contest.RIVALS, options)
    sort_rivals(contest, 0)
    put(contest, Contest.RIVALS, min(options, max(2, get(contest, Contest.EFFORT) // UNITS_PER_OPTION)))
    put(contest, Contest.CHOICE, get(contest, row_of(0) + Rival.OPTION))
    plan_next_cut(contest)


@native
def _own_question(state: IntArray, fixed: IntArray, player: int) -> int:
    question = get(fixed, Bound.QUESTIONS)
    while question < get(state, Head.QUESTIONS_TOP):
        if get(state, question + Ask.SEAT) == player and not get(state, question + Ask.CLOSED):
            return question
        question = get(state, question + Ask.END)
    return 0


@native
def _option_named(
    state: IntArray, fixed: IntArray, plan: IntArray, desk: IntArray, question: int, name: int
) -> int:
    """It is -1 if this deal has no such option."""
    option = DONE
    for _ in range(count_open(state, question) if question else 0):
        option = next_open(state, question, option)
        if _name(state, fixed, plan, desk, question, option, Note.NEW_PLACE + 0) == name:
            return option
    return -1


@native
def _try_options(
    code: Code,
    fixed: IntArray,
    plan: IntArray,
    deal: IntArray,
    trial: IntArray,
    desk: IntArray,
    contest: IntArray,
    tree: IntArray,
    seat: int,
) -> int:
    """Plays out each option that is still in, in one deal."""
    question, par = _own_question(deal, fixed, player_at(fixed, seat)), 0
    for index in range(get(contest, Contest.RIVALS)):
        row = row_of(index)
        option = _option_named(deal, fixed, plan, desk, question, get(contest, row + Rival.NAME))
        if option < 0:
            bump(contest, Contest.SPENT, 1)
            if index == 0:
                break
            continue
        copy_state(deal, trial, fixed, plan)
        path = extend_path(trial, fixed, plan, question, option, 0)
        pick(trial, question, option)
        status = play_out(code, fixed, plan, trial, tree, path)
        decisions = get(trial, Head.DECISIONS) - get(deal, Head.DECISIONS)
        bump(contest, Contest.PLAYOUTS, 1)
        bump(contest, Contest.SPENT, 1 + decisions // DECISIONS_PER_UNIT)
        if status == Status.RUNAWAY:
            put(contest, Contest.SPENT, get(contest, Contest.EFFORT))  # Each would take as long.
            break
        points = judge(code, fixed, plan, trial, tree, status, seat)
        if points < 0:
            return -points
        par = points if index == 0 else par
        record_lead(contest, row, points - par)
    return Status.RUNNING + 0


@entry_point(
    numba.int64(
        CODE,
        INT_ARRAY,
        INT_ARRAY,
        INT_ARRAY,
        INT_ARRAY,
        INT_ARRAY,
        INT_ARRAY,
        INT_ARRAY,
        INT_ARRAY,
        numba.int64,
    ),
    "the search bot",
)
def think(
    code: Code,
    fixed: IntArray,
    plan: IntArray,
    state: IntArray,
    deal: IntArray,
    trial: IntArray,
    desk: IntArray,
    contest: IntArray,
    tree: IntArray,
    question: int,
) -> int:
    """Gives PAUSED if it is to be called again, and HALTED once the contest's CHOICE is final.

    In a game that is replayed, `state` is itself a new deal, and each call tries just that.
    After a fault, `trial` is as it stopped.
    """
    player = get(state, question + Ask.SEAT)
    seat, pause = seat_of(fixed, player), get(contest, Contest.SPENT) + SLICE
    luck = mix(mix(get(state, Head.BOT_KEY) + seat) ^ get(state, at(player) + PICKS_MADE))
    while get(contest, Contest.SPENT) < pause:
        seed = (luck << 31) + bump(contest, Contest.DEALS, 1)
        if get(plan, Plan.IS_REPLAYED):
            copy_state(state, deal, fixed, plan)
            dealt, pause = Status.RUNNING + 0, 0
        else:
            dealt = deal_again(code, fixed, plan, state, deal, desk, 1 << seat, seed)
        if not get(contest, Contest.RIVALS):
            copy_state(state, trial, fixed, plan)
            set_bots(trial, fixed, get(plan, Plan.SEATS), Bot.NONE + 0)
            put(trial, Head.DECISION_LIMIT, -1)
            status = note_scores(code, fixed, trial, question)
            if status >= FIRST_FAULT:
                return status
            _enter_options(trial, fixed, plan, desk, contest, question, luck)
            clear_tree(tree)
        if dealt >= FIRST_FAULT:
            return Status.HALTED + 0  # No deal fits, so the advice stands.
        seed_match(deal, seed)
        put(deal, Head.WATCH_CHANCE, 0)
        # The bots' luck rests on these counts, which include secret picks.
        for other in range(get(plan, Plan.SEATS)):
            put(deal, at(player_at(fixed, other)) + PICKS_MADE, 0)
        status = _try_options(code, fixed, plan, deal, trial, desk, contest, tree, seat)
        if status >= FIRST_FAULT:
            return status
        if narrow(contest):
            return Status.HALTED + 0
    return Status.PAUSED + 0
