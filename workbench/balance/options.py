"""The options that `sim`, `compare` and `tune` share, and what they do with a finished report."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn, Protocol, TypeVar

import click

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import printable
from rulewright.workbench.balance.report_files import check_destination, write_report
from rulewright.workbench.balance.report_text import print_report
from rulewright.workbench.balance.sections import Report
from rulewright.workbench.balance.setups import Seating
from rulewright.workbench.commands.arguments import INTERRUPTED

# Fixed, so that a run after an edit meets the same luck as the run before it.
DEFAULT_SEED = 0
MOST_GAMES = 1_000_000_000
MOST_WORKERS = 256


class Interruptible(Protocol):
    @property
    def interrupted(self) -> bool: ...


Result = TypeVar("Result", bound=Interruptible)


def _bots(_context: click.Context, _: click.Parameter, names: str) -> tuple[str, ...]:
    return tuple(name.strip().lower() for name in names.split(","))


def _destinations(_context: click.Context, _: click.Parameter, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    for path in paths:
        check_destination(path)
    return paths


def games_option(default: int | None, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "--games", type=click.IntRange(1, MOST_GAMES), default=default, metavar="N", help=help
    )


bot_option = click.option(
    "--bot",
    "bots",
    default="guided",
    metavar="BOT[,BOT...]",
    callback=_bots,
    help="guided (the default), random, search or search:EFFORT, or a list with one for each seat.",
)
player_counts_option = click.option(
    "--players",
    metavar="N[,N...]",
    help="How many play. The default is the most allowed. A list, or `all`, plays each in turn.",
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(1, MOST_WORKERS),
    metavar="W",
    help="How many threads play. The default is one for each core. It does not change the results.",
)
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is there."
)
report_option = click.option(
    "--report",
    "report_paths",
    type=click.Path(path_type=Path, readable=False),
    multiple=True,
    metavar="FILE",
    callback=_destinations,
    help="Write the report to a .html, .json or .csv file too. Repeatable.",
)


def seatings(players: str | None, allowed: range, bots: tuple[str, ...], seed: int | None) -> list[Seating]:
    """One for each number of players that `--players` asks for, from fewest to most."""
    if players is None or players.lower() == "all":
        counts = list(allowed if players else allowed[-1:])
    elif re.fullmatch(r" *-?[0-9]{1,9} *(, *[0-9]{1,9} *)*", players):
        counts = sorted(set(map(int, players.split(","))))
    else:
        raise CallError(f"`--players` takes a number, a list such as 2,4 or `all`, not `{players}`.")
    return [Seating(count, bots, DEFAULT_SEED if seed is None else seed, counting=True) for count in counts]


def deliver(report: Report, as_json: bool, paths: Sequence[Path], interrupted: bool) -> None:
    try:
        if as_json:
            click.echo(json.dumps(report.as_json(), indent=2))
        else:
            print_report(report)
    finally:  # A pager that is closed early must not cost the files.
        for path in paths:
            write_report(report, path)
            click.echo(printable(f"Wrote {path}."), err=True)
    if interrupted:
        raise SystemExit(INTERRUPTED)


def until_interrupted(results: Iterable[Result | None]) -> tuple[list[Result], bool]:
    """The results up to the first that Ctrl-C cut short, and whether there was such a one."""
    found: list[Result] = []
    for result in results:
        found += [result] if result else []
        if not found:
            stop_with_nothing("any game")
        if result is None or result.interrupted:
            return found, True
    return found, False


def stop_with_nothing(what: str) -> NoReturn:
    click.echo(f"Interrupted before {what} had finished.", err=True)
    raise SystemExit(INTERRUPTED)
