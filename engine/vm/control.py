"""Where the interpreter goes next: branches, calls and returns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright.engine.vm.fields import EXHAUSTED, passes
from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import Bound, Head, Status, Words, get, put

Code = NDArray[Any]


@native
def branch(s: Words, taken: bool, target: int, pc: int) -> int:
    if taken:
        # The store makes this a real branch, which the processor can run ahead of, and not a conditional move.
        put(s, Head.PC, target)
        return target
    return pc


@native
def enter(s: Words, fixed: Words, pc: int, fp: int, base: int, entry: int) -> tuple[int, int, Status]:
    if fp + base >= get(fixed, Bound.STACK_LIMIT):
        return pc, fp, Status.TOO_DEEP
    put(s, fp + base, pc)
    return entry, fp + base + 1, Status.RUNNING


@native
def leave(code: Code, s: Words, fp: int, result: int) -> tuple[int, int]:
    caller = get(s, fp - 1)
    put(s, fp - 1, result)
    return caller + 1, fp - 1 - int(code[np.uint64(caller)]["a"])


@native
def branch_on_field(
    s: Words, fixed: Words, thing: int, test: int, wanted: int, target: int, pc: int
) -> tuple[int, Status]:
    if not thing:
        return pc, Status.MISSING
    return branch(s, passes(s, fixed, thing, test, wanted), target, pc), Status.RUNNING


@native
def enter_loop(s: Words, register: int, thing: int, body: int, pc: int) -> tuple[int, Status]:
    if thing == EXHAUSTED:
        return pc, Status.RUNNING
    put(s, register, thing)
    return body, Status.RUNNING if thing else Status.MISSING
