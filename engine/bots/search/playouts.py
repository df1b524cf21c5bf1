"""One imagined future: down the tree, on by the advice, and then a verdict out of 100 for each seat."""

from rulewright.engine.bots.dealing.plan import Plan, SiteRow, site_word
from rulewright.engine.bots.search.bookmarks import add_bookmark, go_to_bookmark
from rulewright.engine.bots.search.tree import (
    LONGEST_PATH,
    Node,
    Tree,
    add_node,
    back_up,
    descend,
    find_node,
    fold,
    has_room,
    option_key,
    seats_on_path,
    view_key,
)
from rulewright.engine.vm.answering import set_bots
from rulewright.engine.vm.chance import mix
from rulewright.engine.vm.control import Code, fetch
from rulewright.engine.vm.interpreter import run
from rulewright.engine.vm.jit import native
from rulewright.engine.vm.knowledge import EVERYONE
from rulewright.engine.vm.memory import BOT, Ask, Bot, Bound, Head, IntArray, Status, at, get, put
from rulewright.engine.vm.opcodes import ADVISED
from rulewright.engine.vm.questions import count_open, first_unanswered, nth_open, pick
from rulewright.engine.vm.seats import player_at, seat_of

# A playout that takes more decisions than this counts as one that nobody won.
LONGEST_PLAYOUT = 5000
# It stops at the second phase or event that has an estimate, and so covers at least one from start to end.
HORIZON = 2
WIN = 100


@native
def note_scores(code: Code, fixed: IntArray, state: IntArray, question: int) -> int:
    """No other bot may be playing."""
    if not fetch(code, get(state, Head.PC))["e"] & ADVISED:
        return Status.CHOICE + 0
    bot = at(get(state, question + Ask.SEAT)) + BOT
    put(state, bot, Bot.SCORING)
    status = run(code, fixed, state)
    put(state, bot, Bot.NONE)
    return status


@native
def play_out(code: Code, fixed: IntArray, plan: IntArray, state: IntArray, tree: IntArray, path: int) -> int:
    """Plays on from a pick, and adds at most one node. `path` stands for the picks that everyone has seen.

    The code has a trap wherever there is an estimate.
    """
    horizon, is_open = HORIZON, get(plan, Plan.IS_OPEN)
    put(tree, Tree.DEPTH, 0)
    put(state, Head.DECISION_LIMIT, get(state, Head.DECISIONS) + LONGEST_PLAYOUT)
    path = _skip_ahead(fixed, state, tree, path) if is_open else path
    while True:
        status = run(code, fixed, state)
        if status == Status.TRAP and horizon > 1:
            horizon -= 1
            continue
        if status != Status.CHOICE:
            return status
        question = first_unanswered(state, fixed)
        options, index, stays_in_tree = count_open(state, question), 0, True
        if options > 1:
            key = path if is_open else mix(fold(path, view_key(state, fixed, plan, question)))
            node, seat = find_node(tree, key, options), seat_of(fixed, get(state, question + Ask.SEAT))
            stays_in_tree = node != 0 and get(tree, Tree.DEPTH) + 1 < LONGEST_PATH
            if not node and has_room(tree, options):
                status = note_scores(code, fixed, state, question)
                if status != Status.CHOICE:
                    return status
                node = add_node(tree, key, options, state, question, seat)
                add_bookmark(state, fixed, plan, tree, node)
            index = descend(tree, node, seat, key ^ get(state, Head.BOT_KEY)) if node else -1
        if index >= 0:
            option = nth_open(state, question, index)
            if not is_open:
                path = extend_path(state, fixed, plan, question, option, path)
            elif options > 1:
                path = _by_index(path, index)
            pick(state, question, option)
        if not stays_in_tree:
            set_bots(state, fixed, get(plan, Plan.SEATS), Bot.GUIDED + 0)


@native
def _by_index(path: int, index: int) -> int:
    """In an open game this is the next node's key, so that the node can be found without playing up to it."""
    return mix(fold(path, index) + 1)


@native
def _skip_ahead(fixed: IntArray, state: IntArray, tree: IntArray, path: int) -> int:
    """Goes down the tree as far as there are bookmarks, and makes the pick at the last of them."""
    node, last, index = find_node(tree, path, 0), 0, 0
    while node and get(tree, node + Node.BOOKMARK) and get(tree, Tree.DEPTH) + 1 < LONGEST_PATH:
        index = descend(tree, node, get(tree, node + Node.SEAT), path ^ get(state, Head.BOT_KEY))
        last, path = node, _by_index(path, index)
        node = find_node(tree, path, 0)
    if last:
        go_to_bookmark(state, tree, last)
        question = first_unanswered(state, fixed)
        pick(state, question, nth_open(state, question, index))
    return path


@native
def extend_path(
    state: IntArray, fixed: IntArray, plan: IntArray, question: int, option: int, path: int
) -> int:
    if site_word(plan, get(state, question + Ask.SITE), SiteRow.SECRET + 0):
        return path
    return mix(fold(path, option_key(state, fixed, EVERYONE, option)) + 1)


@native
def judge(
    code: Code, fixed: IntArray, plan: IntArray, state: IntArray, tree: IntArray, status: int, own: int
) -> int:
    """Credits every seat on the path, and gives the points of the `own` seat, or minus the fault of an estimate.

    A fault in the playout itself counts as nobody winning, since the deal that led to it may be impossible.
    """
    has_estimates = len(plan) > get(plan, Plan.ESTIMATES)
    estimate = get(plan, get(plan, Plan.ESTIMATES) + get(state, Head.PC)) if status == Status.TRAP else 0
    winners = get(state, Head.WINNERS) if status == Status.OVER else 0
    frame = get(state, Head.FP) + get(plan, Plan.WIDEST_FRAME)
    seats, own_points = seats_on_path(tree) | 1 << own, 0
    for seat in range(get(plan, Plan.SEATS)):
        if not seats >> seat & 1:
            continue
        # An estimate is a chance of winning, so beside one a draw can be only a little better than a loss.
        points = WIN * (winners >> seat & 1) if winners else 1 if has_estimates else WIN // 2
        if estimate and seat < get(state, Head.PLAYER_COUNT):
            put(state, Head.PC, get(plan, Plan.INVOKE))
            put(state, Head.FP, frame)
            put(state, Head.FUEL, get(fixed, Bound.STEP_LIMIT))
            put(state, Head.RESULT, estimate)
            put(state, frame + 1, player_at(fixed, seat))
            ended = run(code, fixed, state)
            if ended != Status.HALTED:
                return -ended
            points = min(max(get(state, Head.RESULT), 0), WIN)
        back_up(tree, seat, points)
        own_points = points if seat == own else own_points
    return own_points
