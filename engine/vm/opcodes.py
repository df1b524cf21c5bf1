"""The instruction set. Each instruction is an operation, up to three operands and up to two numbers."""

from enum import IntEnum

import numpy as np

# An operand is the word at an address, plus a constant. `framed` is -1 if the address counts from the frame, and
# otherwise 0. So a register, a field of the game and a constant (the header's ZERO, plus that) all read alike.
OPERAND = np.dtype([("framed", np.int64), ("address", np.int64), ("plus", np.int64)], align=True)
INSTRUCTION = np.dtype(
    [("op", np.int64), ("d", np.int64), ("e", np.int64), ("a", OPERAND), ("b", OPERAND), ("c", OPERAND)],
    align=True,
)

# Added to an operation, this stops the interpreter just before it. Logs and traces run a copy of the code
# with traps set, so they cost nothing when they are off.
TRAP = 128
# Added in the same way, this counts the card whose effect the instruction starts, and then runs it.
COUNTED = 256

# Flags in `e`: that an ASK has advice, and that an ASK, a MOVE or a MOVE_ALL is counted.
ADVISED = 1
TALLIED = 2
# That the picks of an ASK are public, in a game where seats keep secrets.
REMEMBERED = 4


class Op(IntEnum):
    """Each has a letter for each operand that it reads, writes or updates, and then for each constant or label.

    The operands are `a`, `b` and `c`, and the others `d` and `e`. A cell is a thing plus an offset in its record.
    Only the first 64 share the fastest jump table, so the rare ones come last.
    """

    roles: str

    def __new__(cls, roles: str) -> "Op":
        member = int.__new__(cls, len(cls.__members__))
        member._value_, member.roles = int(member), roles
        return member

    NOTHING = ""
    COPY = "wr"
    LOAD = "wr"
    LOAD_FIXED = "wr"

    GET = "wr"
    GET_FIXED = "wr"
    PUT = "rr"
    PUT_REFERENCE = "rr"
    ADD_TO = "rrk"
    ADD_FIELD = "wrrk"
    STEP_TO_WORD = "wrrk"

    ADD = "wrr"
    SUBTRACT = "wrr"
    MULTIPLY = "wrr"
    DIVIDE = "wrrk"
    MIN = "wrr"
    MAX = "wrr"
    GAP = "wrr"

    JUMP = "l"
    IF_EQUAL = "rrl"
    IF_UNEQUAL = "rrl"
    IF_LESS = "rrl"
    IF_NOT_LESS = "rrl"
    IF_FIELD = "rrlk"
    IF_IN = "rrlk"
    IF_EMPTY = "rl"
    COUNT_DOWN = "ul"
    CALL = "wrrl"
    CALL_AT = "wr"
    RETURN = "r"

    LENGTH = "wr"
    ITEM = "wrr"
    APPEND = "ur"
    NEXT = "wul"
    SEEK = "wurlk"
    FIND = "wrrkk"
    COUNT = "wrrk"
    SUM = "wrk"
    BEST = "urrkk"
    SELECT = "wrrk"
    EXTEND = "ur"

    MOVE = "rrk"
    MOVE_ALL = "rrk"
    DRAW = "wru"
    RANDOM = "wrr"
    PEEK = "r"
    PEEK_ZONE = "r"
    DISTANCE = "wrrk"
    PLAYERS = "wrk"
    NEXT_PLAYER = "wr"

    START_SCAN = "wkk"
    SCAN = "uk"
    GATHER = "wrk"
    FIRE = "wuk"

    OPEN_QUESTION = "rrrkk"
    OFFER = "r"
    OFFER_ALL = "rrlk"
    OFFER_ACTION = "rrk"
    IF_OFFERED = "l"
    ASK = "wlk"
    PICKS = "wr"
    CONSIDER = "wl"
    SCORE = "r"

    ACTING_PLAYER = "wr"
    WITHOUT = "wrr"
    REST = "wr"
    FREE_ALL_BUT = "ur"
    SORT_PAIRS = "u"
    STORE = "rr"
    PUT_FIXED = "rr"
    CLEAR_ALL = "r"
    REQUIRE_ORDER = "rk"
    REVEAL = "rr"
    PEEK_FIELD = "rk"
    COMBINE = "wrrk"
    REACH = "wrk"
    PATH = "wrk"
    SET_OUT = "rk"
    IF_DROPPED_OUT = "rrl"
    REHEARSE = "l"
    REHEARSE_AGAIN = "l"
    END_REHEARSAL = ""
    NEW_TICKET = "w"
    LISTEN = "rk"
    END_EFFECT = "r"
    SET_COUNTER = "rkk"
    HALT = "r"
    FAULT = "k"
    END_GAME = "rk"
    FACE = "wr"
    CREATE = "wrrk"
    DESTROY = "r"
    BECOME = "rr"


# Nothing runs on from these to the next instruction.
DEAD_ENDS = (Op.JUMP, Op.RETURN, Op.HALT, Op.FAULT, Op.END_GAME)
