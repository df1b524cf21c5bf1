"""`rulewright replay`"""

import json
from dataclasses import asdict
from pathlib import Path

import click

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import printable
from rulewright.dsl.phrases import counted
from rulewright.engine import Match
from rulewright.workbench.commands.arguments import format_option
from rulewright.workbench.play.results import result_in_words, title_of
from rulewright.workbench.play.saves import open_save
from rulewright.workbench.play.terminal.screen import Screen


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False))
@click.option("--seat", type=int, metavar="N", help="Tell it as that seat saw it.")
@click.option("--trace", is_flag=True, help="Show every step with its source line, secrets included.")
@format_option
def replay(file: Path, seat: int | None, trace: bool, as_json: bool) -> None:
    """Read the story of a saved match.

    An unfinished match is told as a spectator saw it, and a finished one with every seat's secrets.
    """
    if trace and seat is not None:
        raise CallError("A trace shows every seat's secrets, so --trace cannot go with --seat.")
    match = open_save(file, trace=trace)
    view = match.view(seat)
    log = match.whole_log() if match.outcome and seat is None else view.log
    # The seed gives away every card and roll to come.
    seed = match.seed if match.outcome or trace else None
    if as_json:
        click.echo(json.dumps(_as_json(match, seat, seed, log), indent=2))
        return
    screen = Screen()
    screen.say(title_of(match), "bold")
    facts = [counted(match.players, "player"), *(f"{name}={value}" for name, value in match.settings.items())]
    facts += [f"seed {seed}"] * (seed is not None) + [f"as seat {seat} saw it"] * (seat is not None)
    screen.say(", ".join(facts), "dim")
    screen.say()
    if trace:
        click.echo(printable("\n".join(map(str, match.trace))))
    else:
        screen.show(screen.story(log))
    screen.say()
    screen.say(result_in_words(view), "bold")


def _as_json(match: Match, seat: int | None, seed: int | None, log: tuple[str, ...]) -> dict[str, object]:
    document: dict[str, object] = {
        "game": match.game.name,
        "house_rules": list(match.game.checked.files.house_rules),
        "options": match.settings,
        "players": [player.label for player in match.view(seat).players],
        "seat": seat,
        "seed": None if seed is None else str(seed),
        "log": log,
        "outcome": asdict(match.outcome) if match.outcome else None,
    }
    if match.tracing:
        document["trace"] = [
            {"text": line.text, "depth": line.depth, "file": line.span.file.path, "line": line.span.line}
            for line in match.trace
        ]
    return document
