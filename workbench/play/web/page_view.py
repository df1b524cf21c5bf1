"""A seat's view, as the page draws it. It is made from that view, the seat's standings and what is printed."""

from collections.abc import Callable, Hashable, Sequence

from rulewright.dsl import CheckedGame
from rulewright.dsl.phrases import spaced
from rulewright.engine import Match, View
from rulewright.engine.view.boards import BoardView, Square
from rulewright.engine.view.cache import ByMatch
from rulewright.engine.view.lasting import plain_name
from rulewright.engine.view.tiles import edges_of
from rulewright.engine.view.views import LAST_NUMBER, FieldView, PlayerView, ThingView, ZoneView
from rulewright.workbench.looks import Looks, name_of_value, traits
from rulewright.workbench.play.belongings import belongings
from rulewright.workbench.play.in_force import key_numbers
from rulewright.workbench.play.results import result_in_words
from rulewright.workbench.play.things import GAME, everyone, in_hand_order, is_worth_showing
from rulewright.workbench.play.web.messages import Json
from rulewright.workbench.play.web.page_boards import drawn_edges, drawn_map, drawn_square

RECENT_LINES = 80

# A part of a view, how it was drawn, and the drawings of all the things in it.
Drawn = tuple[object, Json, dict[str, Json]]
# A part in which nothing has changed comes back as the same object, and need not be drawn again.
_DRAWN = ByMatch[Drawn]()


def page_view(match: Match, seat: int | None, *, brief: bool = False, names: Sequence[str] = ()) -> Json:
    """Page views share their parts, so must not be changed. `names` are those that people typed, by seat."""
    view, standings = match.view(seat, brief=brief), match.standings(seat)
    drawer = _Drawer(match.game.checked, brief, _DRAWN.of(match))
    drawn = {board.name for board in view.boards}
    zones = drawer.zones(GAME, view.zones, in_hand=False)
    numbers = dict(enumerate(key_numbers(view, standings), 1))
    players = [
        drawer.player(player) | {"referee": player in view.referees, "numbers": numbers.get(player.seat, [])}
        for player in everyone(view)
    ]
    drawer.take_sides(view)
    options = view.decision.options if view.decision else ()
    wanted = (option.key for option in options if option.key in drawer.things) if brief else drawer.things
    return {
        "phases": _phases(match, view),
        "start_player": view.start_player if len(view.players) > 1 else None,
        "fields": [drawer.field(field) for field in view.fields if drawer.shows(field)],
        "zones": [zone for zone in zones if zone["name"] not in drawn],
        "boards": [drawer.board(board) for board in view.boards],
        "players": players,
        "things": drawer.things,
        "belongings": {id_: list(map(vars, found)) for id_ in wanted if (found := belongings(match, id_))},
        "goals": standings.goals,
        "lasting": list(map(vars, standings.lasting)),
        "has_detail": bool(drawer.table.detail),
        "log": view.log[-RECENT_LINES:],
        "lines": len(view.log),
        "result": view.outcome and {"text": result_in_words(view, names), "winners": view.outcome.winners},
    }


def _phases(match: Match, view: View) -> list[str]:
    """Inner phases are the designer's own way of dividing the work, unless they are `called` something."""
    phases = [match.game.checked.events[name] for name in view.phases[1:]]
    return [plain_name(p) for p in phases if p is phases[0] or (p.called and not p.called.slots)]


def _row(row: Sequence[Square]) -> Json:
    return {"squares": list(map(drawn_square, row))}


