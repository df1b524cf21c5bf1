"""The engine through its Python API: stepping, threads, and the cost of cards that do nothing."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from rulewright.engine import Simulation, load_game
from rulewright.workbench.games import find_game

IDLE_CARDS = 1000


def timed(job):
    """How many things the job did a second."""
    began = time.perf_counter()
    return job() / (time.perf_counter() - began)


def side_by_side(repeats, *jobs):
    """Taken in turns, so that a busy spell slows all."""
    return map(median, zip(*([timed(job) for job in jobs] for _ in range(repeats)), strict=True))


def decisions(game, players, bot, games, workers=1):
    simulation = Simulation(game, players, bot)
    return lambda: sum(int(batch.decisions.sum()) for batch in simulation.run(games, workers))


def stepping(game, games):
    def job():
        luck, steps = random.Random(1), 0
        for seed in range(games):
            match = game.start(seed=seed)
            while not match.outcome:
                match.choose(luck.choice(match.options()))
                steps += 1
        return steps

    return job


def open_spiel_stepping(name, games):
    import pyspiel

    def job():
        game, luck, steps = pyspiel.load_game(name), random.Random(1), 0
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                steps += not state.is_chance_node()
                state.apply_action(luck.choice(state.legal_actions()))
        return steps

    return job


def with_idle_cards(folder):
    """The Exams, with more enemies than ever come into play."""
    card = (
        "    - {{id: idle-{0}, exam: pink, experience: 1, min_players: 9, condition: 'dice_get(red, {0})'}}\n"
    )
    path = Path(folder, "idle.yaml")
    path.write_text("cards:\n  enemy:\n" + "".join(map(card.format, range(IDLE_CARDS))), encoding="utf-8")
    return load_game(find_game("exams"), [path])


def compile_seconds():
    with tempfile.TemporaryDirectory() as cache:
        began = time.perf_counter()
        command = [sys.executable, "-c", "import rulewright.engine.vm.batch"]
        subprocess.run(command, env=os.environ | {"XDG_CACHE_HOME": cache}, check=True, capture_output=True)
        return time.perf_counter() - began


def engine_rows(repeats, scale):
    def row(what, ours, other, theirs):
        return what, f"{ours:,.0f}", other, f"{theirs:,.0f}", f"{ours / theirs:.3g}"

    def count(usual):
        return max(1, round(usual * scale))

    yield "Decisions a second", "Rate", "Beside", "Its rate", "Ratio"
    for name in ("pig", "hearts"):
        jobs = stepping(load_game(find_game(name)), count(40)), open_spiel_stepping(name, count(1000))
        ours, theirs = side_by_side(repeats, *jobs)
        yield row(f"{name}, stepped from Python", ours, "OpenSpiel from Python", theirs)

    exams, hunted = (load_game(find_game(name)) for name in ("exams", "hunted"))
    for name, game, games in (("exams", exams, 5000), ("hunted", hunted, 300)):
        (rate,) = side_by_side(repeats, decisions(game, 4, "random", count(games)))
        yield f"{name}, random bots", f"{rate:,.0f}", "", "", ""

    two, one = side_by_side(
        repeats, *(decisions(exams, 4, "guided", count(1000), workers) for workers in (2, 1))
    )
    yield row("exams, guided, two workers", two, "one worker", one)
    with tempfile.TemporaryDirectory() as folder:
        padded = with_idle_cards(folder)
    for bot, games in (("guided", 500), ("random", 4000)):
        more, usual = side_by_side(
            repeats, *(decisions(game, 4, bot, count(games)) for game in (padded, exams))
        )
        yield row(f"exams, {bot}, {IDLE_CARDS:,} idle cards", more, "without them", usual)
