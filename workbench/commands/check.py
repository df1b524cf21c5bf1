"""`rulewright check`"""

import json
from pathlib import Path

import click

from rulewright.dsl import check_game, read_game_files
from rulewright.dsl.diagnostics import printable
from rulewright.workbench.arguments import (
    format_option,
    game_argument,
    set_option,
    settings_from,
    with_option,
)
from rulewright.workbench.fault_display import counted
from rulewright.workbench.scenarios.suite import check_suite


@click.command()
@game_argument
@with_option
@set_option
@format_option
def check(folder: Path, house_rules: tuple[str, ...], given_settings: dict[str, str], as_json: bool) -> None:
    """Find every fault in a game's files, without playing it."""
    # Scenarios are checked as they are written, since a house rule may well take away what they name.
    suite = check_suite(folder)
    game = check_game(read_game_files(folder, house_rules)) if house_rules else suite.game
    settings_from(given_settings, game.manifest)
    if as_json:
        click.echo(json.dumps({"diagnostics": []}))
        return
    read = counted(len(game.files.own) + len(game.files.house_rules), "file")
    held = counted(len(game.catalogue.cards), "card")
    held += f" and {counted(suite.size, 'scenario')}" if suite.size else ""
    click.echo(f"{printable(game.manifest.name)}: no faults in {read}, with {held}.")
