"""Writes a position as a scenario, for a designer to add steps and expectations to."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from rulewright.dsl.diagnostics import Faults, printable
from rulewright.dsl.reading.settings import SET_RULE
from rulewright.dsl.reading.yaml_tree import read_yaml
from rulewright.engine import Match
from rulewright.engine.inspection.arrangement import arrangement_of
from rulewright.workbench.play.saves import stem_of
from rulewright.workbench.play.things import GAME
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
    """Words an arrangement as a scenario does, where a copy has no name but an alias."""

    def __init__(self, match: Match) -> None:
        self.players, self.arrangement = match.players, (found := arrangement_of(match))
        self.names = dict(
            zip(found.seats, seats_by_name(match.game.checked.manifest, match.players), strict=True)
        )
        self.names |= {single: single for single in found.singles}
        mentioned = {zone.holder for zone in found.zones if zone.things} | {
            field.holder for field in found.fields
        }
        mentioned |= {str(field.value) for field in found.fields if field.is_thing}
        mentioned |= {*found.owners, *found.copies}
        copies = (thing for zone in found.zones for thing in zone.things if thing not in self.names)
        self.aliases = {copy: re.sub(r"\W", "_", f"the_{copy}") for copy in copies if copy in mentioned}
        self.names |= self.aliases

    def described(self) -> Json:
        given: Json = {}
        steps: list[Json] = []
        tests = [f"player_count is {self.players}"]
        for zone in self.arrangement.zones:
            if zone.changed or any(thing in self.aliases for thing in zone.things):
                given[name := self._member(zone.holder, zone.zone)] = _in_line(
                    list(self._listed(zone.things))
                )
                tests += [f"count({name}) is {len(zone.things)}"] * bool(zone.things)
            if zone.shuffled:
                steps.append({"run": f"shuffle {self._member(zone.holder, zone.zone)}"})
        for thing, design in self.arrangement.copies.items():
            steps.append({"run": f"{self.names[thing]} becomes a copy of {design.replace('-', '_')}"})
        given |= {
            f"{self.names[thing]}.owner": self.names[seat] for thing, seat in self.arrangement.owners.items()
        }
        for field in self.arrangement.fields:
            # A copy in the box has no name that a scenario can use.
            value = self.names.get(str(field.value), "none") if field.is_thing else field.value
            given[self._member(field.holder, field.name)] = value
        given |= {f"{self.names[seat]}.out": True for seat in self.arrangement.out}
        return {"given": given, "steps": [*steps, {"expect": tests}]}

    def _listed(self, things: Sequence[str]) -> Iterator[str]:
        def entry(thing: str) -> str:
            design = thing.partition("#")[0]
            return f"{design} as {self.aliases[thing]}" if thing in self.aliases else design

        for text, run in groupby(map(entry, things)):
            yield text if (copies := len(list(run))) == 1 else f"{copies} {text}"

    def _member(self, holder: str, name: str) -> str:
        return name if holder == GAME else f"{self.names[holder]}.{name}"
