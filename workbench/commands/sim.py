"""`rulewright sim`"""

from pathlib import Path

import click

from rulewright.workbench.balance.setups import Setup, load_version
from rulewright.workbench.commands.arguments import game_argument, values_option, with_option
from rulewright.workbench.commands.simulating import SharedOptions, shared_options, until_interrupted


@click.command()
@game_argument
@with_option
@values_option
@shared_options(2000, "How many games to play. The default is 2,000.")
def sim(
    folder: Path,
    games: int,
    players: str | None,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    options: SharedOptions,
) -> None:
    """Let bots play many games, and report the balance.

    The luck is the same on every run unless --seed changes it. Ctrl-C reports the games finished so far.
    """
    version = load_version(folder, house_rules, given_settings)
    seatings = options.seatings(players, version.checked.manifest.player_counts)

    # Imported late, so that help and faults in the files never wait for the engine.
    from rulewright.workbench.balance.running import run_games
    from rulewright.workbench.balance.sim_report import sim_report
    from rulewright.workbench.balance.workers import at_work

    setups = [Setup(version, seating) for seating in seatings]
    with at_work(options.workers, options.cluster) as (runner, coach):
        runs, interrupted = until_interrupted(run_games(setup, games, runner, coach) for setup in setups)
    options.deliver(sim_report(runs, options.workers, interrupted), interrupted)
