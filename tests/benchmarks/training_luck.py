"""How often the luck of training misleads a report, with the allowance for it and without."""

import os
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

from rulewright.engine import Batch
from rulewright.engine.bots.learned.bot import RUNS, on_threads, train
from rulewright.workbench.balance.coaching import Coach
from rulewright.workbench.balance.comparing import compare_games
from rulewright.workbench.balance.contrasts import contrasts_of
from rulewright.workbench.balance.estimates import rate_of
from rulewright.workbench.balance.pairs import pairs_of
from rulewright.workbench.balance.setups import CoachedBot, Seating, Setup, load_version
from rulewright.workbench.balance.stopping import LAST_LOOK, planned_looks

COMPARISONS, EFFORT, DRAWS, SIM_GAMES = 100, 40_000, 2000, 2000

# A solo game in which the win rate is all the bot's skill. The house rule only throws one roll away.
FILES = {
    "game.yaml": """
format: 1
name: Twenty-one
players: 1
kinds: {player: {fields: {score: number}}}
""",
    "rules/game.rules": """
phase game:
  for player in players:
    warm_up(player)
    repeat 4 times:
      player chooses sides from [1 to 9]
      player.score += random(1 to sides) + sides / 2
    if player.score >= 20 and player.score <= 23: end game "Close" won by player
  end game "Wide"

phase warm_up(player): player.score = random(0 to 6)

report score(player) = player.score
""",
    "house-rules/jostle.yaml": """
rules: |
  rule jostle:
    before warm_up(player): player.score = random(0 to 6)
""",
}

# Each gives so many runs' departures from the true rate.
LUCK = {
    "None": lambda random, n: np.zeros(n),
    "Normal, 1 point": lambda random, n: random.normal(0, 0.01, n),
    "Normal, 3 points": lambda random, n: random.normal(0, 0.03, n),
    "Normal, 10 points": lambda random, n: random.normal(0, 0.1, n),
    "One run in ten loses 20 points": lambda random, n: 0.02 - 0.2 * (random.random(n) < 0.1),
}


def alarms(folder, seed):
    """With the allowance and then without: whether the main verdict is false, and whether any is."""
    base, changed = (
        Setup(load_version(folder, rules, {}), Seating(1, ("learned",), seed)) for rules in ((), ("jostle",))
    )
    start = base.with_learner(
        CoachedBot(train(base.version.lowered().program, seed=seed, trainer=on_threads(1)))
    )
    setups = tuple(Coach(None, 1, None).adapted(setup, start, "the benchmark") for setup in (base, changed))
    played = {setup: setup.simulation.play(0, LAST_LOOK) for setup in setups}

    def runner(setup, games, first):
        whole, part = played[setup], slice(first, first + games)
        reports = {name: values[part] for name, values in whole.reports.items()}
        yield Batch(whole.seeds[part], whole.endings[part], whole.won[part], whole.decisions[part], reports)

    found = []
    for runs in (RUNS, 1):
        for setup in setups:
            setup.runs = runs
        comparison = compare_games(setups, None, None, runner, SimpleNamespace(equally_adapted=lambda *s: s))
        contrasts = contrasts_of(comparison)
        assert not contrasts[comparison.main.id].identical
        found.append(
            [bool(contrasts[comparison.main.id].direction), any(c.direction for c in contrasts.values())]
        )
    return found


def trained_rows(scale):
    count = max(2, round(COMPARISONS * scale))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, text in FILES.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        with patch.dict(
            os.environ, RULEWRIGHT_TRAINING=str(EFFORT), RULEWRIGHT_BOT_CACHE=str(folder / ".bots")
        ):
            found = np.sum([alarms(folder, seed) for seed in range(count)], axis=0)
    yield "Intervals", "False main verdicts", "Any false verdict"
    for label, counts in zip(("With the allowance", "For the luck of games alone"), found, strict=True):
        yield label, *(f"{n} of {count}" for n in counts)


def synthetic(luck, runs, draws):
    """The shares of draws in which `sim` holds a true rate of a half, and in which `compare` gives a false verdict."""
    random, held, false = np.random.default_rng(0), 0, 0
    for _ in range(draws):
        rates = [np.tile(0.5 + luck(random, RUNS), LAST_LOOK // RUNS) for _ in range(2)]
        terms = [np.array([np.ones(LAST_LOOK, int), random.random(LAST_LOOK) < rate]) for rate in rates]

        def first(games, terms=terms):
            return pairs_of(*(version[:, :games] for version in terms), 0, runs)

        found = rate_of(first(SIM_GAMES).sums(0))
        held += found.low <= 0.5 <= found.high
        false += any(look.settles(first(look.games), True) for look in planned_looks(None, True))
    return held / draws, false / draws


def synthetic_rows(scale):
    yield (
        "Luck of a run",
        "`sim` holds the truth",
        "Without the allowance",
        "False verdicts",
        "Without the allowance",
    )
    for name, luck in LUCK.items():
        found = np.array([synthetic(luck, runs, max(10, round(DRAWS * scale))) for runs in (RUNS, 1)])
        yield name, *(f"{share:.1%}" for share in found.T.ravel())
