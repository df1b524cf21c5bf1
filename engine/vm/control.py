"""Operands, and where the interpreter goes next: branches, calls and returns."""

from typing import Any

from numpy.typing import NDArray

from rulewright.engine.vm.fields import passes
from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import ADDRESS_MASK, THING, Bound, Head, IntArray, Status, get, put
from rulewright.engine.vm.sweeps import EXHAUSTED

Code = NDArray[Any]
Operand = Any


@native
def fetch(code: Code, pc: int) -> Any:
    # Masked, so that a negative address fails the bounds check and costs no wrap-around test.
    return code[pc & ADDRESS_MASK]


@native
def place(fp: int, operand: Operand) -> int:
    return (fp & int(operand["framed"])) + int(operand["address"])


@native
def read(s: IntArray, fp: int, operand: Operand) -> int:
    return get(s, place(fp, operand)) + int(operand["plus"])


@native
def write(s: IntArray, fp: int, operand: Operand, value: int) -> None:
    put(s, place(fp, operand), value)


@native
def branch(s: IntArray, taken: bool, target: int, pc: int) -> int:
    if taken:
        # The store makes this a real branch, which the processor can run ahead of, and not a conditional move.
        put(s, Head.PC, target)
        return target
    return pc


@native
def enter(s: IntArray, fixed: IntArray, pc: int, fp: int, base: int, entry: int) -> tuple[int, int, Status]:
    if base >= get(fixed, Bound.STACK_LIMIT):
        return pc, fp, Status.TOO_DEEP
    put(s, base, pc)
    return entry, base + 1, Status.RUNNING


@native
def caller_frame(code: Code, call: int, fp: int) -> int:
    return fp - 1 - int(fetch(code, call)["a"]["address"])


@native
def leave(code: Code, s: IntArray, fp: int, result: int) -> tuple[int, int]:
    call = get(s, fp - 1)
    put(s, fp - 1, result)
    return call + 1, caller_frame(code, call, fp)


@native
def branch_on_field(
    s: IntArray, fixed: IntArray, thing: int, wanted: int, target: int, test: int, pc: int
) -> tuple[int, Status]:
    if thing < THING:
        return pc, Status.MISSING
    return branch(s, passes(s, fixed, thing, test, wanted), target, pc), Status.RUNNING


@native
def enter_loop(s: IntArray, register: int, thing: int, body: int, pc: int) -> tuple[int, Status]:
    if thing == EXHAUSTED:
        return pc, Status.RUNNING
    put(s, register, thing)
    return body, Status.RUNNING if thing else Status.MISSING
