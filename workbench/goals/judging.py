"""Lets bots play for each goal, and judges it.

The risk of a false failure is shared equally between the goals, and a goal's share between all that it is judged on.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.dsl import CallError
from rulewright.dsl.model.manifest import Card
from rulewright.workbench.balance.coaching import Coach
from rulewright.workbench.balance.estimates import RISK as USUAL_RISK
from rulewright.workbench.balance.estimates import Mean
from rulewright.workbench.balance.figures import Figure, figures_of
from rulewright.workbench.balance.running import Run, played_on, progress_bar
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.sources import SEATS
from rulewright.workbench.balance.summary import figure_in
from rulewright.workbench.balance.workers import Runner
from rulewright.workbench.balance.worth.bench import Bench, refuse_search
from rulewright.workbench.balance.worth.outliers import sure_errors
from rulewright.workbench.balance.worth.study import shown_study
from rulewright.workbench.goals.reading import Goal
from rulewright.workbench.goals.subjects import cards_for, figures_for, is_for_each

# The chance that the command fails when no goal is missed, even with every one of them on its very edge.
RISK = 0.025
# The games after which it looks, and each look's share of the risk. It plays on only while something is unsettled.
LOOKS = (2000, 0.2), (10_000, 0.8)
# A number that has not varied in so many games is taken as fixed, and a win rate that has not come up as lacking.
ENOUGH_GAMES = 100

Outcome = Literal["missed", "probably missed", "too close to call", "not measured", "met"]
WORST_FIRST: tuple[Outcome, ...] = "missed", "probably missed", "too close to call", "not measured", "met"
UNSETTLED = "probably missed", "too close to call"


@dataclass(frozen=True)
class Check:
    """One goal, for one figure or card, at one table. `estimate` has the usual 95% interval."""

    goal: Goal
    setup: Setup
    id: str
    label: str
    games: int
    estimate: Mean | None
    outcome: Outcome


@dataclass(frozen=True)
class Judgement:
    checks: list[Check]
    runs: list[Run]
    interrupted: bool


def judge(
    plays: Sequence[tuple[Goal, Setup]],
    games: int | None,
    runner: Runner,
    coach: Coach,
    workers: int | None = None,
) -> Judgement:
    """`plays` has each goal with each setup that it is for. Ctrl-C keeps what had been judged."""
    subjects = {
        (goal, setup): cards_for(goal, setup.version.checked) or _figures_at(goal, setup)
        for goal, setup in plays
    }
    # Now, since training and the other goals may take minutes.
    for (_, setup), found in subjects.items():
        if any(isinstance(subject, Card) for subject in found):
            refuse_search(setup)
    sizes = Counter(goal for (goal, _), found in subjects.items() for _ in found)
    checks, runs = list[Check](), list[Run]()
    with suppress(KeyboardInterrupt):
        for setup in dict.fromkeys(setup for _, setup in plays):
            wanted = [
                (goal, subject, RISK / len(sizes) / sizes[goal])
                for (goal, at), found in subjects.items()
                if at is setup
                for subject in found
            ]
            coached = coach.with_usual_bot(setup)
            if figures := [(goal, it, risk) for goal, it, risk in wanted if isinstance(it, Figure)]:
                run, judged = _played(coached, figures, games, runner)
                checks, runs = checks + judged, [*runs, run]
            if cards := [(goal, it, risk) for goal, it, risk in wanted if isinstance(it, Card)]:
                checks += list(_weighed(coached, cards, games, workers))
        return Judgement(checks, runs, interrupted=False)
    return Judgement(checks, runs, interrupted=True)


def _weighed(
    setup: Setup, wanted: Sequence[tuple[Goal, Card, float]], games: int | None, workers: int | None
) -> Iterator[Check]:
    study = shown_study(Bench(setup, workers), games)
    worths = {found.card.id: found for found in study.cards}
    for goal, card, risk in (each for each in wanted if each[1].id in worths):
        found, usual = worths[card.id], None
        outcome: Outcome = "not measured"
        if found.worth and (found.peers > 1 or not is_for_each(goal)):
            size = found.gap if is_for_each(goal) else found.worth.mean
            reaches = (sure_errors(chance, 1) * found.error for chance in (USUAL_RISK, 2 * risk))
            usual, strict = (Mean(size, size - reach, size + reach) for reach in reaches)
            outcome = outcome_of(goal, usual, strict)
        yield Check(goal, setup, f"card.{card.id}.worth", card.name, study.games, usual, outcome)


def _figures_at(goal: Goal, setup: Setup) -> list[Figure]:
    try:
        return figures_for(goal, figures_of(setup))
    except CallError:
        # Its name is sound, so it is about a seat that this table lacks, or a card that is not in the game.
        return []


def _played(
    setup: Setup, wanted: Sequence[tuple[Goal, Figure, float]], games: int | None, runner: Runner
) -> tuple[Run, list[Check]]:
    run, looks = None, [(games, 1.0)] if games else LOOKS
    with progress_bar(looks[-1][0], f"Playing with {setup.simulation.players}") as advance:
        for total, share in looks:
            done = run.tally.games if run else 0
            run = played_on(run, setup, runner(setup, total - done, done), advance)
            checks = list(_checks(run, wanted, share))
            if not any(check.outcome in UNSETTLED for check in checks):
                break
    assert run
    return run, checks


def _checks(run: Run, wanted: Sequence[tuple[Goal, Figure, float]], share: float) -> Iterator[Check]:
    tally, together = run.tally, run.tally.win_together
    has_no_results = tally.games >= ENOUGH_GAMES and not figure_in(
        tally, figures_of(run.setup)["win"], together
    )
    for goal, figure, risk in wanted:
        # A goal can be falsely missed on one side only, so each end of the interval may take the whole risk.
        usual, strict = (
            figure_in(tally, figure, together),
            figure_in(tally, figure, together, 2 * risk * share),
        )
        outcome: Outcome = "missed" if has_no_results and figure.unit == "win" else "not measured"
        if figure.group and not tally[figure.in_competition._replace(measure=SEATS)].m:
            # A side that no game had still loses each game that another side sweeps.
            usual, outcome = None, "not measured"
        if usual and strict:
            if usual.low is None and tally.games >= ENOUGH_GAMES:
                usual = strict = replace(usual, low=usual.mean, high=usual.mean)
            outcome = outcome_of(goal, usual, strict)
        yield Check(goal, run.setup, figure.id, figure.group, tally.games, usual, outcome)


def outcome_of(goal: Goal, usual: Mean, strict: Mean) -> Outcome:
    """Only a miss fails the command, so only that must be sure enough for the strict interval."""
    low, high = goal.bounds
    if usual.low is None or usual.high is None or strict.low is None or strict.high is None:
        return "too close to call"
    if strict.high < low or strict.low > high:
        return "missed"
    if usual.high < low or usual.low > high:
        return "probably missed"
    # No number of games could show more of "never" or "always" than this.
    is_extreme = goal.unit == "%" and (usual.mean == high == 0 or usual.mean == low == 1)
    return "met" if is_extreme or (low <= usual.low and usual.high <= high) else "too close to call"
