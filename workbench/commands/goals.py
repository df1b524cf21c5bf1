"""`rulewright goals`"""

from dataclasses import replace
from functools import cache
from pathlib import Path

import click

from rulewright.dsl.diagnostics import Faults
from rulewright.workbench.balance.setups import Seating, Setup, load_version
from rulewright.workbench.commands.arguments import game_argument, values_option, with_option
from rulewright.workbench.commands.simulating import SharedOptions, player_counts_option, shared_options
from rulewright.workbench.goals.subjects import sound_goals


@click.command()
@game_argument
@with_option
@values_option
@shared_options(
    None,
    "Play exactly this many at each table. The default is 2,000, or 10,000 where that is too close to call.",
    player_counts_option("Judge the goals for only these numbers of players. The default is all."),
)
def goals(
    folder: Path,
    games: int | None,
    players: str | None,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    options: SharedOptions,
) -> None:
    """Judge a game's balance by the goals in its game.yaml.

    It exits with 1 if one is clearly missed, and not if that is too close to call. --bot plays for the goals that name
    no bot of their own.
    """
    version = load_version(folder, house_rules, given_settings)
    listed = sound_goals(version.checked, faults := Faults())
    faults.raise_any()
    seatings = options.seatings(players or "all", version.checked.manifest.player_counts)

    # Imported late, so that help and faults in the files never wait for the engine.
    from rulewright.workbench.balance.workers import at_work
    from rulewright.workbench.goals.judging import judge
    from rulewright.workbench.goals.report import goals_report, is_missed

    @cache
    def setup_for(seating: Seating) -> Setup:
        return Setup(version, seating)

    # A number of players that the game does not allow is refused here.
    for seating in seatings if players else ():
        setup_for(seating)
    plays = [
        (goal, setup_for(replace(seating, bots=(goal.bot.text,)) if goal.bot else seating))
        for goal in listed
        for seating in seatings
        if seating.players in goal.player_counts
    ]
    with at_work(options.workers, options.cluster) as (runner, coach):
        judgement = judge(plays, games, runner, coach, options.workers)
    options.deliver(goals_report(version, listed, judgement), judgement.interrupted)
    if is_missed(judgement):
        raise SystemExit(1)
