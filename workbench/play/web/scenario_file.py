"""Writes a position as a scenario, for a designer to add steps and expectations to."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from rulewright.dsl.diagnostics import Faults, printable
from rulewright.dsl.model.manifest import Field
from rulewright.dsl.model.types import NUMBER, Thing
from rulewright.dsl.reading.settings import SET_RULE
from rulewright.dsl.reading.yaml_tree import read_yaml
from rulewright.engine import Match
from rulewright.engine.compiler.layout import Piece, Place
from rulewright.engine.match.editing import cells_of
from rulewright.engine.view.wording import stable_name
from rulewright.engine.vm.memory import Rec, at
from rulewright.workbench.play.saves import stem_of
from rulewright.workbench.play.web.messages import Json
from rulewright.workbench.scenarios.descriptions import seats_by_name

HEADING = """\
# A position from the browser table: where every card lies, and every field that play has changed.
# It leaves out lasting effects, counts of uses, and whose turn it is. Add `run`, `choose` and `expect` steps.
"""
LONGEST_NAME = 100


def write_scenario(match: Match, house_rules: Sequence[str], name: str, folder: Path) -> Path:
    """Always to a new file."""
    name = printable(" ".join(name.split()))[:LONGEST_NAME] or "Position"
    scenario: Json = {"name": name, "players": match.players, "with": _in_line(house_rules)}
    scenario |= {
        "set": {**match.settings, **_card_settings(match)},
        "active": "all",
        **_Position(match).described(),
    }
    writer, text = YAML(), io.StringIO()
    writer.width = 110
    writer.indent(mapping=2, sequence=4, offset=2)
    writer.dump({"scenarios": [{key: value for key, value in scenario.items() if value}]}, text)
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = folder / f"{stem_of(name) or 'position'}{f'-{number}' if number > 1 else ''}.yaml"
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(HEADING + text.getvalue())
        except FileExistsError:
            continue
        break
    return path


def _card_settings(match: Match) -> Json:
    """Those given with `--set`, which have no file for `with` to name."""
    rules = match.game.checked.files.house_rules
    given = (read_yaml(file, Faults()) for name, file in rules.items() if name.startswith(SET_RULE))
    return {
        f"{card.text}.{field}": value
        for rule in filter(None, given)
        for card, fields in rule.pairs_of("change")
        for field, value in fields.data.items()
    }


def _in_line(items: Sequence[str]) -> CommentedSeq:
    listed = CommentedSeq(items)
    listed.fa.set_flow_style()
    return listed


class _Position:
    """What differs from the table as it is before set-up."""

    def __init__(self, match: Match) -> None:
        self.machine, self.layout = match.machine, match.machine.layout
        self.fresh = match.game.laid_out(match.players, match.settings)
        seats = seats_by_name(match.game.checked.manifest, match.players)
        self.names = dict(zip(self.machine.seats, seats, strict=True))
        self.names |= {p: p.name for p in self.layout.components if p.card and p.card.copies == 1}
        self.places = list(self._places([self.layout.table, *self.machine.seats]))
        lying = [self.layout.pieces[t] for place in self.places for t in self.machine.contents(place.address)]
        self.holders = list(dict.fromkeys([self.layout.table, *self.names, *lying]))
        # One copy among several needs an alias if anything is said about it.
        pointed_at = {word for holder in self.holders for _, f, word in self._changed(holder) if _points(f)}
        self.aliases = {
            piece: re.sub(r"\W", "_", f"the_{piece.name}")
            for piece in lying
            if piece not in self.names
            and (piece.value in pointed_at or any(self._changed(piece)) or self._holds_any(piece))
        }
        self.names |= self.aliases

    def described(self) -> Json:
        given: Json = {}
        steps: list[Json] = []
        tests = [f"player_count is {len(self.machine.seats) - len(self.layout.game.manifest.referees)}"]
        for place in self.places:
            things = [self.layout.pieces[thing] for thing in self.machine.contents(place.address)]
            if self._differs(place) or any(thing in self.aliases for thing in things):
                zone = self._member(place.holder, place.zone.name)
                given[zone] = _in_line(list(self._listed(things)))
                tests += [f"count({zone}) is {len(things)}"] * bool(things)
            if len(things) > 1 and len(self.machine.layers(place.address)) == 1:
                steps.append({"run": f"shuffle {self._member(place.holder, place.zone.name)}"})
        for holder in self.holders:
            given |= {
                self._member(holder, cell): self._value(f, word) for cell, f, word in self._changed(holder)
            }
        out = [seat for seat in self.machine.seats if self.machine[at(seat.value) + Rec.DORMANT]]
        given |= {f"{self.names[seat]}.out": True for seat in out}
        return {"given": given, "steps": [*steps, {"expect": tests}]}

    def _places(self, holders: list[Piece]) -> Iterator[Place]:
        """Each zone comes after the one that its holder lies in, which is where an alias is made."""
        for holder in holders:
            for place in self.layout.places_of(holder):
                yield place
                holders += [self.layout.pieces[thing] for thing in self.machine.contents(place.address)]

    def _differs(self, place: Place) -> bool:
        return self.machine.contents(place.address) != self.fresh.contents(place.address)

    def _holds_any(self, piece: Piece) -> bool:
        return any(self.machine.contents(place.address) for place in self.layout.places_of(piece))

    def _changed(self, holder: Piece) -> Iterator[tuple[str, Field, int]]:
        for cell, (field, offset) in cells_of(self.machine, holder).items():
            if (word := self.machine[at(holder.value) + offset]) != self.fresh[at(holder.value) + offset]:
                yield cell, field, word

    def _listed(self, things: list[Piece]) -> Iterator[str]:
        def entry(piece: Piece) -> str:
            design = piece.name.partition("#")[0]
            return f"{design} as {self.aliases[piece]}" if piece in self.aliases else design

        for text, run in groupby(map(entry, things)):
            yield text if (copies := len(list(run))) == 1 else f"{copies} {text}"

    def _member(self, holder: Piece, name: str) -> str:
        return name if holder is self.layout.table else f"{self.names[holder]}.{name}"

    def _value(self, field: Field, word: int) -> str | int:
        if word and _points(field):
            # A copy in the box has no name that a scenario can use.
            return self.names.get(self.layout.pieces[word], "none")
        return word if field.type == NUMBER else stable_name(self.machine, word, field.type)


def _points(field: Field) -> bool:
    return isinstance(field.type, Thing)
