"""Tries values for options and cards' fields on the same seeds, and confirms the best on fresh ones."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from math import prod
from operator import ne

from rulewright.dsl import CallError
from rulewright.workbench.balance.bot_report import strength_at
from rulewright.workbench.balance.coaching import Coach
from rulewright.workbench.balance.course_report import TypicalGame, typical_game_of
from rulewright.workbench.balance.estimates import Mean, wilson
from rulewright.workbench.balance.figures import ENDINGS, Figure, figures_of, find_figure, usual_figure
from rulewright.workbench.balance.parameters import Parameter, Target
from rulewright.workbench.balance.running import Run, played_on, progress_bar
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.summary import Summary, Undecided, figure_in, summarise, undecided
from rulewright.workbench.balance.workers import Runner
from rulewright.workbench.training.strength import Strength

CONFIRMATION = 4
# A search may suggest the same values again, which costs nothing but must not go on for ever.
SUGGESTIONS_PER_TRIAL = 5
# By how much more than the present game a trial may leave games undecided, as a share of all games.
MORE_UNFINISHED, MORE_DRAWS = 0.01, 0.05

Values = tuple[str, ...]


@dataclass(frozen=True)
class Trial:
    """There is no estimate if the figure never came up. Nothing here holds on to the game that was played."""

    values: Values
    estimate: Mean | None
    undecided: Undecided
    summary: Summary
    strength: Strength | None
    adapted_for: int


@dataclass
class Tuning:
    """`setup` has the learned bot, if any, from which each trial's is adapted."""

    setup: Setup
    parameters: Sequence[Parameter]
    figure: Figure
    target: float | None
    games: int
    searched: bool
    present: Trial
    trials: dict[Values, Trial] = field(default_factory=dict)
    confirmed: Trial | None = None
    typical_games: dict[str, TypicalGame | None] = field(default_factory=dict)
    interrupted: bool = True

    def given(self, values: Values) -> dict[str, str]:
        return {parameter.name: value for parameter, value in zip(self.parameters, values, strict=True)}

    def evades(self, trial: Trial) -> bool:
        """Whether its figure may be owed to the games that it leaves undecided, which makes it no answer."""
        if self.target is None or self.figure.section == ENDINGS:
            return False
        now, then, allowed = self.present.undecided, trial.undecided, MORE_DRAWS
        if self.figure.unit == "win" and trial.estimate and self.present.estimate:
            # An evener game has more ties. They explain little of a win rate that moved by more than they grew.
            allowed = max(MORE_UNFINISHED, abs(trial.estimate.mean - self.present.estimate.mean))

        def surely_added(before: int, after: int) -> float:
            return wilson(after / then.games, then.games).low - wilson(before / now.games, now.games).high

        return (
            surely_added(now.unfinished, then.unfinished) > MORE_UNFINISHED
            or surely_added(now.draws + now.unfinished, then.draws + then.unfinished) > allowed
        )

    def miss(self, trial: Trial) -> float:
        if trial.estimate is None or self.target is None or self.evades(trial):
            return float("inf")
        return abs(trial.estimate.mean - self.target)

    def ranked(self) -> list[Trial]:
        """Nearest the target first. Of equals, the one that changes the fewest things.

        Those that evade come last, by how many games they leave undecided.
        """

        def changes(trial: Trial) -> int:
            return sum(map(ne, self.present.values, trial.values))

        def evaded(trial: Trial) -> int:
            return self.evades(trial) * (trial.undecided.draws + trial.undecided.unfinished)

        return sorted(
            self.trials.values(), key=lambda t: (self.miss(t), not t.estimate, evaded(t), changes(t))
        )


