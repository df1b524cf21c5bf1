"""`look`: a close look at a player, a zone or a component."""

from rich.text import Text

from rulewright.engine import Match, View
from rulewright.engine.view.views import ThingView
from rulewright.workbench.play.terminal.answers import BadAnswer, best_matches, tokens
from rulewright.workbench.play.terminal.overview import Detail, Drawing, areas_of, card_lines
from rulewright.workbench.play.terminal.screen import Screen, words
from rulewright.workbench.play.terminal.standings import belonging_lines
from rulewright.workbench.play.things import (
    Spot,
    everyone,
    field_in_words,
    spots,
    thing_in_words,
)

MOST_THINGS = 6
FILLER = ("at", "my", "the")


def look(screen: Screen, match: Match, view: View, typed: str) -> list[Text]:
    places = list(spots(view))
    name = tokens(typed)
    while name and name[0] in FILLER:
        name = name[1:]
    if not name:
        zones = dict.fromkeys(spot.zone.label for spot in places if spot.zone.things and not spot.holder)
        raise BadAnswer(f"Name a card, a player or a zone: {', '.join(zones)}.")
    if name == ["me"] and view.seat:
        return _player(screen, view, view.seat)
    things = [(thing, spot) for spot in places for thing in spot.zone.things if thing.id]
    labels = [p.label for p in everyone(view)] + [s.zone.label for s in places] + [t.label for t, _ in things]
    found = best_matches(name, labels)
    if players := [index + 1 for index in found if index < len(everyone(view))]:
        return [line for seat in players for line in _player(screen, view, seat)]
    found = [index - len(everyone(view)) for index in found]
    zones_found = [places[index] for index in found if index < len(places)]
    if not found:
        zones_found = [places[index] for index in best_matches(name, [spot.label for spot in places])]
    if zones_found:
        own = [spot for spot in zones_found if not spot.player or spot.player.seat == view.seat]
        return [line for spot in own or zones_found for line in _zone(screen, spot)]
    if not found:
        raise BadAnswer(f"You can see nothing called `{typed}`. `look` on its own lists the zones.")
    chosen = (things[index - len(places)] for index in found)
    distinct = list({(thing_in_words(t), t.text, spot.label): (t, spot) for t, spot in chosen}.values())
    lines = [
        line
        for thing, spot in distinct[:MOST_THINGS]
        for line in (*_thing(screen, thing, spot), *belonging_lines(screen, match, thing.id or ""))
    ]
    return lines + [words(f"… and {len(distinct) - MOST_THINGS} more.")] * (len(distinct) > MOST_THINGS)


def _player(screen: Screen, view: View, seat: int) -> list[Text]:
    area = next(area for area in areas_of(view) if area.seat == seat)
    lines = Drawing(screen, view).area(area, Detail.ALL)
    if others := [zone.label for zone in area.zones if zone.things and not zone.shown]:
        lines += screen.hanging("  ", words(f"You can also look at: {', '.join(others)}.", "dim"))
    return lines


def _zone(screen: Screen, spot: Spot) -> list[Text]:
    things = spot.zone.things
    title = Text.assemble(words(spot.label, "bold cyan"), f"  {len(things) or 'empty'}")
    return [title, *card_lines(screen, things)]


def _thing(screen: Screen, thing: ThingView, spot: Spot) -> list[Text]:
    title = Text.assemble(words(thing_in_words(thing), "bold cyan"), "  ", words(f"({spot.label})"))
    facts = [field_in_words(f) for f in thing.fields if not f.blank and not _quotes(thing.text, f.text)]
    paragraphs = filter(None, (words(thing.text), words(" · ".join(facts), "dim")))
    return [*screen.hanging("", title, 4), *(line for p in paragraphs for line in screen.hanging("  ", p))]


def _quotes(text: str, value: str) -> bool:
    """A short value can be in the text by chance."""
    return " " in value and value in text
