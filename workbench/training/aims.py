"""A first guess at a game's `aim progress`, from the counts that its winning endings look at."""

from collections.abc import Iterator

from rulewright.dsl import CheckedGame
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Field, Zone
from rulewright.dsl.model.tree import Call, Constant, EndGame, FieldOf, If, Operation, ZoneOf, walk
from rulewright.dsl.model.types import NUMBER

MOST_TERMS = 3
HOLDERS = ("player", "game")


def progress_line(game: CheckedGame) -> str:
    signs: dict[Field | Zone, int] = {}
    for test in _tests_for_winning(game):
        for counted, sign in _signed(test, 1, set()):
            signs.setdefault(counted, sign)
    player = game.manifest.kinds["player"]
    countable = {counted: sign for counted, sign in signs.items() if _is_countable(counted, game)} or {
        counted: 1
        for counted in (*player.fields.values(), *player.zones.values())
        if _is_countable(counted, game)
    }
    terms = [f"{'+' if sign > 0 else '-'} {_term(counted)}" for counted, sign in countable.items()]
    formula = " ".join(sorted(terms[:MOST_TERMS])).removeprefix("+ ")
    return f"aim progress(player) = {'0 ' * formula.startswith('-')}{formula or '...'}"


def _tests_for_winning(game: CheckedGame) -> Iterator[object]:
    for part in walk(game.bodies):
        if isinstance(part, EndGame) and part.winners:
            yield part.winners
        elif isinstance(part, If) and any(isinstance(step, EndGame) and step.winners for step in part.then):
            yield part.condition


def _signed(test: object, sign: int, met: set[object]) -> Iterator[tuple[Field | Zone, int]]:
    """Each field and zone that it reads, first with -1 if it is the less of it that passes the test."""
    for part in walk(test):
        match part:
            case Operation(name=BuiltIn.LESS | BuiltIn.AT_MOST, operands=(smaller, _)):
                yield from _signed(smaller, -sign, met)
            case Operation(name=BuiltIn.GREATER | BuiltIn.AT_LEAST, operands=(_, smaller)):
                yield from _signed(smaller, -sign, met)
            case Operation(name=BuiltIn.IS, operands=(smaller, Constant(value=0))):
                yield from _signed(smaller, -sign, met)
            case FieldOf(field=counted) | ZoneOf(zone=counted):
                yield counted, sign
            case Call(routine=routine) if routine.form == "value" and routine not in met:
                yield from _signed(routine.body, sign, met | {routine})


def _is_countable(counted: Field | Zone, game: CheckedGame) -> bool:
    if isinstance(counted, Zone):
        return counted.per in HOLDERS and not game.manifest.board_of(counted.holds)
    return counted.kind in HOLDERS and counted.type is NUMBER and not counted.per and counted in game.assigned


def _term(counted: Field | Zone) -> str:
    holder = counted.per if isinstance(counted, Zone) else counted.kind
    name = f"player.{counted.name}" if holder == "player" else counted.name
    return f"count({name})" if isinstance(counted, Zone) else name
