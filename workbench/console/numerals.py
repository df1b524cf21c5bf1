"""Chances and fractions as people read them."""

from fractions import Fraction
from math import floor, log10

LONGEST_FRACTION = 41
MOST_DECIMALS = 9


def percent(chance: float | Fraction) -> str:
    """A chance that is not quite nothing or certainty never reads as either."""
    nearness = min(chance, 1 - chance) * 100
    if 0 < nearness < Fraction(1, 10**MOST_DECIMALS):
        return "almost 0%" if chance < Fraction(1, 2) else "almost 100%"
    decimals = max(2, 1 - floor(log10(nearness))) if nearness else 0
    return f"{float(chance):.{decimals}%}"


def short_fraction(exact: Fraction | None) -> str:
    """Nothing, if it is too long to be of use."""
    if exact is None or exact.denominator >= 10**LONGEST_FRACTION:
        return ""
    return str(exact) if len(str(exact)) <= LONGEST_FRACTION else ""
