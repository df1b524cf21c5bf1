"""Draws the table: in full when asked, and otherwise what has changed, as far as there is room."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, partial

from rich.text import Text

from rulewright.dsl.phrases import times
from rulewright.engine import View
from rulewright.engine.view.views import FieldView, PlayerView, ThingView, ZoneView
from rulewright.workbench.play.terminal.boards import board_lines
from rulewright.workbench.play.terminal.screen import Screen, words
from rulewright.workbench.play.things import (
    everyone,
    field_in_words,
    grouped,
    in_hand_order,
    is_worth_showing,
    thing_in_words,
    things_by_id,
)

# A zone that takes more characters than this to list is given as a count.
LONGEST_LIST = 64
LONGEST_OWN_LIST = 400
BETWEEN_FACTS = " · "


class Detail(IntEnum):
    """Which cards are printed with their text."""

    NAMES = 0
    # A card that is alone in a detailed zone, or that a field points to, is likely to be what play is about.
    FOCUS = 1
    NEW = 2
    ALL = 3


@dataclass(frozen=True)
class Area:
    """The shared part of the table (seat 0), or one player's."""

    seat: int
    title: str
    fields: tuple[FieldView, ...]
    zones: tuple[ZoneView, ...]


def areas_of(view: View) -> list[Area]:
    """The seat's own comes last, next to the prompt."""
    players = sorted(everyone(view), key=lambda player: player.seat == view.seat)
    shared = Area(0, "Table", view.fields, view.zones)
    return [shared, *(Area(p.seat, _title(p, view), p.fields, p.zones) for p in players)]


def _title(player: PlayerView, view: View) -> str:
    starts = player.seat == view.start_player and len(view.players) > 1
    notes = ["you"] * (player.seat == view.seat) + ["goes first"] * starts + ["out"] * player.out
    return f"{player.label} ({', '.join(notes)})" if notes else player.label


def card_lines(screen: Screen, things: Sequence[ThingView], lead: str = "  ") -> list[Text]:
    """One entry for each different card, with its text."""
    counts = Counter((thing_in_words(thing), thing.text) for thing in things)
    return screen.described(
        [(Text.assemble(lead, words(times(n, name), "bold")), text) for (name, text), n in counts.items()]
    )


class Drawing:
    """Draws areas of one view. `explained` are cards whose text the options give, and `read` those given before."""

    def __init__(self, screen: Screen, view: View) -> None:
        self.screen, self.view, self.things = screen, view, things_by_id(view)
        self._boards = {board.name: cache(partial(board_lines, screen, board, view)) for board in view.boards}
        self.start_again((), ())

    def start_again(self, explained: Collection[str], read: Collection[str | None]) -> None:
        self.explained, self.read = explained, read
        self.printed: set[str | None] = set()

    def area(self, area: Area, detail: Detail) -> list[Text]:
        facts, cards = [], []
        for field in area.fields:
            zero = detail is Detail.ALL and area.seat and is_worth_showing(field)
            if not field.shown or (field.blank and not zero):
                continue
            thing = self.things.get(field.value) if isinstance(field.value, str) else None
            if (
                thing
                and thing.label == field.text
                and self._worth_reading([thing], min(detail, Detail.FOCUS))
            ):
                cards += self._cards(field.label, [thing])
            else:
                facts.append(field_in_words(field))
        for zone in (zone for zone in area.zones if zone.shown and zone.things):
            if not area.seat and zone.name in self._boards:
                cards += self._boards[zone.name]()
            elif zone.detailed and self._worth_reading(zone.things, detail):
                cards += self._cards(zone.label, zone.things)
            else:
                facts.append(f"{zone.label}: {self._listed(zone, area)}")
        if not (facts or cards or (area.seat and detail is Detail.ALL)):
            return []
        return [*self._flowed(words(area.title, "bold cyan"), facts), *cards]

    def _worth_reading(self, things: Sequence[ThingView], detail: Detail) -> bool:
        unexplained = [thing for thing in things if thing.text and thing.id not in self.explained]
        if not unexplained or detail is Detail.NAMES:
            return False
        new = detail is Detail.NEW and any(thing.id not in self.read for thing in unexplained)
        return detail is Detail.ALL or new or len(things) == 1

    def _cards(self, label: str, things: Sequence[ThingView]) -> list[Text]:
        self.printed |= {thing.id for thing in things}
        if len(things) > 1:
            return [Text.assemble("  ", words(f"{label}:")), *card_lines(self.screen, things, "    ")]
        name = Text.assemble("  ", words(f"{label}:"), " ", words(thing_in_words(things[0]), "bold"))
        return self.screen.described([(name, things[0].text)])

    def _listed(self, zone: ZoneView, area: Area) -> str:
        if not any(thing.id for thing in zone.things):
            return f"{len(zone.things)} unseen"
        is_own = area.seat == self.view.seat
        names = [thing_in_words(thing) for thing in (in_hand_order(zone) if is_own else zone.things)]
        # Grouping copies loses the order anyway, and a fixed one is easier to read from turn to turn.
        text = grouped(sorted(names) if len(set(names)) < len(names) else names)
        longest = LONGEST_OWN_LIST if is_own or zone.detailed else LONGEST_LIST
        return text if len(text) <= longest or len(zone.things) == 1 else f"{len(zone.things)} in all"

    def _flowed(self, title: Text, facts: Sequence[str]) -> list[Text]:
        """Breaks lines between facts where it can."""
        rows = [Text.assemble(title)]
        for number, fact in enumerate(map(words, facts)):
            gap = Text(BETWEEN_FACTS, "dim") if number else Text("  ")
            if rows[-1].cell_len + gap.cell_len + fact.cell_len <= self.screen.width:
                rows[-1] = Text.assemble(rows[-1], gap, fact)
            else:
                rows += self.screen.hanging("  ", fact, 6)
        return rows


