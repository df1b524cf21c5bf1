"""What re-dealing and search know of a game besides `fixed`, and the copying of a state that both start with.

`plan` mirrors the header and the records, as `fixed` does, and then holds tables. At the address of a field it
says who sees that field.
"""

from enum import IntEnum

from rulewright.engine.vm.arrays import copy
from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import IntArray, get
from rulewright.engine.vm.spans import SPANS, span_in_use


class Plan(IntEnum):
    """The header of `plan`."""

    SEATS = 0  # the most players, and the referees
    WIDEST_FRAME = 1
    INVOKE = 2
    IS_REPLAYED = 3  # swapping components would not do, so each deal is handed in
    SITES = 4
    ESTIMATES = 5  # for each instruction, the entry of the estimate that is taken there
    IS_OPEN = 6  # with no secrets and no chance, so that the picks alone tell a position


class Shape(IntEnum):
    """A record in `plan`. The last two are addresses."""

    KIND = 0
    FIELDS = 1  # where its zones end
    END = 2


class SiteRow(IntEnum):
    REBUILD = 0
    SECRET = 1


SITE_WIDTH = 2


@native
def site_word(plan: IntArray, site: int, column: int) -> int:
    return get(plan, get(plan, Plan.SITES) + SITE_WIDTH * site + column)


@native
def copy_state(source: IntArray, target: IntArray, fixed: IntArray, plan: IntArray) -> None:
    for number in range(SPANS):
        start, end = span_in_use(source, fixed, get(plan, Plan.WIDEST_FRAME), number)
        copy(source, target, start, end - start)
