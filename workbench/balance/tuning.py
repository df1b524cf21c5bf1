"""Tries values for options and cards' fields on the same seeds, and confirms the best on fresh ones."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from math import prod

from rulewright.dsl import CallError
from rulewright.workbench.balance.crews import Crew
from rulewright.workbench.balance.estimates import Mean, mean_of, rate_of
from rulewright.workbench.balance.figures import Figure, figures_of, find_figure, usual_figure
from rulewright.workbench.balance.pairs import products_of, sums_of, terms_of
from rulewright.workbench.balance.ranges import Dial, Target
from rulewright.workbench.balance.running import progress_bar, with_batch
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.summary import Summary, summarise
from rulewright.workbench.balance.tally import Sums

CONFIRMATION = 4
# A search may suggest the same values again, which costs nothing but must not go on for ever.
SUGGESTIONS_PER_TRIAL = 5
GAMES_TO_SEE_WHO_WINS = 100

Values = tuple[str, ...]


@dataclass(frozen=True)
class Trial:
    """There is no estimate if the figure never came up. Nothing here holds on to the game that was played."""

    values: Values
    estimate: Mean | None
    summary: Summary


@dataclass
class Tuning:
    setup: Setup
    dials: Sequence[Dial]
    figure: Figure
    target: float | None
    games: int
    searched: bool
    trials: dict[Values, Trial] = field(default_factory=dict)
    confirmed: Trial | None = None
    interrupted: bool = True

    def given(self, values: Values) -> dict[str, str]:
        return {dial.name: value for dial, value in zip(self.dials, values, strict=True)}

    def miss(self, trial: Trial) -> float:
        if trial.estimate is None or self.target is None:
            return float("inf")
        return abs(trial.estimate.mean - self.target)

    def ranked(self) -> list[Trial]:
        """Nearest the target first. Of equals, the one that changes the fewest things."""

        def changes(trial: Trial) -> int:
            return sum(dial.present != value for dial, value in zip(self.dials, trial.values, strict=True))

        return sorted(self.trials.values(), key=lambda trial: (self.miss(trial), changes(trial)))


def tune_game(
    setup: Setup,
    dials: Sequence[Dial],
    aim: Target | str | None,
    games: int,
    most_trials: int,
    crew: Crew,
) -> Tuning | None:
    """`aim` is a target, or just a figure to watch. Ctrl-C keeps the trials that were finished, if any."""
    combinations = prod(len(dial.values) for dial in dials)
    if combinations > most_trials and not isinstance(aim, Target):
        raise CallError(
            f"That makes {combinations:,} combinations, which is more than --trials allows ({most_trials:,})."
            " Raise that, try fewer values, or give a --target to search for."
        )
    tuning = None
    total = games * (min(combinations, most_trials) + CONFIRMATION * isinstance(aim, Target))
    with suppress(KeyboardInterrupt), progress_bar(total, "Tuning") as advance:
        figure = _figure(setup, aim, crew)
        target = _value_of(aim, figure) if isinstance(aim, Target) else None
        tuning = state = Tuning(setup, dials, figure, target, games, combinations > most_trials)

        def tried(values: Values) -> float:
            if values not in state.trials:
                state.trials[values] = _trial(state, values, games, 0, crew, advance)
            return state.miss(state.trials[values])

        if tuning.searched:
            _search(tuning, most_trials, tried)
        else:
            for values in product(*(dial.values for dial in dials)):
                tried(tuple(map(str, values)))
        if target is not None and (best := tuning.ranked()[0]).estimate:
            # The best of many trials was partly lucky, so it is measured again on games that no trial played.
            tuning.confirmed = _trial(tuning, best.values, CONFIRMATION * games, games, crew, advance)
        tuning.interrupted = False
    return tuning if tuning and tuning.trials else None


def _figure(setup: Setup, aim: Target | str | None, crew: Crew) -> Figure:
    figures = figures_of(setup)
    if aim is not None:
        return find_figure(figures, aim.figure if isinstance(aim, Target) else aim)
    sample = crew(setup, GAMES_TO_SEE_WHO_WINS, 0)
    return usual_figure(figures, all((batch.won == batch.won[:, :1]).all() for batch in sample))


def _value_of(target: Target, figure: Figure) -> float:
    if figure.unit == "number" and target.in_percent:
        raise CallError(f"`{target.figure}` is a number, not a share. Leave out the %.")
    if figure.unit != "number" and not 0 <= target.value <= 1:
        raise CallError(f"`{target.figure}` is a share, so its target is from 0% to 100%, such as 50%.")
    return target.value


def _trial(
    tuning: Tuning, values: Values, games: int, first: int, crew: Crew, advance: Callable[[int], None]
) -> Trial:
    setup = Setup(tuning.setup.version.with_values(tuning.given(values)), tuning.setup.seating)
    figure, run, sums = figures_of(setup).get(tuning.figure.id), None, Sums(0, 0, 0, 0, 0)
    for batch in crew(setup, games, first):
        terms = terms_of([figure], [batch])
        more = sums_of(products_of(terms, terms)[0], 0)
        run, sums = with_batch(run, setup, batch), Sums(*map(sum, zip(sums, more, strict=True)))
        advance(len(batch.seeds))
    assert run is not None
    summary = summarise(run)
    if not sums.m:
        return Trial(values, None, summary)
    if tuning.figure.unit == "number":
        return Trial(values, mean_of(sums), summary)
    rate = rate_of(sums)
    return Trial(values, Mean(rate.rate, rate.low, rate.high), summary)


def _search(tuning: Tuning, most_trials: int, tried: Callable[[Values], float]) -> None:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    sampler = optuna.samplers.TPESampler(seed=tuning.setup.seating.seed % 2**32)
    study = optuna.create_study(sampler=sampler)
    for _ in range(SUGGESTIONS_PER_TRIAL * most_trials):
        trial = study.ask()
        values = [
            trial.suggest_int(dial.name, dial.values[0], dial.values[-1], step=dial.values.step)
            if isinstance(dial.values, range)
            else trial.suggest_categorical(dial.name, dial.values)
            for dial in tuning.dials
        ]
        study.tell(trial, tried(tuple(map(str, values))))
        if len(tuning.trials) == most_trials:
            return
