"""What the dealer knows of a game besides `fixed`, and the copying of a state that it starts with.

`plan` mirrors the header and the records, as `fixed` does, and then holds a table. At the address of a field it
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
    SITES = 2  # for each, the instruction from which its question is worked out again


class Shape(IntEnum):
    """A record in `plan`. The last two are addresses."""

    KIND = 0
    FIELDS = 1  # where its zones end
    END = 2


@native
def copy_state(source: IntArray, target: IntArray, fixed: IntArray, plan: IntArray) -> None:
    for number in range(SPANS):
        start, end = span_in_use(source, fixed, get(plan, Plan.WIDEST_FRAME), number)
        copy(source, target, start, end - start)
