"""The search bot's memory of the decisions that follow its own: a node for each thing that a seat might see.

A node is found by what the choosing seat knows, so no seat plays by another's secrets. `tree` is a header, the
path of the present playout, a hash table, and then the nodes.
"""

from enum import IntEnum
from math import sqrt

from rulewright.engine.bots.dealing.plan import Shape
from rulewright.engine.vm.answering import best_noted_score, noted_score
from rulewright.engine.vm.chance import LOW_BITS, mix
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.knowledge import audience, knows
from rulewright.engine.vm.memory import (
    HEADER_WIDTH,
    LISTENER_WIDTH,
    OPTION_WIDTH,
    QUESTION_WIDTH,
    THING,
    Ask,
    Bound,
    IntArray,
    Listener,
    Opt,
    Print,
    Rec,
    bump,
    get,
    put,
)
from rulewright.engine.vm.questions import DONE, next_open
from rulewright.engine.vm.seats import seat_bit

LONGEST_PATH = 64
# How many points out of 100 a seat gives up to learn more about an option.
EXPLORATION = 30.0
# Options that the advice ranks lower share one visit in so many, until they do better than the rest.
DOUBT = 32


class Tree(IntEnum):
    BUCKETS = 0
    TOP = 1
    DEPTH = 2
    NODES_END = 3  # set by whoever makes the tree
    BOOKMARKS_TOP = 4
    PATH = 5  # a node, an edge and a seat for each step
    TABLE = 5 + 3 * LONGEST_PATH


class Node(IntEnum):
    """Its edges follow, one for each open option."""

    VISITS = 0
    POINTS = 1
    KEY = 2
    NEXT = 3  # in its bucket
    OPTIONS = 4
    SEAT = 5
    BOOKMARK = 6
    EDGES = 7


class Edge(IntEnum):
    VISITS = 0
    POINTS = 1
    FAVOURED = 2


EDGE_WIDTH = 3


@native
def clear_tree(tree: IntArray) -> None:
    buckets = get(tree, Tree.NODES_END) // 32
    put(tree, Tree.BOOKMARKS_TOP, get(tree, Tree.NODES_END))
    put(tree, Tree.BUCKETS, buckets)
    put(tree, Tree.TOP, Tree.TABLE + buckets)
    for bucket in range(buckets):
        put(tree, Tree.TABLE + bucket, 0)


@native
def fold(key: int, word: int) -> int:
    return (key * 1_000_003 + (word & LOW_BITS)) & LOW_BITS


@native
def _as_seen(state: IntArray, fixed: IntArray, viewer: int, word: int) -> int:
    return word if knows(state, fixed, viewer, word) else -1


@native
def option_key(state: IntArray, fixed: IntArray, viewer: int, option: int) -> int:
    """Equal for options that look alike to the viewer."""
    if option == DONE:
        return 0
    key, listener = 1, get(state, option + Opt.LISTENER)
    if not listener:
        return fold(key, _as_seen(state, fixed, viewer, get(state, option + Opt.ARGUMENTS)))
    if knows(state, fixed, viewer, get(state, listener + Listener.THIS)):
        key = fold(get(state, listener + Listener.HOOK), get(state, listener + Listener.THIS))
        for address in range(listener + Listener.CAPTURED, listener + LISTENER_WIDTH):
            key = fold(key, _as_seen(state, fixed, viewer, get(state, address)))
    for address in range(option + Opt.ARGUMENTS, option + OPTION_WIDTH):
        key = fold(mix(key), _as_seen(state, fixed, viewer, get(state, address)))
    return key


@apart
def view_key(state: IntArray, fixed: IntArray, plan: IntArray, question: int) -> int:
    """Equal wherever the seat that is asked sees the same components, fields and options."""
    viewer = seat_bit(fixed, get(state, question + Ask.SEAT))
    key, record = fold(viewer, get(state, question + Ask.SITE)), HEADER_WIDTH
    while record < get(fixed, Bound.RECORDS_END):
        end = get(plan, record + Shape.END)
        if get(state, record + Rec.KNOWN) & viewer:
            key = fold(
                key, get(state, record + Rec.ZONE) + (get(fixed, record + Print.DESIGN) or record) * 8191
            )
            for cell in range(get(plan, record + Shape.FIELDS), end):
                if audience(state, fixed, THING + record, get(plan, cell)) & viewer:
                    key = fold(key, _as_seen(state, fixed, viewer, get(state, cell)))
        record = end
    for option in range(question + QUESTION_WIDTH, get(state, question + Ask.END), OPTION_WIDTH):
        key = fold(key, option_key(state, fixed, viewer, option) + get(state, option + Opt.RANK))
    return mix(key)


