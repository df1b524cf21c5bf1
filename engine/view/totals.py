"""What a player has towards each number that they need, as the game's `table` section declares it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.dsl.diagnostics import ContentError
from rulewright.engine.view.wording import Wording


@dataclass(frozen=True)
class Total:
    """`name` is what the value that gives `has` is called, which may be nothing."""

    name: str
    has: int
    needs: int


def totals_of(player: int, wording: Wording) -> list[Total]:
    """Without any that the viewer could not work out, or that nobody can yet, as before the cards are dealt."""
    try:
        return list(dict.fromkeys(_totals(player, wording)))
    except ContentError:
        return []


def _totals(player: int, wording: Wording) -> Iterator[Total]:
    for declared in wording.game.manifest.table.totals:
        values = {key: wording.game.values[name.text] for key, name in declared.items()}
        given = [[player]]
        if "each" in values:
            items = wording.evaluate(values["each"], [player])
            given = (
                [[player, item] for item in items if wording.knows(item)] if isinstance(items, list) else []
            )
        for arguments in given:
            has, needs = (wording.evaluate(values[key], arguments) for key in ("has", "needs"))
            if isinstance(has, int) and isinstance(needs, int):
                called, names = (
                    values["has"].called,
                    dict(zip(values["has"].parameters, arguments, strict=True)),
                )
                yield Total(wording.render(called, names) if called else "", has, needs)
