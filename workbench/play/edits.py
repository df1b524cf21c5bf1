"""Says what an edit to the game's files has done to a match, or would do."""

from collections.abc import Sequence

from rulewright.dsl.phrases import in_a_row
from rulewright.engine import Game, Match
from rulewright.engine.inspection.steps import step_in_words
from rulewright.engine.match.carrying.carry import UnderWay, changes_between
from rulewright.engine.match.carrying.invariants import newly_broken
from rulewright.engine.match.saves import Misfit
from rulewright.workbench.play.results import seat_names


class BreaksInvariant(UnderWay):
    """The position could be kept, but the edited rules do not allow for it, and so may fail on it."""


def _asked(match: Match, typed: Sequence[str]) -> str:
    names = seat_names(match.view(), typed)
    return in_a_row(names[seat - 1] for seat in match.waiting)


def in_force_in_words(match: Match, typed: Sequence[str]) -> str:
    moment = f"{match.round_in_words() or 'now'}, with {_asked(match, typed)} to choose"
    parts = (
        match.changes,
        f"The edit applies from {moment}. What was played before stands.",
        breach_in_words(match),
    )
    return " ".join(filter(None, parts))


def breach_in_words(revised: Match) -> str:
    """Of a match that edited rules have just taken over. It is empty if the invariants hold as they did."""
    if not (revised.earlier and (broken := newly_broken(revised.earlier, revised))):
        return ""
    return f"Under the edit, this position breaks the invariant{'s' * (len(broken) > 1)} {in_a_row(broken)}."


def waiting_in_words(match: Match, obstacle: str, typed: Sequence[str]) -> str:
    when = match.round_in_words()
    return f"{obstacle} That is{f' in {when},' if when else ''} with {_asked(match, typed)} to choose."


def misfit_in_words(
    match: Match, game: Game, misfit: Misfit, seat: int | None, typed: Sequence[str] = ()
) -> str:
    """Why the match cannot be played from its start under that game. It keeps what is secret from the seat."""
    step = step_in_words(match, misfit.fitting, seat, seat_names(match.view(), typed))
    changes = changes_between(match.before_edits.game.checked, game.checked)
    return f"{changes} {step}. Played from the start, the edited game does not allow that there.".strip()
