"""A tree of what was looked at to word each option, in one array that compiled code can follow.

A node says what to look at next, and has a branch for each thing that has been seen there. A leaf numbers the
words that resulted. The tree is a hash table from a node and what was seen, to the next node.

No word of a filled slot is 0, so a slot that another thread is still filling matches nothing.
"""

from enum import IntEnum

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import LISTENER_WIDTH, Ask, IntArray, Listener, Opt, get
from rulewright.engine.vm.questions import DONE, MOST_ARGUMENTS
from rulewright.engine.vm.seats import seat_of


class Memo(IntEnum):
    """The header. Slots follow."""

    SLOT_MASK = 0
    INVOKE = 1
    WIDEST_FRAME = 2


class Node(IntEnum):
    """A slot. Its address names the node."""

    PARENT = 0
    SEEN = 1
    PROBE = 2


NODE_WIDTH = 3
# From a slot that is taken to the next to try. It is odd, so it reaches them all, and long enough to clear a path.
STRIDE = 37


class Probe(IntEnum):
    """The low bits of what a node says to do. The others are its operand."""

    LEAF = 0
    READ = 1  # a word of the state or, at minus its address, only the bit of the seat that is asked
    PASS = 2  # an argument to the next call
    CALL = 3  # a pure routine, as the seat that is asked


PROBE_BITS = 2
# What is seen of a call that looks at something hidden.
REFUSED = 1 << 61

# A leaf holds its own number, and then numbers for its key and its label.
NUMBER_BITS = 20
NUMBER_MASK = (1 << NUMBER_BITS) - 1

CAPTURED_WORDS = LISTENER_WIDTH - Listener.CAPTURED
ACTION_WORDS = MOST_ARGUMENTS + 2


@native
def _folded(word: int) -> int:
    return (word ^ (word >> 29)) & 0x7FFFFFFF


@native
def marked(seen: int) -> int:
    return 2 * seen + 1


@native
def _slot(memo: IntArray, index: int) -> int:
    return NODE_WIDTH * (1 + (index & get(memo, Memo.SLOT_MASK)))


@native
def branch_of(memo: IntArray, parent: int, seen: int) -> int:
    """The node that follows or, if none does yet, minus the empty slot where it belongs."""
    # Most nodes have one branch. It goes in the very next slot if it can, so a path is quick to fetch.
    node = parent + NODE_WIDTH
    index = (_folded(seen) * 0x2545F491 + _folded(parent) * 0x3C6EF35F) >> 18
    if parent < 0 or node == len(memo):
        node = _slot(memo, index)
    while get(memo, node + Node.PARENT) != parent or get(memo, node + Node.SEEN) != marked(seen):
        if not get(memo, node + Node.PARENT):
            return -node
        index += STRIDE
        node = _slot(memo, index)
    return node


@native
def trait_count(state: IntArray, option: int) -> int:
    """How many words say which option this is."""
    listener = get(state, option + Opt.LISTENER) if option != DONE else 0
    if not listener:
        return 1
    count = ACTION_WORDS + CAPTURED_WORDS
    while count > ACTION_WORDS and not trait(state, option, count - 1):
        count -= 1
    return count


@native
def trait(state: IntArray, option: int, number: int) -> int:
    """Its arguments and then, for an action, its hook, its card and what it has captured."""
    if option == DONE:
        return REFUSED
    if number < MOST_ARGUMENTS:
        return get(state, option + Opt.ARGUMENTS + number)
    listener = get(state, option + Opt.LISTENER)
    if number < ACTION_WORDS:
        return get(state, listener + (Listener.HOOK if number == MOST_ARGUMENTS else Listener.THIS))
    return get(state, listener + Listener.CAPTURED + number - ACTION_WORDS)


@native
def root_of(state: IntArray, fixed: IntArray, question: int, copies: int, traits: int) -> int:
    """Where an option's path starts. It is negative, so that it is no node's address."""
    seat = seat_of(fixed, get(state, question + Ask.SEAT))
    return -(copies << 40 | get(state, question + Ask.SITE) << 10 | seat << 5 | traits)
