"""Writes a moment of a match as a scenario, for a designer to add steps and expectations to."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from ruamel.yaml import YAML

from rulewright.dsl.diagnostics import Faults, printable
from rulewright.dsl.reading.settings import SET_RULE
from rulewright.dsl.reading.yaml_tree import read_yaml
from rulewright.engine import Match
from rulewright.workbench.play.saves import stem_of
from rulewright.workbench.play.web.messages import Json
from rulewright.workbench.scenarios.descriptions import seats_by_name

ADVICE = "Add `choose`, `until` and `expect` steps to go on from here, and `given` to change the position."
LONGEST_NAME = 100
MOST_LISTED = 20


def write_scenario(match: Match, house_rules: Sequence[str], name: str, folder: Path) -> Path:
    """Always to a new file, with a new save of the same name beside it."""
    name = printable(" ".join(name.split()))[:LONGEST_NAME] or "Position"
    stems = (f"{stem_of(name) or 'position'}{f'-{number}' if number > 1 else ''}" for number in count(1))
    stem = next(stem for stem in stems if not any(folder.glob(f"{stem}.*")))
    seats = list(seats_by_name(match.game.checked.manifest, match.players))
    scenario: Json = {
        "name": name,
        "from": f"{stem}.json",
        "players": match.players,
        "with": list(house_rules),
        "set": {**match.settings, **_card_settings(match)},
        "rolls": "any",
        "steps": _steps(match, seats),
    }
    writer, text = YAML(), io.StringIO()
    writer.width = 110
    writer.indent(mapping=2, sequence=4, offset=2)
    writer.dump({"scenarios": [{key: value for key, value in scenario.items() if value}]}, text)
    heading = "".join(f"# {printable(' '.join(line.split()))}\n" for line in _described(match, seats))
    folder.mkdir(parents=True, exist_ok=True)
    match.save(folder / scenario["from"])
    with (path := folder / f"{stem}.yaml").open("x", encoding="utf-8") as file:
        file.write(heading + text.getvalue())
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


def _steps(match: Match, seats: list[str]) -> list[Json]:
    if outcome := match.outcome:
        winners = [seats[seat - 1] for seat in outcome.winners] or "nobody"
        return [{"outcome": {"reason": outcome.reason, "winners": winners}}]
    questions = filter(None, map(match.question, match.waiting))
    return [{f"{seats[asked.seat - 1]} asked": asked.question.name} for asked in questions]


def _described(match: Match, seats: list[str]) -> Iterator[str]:
    """For the designer to read. Each seat's cards are named as that seat knows them."""
    yield f"A moment from the browser table{f', in {when}' if (when := match.round_in_words()) else ''}."
    views = {seat: match.view(number) for number, seat in enumerate(seats, 1)}
    zones = [(zone.name, zone) for zone in match.view().zones]
    for number, seat in enumerate(seats[: match.players]):
        zones += [(f"{seat}.{zone.name}", zone) for zone in views[seat].players[number].zones]
    for name, zone in zones:
        if zone.things:
            yield f"{name}: {_listed([thing.label for thing in zone.things])}"
    for effect in dict.fromkeys(e for seat in range(len(seats)) for e in match.standings(seat + 1).lasting):
        whose = f" for {seats[effect.seat - 1]}" if effect.seat else ""
        yield f"In force{whose}: {effect.source or effect.text}, {effect.ends}"
    for seat, view in views.items():
        if decision := view.decision:
            yield f'{seat} is asked "{decision.prompt}": {_listed([option.label for option in decision.options])}'
    yield ADVICE


def _listed(labels: list[str]) -> str:
    counted = [label + f" ×{copies}" * (copies > 1) for label, copies in Counter(labels).items()]
    return "; ".join(counted[:MOST_LISTED] + ["…"] * (len(counted) > MOST_LISTED))
