"""The engine through its Python API: stepping, threads, and the cost of cards that do nothing."""

import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playouts import bots_seconds

from rulewright.engine import Simulation, load_game
from rulewright.workbench.games import find_game

IDLE_CARDS = 1000
# About as many games as take half a second to step through.
STEPPED_GAMES = {
    "pig": 250,
    "tic-tac-toe": 2500,
    "kuhn-poker": 8000,
    "goofspiel": 800,
    "hearts": 400,
    "exams": 80,
    "hunted": 5,
}
IN_OPEN_SPIEL = ("pig", "hearts")
COMPILED = {
    "The interpreter": "vm.interpreter",
    "Simulating": "simulation.batch",
    "The learned bot": "bots.learned.playing",
    "The learner": "bots.learned.learning",
    "The dealer": "bots.dealing.permuting",
}


def timed(job, clock=time.perf_counter):
    """How many things the job did a second."""
    began = clock()
    return job() / (clock() - began)


def side_by_side(repeats, *jobs, clock=time.perf_counter):
    """Taken in turns, so that a busy spell slows all."""
    return map(median, zip(*([timed(job, clock) for job in jobs] for _ in range(repeats)), strict=True))


def decisions(game, players, bot, games, workers=1):
    simulation = Simulation(game, players, bot)
    return lambda: sum(int(batch.decisions.sum()) for batch in simulation.run(games, workers))


def stepping(game, games):
    """Each call plays new seeds."""
    luck, seeds = random.Random(1), itertools.count()

    def job():
        steps = 0
        for seed in itertools.islice(seeds, games):
            match = game.start(seed=seed)
            while not match.outcome:
                match.choose(luck.choice(match.options()))
                steps += 1
        return steps

    return job


def reading(game, games):
    """As `stepping`, but at every step it reads each label, and the log of the seat that is asked."""
    luck, seeds = random.Random(1), itertools.count(10**9)

    def job():
        steps = 0
        for seed in itertools.islice(seeds, games):
            match = game.start(seed=seed)
            while not match.outcome:
                option = luck.choice(sorted(match.options(), key=lambda option: option.label))
                match.log(option.seat)
                match.choose(option)
                steps += 1
        return steps

    return job


def open_spiel_stepping(name, games):
    import pyspiel

    game, luck = pyspiel.load_game(name), random.Random(1)

    def job():
        steps = 0
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                steps += not state.is_chance_node()
                state.apply_action(luck.choice(state.legal_actions()))
        return steps

    return job


def stepping_rows(repeats, scale):
    yield "Game", "Games a run", "Rate", "OpenSpiel", "Ratio", "With labels and log"
    load_game(find_game("pig")).start()  # Loads the compiled code.
    for name, usual in STEPPED_GAMES.items():
        game, games = load_game(find_game(name)), max(1, round(usual * scale))
        ours = stepping(game, games)
        peers = [open_spiel_stepping(name, games)] if name in IN_OPEN_SPIEL else []
        rate, *theirs = side_by_side(repeats, ours, *peers, clock=time.process_time)
        (read,) = side_by_side(repeats, reading(game, max(1, games // 10)), clock=time.process_time)
        beside = (f"{theirs[0]:,.0f}", f"{rate / theirs[0]:.3g}") if theirs else ("", "")
        yield name, f"{games:,}", f"{rate:,.0f}", *beside, f"{read:,.0f}"


def open_spiel_hearts(games):
    """A deal has 52 plays and, three times in four, 12 cards passed."""

    def job():
        bots_seconds("hearts", games)
        return games * (52 + 12 * 3 // 4)

    return job


def with_idle_cards(folder):
    """The Exams, with more enemies than ever come into play."""
    card = (
        "    - {{id: idle-{0}, exam: pink, experience: 1, min_players: 9, condition: 'dice_get(red, {0})'}}\n"
    )
    path = Path(folder, "idle.yaml")
    path.write_text("cards:\n  enemy:\n" + "".join(map(card.format, range(IDLE_CARDS))), encoding="utf-8")
    return load_game(find_game("exams"), [path])


def compile_rows():
    """Each part is timed in a new process, with those before it already compiled."""
    yield "Part", "Wall time"
    with tempfile.TemporaryDirectory() as cache:
        for part, module in COMPILED.items():
            began = time.perf_counter()
            command = [sys.executable, "-c", f"import rulewright.engine.{module}"]
            subprocess.run(
                command, env=os.environ | {"XDG_CACHE_HOME": cache}, check=True, capture_output=True
            )
            yield part, f"{time.perf_counter() - began:.0f} s"


def engine_rows(repeats, scale):
    def row(what, ours, other, theirs):
        return what, f"{ours:,.0f}", other, f"{theirs:,.0f}", f"{ours / theirs:.3g}"

    def count(usual):
        return max(1, round(usual * scale))

    yield "Decisions a second", "Rate", "Beside", "Its rate", "Ratio"
    exams, hunted = (load_game(find_game(name)) for name in ("exams", "hunted"))
    for name, game, games in (("exams", exams, 5000), ("hunted", hunted, 300)):
        ours, theirs = side_by_side(
            repeats, decisions(game, 4, "random", count(games)), open_spiel_hearts(count(10_000))
        )
        yield row(f"{name}, random bots", ours, "OpenSpiel's Hearts in C++", theirs)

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
