"""The functions that every game has, with their types."""

from rulewright.dsl.model.types import NUMBER, PLAYER, UNKNOWN, YES_NO, ListOf, Type

# What each way of summing up a list wants of its items, and what it gives (None for an item).
SUMMARIES: dict[str, tuple[Type, Type | None]] = {
    "count": (UNKNOWN, NUMBER),
    "sum": (NUMBER, NUMBER),
    "max": (NUMBER, NUMBER),
    "min": (NUMBER, NUMBER),
    "any": (YES_NO, YES_NO),
    "all": (YES_NO, YES_NO),
    "first": (UNKNOWN, None),
}
SIGNATURES: dict[str, tuple[tuple[Type, ...], Type]] = {
    "max": ((NUMBER, NUMBER), NUMBER),
    "min": ((NUMBER, NUMBER), NUMBER),
    "abs": ((NUMBER,), NUMBER),
    "clockwise": ((PLAYER,), ListOf(PLAYER)),
    "next_player": ((PLAYER,), PLAYER),
}
ON_BOARDS = ("distance", "reach", "path")
BUILT_IN_FUNCTIONS = {*SUMMARIES, *SIGNATURES, "rest", "random"}
