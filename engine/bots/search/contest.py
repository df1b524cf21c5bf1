"""The contest between the options of the decision that the search bot has to make.

Every option is played out in the same deals with the same luck, and is judged by its lead over the one that the
advice favours, deal by deal. That takes out most of the noise. The worse half drops out at even steps of the effort.

`contest` is a header and then a row for each option still in. The first row is the favourite's, and it stays.
"""

from enum import IntEnum
from math import sqrt

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import IntArray, bump, get, put

# Both are in standard errors: how far an option must lead to overrule the advice, and trail to be given up early.
CLEAR_LEAD = 1.5
CLEAR_LAG = 1.5
FEWEST_DEALS = 8
# An option that has made no difference in this many deals is taken to make none.
DEALS_TO_MATTER = 24


class Contest(IntEnum):
    EFFORT = 0
    RIVALS = 1  # rows, with the favourite's; 0 before the start
    DEALS = 2
    SPENT = 3
    PLAYOUTS = 4
    NEXT_CUT = 5
    CHOICE = 6
    ROWS = 7


class Rival(IntEnum):
    RANK = 0  # the rows are sorted by this
    OPTION = 1
    NAME = 2  # the same in every deal
    FAVOURED = 3
    DEALS = 4
    LEAD = 5
    LEAD_SQUARED = 6


RIVAL_WIDTH = 7


@native
def row_of(index: int) -> int:
    return Contest.ROWS + RIVAL_WIDTH * index


@native
def sort_rivals(contest: IntArray, first: int) -> None:
    """By falling rank, from the row with that index on."""
    for index in range(first + 1, get(contest, Contest.RIVALS)):
        row = row_of(index)
        while row > row_of(first) and get(contest, row - RIVAL_WIDTH + Rival.RANK) < get(
            contest, row + Rival.RANK
        ):
            for address in range(row, row + RIVAL_WIDTH):
                word = get(contest, address)
                put(contest, address, get(contest, address - RIVAL_WIDTH))
                put(contest, address - RIVAL_WIDTH, word)
            row -= RIVAL_WIDTH


@native
def record_lead(contest: IntArray, row: int, lead: int) -> None:
    bump(contest, row + Rival.DEALS, 1)
    bump(contest, row + Rival.LEAD, lead)
    bump(contest, row + Rival.LEAD_SQUARED, lead * lead)


@native
def _standard_errors(contest: IntArray, row: int) -> float:
    """The lead over its standard error if there were truly none, which keeps a few lucky deals from counting much."""
    squares = get(contest, row + Rival.LEAD_SQUARED)
    return get(contest, row + Rival.LEAD) / sqrt(squares) if squares else 0.0


@native
def _is_hopeless(contest: IntArray, row: int) -> bool:
    """Only an option that the advice is against can be."""
    deals = get(contest, row + Rival.DEALS)
    if get(contest, row + Rival.FAVOURED) or deals < FEWEST_DEALS:
        return False
    makes_no_difference = deals >= DEALS_TO_MATTER and not get(contest, row + Rival.LEAD_SQUARED)
    return makes_no_difference or _standard_errors(contest, row) < -CLEAR_LAG


@native
def plan_next_cut(contest: IntArray) -> None:
    stages, challengers = 1, get(contest, Contest.RIVALS) - 1
    while challengers > 1:
        stages, challengers = stages + 1, (challengers + 1) // 2
    spent = get(contest, Contest.SPENT)
    put(contest, Contest.NEXT_CUT, spent + (get(contest, Contest.EFFORT) - spent) // stages)


@native
def narrow(contest: IntArray) -> bool:
    """Drops options after a deal, and says whether the contest is over. CHOICE is the best so far."""
    rivals = staying = get(contest, Contest.RIVALS)
    for index in range(1, rivals):
        row = row_of(index)
        rank = 1024 * get(contest, row + Rival.LEAD) // max(1, get(contest, row + Rival.DEALS))
        if _is_hopeless(contest, row):
            rank, staying = -(1 << 30), staying - 1
        put(contest, row + Rival.RANK, rank)
    sort_rivals(contest, 1)
    put(contest, Contest.RIVALS, staying)
    put(contest, Contest.CHOICE, get(contest, row_of(0) + Rival.OPTION))
    for index in range(staying - 1, 0, -1):
        row = row_of(index)
        if _standard_errors(contest, row) > (0.0 if get(contest, row + Rival.FAVOURED) else CLEAR_LEAD):
            put(contest, Contest.CHOICE, get(contest, row + Rival.OPTION))
    if get(contest, Contest.SPENT) >= get(contest, Contest.NEXT_CUT):
        put(contest, Contest.RIVALS, 1 + staying // 2)
        plan_next_cut(contest)
    return staying == 1 or get(contest, Contest.SPENT) >= get(contest, Contest.EFFORT)
