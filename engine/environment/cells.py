"""What each cell means in the table that `turns` shares with Python. Importing this compiles nothing."""

from enum import IntEnum


class Cell(IntEnum):
    """The table has a row for each of these, and a column for each match."""

    ORDER = 0  # an Order, or the index of an option among the open ones
    QUESTION = 1
    SEED = 2
    SEAT = 3
    OPTIONS = 4
    HAS_HIDDEN = 5  # whether an option names a component that the seat does not know
    GROUPS_END = 6
    ENDED = 7
    TROUBLE = 8  # a fault's Status, or a Trouble


CELLS = 9


class Order(IntEnum):
    LOOK = -1
    START = -2


class End(IntEnum):
    NOT_YET = 0
    TERMINATED = 1
    TRUNCATED = 2


class Trouble(IntEnum):
    NO_ROOM = -1
    NO_DECISIONS = -2
    TOO_MUCH_TO_SEE = -3


# So many matches in a row may end before anyone is asked anything.
MOST_SKIPPED = 1000
