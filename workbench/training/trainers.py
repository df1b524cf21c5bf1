"""Trainers that say what they are doing, on standard error. One that is never called says nothing."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.phrases import counted
from rulewright.engine.bots.learned.bot import (
    Program,
    RunOrder,
    RunResult,
    Trainer,
    checkpoint_of,
    on_threads,
)
from rulewright.engine.cores import usable_cores
from rulewright.workbench.training.cluster import on_cluster


def shown_trainer(workers: int | None = None, client: Any = None, *, to: str = "these rules") -> Trainer:
    """It trains on so many threads, by default one for each core, or on the cluster of this Dask client."""

    def trainer(program: Program, orders: Sequence[RunOrder]) -> list[RunResult]:
        doing = f"Adapting the bot to {to}" if orders[0].start else f"Training a bot afresh for {to}"
        return train_with_bar(program, orders, doing, workers, client)

    return trainer


def quiet_trainer(
    workers: int | None, client: Any, progress: Callable[[int, int], None] = lambda *_: None
) -> Trainer:
    """For training that is a small part of something with a bar of its own."""
    return on_cluster(client, progress) if client else on_threads(workers or usable_cores(), progress)


def train_with_bar(
    program: Program, orders: Sequence[RunOrder], doing: str, workers: int | None, client: Any
) -> list[RunResult]:
    """Only a terminal shows the bar."""
    whole = sum(order.decisions for order in orders)
    effort = f"{counted(len(orders), 'run')} of {counted(orders[0].decisions, 'decision')}"
    click.echo(printable(f"{doing}: {effort} against itself."), err=True)
    columns = "Training", BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    task = bar.add_task("", total=whole)

    def show(done: int, _: int) -> None:
        bar.update(task, completed=done)

    def has_checkpoints() -> bool:
        return any(os.path.isfile(checkpoint_of(program, order).path) for order in orders)

    if has_checkpoints():
        click.echo("It goes on from where it was stopped.", err=True)
    try:
        with bar if sys.stderr.isatty() else nullcontext():
            return list(quiet_trainer(workers, client, show)(program, orders))
    except KeyboardInterrupt:
        if has_checkpoints():
            click.echo("The training so far is kept. Give the same command again to go on.", err=True)
        raise
