"""Decides which choices a person is asked, makes the others, and goes back over them."""

from collections.abc import Sequence

from rulewright.engine import Decision, Game, Match, Option
from rulewright.engine.stepping import Happened, Picked
from rulewright.workbench.play.seating import PERSON

MOST_SKIPPED = 100


def put_to_person(match: Match, seat: int, controllers: Sequence[str]) -> Decision | None:
    """The seat's decision, if a person is to be asked it."""
    decision = match.decision(seat) if controllers[seat - 1] == PERSON else None
    if decision and decision.forced:
        # Skipping it would tell the other people that the seat's secrets left it no other choice.
        would_tell = controllers.count(PERSON) > 1 and match.has_secrets(seat)
        return decision if would_tell and not _follows_unseen_pick(match, seat, len(controllers)) else None
    return decision


def _follows_unseen_pick(match: Match, seat: int, seats: int) -> bool:
    """Whether the seat has just picked and nobody else saw a change, so that to them it is still the same wait."""
    last = match.steps[-1] if match.steps else None
    if not (isinstance(last, Picked) and last.seat == seat):
        return False
    earlier = match.clone()
    earlier.undo()
    others = (other for other in range(1, seats + 1) if other != seat)
    return all(earlier.view(other) == match.view(other) for other in others)


def unattended(match: Match, controllers: Sequence[str]) -> list[int]:
    """The seats that are waited for, but where no person is asked."""
    return [seat for seat in match.waiting if not put_to_person(match, seat, controllers)]


def unasked_pick(match: Match, seat: int, controllers: Sequence[str]) -> Option:
    """For an unattended seat: a person's forced choice, or what its bot picks."""
    controller = controllers[seat - 1]
    return match.options(seat)[0] if controller == PERSON else match.suggest(controller, seat)


def past_forced(match: Match, controllers: Sequence[str]) -> Match:
    """Makes the forced choices of people, and leaves the bots' to be made."""
    for _ in range(MOST_SKIPPED):
        if not (
            forced := [seat for seat in unattended(match, controllers) if controllers[seat - 1] == PERSON]
        ):
            break
        match.choose(unasked_pick(match, forced[0], controllers))
    return match


def choices_left(match: Match, controllers: Sequence[str]) -> int:
    """How long play may go on with nobody asked: the game's limit, which bots alone have for the whole match."""
    return match.game.checked.manifest.limits.decisions - (0 if PERSON in controllers else match.choices_made)


def play_until_asked(match: Match, controllers: Sequence[str]) -> Decision | None:
    """Gives None at the end of the match, or when no choices are left."""
    left = choices_left(match, controllers)
    while waiting := match.waiting:
        if (decision := put_to_person(match, waiting[0], controllers)) or left <= 0:
            return decision
        match.choose(unasked_pick(match, waiting[0], controllers))
        left -= 1
    return None


def started_again(ended: Match, game: Game | None = None) -> Match:
    """With the same players and options and fresh luck, under the rules that it ended with or those of `game`."""
    match = (game or ended.game).start(ended.players, None, ended.settings)
    match.make_strict()
    return match


def taken_back(match: Match, controllers: Sequence[str]) -> Match | None:
    """A copy of the match at the last real choice or edit that a person made, if there was one."""
    earlier = match.clone()
    for step in reversed([step for step in match.steps if not isinstance(step, Happened)]):
        earlier.undo()
        if not isinstance(step, Picked):
            return earlier
        decision = earlier.decision(step.seat) if controllers[step.seat - 1] == PERSON else None
        if decision and not decision.picked and not decision.forced:
            return earlier
    return None
