"""One playing of a scenario, step by step."""

from collections import defaultdict
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import zip_longest

from rulewright.dsl import CheckedGame, ContentError, Diagnostic
from rulewright.dsl.diagnostics import Note
from rulewright.dsl.model.game import Probe
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Hook, Routine
from rulewright.dsl.source import Span
from rulewright.engine import Game
from rulewright.engine.match.running import Stop
from rulewright.engine.match.staging import Pause
from rulewright.engine.stepping import as_sampled
from rulewright.engine.view.log import TraceLine
from rulewright.workbench.scenarios import expecting, script
from rulewright.workbench.scenarios.choosing import Chooser
from rulewright.workbench.scenarios.luck import LeftToChance, Luck
from rulewright.workbench.scenarios.offers import Choice
from rulewright.workbench.scenarios.placing import arrange
from rulewright.workbench.scenarios.resuming import resume
from rulewright.workbench.scenarios.stage import MOST_LISTED, Failure, Stage, fail
from rulewright.workbench.scenarios.suite import Variant
from rulewright.workbench.scenarios.trimming import Trimmer

LOOKS_AT_THE_POSITION = (script.Expect, script.Ending, script.Logged, script.InvariantsHold)


@dataclass(frozen=True)
class Build:
    """A variant that is ready to play, with the terms of its tests and the cards whose effects it has code for."""

    game: Game
    terms: dict[Probe, list[expecting.Term]]
    with_effects: list[Card]


def build(variant: Variant) -> Build:
    tests = [step.test for s in variant.scenarios for step in s.steps if isinstance(step, script.Expect)]
    terms = {test: expecting.add_terms(test, variant.game) for test in tests}
    stops = any(isinstance(step, script.Until) for s in variant.scenarios for step in s.steps)
    game = Game(variant.game, rewrites=()) if stops else Game(variant.game)
    return Build(game, terms, _with_effects(variant.game))


def build_trimmed(variant: Variant, trimmer: Trimmer) -> Build:
    """Good for finding that a scenario passes. It lacks what it takes to say why one fails."""
    named = set[Card]().union(*(scenario.named for scenario in variant.scenarios))
    named.update(model for model in variant.game.models if isinstance(model, Card))
    trimmed = trimmer.trimmed(variant.game, named)
    # Rewrites cost more to make than so few moves could save.
    game = Game(trimmed, rewrites=())
    # What a `choose` may mean depends on the actions of all cards, and not only on those that have code.
    game.checked = variant.game
    return Build(game, defaultdict(list), _with_effects(trimmed))


def play(scenario: script.Scenario, built: Build, seed: int) -> "Play":
    """A `choose` that fits both a forced choice and the next real one is read in the way that gets further."""
    for_real: list[script.Choose] = []
    best = Play(scenario, built, seed, for_real)
    untried = list(best.chooser.doubtful)
    while untried and (best.failure or (scenario.odds and best.open_choice)):
        step = untried.pop(0)
        other = Play(scenario, built, seed, [*for_real, step])
        if other.progress > best.progress:
            best, for_real, untried = other, [*for_real, step], list(other.chooser.doubtful)
    return best


def _with_effects(game: CheckedGame) -> list[Card]:
    return list(dict.fromkeys(card.whole or card for (card, _), w in game.writings.items() if w.hooks))


def hinted(failure: Diagnostic, *hints: str) -> Diagnostic:
    return replace(failure, hint="\n".join(filter(None, [failure.hint, *hints])))


