"""What each word of a match means.

`state` is: header | records | slot starts | listeners | questions | stack | arena, and then any counts.
`fixed` mirrors the header and the records with what never changes, and then holds tables and lists.
"""

from enum import IntEnum

from rulewright.engine.vm.arrays import IntArray as IntArray
from rulewright.engine.vm.arrays import get as get
from rulewright.engine.vm.arrays import part as part
from rulewright.engine.vm.arrays import put as put
from rulewright.engine.vm.jit import native

LARGEST_NUMBER = 999_999_999

# Game numbers are small, so high bits can tag the rest. Re-dealing finds every component by its tag.
THING = 1 << 60  # plus the address of its record; none is 0
TICKET = 1 << 59  # plus a serial number that names one listener
WHOLE_ZONE = 1 << 58  # plus the cell of a zone, which stands for its contents
IN_FIXED = 1 << 50  # a list, which is `start << LENGTH_BITS | length`, whose items are in `fixed`
LENGTH_BITS = 20
LENGTH_MASK = (1 << LENGTH_BITS) - 1
START_MASK = (1 << 30) - 1
ADDRESS_MASK = (1 << 32) - 1  # which a processor applies for nothing


class Head(IntEnum):
    """The header of `state`. Words before PC say nothing about the position."""

    ZERO = 0  # always, so that a constant can be read as any other operand is
    KEY_LOW = 1
    KEY_HIGH = 2
    BOT_KEY = 3
    FUEL = 4
    DECISIONS = 5
    DECISION_LIMIT = 6
    WATCH_CHANCE = 7
    SAMPLED = 8
    FORCED = 9
    TICKETS = 10
    POOLS = 11
    VIEWER = 12  # the seat's bit, while only what it knows may be read; or see NOTING
    QUESTION = 13  # being built, or being advised on
    CONSIDERING = 14
    BEST_OPTION = 15
    BEST_SCORE = 16
    TIES = 17
    LAST_PICK = 18
    RESULT = 19
    SEEN_PICKS = 20  # how many have been remembered
    RECENT = 21  # a ring of the latest of them
    PC = 57
    FP = 58
    ARENA_TOP = 59
    QUESTIONS_TOP = 60
    PLAYER_COUNT = 61
    ENDING = 62
    WINNERS = 63
    PLAYERS_OUT = 64  # a bit for each seat
    REHEARSAL = 65  # where its row is, while costs are being tried out


class Bound(IntEnum):
    """The header of `fixed`."""

    RECORDS_END = 0  # where the slot starts begin
    LAST_SLOT = 1  # its start is the end of the listeners
    QUESTIONS = 2
    STACK = 3
    STACK_LIMIT = 4
    ARENA = 5
    FIRST_SEAT = 6
    SEAT_WIDTH = 7
    COMPONENTS = 8
    STEP_LIMIT = 9
    ARENA_END = 10  # where any counts begin
    LEDGER = 11  # where that begins, if there is one
    SEATINGS = 12  # for 1 player, then 2 and so on, the players listed twice over
    SPARES = 13  # the records for what is created, of all kinds


HEADER_WIDTH = 66
GAME = THING + HEADER_WIDTH


class Recent(IntEnum):
    """A pick that everyone saw made."""

    SEAT = 0
    SITE = 1
    HOOK = 2  # for an action
    ARGUMENTS = 3  # with none for a component that not everyone knew


RECENT_PICKS, RECENT_WIDTH = 6, 6


class Rec(IntEnum):
    """A component's record in `state`. Its zones and then its changing fields follow."""

    ZONE = 0
    PREVIOUS = 1  # below zero if it does not exist, and the lower the later it was destroyed
    NEXT = 2
    TIED = 3  # shuffled together with the next one, so their order is not yet settled
    KNOWN = 4  # a bit for each seat that knows which component this is
    POOL = 5  # the shuffle that it last came from
    PINS = 6  # fields and lasting effects that point to it, and so tell it from its copies
    HELD = 7  # components in its own zones
    OWNER = 8
    DORMANT = 9  # its effects are off; for a player, out of the game


RECORD_WIDTH = 10
NEVER_USED = -1

# Players and the game are in no zone, and use those words for these.
BOT = 1
START_PLAYER = 1
PICKS_MADE = 2
# Each player, each zone and the game has a stream of chance: its counter in `state`, its name in `fixed`.
STREAM = 3


class Print(IntEnum):
    """A record in `fixed`. Unchanging fields follow."""

    DESIGN = 0  # shared by copies of one card, and 0 where none can be interchangeable
    HOOKS = 1
    FIELDS_END = 2
    WHOLE = 4  # the card that a part is on, and otherwise itself
    # From 1: a player's seat, or a tile's place on its board. Where a kind has a Stock, minus the address of that.
    # For a pattern, the address from which the offsets of a new one's changing fields count.
    NUMBER = 5


PRINT_WIDTH = 6


