"""What an instruction reads or writes: a register, which is a plain number, or any other word."""

from typing import NamedTuple

from rulewright.engine.vm.memory import Head


class MemoryOperand(NamedTuple):
    """The word at an address, plus a constant, as `OPERAND` in vm/opcodes.py has it."""

    framed: int
    address: int
    plus: int


Operand = int | MemoryOperand


def constant(word: int) -> MemoryOperand:
    return MemoryOperand(0, Head.ZERO, word)


def shared(address: int) -> MemoryOperand:
    """A word of the state that is in no frame, such as a field of the game."""
    return MemoryOperand(0, address, 0)


def as_word(operand: Operand) -> MemoryOperand:
    return operand if isinstance(operand, MemoryOperand) else MemoryOperand(-1, operand, 0)


def shifted(operand: Operand, amount: int) -> MemoryOperand:
    framed, address, plus = as_word(operand)
    return MemoryOperand(framed, address, plus + amount)


def constant_in(operand: Operand) -> int | None:
    return operand.plus if isinstance(operand, MemoryOperand) and operand[:2] == NONE[:2] else None


def registers_in(operand: Operand) -> tuple[int, ...]:
    framed, address, _ = as_word(operand)
    return (address,) if framed else ()


NONE, YES = constant(0), constant(1)
ARENA_TOP = shared(Head.ARENA_TOP)
