"""How hard to work at a question."""

from dataclasses import dataclass

from rulewright.workbench.scenarios.script import DEFAULT_BUDGET

DEFAULT_SAMPLES = 20_000


@dataclass(frozen=True)
class Effort:
    """Past `budget` positions, the question is played out `samples` times."""

    budget: int = DEFAULT_BUDGET
    samples: int = DEFAULT_SAMPLES
    seed: int = 0
