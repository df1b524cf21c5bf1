"""What `export` can be asked to print. Nothing here loads the engine or Typst."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import either
from rulewright.dsl.model.manifest import Size
from rulewright.dsl.reading.print_plan import SIZE_HINT, SIZES, read_size
from rulewright.workbench.export.printing.pages import PAPERS

MOST_BLEED = 10
# The options that each format takes.
PRINT_FORMATS = {
    "pdf": ("paper", "size", "bleed", "backs", "changed"),
    "png": ("size", "bleed", "backs", "changed"),
    "tts": ("size", "changed", "url"),
}


@dataclass(frozen=True)
class Order:
    format: str
    out: Path
    paper: str = "a4"
    size: Size = SIZES["poker"]
    bleed: float = 0
    backs: bool = False
    changed: bool = False
    url: str = ""


def _size(_context: click.Context, _: click.Parameter, text: str | None) -> Size | None:
    size = read_size(text) if text is not None else None
    if text is not None and size is None:
        raise click.BadParameter(SIZE_HINT)
    return size


def _bleed(_context: click.Context, _: click.Parameter, bleed: float | None) -> float | None:
    if bleed is not None and not 0 <= bleed <= MOST_BLEED:
        raise click.BadParameter(f"Bleed is from 0 to {MOST_BLEED} millimetres.")
    return bleed


def print_options(command: Callable[..., None]) -> Callable[..., None]:
    papers = click.Choice(list(PAPERS), case_sensitive=False)
    options = (
        click.option("--paper", type=papers, help="The paper of a PDF. The default is a4."),
        click.option("--size", metavar="SIZE", callback=_size, help="Of cards, such as bridge or 60x90."),
        click.option(
            "--bleed", type=float, metavar="MM", callback=_bleed, help="Print past the cut by this."
        ),
        click.option("--backs", is_flag=True, help="Add backs, lined up for two-sided printing."),
        click.option("--changed", is_flag=True, help="Print only what --with and --set change."),
        click.option(
            "--url", metavar="URL", help="Where the pictures for Tabletop Simulator will be hosted."
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def options_for(format_: str, given: dict[str, Any]) -> dict[str, Any]:
    """Those of `print_options` that were given, all of which the format must take."""
    asked = {name: value for name, value in given.items() if value}
    for name in asked:
        if name not in PRINT_FORMATS.get(format_, ()):
            users = [other for other, names in PRINT_FORMATS.items() if name in names]
            raise CallError(f"`--{name}` does nothing with `--to {format_}`. It is for {either(users)}.")
    return asked