def whole_table(screen: Screen, view: View) -> list[Text]:
    """Other players' cards have their text only if all of it fits the screen."""
    drawing, lines = Drawing(screen, view), []
    for others in (Detail.ALL, Detail.FOCUS, Detail.NAMES):
        drawn = (drawing.area(a, Detail.ALL if a.seat in (0, view.seat) else others) for a in areas_of(view))
        if len(lines := [line for area in drawn for line in area]) < screen.height:
            break
    return lines


class Glances:
    """Remembers what the screen has shown, so that an area is drawn again only when it has changed."""

    # For the shared and own areas and for other players', from the fullest. None leaves them for later.
    FITS = (
        (Detail.NEW, Detail.FOCUS),
        (Detail.NEW, Detail.NAMES),
        (Detail.FOCUS, Detail.NAMES),
        (Detail.NEW, None),
        (Detail.FOCUS, None),
    )

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.drawn: dict[int, list[str]] = {}
        self.read: set[str | None] = set()
        self._own_drawn_at = 0
        self._standing: list[str] = []

    def if_changed(self, standing: list[Text]) -> list[Text]:
        before, self._standing = self._standing, [line.plain for line in standing]
        return standing if self._standing != before else []

    def changes(self, view: View, explained: Collection[str], room: int) -> list[Text]:
        drawing = Drawing(self.screen, view)
        now = {a.seat: [line.plain for line in drawing.area(a, Detail.ALL)] for a in areas_of(view)}
        changed = [area for area in areas_of(view) if now[area.seat] != self.drawn.get(area.seat)]
        # The seat's own area is also wanted again when it is about to scroll out of sight.
        if self.screen.lines_shown - self._own_drawn_at > (room // 2 if changed else room):
            changed += [area for area in areas_of(view) if area.seat == view.seat and area not in changed]
        for near, far in self.FITS:
            drawing.start_again(explained, self.read)
            details = ((area, near if area.seat in (0, view.seat) else far) for area in changed)
            drawn = {area.seat: drawing.area(area, detail) for area, detail in details if detail is not None}
            if sum(map(len, drawn.values())) <= room:
                break
        self.drawn |= {seat: now[seat] for seat in drawn}
        if view.seat in drawn:
            self._own_drawn_at = self.screen.lines_shown
        self.read |= drawing.printed | set(explained)
        return [line for lines in drawn.values() for line in lines]
