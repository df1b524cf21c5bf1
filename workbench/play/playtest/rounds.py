"""Names the rounds of a match."""

from collections.abc import Sequence

from rulewright.dsl.model.types import PLAYER
from rulewright.engine.inspection.retracing import Position
from rulewright.engine.view.lasting import plain_name


def rounds_of(positions: Sequence[Position]) -> list[str]:
    """The name of each position's round, such as "Setup" or "Round 3".

    Where the dividing phase is a player's turn, or there is none, a round lasts until someone's turn comes again.
    """
    rounds: list[tuple[str, int]] = []
    laps, seen, turn = 1, set[int](), None
    for position in positions:
        now, seat = position.round, position.waiting[0]
        if now and all(parameter.type != PLAYER for parameter in now.phase.parameters):
            rounds.append((plain_name(now.phase), now.number))
        else:
            # By name, as an edit to the game makes its phases afresh.
            if turn != (turn := (now.phase.name, now.number) if now else seat):
                laps, seen = (laps + 1, {seat}) if seat in seen else (laps, seen | {seat})
            rounds.append(("round", laps))
    repeated = {name for name, number in rounds if number > 1 or name == "round"}
    return [name[:1].upper() + name[1:] + f" {number}" * (name in repeated) for name, number in rounds]
