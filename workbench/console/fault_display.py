"""Prints diagnostics, in colour where there is a terminal."""

import re
from collections.abc import Sequence

import click

from rulewright.dsl import Diagnostic
from rulewright.dsl.phrases import counted

GUTTER = re.compile(r"^ +[0-9]* +(│|┌─.*)", re.MULTILINE)
UNDERLINE = re.compile(r"(?<= )\^+$", re.MULTILINE)


def show_diagnostic(diagnostic: Diagnostic, *, err: bool) -> None:
    title, _, rest = str(diagnostic).partition("\n")
    colour = "red" if diagnostic.severity == "error" else "yellow"
    rest = UNDERLINE.sub(lambda found: click.style(found[0], fg=colour, bold=True), rest)
    rest = GUTTER.sub(lambda found: click.style(found[0], fg="cyan"), rest)
    click.echo(f"{click.style(title, fg=colour, bold=True)}\n{rest}\n", err=err)


def show_diagnostics(diagnostics: Sequence[Diagnostic], *, err: bool) -> None:
    for diagnostic in diagnostics:
        show_diagnostic(diagnostic, err=err)
    click.echo(f"{counted(len(diagnostics), 'fault')} found.", err=err)
