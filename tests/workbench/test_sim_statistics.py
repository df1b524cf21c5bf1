"""The tallies against plain loops, and the intervals against SciPy and against their promise of 95%."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from rulewright.engine import Batch
from rulewright.workbench.balance.cells import percent
from rulewright.workbench.balance.columns import Columns, Grouping, Reports
from rulewright.workbench.balance.estimates import deviation_of, difference_of, mean_of, rate_of
from rulewright.workbench.balance.pairs import pairs_of
from rulewright.workbench.balance.sources import (
    ALL_SEATS,
    DECIDED_WINS,
    DECISIONS,
    EACH_SEAT,
    WHOLE_GAME,
    Source,
)
from rulewright.workbench.balance.tally import Sums, tally_of
from rulewright.workbench.balance.terms import terms_of


def sums_of(games):
    """Each game is the list of what its seats in the group came to."""
    pairs = [(len(seats), sum(map(int, seats))) for seats in games]
    return Sums(*map(sum, zip(*((m, m * m, y, m * y, y * y) for m, y in pairs), strict=True)))


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (0, 30), (7, 30), (30, 30), (4321, 10_000)])
@pytest.mark.parametrize("seats", [1, 4])
def test_seats_that_share_a_fate_give_wilsons_interval_for_the_games(wins, games, seats):
    found = rate_of(sums_of([[game < wins] * seats for game in range(games)]))
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert (found.rate, found.low, found.high) == pytest.approx((wins / games, *expected))


def mean_among(values):
    return mean_of(sums_of(values[:, None]), (values.min(), values.max()))


def test_a_tame_mean_has_a_little_more_than_students_interval():
    values = np.random.default_rng(0).integers(-50, 50, 5000)
    found, (low, high) = mean_among(values), stats.ttest_1samp(values, 0).confidence_interval()
    assert found.low < low and high < found.high and found.high - found.low < 1.03 * (high - low)
    assert deviation_of(sums_of(values[:, None])) == pytest.approx(stats.tstd(values))


def test_a_mean_that_rests_on_a_few_jackpots_holds_the_truth():
    """Three are due. Student's interval misses whenever none comes up, and often when one does."""
    random, missed = np.random.default_rng(0), 0
    for _ in range(200):
        found = mean_among(1000 * (random.random(600) < 1 / 200))
        missed += found.low is not None and not found.low <= 5 <= found.high
    assert missed <= 0.02 * 200


def in_runs(*wins, games=1000):
    return Sums(*[games * len(wins)] * 2, *[sum(wins)] * 3, tuple((games, won) for won in wins))


def test_runs_that_differ_give_students_interval_for_the_runs():
    expected = tuple(stats.ttest_1samp([0.4, 0.45, 0.6, 0.5], 0).confidence_interval())
    sums = in_runs(400, 450, 600, 500)
    for found in (rate_of(sums), mean_of(sums, (0, 1))):
        assert (found.low, found.high) == pytest.approx(expected)


def test_runs_that_agree_leave_the_luck_of_the_games():
    found, expected = rate_of(in_runs(300, 300, 301, 300)), stats.binomtest(1201, 4000)
    assert (found.low, found.high) == pytest.approx(tuple(expected.proportion_ci(method="wilson")))


@pytest.mark.parametrize(
    "games", [(1000, 0, 0, 0), (1800, 200, 0, 0), (1500, 1500, 30, 30), (900, 600, 300, 200)]
)
def test_intervals_hold_the_truth_when_some_runs_favour_a_character(games):
    """Each run's own rate is 10 points from a half, as a rule. By the games alone, under a quarter would hold it."""
    random, held = np.random.default_rng(0), np.zeros(2)
    for _ in range(400):
        wins = random.binomial(games, random.normal(0.5, 0.1, 4).clip(0, 1)).tolist()
        sums = Sums(*[sum(games)] * 2, *[sum(wins)] * 3, tuple(zip(games, wins, strict=True)))
        held += [found.low <= 0.5 <= found.high for found in (rate_of(sums), mean_of(sums, (0, 1)))]
    assert (held / 400 >= 0.92).all()


