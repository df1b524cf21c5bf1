"""Who plays the games and trains the bots: this computer's threads, or a cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rulewright.dsl import ContentError
from rulewright.engine import Batch, SimulationFault
from rulewright.engine.cores import usable_cores
from rulewright.workbench.balance.cluster import Cluster
from rulewright.workbench.balance.coaching import Coach
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.process.cluster import cluster_client

# Given a setup, a number of games and the number of the first, it yields those games in order.
Runner = Callable[[Setup, int, int], Iterator[Batch]]


@contextmanager
def at_work(workers: int | None, address: str | None) -> Iterator[tuple[Runner, Coach]]:
    with cluster_client(address) as client:

        def runner(setup: Setup, games: int, first: int) -> Iterator[Batch]:
            assert setup.learner or not setup.needs_learner
            try:
                if client:
                    yield from Cluster(client).run(setup, games, first)
                else:
                    yield from setup.simulation.run(games, workers or usable_cores(), first)
            except SimulationFault as fault:
                raise watchable(fault, setup) from None

        yield runner, Coach(runner, workers, client)


def watchable(fault: SimulationFault, setup: Setup) -> ContentError:
    command = setup.play_command(fault.seed)
    advice = f"To watch that game, run:\n  {command}" if command else ""
    return ContentError(replace(d, hint=f"{d.hint}\n{advice}".strip()) for d in fault.diagnostics)
