"""The parts of a state that are in use, which are all that a copy needs."""

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.listeners import listeners_end
from rulewright.engine.vm.memory import Bound, Head, IntArray, get

SPANS = 4


@native
def span_in_use(state: IntArray, fixed: IntArray, widest_frame: int, number: int) -> tuple[int, int]:
    if number == 0:
        return 0, listeners_end(state, fixed)
    if number == 1:
        return get(fixed, Bound.QUESTIONS), get(state, Head.QUESTIONS_TOP)
    if number == 2:
        return get(fixed, Bound.STACK), get(state, Head.FP) + widest_frame
    return get(fixed, Bound.ARENA), get(state, Head.ARENA_TOP)
