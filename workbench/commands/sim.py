"""`rulewright sim`"""

import json
import os
import shlex
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulewright.dsl import ContentError, check_game, read_game_files
from rulewright.workbench.arguments import (
    format_option,
    game_argument,
    players_option,
    seed_option,
    set_option,
    settings_from,
    with_option,
)
from rulewright.workbench.games import bundled_games

if TYPE_CHECKING:
    from rulewright.engine import Simulation

# Fixed, so that a run after an edit meets the same luck as the run before it.
DEFAULT_SEED = 0
MOST_GAMES = 1_000_000_000
MOST_WORKERS = 256
INTERRUPTED = 130


@click.command()
@game_argument
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    default=2000,
    metavar="N",
    help="How many games to play. The default is 2,000.",
)
@click.option(
    "--bot",
    default="guided",
    metavar="BOT[,BOT...]",
    help="guided (the default) or random, or a list with one for each seat.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, MOST_WORKERS),
    metavar="W",
    help="How many threads play. The default is one for each core. It does not change the results.",
)
@players_option
@seed_option
@with_option
@set_option
@format_option
def sim(
    folder: Path,
    games: int,
    bot: str,
    workers: int | None,
    players: int | None,
    seed: int | None,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    as_json: bool,
) -> None:
    """Let bots play many games, and report the balance.

    The luck is the same on every run unless --seed changes it. Ctrl-C reports the games finished so far.
    """
    checked = check_game(read_game_files(folder, house_rules))
    settings = settings_from(given_settings, checked.manifest)

    # Imported late, so that help and faults in the files never wait for the engine.
    from rulewright.engine import Game, Simulation, SimulationFault
    from rulewright.workbench.balance.printing import print_summary
    from rulewright.workbench.balance.running import run_games
    from rulewright.workbench.balance.summary import summarise

    names = [name.strip().lower() for name in bot.split(",")]
    bots = names if len(names) > 1 else names[0]
    simulation = Simulation(Game(checked), players, bots, DEFAULT_SEED if seed is None else seed, settings)
    try:
        run = run_games(simulation, games, workers or usable_cores())
    except SimulationFault as fault:
        command = _play_command(folder, simulation, fault.seed, house_rules, given_settings)
        advice = f"To watch that game, run:\n  {command}"
        raise ContentError(
            replace(d, hint=f"{d.hint}\n{advice}".strip()) for d in fault.diagnostics
        ) from None
    if run is None:
        click.echo("Interrupted before any game had finished.", err=True)
        raise SystemExit(INTERRUPTED)
    summary = summarise(simulation, settings, run)
    if as_json:
        click.echo(json.dumps(asdict(summary), indent=2))
    else:
        print_summary(summary)
    if run.interrupted:
        raise SystemExit(INTERRUPTED)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play_command(
    folder: Path, simulation: "Simulation", seed: int, house_rules: tuple[str, ...], settings: dict[str, str]
) -> str:
    game = folder.name if folder in bundled_games().values() else str(folder)
    words = ["rulewright", "play", game, "--players", str(simulation.players), "--seed", str(seed)]
    words += ["--seats", ",".join(simulation.bots if len(set(simulation.bots)) > 1 else simulation.bots[:1])]
    words += [word for rule in house_rules for word in ("--with", rule)]
    words += [word for name, value in settings.items() for word in ("--set", f"{name}={value}")]
    return shlex.join(words)
