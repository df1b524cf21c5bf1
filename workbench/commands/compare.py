"""`rulewright compare`"""

from pathlib import Path

import click

from rulewright.dsl import CallError
from rulewright.workbench.balance.setups import Setup, load_version
from rulewright.workbench.commands.arguments import game_argument, named_values, values_option, with_option
from rulewright.workbench.commands.simulating import SharedOptions, shared_options, until_interrupted
from rulewright.workbench.games import find_game


@click.command()
@game_argument
@click.argument("other", metavar="[CHANGED_GAME]", required=False)
@with_option
@values_option
@click.option(
    "--base-with", multiple=True, metavar="HOUSE_RULE", help="Add a house rule to both versions. Repeatable."
)
@click.option(
    "--base-set",
    multiple=True,
    metavar="NAME=VALUE",
    callback=named_values,
    help="Change an option or a card's field in both versions. Repeatable.",
)
@click.option(
    "--measure",
    metavar="FIGURE",
    help="What the verdict is about: a side, character, seat, report, event or CARD.worth. The default is a win rate.",
)
@shared_options(
    None, "Play exactly this many of each. The default is 10,000, or fewer once a rate has clearly moved."
)
def compare(
    folder: Path,
    other: str | None,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    base_with: tuple[str, ...],
    base_set: dict[str, str],
    measure: str | None,
    games: int | None,
    players: str | None,
    options: SharedOptions,
) -> None:
    """Say whether a change helps or hurts.

    Bots play GAME as it is, and with the change, on the same seeds. The change is given by --with, --set or a
    second folder.
    """
    if other is None and not house_rules and not given_settings:
        raise CallError("There is no change to compare. Give one with --with, --set or a second game folder.")
    base = load_version(folder, base_with, base_set)
    changed_folder = folder if other is None else find_game(other)
    changed = load_version(changed_folder, (*base_with, *house_rules), base_set | given_settings)
    one, two = (version.checked.manifest.player_counts for version in (base, changed))
    shared = range(max(one.start, two.start), min(one.stop, two.stop))
    # With no number in common, the changed version will say why it cannot take the base's.
    seatings = options.seatings(players, shared or one)

    # Imported late, so that help and faults in the files never wait for the engine.
    from rulewright.workbench.balance.compare_report import compare_report
    from rulewright.workbench.balance.comparing import compare_games
    from rulewright.workbench.balance.workers import at_work

    pairs = [(Setup(base, seating), Setup(changed, seating)) for seating in seatings]
    with at_work(options.workers, options.cluster) as (runner, coach):
        found, interrupted = until_interrupted(
            compare_games(pair, measure, games, runner, coach, len(pairs), options.workers) for pair in pairs
        )
    options.deliver(compare_report(found, interrupted), interrupted)
