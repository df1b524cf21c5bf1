"""Tries values for options and cards' fields on the same seeds, and confirms the best on fresh ones."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from operator import ne

from rulewright.dsl import CallError
from rulewright.workbench.balance.bot_report import strength_at
from rulewright.workbench.balance.coaching import Coach
from rulewright.workbench.balance.course_report import TypicalGame, typical_game_of
from rulewright.workbench.balance.estimates import Mean, wilson
from rulewright.workbench.balance.figures import ENDINGS, Figure, asked_figure, figures_of, usual_figure
from rulewright.workbench.balance.parameters import Parameter, Target
from rulewright.workbench.balance.running import Run, played_on, progress_bar
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.summary import Summary, Undecided, figure_in, summarise, undecided
from rulewright.workbench.balance.workers import Runner
from rulewright.workbench.balance.worth.one_card import Weighing, games_for, weigh
from rulewright.workbench.training.strength import Strength

USUAL_GAMES, CONFIRMATION = 2000, 4
# The usual effort for a card's worth in one trial, on one core.
TRIAL_SECONDS = 3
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
    weighing: Weighing | None = None

    @property
    def games(self) -> int:
        return self.weighing.games if self.weighing else self.summary.games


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
    asked_games: int | None,
    most_trials: int,
    runner: Runner,
    coach: Coach,
    workers: int | None,
) -> Tuning | None:
    """`aim` is a target, or just a figure to watch. Ctrl-C keeps the trials that were finished, if any."""
    combinations = prod(len(parameter.values) for parameter in parameters)
    if combinations > most_trials and not isinstance(aim, Target):
        raise CallError(
            f"That makes {combinations:,} combinations, which is more than --trials allows ({most_trials:,})."
            " Raise that, try fewer values, or give a --target to search for."
        )
    tuning, figures = None, figures_of(setup)
    asked = aim.figure if isinstance(aim, Target) else aim
    figure = None if asked is None else asked_figure(figures, asked, setup.version.checked)
    target = _value_of(aim, figure) if figure and isinstance(aim, Target) else None
    with suppress(KeyboardInterrupt):
        start = coach.with_usual_bot(setup)

        card, games = figure.card if figure else "", asked_games or USUAL_GAMES
        # A card's worth takes games of its own, and then plain ones only show how many are left undecided.
        weighed_in = (asked_games or games_for(TRIAL_SECONDS, start)) if card else games
        games = min(games, USUAL_GAMES) if card else games

        def trial_of(values: Values, run: Run, wanted: Figure, *, confirming: bool = False) -> Trial:
            trial = _trial(values, run, wanted, together)
            if not card:
                return trial
            effort = weighed_in * (CONFIRMATION if confirming else 1)
            weighing = weigh(run.setup, card, effort, workers, afresh=confirming)
            return replace(trial, estimate=weighing.worth, weighing=weighing)

        def varied(given: dict[str, str]) -> Setup:
            return Setup(setup.version.with_values(given), setup.seating)

        with progress_bar(games * (1 + min(combinations, most_trials)), "Tuning") as advance:
            run = _played(coach.adapted(setup, start, briefly=True), games, 0, runner, advance)
            together, searched = run.tally.win_together, combinations > most_trials
            figure = figure or usual_figure(figures, together)
            present = trial_of(tuple(parameter.present for parameter in parameters), run, figure)
            tuning = state = Tuning(start, parameters, figure, target, weighed_in, searched, present)
            present_run = run

            def measured(values: Values) -> Trial:
                adapted = coach.adapted(varied(state.given(values)), start, briefly=True)
                return trial_of(values, _played(adapted, games, 0, runner, advance), state.figure)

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
                tuning.confirmed = trial_of(best.values, run, figure, confirming=True)
        told = {"present": present_run} | ({"best": run} if tuning.confirmed else {})
        tuning.typical_games = {name: typical_game_of(played) for name, played in told.items()}
        tuning.interrupted = False
    return tuning if tuning and tuning.trials else None


def _value_of(target: Target, figure: Figure) -> float:
    value = target.value / (100 if target.unit or figure.unit == "points" else 1)
    if figure.unit == "number" and target.unit:
        raise CallError(f"`{target.figure}` is a number, not a share. Leave out the {target.unit}.")
    if figure.unit == "points" and not -1 <= value <= 1:
        raise CallError(f"`{target.figure}` is in points of win rate, so its target is from -100 to 100.")
    if figure.unit in ("win", "share") and not 0 <= value <= 1:
        raise CallError(f"`{target.figure}` is a share, so its target is from 0% to 100%, such as 50%.")
    return value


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
