"""Plays a match on for the seats that the network plays, and can write down each decision as a lesson."""

import numba

from rulewright.engine.bots.experimenting.notebook import Note
from rulewright.engine.bots.experimenting.steering import narrow, settle_pick
from rulewright.engine.bots.experimenting.watching import run_watched, watch_start
from rulewright.engine.bots.learned.network import forward, meet_tokens, to_chances
from rulewright.engine.bots.learned.observing import UNKNOWN, evaluate, first_argument, observe
from rulewright.engine.bots.learned.plan import Plan
from rulewright.engine.bots.learned.rows import Rows
from rulewright.engine.bots.learned.spaces import NO_NETWORK, Ended, Lesson, Reals
from rulewright.engine.vm.arrays import copy
from rulewright.engine.vm.chance import LOW_BITS, mix, noise, seed_match
from rulewright.engine.vm.control import Code
from rulewright.engine.vm.interpreter import CODE, INT_ARRAY
from rulewright.engine.vm.jit import apart, entry_point, native
from rulewright.engine.vm.memory import (
    FIRST_FAULT,
    PICKS_MADE,
    Ask,
    Bound,
    Head,
    IntArray,
    Status,
    at,
    bump,
    get,
    part,
    put,
)
from rulewright.engine.vm.questions import count_open, nth_open, pick
from rulewright.engine.vm.seats import player_at, seat_of

# Keeps this bot's luck apart from that of the others.
LUCK_STREAM = 7 << 5
# A seat's first picks often settle its character or deck, and it must learn to play, and to meet, all of them.
OPENING_SLIP = 0.2
TABLE = numba.float64[:, ::1]
# Arrays with a row, or a set of rows, for each network.
GRID, STACK = numba.int64[:, ::1], numba.float32[:, :, ::1]


@native
def luck(state: IntArray, fixed: IntArray, player: int) -> float:
    key = mix(get(state, Head.BOT_KEY) + seat_of(fixed, player) + LUCK_STREAM)
    return noise(key, get(state, at(player) + PICKS_MADE)) / (LOW_BITS + 1)


@native
def sample(chances: Reals, count: int, cut: float, luck: float) -> int:
    """Picks by the chances, among the options that have at least `cut` times the greatest."""
    least, whole, picked = 0.0, 0.0, 0
    for option in range(count):
        least = max(least, cut * chances[option])
    for option in range(count):
        whole += chances[option] if chances[option] >= least else 0.0
    left = luck * whole
    for option in range(count):
        if chances[option] >= least and left >= 0:
            picked, left = option, left - chances[option]
    return picked


@apart
def measure(code: Code, fixed: IntArray, state: IntArray, plan: IntArray, entry: int, player: int) -> int:
    """A player's progress or payoff, or 0 if the game has none."""
    if not entry:
        return 0
    fuel, arena = get(state, Head.FUEL), get(state, Head.ARENA_TOP)
    put(state, first_argument(state, plan), player)
    answer = evaluate(code, fixed, state, plan, entry, 0, get(fixed, Bound.STEP_LIMIT))
    put(state, Head.FUEL, fuel)
    put(state, Head.ARENA_TOP, arena)
    return 0 if answer == UNKNOWN else answer


@native
def _networked_question(state: IntArray, fixed: IntArray, seating: IntArray) -> int:
    """The first open question that a network is to answer, or 0."""
    question = get(fixed, Bound.QUESTIONS)
    while question < get(state, Head.QUESTIONS_TOP):
        if not get(state, question + Ask.CLOSED) and _seated(state, fixed, seating, question) != NO_NETWORK:
            return question
        question = get(state, question + Ask.END)
    return 0


@native
def _seated(state: IntArray, fixed: IntArray, seating: IntArray, question: int) -> int:
    return get(seating, seat_of(fixed, get(state, question + Ask.SEAT)))


@native
def _note_ending(code: Code, fixed: IntArray, state: IntArray, plan: IntArray, row: IntArray) -> None:
    put(row, Ended.ENDING, get(state, Head.ENDING))
    put(row, Ended.WINNERS, get(state, Head.WINNERS))
    put(row, Ended.PLAYERS, get(state, Head.PLAYER_COUNT))
    put(row, Ended.DECISIONS, get(state, Head.DECISIONS))
    for cell in range(2 * get(state, Head.PLAYER_COUNT)):
        entry = get(plan, Plan.PROGRESS) if cell & 1 else get(plan, Plan.PAYOFF)
        put(row, Ended.SEATS + cell, measure(code, fixed, state, plan, entry, player_at(fixed, cell >> 1)))


