"""Plays scenarios, and gathers how they went and which card effects they reached."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rulewright.dsl import ContentError, Diagnostic
from rulewright.dsl.diagnostics import Note
from rulewright.dsl.game import Probe
from rulewright.dsl.model import Setting
from rulewright.dsl.source import Span
from rulewright.dsl.tree import Hook, Routine
from rulewright.engine import Game
from rulewright.engine.narration import TraceLine
from rulewright.workbench.scenarios import expecting, script
from rulewright.workbench.scenarios.choosing import Chooser
from rulewright.workbench.scenarios.coverage import CardEffect, Key, card_effects, unreached
from rulewright.workbench.scenarios.luck import Luck
from rulewright.workbench.scenarios.placing import arrange
from rulewright.workbench.scenarios.stage import MOST_LISTED, Failure, Stage, fail
from rulewright.workbench.scenarios.suite import Suite, load_suite
from rulewright.workbench.scenarios.traces import readable_trace

# A scenario that leaves anything open must pass on each of these, so that it does not rest on one lucky card.
SEEDS = (1, 2, 3)
BY_LUCK = (
    "It passes with other luck or other cards. Script the draws and rolls that matter, "
    "and name the cards that matter by their ids."
)

Terms = dict[Probe, list[expecting.Term]]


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
    for variant in suite.variants:
        tests = [step.test for s in variant.scenarios for step in s.steps if isinstance(step, script.Expect)]
        terms = {test: expecting.add_terms(test, variant.game) for test in tests}
        game, effects = Game(variant.game), card_effects(variant.game)
        for scenario in variant.scenarios:
            result, causes = _judge(
                replace(scenario, settings={**settings, **scenario.settings}), game, terms
            )
            results.append(result)
            reached.update(effects[cause].key for cause in causes if cause in effects)
    results.sort(key=lambda result: (result.span.file.path, result.span.line))
    return Report(results, unreached(suite.game, reached), len(unreached(suite.game, ())))


def _judge(scenario: script.Scenario, game: Game, terms: Terms) -> tuple[Result, set[Routine | Hook]]:
    plays = [_Play(scenario, game, terms, SEEDS[0])]
    failure = plays[0].failure()
    for seed in SEEDS[1:]:
        if not failure and plays[0].stage.left_open:
            plays.append(_Play(scenario, game, terms, seed))
            failure = _hinted(found, BY_LUCK) if (found := plays[-1].failure()) else None
    shown, draft = plays[-1] if failure else plays[0], scenario.draft
    if failure:
        failure = _hinted(replace(failure, notes=failure.notes + draft.notes), shown.silent_cards())
    trace = readable_trace(shown.trace(), shown.steps, draft.row)
    result = Result(draft.name, (draft.row or draft.entry["name"]).span, draft.covers, failure, trace)
    # An effect that only luck reached is not tested.
    return result, set.intersection(*(play.causes() for play in plays))


def _hinted(failure: Diagnostic, hint: str) -> Diagnostic:
    return replace(failure, hint="\n".join(filter(None, [failure.hint, hint])))


class _Play:
    def __init__(self, scenario: script.Scenario, game: Game, terms: Terms, seed: int) -> None:
        self.scenario, self.terms = scenario, terms
        with_effects = (card.whole or card for (card, _), w in game.checked.writings.items() if w.hooks)
        self.muted = [card for card in dict.fromkeys(with_effects) if card not in scenario.named]
        self.match = game.prepare(scenario.players, seed, scenario.settings, trace=True, muted=self.muted)
        self.stage = Stage(self.match, scenario.named)
        self.chooser, self.luck = Chooser(self.stage), Luck(scenario, self.stage)
        self.match.fate = self.luck.settle
        self.steps: list[tuple[int, Span]] = []

    def failure(self) -> Diagnostic | None:
        try:
            self._play()
        except Failure as failure:
            return failure.diagnostic
        except ContentError as error:
            fault = error.diagnostics[0]
            if fault.span.file is self.luck.step.file:
                return fault
            notes = (Note(fault.span, "The rules failed here:"), *fault.notes)
            return replace(fault, span=self.luck.step, notes=notes)
        return None

    def _play(self) -> None:
        scenario = self.scenario
        if not any(isinstance(step, script.Expectation) for step in scenario.steps):
            hint = "Add a step such as `expect`, `offered` or `outcome`."
            fail("vacuous", self.luck.step, "This scenario expects nothing, so it could never fail.", hint)
        for step in scenario.opening:
            self._step(step)
            self.chooser.finish(step.span)
        self.luck.shuffle_piles()
        for step in scenario.steps:
            self._step(step)
        last = self.luck.step
        self.chooser.settle(last)
        if not self.chooser.examined:
            self.chooser.finish(last)
        self.luck.check_all_used()

    def _step(self, step: script.Step) -> None:
        stage, chooser = self.stage, self.chooser
        self.luck.step = step.span
        if isinstance(step, script.Run | script.Given):
            chooser.finish(step.span)
            if outcome := self.match.outcome:
                fail(
                    "unused",
                    step.span,
                    f'This step is never used: the game has ended with "{outcome.reason}".',
                )
            chooser.examined = False
        elif isinstance(step, script.Expect | script.Ending | script.Logged | script.InvariantsHold):
            chooser.settle(step.span)
        self.steps.append((len(self.match.trace), step.span))
        match step:
            case script.Run():
                stage.perform(step.steps)
            case script.Given():
                arrange(step, stage)
            case script.Choose():
                chooser.choose(step)
            case script.Offered():
                chooser.offered(step)
            case script.Waiting():
                chooser.waiting(step)
            case script.Asked():
                chooser.asked(step)
            case script.Expect():
                expecting.expect(step, self.terms[step.test], stage)
            case script.Ending():
                expecting.expect_ending(step, stage)
            case script.Logged():
                expecting.expect_logged(step, stage)
            case script.InvariantsHold():
                expecting.expect_invariants(step, stage)

    def trace(self) -> list[TraceLine]:
        return self.match.trace + (self.match.interrupted.trace if self.match.interrupted else [])

    def causes(self) -> set[Routine | Hook]:
        return {*self.stage.applied, *(line.cause for line in self.trace() if line.cause)}

    def silent_cards(self) -> str:
        """Names the muted cards that are in play, in case the designer counted on one."""
        pieces = (piece for card in self.muted for piece in self.stage.layout.copies[card])
        places = ((piece, self.stage.wording.place_of(piece.value)) for piece in pieces)
        ids = list({p.card.id: 0 for p, at in places if p.card and at and at.zone in p.kind.active_in})
        if not ids:
            return ""
        listed = ", ".join(ids[:MOST_LISTED]) + ", …" * (len(ids) > MOST_LISTED)
        return f"These cards are in play but have no effect, as `active` does not list them: {listed}."
