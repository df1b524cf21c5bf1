"""The `rulewright` command. Exit 0 is success, 1 a fault in the content, and 2 a wrong call."""

import json
import os
import sys
from importlib import import_module
from typing import Any

import click

from rulewright.dsl import CallError, ContentError
from rulewright.dsl.diagnostics import printable, suggest
from rulewright.dsl.reading.settings import SET_RULE
from rulewright.workbench.commands.arguments import wants_json
from rulewright.workbench.commands.examples import examples_for
from rulewright.workbench.console.fault_display import show_diagnostics
from rulewright.workbench.process.collector import collect_seldom
from rulewright.workbench.process.full_disk import reporting_a_full_disk
from rulewright.workbench.process.interrupting import watch_for_interrupts

COMMANDS = (
    "new",
    "check",
    "describe",
    "test",
    "review",
    "sim",
    "compare",
    "tune",
    "goals",
    "train",
    "odds",
    "play",
    "serve",
    "replay",
    "export",
    "schemas",
    "lsp",
)


class Commands(click.Group):
    """Loads a command only when it is called, so that `check` never waits for the engine."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            ctx.fail(f"There is no command called `{printable(cmd_name)}`. {suggest(cmd_name, COMMANDS)}")
        command: click.Command = getattr(import_module(f"rulewright.workbench.commands.{cmd_name}"), cmd_name)
        command.epilog = examples_for(cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CallError as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(2)
        except ContentError as error:
            if wants_json(ctx):
                click.echo(
                    json.dumps({"diagnostics": [found.as_json() for found in error.diagnostics]}, indent=2)
                )
            else:
                show_diagnostics(error.diagnostics, err=ctx.invoked_subcommand != "check")
            ctx.exit(2 if all(found.span.file.path == SET_RULE for found in error.diagnostics) else 1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulewright")
def rulewright() -> None:
    """Check, test, play and measure tabletop games that are written as data.

    GAME is a folder, or the name of a bundled game. Start with `rulewright new my-game`.
    """


def main() -> None:
    watch_for_interrupts()
    collect_seldom()
    # Nothing here multiplies large matrices, and OpenBLAS's threads spin on the other cores as it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a file or a pipe its local code page, which would lose most of the world's letters.
        encoding = None if stream.isatty() or os.environ.get("PYTHONIOENCODING") else "utf-8"
        # A console that cannot show an arrow or a box line should still show the rest.
        stream.reconfigure(encoding=encoding, errors="replace")  # type: ignore[union-attr]
    with reporting_a_full_disk():
        rulewright(prog_name="rulewright")
