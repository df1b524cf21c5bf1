"""How often `goals` fails a game whose true figure sits on the very edge of its goal, and how soon it sees a miss."""

import tempfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from rulewright.dsl.diagnostics import Faults
from rulewright.engine import Batch
from rulewright.engine.bots.learned.bot import RUNS, on_threads, train
from rulewright.workbench.balance.setups import CoachedBot, Seating, Setup, load_version
from rulewright.workbench.goals.judging import judge
from rulewright.workbench.goals.report import is_missed
from rulewright.workbench.goals.subjects import sound_goals

TRIALS, BOTS, MOST_GAMES = 400, 30, 10_000
NO_COACH = SimpleNamespace(with_usual_bot=lambda setup: setup)
# Each of five dice is its own figure, and shows at most 55 in 55% of games.
DICE = {
    "game.yaml": "format: 1\nname: Dice\nplayers: 1\nfields: {a: number, b: number, c: number, d: number}\n",
    "rules/game.rules": "phase game:\n"
    + "".join(f"  {die} = random(1 to 100)\n" for die in "abcd")
    + '  if random(1 to 100) <= 55: end game "Won" won by players\n  end game "Lost"\n'
    + "".join(f"report low_{die} = {die} <= 55\n" for die in "abcd"),
}
FIGURES = ["win", *(f"low_{die}" for die in "abcd")]


def loaded(files, goals):
    with tempfile.TemporaryDirectory() as name:
        for path, text in files.items():
            Path(name, path).parent.mkdir(exist_ok=True)
            Path(name, path).write_text(text + f"goals: {goals}\n" * (path == "game.yaml"), encoding="utf-8")
        version = load_version(Path(name), (), {})
    return version, sound_goals(version.checked, Faults())


def fails(goals, setup, runner):
    return is_missed(judge([(goal, setup) for goal in goals], None, runner, NO_COACH))


def played(setup, games, first):
    yield setup.simulation.play(first, games)


def failures_of_dice(count, most, trials):
    version, goals = loaded(DICE, [f"{figure} 45 to {most}%" for figure in FIGURES[:count]])
    return np.mean([fails(goals, Setup(version, Seating(1, ("random",), n)), played) for n in range(trials)])


def false_failures_of_made_up_bots(spread, runs, trials, rate=0.55):
    """Each of four runs has its own win rate. With `runs` of 1, the command is not told so."""
    version, goals = loaded(DICE, ["win 45 to 55%"])
    setup, luck = Setup(version, Seating(1, ("random",), 0)), np.random.default_rng(0)
    setup.runs, whole = runs, setup.simulation.play(0, MOST_GAMES)

    def one_bot():
        won = luck.random(MOST_GAMES) < np.tile(luck.normal(rate, spread, RUNS), MOST_GAMES // RUNS)
        return fails(goals, setup, parts_of(replace(whole, won=won[:, None].astype(np.int64))))

    return np.mean([one_bot() for _ in range(trials)])


def parts_of(whole):
    def runner(_setup, games, first):
        part = slice(first, first + games)
        reports = {name: values[part] for name, values in whole.reports.items()}
        yield Batch(whole.seeds[part], whole.endings[part], whole.won[part], whole.decisions[part], reports)

    return runner


def failures_of_trained_bots(files, effort, count):
    """The goal's edge is put at the mean of all the bots' win rates, as a floor and as a ceiling."""
    version, (goal,) = loaded(files, ["win 0 to 100%"])
    bots = []
    for seed in range(count):
        bot = train(version.lowered().program, decisions=effort, seed=seed, trainer=on_threads(1))
        setup = Setup(version, Seating(1, ("learned",), seed), CoachedBot(bot))
        bots.append((setup, setup.simulation.play(0, MOST_GAMES)))
    edge = 100 * np.mean([whole.won.mean() for _, whole in bots])
    edged = replace(goal, low=edge), replace(goal, high=edge)
    return np.mean([fails([one], setup, parts_of(whole)) for setup, whole in bots for one in edged])


def edge_rows(scale, files_to_learn, effort):
    trials = max(10, round(TRIALS * scale))
    yield "Game", "Goal", "Runs that fail"
    for count, told in ((1, "One, on its edge"), (5, "Five, each on its edge")):
        yield "Dice", told, f"{failures_of_dice(count, 55, trials):.1%}"
    yield "Dice", "One, missed by 2 points", f"{failures_of_dice(1, 53, trials):.1%}"
    for spread in (0.01, 0.03):
        for miss, told in ((0, "One, on its edge"), (5, "One, missed by 5 points")):
            share = false_failures_of_made_up_bots(spread, RUNS, trials, 0.55 + miss / 100)
            yield f"Made-up runs, whose win rates deviate by {100 * spread:.0f}", told, f"{share:.1%}"
    yield (
        "Trained bots",
        "One, on its edge",
        f"{failures_of_trained_bots(files_to_learn, effort, max(2, round(BOTS * scale))):.1%}",
    )
