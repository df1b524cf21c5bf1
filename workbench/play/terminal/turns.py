"""Decides which choices a person is asked, makes the others, and goes back over them."""

from collections.abc import Sequence

from rulewright.engine import Decision, Match
from rulewright.engine.stepping import Happened, Picked
from rulewright.workbench.play.terminal.seating import PERSON


def is_put_to_person(match: Match, decision: Decision, seats: Sequence[str]) -> bool:
    """Skipping a forced choice would tell the other people that the seat's secrets left it no other."""
    if seats[decision.seat - 1] != PERSON:
        return False
    return not decision.forced or (seats.count(PERSON) > 1 and match.has_secrets(decision.seat))


def play_until_asked(match: Match, seats: Sequence[str]) -> Decision | None:
    """Gives None at the end of the match, or when play has gone on alone for the game's limit of decisions."""
    limit = match.game.checked.manifest.limits.decisions
    made = 0 if PERSON in seats else match.choices_made
    while asked := match.question():
        sitter = seats[asked.seat - 1]
        # A bot needs no prompt put into words.
        decision = match.decision() if sitter == PERSON else None
        if decision and is_put_to_person(match, decision, seats):
            return decision
        if made >= limit:
            break
        match.choose(decision.options[0] if decision else match.suggest(sitter, asked.seat))
        made += 1
    return None


def taken_back(match: Match, seats: Sequence[str]) -> Match | None:
    """A copy of the match at the last real choice or edit that a person made, if there was one."""
    earlier = match.clone()
    for step in reversed([step for step in match.steps if not isinstance(step, Happened)]):
        earlier.undo()
        if not isinstance(step, Picked):
            return earlier
        decision = earlier.decision(step.seat) if seats[step.seat - 1] == PERSON else None
        if decision and not decision.picked and not decision.forced:
            return earlier
    return None
