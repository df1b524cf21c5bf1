"""The words that Python and vm/stepper.py pass to each other. A sheet has a line for each pick that is open."""

from enum import IntEnum

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import ADDRESS_MASK, HEADER_WIDTH, OPTION_WIDTH, Bound, Words, get
from rulewright.engine.vm.questions import pick


class Verb(IntEnum):
    MOVE = 0  # makes a move, and plays on
    START = 1  # seeds the match, and plays on
    LIST = 2  # only lists the question at an address


class Line(IntEnum):
    MOVE = 0
    LEAF = 1  # its number in the memo, or 0
    COPIES = 2
    KEY = 3
    LABEL = 4
    OFFERED_AS = 5  # on the nth line, the line that stands for the nth of all the question's options


LINE_WIDTH = 6
ADDRESS_BITS = ADDRESS_MASK.bit_length()
COUNT_BITS = 20


def sheet_length(fixed: Words) -> int:
    """After the lines, there is room to keep a header and an answer."""
    most_lines = (get(fixed, Bound.STACK) - get(fixed, Bound.QUESTIONS)) // OPTION_WIDTH + 1
    return most_lines * LINE_WIDTH + HEADER_WIDTH + 1


@native
def move_of(question: int, option: int) -> int:
    """A pick, as one positive word."""
    return question << ADDRESS_BITS | option


@native
def addresses_in(move: int) -> tuple[int, int]:
    """Of its question and its option."""
    return move >> ADDRESS_BITS, move & ADDRESS_MASK


@native
def make_move(state: Words, move: int) -> None:
    question, option = addresses_in(move)
    pick(state, question, option)


@native
def report_of(count: int, moment: int, is_plain: bool) -> int:
    """An offer is plain if every line has a leaf, and no two share a key or a label."""
    return (moment << COUNT_BITS | count) << 1 | (1 if is_plain else 0)


def read_report(report: int) -> tuple[int, int, bool]:
    moment, count = divmod(report >> 1, 1 << COUNT_BITS)
    return count, moment, bool(report & 1)
