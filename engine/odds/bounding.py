"""What a graph of positions proves, whatever its unexplored positions turn out to hold."""

from dataclasses import dataclass
from fractions import Fraction

from rulewright.engine.odds.equations import ZERO, Allowance
from rulewright.engine.odds.solving import HIGHEST, LOWEST, Graph, Solver
from rulewright.engine.odds.stalling import with_dead_ends_as_no, without_stalling
from rulewright.engine.vm.memory import LARGEST_NUMBER

BEYOND_ANY_NUMBER = LARGEST_NUMBER + 1


@dataclass(frozen=True)
class Bounds:
    low: Fraction
    high: Fraction

    @property
    def gap(self) -> Fraction:
        return self.high - self.low


ANY_CHANCE = Bounds(ZERO, Fraction(1))
ANY_MEAN = Bounds(Fraction(-LARGEST_NUMBER), Fraction(LARGEST_NUMBER))


@dataclass(frozen=True)
class Spread:
    """Where one way of playing leads. Each value's chance is at least as given, and at most `doubt` more."""

    chances: dict[int, Fraction]
    doubt: Fraction

    @property
    def endless(self) -> Fraction:
        return 1 - self.doubt - sum(self.chances.values())

    @property
    def mean(self) -> Bounds | None:
        """Of the play that ends, if any may."""
        if not (ending := 1 - self.endless):
            return None
        known = sum(value * chance for value, chance in self.chances.items())
        return Bounds(*((known + self.doubt * end) / ending for end in (ANY_MEAN.low, ANY_MEAN.high)))


def bound_chance(graph: Graph, allowance: Allowance) -> Bounds:
    """A side takes a loss rather than stall. Play that has no way to end counts as no."""
    solver = Solver(graph, allowance)
    if LOWEST not in graph.aims or not _has_loops(solver):
        low = solver.value(unexplored=0)
        return Bounds(low, low if _is_whole(graph) else solver.value(unexplored=1))
    graph = with_dead_ends_as_no(solver)
    if _is_whole(graph):
        bounds = bound_mean(graph, allowance)[0] or ANY_CHANCE
        return Bounds(max(bounds.low, ANY_CHANCE.low), min(bounds.high, ANY_CHANCE.high))
    solver = Solver(without_stalling(graph, allowance), allowance)
    return Bounds(solver.value(unexplored=0), solver.value(unexplored=1, endless=1, side=LOWEST))


def bound_mean(graph: Graph, allowance: Allowance) -> tuple[Bounds | None, Spread]:
    """The mean under best play, and the spread of a way of playing whose mean is within those bounds.

    Whatever is in doubt is counted first wholly against one side, and then wholly against the other.
    """
    graph = without_stalling(graph, allowance)
    solver, sides = Solver(graph, allowance), [side for side in (HIGHEST, LOWEST) if side in graph.aims]
    is_whole = _is_whole(graph)
    if not sides or (is_whole and not _has_loops(solver)):
        if sides:
            solver.value(unexplored=0)
        spread = Spread(*solver.spread())
        return spread.mean, spread

    means, taken, spreads = {}, {}, {}
    for side in sides if is_whole else (HIGHEST, LOWEST):
        worst = -side * BEYOND_ANY_NUMBER
        means[side], taken[side] = solver.value(worst, worst, side), list(solver.taken)
        if is_whole:
            spreads[side] = Spread(*solver.spread())
    if len(spreads) == 1 or any(spread.endless for spread in spreads.values()):
        return _likeliest_to_end(list(spreads.values()))
    solver.taken = [taken[aim or HIGHEST][node] for node, aim in enumerate(graph.aims)]
    return Bounds(means[HIGHEST], means[LOWEST]), Spread(*solver.spread())


def _likeliest_to_end(spreads: list[Spread]) -> tuple[Bounds | None, Spread]:
    """`spreads` has the play when each side tries to bring about an end. If only one side can, it does."""
    spread = min(spreads, key=lambda spread: spread.endless)
    is_agreed = all(other.mean == spread.mean for other in spreads)
    return spread.mean if is_agreed or not spread.endless else ANY_MEAN, spread


def _has_loops(solver: Solver) -> bool:
    return any(len(group) > 1 or group[0] in solver.graph.following[group[0]] for group in solver.groups)


def _is_whole(graph: Graph) -> bool:
    return graph.following.count(()) == len(graph.endings)
