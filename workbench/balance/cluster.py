"""Plays games on a Dask cluster. Workers are sent the game's text and its learned bot, so they train nothing."""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rulewright.dsl.model.manifest import Setting
from rulewright.engine import Batch, Game, Simulation, SimulationFault
from rulewright.engine.bots.learned.files import as_bytes, from_bytes
from rulewright.workbench.balance.setups import Seating, Setup
from rulewright.workbench.process.cluster import SentGame, for_sending, reporting_failures

# Long enough to hide the scheduler's overhead, and short enough that a lost task is no great loss.
TASK_SECONDS = 0.5
LARGEST_TASK = 50_000


@dataclass(frozen=True)
class Job:
    game: SentGame
    settings: tuple[tuple[str, Setting], ...]
    seating: Seating
    bot: bytes | None


@dataclass(frozen=True)
class Played:
    """`faulty` says that the rules failed in one of the games that follow those in the batches."""

    batches: list[Batch]
    seconds: float
    faulty: bool


@lru_cache(maxsize=4)
def _simulation(job: Job) -> Simulation:
    game = Game(job.game.checked())
    bot = from_bytes(job.bot, "The bot that was sent") if job.bot else None
    return job.seating.simulation(game, dict(job.settings), bot)


def play_job(job: Job, games: int, first: int) -> Played:
    """Runs on a worker."""
    simulation, batches = _simulation(job), []
    began = time.perf_counter()
    try:
        for batch in simulation.run(games, 1, first):
            batches.append(batch)
    except SimulationFault:
        return Played(batches, 0, faulty=True)
    return Played(batches, time.perf_counter() - began, faulty=False)


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client

    def run(self, setup: Setup, games: int, first: int) -> Iterator[Batch]:
        """Yields the games in order. Dask hands the tasks of a lost worker to another."""
        with reporting_failures():
            yield from self._run(setup, first, first + games)

    def _run(self, setup: Setup, start: int, end: int) -> Iterator[Batch]:
        version, bot = setup.version, as_bytes(setup.learner.bot) if setup.learner else None
        job = Job(for_sending(version.checked.files), tuple(version.settings.items()), setup.seating, bot)
        pending: deque[tuple[Any, int, int]] = deque()
        size = 8
        try:
            while start < end or pending:
                threads = max(1, sum(self._client.nthreads().values()))
                while start < end and len(pending) < 2 * threads:
                    count = min(size, -(-(end - start) // threads))
                    task = self._client.submit(play_job, job, count, start, pure=False)
                    pending.append((task, count, start))
                    start += count
                task, count, first = pending.popleft()
                played: Played = task.result()
                if played.faulty:
                    # Met again here, the fault points into the designer's own files.
                    done = sum(len(batch.seeds) for batch in played.batches)
                    yield from played.batches
                    yield from setup.simulation.run(count - done, 1, first + done)
                else:
                    fitting = int(count * TASK_SECONDS / max(played.seconds, 1e-6))
                    size = max(1, min(fitting, 8 * size, LARGEST_TASK))
                    yield from played.batches
        finally:
            for task, _, _ in pending:
                task.release()
