"""How hard to work at a question."""

from dataclasses import dataclass

DEFAULT_BUDGET = 500_000
DEFAULT_SAMPLES = 20_000


@dataclass(frozen=True)
class Effort:
    """Past `budget` positions, the question is played out `samples` times."""

    budget: int = DEFAULT_BUDGET
    samples: int = DEFAULT_SAMPLES
    seed: int = 0
