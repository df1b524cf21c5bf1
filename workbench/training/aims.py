"""A first guess at a game's `aim progress`, from the counts that its endings look at."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, starmap

from rulewright.dsl import CheckedGame
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.model.tree import (
    Call,
    Constant,
    EndGame,
    Expression,
    FieldOf,
    If,
    Let,
    Local,
    Operation,
    Query,
    Statement,
    Variable,
    ZoneOf,
)
from rulewright.dsl.model.types import NUMBER, PLAYER
from rulewright.dsl.model.walking import parts_of, walk

MOST_TERMS = 3
# A term, and 1 if more of it helps or -1 if less does.
Signed = Iterator[tuple[str, int]]


def progress_line(game: CheckedGame) -> str:
    steps = list(walk(game.bodies))
    lets = {step.variable: step.value for step in steps if isinstance(step, Let)}
    reader, signs = _Reader(game, lets, set()), dict[str, int]()
    # What wins says more than what loses.
    for tests in (_tests_for_winning(steps), _tests_for_losing(steps)):
        for term, sign in chain.from_iterable(starmap(reader.signed, tests)):
            signs.setdefault(term, sign)
        if signs:
            break
    else:
        fields = game.manifest.kinds["player"].fields.values()
        signs = {f"player.{field.name}": 1 for field in fields if _is_count(field, game)}
    terms = sorted(f"{'+' if sign > 0 else '-'} {term}" for term, sign in list(signs.items())[:MOST_TERMS])
    return f"aim progress(player) = {' '.join(['0', *terms]).removeprefix('0 + ') if terms else '...'}"


def _guarded_endings(steps: list[Expression | Statement]) -> Iterator[tuple[Expression, EndGame]]:
    for step in steps:
        if isinstance(step, If):
            yield from ((step.condition, end) for end in walk(step.then) if isinstance(end, EndGame))


def _tests_for_winning(steps: list[Expression | Statement]) -> Iterator[tuple[Expression, int]]:
    for test, end in _guarded_endings(steps):
        # Where the win goes to someone found from the tested player, passing the test is that player's loss.
        is_rivals = isinstance(end.winners, Call | Operation) and end.winners.type == PLAYER
        if end.winners:
            yield test, -1 if is_rivals else 1
    yield from ((end.winners, 1) for end in steps if isinstance(end, EndGame) and end.winners)


def _tests_for_losing(steps: list[Expression | Statement]) -> Iterator[tuple[Expression, int]]:
    return ((test, -1) for test, end in _guarded_endings(steps) if not (end.winners or end.unfinished))


def _is_count(field: Field, game: CheckedGame) -> bool:
    return field.type is NUMBER and not field.per and field in game.assigned


@dataclass(frozen=True)
class _Reader:
    game: CheckedGame
    lets: dict[Variable, Expression]
    followed: set[object]

    def signed(self, part: object, sign: int) -> Signed:
        match part:
            case (
                Operation(name=BuiltIn.LESS | BuiltIn.AT_MOST, operands=(less, more))
                | Operation(name=BuiltIn.GREATER | BuiltIn.AT_LEAST | BuiltIn.SUBTRACT, operands=(more, less))
            ):
                yield from self.signed(more, sign)
                yield from self.signed(less, -sign)
            case (
                Operation(name=BuiltIn.NOT | BuiltIn.EMPTY, operands=(less,))
                | Operation(name=BuiltIn.IS, operands=(less, Constant(value=0)))
            ):
                yield from self.signed(less, -sign)
            case Query(key=key, descending=descending) if key:
                yield from self.signed(key, sign if descending else -sign)
            case Query(mode="min", item=item):
                yield from self.signed(item, -sign)
            case FieldOf() | ZoneOf():
                yield from [(term, sign)] if (term := self._term(part)) else ()
            case Local(variable=variable) if variable in self.lets and variable not in self.followed:
                self.followed.add(variable)
                yield from self.signed(self.lets[variable], sign)
            case Call(routine=routine) if routine.form == "value" and routine not in self.followed:
                self.followed.add(routine)
                yield from self.signed((part.arguments, routine.body), sign)
            case tuple():
                for each in part:
                    yield from self.signed(each, sign)
            case _ if part is not None and not isinstance(part, Constant | Local):
                yield from self.signed(tuple(parts_of(part)), sign)

    def _term(self, part: FieldOf | ZoneOf) -> str:
        """Nothing, if it is no count that changes in play, or if a line about one player cannot name it."""
        if isinstance(part, ZoneOf):
            is_board = part.zone.name in self.game.manifest.boards
            holder = None if is_board else {"player": "player.", "game": ""}.get(part.zone.per)
            return "" if holder is None else f"count({holder}{part.zone.name})"
        field, holder = part.field, {"player": "player.", "game": ""}.get(part.field.kind)
        if isinstance(part.holder, Constant) and isinstance(part.holder.value, Card):
            holder = f"{part.holder.span.text}."
        return f"{holder}{field.name}" if _is_count(field, self.game) and holder is not None else ""
