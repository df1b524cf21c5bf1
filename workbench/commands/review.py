"""`rulewright review`"""

from pathlib import Path

import click

from rulewright.dsl import CallError
from rulewright.dsl.model.manifest import DECK_SUFFIX
from rulewright.workbench.balance.setups import Setup, Version, load_version
from rulewright.workbench.commands.arguments import game_argument, values_option, with_option
from rulewright.workbench.commands.simulating import SharedOptions, shared_options

_players_option = click.option(
    "--players",
    metavar="N[,N...]",
    default="all",
    help="The numbers of players to look at. The default is all. Cards and plans are judged at the largest.",
)


@click.command()
@game_argument
@with_option
@values_option
@shared_options(
    None, "How many games to measure the cards by. The default takes about a minute in all.", _players_option
)
def review(
    folder: Path,
    games: int | None,
    players: str,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    options: SharedOptions,
) -> None:
    """Say what is wrong with a game, worst first.

    It measures what each card is worth, and looks for unfair seats, dead choices and games that drag. With --with, it
    also says which findings the house rule mended or caused.
    """
    version = load_version(folder, house_rules, given_settings)
    base = None if all(map(_is_deck, house_rules)) else _without_house_rules(version)
    counts = version.checked.manifest.player_counts
    if base:
        plain = base.checked.manifest.player_counts
        counts = range(max(counts.start, plain.start), min(counts.stop, plain.stop)) or counts
    is_lineup = len(options.bots) > 1 and players == "all"
    seatings = options.seatings(str(min(len(options.bots), counts[-1])) if is_lineup else players, counts)
    if seatings[-1].has_search:
        raise CallError("A review plays too many games for `search`. Use `learned`, which is the default.")

    # Imported late, so that help and faults in the files never wait for the engine.
    from rulewright.workbench.balance.workers import at_work
    from rulewright.workbench.review.report import review_report
    from rulewright.workbench.review.reviewing import review_game

    *_, setup = (Setup(version, seating) for seating in seatings)
    with at_work(options.workers, options.cluster) as (runner, coach):
        setups = (
            coach.equally_adapted(Setup(base, seatings[-1]), setup) if base else [coach.with_usual_bot(setup)]
        )
        *before, after = (
            review_game(each, [s.players for s in seatings], games, runner, options.workers)
            for each in setups
        )
    options.deliver(review_report(after, before[0] if before else None), False)


def _is_deck(house_rule: str) -> bool:
    return house_rule.lower().endswith(DECK_SUFFIX)


def _without_house_rules(version: Version) -> Version:
    """It keeps any deck lists from outside the game, and the settings that it has a use for."""
    plain = load_version(version.folder, tuple(filter(_is_deck, version.house_rules)), {})
    names = {*plain.checked.manifest.options, *plain.checked.catalogue.cards}
    return plain.with_values(
        {name: text for name, text in version.given.items() if name.partition(".")[0] in names}
    )
