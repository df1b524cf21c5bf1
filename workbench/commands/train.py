"""`rulewright train`"""

import json
from pathlib import Path

import click

from rulewright.dsl import check_game, read_game_files
from rulewright.dsl.diagnostics import printable
from rulewright.dsl.reading.bot_files import MOST_RUNS
from rulewright.dsl.reading.settings import card_settings
from rulewright.workbench.commands.arguments import (
    format_option,
    game_argument,
    seed_option,
    values_option,
    with_option,
)
from rulewright.workbench.commands.simulating import DEFAULT_SEED, MOST_WORKERS
from rulewright.workbench.console.page import Page
from rulewright.workbench.games import settings_from
from rulewright.workbench.process.interrupting import INTERRUPTED

MOST_DECISIONS = 10**12


@click.command()
@game_argument
@with_option
@values_option
@click.option(
    "--decisions",
    type=click.IntRange(1, MOST_DECISIONS),
    metavar="N",
    help="How many decisions each run trains for. The default is four times the usual training.",
)
@click.option(
    "--runs",
    type=click.IntRange(1, MOST_RUNS),
    metavar="R",
    help="How many separate runs the bot has. The default is 4, or as many as it had.",
)
@click.option("--afresh", is_flag=True, help="Start from nothing, and not from the game's present bot.")
@click.option(
    "--out",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="The bot file to write. The default is learned.bot in the game's folder.",
)
@seed_option
@click.option(
    "--workers",
    type=click.IntRange(1, MOST_WORKERS),
    metavar="W",
    help="How many threads train. The default is one for each core. It does not change the bot.",
)
@click.option("--cluster", metavar="ADDRESS", help="Train on the Dask cluster whose scheduler is there.")
@format_option
def train(
    folder: Path,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    decisions: int | None,
    runs: int | None,
    afresh: bool,
    out: Path | None,
    seed: int | None,
    workers: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Train the learned bot for longer, and write it to a file.

    The other commands then use that file. After Ctrl-C, the same command goes on from where it stopped.
    """
    checked = check_game(read_game_files(folder, (*house_rules, *card_settings(given_settings))))
    settings, seed = settings_from(given_settings, checked.manifest), DEFAULT_SEED if seed is None else seed

    # Imported late, so that help and faults in the files never wait for the engine.
    from rulewright.engine import Game
    from rulewright.workbench.process.cluster import cluster_client
    from rulewright.workbench.training.bot_file import destination, existing_bot, store, trained_longer
    from rulewright.workbench.training.strength import strength_of

    changes = [*(Path(rule).stem for rule in house_rules), *map("=".join, sorted(given_settings.items()))]
    path, game = destination(folder, changes, out), Game(checked, folder=folder)
    start = None if afresh else existing_bot(game, settings, path)
    try:
        with cluster_client(cluster) as client:
            bot = trained_longer(
                game,
                settings,
                start,
                decisions=decisions,
                seed=seed,
                runs=runs,
                workers=workers,
                client=client,
            )
    except KeyboardInterrupt:
        click.echo(printable(f"Interrupted, so {path} was not written."), err=True)
        raise SystemExit(INTERRUPTED) from None
    store(bot, path)
    strength = strength_of(bot, checked)
    if as_json:
        about = {"game": game.name, "file": str(path), "seed": seed, "afresh": start is None}
        click.echo(json.dumps(about | strength.as_json(), indent=2))
        return
    page = Page()
    for sentence in strength.sentences:
        page.paragraph(sentence)
    if strength.trouble:
        page.heading(strength.trouble)
        page.verbatim(strength.line)
    page.verbatim(f"Wrote {path}.", indent=0)
