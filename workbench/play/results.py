"""Says what a match is of, and how it ended or where it stands."""

from collections.abc import Sequence

from rulewright.dsl.phrases import counted, in_a_row
from rulewright.engine import Match, View
from rulewright.workbench.play.in_force import house_rule_files
from rulewright.workbench.play.things import everyone


def title_of(match: Match) -> str:
    house_rules = ", ".join(house_rule_files(match))
    return f"{match.game.name}, with {house_rules}" if house_rules else match.game.name


def result_in_words(view: View, typed: Sequence[str] = ()) -> str:
    """`typed` has, by seat, any name that its person gave."""
    outcome = view.outcome
    if outcome is None:
        return f"Unfinished: it is for {_names(view, view.asked, typed)} to choose."
    reason = outcome.reason.rstrip(".!")
    if outcome.unfinished:
        return f"{reason}. The game is unfinished."
    if not outcome.winners:
        return f"{reason}. Nobody wins."
    return (
        f"{reason}. {_names(view, outcome.winners, typed)} {'wins' if len(outcome.winners) == 1 else 'win'}!"
    )


def seat_names(view: View, typed: Sequence[str]) -> list[str]:
    names = [player.label for player in everyone(view)]
    names[: len(typed)] = [
        f"{name} ({label})" if name else label for name, label in zip(typed, names, strict=False)
    ]
    return names


def _names(view: View, seats: tuple[int, ...], typed: Sequence[str]) -> str:
    names = seat_names(view, typed)
    return in_a_row(names[seat - 1] for seat in seats)


def stopped_at_limit(match: Match) -> str:
    limit = match.game.checked.manifest.limits.decisions
    return f"Stopped unfinished, at the game's limit of {counted(limit, 'decision')}."