def test_a_difference_pairs_the_runs():
    chances = np.array([[0.2, 0.4, 0.6, 0.8], [0.3, 0.4, 0.8, 0.85]])
    luck = np.random.default_rng(0).random((1000, 4))
    won = luck < chances[:, None]
    terms = [np.array([np.ones(4000, int), version.ravel()]) for version in won]
    pairs = pairs_of(*(t[:, :7] for t in terms), 0, 4) + pairs_of(*(t[:, 7:] for t in terms), 7, 4)
    found, expected = difference_of(pairs, 0.05, True), stats.ttest_rel(*won.mean(axis=1)[::-1])
    assert (found.low, found.high) == pytest.approx(tuple(expected.confidence_interval()))
    assert found.runs_disagree


def test_intervals_hold_the_truth_when_a_varying_number_of_seats_share_a_group():
    """Games with four such seats are won far more often. Counting seats as trials holds it under 80% of the time."""
    random, truth = np.random.default_rng(1), (0.9 * 1 * 0.05 + 0.1 * 4 * 0.6) / (0.9 * 1 + 0.1 * 4)
    held = np.zeros(2)
    for _ in range(500):
        sizes = random.choice([1, 4], size=600, p=[0.9, 0.1])
        won = sizes * (random.random(600) < np.where(sizes == 4, 0.6, 0.05))
        sums = Sums(*(int(terms.sum()) for terms in (sizes, sizes**2, won, sizes * won, won**2)))
        held += [found.low <= truth <= found.high for found in (rate_of(sums), mean_of(sums, (0, 1)))]
    assert held / 500 == pytest.approx([0.95, 0.95], abs=0.03)


@pytest.mark.parametrize("largest", [9, 999_999_999])
@pytest.mark.parametrize("seats", [1, 5])
@pytest.mark.parametrize("runs", [1, 4])
def test_tallies_are_exact_however_the_games_are_batched(largest, seats, runs):
    random = np.random.default_rng(seats)
    won, team = random.integers(0, 2, (300, seats)), random.integers(0, 3, (300, seats))
    score, turns = random.integers(-largest, largest, (300, seats)), random.integers(0, largest, 300)
    of_player = Reports(
        [SimpleNamespace(name="score")], {"team": Grouping(dict.fromkeys("abc"), *[np.arange(3)] * 2)}
    )

    def tally(part):
        reports = {"score": score[part], "team": team[part]}
        batch = Batch(np.arange(300)[part], turns[part] % 2, won[part], turns[part], reports)
        columns = Columns(Reports([], {}), of_player, [("Stopped", True), ("Over", False)])
        return tally_of(batch, terms_of(batch, columns), 2, runs)

    def by_run(games):
        parts = [sums_of(games[run::runs]) for run in range(runs)]
        return sums_of(games)._replace(by_run=tuple((part.m, part.y) for part in parts) * (runs > 1))

    decided = [game for game in range(300) if turns[game] % 2 and 0 < sum(won[game]) < seats]
    for found in (tally(slice(300)), tally(slice(1)) + tally(slice(1, 120)) + tally(slice(120, 300))):
        assert (found.games, *found.extent(Source(WHOLE_GAME, DECISIONS))) == (300, min(turns), max(turns))
        assert found[Source(WHOLE_GAME, DECISIONS)] == by_run(turns[:, None])
        assert found[Source(ALL_SEATS, "score")] == by_run(score)
        assert found[Source(EACH_SEAT, "score", seats - 1)] == by_run(score[:, -1:])
        assert found.ending(1) == by_run(turns[:, None] % 2)
        for group in range(3):
            members = [row[teams == group] for row, teams in zip(score, team, strict=True)]
            assert found[Source("team", "score", group)] == by_run(members)
            means = [row.mean() for row in members if len(row)]
            assert found.extent(Source("team", "score", group)) == (min(means), max(means))
            shares = [won[game][team[game] == group].mean() for game in decided if group in team[game]]
            wins = found[Source("team", DECIDED_WINS, group)]
            assert wins.y * len(shares) == pytest.approx(wins.m * sum(shares)) and bool(wins.m) == bool(
                shares
            )


def test_a_rare_outcome_is_not_rounded_to_never():
    assert list(map(percent, [0, 0.0001, 0.5, 0.9999, 1])) == ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]
