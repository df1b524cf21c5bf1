"""The options that the commands that measure balance share, and what they do with a finished report."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Any, NoReturn, Protocol, TypeVar

import click

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import printable
from rulewright.workbench.balance.report_files import check_destination, write_report
from rulewright.workbench.balance.report_text import print_report
from rulewright.workbench.balance.sections import Report
from rulewright.workbench.balance.setups import Seating
from rulewright.workbench.commands.arguments import format_option, seed_option
from rulewright.workbench.process.interrupting import INTERRUPTED

# Fixed, so that a run after an edit meets the same luck as the run before it.
DEFAULT_SEED = 0
MOST_GAMES = 1_000_000_000
MOST_WORKERS = 256

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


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


def player_counts_option(about: str) -> Decorator:
    return click.option("--players", metavar="N[,N...]", help=about)


_player_counts_option = player_counts_option(
    "How many play. The default is the most allowed. A list, or `all`, plays each in turn."
)
_bot_option = click.option(
    "--bot",
    "bots",
    default="learned",
    metavar="BOT[,BOT...]",
    callback=_bots,
    help="learned (the default), guided, random, search or search:EFFORT, or a list with one for each seat.",
)
_workers_option = click.option(
    "--workers",
    type=click.IntRange(1, MOST_WORKERS),
    metavar="W",
    help="How many threads train and play. The default is one for each core. It does not change the results.",
)
_cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Train and play on the Dask cluster whose scheduler is there."
)
_report_option = click.option(
    "--report",
    "report_paths",
    type=click.Path(path_type=Path, readable=False),
    multiple=True,
    metavar="FILE",
    callback=_destinations,
    help="Write the report to a .html, .md, .json or .csv file too. Repeatable.",
)


@dataclass(frozen=True)
class SharedOptions:
    bots: tuple[str, ...]
    seed: int | None
    workers: int | None
    cluster: str | None
    report_paths: tuple[Path, ...]
    as_json: bool

    def seating(self, players: int | None) -> Seating:
        return Seating(players, self.bots, DEFAULT_SEED if self.seed is None else self.seed, counting=True)

    def seatings(self, players: str | None, allowed: range) -> list[Seating]:
        """One for each number of players that `--players` asks for, from fewest to most."""
        if players is None or players.lower() == "all":
            return list(map(self.seating, allowed if players else allowed[-1:]))
        if not re.fullmatch(r" *-?[0-9]{1,9} *(, *[0-9]{1,9} *)*", players):
            raise CallError(f"`--players` takes a number, a list such as 2,4 or `all`, not `{players}`.")
        return list(map(self.seating, sorted(set(map(int, players.split(","))))))

    def deliver(self, report: Report, interrupted: bool) -> None:
        try:
            if self.as_json:
                click.echo(json.dumps(report.as_json(), indent=2))
            else:
                print_report(report)
        finally:  # A pager that is closed early must not cost the files.
            for path in self.report_paths:
                write_report(report, path)
                click.echo(printable(f"Wrote {path}."), err=True)
        if interrupted:
            raise SystemExit(INTERRUPTED)


def shared_options(
    games: int | None, about_games: str, players: Decorator = _player_counts_option
) -> Decorator:
    """The command is given `games`, `players`, and the rest as `options`."""
    games_option = click.option(
        "--games", type=click.IntRange(1, MOST_GAMES), default=games, metavar="N", help=about_games
    )
    playing = games_option, _bot_option, players, seed_option, _workers_option, _cluster_option

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathering(**given: Any) -> None:
            options = SharedOptions(*[given.pop(field.name) for field in fields(SharedOptions)])
            command(**given, options=options)

        for option in reversed((*playing, _report_option, format_option)):
            option(gathering)
        return gathering

    return decorate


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
