"""Trains on a Dask cluster, with one task for each run."""

import time
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import compress
from typing import Any
from uuid import uuid4

from rulewright.dsl import ContentError
from rulewright.engine import Game
from rulewright.engine.bots.learned.bot import (
    Program,
    Progress,
    RunOrder,
    RunResult,
    Trainer,
    checkpoint_of,
    on_threads,
)
from rulewright.workbench.process.cluster import SentGame, for_sending, reporting_failures

SECONDS_BETWEEN_REPORTS = 0.25
SECONDS_TO_FETCH = 2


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
        program = Game(game.checked()).program
        [result] = on_threads(worker.state.nthreads, report)(program, [order])
        checkpoint_of(program, order).remove()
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
            result = result or next(iter(on_threads(1)(program, [order])))
            checkpoint_of(program, order).write(result.as_arrays())
            return result

        kept = [RunResult.kept_in(checkpoint_of(program, order).read()) for order in orders]
        done.update((str(order.seed), order.decisions) for order in compress(orders, kept))
        with reporting_failures():
            client.subscribe_topic(topic, note)
            tasks: list[Any] = [
                None if result else client.submit(carry_out, game, order, topic, pure=False)
                for order, result in zip(orders, kept, strict=True)
            ]
        try:
            return [
                result or result_of(task, order)
                for result, task, order in zip(kept, tasks, orders, strict=True)
            ]
        except KeyboardInterrupt:
            for task, order in zip(tasks, orders, strict=True):
                with suppress(CancelledError, OSError, RuntimeError):
                    if task and task.status == "finished" and (result := task.result(SECONDS_TO_FETCH)):
                        checkpoint_of(program, order).write(result.as_arrays())
            raise
        finally:
            for task in filter(None, tasks):
                task.release()

    return trainer
