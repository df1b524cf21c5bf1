"""How often `compare` finds a change of three points, how long that takes, and what pairing saves.

One real run of the greatest default length gives the time, and how often the games of a pair end differently.
Pairs are then drawn with that rate and a true difference of exactly three points, or of none, and put through
the command's own stopping rule.
"""

import numpy as np

from rulewright.workbench.balance.pairs import products_of
from rulewright.workbench.balance.stopping import LAST_LOOK, planned_looks

# Shipped house rules that move the win rate by a few points.
CHANGES = [
    ("exams", "generous-examiner"),
    ("exams", "underdog-first"),
    ("hunted", "smaller-machine"),
    ("hunted", "glancing-blows"),
]
CHANGE, RUNS = 0.03, 2000
LOST_GAINED_SAME = np.array(
    [products_of(np.array([[[1], [a]]]), np.array([[[1], [b]]]))[0] for a, b in ((1, 0), (0, 1), (0, 0))]
)


def resampled(differing, change, runs=RUNS):
    """For each run, 1 for "helps", -1 for "hurts" or else 0; and the pairs that it played."""
    chances = [(differing - change) / 2, (differing + change) / 2, 1 - differing]
    random, found = np.random.default_rng(0), []
    for _ in range(runs):
        counts = np.zeros(3, dtype=object)
        for look in planned_looks(None):
            counts += random.multinomial(look.games - counts.sum(), chances).tolist()
            products = np.tensordot(counts, LOST_GAINED_SAME, 1)
            if look.settles(products, True):
                break
        found.append((look.main(products, True).direction, look.games))
    return np.array(found).T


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
        *("Mean pairs", "Mean time", f"Time for {games:,} pairs"),
    )
    rulewright("sim", "pig", "--games", 1)  # The first run compiles the interpreter.
    for game, rule in CHANGES:
        table = "--players", 4, "--workers", 2, "--format", "json"
        run = rulewright("compare", game, "--with", rule, "--games", games, *table)
        main, saving, playing = run.result["main"], run.result["pairing_saving"], run.result["seconds"]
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
            f"{run.seconds - playing + playing * pairs.mean() / games:.1f} s",
            f"{run.seconds:.1f} s",
        )
