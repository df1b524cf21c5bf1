"""Which round a match is in. A state keeps no count, so that comes from making its moves again."""

from collections import Counter
from typing import NamedTuple

from rulewright.dsl.model.tree import Routine
from rulewright.engine.compiler.assembler import Instruction
from rulewright.engine.compiler.marks import Starts
from rulewright.engine.machine import Machine
from rulewright.engine.match.causes import Watched
from rulewright.engine.match.history import History
from rulewright.engine.view.views import phases_of


class Round(NamedTuple):
    """The phase called `round`, or else the outermost one, and how many times it has begun."""

    phase: Routine
    number: int


def round_of(machine: Machine, begun: Counter[str]) -> Round | None:
    """`begun` is the count of phases at this position."""
    phases = phases_of(machine)[1:]
    name = "round" if "round" in phases else next(iter(phases), "")
    return Round(machine.layout.game.events[name], begun[name]) if name else None


def phases_begun(history: History) -> list[Counter[str]]:
    """How many times each phase has begun: before any move, and then after each, under whichever rules."""
    counts = phases_begun(history.before[0]) if history.before else [Counter[str]()]
    watched = Watched(
        history.program,
        lambda instruction: bool(_phases_starting(instruction)),
        lambda machine: counts[-1].update(_phases_starting(machine.instruction)),
    )
    watched.restore(history.checkpoints[0].snapshot)
    for move in history.moves:
        counts.append(counts[-1].copy())
        move.make_again(watched, None)
    return counts


def _phases_starting(instruction: Instruction) -> list[str]:
    started = (mark.routine for mark in instruction.marks if isinstance(mark, Starts))
    return [routine.name for routine in started if routine.form == "phase"]
