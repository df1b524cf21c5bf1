"""The figures in a view that a person can ask about, and how one that is worked out is taken apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from rulewright.engine import Explanation, Match, View
from rulewright.engine.view.explanations import Part
from rulewright.engine.view.views import FieldView, ThingView
from rulewright.workbench.play.things import GAME, everyone, field_in_words, spots


@dataclass(frozen=True)
class Figure:
    """A field of what has the id `holder`. `seat` is that of the player whose it is."""

    title: str
    field: FieldView
    holder: str
    seat: int | None
    thing: ThingView | None = None

    def taken_apart(self, match: Match, seat: int | None) -> Explanation:
        """As that seat knows it. The field must be `explainable`."""
        return match.explain(self.field.name, *[self.holder] * (self.holder != GAME), seat=seat)


def figures(view: View) -> Iterator[Figure]:
    for spot in spots(view):
        whose, seat = (f"{spot.player.label}'s ", spot.player.seat) if spot.player else ("", None)
        for thing in spot.zone.things:
            yield from (
                Figure(whose + thing.label, field, thing.id or "", seat, thing) for field in thing.fields
            )
    for player in everyone(view):
        for field in player.fields:
            yield Figure(f"{player.label}'s {field_in_words(field)}", field, player.id, player.seat)
    yield from (Figure(field_in_words(field), field, GAME, None) for field in view.fields)


def where_written(part: Part) -> str:
    return f"{PurePath(part.span.file.path).name}:{part.span.line}"
