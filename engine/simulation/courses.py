"""The course of a game: how the chance of winning moves from its first decision to its last.

The learned bot judges its seat's prospects at each decision. That may be a payoff, and a young bot's is far off,
so each judgement is replaced by the share of games that seats went on to win from such a judgement.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulewright.engine.bots.learned.networks import Lessons, Player
from rulewright.engine.bots.learned.seated import SeatedBot
from rulewright.engine.bots.learned.spaces import Ended, Lesson, Reals
from rulewright.engine.simulation.running import Simulation
from rulewright.engine.vm.memory import FIRST_FAULT, IntArray, Status

USUAL_GAMES, FEWEST_GAMES, MOST_DECISIONS = 300, 20, 300_000
# A game is decided once its result stays this likely.
DECIDED = 0.9
# A smaller lead may be no more than the bot's error.
CLEAR_LEAD = 0.1
STEPS = 20
LESSONS_AT_ONCE = 1024
# Bots that never err may never win or lose, and people do. This share of picks is then made at random.
SLIPS = 0.1

Flags = NDArray[np.bool]


@dataclass(frozen=True)
class Courses:
    """Each array has a row for each game that was neither drawn nor unfinished.

    `chances` has the eventual winner's chance at even steps from the start to the end, and `decided` the share of the
    game after which it stayed high. `lead_changes` counts the times that the winner gained or lost a clear lead.

    If the players win `together`, the chance is theirs, a game that they lose is decided once it stays low, and the
    lead changes when a likely win becomes a likely loss or the reverse. With `by_payoff`, the highest payoff wins.
    """

    together: bool
    by_payoff: bool
    seeds: IntArray
    won: Flags
    chances: Reals
    decided: Reals
    lead_changes: IntArray


@dataclass(frozen=True)
class Calibration:
    """The share of seats that went on to win from each of some rising judgements, in so many games of self-play.

    `slips` is the share of picks that were made at random there.
    """

    by_payoff: bool
    games: int
    slips: float
    judgements: Reals
    chances: Reals

    def chance(self, judgement: float) -> float:
        return float(np.interp(judgement, self.judgements, self.chances))


@dataclass(frozen=True)
class _Judged:
    """A game's row of `Ended`, and who judged what at each real choice."""

    seed: int
    ended: IntArray
    seats: IntArray
    judgements: Reals


def courses_of(simulation: Simulation, *, together: bool, games: int = USUAL_GAMES) -> Courses | None:
    """Of the simulation's first games. None unless the learned bot plays every seat, and enough games have a result."""
    learned, players = simulation.learned, simulation.players
    if not learned or simulation.learners != list(range(players)):
        return None
    if len(judged := list(_judged_games(simulation, learned, games))) < FEWEST_GAMES:
        return None
    ended = np.array([game.ended for game in judged])
    won, by_payoff = _winners(ended, learned, players)
    together &= not by_payoff
    has_result = learned.arena.unfinished(ended) == 0
    if not together:
        # A side can win with every player on it.
        has_result &= won.any(axis=1) & (
            ~won.all(axis=1) | bool(learned.features.survey.team and not by_payoff)
        )
    won &= has_result[:, None]
    if len(kept := np.flatnonzero(has_result)) < FEWEST_GAMES:
        return None
    chances, par = _as_chances(judged, won), won.mean(axis=0)
    found = [_course(judged[game].seats, chances[game], won[game], par, together) for game in kept]
    seeds = np.array([judged[game].seed for game in kept])
    return Courses(
        together, by_payoff, seeds, won[kept].max(axis=1), *map(np.array, zip(*found, strict=True))
    )


def calibration_of(simulation: Simulation) -> Calibration | None:
    """For matches that people played. None if the learned bot's own games all end alike."""
    learned = simulation.learned
    assert learned
    for slips in (0, SLIPS):
        if len(judged := list(_judged_games(simulation, learned, USUAL_GAMES, slips))) < FEWEST_GAMES:
            return None
        won, by_payoff = _winners(np.array([game.ended for game in judged]), learned, simulation.players)
        if min(won.any(axis=1).sum(), (~won).any(axis=1).sum()) >= FEWEST_GAMES:
            judgements = np.concatenate([game.judgements for game in judged])
            # The fit is a staircase. Joining the middles of its steps keeps a riser from passing for a swing.
            chances, steps = np.unique(np.concatenate(_as_chances(judged, won)), return_inverse=True)
            middles = np.bincount(steps, judgements) / np.bincount(steps)
            return Calibration(by_payoff, len(judged), slips, middles, chances)
    return None


