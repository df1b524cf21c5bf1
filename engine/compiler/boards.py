"""Lowers `distance`, `reach` and `path`."""

from rulewright.dsl.model.tree import Operation
from rulewright.dsl.model.types import Thing
from rulewright.engine.compiler import expressions
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.vm.opcodes import Op

BOARD_OPERATIONS = {"distance": Op.DISTANCE, "reach": Op.REACH, "path": Op.PATH}


def measure(target: int, operation: Operation, frame: Frame) -> None:
    tile = operation.operands[0].type
    assert isinstance(tile, Thing)
    op, board = BOARD_OPERATIONS[operation.name], frame.tables.board_row(tile.kind)
    if op == Op.DISTANCE:
        frame.emit(op, target, *[expressions.value(end, frame) for end in operation.operands], board)
        return
    first = frame.top
    for operand in operation.operands:
        expressions.into(frame.take(), operand, frame)
    frame.emit(op, target, first, board, also_reads=range(first, frame.top))
    frame.lists_made += 1
