"""Who plays the games: this computer's threads, or a cluster."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from rulewright.dsl import ContentError
from rulewright.engine import Batch, SimulationFault
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.process.cores import usable_cores

# Given a setup, a number of games and the number of the first, it yields those games in order.
Runner = Callable[[Setup, int, int], Iterator[Batch]]


@contextmanager
def game_runner(workers: int | None, address: str | None) -> Iterator[Runner]:
    with ExitStack() as stack:
        cluster = None
        if address is not None:
            from rulewright.workbench.balance.cluster import connected

            cluster = stack.enter_context(connected(address))

        def runner(setup: Setup, games: int, first: int) -> Iterator[Batch]:
            try:
                if cluster:
                    yield from cluster.run(setup, games, first)
                else:
                    yield from setup.simulation.run(games, workers or usable_cores(), first)
            except SimulationFault as fault:
                advice = f"To watch that game, run:\n  {setup.play_command(fault.seed)}"
                advised = (replace(d, hint=f"{d.hint}\n{advice}".strip()) for d in fault.diagnostics)
                raise ContentError(advised) from None

        yield runner
