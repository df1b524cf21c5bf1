"""Finds the components in a view, and words them briefly."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rulewright.dsl.phrases import LEADING_TO_A_MOMENT, times
from rulewright.engine import View
from rulewright.engine.view.views import FieldView, PlayerView, ThingView, ZoneView

# The id of what holds the shared fields and zones.
GAME = "game"
MOST_UNSORTED = 6


@dataclass(frozen=True)
class Spot:
    """A zone, with the player whose it is and the component that it is on, if any."""

    zone: ZoneView
    player: PlayerView | None = None
    holder: ThingView | None = None

    @property
    def label(self) -> str:
        whose = f"{self.player.label}'s " if self.player else ""
        return f"{whose}{f'{self.holder.label} ' if self.holder else ''}{self.zone.label}"


def everyone(view: View) -> tuple[PlayerView, ...]:
    """In order of seat."""
    return view.players + view.referees


def spots(view: View) -> Iterator[Spot]:
    """Every zone: the seat's own, then the shared ones, then the other players'."""

    def within(zones: Iterable[ZoneView], player: PlayerView | None, on: ThingView | None) -> Iterator[Spot]:
        for zone in zones:
            yield Spot(zone, player, on)
            for thing in zone.things:
                yield from within(thing.zones, player, thing)

    own = [player for player in everyone(view) if player.seat == view.seat]
    for player in (*own, None, *(other for other in everyone(view) if other not in own)):
        yield from within(player.zones if player else view.zones, player, None)


def things_by_id(view: View) -> dict[str, ThingView]:
    return {thing.id: thing for spot in spots(view) for thing in spot.zone.things if thing.id}


def grouped(labels: Iterable[str]) -> str:
    counts = Counter(labels)
    separator = "; " if any(", " in label for label in counts) else ", "
    return separator.join(times(count, label) for label, count in counts.items())


def in_hand_order(zone: ZoneView) -> Sequence[ThingView]:
    """Many cards, or a private hand of playing cards, are sorted as they would be held: by words, then by numbers."""

    def rank(thing: ThingView) -> tuple[list[str], list[int]]:
        values = [field.value for field in thing.fields]
        return [v for v in values if isinstance(v, str)], [v for v in values if isinstance(v, int)]

    is_plain_hand = zone.private and not any(thing.text for thing in zone.things)
    return sorted(zone.things, key=rank) if is_plain_hand or len(zone.things) > MOST_UNSORTED else zone.things


def is_worth_showing(field: FieldView) -> bool:
    """A count of nothing is. Any other blank is not."""
    return not field.blank or (type(field.value) is int and not field.label.endswith(LEADING_TO_A_MOMENT))


def field_in_words(field: FieldView) -> str:
    if field.value is True:
        return field.label
    return f"{field.label} {field.text}" if type(field.value) is int else f"{field.label}: {field.text}"


def thing_in_words(thing: ThingView) -> str:
    """Its label, then in brackets the state that the label does not give, and what is on it."""
    state = [field_in_words(f) for f in thing.fields if f.shown and not f.blank]
    state = [text for text in state if text not in thing.label]
    held = [grouped(map(thing_in_words, z.things)) for z in thing.zones if z.shown and z.things]
    return f"{thing.label} [{', '.join(state + held)}]" if state or held else thing.label
