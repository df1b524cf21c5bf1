"""`rulewright schemas`"""

from pathlib import Path

import click

from rulewright.dsl import CallError, ContentError, read_game_files
from rulewright.dsl.diagnostics import printable
from rulewright.dsl.loading import read_content
from rulewright.dsl.phrases import counted
from rulewright.dsl.reading.files import files_in
from rulewright.dsl.whole_files import write_whole
from rulewright.workbench.games import find_game
from rulewright.workbench.tooling.editor_schemas import (
    MODELINE,
    SCHEMA_FOLDER,
    SCHEMA_FOR,
    SIGNATURE,
    modeline,
    schema_files,
)


@click.command()
@click.argument("name", metavar="DIR", type=click.Path(exists=True, path_type=Path))
@click.option("--check", "only_check", is_flag=True, help="Write nothing, and fail if they are out of date.")
def schemas(name: Path, only_check: bool) -> None:
    """Refresh the JSON Schemas that editors use for a game's YAML files."""
    folder = find_game(name)
    files = read_game_files(folder)
    content = read_content(files)
    # Faults in cards and rules are no obstacle: the schemas may be wanted to help mend them.
    if faults := [
        fault for fault in content.faults.found if fault.span.file.path == files.own["game.yaml"].path
    ]:
        raise ContentError(faults)
    wanted = {folder / path: made for path, made in schema_files(content.manifest).items()}
    try:
        stale = {path: made for path, made in wanted.items() if _ours(path) != made}
        if stale and only_check:
            raise click.ClickException(printable(f"Out of date: {', '.join(map(str, stale))}."))
        for path, made in stale.items():
            path.parent.mkdir(exist_ok=True)
            write_whole(path, made)
        unmarked = _without_modelines(folder)
    except OSError as error:
        raise CallError(f"Cannot refresh the schemas. {error.filename}: {error.strerror}.") from error
    done = f"Wrote {counted(len(stale), 'schema')} in" if stale else "The schemas are up to date in"
    click.echo(printable(f"{done} {folder / SCHEMA_FOLDER}."))
    if unmarked:
        click.echo("\nTo let editors find them, add this first line to each of these files:")
    for path in unmarked:
        click.echo(printable(f"  {path}\n    {modeline(path.relative_to(folder))}"))


def _ours(path: Path) -> bytes | None:
    """What an earlier run wrote there. Git may have changed its line ends."""
    found = path.read_bytes().replace(b"\r\n", b"\n") if path.exists() else None
    if (
        path.is_symlink()
        or path.parent.is_symlink()
        or (found is not None and SIGNATURE.encode() not in found)
    ):
        raise CallError(f"{path} was not made by Rulewright, so nothing was written. Move it away first.")
    return found


def _without_modelines(folder: Path) -> list[Path]:
    paths = [folder / "game.yaml", *(path for part in SCHEMA_FOR for path in files_in(folder / part))]
    return [path for path in paths if MODELINE.encode() not in path.read_bytes()]
