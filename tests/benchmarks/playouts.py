"""Whole random playouts through `sim`, beside OpenSpiel's C++, with both held to one core."""

import os
import time
from contextlib import contextmanager
from importlib.metadata import version
from statistics import median

# Our name, OpenSpiel's, and about as many playouts as take Rulewright half a second.
CLASSICS = [
    ("pig", "pig", 80_000),
    ("tic-tac-toe", "tic_tac_toe", 400_000),
    ("kuhn-poker", "kuhn_poker", 800_000),
    ("goofspiel", "goofspiel", 100_000),
    ("hearts", "hearts", 40_000),
]


@contextmanager
def one_core():
    """Otherwise `sim` would total one batch on a second core while it plays the next. Only Linux can do this."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def bots_seconds(name, games):
    """Each game is played wholly in C++, but takes two calls from Python to start."""
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    began = time.perf_counter()
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    return time.perf_counter() - began


def rollouts_seconds(name, games):
    """The inner loop of OpenSpiel's search, which plays all the games in one call and keeps only their mean.

    Python reaches it only through a search of one simulation, and that cannot start with chance or joint moves.
    """
    import pyspiel

    game = pyspiel.load_game(name)
    if game.new_initial_state().current_player() < 0:
        return None
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(games, 1), 2.0, 1, 1000, False, 1, False)
    began = time.perf_counter()
    bot.mcts_search(game.new_initial_state())
    return time.perf_counter() - began


def playout_rows(sim, repeats, scale):
    peer = f"OpenSpiel {version('open_spiel')}"
    yield "Game", "Rulewright", "Peak memory", f"{peer} bots", "Ratio", f"{peer} rollouts", "Ratio"
    sim(CLASSICS[0][0], 1, "random", 1)  # The first run compiles the interpreter.
    for ours, theirs, usual in CLASSICS:
        games = max(1, round(usual * scale))
        with one_core():
            # Taken in turns, so that a busy spell slows all.
            rounds = [
                (sim(ours, games, "random", 1), bots_seconds(theirs, games), rollouts_seconds(theirs, games))
                for _ in range(repeats)
            ]
        runs, *peers = zip(*rounds, strict=True)
        rate = games / median(run.result["seconds"] for run in runs)
        cells = [ours, f"{rate:,.0f}", f"{median(run.peak_megabytes for run in runs):.0f} MB"]
        for times in peers:
            their_rate = times[0] and games / median(times)
            cells += [f"{their_rate:,.0f}", f"{rate / their_rate:.2f}"] if their_rate else ["", ""]
        yield cells
