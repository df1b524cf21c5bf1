"""Stepping with observations: the batched environment beside OpenSpiel, and PettingZoo's cost for each."""

import random
import time
from itertools import cycle

import numpy as np
from engine_rates import side_by_side

from rulewright.engine import BatchEnvironment, load_game
from rulewright.workbench.games import find_game

MATCHES, DECISIONS, OBSERVATIONS = 256, 50_000, 300
# With OpenSpiel's name for each game that it has.
GAMES = {
    "pig": "pig",
    "hearts": "hearts",
    "tic-tac-toe": "tic_tac_toe",
    "kuhn-poker": "kuhn_poker",
    "exams": None,
    "hunted": None,
}


def batched(game, decisions):
    env, luck = BatchEnvironment(game, MATCHES), np.random.default_rng(1)
    now, calls = env.reset(0), max(1, decisions // MATCHES)

    def job():
        nonlocal now
        for _ in range(calls):
            now = env.step(luck.integers(now.option_counts))
        return calls * MATCHES

    return job


def open_spiel_ways(name, decisions):
    """Each gives the seat to act its tensor and its legal actions. Chance is sampled, and is not counted.

    Every chance in these games is even, so it is sampled in the cheapest way, from the legal actions.
    """
    import pyspiel
    from open_spiel.python.observation import make_observation

    game, draw = pyspiel.load_game(name), random.Random(1).random
    has_own = game.get_type().provides_observation_tensor
    kind = None if has_own else pyspiel.IIGObservationType(perfect_recall=True)
    # This fills one NumPy array in place. The wrapper around it would cost another call.
    observation = make_observation(game, kind)
    in_place, tensor = observation._observation.set_from, observation.tensor
    rows = cycle(np.zeros((MATCHES, len(tensor)), np.float32))

    def into_a_batch(state, player):
        in_place(state, player)
        next(rows)[:] = tensor

    as_list = pyspiel.State.observation_tensor if has_own else pyspiel.State.information_state_tensor

    def stepping(observe):
        def job():
            steps = 0
            while steps < decisions:
                state = game.new_initial_state()
                while (player := state.current_player()) != terminal:
                    if player >= 0:
                        observe(state, player)
                        steps += 1
                    actions = state.legal_actions()
                    state.apply_action(actions[int(draw() * len(actions))])
                state.returns()
            return steps

        terminal = int(pyspiel.PlayerId.TERMINAL)
        return job

    return stepping(in_place), stepping(into_a_batch), stepping(as_list)


def batched_rows(repeats, scale):
    yield (
        "Game",
        f"{MATCHES} matches a call",
        "OpenSpiel, in place",
        "Copied into a batch",
        "As lists",
        "Ratio to the fastest",
    )
    decisions = round(DECISIONS * scale)
    for name, peer in GAMES.items():
        ours = batched(load_game(find_game(name)), decisions)
        ours()  # Matches that have only just started are not typical.
        peers = open_spiel_ways(peer, max(1, decisions // 2)) if peer else ()
        rate, *theirs = side_by_side(repeats, ours, *peers, clock=time.process_time)
        beside = [*(f"{each:,.0f}" for each in theirs), f"{rate / max(theirs):.3g}"] if peer else [""] * 4
        yield name, f"{rate:,.0f}", *beside


def pettingzoo_rows(scale):
    from rulewright.workbench.learning.environment import Environment

    yield "Game", "Numbers in an observation", "Microseconds for each"
    for name in GAMES:
        env, seconds, count = (
            Environment(load_game(find_game(name))),
            0.0,
            max(1, round(OBSERVATIONS * scale)),
        )
        env.reset(seed=0)
        env.last()
        for _ in range(count):
            env.step(env.suggest("random"))
            if env.match.outcome:
                env.reset()
            began = time.process_time()
            env.observe(env.agent_selection)
            seconds += time.process_time() - began
        yield name, f"{len(env.observation_names):,}", f"{1e6 * seconds / count:,.0f}"
