"""How often `compare` finds a change of three points, how long that takes, and what pairing saves; and how often
its intervals hold the truth.

One real run of the greatest default length gives the time, and how often the games of a pair end differently.
Pairs are then drawn with that rate and a true difference of exactly three points, or of none, and put through
the command's own stopping rule.
"""

import os

import numpy as np

from rulewright.workbench.balance.pairs import pairs_of
from rulewright.workbench.balance.stopping import LAST_LOOK, planned_looks

# Shipped house rules that move the win rate by a few points.
CHANGES = [
    ("exams", "generous-examiner"),
    ("exams", "underdog-first"),
    ("hunted", "smaller-machine"),
    ("hunted", "glancing-blows"),
]
CHANGE, RUNS = 0.03, 2000


def rates(differing, change, drawn=0):
    """Pairs of wins. The changed version turns a share of its games into draws."""
    chances = [(differing - change) / 2, (differing + change) / 2, (1 - differing) / 2, (1 - differing) / 2]

    def play(random, n):
        base, changed = np.array([[1, 0, 1, 0], [0, 1, 1, 0]])[:, random.choice(4, n, p=chances)]
        decided = random.random(n) >= drawn
        return np.array([np.ones(n, int), base]), np.array([decided, decided * changed])

    return play, change, True


def numbers(gap, truth):
    def play(random, n):
        ones, die = np.ones(n, int), random.integers(1, 7, n)
        return np.array([ones, die]), np.array([ones, die + gap(random, n)])

    return play, truth, False


def jackpots(one_in, prize=1000, noise=0, shift=0):
    def gap(random, n):
        return prize * (random.random(n) < 1 / one_in) + random.integers(-noise, noise + 1, n) + shift

    return numbers(gap, prize / one_in + shift)


def lognormal(sigma):
    return numbers(
        lambda random, n: np.rint(100 * random.lognormal(0, sigma, n)).astype(int), 100 * np.exp(sigma**2 / 2)
    )


# Each gives a way to play pairs, the true difference, and whether the figure is a share.
CASES = {
    "Rate: no change, half of pairs differ": rates(0.5, 0),
    "Rate: +3 points, 30% of pairs differ": rates(0.3, 0.03),
    "Rate: +0.1 points, in one pair in 1,000": rates(0.001, 0.001),
    "Rate: no change, but 40% become draws": rates(0.2, 0, drawn=0.4),
    "Jackpot of 1,000 in one game in 200": jackpots(200),
    "Jackpot in one game in 2,000": jackpots(2000),
    "The same, among noise of ±5": jackpots(2000, noise=5),
    "+1 a game, but −4,000 in one in 2,000": jackpots(2000, -4000, noise=5, shift=1),
    "Skewed: geometric, mean 20": numbers(lambda random, n: random.geometric(0.05, n), 20),
    "Skewed: log-normal, sigma 2": lognormal(2),
    "Skewed: log-normal, sigma 3": lognormal(3),
    "Jackpot in one game in 10,000": jackpots(10_000),
    "That, among noise of ±5": jackpots(10_000, noise=5),
}


def stopped(case, runs):
    """For each run through the command's own stopping rule, its difference and the pairs that it played."""
    (play, _, is_share), random = case, np.random.default_rng(0)
    for _ in range(runs):
        pairs, done = None, 0
        for look in planned_looks(None, is_share):
            more, done = pairs_of(*play(random, look.games - done)), look.games
            pairs = pairs + more if pairs else more
            if look.settles(pairs, is_share):
                break
        yield look.main(pairs, is_share), done


def resampled(differing, change, runs=RUNS):
    """For each run, 1 for "helps", -1 for "hurts" or else 0; and the pairs that it played."""
    return np.array([(found.direction, done) for found, done in stopped(rates(differing, change), runs)]).T


def coverage(case, runs):
    """The shares of runs whose interval holds the truth, that give none, and whose verdict is false; and mean pairs."""
    truth = case[1]
    return np.mean(
        [
            (
                found.low is not None and found.low <= truth <= found.high,
                found.low is None,
                found.direction not in (0, np.sign(truth)),
                done,
            )
            for found, done in stopped(case, runs)
        ],
        axis=0,
    )


def coverage_rows(scale):
    yield "The change", "Holds the truth", "No interval", "Misses", "False verdicts", "Mean pairs"
    for name, case in CASES.items():
        held, silent, false, pairs = coverage(case, max(10, round(RUNS * scale)))
        yield name, *(f"{share:z.1%}" for share in (held, silent, 1 - held - silent, false)), f"{pairs:,.0f}"


def comparing_rows(rulewright, scale):
    games = max(100, round(LAST_LOOK * scale))
    yield (
        *(
            "Change",
            "Measured",
            "Pairs that differ",
            "Saving from pairing",
            "Finds 3 points",
            "False verdicts",
        ),
        *("Mean pairs", f"CPU time for {games:,} pairs"),
    )
    rulewright("sim", "pig", "--games", 1, "--bot", "guided")  # The first run compiles the interpreter.
    for game, rule in CHANGES:
        table = "--bot", "guided", "--players", 4, "--workers", 2, "--format", "json"
        began = os.times().children_user
        run = rulewright("compare", game, "--with", rule, "--games", games, *table)
        seconds = os.times().children_user - began
        main, saving = run.result["main"], run.result["pairing_saving"]
        apart = sum(rate * (1 - rate) for rate in (main["base"], main["changed"]))
        differing = max(apart / saving + main["difference"] ** 2, CHANGE)
        verdicts, pairs = resampled(differing, CHANGE)
        yield (
            f"{game} --with {rule}",
            f"{100 * main['difference']:+.1f} points",
            f"{differing:.0%}",
            f"{saving:.1f}×",
            f"{np.mean(verdicts == 1):.1%}",
            f"{np.mean(resampled(differing, 0)[0] != 0):.1%}",
            f"{pairs.mean():,.0f}",
            f"{seconds:.0f} s",
        )
