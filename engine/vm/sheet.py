"""The words that Python and vm/stepper.py pass to each other.

A sheet is a heading, and then a line for each pick that is open. A move is the number of a line, from 0, in the first
question that is open, or else the addresses of any question and its option.
"""

from enum import IntEnum

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import ADDRESS_MASK, HEADER_WIDTH, OPTION_WIDTH, Bound, IntArray, get
from rulewright.engine.vm.questions import first_unanswered, nth_open, pick

# An order is a move, or this plus the address of a question to list, or minus 1 minus a seed to start from.
LIST = 1 << 61
ADDRESS_BITS = ADDRESS_MASK.bit_length()


class Heading(IntEnum):
    COUNT = 0
    MOMENT = 1
    IS_SPELT = 2
    ANSWER = 3
    HEADER = 4  # the state's, during a call


FIRST_LINE = Heading.HEADER + HEADER_WIDTH


class Line(IntEnum):
    MOVE = 0
    LEAF = 1  # its number in the memo, or 0
    COPIES = 2
    KEY = 3
    LABEL = 4
    OFFERED_AS = 5  # on the nth line, the line that stands for the nth of all the question's options


LINE_WIDTH = 6

# An offer is plain if every line has a leaf, and no two share a key or a label. Its report is then greater than this.
# It tells the moment and the count from any other's, and the leaves too if the offer is spelt.
NOT_PLAIN = 1


def sheet_length(fixed: IntArray) -> int:
    most_lines = (get(fixed, Bound.STACK) - get(fixed, Bound.QUESTIONS)) // OPTION_WIDTH + 1
    return FIRST_LINE + most_lines * LINE_WIDTH


@native
def move_of(question: int, option: int) -> int:
    return question << ADDRESS_BITS | option


@native
def addresses_in(state: IntArray, fixed: IntArray, move: int) -> tuple[int, int]:
    """Of its question and its option."""
    if move > ADDRESS_MASK:
        return move >> ADDRESS_BITS, move & ADDRESS_MASK
    question = first_unanswered(state, fixed)
    return question, nth_open(state, question, move)


@native
def make_move(state: IntArray, fixed: IntArray, move: int) -> None:
    question, option = addresses_in(state, fixed, move)
    pick(state, question, option)
