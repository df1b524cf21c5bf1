"""`rulewright tune`"""

import os
from pathlib import Path

import click

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import either, printable
from rulewright.dsl.reading.files import YAML_SUFFIXES
from rulewright.workbench.balance.parameters import read_parameters, read_target
from rulewright.workbench.balance.report_files import check_folder_of
from rulewright.workbench.balance.setups import Setup, load_version
from rulewright.workbench.commands.arguments import game_argument, players_option, values_option, with_option
from rulewright.workbench.commands.simulating import SharedOptions, shared_options, stop_with_nothing

MOST_TRIALS = 10_000


@click.command()
@game_argument
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="NAME=VALUES",
    help="An option or CARD.FIELD, with a range such as 4..7 or a list such as 2,4,8. Repeatable.",
)
@click.option(
    "--target", metavar="FIGURE=VALUE", help="What to aim at, such as p1=50%, decisions=40 or CARD.worth=0."
)
@click.option(
    "--measure", metavar="FIGURE", help="What to show, if there is no target. The default is a win rate."
)
@click.option(
    "--trials",
    type=click.IntRange(1, MOST_TRIALS),
    default=30,
    metavar="N",
    help="The most combinations to try. The default is 30. If there are more, it searches among them.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.yaml",
    help="Write the best values to a new house rule.",
)
@with_option
@values_option
@shared_options(
    None, "How many games each trial plays. The default is 2,000, or more for a card's worth.", players_option
)
def tune(
    folder: Path,
    vary: tuple[str, ...],
    target: str | None,
    measure: str | None,
    trials: int,
    out: Path | None,
    games: int | None,
    players: int | None,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    options: SharedOptions,
) -> None:
    """Try values for options or cards' fields, or search them for a target.

    The values nearest the target are measured again on fresh seeds, and given as a house rule.
    """
    if target is not None and measure is not None:
        raise CallError("--target names its own figure, so leave out --measure.")
    aim = measure if target is None else read_target(target)
    if out:
        _check_out(out, target)
    version = load_version(folder, house_rules, given_settings)
    parameters = read_parameters(vary, version)

    # Imported late, so that help and faults in the files never wait for the engine.
    from rulewright.workbench.balance.tune_report import house_rule_text, tune_report
    from rulewright.workbench.balance.tuning import tune_game
    from rulewright.workbench.balance.workers import at_work

    setup = Setup(version, options.seating(players))
    with at_work(options.workers, options.cluster) as (runner, coach):
        tuning = tune_game(setup, parameters, aim, games, trials, runner, coach, options.workers)
    if tuning is None:
        stop_with_nothing("any trial")
    try:
        options.deliver(tune_report(tuning), tuning.interrupted)
    finally:
        if out and tuning.confirmed:
            _write_new(out, house_rule_text(tuning, tuning.confirmed))
    if out and not tuning.confirmed:
        raise CallError(f"{out} was not written, since {tuning.figure.name} never came up.")


def _check_out(out: Path, target: str | None) -> None:
    if target is None:
        raise CallError("--out needs a --target, to say which values are best.")
    if out.suffix.lower() not in YAML_SUFFIXES:
        raise CallError(f"The name of a house rule ends in {either(YAML_SUFFIXES)}, unlike {out}.")
    if os.path.lexists(out):
        raise CallError(f"{out} is there already, and will not be overwritten. Choose another name.")
    check_folder_of(out)


def _write_new(out: Path, text: str) -> None:
    try:
        with out.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise CallError(f"Cannot write {out}: {error.strerror}.") from error
    click.echo(printable(f"Wrote {out}."), err=True)
