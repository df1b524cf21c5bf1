"""Trains on a Dask cluster, with one task for each run."""

import time
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any
from uuid import uuid4

from rulewright.dsl import ContentError
from rulewright.engine import Game
from rulewright.engine.bots.learned.bot import Program, Progress, RunOrder, RunResult, Trainer, on_threads
from rulewright.workbench.process.cluster import SentGame, for_sending, reporting_failures

SECONDS_BETWEEN_REPORTS = 0.25


def carry_out(game: SentGame, order: RunOrder, topic: str) -> RunResult | None:
    """Runs on a worker, and tells the topic how far it is. It gives None if the rules fail."""
    from distributed import get_worker

    worker: Any = get_worker()
    task, reported = worker.state.tasks[worker.get_current_task()], 0.0

    def report(done: int, _: int) -> None:
        nonlocal reported
        # Dask cannot stop a task that nobody waits for any more, and a run may take hours.
        if task.state == "cancelled":
            raise CancelledError
        if time.monotonic() > reported + SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            worker.log_event(topic, [str(order.seed), done])

    with suppress(ContentError, CancelledError):
        [result] = on_threads(worker.state.nthreads, report)(Game(game.checked()).program, [order])
        return result
    return None


def on_cluster(client: Any, progress: Progress) -> Trainer:
    def trainer(program: Program, orders: Sequence[RunOrder]) -> list[RunResult]:
        game, topic = for_sending(program.game.files), f"rulewright-training-{uuid4().hex}"
        whole, done = sum(order.decisions for order in orders), dict[str, int]()

        def note(event: tuple[float, tuple[str, int]]) -> None:
            _, (run, decisions) = event
            done[run] = decisions
            progress(sum(done.values()), whole)

        def result_of(task: Any, order: RunOrder) -> RunResult:
            with reporting_failures():
                result: RunResult | None = task.result()
            # Met again here, a fault points into the designer's own files.
            return result or next(iter(on_threads(1)(program, [order])))

        with reporting_failures():
            client.subscribe_topic(topic, note)
            tasks = [client.submit(carry_out, game, order, topic, pure=False) for order in orders]
        try:
            return list(map(result_of, tasks, orders))
        finally:
            for task in tasks:
                task.release()

    return trainer
