"""What each cell means in the arrays that compiled code fills and Python reads. Importing this compiles nothing."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from rulewright.engine.bots.learned.plan import MOST_APART, MOST_SORTS
from rulewright.engine.bots.learned.rows import WIDTH

Reals = NDArray[np.float64]
NO_NETWORK = -1


class Observed(IntEnum):
    APART = 0
    OPTIONS = 1
    GATE = 2  # a token for the choice, which weighs what matters in an option
    GROUPS = 3


class Desk(IntEnum):
    """The observer's working space. Each step's last answer and its cost follow."""

    ME = 0
    VIEWER = 1
    HERE = 2  # the row of distances from the observer's own piece, or 0
    SPOTS = 3
    WAITING = 4
    SET_APART = 5
    CAN_SET_APART = 6
    OPTION = 7  # that is being described


MOST_WAITING = 512
MOST_SPOTS = 1024
WAITING = 8
SET_APART = WAITING + 2 * MOST_WAITING
SPOTS = SET_APART + 2 * MOST_APART
NEAREST = SPOTS + 2 * MOST_SPOTS
ANSWERS = NEAREST + MOST_SORTS


class Dense(IntEnum):
    """Where the weights that all games have start. The rows of a game's own features follow."""

    MIX = 0
    DEEPEN = WIDTH
    FRAME = 2 * WIDTH
    GATE = 3 * WIDTH
    JUDGE = 4 * WIDTH
    FIRST_BIAS = 5 * WIDTH
    GATE_BIAS = 5 * WIDTH + 1
    RESULT_HEAD = 5 * WIDTH + 2
    PROGRESS_HEAD = 5 * WIDTH + 3


MATRICES = 5
DENSE_ROWS = MATRICES * WIDTH + 4


class Work(IntEnum):
    """The rows of `work`. Those of the tokens that have been met come last."""

    THINGS = 0
    NORMALISED = 1
    SHRINK = 2
    FIRST = 3
    DEEPENED = 4
    SECOND = 5
    GATE = 6
    JUDGED = 7
    FRAME = 8
    APART = 9
    TOKENS = 9 + MOST_APART


class Met(IntEnum):
    """The index of the tokens whose rows are in `work`. Each token's row follows, or 0, and then the tokens."""

    COUNT = 0
    ROWS = 1


class Lesson(IntEnum):
    """One recorded decision."""

    START = 0  # of its observation
    PICK = 1
    CHANCE = 2  # that it had
    SEAT = 3
    RESULT = 4  # as judged at the time
    PROGRESS = 5  # still to come, as judged at the time
    PROGRESS_MADE = 6
    RESULT_TARGET = 7
    PROGRESS_TARGET = 8
    ADVANTAGE = 9


LESSON_WIDTH = 10


class Rate(IntEnum):
    FEATURES = 0
    DENSE = 1
    ENTROPY = 2
    EVENNESS = 3  # the pull towards trying every option
    RESULT = 4
    PROGRESS = 5
    CLIP = 6
    FLOOR = 7
    MOMENTUM = 8
    MEMORY = 9
    TETHER = 10
    SLIPS = 11


class Tally(IntEnum):
    """The learner's own words. For each row of weights, its updates and whether it is due one follow."""

    ROWS = 0
    DUE = 1
    EACH = 2


TALLY_WIDTH = 3
BLOCK = WIDTH // 2


class Ended(IntEnum):
    """What is kept of a game of self-play. Each seat's payoff and progress follow."""

    STATUS = 0
    ENDING = 1
    WINNERS = 2
    PLAYERS = 3
    LESSONS_END = 4
    SEEN_END = 5
    DECISIONS = 6
    SEATS = 7
