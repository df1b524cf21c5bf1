"""Divides a match into rounds, by its phases."""

from collections import Counter
from collections.abc import Sequence

from rulewright.dsl.model.tree import Routine
from rulewright.dsl.model.types import PLAYER
from rulewright.engine.inspection.retracing import Position
from rulewright.engine.view.lasting import plain_name


def rounds_of(positions: Sequence[Position]) -> list[str]:
    """The name of each position's round, such as "Setup" or "Round 3".

    It is the phase called `round`, or else the outermost one. Where that is a player's turn or there is none, a round
    lasts until someone's turn comes again.
    """
    rounds: list[tuple[str, int]] = []
    begun, laps, seen, turn = Counter[str](), 1, set[int](), None
    for position in positions:
        phase, seat = _dividing_phase(position), position.waiting[0]
        if phase and all(parameter.type != PLAYER for parameter in phase.parameters):
            # The match's first position may be in a phase that began before it.
            begun[phase.name] = begun[phase.name] or 1
            rounds.append((plain_name(phase), begun[phase.name]))
        else:
            if turn != (turn := (phase.name, begun[phase.name]) if phase else seat):
                laps, seen = (laps + 1, {seat}) if seat in seen else (laps, seen | {seat})
            rounds.append(("round", laps))
        begun.update(position.begun)
    repeated = {name for name, number in rounds if number > 1 or name == "round"}
    return [name[:1].upper() + name[1:] + f" {number}" * (name in repeated) for name, number in rounds]


def _dividing_phase(position: Position) -> Routine | None:
    inner = position.phases[1:]
    return next((phase for phase in inner if phase.name == "round"), inner[0] if inner else None)
