"""`rulewright new`"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from rulewright import workbench
from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import printable
from rulewright.dsl.reading.files import files_in, house_rules_of, refuse_outside_links
from rulewright.dsl.reading.sheets.grid import SHEET_SUFFIXES
from rulewright.workbench.console.spelling import as_command
from rulewright.workbench.games import find_game
from rulewright.workbench.importing import game_around
from rulewright.workbench.tooling.scaffold import with_tooling

STARTER = Path(workbench.__file__).parent / "starter"


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--from", "original", metavar="GAME_OR_CARDS", help="Copy this game, or build on this card list."
)
@click.option(
    "--column",
    "columns",
    metavar="HEADING=FIELD",
    multiple=True,
    help="What a column of the card list is: name, copies, id, text, another field, or none. Repeatable.",
)
@click.option("--encoding", metavar="NAME", default="", help="The card list's encoding, such as shift_jis.")
def new(folder: Path, original: str | None, columns: tuple[str, ...], encoding: str) -> None:
    """Start a game in a new or empty folder.

    It is a small working game to change into your own. Nothing is ever overwritten.
    """
    is_list = original is not None and Path(original).is_file() and Path(original).name != "game.yaml"
    if original and original.lower().endswith(SHEET_SUFFIXES) and not os.path.exists(original):
        raise CallError(f"There is no file called `{original}`.")
    if (columns or encoding) and not is_list:
        raise CallError("--column and --encoding are for a card list, so add `--from cards.csv`.")
    try:
        if folder.exists() and not (folder.is_dir() and all(map(_is_hidden, folder.iterdir()))):
            found = "is not empty" if folder.is_dir() else "is a file"
            raise CallError(
                f"{folder} {found}, so nothing was written. Choose a new name or an empty folder."
            )
        # Read in full first, since the new folder may lie inside the one that is copied.
        if original and is_list:
            imported = game_around(
                Path(original), folder.resolve().name, encoding, dict(map(_column, columns))
            )
            files, made, account = imported.files, f"a game around {original}", imported.account
        else:
            source = STARTER if original is None else find_game(original)
            files = {
                str(path.relative_to(source)): path.read_bytes() for path in _files_under(source, source)
            }
            made, account = "a small game" if original is None else f"a copy of {original}", []
        _write_all(with_tooling({folder / path: content for path, content in files.items()}, folder))
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise CallError(f"Cannot make a game in {folder}. {where}{error.strerror}.") from error
    for line in account:
        click.echo(printable(line))
    click.echo(printable(f"Made {made} in {folder}.") + " Start reading at game.yaml.\n\nThings to try:")
    for command, purpose in _next_commands(folder, has_rules=not is_list):
        click.echo(f"  {purpose}:\n    rulewright {printable(as_command(command))}")


def _column(given: str) -> tuple[str, str]:
    heading, _, meant = map(str.strip, given.rpartition("="))
    if not (heading and meant):
        raise CallError(f"`--column {given}` should be a heading and a field, as in `--column Karte=name`.")
    return heading, meant


def _is_hidden(path: Path) -> bool:
    """Hidden files belong to version control, editors and file managers, and not to the game."""
    return path.name.startswith(".")


def _files_under(folder: Path, game: Path) -> Iterator[Path]:
    paths = sorted(path for path in folder.iterdir() if not _is_hidden(path))
    refuse_outside_links(paths, game)
    for path in paths:
        # A link to a folder above it would never end.
        if path.is_dir() and not folder.resolve().is_relative_to(path.resolve()):
            yield from _files_under(path, game)
        elif path.is_file():
            yield path


def _write_all(files: dict[Path, bytes]) -> None:
    """Writes all or none. The files are made afresh, so those of a read-only install come out writable."""
    with ExitStack() as undo:
        for path, content in files.items():
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    undo.callback(_remove, parent)
            with path.open("xb") as file:
                undo.callback(_remove, path)
                file.write(content)
        undo.pop_all()


def _remove(path: Path) -> None:
    with suppress(OSError):
        (path.rmdir if path.is_dir() else path.unlink)()


def _next_commands(folder: Path, has_rules: bool) -> Iterator[tuple[list[str], str]]:
    # A name that starts with a dash would be taken for an option.
    game = os.path.join(os.curdir, folder) if str(folder).startswith("-") else str(folder)
    if has_rules:
        yield ["play", game], "Play it"
    yield ["check", game], "Look for mistakes after an edit"
    if not has_rules:
        yield ["export", game, "--to", "json"], "See how the cards were read"
        return
    if files_in(folder / "scenarios"):
        yield ["test", game], "Run its scenarios"
    yield ["sim", game], "Let bots measure its balance"
    if house_rules := house_rules_of(folder):
        yield ["sim", game, "--with", min(house_rules)], "See what a house rule changes"