class Play:
    """It plays as it is made. `pause` is where a question's steps left the match."""

    def __init__(
        self, scenario: script.Scenario, built: Build, seed: int, for_real: list[script.Choose]
    ) -> None:
        self.scenario, self.terms = scenario, built.terms
        self.muted = [card for card in built.with_effects if card not in scenario.named]
        self.match = built.game.prepare(
            scenario.players, seed, scenario.settings, trace=True, muted=self.muted
        )
        self.stage = Stage(self.match, scenario.named)
        self.chooser, self.luck = Chooser(self.stage, for_real, scenario.defaults), Luck(scenario, self.stage)
        self.match.fate = self.luck.settle
        self.steps: list[tuple[int, Span]] = []
        self.pause: Pause | None = None
        self._looking: script.Step | None = None
        self.failure = self._failure()
        # The luck holds the match, which would otherwise keep its large array until the collector came.
        self.match.fate = as_sampled
        self.open_choice: Choice | None = None
        # The failure may be that this very choice cannot be put into words.
        with suppress(ContentError):
            self.open_choice = self.chooser.still_open()
        if self.failure:
            self.failure = self._explained(self.failure)

    @property
    def progress(self) -> tuple[bool, int, bool]:
        is_doubtful = bool(self.open_choice and self.chooser.doubtful)
        return not self.failure, len(self.steps), not is_doubtful

    def _explained(self, failure: Diagnostic) -> Diagnostic:
        is_known = self.chooser.examined and not isinstance(self._looking, script.Ending)
        if self.open_choice and self._looking and not is_known:
            failure = hinted(failure, f"A choice is still open, so the run is not over. {self.open_choice}")
        failure = replace(failure, notes=failure.notes + self.scenario.draft.notes)
        return hinted(failure, self.luck.unshuffled_piles(), self._silent_cards())

    def _failure(self) -> Diagnostic | None:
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
        if not scenario.odds and not any(isinstance(step, script.Expectation) for step in scenario.steps):
            hint = "Add a step such as `expect`, `offered` or `outcome`."
            fail("vacuous", self.luck.step, "This scenario expects nothing, so it could never fail.", hint)
        if scenario.start:
            resume(self.match, scenario.start, scenario.draft.entry["from"].span)
        with self.stage.interrupting() if scenario.start and scenario.opening else nullcontext():
            for step in scenario.opening:
                self._step(step)
                self.chooser.finish(step.span)
        self.chooser.examined |= bool(scenario.start)
        if scenario.odds:
            self.pause = self._lead_up()
            self.luck.check_all_used()
            return
        for step, following in zip_longest(scenario.steps, scenario.steps[1:]):
            self.chooser.upcoming = self._stop_for(following) if isinstance(following, script.Until) else None
            is_held = self.stage.is_stopped or (
                scenario.start and self.chooser.examined and self.match.waiting
            )
            if is_held and isinstance(step, script.Given):
                with self.stage.interrupting():
                    self._step(step)
                self.chooser.examined = True
            else:
                self._step(step)
        last, self._looking = self.luck.step, None
        self.chooser.settle(last)
        if not self.chooser.examined:
            self.chooser.finish(last)
        self.luck.check_all_used()

    def _stop_for(self, step: script.Until) -> Stop:
        words = [self.stage.probe(argument) for argument in step.arguments]
        arguments = [word for word in words if isinstance(word, int)]
        return self.stage.stop_for(step.event.text, arguments, at_end=step.at_end)

    def _lead_up(self) -> Pause:
        """Takes a question's steps, and stops at the first luck or choice that they leave open."""
        steps, begun = self.scenario.steps, len(self.steps) + len(self.scenario.steps)

        def is_at_the_end() -> bool:
            is_last = len(self.steps) == begun and isinstance(steps[-1], script.Run | script.Choose)
            return is_last and (isinstance(steps[-1], script.Run) or not self.chooser.owes_picks)

        self.luck.is_at_the_end = is_at_the_end
        try:
            for step in steps:
                self._step(step)
        except LeftToChance as left:
            return left.pause
        return self.stage.pause()

    def _step(self, step: script.Step) -> None:
        stage, chooser = self.stage, self.chooser
        self.luck.step, self._looking = step.span, step if isinstance(step, LOOKS_AT_THE_POSITION) else None
        if isinstance(step, script.Run | script.Given):
            chooser.finish(step.span)
            if outcome := self.match.outcome:
                fail(
                    "unused",
                    step.span,
                    f'This step is never used: the game has ended with "{outcome.reason}".',
                )
            chooser.examined = False
        elif self._looking:
            chooser.settle(step.span)
        self.steps.append((len(self.match.trace), step.span))
        if isinstance(step, script.Choose | script.Offered | script.Waiting | script.Asked):
            chooser.go_on()
        match step:
            case script.Until():
                chooser.until(step, self._stop_for(step))
            case script.Run():
                self.match.stop = chooser.upcoming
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

    def _silent_cards(self) -> str:
        """Names the muted cards that are in play, in case the designer counted on one."""
        stage = self.stage
        ids = [
            card.id
            for card in self.muted
            if any(stage.place_of(thing)[0] in card.kind.active_in for thing in stage.copies_of(card))
        ]
        if not ids:
            return ""
        listed = ", ".join(ids[:MOST_LISTED]) + ", …" * (len(ids) > MOST_LISTED)
        return f"These cards are in play but have no effect, as `active` does not list them: {listed}."
