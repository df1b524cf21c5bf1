"""The operators, functions and names that every game has. What any pass needs to know of one is in its row."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rulewright.dsl.model.types import NUMBER, PLAYER, UNKNOWN, YES_NO, ListOf, Type


@dataclass(frozen=True)
class Traits:
    """The defaults assume the worst, so a row that says too little only loses a rewrite."""

    written_as: Literal[
        "syntax", "function", "board function", "name", "player member", "component member"
    ] = "syntax"
    # There is no result if the types depend on the operands. The checker then has a case for it.
    parameters: tuple[Type, ...] = ()
    result: Type | None = None
    can_fail: bool = True
    # Whether its answer depends on more than its operands.
    reads_state: bool = True
    # Whether its answer is made of the items of its operands, without a look at any of them.
    passes_items: bool = False


_SAFE = Traits(can_fail=False, reads_state=False)
_CHECKED = Traits(reads_state=False)
_PASSING = Traits(reads_state=False, passes_items=True)
_EXTREME = Traits("function", (NUMBER, NUMBER), NUMBER, can_fail=False, reads_state=False)


class BuiltIn(StrEnum):
    traits: Traits

    def __new__(cls, spelling: str, traits: Traits) -> "BuiltIn":
        member = str.__new__(cls, spelling)
        member._value_, member.traits = spelling, traits
        return member

    IF = "if", _SAFE
    AND = "and", _SAFE
    OR = "or", _SAFE
    NOT = "not", _SAFE
    IS = "is", _SAFE
    COPY_OF = "copy of", _SAFE
    # These two are never written. The kind is the type of the second operand, and of the result.
    IS_KIND = "is kind", _SAFE
    AS_KIND = "as kind", _PASSING
    SAME_DESIGN = "a copy of", Traits()
    IN = "in", _SAFE
    EMPTY = "empty", _SAFE
    LESS = "<", _SAFE
    AT_MOST = "<=", _SAFE
    GREATER = ">", _SAFE
    AT_LEAST = ">=", _SAFE

    ADD = "+", _CHECKED
    SUBTRACT = "-", _CHECKED
    MULTIPLY = "*", _CHECKED
    DIVIDE = "/", _CHECKED
    MOD = "mod", _CHECKED
    MIN = "min", _EXTREME
    MAX = "max", _EXTREME
    ABS = "abs", Traits("function", (NUMBER,), NUMBER, reads_state=False)

    LIST = "list", Traits(can_fail=False, reads_state=False, passes_items=True)
    RANGE = "range", _CHECKED
    EVERY = "every", Traits()
    PLUS = "plus", _PASSING
    WITHOUT = "without", _CHECKED
    ITEM = "item", _PASSING
    REST = "rest", Traits("function", reads_state=False, passes_items=True)
    RANDOM = "random", Traits("function", passes_items=True)

    PLAYERS = "players", Traits("name", result=ListOf(PLAYER))
    SEATS = "seats", Traits("name", result=ListOf(PLAYER))
    PLAYER_COUNT = "player_count", Traits("name", result=NUMBER)
    REFEREE = "referee", Traits()
    OWNER = "owner", Traits()
    SEAT = "seat", Traits("player member", result=NUMBER)
    OUT = "out", Traits("player member", result=YES_NO)
    CREATED = "created", Traits("component member", result=YES_NO)
    DESTROYED = "destroyed", Traits("component member", result=YES_NO)
    CLOCKWISE = "clockwise", Traits("function", (PLAYER,), ListOf(PLAYER))
    NEXT_PLAYER = "next_player", Traits("function", (PLAYER,), PLAYER)

    DISTANCE = "distance", Traits("board function")
    REACH = "reach", Traits("board function")
    PATH = "path", Traits("board function")


class Summary(StrEnum):
    """What a query makes of its items. It has no `result` if the type depends on theirs."""

    wanted: Type
    result: Type | None

    def __new__(cls, spelling: str, wanted: Type, result: Type | None) -> "Summary":
        member = str.__new__(cls, spelling)
        member._value_, member.wanted, member.result = spelling, wanted, result
        return member

    LIST = "list", UNKNOWN, None
    COUNT = "count", UNKNOWN, NUMBER
    SUM = "sum", NUMBER, NUMBER
    MAX = "max", NUMBER, NUMBER
    MIN = "min", NUMBER, NUMBER
    ANY = "any", YES_NO, YES_NO
    ALL = "all", YES_NO, YES_NO
    FIRST = "first", UNKNOWN, None


def _written_as(form: str) -> dict[str, Traits]:
    return {built_in.value: built_in.traits for built_in in BuiltIn if built_in.traits.written_as == form}


def _results(form: str) -> dict[str, Type]:
    return {name: traits.result for name, traits in _written_as(form).items() if traits.result}


BUILT_IN_NAMES, PLAYER_MEMBERS = _results("name"), _results("player member")
COMPONENT_MEMBERS = _results("component member")
SIGNATURES = {name: (t.parameters, t.result) for name, t in _written_as("function").items() if t.result}
ON_BOARDS = tuple(_written_as("board function"))
SUMMARIES = {summary.value: summary for summary in Summary if summary is not Summary.LIST}
BUILT_IN_FUNCTIONS = {*SUMMARIES, *_written_as("function")}
BY_SPELLING = {built_in.value: built_in for built_in in BuiltIn}
