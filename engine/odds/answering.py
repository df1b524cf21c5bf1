"""Answers a question exactly if it can, or else between exact bounds, or else by sampling."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from rulewright.engine.odds.equations import Allowance, TooTangled
from rulewright.engine.odds.exploring import Explorer
from rulewright.engine.odds.fairness import Peek, choosers_in, find_peeks
from rulewright.engine.odds.question import BEST, Question
from rulewright.engine.odds.sampling import sample
from rulewright.engine.odds.solving import Solver

# Positions that are less likely than one in two to this power wait, in case the rest settle the matter.
FIRST_BITS = 24.0
GROWTH = 1.5
# So few positions cost nothing, so the search goes a little further in the hope of an exact answer.
FEW_POSITIONS, FAR_BITS = 2000, 60
CLOSE_ENOUGH = Fraction(1, 10**9)
BETTER_THAN_SAMPLING = Fraction(1, 100)
ARITHMETIC_A_POSITION = 10


@dataclass(frozen=True)
class Worked:
    """Each value's true chance is at least as given, and at most `doubt` more. A test has only the value 1.

    `choosers` are the seats that had a real choice. If there are `peeks`, this is not fair play.
    """

    chances: dict[int, Fraction]
    doubt: Fraction
    positions: int
    choosers: list[int]
    peeks: list[Peek]

    @property
    def mean(self) -> Fraction | None:
        """Of the play that is known to end."""
        total = sum(self.chances.values())
        return sum(v * chance for v, chance in self.chances.items()) / Fraction(total) if total else None


@dataclass(frozen=True)
class Sampled:
    """Samples that are not in `values` never ended. `plays` has the bot that sat in each seat."""

    values: Counter[int]
    samples: int
    plays: tuple[str, ...]
    budget: int


def answer(question: Question, budget: int, samples: int, seed: int) -> Worked | Sampled:
    """Raises a ContentError if the rules fail in any position that it comes to."""
    if worked := work_out(question, budget):
        return worked
    plays = tuple("guided" if play == BEST else play for play in question.plays)
    return Sampled(sample(question, plays, samples, seed), samples, plays, budget)


def work_out(question: Question, budget: int) -> Worked | None:
    """None if that takes more positions than the budget."""
    explorer, bits = Explorer(question), FIRST_BITS
    best_yet = None
    with suppress(TooTangled):
        while True:
            explorer.explore(bits, budget)
            size = len(explorer.graph)
            if not explorer.waiting or size >= min(budget, FEW_POSITIONS) or bits >= FAR_BITS:
                best_yet = _solved(explorer, Allowance(budget * ARITHMETIC_A_POSITION))
                if best_yet.doubt < CLOSE_ENOUGH or size >= budget:
                    break
            bits *= GROWTH
    return best_yet if best_yet and best_yet.doubt < BETTER_THAN_SAMPLING else None


def _solved(explorer: Explorer, allowance: Allowance) -> Worked:
    question, graph = explorer.question, explorer.graph
    solver = Solver(graph, allowance)
    if question.is_number:
        if any(graph.aims):
            solver.value(unexplored=min(graph.endings.values(), default=0))
        chances, doubt = solver.spread()
    else:
        chances = {1: solver.value(unexplored=0)}
        doubt = solver.value(unexplored=1) - chances[1] if explorer.waiting else Fraction(0)
    return Worked(chances, doubt, len(graph), choosers_in(explorer.desk), find_peeks(question, explorer.desk))
