"""Lowers `distance`, `reach` and `path`."""

from rulewright.dsl.tree import Operation
from rulewright.dsl.types import Thing
from rulewright.engine.lowering import expressions
from rulewright.engine.lowering.frame import Frame
from rulewright.engine.vm.opcodes import Op

BOARD_OPERATIONS = {"distance": Op.DISTANCE, "reach": Op.REACH, "path": Op.PATH}


def measure(target: int, operation: Operation, frame: Frame) -> None:
    tile = operation.operands[0].type
    assert isinstance(tile, Thing)
    first = frame.top
    for operand in operation.operands:
        expressions.into(frame.take(), operand, frame)
    op = BOARD_OPERATIONS[operation.name]
    frame.emit(op, target, first, frame.tables.board_row(tile.kind), also_reads=range(first, frame.top))
    frame.lists_made += op != Op.DISTANCE