def _winners(ended: IntArray, learned: SeatedBot, players: int) -> tuple[Flags, bool]:
    """Who won each game, and whether that had to go by the highest payoff."""
    won = ended[:, Ended.WINNERS, None] >> np.arange(players) & 1 > 0
    if won.any() or not learned.arena.has_payoff:
        return won, False
    payoffs = ended[:, Ended.SEATS :: 2][:, :players]
    return payoffs == payoffs.max(axis=1, keepdims=True), True


def _judged_games(
    simulation: Simulation, learned: SeatedBot, games: int, slips: float = 0
) -> Iterator[_Judged]:
    player, decisions = Player(learned.features, learned.networks), 0
    player.slip = slips
    lessons = Lessons.room_for(learned.features, LESSONS_AT_ONCE, LESSONS_AT_ONCE)
    for seed in map(simulation.seed_of, range(games)):
        seating = learned.seating(seed, simulation.learners)
        (ended,) = player.play_games(simulation.start[None], seating, seed, 1, lessons)
        parts = [lessons.table[: ended[Ended.LESSONS_END]].copy()]
        while ended[Ended.STATUS] == Status.CHOICE and len(parts[-1]):
            ended = player.play_on(player.machine, seating, lessons)
            parts.append(lessons.table[: ended[Ended.LESSONS_END]].copy())
        table = np.concatenate(parts)
        if len(table) and ended[Ended.STATUS] != Status.CHOICE and ended[Ended.STATUS] < FIRST_FAULT:
            yield _Judged(seed, ended, table[:, Lesson.SEAT].astype(np.int64), table[:, Lesson.RESULT].copy())
        if (decisions := decisions + len(table)) > MOST_DECISIONS:
            return


def _as_chances(judged: list[_Judged], won: Flags) -> list[Reals]:
    # Imported late, since only reports need it.
    from scipy.optimize import isotonic_regression

    judgements = np.concatenate([game.judgements for game in judged])
    results = np.concatenate([winners[game.seats] for game, winners in zip(judged, won, strict=True)])
    _, places, counts = np.unique(judgements, return_inverse=True, return_counts=True)
    fitted = isotonic_regression(np.bincount(places, results) / counts, weights=counts).x
    return np.split(fitted[places], np.cumsum([len(game.seats) for game in judged])[:-1])


def _course(
    seats: IntArray, chances: Reals, won: Flags, par: Reals, together: bool
) -> tuple[Reals, float, int]:
    """`par` is each seat's chance before it has judged anything."""
    ours = won | together
    chance = _latest(chances, ours[seats], float(par[ours].mean()))
    of_result = chance if won.any() else 1 - chance
    rival = np.full(len(seats), np.nan)
    for seat in np.unique(seats[~ours[seats]]):
        # A rival who makes no further choice may be out of the game, so their last judgement does not stand.
        until = np.flatnonzero(seats == seat)[-1] + 1
        rival[:until] = np.fmax(rival, _latest(chances, seats == seat, float(par[seat])))[:until]
    lead = np.nan_to_num(of_result - (1 - of_result if together else rival))
    is_ahead = np.append(lead[np.abs(lead) > CLEAR_LEAD] > 0, True)
    in_doubt = np.flatnonzero(of_result < DECIDED)
    curve = np.append(chance[np.arange(STEPS) * len(seats) // STEPS], float(won.any()))
    return curve, (in_doubt.max(initial=-1) + 1) / len(seats), int(np.diff(is_ahead).sum())


def _latest(chances: Reals, counted: Flags, at_first: float) -> Reals:
    """At each decision, the latest of the chances that count."""
    places = np.maximum.accumulate(np.where(counted, np.arange(len(chances)), -1))
    return np.where(places < 0, at_first, chances[places])
