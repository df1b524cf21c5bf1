"""The budget of steps, and stopping for Ctrl-C.

The interpreter takes the budget a ration at a time, and counts that down in a register. A loop within an
instruction is charged to what is left in the state, which is looked at whenever a ration runs out,
at each decision and at each stop.
"""

from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.extending import lower_builtin, type_callable

from rulewright.dsl.interrupts import PRESSED
from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import Bound, Head, IntArray, Status, bump, get, put

RATION = 4096
PRESSED_SYMBOL = "rulewright_interrupted"

# Code that is kept on disk can hold a symbol, but no address.
binding.add_symbol(PRESSED_SYMBOL, PRESSED.buffer_info()[0])


def interrupted() -> int:
    return PRESSED[0]


type_callable(interrupted)(lambda _: lambda: types.int64)


@lower_builtin(interrupted)  # type: ignore[untyped-decorator]
def _interrupted(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    module = builder.module
    word = module.globals.get(PRESSED_SYMBOL) or ir.GlobalVariable(module, ir.IntType(64), PRESSED_SYMBOL)
    return builder.load_atomic(word, "monotonic", 8)


@native
def charge(state: IntArray, steps: int) -> None:
    bump(state, Head.FUEL, -steps)


@native
def take_ration(state: IntArray) -> int:
    ration = min(get(state, Head.FUEL), RATION)
    charge(state, ration)
    return ration


@native
def is_overspent(state: IntArray, left: int) -> bool:
    return get(state, Head.FUEL) + left < 0


@native
def end_ration(state: IntArray, left: int) -> int:
    """For an instruction that may take so long that few of them should run unchecked."""
    bump(state, Head.FUEL, left)
    return 0


@native
def renew_budget(state: IntArray, fixed: IntArray, left: int) -> None:
    """The ration goes on, or else a game of many short turns would never look for Ctrl-C."""
    put(state, Head.FUEL, get(fixed, Bound.STEP_LIMIT) - left)


@native
def stop(state: IntArray, pc: int, fp: int, left: int, status: int | Status) -> int:
    put(state, Head.PC, pc)
    put(state, Head.FP, fp)
    bump(state, Head.FUEL, left)
    return status + 0
