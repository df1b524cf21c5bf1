"""Plays a simulation into a tally, with a progress bar, until it is done or interrupted."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from rulewright.engine import Batch
from rulewright.engine.simulation.counts import Counts
from rulewright.workbench.balance.coaching import Coach
from rulewright.workbench.balance.notable_games import Notable, with_notable_games
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.tally import Tally, tally_of
from rulewright.workbench.balance.terms import BatchTerms, terms_of
from rulewright.workbench.balance.workers import Runner


@dataclass(frozen=True)
class Run:
    """All that is kept of some games. It is replaced whole, so Ctrl-C never leaves a batch half counted."""

    setup: Setup
    tally: Tally
    notable: Notable
    counts: Counts | None
    seconds: float = 0.0
    interrupted: bool = False


def with_batch(run: Run | None, setup: Setup, batch: Batch, terms: BatchTerms | None = None) -> Run:
    terms = terms or terms_of(batch, setup.columns)
    tally = tally_of(batch, terms, len(setup.columns.endings), setup.runs)
    notable = with_notable_games(run.notable if run else {}, batch, setup.columns.of_game)
    counts = run.counts + batch.counts if run and run.counts and batch.counts else batch.counts
    return Run(setup, run.tally + tally if run else tally, notable, counts)


@contextmanager
def progress_bar(total: int, doing: str = "Playing") -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each further number of games. Only a terminal shows the bar."""
    columns = doing, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    progress = Progress(*columns, console=Console(stderr=True), transient=True)
    task = progress.add_task("", total=total)
    with progress if sys.stderr.isatty() else nullcontext():
        yield lambda games: progress.advance(task, games)


def played_on(run: Run | None, setup: Setup, batches: Iterable[Batch], advance: Callable[[int], None]) -> Run:
    for batch in batches:
        run = with_batch(run, setup, batch)
        advance(len(batch.seeds))
    assert run is not None
    return run


def run_games(setup: Setup, games: int, runner: Runner, coach: Coach) -> Run | None:
    """Ctrl-C keeps the games that were finished, and gives None if there were none."""
    run = None
    with suppress(KeyboardInterrupt):
        setup = coach.with_usual_bot(setup)
        with progress_bar(games) as advance:
            began = time.perf_counter()
            for batch in runner(setup, games, 0):
                run = replace(with_batch(run, setup, batch), seconds=time.perf_counter() - began)
                advance(len(batch.seeds))
    return run and replace(run, interrupted=run.tally.games < games)
