"""Takes away a side's power to keep play going round for ever by itself."""

from collections import defaultdict

import numpy as np

from rulewright.engine.odds.equations import ZERO, Allowance
from rulewright.engine.odds.solving import HIGHEST, LOWEST, LUCK, Graph, Solver, loop_labels

# An array of so many nodes costs about as much as one sum of fractions.
NODES_A_SUM = 256


def without_stalling(graph: Graph, allowance: Allowance) -> Graph:
    """A side that can stay in a loop can also reach any way out of it, so the loop becomes a choice of those."""
    while loops := [(side, loop) for side in (HIGHEST, LOWEST) for loop in _held_by(side, graph, allowance)]:
        graph = Graph(list(graph.following), list(graph.aims), graph.endings)
        for side, loop in loops:
            ways_out, leader = _ways_out(graph, loop), min(loop)
            for node in loop:
                graph.following[node], graph.aims[node] = (leader,), LUCK
            graph.following[leader], graph.aims[leader] = ways_out, side if len(ways_out) > 1 else LUCK
    return graph


def with_dead_ends_as_no(solver: Solver) -> Graph:
    """Its graph, with an ending of 0 in place of each loop that has no way out."""
    graph = Graph(list(solver.graph.following), list(solver.graph.aims), dict(solver.graph.endings))
    for group in solver.groups:
        if graph.following[group[0]] and not _ways_out(graph, set(group)):
            for node in group:
                graph.following[node], graph.aims[node], graph.endings[node] = (), LUCK, 0
    return graph


def _held_by(side: int, graph: Graph, allowance: Allowance) -> list[set[int]]:
    """The largest loops that this side can leave, but that neither luck nor the other side can."""
    if side not in graph.aims:
        return []
    (sources, targets), aims = graph.links(), np.array(graph.aims)
    while True:
        allowance.spend((len(graph) + len(sources)) // NODES_A_SUM, ZERO)
        labels = loop_labels(len(graph), sources, targets)
        leaves = labels[sources] != labels[targets]
        kept = (
            ~leaves & ~np.isin(sources, sources[leaves & (aims[sources] == LUCK)]) & (aims[sources] != -side)
        )
        if kept.all():
            break
        sources, targets = sources[kept], targets[kept]
    loops = defaultdict(set)
    for node in sources.tolist():
        loops[labels[node]].add(node)
    return [loop for loop in loops.values() if _ways_out(graph, loop)]


def _ways_out(graph: Graph, loop: set[int]) -> tuple[int, ...]:
    return tuple(sorted({other for node in loop for other in graph.following[node]} - loop))
