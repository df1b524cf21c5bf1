"""The settings of training. They go by whether a game has room for bluffing, and by nothing else."""

from dataclasses import dataclass, replace
from math import sqrt

UNHURRIED = 1_500_000


@dataclass(frozen=True)
class Schedule:
    """Each pair is a value at the start of a run and at its end. It falls as what is left to the power of `curve`."""

    # Decisions in one step of learning, and games in one batch.
    step: int = 512
    games: int = 200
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
    # A run that starts from what another learnt joins the schedule this far along.
    adapting_from: float = 0.75

    def for_a_run_of(self, decisions: int) -> "Schedule":
        """A short run takes more and larger steps, or it would end before it had got anywhere."""
        hurry = min(4.0, max(1.0, sqrt(UNHURRIED / decisions)))
        return replace(self, step=int(self.step / hurry), rate=(self.rate[0] * hurry, self.rate[1]))

    def batch_size(self, usual_length: float, decisions: int) -> int:
        by_length = min(16 * self.step, max(4 * self.step, int(self.games * usual_length)))
        return min(by_length, max(self.step, decisions // 100))


USUAL = Schedule()
# Bluff and call chase each other in circles unless the late steps are small. Slips would be mistaken for bluffs.
BLUFFING = replace(
    USUAL,
    rate=(2e-3, 2e-5),
    curve=3.0,
    entropy=(0.06, 0.01),
    slips=0.0,
    momentum=1.0,
    tether=0.005,
    adapting_from=0.4,
)
