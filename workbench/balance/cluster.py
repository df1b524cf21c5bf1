"""Plays games on a Dask cluster. Workers are sent the game's text, so they need none of its files."""

import logging
import sys
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import version
from typing import Any

from rulewright.dsl import CallError, GameFiles, check_game
from rulewright.dsl.model.manifest import Setting
from rulewright.dsl.source import SourceFile
from rulewright.engine import Batch, Game, Simulation, SimulationFault
from rulewright.workbench.balance.setups import Seating, Setup

CONNECT_SECONDS = 10
# Long enough to hide the scheduler's overhead, and short enough that a lost task is no great loss.
TASK_SECONDS = 0.5
LARGEST_TASK = 50_000
SAME_SOFTWARE = "Install the same versions of Rulewright and Dask on the scheduler and on every worker."

Texts = tuple[tuple[str, str], ...]


class ClusterLost(KeyboardInterrupt):
    """Like Ctrl-C, this ends a run and keeps the games that were finished."""


@dataclass(frozen=True)
class Job:
    release: str
    own: Texts
    house_rules: Texts
    settings: tuple[tuple[str, Setting], ...]
    seating: Seating


@dataclass(frozen=True)
class Played:
    """`faulty` says that the rules failed in one of the games that follow those in the batches."""

    batches: list[Batch]
    seconds: float
    faulty: bool


@cache
def _release() -> str:
    return version("rulewright")


@lru_cache(maxsize=4)
def _simulation(job: Job) -> Simulation:
    if job.release != _release():
        raise CallError(f"A worker has Rulewright {_release()}, not {job.release}. {SAME_SOFTWARE}")
    own, rules = ({n: SourceFile(n, text) for n, text in texts} for texts in (job.own, job.house_rules))
    return job.seating.simulation(Game(check_game(GameFiles(own, rules))), dict(job.settings))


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
        from distributed import KilledWorker

        try:
            yield from self._run(setup, first, first + games)
        except (CancelledError, KilledWorker, OSError) as error:
            print(f"The cluster stopped answering ({type(error).__name__}).", file=sys.stderr)
            raise ClusterLost from error
        except (ImportError, RuntimeError) as error:
            raise CallError(f"The cluster could not play the game: {error}\n{SAME_SOFTWARE}") from error

    def _run(self, setup: Setup, start: int, end: int) -> Iterator[Batch]:
        files = setup.version.checked.files
        own, rules = (tuple((n, f.text) for n, f in part.items()) for part in (files.own, files.house_rules))
        job = Job(_release(), own, rules, tuple(setup.version.settings.items()), setup.seating)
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


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError as error:
        raise CallError("`--cluster` needs Dask. Run: pip install distributed") from error
    advice = "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
    try:
        # Given no address, Dask would start a cluster of its own, and given a bad one it fails noisily.
        get_address_host_port(address, strict=False)
    except (ValueError, NotImplementedError) as error:
        raise CallError(f"`{address}` is not the address of a cluster. {advice}") from error
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise CallError(f"Cannot reach a Dask scheduler at `{address}`. {advice}") from error
    # Dask logs tracebacks when a connection drops, which is reported here in a line.
    logging.disable(logging.ERROR)
    try:
        with client:
            if not client.nthreads():
                print("The cluster has no workers yet. Waiting for one; Ctrl-C gives up.", file=sys.stderr)
            yield Cluster(client)
    finally:
        logging.disable(logging.NOTSET)
