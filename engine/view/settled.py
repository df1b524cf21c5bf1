"""Finds the formulas whose answers are settled by their arguments, whatever happens in a match."""

from rulewright.dsl.model.tree import Call, Constant, Expression, FieldOf, Local, Operation, Routine, walk
from rulewright.dsl.model.types import ListOf, Thing
from rulewright.engine.compiler.layout import Layout

ARITHMETIC = ("+", "-", "*", "/", "mod", "max", "min", "abs")
LOGIC = ("is", "<", "<=", ">", ">=", "and", "or", "not", "if")


class Settled:
    """The routines that use only numbers, words and what is printed on their arguments, and so meet no secret."""

    def __init__(self, layout: Layout) -> None:
        self._changing = layout.changing
        self._found = {hook.target: False for hook in layout.game.hooks}

    def __contains__(self, routine: Routine) -> bool:
        if routine not in self._found:
            # One that uses itself does not count.
            self._found[routine] = False
            parts = (part for part in walk(routine.body) if isinstance(part, Expression))
            self._found[routine] = all(map(self._is_settled, parts))
        return self._found[routine]

    def _is_settled(self, part: Expression) -> bool:
        match part:
            case Expression(type=ListOf()):
                return False
            case Local():
                return True
            case Expression(type=Thing()):
                return False
            case FieldOf():
                return part.holder is not None and part.field not in self._changing
            case Operation():
                return part.name in ARITHMETIC or part.name in LOGIC
            case Call():
                return part.routine in self
        return isinstance(part, Constant)
