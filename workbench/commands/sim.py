"""`rulewright sim`"""

from pathlib import Path

import click

from rulewright.workbench.balance import options
from rulewright.workbench.balance.setups import Setup, load_version
from rulewright.workbench.commands.arguments import (
    format_option,
    game_argument,
    seed_option,
    values_option,
    with_option,
)


@click.command()
@game_argument
@options.games_option(2000, "How many games to play. The default is 2,000.")
@options.bot_option
@options.player_counts_option
@seed_option
@with_option
@values_option
@options.workers_option
@options.cluster_option
@options.report_option
@format_option
def sim(
    folder: Path,
    games: int,
    bots: tuple[str, ...],
    players: str | None,
    seed: int | None,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    workers: int | None,
    cluster: str | None,
    report_paths: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Let bots play many games, and report the balance.

    The luck is the same on every run unless --seed changes it. Ctrl-C reports the games finished so far.
    """
    version = load_version(folder, house_rules, given_settings)
    seatings = options.seatings(players, version.checked.manifest.player_counts, bots, seed)

    # Imported late, so that help and faults in the files never wait for the engine.
    from rulewright.workbench.balance.running import run_games
    from rulewright.workbench.balance.sim_report import sim_report
    from rulewright.workbench.balance.workers import game_runner

    setups = [Setup(version, seating) for seating in seatings]
    with game_runner(workers, cluster) as runner:
        runs, interrupted = options.until_interrupted(run_games(setup, games, runner) for setup in setups)
    options.deliver(sim_report(runs, interrupted), as_json, report_paths, interrupted)
