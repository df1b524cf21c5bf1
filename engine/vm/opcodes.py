"""The instruction set. Each instruction is an operation and up to four operands."""

from enum import IntEnum

import numpy as np

INSTRUCTION = np.dtype([("op", np.int64), ("a", np.int64), ("b", np.int64), ("c", np.int64), ("d", np.int64)])

# Added to an operation, this stops the interpreter just before it. Logs and traces run a copy of the code
# with traps set, so they cost nothing when they are off.
TRAP = 128


class Op(IntEnum):
    """Each has a letter for each operand: a register that it reads, writes or updates, a constant, or a label.

    Operations ending in _K take a constant in place of their last register.
    """

    roles: str

    def __new__(cls, roles: str) -> "Op":
        member = int.__new__(cls, len(cls.__members__))
        member._value_, member.roles = int(member), roles
        return member

    NOTHING = ""
    CONSTANT = "wk"
    COPY = "wr"
    LOAD = "wk"
    STORE = "kr"
    STORE_K = "kk"
    LOAD_AT = "wrk"
    LOAD_FIXED_AT = "wrk"
    STORE_AT = "rkr"

    GET = "wrk"
    GET_FIXED = "wrk"
    PUT = "rkr"
    PUT_REFERENCE = "rkr"
    ADDRESS = "wrk"
    STEP_TO_WORD = "urk"
    CLEAR_ALL = "k"

    ADD = "wrr"
    ADD_K = "wrk"
    SUBTRACT = "wrr"
    MULTIPLY = "wrr"
    MULTIPLY_K = "wrk"
    DIVIDE = "wrr"
    REMAINDER = "wrr"
    MIN = "wrr"
    MAX = "wrr"

    JUMP = "l"
    IF_EQUAL = "rrl"
    IF_UNEQUAL = "rrl"
    IF_LESS = "rrl"
    IF_NOT_LESS = "rrl"
    IF_EQUAL_K = "rkl"
    IF_UNEQUAL_K = "rkl"
    IF_LESS_K = "rkl"
    IF_NOT_LESS_K = "rkl"
    IF_FIELD = "rrlk"
    IF_FIELD_K = "rklk"
    CALL = "wl"
    CALL_AT = "wr"
    RETURN = "r"
    RETURN_K = "k"
    HALT = "r"
    FAULT = "k"
    END_GAME = "kr"

    LENGTH = "wr"
    ITEM = "wrr"
    REST = "wr"
    CONTAINS = "wrr"
    APPEND = "ur"
    FREE_ALL_BUT = "ur"
    SORT_PAIRS = "u"
    NEXT_ITEM = "wul"
    SEEK_ITEM = "wulk"

    NEXT_IN_ZONE = "wul"
    SEEK_IN_ZONE = "wulk"
    APPEND_CONTENTS = "ur"
    REQUIRE_ORDER = "rk"
    MOVE = "rrk"
    MOVE_ALL = "rrk"
    DRAW = "wr"
    RANDOM = "wrr"
    REVEAL = "rr"
    PEEK = "r"
    PEEK_ZONE = "r"
    PEEK_FIELD = "rk"

    DISTANCE = "wrk"
    REACH = "wrk"
    PATH = "wrk"

    PLAYERS = "wrk"
    NEXT_PLAYER = "wr"
    ACTING_PLAYER = "wr"
    SET_OUT = "rk"

    NEW_TICKET = "w"
    LISTEN = "kr"
    END_EFFECT = "r"
    SET_COUNTER = "rkk"
    IF_HOOKED = "kl"
    START_SCAN = "wkk"
    SCAN = "uk"
    GATHER = "wkr"
    FIRE = "wuk"

    OPEN_QUESTION = "kr"
    OFFER = "rk"
    OFFER_ACTION = "rkr"
    IF_OFFERED = "l"
    ASK = "lk"
    PICKS = "wr"
    CONSIDER = "wl"
    SCORE = "r"


# Nothing runs on from these to the next instruction.
DEAD_ENDS = (Op.JUMP, Op.RETURN, Op.RETURN_K, Op.HALT, Op.FAULT, Op.END_GAME)
