"""The settings of training. They go by whether a game has room for bluffing, and by how long it and the run are."""

from dataclasses import dataclass, replace
from math import sqrt

UNHURRIED = 1_500_000
GAMES_A_BATCH = 200
# Of the first rate, the least that a run starts with.
LEAST_STARTING_RATE = 0.25


@dataclass(frozen=True)
class Schedule:
    """Each pair is a value at the start of a run and at its end. It falls as what is left to the power of `curve`."""

    # Decisions in one step of learning, and in one batch of games.
    step: int = 512
    batch: int = 8192
    rate: tuple[float, float] = (2e-3, 1e-4)
    curve: float = 1.0
    dense_share: float = 0.5
    entropy: tuple[float, float] = (0.02, 0.004)
    # The pull towards trying every option, as a share of the entropy's weight.
    evenness: float = 0.15
    # Picks in a game that are made at random, so that it meets positions that good play avoids.
    slips: float = 1.0
    slip_weight: float = 0.25
    # How far a judgement leans on what really followed, as against on the next judgement.
    trace: float = 0.9
    judging: float = 0.5
    # Advantages are measured in their own spread, but not in one so small that it is only noise.
    least_spread: float = 0.05
    clip: float = 0.2
    # Adam's: the least size of slope that takes a full step, and the weights of the newest slope and its square.
    floor: float = 0.02
    momentum: float = 0.5
    memory: float = 0.01
    tether: float = 0.002
    # A game is stopped at this many times the usual length of those that finish.
    patience: int = 10
    # The last share of the run, over which the weights that are kept are averaged.
    averaged: float = 0.0
    # How far along the pairs the run starts.
    joined_at: float = 0.0


# Bluff and call chase each other in circles unless the late steps are small. Slips would be mistaken for bluffs.
BLUFFING = Schedule(
    rate=(2e-3, 2e-5), curve=3.0, entropy=(0.06, 0.01), slips=0.0, momentum=1.0, tether=0.005, averaged=0.4
)


def schedule_for(has_bluffing: bool, decisions: int, experience: int, usual_length: float) -> Schedule:
    """For a run of so many decisions, by a network that has had `experience` of them already."""
    schedule = BLUFFING if has_bluffing else Schedule()
    if experience:
        # A brief run must not shake up what a long one has settled.
        latest = 1 - LEAST_STARTING_RATE ** (1 / schedule.curve)
        schedule = replace(schedule, joined_at=min(latest, experience / (experience + decisions)))
    else:
        # A short run takes more and larger steps, or it would end before it had got anywhere.
        hurry = min(4.0, max(1.0, sqrt(UNHURRIED / decisions)))
        schedule = replace(
            schedule, step=int(schedule.step / hurry), rate=(schedule.rate[0] * hurry, schedule.rate[1])
        )
    by_length = min(16 * schedule.step, max(4 * schedule.step, int(GAMES_A_BATCH * usual_length)))
    return replace(schedule, batch=min(by_length, max(schedule.step, decisions // 100)))