class _Drawer:
    """Zones list ids, and `things` gathers the components that they name."""

    def __init__(self, game: CheckedGame, brief: bool, drawn: dict[Hashable, Drawn]) -> None:
        table, self.edges, self.edged = game.manifest.table, edges_of(game), game.manifest.edges
        self.manifest = game.manifest
        self.tiles = [game.manifest.kinds[board.zone.holds] for board in game.manifest.boards.values()]
        self.table, self.brief, self._drawn = table, brief, drawn
        self.ranks = {name: rank for rank, name in enumerate(table.order)}
        self.looks = Looks(table)
        self.things: dict[str, Json] = {}

    def _reusing(self, key: Hashable, draw: Callable[..., Json], part: object, *more: object) -> Json:
        kept = self._drawn.get((key, self.brief))
        if kept is None or kept[0] is not part:
            others, self.things = self.things, {}
            kept = self._drawn[key, self.brief] = part, draw(part, *more), self.things
            self.things = others
        self.things |= kept[2]
        return kept[1]

    def board(self, board: BoardView) -> Json:
        if not board.rows:
            return self._reusing((board.name, "map"), drawn_map, board)
        rows = (self._reusing((board.name, n), _row, row)["squares"] for n, row in enumerate(board.rows))
        return {"label": board.label, "rows": list(rows)}

    def player(self, player: PlayerView) -> Json:
        return {
            "id": player.id,
            "seat": player.seat,
            "label": player.label,
            "out": player.out,
            "fields": [self.field(field) for field in player.fields if self.shows(field)],
            "zones": self.zones(player.id, player.zones, in_hand=True),
            **self._look(*_traits(player.fields), "player"),
        }

    def take_sides(self, view: View) -> None:
        """A component that stands for a player takes the colour of the side that they are on now."""
        for player in view.players:
            words = [field.value for field in player.fields if isinstance(field.value, str)]
            sides = [word for word in words if self.looks.colour(word)]
            things = (thing for zone in player.zones for thing in zone.things if sides and thing.id)
            for thing in things:
                if thing.id in words or self._is_on_board(thing):
                    self._take_side(thing, sides)

    def _is_on_board(self, thing: ThingView) -> bool:
        return any(self.manifest.kinds[thing.kind].fields_naming(tile) for tile in self.tiles)

    def _take_side(self, thing: ThingView, sides: list[str]) -> None:
        assert thing.id is not None
        printed, drawn = _traits(thing.fields), self.things[thing.id]
        for side in sides:
            rivals = {
                word
                for type_ in self.manifest.types.values()
                if side in type_.members
                for word in type_.members
            }
            if rivals.intersection(printed) or not self.looks.colour(thing.id.partition("#")[0], *printed):
                self.things[thing.id] = drawn | {"colour": self.looks.colour(side)}
                return

    def zones(self, holder: str, zones: Sequence[ZoneView], *, in_hand: bool) -> list[Json]:
        ordered = sorted(zones, key=lambda zone: self.ranks.get(zone.name, len(self.ranks)))
        return [self._reusing((holder, zone.name), self._zone, zone, in_hand) for zone in ordered]

    def _zone(self, zone: ZoneView, in_hand: bool) -> Json:
        things, pile = zone.things, zone.name in self.table.piles
        if things and things[0].kind in self.table.dice:
            # By design alone, so that a die stays where it is when it is rolled again.
            things = tuple(sorted(things, key=lambda thing: thing.id or ""))
        elif in_hand and not pile:
            things = tuple(in_hand_order(zone))
        for thing in things:
            if thing.id is not None:
                self.things[thing.id] = self._reusing(thing.id, self._thing, thing)
        return {
            "name": zone.name,
            "label": zone.label,
            "shown": zone.shown,
            "detailed": zone.detailed,
            "centre": zone.name in self.table.centre,
            "pile": pile or (bool(things) and not in_hand and not any(thing.id for thing in things)),
            "back": self._look(things[0].kind) | {"die": things[0].kind in self.table.dice} if things else {},
            "things": [thing.id for thing in things],
        }

    def _thing(self, thing: ThingView) -> Json:
        assert thing.id is not None
        text = thing.lead if thing.parts else thing.text
        numbers = [field for field in thing.fields if type(field.value) is int]
        design = thing.id.partition("#")[0]
        drawn: Json = {"label": thing.label, "kind": thing.kind, "text": text, "parts": thing.parts}
        if self.edged:
            drawn["words"] = [word for word in _traits(thing.fields) if word in self.edges]
        if self.edged and thing.kind == self.edged.kind:
            drawn["edges"] = drawn_edges(thing, self.edges)
        elif thing.kind in self.table.dice:
            found = LAST_NUMBER.search(thing.label)
            drawn |= {"shape": "die", "face": found[0] if found else ""}
        elif len(numbers) == 1 and not thing.text and not thing.zones:
            index = self.looks.icon(name_of_value(numbers[0].name, numbers[0].value)) or numbers[0].text
            drawn |= {"shape": "index", "face": index}
        drawn["marks"] = thing.marks
        drawn["crossed_out"] = any(spaced(name) in thing.marks for name in self.table.crossed_out)
        drawn["fields"] = [
            self.field(field)
            for field in thing.fields
            if field.name in self.table.printed or not isinstance(field.value, tuple)
            if field.explainable or not field.blank
            if self.shows(field) or not (self.brief or field.name in self.table.hide)
        ]
        drawn["zones"] = [zone for zone in self.zones(thing.id, thing.zones, in_hand=True) if zone["things"]]
        drawn |= self._look(design, *_traits(thing.fields), thing.kind)
        return {key: value for key, value in drawn.items() if value}

    def shows(self, field: FieldView) -> bool:
        """A die takes little room, so once rolled it is drawn even if the terminal leaves its field out."""
        if field.name in self.table.dice:
            return not field.blank
        return field.shown and is_worth_showing(field)

    def field(self, field: FieldView) -> Json:
        drawn: Json = {"name": field.name, "label": field.label, "text": field.text, "value": field.value}
        cells = field.value if isinstance(field.value, dict) else {}
        extras = {
            "shown": self.shows(field),
            "blank": field.blank,
            "worked_out": field.explainable,
            "die": field.name in self.table.dice,
            "icon": self.looks.icon(field.name),
            "cells": [{"word": word, "value": n, **self._look(word)} for word, n in cells.items() if n],
        }
        return drawn | {key: value for key, value in extras.items() if value}

    def _look(self, *names: str) -> Json:
        return {"colour": self.looks.colour(*names), "icon": self.looks.icon(*names)}


def _traits(fields: Sequence[FieldView]) -> list[str]:
    return traits((field.name, field.value) for field in fields)
