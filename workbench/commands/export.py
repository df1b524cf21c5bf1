"""`rulewright export`"""

import sys
from pathlib import Path
from typing import Any

import click

from rulewright.dsl import CallError, check_game, read_game_files
from rulewright.dsl.diagnostics import printable
from rulewright.dsl.phrases import counted_cards
from rulewright.workbench.commands.arguments import game_argument, set_option, with_option
from rulewright.workbench.export.card_data import FORMATS, listed_cards
from rulewright.workbench.export.printing.orders import PRINT_FORMATS, Order, options_for, print_options
from rulewright.workbench.export.writing import write_export
from rulewright.workbench.games import settings_from


@click.command()
@game_argument
@click.option(
    "--to", "name", type=click.Choice([*FORMATS, *PRINT_FORMATS]), required=True, help="What to write."
)
@click.option("--out", type=click.Path(path_type=Path), metavar="PATH", help="Where to write it.")
@with_option
@set_option
@print_options
def export(
    folder: Path,
    name: str,
    out: Path | None,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    **given: Any,
) -> None:
    """Write a game's cards for paper, a virtual table or another program."""
    asked = options_for(name, given)
    if out is None and name in PRINT_FORMATS:
        raise CallError(f"`--to {name}` needs `--out PATH`.")
    game = check_game(read_game_files(folder, house_rules))
    settings = settings_from(given_settings, game.manifest)
    if out and name in PRINT_FORMATS:
        # Imported late, since it loads the engine and Typst.
        from rulewright.workbench.export.printing.jobs import print_game

        click.echo("\n".join(print_game(folder, game, settings, Order(name, out, **asked))))
        return
    content = FORMATS[name](game, listed := listed_cards(game, settings))
    if out is None:
        on_screen = sys.stdout.isatty()
        click.echo(
            printable(content.decode("utf-8-sig").replace("\r", "")) if on_screen else content, nl=False
        )
        return
    write_export(out, content)
    click.echo(printable(f"Wrote {counted_cards(list(listed.values()))} to {out}."))
