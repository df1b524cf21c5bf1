"""Tries values for options and cards' fields on the same seeds, and confirms the best on fresh ones."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from itertools import product
from math import prod
from operator import ne

from rulewright.dsl import CallError
from rulewright.workbench.balance.estimates import Mean, mean_of, rate_of, wilson
from rulewright.workbench.balance.figures import ENDINGS, Figure, figures_of, find_figure, usual_figure
from rulewright.workbench.balance.parameters import Parameter, Target
from rulewright.workbench.balance.running import Run, progress_bar, with_batch
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.summary import Summary, Undecided, summarise, undecided
from rulewright.workbench.balance.workers import Runner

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


@dataclass
class Tuning:
    setup: Setup
    parameters: Sequence[Parameter]
    figure: Figure
    target: float | None
    games: int
    searched: bool
    present: Trial
    trials: dict[Values, Trial] = field(default_factory=dict)
    confirmed: Trial | None = None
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
    total = games * (1 + min(combinations, most_trials) + CONFIRMATION * isinstance(aim, Target))
    with suppress(KeyboardInterrupt), progress_bar(total, "Tuning") as advance:
        run = _played(setup, games, 0, runner, advance)
        together = run.tally.win_together
        figure = figure or usual_figure(figures, together)
        present = _trial(tuple(parameter.present for parameter in parameters), run, figure, together)
        tuning = state = Tuning(setup, parameters, figure, target, games, combinations > most_trials, present)

        def measured(values: Values, games: int, first: int) -> Trial:
            varied = Setup(setup.version.with_values(state.given(values)), setup.seating)
            return _trial(values, _played(varied, games, first, runner, advance), state.figure, together)

        def tried(values: Values) -> float:
            if values not in state.trials:
                state.trials[values] = present if values == present.values else measured(values, games, 0)
            return state.miss(state.trials[values])

        if tuning.searched:
            _search(tuning, most_trials, tried)
        else:
            for values in product(*(parameter.values for parameter in parameters)):
                tried(tuple(map(str, values)))
        if target is not None and (best := tuning.ranked()[0]).estimate:
            # The best of many trials was partly lucky, so it is measured again on games that no trial played.
            tuning.confirmed = measured(best.values, CONFIRMATION * games, games)
        tuning.interrupted = False
    return tuning if tuning and tuning.trials else None


def _value_of(target: Target, figure: Figure) -> float:
    if figure.unit == "number" and target.in_percent:
        raise CallError(f"`{target.figure}` is a number, not a share. Leave out the %.")
    if figure.unit != "number" and not 0 <= target.value <= 1:
        raise CallError(f"`{target.figure}` is a share, so its target is from 0% to 100%, such as 50%.")
    return target.value


def _played(setup: Setup, games: int, first: int, runner: Runner, advance: Callable[[int], None]) -> Run:
    run = None
    for batch in runner(setup, games, first):
        run = with_batch(run, setup, batch)
        advance(len(batch.seeds))
    assert run is not None
    return run


def _trial(values: Values, run: Run, wanted: Figure, together_now: bool) -> Trial:
    # Values that make every game a draw do not make the game co-operative.
    together, estimate = together_now and run.tally.win_together, None
    figure = figures_of(run.setup).get(wanted.id)
    if figure and (sums := run.tally[figure.source(together)]).m:
        estimate = mean_of(sums) if figure.unit == "number" else Mean(*astuple(rate_of(sums)))
    return Trial(values, estimate, undecided(run.tally, together), summarise(run))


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
