"""What each word of an observation plan means. `features.py` writes a plan, and `observing.py` follows it.

An observation is groups of tokens. A token is one fact, such as "my score is 17", and a slot is a run of tokens
for the values that one feature can take.
"""

from enum import IntEnum

from rulewright.engine.vm.jit import native


class Plan(IntEnum):
    """The header. Most are addresses within the plan."""

    INVOKE = 0
    WIDEST_FRAME = 1
    TEAM_FIELD = 2  # the offset of the players' field that says whose side they are on, or 0
    TEAM_SEEN_BY = 3
    IS_COOPERATIVE = 4
    DESIGNS = 5  # at each record's address, its place among the designs of its kind, from 1
    GAME_NODE = 6
    PLAYER_NODES = 7  # one for each Relation
    SITES = 8
    HOOKS = 9  # at the address of an action's row, its Choice
    PHASES = 10  # at the address of each call, the token of the phase that makes it, or 0
    STANDING = 11  # a count, and then a Stander for each component that can be on a board
    SORTS = 12  # of those
    SLOTS = 13
    SLOT_COUNT = 14
    TOKENS = 15
    PROGRESS = 16  # the address of that routine, or 0
    PAYOFF = 17
    STEPS = 18  # how many there are
    COMPARED = 19  # a count, and then the numbers of the steps that options are compared with
    RECENT = 20  # the slot for how long ago a pick was made and by whom
    CALL_FUEL = 21  # the steps that one value may take; a costlier one counts as unknown


PLAN_WIDTH = 22
MOST_TOKENS = 50_000
MOST_APART = 128
MOST_SORTS = 64
# Room for the tokens of one step.
MARGIN = MOST_SORTS + 2


class Relation(IntEnum):
    NOBODY = 0
    ME = 1
    ALLY = 2
    RIVAL = 3


RELATIONS = 4


class Node(IntEnum):
    """How to describe a thing in one role. Its steps follow."""

    DESIGN = 0  # the slot for which design it is, whose first token means unseen; or 0, or UNTOLD
    END = 1
    STANDS_APART = 2  # it gets a group of its own, which keeps its facts from mixing with those of its like


NODE_WIDTH = 3
# The design gets no token, but its steps go by it.
UNTOLD = -1


class Step(IntEnum):
    SOURCE = 0
    WHERE = 1  # an offset, a register or a routine's address
    DETAIL = 2  # who sees a field, a call's arguments, or 1 more than the register of a name's veil
    FORM = 3
    SLOT = 4
    STRIDE = 5  # tokens for each design, in a slot that tells designs apart
    CHILD = 6  # the node for what it leads to, or 0
    MOST = 7  # items to describe, or the second of a pair
    NUMBER = 8  # its own, under which its last answer and its cost are kept


STEP_WIDTH = 9


class Source(IntEnum):
    FIELD = 0
    PRINTED = 1
    CALL = 2
    REGISTER = 3
    ITSELF = 4
    DIFFERENCE = 5  # between the answers of two earlier steps
    SEAT = 6  # how far clockwise a player sits from the observer
    HEADER = 7
    SAMENESS = 8  # of the answers of two earlier steps
    ALIKE = 9  # how many in its zone have the same printed word
    OF_KIND = 10  # the thing itself, if the table at WHERE has a 1 at its record's address


class Form(IntEnum):
    NUMBER = 0
    WORD = 1
    LIKE_MINE = 2  # a word, against the observer's own field at MOST
    PLAYER = 3
    THING = 4
    LIST = 5  # each place in it has a node of its own
    ZONE = 6
    NEAREST = 7  # from a tile, the distance to the nearest piece of each sort
    DISTANCE = 8  # to a tile, from the observer's own piece
    PLACE = 9  # the zone that a component lies in
    SILENT = 10  # only for a later DIFFERENCE


# A call's arguments are packed 16 bits each. Any other code is the offset of one of the observer's zones.
ARGUMENT_BITS = 16
THIS_THING, OBSERVER = 1, 2
# This and the next two are the arguments of the option that is being described.
FIRST_OF_OPTION = 3


class Choice(IntEnum):
    """A place where a question is asked, or an action."""

    SLOT = 0  # of its ChoiceTokens
    CONTEXT = 1  # the node for a site's names, or for an action's card
    PICKED = 2  # the node for a site's picks so far
    OPTIONS = 3  # for each argument of an option, its node or 0
    RECENT = 6  # likewise for a pick that was made a while ago


CHOICE_WIDTH = 9


class ChoiceToken(IntEnum):
    ASKED = 0
    OPTION = 1
    GATE = 2
    DONE = 3
    RECENT = 4


class Stander(IntEnum):
    THING = 0
    FIELD = 1  # that names its tile, or 0 if it lies in a tile's zone
    SORT = 2
    BOARD = 3


STANDER_WIDTH = 4


class Slot(IntEnum):
    """A token's row is a weighted sum of learnt rows. Its encoding has a start for each token, and then pairs of
    a learnt row's offset and its weight."""

    FIRST_TOKEN = 0
    ENCODING = 1
    OWN_ROWS = 2
    SHARED_ROWS = 3  # learnt together with the same feature of other choices, or 0


SLOT_WIDTH = 4
WEIGHT_UNIT = 1024

EXACT = 128
STEPS_AN_OCTAVE = 2
MAGNITUDES = EXACT + 23 * STEPS_AN_OCTAVE
NUMBER_TOKENS = 2 * MAGNITUDES


@native
def number_token(number: int) -> int:
    """Small numbers have a token each, and large ones two for each doubling. Negative ones come second."""
    size = abs(number)
    if size >= EXACT:
        octave = 0
        while size >= 2 * EXACT:
            size, octave = size >> 1, octave + 1
        size = min(
            MAGNITUDES - 1, EXACT + STEPS_AN_OCTAVE * octave + (size - EXACT) * STEPS_AN_OCTAVE // EXACT
        )
    return size + MAGNITUDES if number < 0 else size
