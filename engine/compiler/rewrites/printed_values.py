"""Values that depend on nothing but what is printed on one component, such as what a card scores.

Each is worked out for every component when a game is laid out, and is then read as a printed field is.
"""

from collections import defaultdict

from rulewright.dsl.model.tree import Call, Expression
from rulewright.dsl.model.types import Thing
from rulewright.engine.compiler import expressions, loops
from rulewright.engine.compiler.analysis import printed_field_of
from rulewright.engine.compiler.fixed_data import Column
from rulewright.engine.compiler.frame import Frame, Rewrite
from rulewright.engine.compiler.operands import Operand, constant, shifted
from rulewright.engine.vm.memory import at
from rulewright.engine.vm.opcodes import Op

# Values beyond this much room are worked out at each reading, as others are.
COLUMN_WORDS = 1_000_000


def _fill_columns(frame: Frame) -> None:
    """A column mirrors the records of its kind. No other word of `fixed` is written by code."""
    fixed, records = frame.fixed, defaultdict(list)
    for piece in frame.layout.pieces.values():
        records[piece.kind.name].append(at(piece.value))
    thing, cursor, base, room = frame.take(), frame.take(), frame.take(2), COLUMN_WORDS
    for routine in fixed.game.values.values():
        if (routine, "modify") in fixed.slots or not (
            read := printed_field_of(routine, frame.layout.varying)
        ):
            continue
        about = routine.parameters[0].type
        assert isinstance(about, Thing)
        own = records[about.kind]
        if not own or (width := own[-1] - own[0] + 1) > room:
            continue
        column = fixed.columns[routine] = Column(len(fixed.words) - own[0], read.span)
        fixed.words += [0] * width
        room -= width
        frame.emit(Op.COPY, cursor, constant(fixed.every(about.kind)))
        with loops.stepping(thing, cursor, frame):
            frame.call(base, fixed.labels[routine], [thing])
            frame.emit(Op.PUT_FIXED, shifted(thing, column.offset), base)


def _read(target: int, called: Expression, frame: Frame) -> Operand | None:
    if not (isinstance(called, Call) and (column := frame.fixed.columns.get(called.routine))):
        return None
    cell = shifted(expressions.value(called.arguments[0], frame), column.offset)
    frame.emit(Op.GET_FIXED, target, cell).span = column.span
    return target


PRINTED_VALUES = Rewrite("printed values", prepare=_fill_columns, compute=_read)
