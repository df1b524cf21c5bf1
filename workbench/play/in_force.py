"""Words what a match is played under, and each player's key numbers, for any screen."""

from dataclasses import dataclass

from rulewright.dsl.diagnostics import Faults, printable
from rulewright.dsl.model.manifest import DECK_SUFFIX, Setting
from rulewright.dsl.phrases import spaced
from rulewright.dsl.reading.yaml_tree import read_yaml
from rulewright.dsl.source import Entry, SourceFile
from rulewright.engine import Match, View
from rulewright.engine.view.standings import Standings
from rulewright.engine.view.views import PlayerView
from rulewright.workbench.play.things import field_in_words, is_worth_showing

MOST_KEY_NUMBERS = 4


@dataclass(frozen=True)
class Variation:
    """A house rule, or an option that is not as the game has it."""

    title: str
    text: str


def house_rule_in_words(name: str, file: SourceFile) -> Variation:
    rule = _read(file)
    title = (rule and rule.text_of("name")) or name.replace("-", " ").capitalize()
    return Variation(printable(title), printable(" ".join(rule.text_of("text").split())) if rule else "")


def _read(file: SourceFile) -> Entry | None:
    """Its faults are reported when it is checked."""
    entry = read_yaml(file, Faults())
    return entry if entry and isinstance(entry.data, dict) else None


def house_rules_of(match: Match) -> list[Variation]:
    return [house_rule_in_words(name, file) for name, file in house_rule_files(match).items()]


def house_rule_files(match: Match) -> dict[str, SourceFile]:
    """A deck list from outside the game is kept among them, but is shown as its seat's option."""
    rules = match.game.checked.files.house_rules.items()
    return {name: file for name, file in rules if not name.endswith(DECK_SUFFIX)}


def changed_options(match: Match) -> list[Variation]:
    """Whether by the host or by a house rule."""
    checked = match.game.checked
    rules = filter(None, map(_read, house_rule_files(match).values()))
    set_by_rules = {name.text for rule in rules for name, _ in rule.pairs_of("set")}
    return [
        Variation(f"{option.field.label.capitalize()}: {_setting(value)}", printable(option.field.text))
        for name, option in checked.manifest.options.items()
        if (value := match.settings.get(name, option.default)) != option.default or name in set_by_rules
    ]


def _setting(value: Setting) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else spaced(str(value))


def key_numbers(view: View, standings: Standings) -> list[list[str]]:
    """For each player. Once the match is over, they are the final scores."""
    if declared := standings.scores or standings.seats:
        return declared
    races = standings.races or [[] for _ in view.players]
    return [[*race, *_numbers_of(player)] for race, player in zip(races, view.players, strict=True)]


def _numbers_of(player: PlayerView) -> list[str]:
    """Their own, and those of a component that stands for them, or else how much they hold."""
    named = {field.value for field in player.fields if isinstance(field.value, str)}
    zones = [zone for zone in player.zones if zone.shown and zone.things]
    theirs = (field for zone in zones for thing in zone.things if thing.id in named for field in thing.fields)
    numbers = (field for field in (*player.fields, *theirs) if type(field.value) is int and field.shown)
    texts = [field_in_words(field) for field in numbers if is_worth_showing(field)]
    return (texts or [f"{zone.label} {len(zone.things)}" for zone in zones])[:MOST_KEY_NUMBERS]