@native
def find_node(tree: IntArray, key: int, options: int) -> int:
    """With 0 for the options, it may have any number."""
    node = get(tree, Tree.TABLE + key % get(tree, Tree.BUCKETS))
    while node and (get(tree, node + Node.KEY) != key or 0 < options != get(tree, node + Node.OPTIONS)):
        node = get(tree, node + Node.NEXT)
    return node


@native
def has_room(tree: IntArray, options: int) -> bool:
    return get(tree, Tree.TOP) + Node.EDGES + EDGE_WIDTH * options <= get(tree, Tree.NODES_END)


@native
def add_node(tree: IntArray, key: int, options: int, state: IntArray, question: int, seat: int) -> int:
    """The advice's scores must be noted on the question's options."""
    node, bucket = get(tree, Tree.TOP), Tree.TABLE + key % get(tree, Tree.BUCKETS)
    for address in range(node, bump(tree, Tree.TOP, Node.EDGES + EDGE_WIDTH * options)):
        put(tree, address, 0)
    put(tree, node + Node.KEY, key)
    put(tree, node + Node.OPTIONS, options)
    put(tree, node + Node.SEAT, seat)
    put(tree, node + Node.NEXT, get(tree, bucket))
    put(tree, bucket, node)
    best, option = best_noted_score(state, question), DONE
    for edge in range(node + Node.EDGES, get(tree, Tree.TOP), EDGE_WIDTH):
        option = next_open(state, question, option)
        put(tree, edge + Edge.FAVOURED, 1 if noted_score(state, option) >= best else 0)
    return node


@apart
def descend(tree: IntArray, node: int, seat: int, luck: int) -> int:
    """The index of the option with the highest upper bound, which joins the path."""
    options, visits = get(tree, node + Node.OPTIONS), get(tree, node + Node.VISITS)
    # A root in place of the usual logarithm, which is not the same to the last bit on every machine.
    reach = EXPLORATION * sqrt(sqrt(visits))
    best, highest = 0, -1.0
    for index in range(options):
        edge = node + Node.EDGES + EDGE_WIDTH * index
        tries, points = get(tree, edge + Edge.VISITS), get(tree, edge + Edge.POINTS)
        is_due = (tries + 1) * DOUBT * options <= visits
        is_ahead = points * visits > get(tree, node + Node.POINTS) * tries
        if get(tree, edge + Edge.FAVOURED) or is_due or is_ahead:
            bound = points / tries + reach / sqrt(tries) if tries else 1e9 + mix(luck + index)
            if bound > highest:
                best, highest = index, bound
    step = Tree.PATH + 3 * (bump(tree, Tree.DEPTH, 1) - 1)
    put(tree, step, node)
    put(tree, step + 1, node + Node.EDGES + EDGE_WIDTH * best)
    put(tree, step + 2, seat)
    return best


@native
def seats_on_path(tree: IntArray) -> int:
    seats = 0
    for depth in range(get(tree, Tree.DEPTH)):
        seats |= 1 << get(tree, Tree.PATH + 3 * depth + 2)
    return seats


@native
def back_up(tree: IntArray, seat: int, points: int) -> None:
    """Credits the seat's own steps on the path."""
    for step in range(Tree.PATH + 0, Tree.PATH + 3 * get(tree, Tree.DEPTH), 3):
        if get(tree, step + 2) == seat:
            bump(tree, get(tree, step) + Node.VISITS, 1)
            bump(tree, get(tree, step) + Node.POINTS, points)
            bump(tree, get(tree, step + 1) + Edge.VISITS, 1)
            bump(tree, get(tree, step + 1) + Edge.POINTS, points)
