"""`rulewright odds`"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import click

from rulewright.dsl import CallError
from rulewright.workbench.commands.arguments import (
    format_option,
    game_argument,
    seed_option,
    set_option,
    with_option,
)
from rulewright.workbench.console.page import Page
from rulewright.workbench.games import settings_from
from rulewright.workbench.odds.effort import DEFAULT_SAMPLES, Effort
from rulewright.workbench.scenarios.script import DEFAULT_BUDGET
from rulewright.workbench.scenarios.suite import load_suite

MOST_POSITIONS = 50_000_000
MOST_SAMPLES = 1_000_000_000


@click.command()
@game_argument
@click.argument("scenario", required=False)
@click.option(
    "--bot",
    default="",
    metavar="BOT[,BOT...]",
    help="best, guided or random, or a list with one for each seat. The default is the question's own, or best.",
)
@click.option(
    "--budget",
    type=click.IntRange(1, MOST_POSITIONS),
    default=DEFAULT_BUDGET,
    metavar="N",
    help=f"How many positions to list before sampling instead. The default is {DEFAULT_BUDGET:,}.",
)
@click.option(
    "--samples",
    type=click.IntRange(2, MOST_SAMPLES),
    default=DEFAULT_SAMPLES,
    metavar="N",
    help=f"How many times to play it out past the budget. The default is {DEFAULT_SAMPLES:,}.",
)
@click.option("--players", type=int, metavar="N", help="Seat more players than the question does.")
@seed_option
@with_option
@set_option
@format_option
def odds(
    folder: Path,
    scenario: str | None,
    bot: str,
    budget: int,
    samples: int,
    players: int | None,
    seed: int | None,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    as_json: bool,
) -> None:
    """Work out exact probabilities from the real rules.

    A question is a scenario with an `odds` line. SCENARIO is a file, a tag or part of a name, and without it
    all the game's questions are answered.
    """
    suite = load_suite(folder, house_rules, [scenario] if scenario else [])
    settings = settings_from(given_settings, suite.game.manifest)
    if not any(found.odds for variant in suite.variants for found in variant.scenarios):
        which = f"that `{scenario}` picks out" if scenario else "of this game"
        raise CallError(
            f"No scenario {which} asks for odds. Give one a line such as `odds: p1 wins`, "
            "or `odds:` with any test or number."
        )

    # Imported late, so that help and faults in the files never wait for the engine.
    from rulewright.workbench.odds.asking import ask_all
    from rulewright.workbench.odds.display import print_figures
    from rulewright.workbench.odds.figures import figures_of

    bots = [name.strip().lower() for name in bot.split(",")] if bot else []
    answers = map(figures_of, ask_all(suite, settings, players, bots, Effort(budget, samples, seed or 0)))
    if as_json:
        # An exact fraction can have more digits than Python writes out by default.
        sys.set_int_max_str_digits(0)
        click.echo(json.dumps({"questions": list(map(asdict, answers))}, indent=2, default=str))
        return
    page = Page()
    for figures in answers:
        print_figures(figures, page)
