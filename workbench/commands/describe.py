"""`rulewright describe`"""

import json
from pathlib import Path

import click

from rulewright.dsl import read_game_files
from rulewright.workbench.commands.arguments import format_option, game_argument, set_option, with_option
from rulewright.workbench.describe.display import print_in_full, print_overview
from rulewright.workbench.describe.index import Glossary


@click.command()
@game_argument
@click.argument("name", required=False)
@with_option
@set_option
@format_option
def describe(
    folder: Path,
    name: str | None,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    as_json: bool,
) -> None:
    """List what a card or house rule can hook, read and replace.

    With NAME, which may be a card's id, show that one thing in full and all that hooks or uses it.
    """
    glossary = Glossary(read_game_files(folder, house_rules), folder, given_settings)
    if name is None and as_json:
        click.echo(json.dumps(glossary.as_json(), indent=2))
    elif name is None:
        print_overview(glossary)
    elif as_json:
        found = [glossary.in_full_as_json(term) for term in glossary.look_up(name)]
        click.echo(json.dumps({"matches": found}, indent=2))
    else:
        print_in_full(glossary.look_up(name), glossary)