@entry_point(
    numba.int64(
        *(CODE, CODE, INT_ARRAY, INT_ARRAY, INT_ARRAY, INT_ARRAY, INT_ARRAY, INT_ARRAY, INT_ARRAY),
        *(INT_ARRAY, GRID, GRID, GRID, GRID, GRID, TABLE, TABLE, STACK, STACK),
        *(numba.int64, numba.int64, numba.float64, numba.float64),
    ),
    "the learned bot",
)
def play(
    code: Code,
    plain_code: Code,
    fixed: IntArray,
    state: IntArray,
    plan: IntArray,
    seating: IntArray,
    desk: IntArray,
    rows: IntArray,
    seen: IntArray,
    lab: IntArray,
    all_notes: IntArray,
    starts: IntArray,
    ended: IntArray,
    row_of: IntArray,
    met: IntArray,
    lessons: Reals,
    options: Reals,
    weights: Rows,
    work: Rows,
    seed: int,
    wanted: int,
    cut: float,
    slip: float,
) -> int:
    """Plays a game for each row of `ended`, or fewer once it has `wanted` lessons, and gives their number.

    The games take turns with the `starts`. With none, it carries on with the match in the state. A game also stops
    at a question that no network is seated for, or when there is no more room for lessons. With a `lab`, each
    game is an experiment, and has a row of `all_notes`.
    """
    count, end, scores, chances = 0, 0, options[0], options[1]
    for game in range(len(ended)):
        notes = all_notes[game if len(lab) else 0]
        if len(starts):
            copy(starts[(seed + game) % len(starts)], state, 0, starts.shape[1])
            seed_match(state, seed + game)
        if len(lab):
            watch_start(state, fixed, lab, notes)
        status = run_watched(code, fixed, state, lab, notes)
        while status == Status.CHOICE and (
            not wanted or (count < len(lessons) and end + len(rows) <= len(seen))
        ):
            question, index = _networked_question(state, fixed, seating), 0
            if not question:
                break
            choices = count_open(state, question)
            if choices > 1:
                me, network = get(state, question + Ask.SEAT), _seated(state, fixed, seating, question)
                out = part(seen, end, len(rows))
                size = observe(plain_code, fixed, state, plan, desk, question, out)
                meet_tokens(plan, row_of[network], weights[network], met[network], work[network], out, rows)
                result, progress = forward(weights[network], work[network], rows, scores)
                to_chances(scores, chances, choices)
                if len(lab):
                    bump(notes, Note.TOKENS, size)
                    narrow(state, fixed, lab, notes, question, chances, choices, result)
                drawn, picks = luck(state, fixed, me), get(state, at(me) + PICKS_MADE) + 1
                slipping = slip + OPENING_SLIP / (picks * picks) if slip else 0.0
                if drawn < slipping:
                    index = int(drawn / slipping * choices)
                else:
                    index = sample(chances, choices, cut, (drawn - slipping) / (1 - slipping))
                if wanted:
                    lesson, made = (
                        lessons[count],
                        measure(plain_code, fixed, state, plan, get(plan, Plan.PROGRESS), me),
                    )
                    lesson[Lesson.START + 0], lesson[Lesson.SEAT + 0] = end, seat_of(fixed, me)
                    lesson[Lesson.PICK + 0], lesson[Lesson.CHANCE + 0] = (
                        index,
                        chances[index] * (drawn >= slipping),
                    )
                    lesson[Lesson.RESULT + 0], lesson[Lesson.PROGRESS + 0] = result, progress
                    lesson[Lesson.PROGRESS_MADE + 0] = made
                    count, end = count + 1, end + size
            if len(lab):
                index = settle_pick(state, fixed, lab, notes, question, chances, choices, index)
            pick(state, question, nth_open(state, question, index))
            status = run_watched(code, fixed, state, lab, notes)
        row = ended[game]
        put(row, Ended.STATUS, status)
        put(row, Ended.LESSONS_END, count)
        put(row, Ended.SEEN_END, end)
        if status >= FIRST_FAULT:
            return game + 1
        _note_ending(plain_code, fixed, state, plan, row)
        if 0 < wanted <= count or status == Status.CHOICE:
            return game + 1
    return len(ended)
