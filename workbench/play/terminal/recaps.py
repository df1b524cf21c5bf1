"""Tells what the log does not: results that the rules have swept away, and what is new among a seat's secrets."""

from collections.abc import Iterator
from contextlib import suppress

from rulewright.dsl import ContentError
from rulewright.engine import Match
from rulewright.engine.inspection.recaps import Beat, Recap, totals
from rulewright.engine.view.totals import Total
from rulewright.workbench.play.things import GAME, grouped, spots


def recap_lines(match: Match, seat: int | None, *, privately: bool) -> Iterator[str]:
    """Since the seat's last move, and then its totals as they stand."""
    recap = Recap(seat)
    beats = recap.beats(match)
    swept = [(read, beat) for read, beat in beats if beat.swept]
    log = " ".join(line for _, beat in beats for line in beat.lines)
    for read, beat in swept if seat else swept[-1:]:
        # Halfway through a rule, a label may have nothing to say.
        with suppress(ContentError):
            yield from _result(recap.position(match, read, beat), beat, log)
    if privately:
        yield from (line for _, beat in beats for line in beat.gains)
    if seat and (own := totals(match, seat).get(f"p{seat}")):
        yield f"You have {_in_words(own)}."


def _result(then: Match, beat: Beat, log: str) -> Iterator[str]:
    """Nothing, if the log has named it all."""
    swept = [
        spot
        for spot in spots(then.view(brief=True))
        if not spot.holder and (spot.player.id if spot.player else GAME, spot.zone.name) in beat.swept
    ]
    sums = totals(then, None)
    own = [total for holder in dict(beat.swept) for total in sums.get(holder, ())]
    if own or any(thing.label not in log for spot in swept for thing in spot.zone.things):
        zones = (f"{spot.label} ({grouped(thing.label for thing in spot.zone.things)})" for spot in swept)
        heading = "Before some of it left" if beat.some_stay else "Cleared away"
        yield f"{heading}: {', '.join(zones)}{f', making {_in_words(own)}' if own else ''}."


def _in_words(found: list[Total]) -> str:
    return ", ".join(f"{total.name} {total.has} (needs {total.needs})".strip() for total in found)
