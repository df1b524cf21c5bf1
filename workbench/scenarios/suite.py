"""Reads a game's scenarios and checks them, once for each set of house rules and prop cards."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from rulewright.dsl import CallError, CheckedGame, ContentError, Diagnostic, GameFiles, read_game_files
from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.loading import check_content, read_content
from rulewright.dsl.model.game import Probe
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Action, Constant, Routine
from rulewright.dsl.model.types import ListOf, fits
from rulewright.dsl.model.walking import walk
from rulewright.dsl.phrases import as_call
from rulewright.dsl.reading.files import YAML_SUFFIXES, files_in, house_rules_of, read_source
from rulewright.workbench.scenarios.descriptions import Vocabulary, slug
from rulewright.workbench.scenarios.groups import Group, borrows_a_prop, join_group
from rulewright.workbench.scenarios.reading import Draft, listed, read_drafts
from rulewright.workbench.scenarios.script import Scenario, Until
from rulewright.workbench.scenarios.scripting import write_script


@dataclass(frozen=True)
class Variant:
    """The game as some scenarios have it, checked along with their rules text."""

    game: CheckedGame
    scenarios: list[Scenario]


@dataclass(frozen=True)
class Suite:
    """`game` has only the house rules that the caller asked for."""

    game: CheckedGame
    variants: list[Variant]

    @property
    def size(self) -> int:
        return sum(len(variant.scenarios) for variant in self.variants)


def load_suite(folder: Path, house_rules: Sequence[str | Path] = (), only: Sequence[str] = ()) -> Suite:
    """Raises a ContentError that holds every fault in the game, and in the scenarios that are wanted."""
    return _load(folder, house_rules, only, pooling=False)


def check_suite(folder: Path) -> Suite:
    """As `load_suite`, but not for playing. Scenarios pool their props, so the game is checked far fewer times."""
    with suppress(ContentError):
        suite = _load(folder, (), (), pooling=True)
        for variant in suite.variants:
            _check_borrowers_alone(variant)
        return suite
    # Pooling may itself be the cause of a fault.
    return load_suite(folder)


def _check_borrowers_alone(variant: Variant) -> None:
    files, faults = variant.game.files, Faults()
    paths = {file.path for file in (*files.own.values(), *files.house_rules.values())}
    groups = [Group(())]
    for scenario in variant.scenarios:
        if borrows_a_prop(scenario.draft, scenario.named, paths):
            join_group(scenario.draft, (), groups, pooling=False)
    for group in (group for group in groups if group.drafts):
        _checked(files, group, faults, pooling=True)
    faults.raise_any()


def _load(folder: Path, house_rules: Sequence[str | Path], only: Sequence[str], pooling: bool) -> Suite:
    faults, files = Faults(), read_game_files(folder, house_rules)
    known = house_rules_of(folder)
    groups = [Group(())]
    for draft in _wanted_drafts(folder, only, faults):
        if (rules := _house_rules(draft, known, faults)) is not None:
            join_group(draft, tuple(rule for rule in rules if rule not in files.house_rules), groups, pooling)
    variants: list[Variant] = []
    for group in groups:
        overlays = files.house_rules | {rule: read_source(known[rule], faults) for rule in group.house_rules}
        if variant := _checked(replace(files, house_rules=overlays), group, faults, pooling):
            variants.append(variant)
        elif not variants and _is_in_game(faults.found, folder):
            break
    faults.raise_any()
    return Suite(variants[0].game, [variant for variant in variants if variant.scenarios])


def _is_in_game(found: Iterable[Diagnostic], folder: Path) -> bool:
    """Whether any fault lies outside the scenarios. Each variant would only repeat it."""
    scenarios = (folder / "scenarios").absolute()
    return any(not Path(fault.span.file.path).absolute().is_relative_to(scenarios) for fault in found)


def _wanted_drafts(folder: Path, only: Sequence[str], faults: Faults) -> list[Draft]:
    """With `only`, faults in files that hold nothing wanted do not get in the way."""
    wanted: list[Draft] = []
    elsewhere: list[Diagnostic] = []
    paths = files_in(folder / "scenarios")
    # A bundled game's folder is no place for a designer's own scenarios.
    given = [Path(text) for text in only if text.endswith(YAML_SUFFIXES) and os.path.isfile(text)]
    outside = [path for path in dict.fromkeys(given) if not any(map(path.samefile, paths))]
    for path in paths + outside:
        with faults.set_aside() as found:
            drafts = read_drafts(read_source(path, faults), faults)
        whole = not only or path in outside or any(_names_file(text, path, folder) for text in only)
        own = [draft for draft in drafts if whole or any(_names_draft(text, draft) for text in only)]
        wanted += own
        (faults.found if whole or own else elsewhere).extend(found)
    if only and not wanted and not faults.found:
        faults.found += elsewhere
        faults.raise_any()
        raise CallError(f"No scenario has `{'` or `'.join(only)}` in its name, as a tag or as its file.")
    return wanted


def _names_file(text: str, path: Path, folder: Path) -> bool:
    within = path.relative_to(folder / "scenarios")
    names = (within.as_posix(), within.with_suffix("").as_posix(), path.name, path.stem, *within.parts[:-1])
    return text in names or Path(text).absolute() == path.absolute()


def _names_draft(text: str, draft: Draft) -> bool:
    return text.casefold() in draft.name.casefold() or text.casefold() in map(str.casefold, draft.covers)


def _house_rules(draft: Draft, known: dict[str, Path], faults: Faults) -> list[str] | None:
    by_slug = {slug(name): name for name in known}
    written = listed(draft.entry.get("with"))
    unknown = [rule for rule in written if slug(rule.text) not in by_slug]
    for rule in unknown:
        faults.unknown(rule.span, "house rule", known)
    return None if unknown else sorted({by_slug[slug(rule.text)] for rule in written})


def _checked(files: GameFiles, group: Group, faults: Faults, pooling: bool) -> Variant | None:
    try:
        content = read_content(files, group.overlays())
        scenarios = []
        # Where cards are missing for a fault of their own, every name for one would seem wrong too.
        if group.drafts and content.catalogue.complete:
            vocabulary = Vocabulary(content)
            scenarios = [write_script(draft, vocabulary, faults) for draft in group.drafts]
        probes = [probe for scenario in scenarios for probe in scenario.probes]
        twins = _first_twins(probes) if pooling else {}
        game = check_content(content, dict.fromkeys(twins.values()) or probes)
        game.probes |= {probe: game.probes[twin] for probe, twin in twins.items()}
    except ContentError as error:
        faults.found += error.diagnostics
        return None
    if any(scenario.action_calls for scenario in scenarios):
        _check_action_calls(game, scenarios, faults)
    for step in (step for scenario in scenarios for step in scenario.steps if isinstance(step, Until)):
        _check_until(game, step, faults)
    cards = {routine: _cards_in(routine) for routine in set(game.probes.values())}
    named = (s.named.union(*(cards[game.probes[probe]] for probe in s.probes)) for s in scenarios)
    return Variant(game, [replace(s, named=own) for s, own in zip(scenarios, named, strict=True)])


def _first_twins(probes: Sequence[Probe]) -> dict[Probe, Probe]:
    """Most lines recur in many scenarios. Until one is at fault or is played, its place does not matter."""
    first: dict[object, Probe] = {}
    return {p: first.setdefault((p.span.text, p.form, p.result, *p.parameters.items()), p) for p in probes}


def _cards_in(routine: Routine) -> list[Card]:
    return [p.value for p in walk(routine.body) if isinstance(p, Constant) and isinstance(p.value, Card)]


def _check_until(game: CheckedGame, step: Until, faults: Faults) -> None:
    if not (event := game.events.get(step.event.text)):
        faults.unknown(step.event, "event or phase", game.events)
        return
    given = [game.probes[argument].result for argument in step.arguments]
    wanted = [parameter.type for parameter in event.parameters]
    if len(given) > len(wanted) or not all(
        fits(one, other) and not isinstance(one, ListOf) for one, other in zip(given, wanted, strict=False)
    ):
        form = as_call(event.name, (parameter.name for parameter in event.parameters))
        message = f"This should be written as `{form}`, or with fewer arguments. None can be a list."
        faults.add("arguments", step.span, message)


def _check_action_calls(game: CheckedGame, scenarios: list[Scenario], faults: Faults) -> None:
    actions = [hook.target for hook in game.hooks if isinstance(hook.target, Action)]
    for call in (call for scenario in scenarios for call in scenario.action_calls):
        named = [action for action in actions if action.name == call.text]
        if not named:
            faults.unknown(call.span, "action", (action.name for action in actions), call.text)
        elif all(len(action.parameters) != len(call.arguments or ()) for action in named):
            form = as_call(call.text, (parameter.name for parameter in named[0].parameters))
            faults.add("arguments", call.span, f"This should be written as `{form}`.")
