"""`rulewright test`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.phrases import counted
from rulewright.workbench.commands.arguments import format_option, game_argument, set_option, with_option
from rulewright.workbench.console.fault_display import show_diagnostic
from rulewright.workbench.games import settings_from
from rulewright.workbench.process.collector import kept_until_exit
from rulewright.workbench.scenarios.suite import load_suite

if TYPE_CHECKING:
    from rulewright.workbench.scenarios.running import Report, Result

TRACE_LINES_SHOWN = 40


@click.command()
@game_argument
@with_option
@set_option
@click.option(
    "--only", multiple=True, metavar="TEXT", help="Run only this file, tag or part of a name. Repeatable."
)
@click.option("--trace", "tracing", is_flag=True, help="Show all that happens in each scenario.")
@format_option
def test(
    folder: Path,
    house_rules: tuple[str, ...],
    given_settings: dict[str, str],
    only: tuple[str, ...],
    tracing: bool,
    as_json: bool,
) -> None:
    """Run a game's scenarios, and list the card effects that none of them reached."""
    with kept_until_exit():
        suite = load_suite(folder, house_rules, only)
        # Faults in the files need not wait for the engine to load.
        from rulewright.workbench.scenarios.running import run_suite
    report = run_suite(suite, settings_from(given_settings, suite.game.manifest))
    if as_json:
        click.echo(json.dumps(_as_json(report, tracing), indent=2))
    else:
        for result in report.results if tracing else report.failed:
            _show(result, tracing)
        if not only:
            _show_unreached(report)
        passed = len(report.results) - len(report.failed)
        click.echo(
            f"{counted(len(report.results), 'scenario')}: {passed:,} passed, {len(report.failed):,} failed."
        )
        if not report.results:
            click.echo(f"Write some in a file such as {folder / 'scenarios' / 'basics.yaml'}.")
    if report.failed:
        raise click.exceptions.Exit(1)


def _show(result: "Result", whole_trace: bool) -> None:
    verdict, colour = ("passed", "green") if result.passed else ("FAILED", "red")
    click.echo(f"{click.style(verdict, fg=colour, bold=True)} {printable(result.name)}")
    if result.failure:
        show_diagnostic(result.failure, err=False)
    skipped = 0 if whole_trace else max(0, len(result.trace) - TRACE_LINES_SHOWN)
    if skipped:
        click.echo(f"  ({counted(skipped, 'earlier line')} left out. `--trace` shows them.)")
    click.echo("".join(f"  {line}\n" for line in result.trace[skipped:]))


def _show_unreached(report: "Report") -> None:
    if report.unreached:
        click.echo(
            f"No scenario reached {len(report.unreached):,} of {counted(report.effects, 'card effect')}:"
        )
    elif report.effects:
        click.echo(f"Every card effect was reached ({report.effects:,} in all).")
    for effect in report.unreached:
        click.echo(printable(f"  {effect.span.file.path}:{effect.span.line}  {effect.card}: {effect.text}"))


def _as_json(report: "Report", tracing: bool) -> dict[str, object]:
    scenarios = [
        {
            "name": result.name,
            "file": result.span.file.path,
            "line": result.span.line,
            "covers": result.covers,
            "passed": result.passed,
            "failure": result.failure.as_json() if result.failure else None,
            "trace": result.trace if tracing or result.failure else [],
        }
        for result in report.results
    ]
    return {
        "passed": len(report.results) - len(report.failed),
        "failed": len(report.failed),
        "scenarios": scenarios,
        "effects": report.effects,
        "unreached": [effect.as_json() for effect in report.unreached],
    }
