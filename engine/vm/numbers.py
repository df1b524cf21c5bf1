"""Arithmetic that reports, and never wraps around."""

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import LARGEST_NUMBER, IntArray, Status, put


@native
def put_number(state: IntArray, address: int, value: int) -> Status:
    put(state, address, value)
    return Status.RUNNING if -LARGEST_NUMBER <= value <= LARGEST_NUMBER else Status.OVERFLOW


@native
def divide(state: IntArray, address: int, number: int, divisor: int, remainder: int) -> Status:
    if divisor == 0:
        return Status.DIVISION_BY_ZERO
    put(state, address, number % divisor if remainder else number // divisor)
    return Status.RUNNING
