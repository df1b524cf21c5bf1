"""The exact value of a graph of positions, loops included, and where its play ends up."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from graphlib import TopologicalSorter
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from rulewright.engine.odds.equations import ZERO, Allowance, Equations, solve_equations

LUCK, HIGHEST, LOWEST = 0, 1, -1
Nodes = NDArray[np.int32]


@dataclass
class Graph:
    """Play starts at node 0. Under LUCK, each entry that follows a node is equally likely.

    A node that nothing follows is in `endings` with its value, or else has not been explored.
    """

    following: list[tuple[int, ...]] = field(default_factory=list)
    aims: list[int] = field(default_factory=list)
    endings: dict[int, int] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.aims)

    def links(self) -> tuple[Nodes, Nodes]:
        """Where each move is from, and where it leads."""
        sources = np.repeat(np.arange(len(self), dtype=np.int32), list(map(len, self.following)))
        return sources, np.fromiter(chain.from_iterable(self.following), np.int32)


class Solver:
    def __init__(self, graph: Graph, allowance: Allowance) -> None:
        self.graph, self.allowance = graph, allowance
        self.groups = _groups(graph)
        # What follows each node, once best play has made its choices.
        self.taken = list(graph.following)
        # Most nodes share a few values, so each value has a number and each sum is worked out once.
        self._fractions: list[Fraction] = []
        self._numbers: dict[Fraction, int] = {}
        self._values = [0] * len(graph)
        self._aims = graph.aims

    def value(self, unexplored: int, endless: int = 0, side: int = HIGHEST) -> Fraction:
        """The mean under best play, given what it is worth to reach an unexplored node or never to end.

        Nothing may be worse than `endless` for `side`. The choices taken for that side make sure of this mean.
        """
        following, endings, values = self.graph.following, self.graph.endings, self._values
        # Values are counted from `endless`, towards what `side` wants.
        aims = self._aims = [aim * side for aim in self.graph.aims]
        open_ended = self._number(Fraction((unexplored - endless) * side))
        known: dict[tuple[int, ...], tuple[int, int]] = {}
        for group in self.groups:
            node = group[0]
            if len(group) > 1 or node in following[node]:
                self._solve_loop(group)
            elif following[node]:
                case = aims[node], *[values[other] for other in following[node]]
                values[node], index = known.get(case) or known.setdefault(case, self._weigh(*case))
                if aims[node] != LUCK:
                    self.taken[node] = (following[node][index],)
            elif node in endings:
                values[node] = self._number(Fraction((endings[node] - endless) * side))
            else:
                values[node] = open_ended
        return self._worth(0) * side + endless

    def spread(self) -> tuple[dict[int, Fraction], Fraction]:
        """The chance of each value, and of what is unexplored, with the choices that `value` last made."""
        flow: dict[int, Fraction] = defaultdict(Fraction, {0: Fraction(1)})
        chances: dict[int, Fraction] = defaultdict(Fraction)
        unexplored = ZERO
        for group in reversed(self.groups):
            visits = {node: flow.pop(node) for node in group if node in flow}
            if visits and (len(group) > 1 or group[0] in self.taken[group[0]]):
                visits = self._visits(group, visits)
            for node, chance in visits.items():
                if node in self.graph.endings:
                    chances[self.graph.endings[node]] += chance
                elif not self.taken[node]:
                    unexplored += chance
                else:
                    share = chance / len(self.taken[node])
                    for other in self.taken[node]:
                        flow[other] += share
        return {value: chance for value, chance in sorted(chances.items()) if chance}, unexplored

    def _number(self, value: Fraction) -> int:
        if (number := self._numbers.setdefault(value, len(self._fractions))) == len(self._fractions):
            self._fractions.append(value)
        return number

    def _worth(self, node: int) -> Fraction:
        return self._fractions[self._values[node]]

    def _weigh(self, aim: int, *numbers: int) -> tuple[int, int]:
        """The number of a node's value, and the index of the first of its best moves."""
        if len(set(numbers)) == 1:
            return numbers[0], 0
        if aim == LUCK:
            total = sum((self._fractions[n] * times for n, times in Counter(numbers).items()), ZERO)
            return self._number(total / len(numbers)), 0
        best = (max if aim == HIGHEST else min)(numbers, key=self._fractions.__getitem__)
        return best, numbers.index(best)

    def _solve_loop(self, group: list[int]) -> None:
        """Strategy iteration: each plan for one side meets the other side's best reply, until neither can gain."""
        following, aims = self.graph.following, self._aims
        for node in group:
            self.taken[node] = following[node] if aims[node] == LUCK else following[node][:1]
        while True:
            # Small steps cannot discover that going round for ever is best, so that is found first.
            stalled = self._stall(group) if any(aims[node] == LOWEST for node in group) else set()
            self._evaluate(group)
            while self._improve((node for node in group if node not in stalled), LOWEST):
                self._evaluate(group)
            if not self._improve(group, HIGHEST):
                return

    def _stall(self, group: list[int]) -> set[int]:
        """The nodes from which those who want the lowest can be sure of it. They are set to do so."""
        following, inside, held = self.graph.following, set(group), set(group)

        def is_safe(node: int) -> bool:
            return node in held if node in inside else not self._worth(node)

        size = 0
        while size != (size := len(held)):
            self.allowance.spend(size, ZERO)
            for node in list(held):
                if self._aims[node] == LOWEST:
                    self.taken[node] = (next(filter(is_safe, following[node]), following[node][0]),)
                if not all(map(is_safe, self.taken[node])):
                    held.remove(node)
        return held

    def _improve(self, nodes: Iterable[int], aim: int) -> bool:
        improved = False
        for node in (node for node in nodes if self._aims[node] == aim):
            best = (max if aim == HIGHEST else min)(self.graph.following[node], key=self._worth)
            if self._values[best] != self._values[self.taken[node][0]]:
                self.taken[node], improved = (best,), True
        return improved

    def _shares(self, node: int) -> dict[int, Fraction]:
        taken = self.taken[node]
        return {other: Fraction(times, len(taken)) for other, times in Counter(taken).items()}

    def _evaluate(self, group: list[int]) -> None:
        inside = set(group)
        equations: Equations = {}
        for node in group:
            shares = self._shares(node)
            leaving = sum(
                (s * self._worth(other) for other, s in shares.items() if other not in inside), ZERO
            )
            equations[node] = leaving, {other: share for other, share in shares.items() if other in inside}
        for node, value in solve_equations(equations, self.allowance).items():
            self._values[node] = self._number(value)

    def _visits(self, group: list[int], arriving: dict[int, Fraction]) -> dict[int, Fraction]:
        """How often, on average, play comes to each node of a loop. Where it never leaves, that is given as 0."""
        equations: Equations = {node: (arriving.get(node, ZERO), {}) for node in group}
        for node in group:
            for other, share in self._shares(node).items():
                if other in equations:
                    equations[other][1][node] = share
        return solve_equations(equations, self.allowance)


def loop_labels(size: int, sources: Nodes, targets: Nodes) -> Nodes:
    """A label for each node. Those that can all reach one another have the same."""
    links = coo_array((np.ones(len(targets), dtype=bool), (sources, targets)), shape=(size, size))
    return np.asarray(connected_components(links, connection="strong")[1])


def _groups(graph: Graph) -> list[list[int]]:
    """The nodes, in groups that can all reach one another. Each group comes after those that it leads to."""
    sources, targets = graph.links()
    labels = loop_labels(len(graph), sources, targets)
    groups: list[list[int]] = [[] for _ in range(labels.max() + 1)]
    for node, label in enumerate(labels.tolist()):
        groups[label].append(node)
    # SciPy numbers them in this very order, but does not promise to.
    if np.all(labels[sources] >= labels[targets]):
        return groups
    leads_to = {
        label: {int(labels[other]) for node in group for other in graph.following[node]} - {label}
        for label, group in enumerate(groups)
    }
    return [groups[label] for label in TopologicalSorter(leads_to).static_order()]
