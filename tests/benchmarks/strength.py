"""How well the learned bot plays after training from nothing, on a copy of each game that has no advice for players."""

import re
import resource
import time
from dataclasses import replace
from itertools import product
from pathlib import Path

import numba
import numpy as np

from rulewright.dsl import check_game
from rulewright.dsl.source import SourceFile
from rulewright.engine import Game, Simulation, load_game, on_threads
from rulewright.workbench.games import find_game

MAKEFILE = (Path(__file__).parents[2] / "Makefile").read_text(encoding="utf-8")
# Those of the bundled bots, whose first runs these therefore are.
EFFORTS = {
    name: int(effort) for name, effort in re.findall(r"^EFFORT_(\S+) := (\d+)", MAKEFILE, re.MULTILINE)
}
# A referee is guided even in training, so the advice for The Hunted's game master is part of that game.
ADVICE = re.compile(r"^advice (?!place_chests\.).*\n(?:[ \t].*\n)*", re.MULTILINE)
GOAL, HOLD_AT = 100, 20


def without_advice(game):
    files = game.checked.files
    own = {
        path: SourceFile(path, ADVICE.sub("", file.text)) if path.endswith(".rules") else file
        for path, file in files.own.items()
    }
    return Game(check_game(replace(files, own=own)))


def win_rate(game, players, seats, games):
    """Of the seats that the learned bot has, from 0, when guided bots have the rest."""
    bots = ["learned" if seat in seats else "guided" for seat in range(players)]
    batches = Simulation(game, players, bots, seed=1 + seats[0]).run(games, workers=2)
    return sum(batch.won[:, seats].mean(axis=1).sum() for batch in batches) / games


@numba.njit
def pig_against_holding():
    """The win rate of optimal play against holding at 20, by value iteration. Each starts half of the games."""
    best, mine, theirs = np.zeros((3, GOAL, GOAL, GOAL))
    for points in range(2 * GOAL - 2, -1, -1):
        for _ in range(60):
            for own in range(max(0, points - GOAL + 1), min(points, GOAL - 1) + 1):
                other = points - own
                for stake in range(GOAL - own - 1, -1, -1):
                    rolling = np.array(
                        [1 - best[other, own, 0], 1 - theirs[other, own, 0], 1 - mine[other, own, 0]]
                    )
                    holding = 1 - np.array([table[other, own + stake, 0] for table in (best, theirs, mine)])
                    for face in range(2, 7):
                        for row, table in enumerate((best, mine, theirs)):
                            rolling[row] += (
                                1 if own + stake + face >= GOAL else table[own, other, stake + face]
                            )
                    rolling /= 6
                    best[own, other, stake] = max(rolling[0], holding[0])
                    mine[own, other, stake] = rolling[1] if rolling[0] >= holding[0] else holding[1]
                    theirs[own, other, stake] = rolling[2] if stake < HOLD_AT else holding[2]
    return (mine[0, 0, 0] + 1 - theirs[0, 0, 0]) / 2


def chances_in(match):
    """Of each option, as the bot really plays."""
    match.suggest("learned")
    player = match.game.seated(match.settings).player()
    chances = player.chances[: len(match.options())].copy() if len(match.options()) > 1 else np.ones(1)
    chances[chances < player.cut * chances.max()] = 0
    return chances / chances.sum()


def lines_lost(match, seat, known):
    """Against every reply, counting every move that the bot might make."""
    if match.outcome:
        return bool(match.outcome.winners) and seat not in match.outcome.winners
    if (position := match.position()) not in known:
        options, known[position] = match.options(), 0
        chances = chances_in(match) if seat in match.waiting else [1] * len(options)
        for option in (option for option, chance in zip(options, chances, strict=True) if chance):
            (after := match.clone()).choose(option)
            known[position] += lines_lost(after, seat, known)
    return known[position]


def exploitability(game):
    import pyspiel
    from open_spiel.python.algorithms.exploitability import exploitability
    from open_spiel.python.policy import TabularPolicy

    policy, filled = TabularPolicy(theirs := pyspiel.load_game("kuhn_poker")), set()
    for seed, history in product(range(20), ("", "p", "b", "pb")):
        match = game.start(2, seed)
        for move in history:
            match.choose(match.options()["pb".index(move)])
        (seat,) = match.waiting
        (hand,) = match.view(seat).players[seat - 1].zones
        filled.add(key := f"{['jack', 'queen', 'king'].index(hand.things[0].id)}{history}")
        policy.policy_for_key(key)[:] = chances_in(match)
    assert filled == set(policy.state_lookup)
    return exploitability(theirs, policy)


def figures(name, game, scale=1.0):
    def rate(players, seats, games):
        return win_rate(game, players, list(seats), max(1, round(games * scale)))

    match name:
        case "pig":
            return {"Wins against holding at 20": f"{(rate(2, [0], 20_000) + rate(2, [1], 20_000)) / 2:.1%}"}
        case "tic-tac-toe":
            return {"Lines lost": str(sum(lines_lost(game.start(2, 0), seat, {}) for seat in (1, 2)))}
        case "kuhn-poker":
            return {"Exploitability": f"{exploitability(game):.3f}"}
        case "hearts":
            return {
                "Wins against three guided bots": f"{np.mean([rate(4, [s], 1000) for s in range(4)]):.1%}"
            }
        case "hunted":
            sides = product((2, 4, 8), enumerate(("Innocents", "Hunters")))
            return {f"{side} of {n}": f"{rate(n, range(first, n, 2), 500):.0%}" for n, (first, side) in sides}
    return {f"Wins with {n}": f"{rate(n, range(n), 500):.0%}" for n in game.player_counts}


def decisions_a_second(game, games=300):
    simulation, began = Simulation(game, 4, "learned"), time.process_time()
    return simulation.play(0, games).decisions.sum() / (time.process_time() - began)


def strength_rows(seeds, scale):
    yield "Game", "Seed", "Decisions", "Wall time", "CPU time", "Peak memory", "Result"
    yield "pig", "optimal", "", "", "", "", f"{pig_against_holding():.1%}"
    for name, seed in product(
        ("pig", "tic-tac-toe", "kuhn-poker", "hearts", "hunted", "exams"), range(seeds)
    ):
        game, decisions = load_game(find_game(name)), round(EFFORTS[name] * scale)
        learner, began = without_advice(game), np.array([time.perf_counter(), time.process_time()])
        bot = learner.train(decisions=decisions, seed=seed, runs=1, trainer=on_threads(2))
        seconds = [f"{spent:.0f} s" for spent in (time.perf_counter(), time.process_time()) - began]
        memory = f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB"
        game.use_bot(bot)
        found = figures(name, game, scale)
        if name in ("hunted", "exams"):
            found["Decisions a second"] = f"{decisions_a_second(game):,.0f}"
        yield (
            name,
            str(seed),
            f"{decisions:,}",
            *seconds,
            memory,
            "; ".join(f"{k}: {v}" for k, v in found.items()),
        )
