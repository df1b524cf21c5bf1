"""`rulewright export`"""

from pathlib import Path

import click

from rulewright.dsl import CallError, check_game, read_game_files
from rulewright.dsl.diagnostics import printable
from rulewright.workbench.arguments import game_argument, with_option
from rulewright.workbench.exporting.card_data import listed_cards
from rulewright.workbench.exporting.formats import FORMATS
from rulewright.workbench.exporting.writing import write_export
from rulewright.workbench.fault_display import counted


@click.command()
@game_argument
@click.option("--to", "name", type=click.Choice(list(FORMATS)), required=True, help="What to write.")
@click.option("--out", type=click.Path(path_type=Path), metavar="PATH", help="Where to write it.")
@with_option
def export(folder: Path, name: str, out: Path | None, house_rules: tuple[str, ...]) -> None:
    """Write a game's cards for another program."""
    chosen = FORMATS[name]
    if out is None and not chosen.is_text:
        raise CallError(f"`--to {name}` needs `--out PATH`.")
    game = check_game(read_game_files(folder, house_rules))
    content = chosen.write(game)
    if out is None:
        on_screen = click.get_text_stream("stdout").isatty()
        click.echo(
            printable(content.decode("utf-8-sig").replace("\r", "")) if on_screen else content, nl=False
        )
        return
    write_export(out, content)
    click.echo(printable(f"Wrote {counted(len(listed_cards(game)), 'card')} to {out}."))
