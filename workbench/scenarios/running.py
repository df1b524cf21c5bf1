"""Plays scenarios, and gathers how they went and which card effects they reached."""

import gc
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rulewright.dsl import Diagnostic
from rulewright.dsl.loading import collector_paused
from rulewright.dsl.model.manifest import Setting
from rulewright.dsl.model.tree import Hook, Routine
from rulewright.dsl.source import Span
from rulewright.workbench.scenarios import script
from rulewright.workbench.scenarios.coverage import CardEffect, Key, card_effects, effects_to_reach
from rulewright.workbench.scenarios.playing import Build, Play, build, build_trimmed, hinted, play
from rulewright.workbench.scenarios.suite import Suite, Variant, load_suite
from rulewright.workbench.scenarios.traces import readable_trace
from rulewright.workbench.scenarios.trimming import Trimmer

# A scenario that leaves anything open must pass on each of these, so that it does not rest on one lucky card.
SEEDS = (1, 2, 3)
BY_LUCK = (
    "It passes with other luck or other cards. Script the draws and rolls that matter, "
    "and name the cards that matter by their ids."
)


@dataclass(frozen=True)
class Result:
    name: str
    span: Span
    covers: tuple[str, ...]
    failure: Diagnostic | None
    trace: tuple[str, ...]

    @property
    def passed(self) -> bool:
        return self.failure is None


@dataclass(frozen=True)
class Report:
    """`effects` is how many card effects the game has, counting those that read the same as one."""

    results: list[Result]
    unreached: list[CardEffect]
    effects: int

    @property
    def failed(self) -> list[Result]:
        return [result for result in self.results if not result.passed]


def run_scenarios(folder: Path, house_rules: Sequence[str | Path] = (), only: Sequence[str] = ()) -> Report:
    """Raises a ContentError if the game or its scenarios are not well written."""
    return run_suite(load_suite(folder, house_rules, only), {})


def run_suite(suite: Suite, settings: Mapping[str, Setting]) -> Report:
    """A scenario's own `set` wins over `settings`."""
    results: list[Result] = []
    reached: set[Key] = set()
    runner = _Runner(settings)
    for variant in suite.variants:
        for scenario in variant.scenarios:
            result, keys = runner.judge(scenario, variant)
            results.append(result)
            reached |= keys
    results.sort(key=lambda result: (result.span.file.path, result.span.line))
    wanted = effects_to_reach(suite.game, (variant.game for variant in suite.variants))
    return Report(results, [effect for effect in wanted if effect.key not in reached], len(wanted))


class _Runner:
    """Builds each variant of the game when its first scenario comes up, and keeps only the last.

    It builds just what the variant's scenarios can reach, until a failure calls for the whole.
    """

    def __init__(self, settings: Mapping[str, Setting]) -> None:
        self.settings, self.trimmer = settings, Trimmer()
        self.variant: Variant | None = None
        self.built: Build

    def judge(self, scenario: script.Scenario, variant: Variant) -> tuple[Result, frozenset[Key]]:
        """How it went, and which card effects it reached."""
        if variant is not self.variant:
            self._build(variant, whole=bool(scenario.start))
        scenario = replace(scenario, settings={**self.settings, **scenario.settings})
        result, causes = _judge(scenario, self.built)
        if not (result.passed or self.is_whole):
            self._build(variant, whole=True)
            result, causes = _judge(scenario, self.built)
        return result, frozenset(self.effects[cause].key for cause in causes if cause in self.effects)

    @collector_paused()
    def _build(self, variant: Variant, whole: bool) -> None:
        if self.variant:
            # It is full of cycles, and has lived through only the youngest collections.
            del self.built
            gc.collect(1)
        self.built = build(variant) if whole else build_trimmed(variant, self.trimmer)
        self.variant, self.is_whole, self.effects = variant, whole, card_effects(variant.game)


def _judge(scenario: script.Scenario, built: Build) -> tuple[Result, set[Routine | Hook]]:
    plays = [play(scenario, built, SEEDS[0])]
    failure = plays[0].failure or _wrong_answer(plays[0])
    for seed in SEEDS[1:]:
        if not failure and plays[0].stage.left_open and not scenario.start:
            plays.append(play(scenario, built, seed))
            found = plays[-1].failure or _wrong_answer(plays[-1])
            failure = hinted(found, BY_LUCK) if found else None
    shown = plays[-1] if failure else plays[0]
    draft = scenario.draft
    trace = readable_trace(shown.trace(), shown.steps, draft.row)
    result = Result(draft.name, (draft.row or draft.entry["name"]).span, draft.covers, failure, trace)
    # An effect that only luck reached is not tested.
    return result, set.intersection(*(each.causes() for each in plays))


def _wrong_answer(played: Play) -> Diagnostic | None:
    if not played.scenario.odds:
        return None
    # Imported late, since most games have no questions, and they need SciPy and more compiled code.
    from rulewright.workbench.scenarios.questions import wrong_answer

    return wrong_answer(played)
