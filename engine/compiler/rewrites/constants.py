"""Works out, while compiling, the lists and tests that are the same in every match."""

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Constant, Expression, Local, Operation
from rulewright.engine.compiler import expressions, making
from rulewright.engine.compiler.frame import Frame, Rewrite
from rulewright.engine.compiler.operands import constant_in

LONGEST_STORED_RANGE = 1000


def _known(expression: Expression, frame: Frame) -> int | None:
    if isinstance(expression, Local):
        return constant_in(frame.registers[expression.variable])
    if not isinstance(expression, Operation):
        return None
    known = expressions.known
    match expression.name, expression.operands:
        case BuiltIn.LIST | BuiltIn.RANGE, items if all(isinstance(item, Constant) for item in items):
            words = [known(item, frame) or 0 for item in items]
            if expression.name is BuiltIn.LIST:
                return frame.fixed.list_of(words)
            if words[1] - words[0] < LONGEST_STORED_RANGE:
                return frame.fixed.list_of(range(words[0], words[1] + 1))
        case BuiltIn.NOT, (inner,) if (word := known(inner, frame)) is not None:
            return int(not word)
        case BuiltIn.AND | BuiltIn.OR, (first, second) if (word := known(first, frame)) is not None:
            return word if bool(word) == (expression.name is BuiltIn.OR) else known(second, frame)
        case BuiltIn.IS, _ if making.tested_designs(expression, frame):
            pass
        case BuiltIn.IS, (left, right) if (word := known(left, frame)) is not None:
            return None if (other := known(right, frame)) is None else int(word == other)
    return None


CONSTANTS = Rewrite("constants", known=_known)
