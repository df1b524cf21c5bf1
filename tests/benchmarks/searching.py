"""The search bot's margin over the guided bot, its time for a move, and its speed beside OpenSpiel's MCTSBot.

Each seed is played twice: by guided bots alone, and with search in the seats of one side. Only the seeds that end
differently say anything, so the test is an exact sign test on those.
"""

import time
from dataclasses import replace
from importlib.metadata import version
from statistics import mean, median

import numpy as np
from scipy.stats import binomtest

from rulewright.dsl import check_game, read_game_files
from rulewright.dsl.source import SourceFile
from rulewright.engine import Game, Simulation, load_game
from rulewright.engine.bots.names import USUAL_EFFORT
from rulewright.engine.bots.search.searcher import Searcher
from rulewright.workbench.games import find_game

# The game, its players, the seats of each side that search takes in turn, and the seeds for each side.
CONTESTS = [("exams", 1, [(1,)], 28), ("hunted", 4, [(1, 3), (2, 4)], 24)]
# Our name, OpenSpiel's, and the advice to take out so that playouts are random on both sides.
CLASSICS = [("pig", "pig", "turn.plan"), ("tic-tac-toe", "tic_tac_toe", "turn.square")]
WORKERS, SEED = 2, 1
TIMED_EVERY = 5


def wins(game, players, bots, games, seat, seed):
    batches = Simulation(game, players, bots, seed).run(games, WORKERS)
    return np.concatenate([batch.won[:, seat - 1] for batch in batches])


def margin_rows(scale):
    yield "Game", "Seeds", "Guided wins", "Search wins", "Gained, lost", "p", "CPU time"
    for name, players, sides, usual in CONTESTS:
        game, games = load_game(find_game(name)), max(1, round(usual * scale))
        Simulation(game, players, "search")  # The first one compiles the bot.
        began, guided, searched = time.process_time(), [], []
        for seed, side in enumerate(sides, SEED):
            bots = ["search" if seat in side else "guided" for seat in range(1, players + 1)]
            bots += ["guided"] * len(game.checked.manifest.referees)
            guided += wins(game, players, "guided", games, side[0], seed).tolist()
            searched += wins(game, players, bots, games, side[0], seed).tolist()
        changes = np.subtract(searched, guided)
        gained, lost = int((changes > 0).sum()), int((changes < 0).sum())
        p = binomtest(gained, gained + lost).pvalue if gained + lost else 1
        yield (
            f"{name}, {players} player" + "s" * (players > 1),
            str(len(guided)),
            f"{mean(guided):.0%}",
            f"{mean(searched):.0%}",
            f"{gained}, {lost}",
            f"{p:.1g}",
            f"{time.process_time() - began:.0f} s",
        )


def move_rows(scale):
    """Times search at some of the real choices of a guided game."""
    yield "Game", "Moves timed", "Mean", "Slowest"
    for name in ("exams", "hunted", "hearts", "tic-tac-toe"):
        match, times = load_game(find_game(name)).start(seed=SEED), []
        match.suggest("search:1")
        while not match.outcome:
            if len(match.options()) > 1 and match.choices_made % max(1, round(TIMED_EVERY / scale)) == 0:
                began = time.process_time()
                match.suggest("search")
                times.append(time.process_time() - began)
            match.choose(match.suggest("guided"))
        yield name, str(len(times)), f"{mean(times):.3f} s", f"{max(times):.3f} s"


def speed_rows(repeats, scale):
    """Both search the opening position, with 1,000 simulations a move and one random playout for each."""
    yield "Game", "Rulewright", f"OpenSpiel {version('open_spiel')}", "Ratio"
    moves = max(1, round(40 * scale))
    for ours, theirs, advice in CLASSICS:
        rule = SourceFile("unadvised.yaml", f"name: Unadvised\nrules: remove advice {advice}\n")
        game = Game(
            check_game(replace(read_game_files(find_game(ours), ()), house_rules={"unadvised": rule}))
        )
        pairs = [(our_rate(game, moves), open_spiel_rate(theirs, moves)) for _ in range(repeats)]
        own, other = map(median, zip(*pairs, strict=True))
        yield ours, f"{own:,.0f}", f"{other:,.0f}", f"{own / other:.2f}"


def our_rate(game, moves):
    searcher, matches = Searcher(game.program, USUAL_EFFORT), [game.start(seed=seed) for seed in range(moves)]
    began = time.process_time()
    for match in matches:
        searcher.choose(match.machine.state, match.question().address)
    return searcher.playouts / (time.process_time() - began)


def open_spiel_rate(name, moves):
    import pyspiel

    game = pyspiel.load_game(name)
    evaluator = pyspiel.RandomRolloutEvaluator(1, SEED)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, USUAL_EFFORT, 1000, False, SEED, False)
    began = time.process_time()
    simulations = sum(bot.mcts_search(game.new_initial_state()).explore_count for _ in range(moves))
    return simulations / (time.process_time() - began)