def tune_game(
    setup: Setup,
    parameters: Sequence[Parameter],
    aim: Target | str | None,
    games: int,
    most_trials: int,
    runner: Runner,
    coach: Coach,
) -> Tuning | None:
    """`aim` is a target, or just a figure to watch. Ctrl-C keeps the trials that were finished, if any."""
    combinations = prod(len(parameter.values) for parameter in parameters)
    if combinations > most_trials and not isinstance(aim, Target):
        raise CallError(
            f"That makes {combinations:,} combinations, which is more than --trials allows ({most_trials:,})."
            " Raise that, try fewer values, or give a --target to search for."
        )
    tuning, figures = None, figures_of(setup)
    figure = None if aim is None else find_figure(figures, aim.figure if isinstance(aim, Target) else aim)
    target = _value_of(aim, figure) if figure and isinstance(aim, Target) else None
    with suppress(KeyboardInterrupt):
        start = coach.with_usual_bot(setup)

        def varied(given: dict[str, str]) -> Setup:
            return Setup(setup.version.with_values(given), setup.seating)

        with progress_bar(games * (1 + min(combinations, most_trials)), "Tuning") as advance:
            run = _played(coach.adapted(setup, start, briefly=True), games, 0, runner, advance)
            together, searched = run.tally.win_together, combinations > most_trials
            figure = figure or usual_figure(figures, together)
            present = _trial(tuple(parameter.present for parameter in parameters), run, figure, together)
            tuning = state = Tuning(start, parameters, figure, target, games, searched, present)
            present_run = run

            def measured(values: Values) -> Trial:
                adapted = coach.adapted(varied(state.given(values)), start, briefly=True)
                return _trial(values, _played(adapted, games, 0, runner, advance), state.figure, together)

            def tried(values: Values) -> float:
                if values not in state.trials:
                    state.trials[values] = present if values == present.values else measured(values)
                return state.miss(state.trials[values])

            if searched:
                _search(tuning, most_trials, tried)
            else:
                for values in product(*(parameter.values for parameter in parameters)):
                    tried(tuple(map(str, values)))
        if target is not None and (best := tuning.ranked()[0]).estimate:
            # The best of many trials was partly lucky, so it is measured again on games that no trial played.
            adapted = coach.adapted(varied(tuning.given(best.values)), start, "the best values")
            with progress_bar(CONFIRMATION * games, "Confirming") as advance:
                run = _played(adapted, CONFIRMATION * games, games, runner, advance)
            tuning.confirmed = _trial(best.values, run, figure, together)
        told = {"present": present_run} | ({"best": run} if tuning.confirmed else {})
        tuning.typical_games = {name: typical_game_of(played) for name, played in told.items()}
        tuning.interrupted = False
    return tuning if tuning and tuning.trials else None


def _value_of(target: Target, figure: Figure) -> float:
    if figure.unit == "number" and target.in_percent:
        raise CallError(f"`{target.figure}` is a number, not a share. Leave out the %.")
    if figure.unit != "number" and not 0 <= target.value <= 1:
        raise CallError(f"`{target.figure}` is a share, so its target is from 0% to 100%, such as 50%.")
    return target.value


def _played(setup: Setup, games: int, first: int, runner: Runner, advance: Callable[[int], None]) -> Run:
    return played_on(None, setup, runner(setup, games, first), advance)


def _trial(values: Values, run: Run, wanted: Figure, together_now: bool) -> Trial:
    # Values that make every game a draw do not make the game co-operative.
    together, figure = together_now and run.tally.win_together, figures_of(run.setup).get(wanted.id)
    estimate = figure_in(run.tally, figure, together) if figure else None
    left, effort = undecided(run.tally, together), run.setup.learner.adapted_for if run.setup.learner else 0
    return Trial(values, estimate, left, summarise(run), strength_at(run.setup), effort)


def _search(tuning: Tuning, most_trials: int, tried: Callable[[Values], float]) -> None:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    sampler = optuna.samplers.TPESampler(seed=tuning.setup.seating.seed % 2**32)
    study = optuna.create_study(sampler=sampler)
    for _ in range(SUGGESTIONS_PER_TRIAL * most_trials):
        trial = study.ask()
        values = [
            trial.suggest_int(
                parameter.name, parameter.values[0], parameter.values[-1], step=parameter.values.step
            )
            if isinstance(parameter.values, range)
            else trial.suggest_categorical(parameter.name, parameter.values)
            for parameter in tuning.parameters
        ]
        study.tell(trial, tried(tuple(map(str, values))))
        if len(tuning.trials) == most_trials:
            return
