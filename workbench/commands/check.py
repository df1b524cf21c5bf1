"""`rulewright check`"""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from rulewright.dsl import CallError, Diagnostic
from rulewright.dsl.diagnostics import printable
from rulewright.dsl.phrases import counted, counted_cards
from rulewright.workbench.checking.folders import check_folder, distinct
from rulewright.workbench.checking.formats import github_annotation, sarif_log
from rulewright.workbench.commands.arguments import seed_option, set_option, with_option
from rulewright.workbench.console.fault_display import show_diagnostic
from rulewright.workbench.games import find_game, settings_from
from rulewright.workbench.process.collector import kept_until_exit


@dataclass(frozen=True)
class Request:
    house_rules: tuple[str, ...]
    given_settings: dict[str, str]
    games: int | None
    seed: int | None
    save_to: Path
    is_only_check: bool


@dataclass(frozen=True)
class Verdict:
    diagnostics: list[Diagnostic]
    summary: str
    played: dict[str, object] | None = None


@click.command()
@click.argument("names", metavar="GAME...", nargs=-1)
@click.option(
    "--all", "search", is_flag=True, help="Check every game inside these folders, or inside this one."
)
@with_option
@set_option
@click.option(
    "--play",
    "games",
    type=click.IntRange(1),
    metavar="N",
    help="Also let bots play N games at each player count, with each house rule.",
)
@seed_option
@click.option(
    "--save-to",
    type=click.Path(path_type=Path, file_okay=False),
    default="failed-games",
    metavar="DIR",
    help="Where --play saves a game that fails. The default is failed-games.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--watch", is_flag=True, help="Check again at every save, until Ctrl-C.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "github", "sarif"]),
    default="text",
    help="How to print.",
)
def check(
    names: tuple[str, ...],
    search: bool,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    games: int | None,
    seed: int | None,
    save_to: Path,
    strict: bool,
    watch: bool,
    form: str,
) -> None:
    """Find every fault in a game's files, and what is legal but surely wrong."""
    if not (names or search):
        raise click.UsageError(
            "Missing argument 'GAME'. For the game in this folder, write `rulewright check .`"
        )
    if seed is not None and not games:
        raise CallError("--seed is for the games of --play, so add `--play N`.")
    found = [game for name in names or ["."] for game in (_games_in(name) if search else [find_game(name)])]
    folders = list({folder.resolve(): folder for folder in found}.values())
    request = Request(house_rules, given_settings, games, seed, save_to, not watch and len(folders) == 1)
    run = partial(_run, folders, request, form)
    if not watch:
        severities = {diagnostic.severity for diagnostic in run()}
        sys.exit(int("error" in severities or (strict and "warning" in severities)))

    from rulewright.workbench.checking.watching import each_save

    with suppress(KeyboardInterrupt):
        for number, _ in enumerate(
            each_save(folders, [path for path in map(Path, house_rules) if path.is_file()])
        ):
            click.clear()
            try:
                run()
            except CallError as error:
                # Later on, it is an edit that took something away, and the next may bring it back.
                if not number:
                    raise
                click.echo(f"Error: {printable(str(error))}", err=True)
            click.echo("Watching for changes. Ctrl-C stops.", err=True)


def _games_in(name: str) -> list[Path]:
    """Hidden folders and Python's environments hold other people's games."""
    found = []
    for parent, folders, files in os.walk(name):
        found += [Path(parent)] * ("game.yaml" in files)
        folders[:] = [] if "pyvenv.cfg" in files else sorted(f for f in folders if not f.startswith("."))
    if not found:
        raise CallError(f"There is no game.yaml in `{name}`, or in any folder inside it.")
    return found


def _run(folders: Sequence[Path], request: Request, form: str) -> list[Diagnostic]:
    verdicts = []
    for folder in folders:
        verdicts.append(verdict := _verdict(folder, request))
        if form == "text":
            _show(verdict)
    diagnostics = [diagnostic for verdict in verdicts for diagnostic in verdict.diagnostics]
    if form == "json":
        document: dict[str, object] = {"diagnostics": [diagnostic.as_json() for diagnostic in diagnostics]}
        document |= (
            {"played": [verdict.played for verdict in verdicts if verdict.played]} if request.games else {}
        )
        click.echo(json.dumps(document, indent=2))
    elif form == "sarif":
        click.echo(json.dumps(sarif_log(diagnostics), indent=2))
    elif form == "github":
        # No summary, since a runner would obey a command that was hidden in a game's name.
        for diagnostic in diagnostics:
            click.echo(github_annotation(diagnostic))
    return diagnostics


def _show(verdict: Verdict) -> None:
    for found in verdict.diagnostics:
        if found.severity == "note":
            click.echo(printable(f"note[{found.code}]: {found.span}: {found.message}"))
        else:
            show_diagnostic(found, err=False)
    click.echo(printable(verdict.summary))


def _verdict(folder: Path, request: Request) -> Verdict:
    # One check after another would leave too much garbage to keep.
    with kept_until_exit() if request.is_only_check else nullcontext():
        findings = check_folder(folder, request.house_rules)
    diagnostics = findings.diagnostics
    if not findings.variants:
        return Verdict(diagnostics, f"{folder}: {' and '.join(_tallies(diagnostics))} found.")
    game, played = findings.variants[0], None
    settings = settings_from(request.given_settings, game.manifest)
    extent = f"in {counted(len(game.files.own) + len(game.files.house_rules), 'file')}"
    unwritten = {board.zone.holds for board in game.manifest.boards.values() if board.grows}
    cards = (card for card in game.catalogue.cards.values() if card.kind.name not in unwritten)
    extent += f", with {counted_cards([card.copies for card in cards])}"
    extent += f" and {counted(findings.scenarios, 'scenario')}." if findings.scenarios else "."
    if request.games:
        from rulewright.workbench.checking.bot_play.running import playtest  # It loads the engine.

        result = playtest(
            findings.variants, request.games, request.seed or 0, settings, request.save_to, _announce
        )
        diagnostics = distinct([*diagnostics, *result.diagnostics])
        saves = list(map(str, result.saves))
        played = {"game": str(folder), "games": result.games, "failed": result.failed, "saves": saves}
        extent += f" Bots played {counted(result.games, 'game')}, and {result.failed or 'none'} failed."
    return Verdict(
        diagnostics, f"{game.manifest.name}: {' and '.join(_tallies(diagnostics))} {extent}", played
    )


def _tallies(diagnostics: Sequence[Diagnostic]) -> Iterator[str]:
    counts = Counter(diagnostic.severity for diagnostic in diagnostics)
    yield counted(counts["error"], "fault") if counts["error"] else "no faults"
    if counts["warning"]:
        yield counted(counts["warning"], "warning")


def _announce(text: str) -> None:
    if sys.stderr.isatty():
        click.echo(printable(text), err=True)
