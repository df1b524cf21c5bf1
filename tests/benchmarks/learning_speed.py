"""The CPU time that the learned bot and ready-made learners take to reach the same strength, on one thread."""

import time
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version

import numpy as np

from rulewright.dsl import check_game, read_game_files
from rulewright.dsl.source import SourceFile
from rulewright.engine import Game, Simulation, load_game
from rulewright.engine.bots.learned.bot import on_threads, train
from rulewright.workbench.games import find_game

GAMES = 4000
DECISIONS = [50_000 * 2**doublings for doublings in range(8)]


@dataclass(frozen=True)
class Peer:
    """`is_digested` gives it a few inputs chosen by hand for the game, in place of OpenSpiel's tensor."""

    is_digested: bool
    layers: tuple[int, ...]
    steps: int
    seconds: tuple[float, ...]


@dataclass(frozen=True)
class Contest:
    name: str
    advice: tuple[str, ...]
    strengths: tuple[float, ...]
    peers: tuple[Peer, ...]


CONTESTS = [
    Contest(
        "pig",
        ("turn.plan",),
        (0.45, 0.5),
        (Peer(False, (64, 64), 32, (4, 8, 16)), Peer(True, (64, 64), 32, (0.5, 1, 2, 4))),
    ),
    Contest(
        "hearts",
        ("passing.cards", "lead.card", "follow.card"),
        (0.25, 0.34, 0.4),
        (Peer(False, (16,), 16, (16, 32, 64)), Peer(True, (32,), 16, (2, 4, 8, 16, 32))),
    ),
]


def learning_rows(contest, repeats, scale):
    from peer_games import Tables, advised, win_rate
    from peer_learner import peer_trial

    name, games = contest.name, max(1, round(GAMES * scale))
    yield "Learner", "Wins after CPU time", *(f"To {strength:.0%}" for strength in contest.strengths)
    # These two agree if the opponent is the same in both engines.
    blanks = [""] * len(contest.strengths)
    yield (
        "Par in Rulewright",
        f"{against_guided(load_game(find_game(name)), 'guided', games, 0):.1%}",
        *blanks,
    )
    yield "Par in OpenSpiel", f"{win_rate(Tables(name, 100, 0), advised, games):.1%}", *blanks

    def curve(trial, efforts):
        """Trains afresh at each effort, until one reaches the greatest strength."""
        points = []
        for effort in efforts:
            points.append(np.median([trial(effort, seed, games) for seed in range(repeats)], axis=0))
            if points[-1][1] >= contest.strengths[-1]:
                break
        return points

    our_trial(contest, 4000, 0, 1)  # The first of each compiles or imports.
    peer_trial(name, contest.peers[-1], 0.1, 0, 1)
    ours = curve(partial(our_trial, contest), DECISIONS)
    own_times = [time_to(strength, ours) for strength in contest.strengths]
    yield "Rulewright", curve_text(ours), *(f"{bound}{seconds:.1f} s" for bound, seconds in own_times)
    for peer in contest.peers:
        theirs = curve(partial(peer_trial, name, peer), peer.seconds)
        times = [time_to(strength, theirs) for strength in contest.strengths]
        inputs = "hand-made inputs" if peer.is_digested else "OpenSpiel's tensor"
        learner = f"MaskablePPO {version('sb3-contrib')}, {inputs}"
        yield learner, curve_text(theirs), *map(ratio_text, times, own_times)


def time_to(strength, points):
    """A word for a bound, if it is only that, and the seconds. Between two efforts, wins go with the log of time."""
    for index, (seconds, wins) in enumerate(points):
        if wins >= strength:
            if index == 0:
                return "under ", seconds
            earlier, fewer = points[index - 1]
            return "", earlier * (seconds / earlier) ** ((strength - fewer) / (wins - fewer))
    return "over ", points[-1][0]


def curve_text(points):
    return ", ".join(f"{wins:.1%} at {seconds:.1f} s" for seconds, wins in points)


def ratio_text(theirs, ours):
    (bound, seconds), (own_bound, own_seconds) = theirs, ours
    bounds = {bound, {"under ": "over ", "over ": "under ", "": ""}[own_bound]} - {""}
    if len(bounds) > 1:  # They pull opposite ways, and say nothing of the ratio.
        return f"{bound}{seconds:.1f} s"
    return f"{bound}{seconds:.1f} s ({''.join(bounds)}{seconds / own_seconds:.1f}×)"


def our_trial(contest, decisions, seed, games):
    """The time includes the trials with which training ends."""
    name = contest.name
    removals = "".join(f"  remove advice {advice}\n" for advice in contest.advice)
    rule = SourceFile("unadvised.yaml", f"name: Unadvised\nrules: |\n{removals}")
    unadvised = Game(
        check_game(replace(read_game_files(find_game(name), ()), house_rules={"unadvised": rule}))
    )
    program, began = unadvised.program, time.process_time()
    bot = train(program, decisions=decisions, seed=seed, runs=1, trainer=on_threads(1))
    seconds = time.process_time() - began
    game = load_game(find_game(name))
    game.use_bot(bot)
    return seconds, against_guided(game, "learned", games, seed)


def against_guided(game, bot, games, seed):
    return against(game, game.player_counts[-1], bot, "guided", games, seed)


def against(game, players, bot, others, games, seed):
    """How often the bot is among the winners, taking each seat in turn."""
    won = []
    for seat in range(players):
        bots = [bot if other == seat else others for other in range(players)]
        batches = Simulation(game, players, bots, seed * players + seat).run(-(-games // players), 1)
        won += [batch.won[:, seat] for batch in batches]
    return np.concatenate(won).mean()
