"""The search bot against OpenSpiel's C++ search bots, and beside the learned bot that it rests on.

Each learned bot here is one run, trained from nothing for about 15 s.
"""

import sys
import time
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, islice
from pathlib import Path

import numpy as np
import pyspiel
from scipy.stats import binomtest, sem, t

from rulewright.dsl import check_game, read_game_files
from rulewright.dsl.source import SourceFile
from rulewright.engine import Game, Simulation
from rulewright.engine.bots.learned.bot import train
from rulewright.workbench.games import find_game

sys.path.append(str(Path(__file__).parent.parent))
from lockstep import deal_names, hearts_move_name, legal_by_name, lockstep, pig_move_name, roll_names

TRAINING = {"pig": 5_000_000, "hearts": 2_400_000}
# OpenSpiel's Hearts is played for points, so ours is too.
FOR_POINTS = SourceFile("points.yaml", "name: Points\nrules: aim payoff(player) = -score(player)\n")
BOT, SEED = "search:100", 1
WARM_UP_GAMES = 2


@cache
def trained(name):
    files = read_game_files(find_game(name), ())
    game = Game(check_game(replace(files, house_rules={"points": FOR_POINTS} if name == "hearts" else {})))
    game.use_bot(train(game.program, decisions=TRAINING[name], runs=1))
    game.start(seed=0).suggest("search:4")  # The first one compiles the dealer.
    return game


def mcts(rules, exploration, simulations, seed):
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(rules, evaluator, exploration, simulations, 1000, True, seed, False)


def ismcts(_rules, exploration, simulations, seed):
    evaluator, most_visited = (
        pyspiel.RandomRolloutEvaluator(1, seed),
        pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
    )
    return pyspiel.ISMCTSBot(seed, evaluator, exploration, simulations, -1, most_visited)


# The peer, its constants of exploration, the games for each, and OpenSpiel's names for our moves and for chance.
# A result spans 2 in Pig and 26 in Hearts.
PEERS = {
    "pig": (mcts, (0.7, 2.0), 100, pig_move_name, roll_names),
    "hearts": (ismcts, (4.0, 10.0, 25.0), 40, hearts_move_name, deal_names),
}


@dataclass
class Clock:
    """CPU time at decisions with more than one option."""

    seconds: float = 0.0
    moves: int = 0

    def timed(self, think, *arguments):
        began = time.process_time()
        found = think(*arguments)
        self.seconds, self.moves = self.seconds + time.process_time() - began, self.moves + 1
        return found

    @property
    def mean(self):
        return self.seconds / self.moves


def play_against(name, peer, seed, our_clock, their_clock):
    """Search has every other seat. It gives OpenSpiel's result for each of our seats, and for each of theirs."""
    *_, move_name, chance_names = PEERS[name]
    match, state = trained(name).start(seed=seed), pyspiel.load_game(name).new_initial_state()

    def pick(options):
        seat = options[0].seat
        if len(options) == 1:
            return options[0]
        if (seat - 1) % 2 == seed % 2:
            return our_clock.timed(match.suggest, BOT, seat)
        action, actions = their_clock.timed(peer.step, state), legal_by_name(state, seat - 1)
        return next(option for option in options if actions[move_name(option)] == action)

    lockstep(match, state, move_name, chance_names, pick)
    return state.returns()[seed % 2 :: 2], state.returns()[1 - seed % 2 :: 2]


def contest(name, exploration, seeds):
    """After each game, the peer's simulations are set again so that its mean time for a move keeps up with ours."""
    rules, make_peer = pyspiel.load_game(name), PEERS[name][0]
    ours, theirs, simulations, simulated, results = Clock(), Clock(), 200, 0, []
    for number, seed in enumerate([*seeds[:1] * WARM_UP_GAMES, *seeds]):
        if number == WARM_UP_GAMES:
            ours, theirs, simulated, results = Clock(), Clock(), 0, []
        before = theirs.moves
        results.append(
            play_against(name, make_peer(rules, exploration, simulations, seed), seed, ours, theirs)
        )
        simulated += simulations * (theirs.moves - before)
        catching_up = max(1, ours.mean / theirs.mean)
        simulations = round(simulated / theirs.seconds * ours.mean * catching_up)
    return np.array(results), ours.mean, theirs.mean, simulated // theirs.moves


def playable_seeds(name):
    """OpenSpiel's ISMCTS crashes while cards are passed, so Hearts has only the deals in which nobody passes."""
    return (seed for seed in count(SEED) if trained(name).start(seed=seed).decision().name != "passing.cards")


def peer_rows(scale):
    yield "Game", "Peer", "Games", "Our move", "Its move", "Its simulations", "Our wins", "Our lead a seat"
    for name, (make_peer, explorations, usual, *_) in PEERS.items():
        games = max(2, round(usual * scale))
        seeds = playable_seeds(name)
        for exploration in explorations:
            results, ours, theirs, simulations = contest(name, exploration, list(islice(seeds, games)))
            best, means = results.max(axis=2), results.mean(axis=2)
            won = binomtest(int((best[:, 0] > best[:, 1]).sum()), games)
            low, high = won.proportion_ci(method="wilson")
            yield (
                name,
                f"{make_peer.__name__.upper()}, c = {exploration:g}",
                str(games),
                *(f"{1000 * seconds:.1f} ms" for seconds in (ours, theirs)),
                f"{simulations:,}",
                f"{won.statistic:.0%} ({low:.0%} to {high:.0%})",
                with_interval(means[:, 0] - means[:, 1]) if name == "hearts" else "",
            )


def with_interval(values):
    reach = t.ppf(0.975, len(values) - 1) * sem(values)
    return f"{values.mean():+.1f} ({values.mean() - reach:+.1f} to {values.mean() + reach:+.1f})"


# The game, its players, the seeds for each seat that search takes in turn, and what is measured.
BESIDE_LEARNED = [("hearts", 4, 40, "points taken")]


def measured(name, players, bots, seat, games):
    batch = Simulation(trained(name), players, bots, seat).play(0, games)
    return batch.reports["score"][:, seat] if name == "hearts" else 100 * batch.won[:, seat]


def margin_rows(scale):
    """Each seed is played twice: by learned bots alone, and with search in one seat."""
    yield "Game", "Seeds", "Measure", "`learned`", f"`{BOT}`", "Difference", "CPU time a game"
    for name, players, usual, measure in BESIDE_LEARNED:
        games, plain, searched = max(2, round(usual * scale)), [], []
        trained(name)
        began = time.process_time()
        for seat in range(players):
            bots = [BOT if other == seat else "learned" for other in range(players)]
            plain += measured(name, players, "learned", seat, games).tolist()
            searched += measured(name, players, bots, seat, games).tolist()
        yield (
            f"{name}, {players} players",
            str(len(plain)),
            measure,
            *(f"{np.mean(values):.1f}" for values in (plain, searched)),
            with_interval(np.subtract(searched, plain)),
            f"{(time.process_time() - began) / len(plain):.2f} s",
        )