class Stock(IntEnum):
    """The row in `fixed` of a kind that is created, destroyed or copied. All but the first are lists.

    Where the design can change, each design has a pattern: a record in `fixed` alone, with what is printed on it.
    """

    FACE = (
        0  # the offset of the word with its pattern's address, or 0. The next has the one that it began with.
    )
    SPARES = 1
    LINKS = 2  # the offsets of the fields that count towards PINS
    FIELDS = 3  # those of all words after its zones
    PRINTED = 4  # those that a copy takes from its model


class Pile(IntEnum):
    """A zone: the first three in `state`, the others at the same address in `fixed`."""

    TOP = 0
    BOTTOM = 1
    COUNT = 2
    HOLDER = 0
    SEEN_BY = 1
    TRAITS = 2


ZONE_WIDTH = 4
# A zone's traits.
IS_ACTIVE, KEEPS_OWNER = 1, 2


class Seen(IntEnum):
    NOBODY = 0
    OWNER = 1
    EVERYONE = 2


class Bot(IntEnum):
    NONE = 0
    RANDOM = 1
    GUIDED = 2


class HookRow(IntEnum):
    """A hook's row in `fixed`. Rows stand in the order that their listeners take."""

    ENTRY = 0
    SLOT = 1
    MINE_ONLY = 2
    PRIORITY = 3
    PERFORM = 4
    ADVICE = 5
    OUTLASTS = 6  # a lasting effect that goes on when its player drops out


class Listener(IntEnum):
    """A listener: a hook that is active now, for one card or one lasting effect."""

    HOOK = 0
    ENTRY = 1
    ONLY_FOR = 2
    TICKET = 3
    THIS = 4
    ME = 5
    GROUP = 6  # shared by the listeners of one `until`, and 0 for cards and rules
    ANCHOR = 7  # it ends when this component changes zone
    COUNTER = 8  # an ending's times to go, or whether a replacement is running
    CAPTURED = 9
    VEIL = 13  # the seats that do not know all that a lasting effect took along


LISTENER_WIDTH = 14


class Ask(IntEnum):
    """A question put to one seat. Its options follow."""

    END = 0
    SITE = 1
    SEAT = 2
    LEAST = 3
    MOST = 4
    PICKED = 5
    CLOSED = 6
    OPTIONS = 7
    TWINS = 8  # options that have one


QUESTION_WIDTH = 9


class Opt(IntEnum):
    RANK = 0  # its place among the picks, or 0
    TWIN = 1  # an earlier, interchangeable option, which is offered first
    LISTENER = 2  # for an action
    ARGUMENTS = 3


OPTION_WIDTH = 6

# Each seat's words just below the arena. They are no part of the match, and only save a bot some time.
LUCK_WIDTH = 2

# The score of an action that has no advice.
UNADVISED = LARGEST_NUMBER + 1


class Status(IntEnum):
    """Why the interpreter stopped. From FIRST_FAULT on, the game's rules are at fault."""

    RUNNING = 0
    CHOICE = 1
    CHANCE = 2
    TRAP = 3
    HALTED = 4
    OVER = 5
    PAUSED = 6
    RUNAWAY = 16
    TOO_DEEP = 17
    OVERFLOW = 18
    DIVISION_BY_ZERO = 19
    MISSING = 20
    NO_ITEM = 21
    NO_OPTIONS = 22
    LISTS_FULL = 23
    OPTIONS_FULL = 24
    EFFECTS_FULL = 25
    UNORDERED = 26
    PEEKED = 27
    INSIDE_ITSELF = 28
    NO_ENDING = 29
    WRONG_KIND = 30
    TOO_MANY = 31
    DESTROYED = 32
    INTERRUPTED = 33  # no fault of the rules, but all that runs must stop as for one


FIRST_FAULT = 16


@native
def bump(words: IntArray, address: int, amount: int) -> int:
    value = get(words, address) + amount
    put(words, address, value)
    return value


@native
def at(thing: int) -> int:
    return thing & ADDRESS_MASK


@native
def has_record(fixed: IntArray, value: int) -> bool:
    """Whether a word is a player or a component, as against a number, a word, a part or none."""
    return value >= THING and at(value) < get(fixed, Bound.RECORDS_END)


@native
def is_gone(state: IntArray, thing: int) -> bool:
    return get(state, at(thing) + Rec.PREVIOUS) < 0


@native
def stock_of(fixed: IntArray, record: int) -> int:
    return max(0, -get(fixed, record + Print.NUMBER))


@native
def _face_offset(fixed: IntArray, record: int) -> int:
    stock = stock_of(fixed, record)
    return get(fixed, stock + Stock.FACE) if stock else 0


@native
def face_of(state: IntArray, fixed: IntArray, record: int) -> int:
    """The record in `fixed` with what is printed on this one now. For most kinds that is its own."""
    offset = _face_offset(fixed, record)
    return get(state, record + offset) if offset else record


@native
def original_of(state: IntArray, fixed: IntArray, record: int) -> int:
    offset = _face_offset(fixed, record)
    return get(state, record + offset + 1) if offset else record
