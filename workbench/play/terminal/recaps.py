"""Tells what the log does not: results that the rules have swept away, and what is new among a seat's secrets.

It also looks back over the steps since a seat's last move.
"""

from collections.abc import Iterator
from contextlib import suppress

from rich.text import Text

from rulewright.dsl import ContentError
from rulewright.engine import Match
from rulewright.engine.inspection.recaps import Beat, Recap, totals
from rulewright.engine.view.totals import Total
from rulewright.workbench.play.terminal.answers import BadAnswer
from rulewright.workbench.play.terminal.overview import whole_table
from rulewright.workbench.play.terminal.screen import Screen, words
from rulewright.workbench.play.things import GAME, everyone, grouped, spots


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


def looking_back(screen: Screen, match: Match, reader: int | None, typed: str) -> list[Text]:
    """The steps by number or, if one is `typed`, the table as the reader knew it then."""
    recap = Recap(reader)
    if not (steps := {str(number): step for number, step in enumerate(recap.beats(match), 1)}):
        raise BadAnswer("Nothing has happened since your last move.")
    if not typed:
        told = ((f"  {number:>2}  ", " ".join(beat.told)) for number, (_, beat) in steps.items())
        return [
            *(line for lead, text in told for line in screen.hanging(lead, words(text))),
            *screen.hanging(
                "", words(f"`recap {len(steps)}` shows the table as it was at that step.", "dim")
            ),
        ]
    if typed not in steps:
        raise BadAnswer(f"Type `recap`, or `recap` and a step from 1 to {len(steps)}.")
    read, beat = steps[typed]
    then = recap.position(match, read, beat)
    view, sums = then.view(reader), totals(then, reader)
    reached = (
        f"{player.label} has {_in_words(sums[player.id])}." for player in everyone(view) if player.id in sums
    )
    return [
        *screen.hanging("", words(f"Step {typed} of {len(steps)}: {' '.join(beat.told)}", "bold")),
        *whole_table(screen, view),
        *screen.story(reached),
        *screen.hanging("", words("That was then, and nothing is undone.", "dim")),
    ]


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
