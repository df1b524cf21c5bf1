"""What a game's rules show of how to look at it: its sides, and the values, zones and tiles that they care about."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.dsl.checking.secrecy import secrecy_of
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Card, Field, Zone
from rulewright.dsl.model.tree import (
    Action,
    Call,
    Constant,
    EndGame,
    Expression,
    FieldOf,
    Give,
    Loop,
    Operation,
    Query,
    Reveal,
    Routine,
    SetOut,
    Statement,
    ZoneOf,
)
from rulewright.dsl.model.types import NUMBER, YES_NO, ListOf, Type, WordType
from rulewright.dsl.model.walking import parts_of, walk

Attribute = Field | Routine
COMPARISONS = (BuiltIn.IS, BuiltIn.LESS, BuiltIn.AT_MOST, BuiltIn.GREATER, BuiltIn.AT_LEAST)


@dataclass(frozen=True)
class Survey:
    # The values that play depends on, as against those that only advice or an invariant reads.
    values: list[Routine]
    is_cooperative: bool
    # The players' field by which winners are found.
    team: Field | None
    # Whether a seat can know what a rival does not, so that a fixed plan could be read and punished.
    has_bluffing: bool
    # For a type of list, the player's zone that the rules most often hand to values as one.
    lists: dict[Type, Zone]
    tops: set[Zone]
    named: set[Card]
    compared: list[tuple[Attribute, Attribute]]
    # The fields that the rules compare or rank things by.
    measures: set[Field]
    # Lists of what the rules show to players, wherever it lies.
    revealed: set[Type]


def survey(game: CheckedGame) -> Survey:
    parts = list(_in_play(game))
    winners = [_meant(part.winners, game) for part in parts if isinstance(part, EndGame) and part.winners]
    # Where players drop out, a win for all who are left is a win over the rest.
    everyone = {BuiltIn.SEATS} | (
        set() if any(isinstance(part, SetOut) for part in parts) else {BuiltIn.PLAYERS}
    )
    is_cooperative = bool(winners) and all(isinstance(w, Operation) and w.name in everyone for w in winners)
    manifest, lists = game.manifest, defaultdict(list)
    for part in parts:
        if isinstance(part, Call) and part.routine.form == "value":
            for given in part.arguments:
                if isinstance(given, ZoneOf) and given.zone.per == "player":
                    lists[given.type].append(given.zone)
    shown = [part.things.type for part in parts if isinstance(part, Reveal)]
    called = {part.routine for part in parts if isinstance(part, Call)}
    return Survey(
        [value for value in game.values.values() if value in called or value.name in manifest.table.show],
        is_cooperative,
        next(
            (
                part.field
                for part in _followed(tuple(winners))
                if isinstance(part, FieldOf) and part.field.kind == "player" and _names_a_side(part.field)
            ),
            None,
        ),
        not is_cooperative and secrecy_of(game).has_private_knowledge,
        {kind: max(zones, key=zones.count) for kind, zones in lists.items()},
        {zone for part in parts if (zone := _top_of(part))},
        {part.value for part in parts if isinstance(part, Constant) and isinstance(part.value, Card)},
        list(dict.fromkeys(pair for part in parts if (pair := _compared(part)))),
        {side.field for part in parts for side in _weighed(part) if isinstance(side, FieldOf)},
        {type_ if isinstance(type_, ListOf) else ListOf(type_) for type_ in shown},
    )


def _meant(written: Expression, game: CheckedGame) -> Expression:
    """What a value stands for, if it is only a name for one expression and nothing modifies it."""
    match written:
        case Call(routine=Routine(body=(Give(value=given),)) as value, arguments=()) if given:
            if not any(hook.target is value for hook in game.hooks):
                return _meant(given, game)
    return written


def _names_a_side(field: Field) -> bool:
    return (isinstance(field.type, WordType) or field.type is YES_NO) and not field.per


def _top_of(part: Expression | Statement) -> Zone | None:
    match part:
        case Query(mode="first", loops=(Loop(source=ZoneOf(zone=zone)),), where=None, key=None):
            return zone
    return None


def _weighed(part: Expression | Statement) -> tuple[Expression | None, ...]:
    if isinstance(part, Operation) and part.name in COMPARISONS:
        return () if any(isinstance(side, Constant) for side in part.operands) else part.operands
    return (part.key,) if isinstance(part, Query) else ()


def _compared(part: Expression | Statement) -> tuple[Attribute, Attribute] | None:
    if not (isinstance(part, Operation) and part.name in COMPARISONS and part.operands[0].type is NUMBER):
        return None
    first, second = (getattr(side, "field", None) or getattr(side, "routine", None) for side in part.operands)
    return (first, second) if first and second and first is not second else None


def _in_play(game: CheckedGame) -> Iterator[Expression | Statement]:
    routines = [*game.events.values(), *game.reports.values(), *game.aims.values(), *game.formulas]
    routines += [writing.steps for writing in game.writings.values() if writing.steps]
    written: list[object] = [(routine.body, routine.needs) for routine in routines]
    for hook in game.hooks:
        written += [*parts_of(hook), hook.target.clauses if isinstance(hook.target, Action) else ()]
    return _followed(tuple(written))


def _followed(written: object) -> Iterator[Expression | Statement]:
    """All that it is written with, and all that the values that it reads are written with."""
    pending, met = [written], set()
    while pending:
        for part in walk(pending.pop()):
            yield part
            if isinstance(part, Call) and part.routine.form == "value" and part.routine not in met:
                met.add(part.routine)
                pending.append(part.routine.body)
