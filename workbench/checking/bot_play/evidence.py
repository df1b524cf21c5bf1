"""Turns a failing game into a diagnostic, and a save that shows how it came about."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from rulewright.dsl import CallError, Diagnostic
from rulewright.dsl.phrases import counted
from rulewright.engine import Match
from rulewright.engine.match.saves import write_record
from rulewright.engine.simulation.playtesting.games import BotGame, identity
from rulewright.engine.simulation.playtesting.replaying import replay
from rulewright.engine.stepping import Happened, Picked
from rulewright.workbench.console.spelling import as_command
from rulewright.workbench.play.saves import Saves

LONGEST_STALL_SAVED = 500
MOST_OUTCOMES_TOLD = 6


def evidence(played: BotGame, folder: Path) -> tuple[Diagnostic, Path | None]:
    fault = played.fault
    assert fault
    met = f"The {played.bot} bots met this with {played.lineup}, on seed {played.seed}."
    if fault.code == "stall":
        # Hardly any game ends if everyone always passes, so a stall would shrink to a false one.
        match = replay(replace(played, picks=played.picks[:LONGEST_STALL_SAVED])).match
        story = f"The save holds its first {counted(match.choices_made, 'decision')}."
    else:
        found = replay(played)
        if found.fault and identity(found.fault) == identity(fault) and played.picks:
            from rulewright.workbench.checking.bot_play.shrinking import (
                shrunk,  # Hypothesis is slow to import.
            )

            found = shrunk(played, found)
            fault = found.fault or fault
        match, story = found.match, _story(found.match, len(played.picks))
    path: Path | None = None
    try:
        path = _save(match, fault, folder)
        saved = f"Read it with: rulewright replay {as_command([str(path)])} --trace"
    except CallError as error:
        saved = f"It could not be saved. {error}"
    return replace(fault, hint="\n".join(filter(None, (fault.hint, met, story, saved)))), path


def _story(match: Match, first_length: int) -> str:
    steps = match.interrupted.steps if match.interrupted else []
    last = next((step for step in steps if isinstance(step, Picked)), None)
    length = match.choices_made + bool(last)
    if not length:
        return "It happens before anyone has chosen anything."
    story = f"It takes {counted(length, 'decision')}"
    story += f", cut down from {first_length:,}." if length < first_length else "."
    if last:
        story += f" The save stops before the last: seat {last.seat} picks `{last.pick}` at `{last.choice}`"
        luck = [str(step.outcome) for step in steps if isinstance(step, Happened)]
        more = ", …" * (len(luck) > MOST_OUTCOMES_TOLD)
        story += f", and chance gives {', '.join(luck[:MOST_OUTCOMES_TOLD])}{more}." if luck else "."
    return story


def _save(match: Match, fault: Diagnostic, folder: Path) -> Path:
    """Named after the fault, so that finding it again makes no second file."""
    digest = sha256(str(fault.span).encode(errors="replace")).hexdigest()[:6]
    path = folder / f"{Saves(match.game.name).stem}-{fault.code}-{digest}.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CallError(f"Cannot make {folder}: {error.strerror}.") from error
    write_record(match.record(), path)
    return path
