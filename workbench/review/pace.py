"""Games that stall, end in a draw, or are decided long before they end."""

from collections.abc import Iterator, Sequence
from math import sqrt

import numpy as np

from rulewright.dsl.phrases import counted
from rulewright.engine.simulation.courses import Courses
from rulewright.workbench.balance.cells import percent
from rulewright.workbench.balance.course_report import LOPSIDED, course_text, typical_game
from rulewright.workbench.balance.running import Run
from rulewright.workbench.balance.sources import DECISIONS, WHOLE_GAME, Source
from rulewright.workbench.balance.summary import undecided
from rulewright.workbench.review.readings import Fault, Reading, command, watching, with_players

MANY_UNFINISHED, MANY_DRAWS = 0.02, 0.25
SURE_ERRORS = 2.5
EARLY = 0.6
# In a game of fewer decisions, nobody is kept waiting for the end.
LONG_GAME = 10


def pace_readings(runs: Sequence[Run], courses: Courses | None) -> Iterator[Reading]:
    left = [undecided(run.tally, run.tally.win_together) for run in runs]
    yield _too_many("stall", "never finish", MANY_UNFINISHED, runs, [each.unfinished for each in left])
    yield _too_many("draws", "are drawn", MANY_DRAWS, runs, [each.draws for each in left])
    if courses and runs[-1].tally[Source(WHOLE_GAME, DECISIONS)].y >= LONG_GAME * runs[-1].tally.games:
        yield _decided_early(runs[-1], courses)


def _decided_early(run: Run, courses: Courses) -> Reading:
    typical, fault = typical_game(courses), None
    # The games that lie this many places either side of the median bound it.
    reach = SURE_ERRORS / 2 / sqrt(typical.games)
    low, high = np.quantile(courses.decided, [max(0, 0.5 - reach), min(1, 0.5 + reach)]).tolist()
    # A result that is likely from the start is the fault of an unfair or an easy game.
    if high < EARLY and typical.opening < LOPSIDED:
        left = 1 - typical.decided
        seed = int(courses.seeds[np.abs(courses.decided - typical.decided).argmin()])
        fault = Fault(
            f"A typical game is decided long before it ends: the last {left:.0%} of it changes nothing.",
            f"decided at {typical.decided:.0%}",
            1,
            left / 10,
            f"{course_text(typical)} That is over {counted(typical.games, 'game')}.",
            watching(run.setup, seed, "Watch one:"),
            ("See how games end:", command(run.setup, "sim")),
        )
    return Reading("decided-early", "game", 1 - typical.decided, (high - low) / 2 / SURE_ERRORS, fault)


def _too_many(kind: str, fate: str, bar: float, runs: Sequence[Run], counts: Sequence[int]) -> Reading:
    shares = [count / run.tally.games for run, count in zip(runs, counts, strict=True)]
    errors = [sqrt(bar * (1 - bar) / run.tally.games) for run in runs]
    off = [n for n, share in enumerate(shares) if share - SURE_ERRORS * errors[n] > bar]
    worst, fault = max(off or range(len(runs)), key=shares.__getitem__), None
    run, share = runs[worst], shares[worst]
    if off:
        players = [str(runs[n].setup.simulation.players) for n in off]
        where = with_players(players) * (len(runs) > 1)
        endings = [
            n
            for n, (_, unfinished) in enumerate(run.setup.columns.endings)
            if unfinished == (kind == "stall")
        ]
        seeds = [run.notable["ending", n][1] for n in endings if ("ending", n) in run.notable]
        fault = Fault(
            f"{'Up to ' * (len(off) > 1)}{percent(share)} of games {fate}{where}.",
            f"{percent(share)} of games",
            1,
            0.03 + (share - bar) / (2 if kind == "stall" else 10),
            " ".join(
                f"With {p}: {counts[n]:,} of {runs[n].tally.games:,}."
                for p, n in zip(players, off, strict=True)
            ),
            watching(run.setup, seeds[0] if kind == "stall" or len(seeds) == 1 else None, "Watch one:"),
            ("See how games end:", command(run.setup, "sim")),
        )
    return Reading(
        kind, "game", share, sqrt((share * (1 - share) + 1 / run.tally.games) / run.tally.games), fault
    )
