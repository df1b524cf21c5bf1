"""How good a trained bot is, beside other bots on the same seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from rulewright.dsl.model.tree import Action
from rulewright.engine.bots.learned.arena import Arena
from rulewright.engine.bots.learned.networks import Player, networks_of
from rulewright.engine.bots.learned.spaces import (
    NO_NETWORK,
    Reals,
)
from rulewright.engine.bots.learned.weights import Weights
from rulewright.engine.vm.memory import Bot

RANDOM, HALF_TRAINED, ADVICE = "random", "half-trained", "advice"
# Neither a simulation nor training comes to these seeds.
FIRST_SEED = 1 << 61
# A lead over its half-trained self, in wins, that is worth more training.
WORTHWHILE = 0.03


@dataclass(frozen=True)
class Trial:
    """The mean result of the seats that the bot played, and `par`: that of the other bot in those same seats.

    A result is 1 for a win and a half for a draw, or else the game's payoff. `margin` is for their difference, at 95%.
    """

    against: str
    result: float
    par: float
    margin: float
    games: int


@dataclass(frozen=True)
class Assessment:
    trials: tuple[Trial, ...]
    is_still_improving: bool
    # Of the last games of training, the shares that someone won and that did not finish.
    won: float
    unfinished: float


def trial_results(
    arena: Arena, weights: Weights, halfway: Weights, games: int, seed: int
) -> dict[str, Reals]:
    """Against each other bot, two rows: the bot's result in each game, and the other's in its place."""
    checked = arena.program.game
    has_advice = any(question.advice for question in checked.questions) or any(
        isinstance(hook.target, Action) and hook.target.advice for hook in checked.hooks
    )
    others = {RANDOM: Bot.RANDOM, HALF_TRAINED: Bot.NONE} | ({ADVICE: Bot.GUIDED} if has_advice else {})
    player = Player(arena.features, networks_of(arena.features, [weights, halfway]))
    lineups = [(count, seats) for count in arena.player_counts for seats in _tried_seats(arena, count)]
    each, first = -(-games // len(lineups)), FIRST_SEED + seed % (1 << 30) * (1 << 30)

    def results(count: int, seats: Sequence[int], own: Sequence[int], other: Bot) -> Reals:
        bots = [Bot.NONE if seat in own else other for seat in range(count)]
        seating = arena.seating(*(0 if seat in own else NO_NETWORK if other else 1 for seat in range(count)))
        ended = player.play_games(arena.starts([count], bots), seating, first + count * each, each)
        means: Reals = arena.results(ended)[:, seats].mean(axis=1) * (
            arena.payoff_unit if arena.has_payoff else 1
        )
        return means

    return {
        name: np.hstack(
            [[results(count, seats, own, other) for own in (seats, ())] for count, seats in lineups]
        )
        for name, other in others.items()
    }


def _tried_seats(arena: Arena, count: int) -> list[list[int]]:
    """It takes all seats if they win together, every other one if there are sides, and otherwise each in turn."""
    survey = arena.features.survey
    gap = 1 if survey.is_cooperative else min(2, count) if survey.team else count
    return [list(range(first, count, gap)) for first in range(gap)]


def assess(arena: Arena, runs: Sequence[dict[str, Reals]], won: float, unfinished: float) -> Assessment:
    trials = {}
    for name in runs[0]:
        own, par = np.hstack([run[name] for run in runs])
        margin = 1.96 * float((own - par).std()) / sqrt(len(own))
        trials[name] = Trial(name, float(own.mean()), float(par.mean()), margin, len(own))
    half, unit = trials[HALF_TRAINED], arena.payoff_unit if arena.has_payoff else 1
    is_improving = half.result - half.par > max(half.margin, WORTHWHILE * unit)
    return Assessment(tuple(trials.values()), is_improving, won, unfinished)
