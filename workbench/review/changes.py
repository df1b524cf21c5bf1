"""Which findings a house rule mended or caused."""

from math import hypot
from typing import Literal

from rulewright.workbench.review.readings import Reading
from rulewright.workbench.review.reviewing import Review

# A finding near the bar comes and goes by luck, so its size must have moved by this many standard errors.
MOVED_ERRORS = 2.0

Change = Literal["caused", "mended", "worse", "better", "as before"]


def changes_in(review: Review, other: Review, *, is_base: bool) -> dict[Reading, Change]:
    """For each of a review's findings, what the house rule did to it."""
    others = {(reading.kind, reading.subject): reading for reading in other.readings}
    found: dict[Reading, Change] = {}
    for own in review.findings:
        theirs = others.get((own.kind, own.subject))
        gap = own.size - theirs.size if theirs else 0.0
        if theirs and abs(gap) <= MOVED_ERRORS * hypot(own.error, theirs.error):
            found[own] = "as before"
        elif theirs and (theirs.fault or gap < 0):
            found[own] = "better" if (gap > 0) == is_base else "worse"
        else:
            found[own] = "mended" if is_base else "caused"
    return found
