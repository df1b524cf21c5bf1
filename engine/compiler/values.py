"""Compiles a value, with the code of every effect that can modify it."""

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Hook, Local, Routine, Variable
from rulewright.dsl.model.types import ListOf
from rulewright.engine.compiler.dispatch import admit, run_body, scan
from rulewright.engine.compiler.expressions import arithmetic, value
from rulewright.engine.compiler.frame import Frame, Output
from rulewright.engine.compiler.marks import Answers, Computed, Label, Modifies
from rulewright.engine.compiler.queries import extend, remove
from rulewright.engine.vm.opcodes import Op

OPERATORS = {
    "add": BuiltIn.ADD,
    "subtract": BuiltIn.SUBTRACT,
    "multiply by": BuiltIn.MULTIPLY,
    "divide by": BuiltIn.DIVIDE,
    "at least": BuiltIn.MAX,
    "at most": BuiltIn.MIN,
}


def compile_value(routine: Routine, output: Output) -> None:
    frame = Frame(output, output.fixed.labels[routine], routine, routine.span, pure=True)
    frame.bind(*routine.parameters)
    result = frame.bind(current := Variable("", routine.result))
    run_body(routine.body, result, frame, keeps_lists=isinstance(routine.result, ListOf))
    if routine.form == "value":
        frame.place(Computed(routine.span, routine, result))

    def modify(hook: Hook, following: Label) -> None:
        assert hook.change
        verb, operand = hook.change
        admit(hook, following, frame)
        frame.registers[stand_in := Variable("", operand.type)] = amount = value(operand, frame)
        may_be_hidden = hook.card and hook in frame.layout.game.lasting
        frame.place(Modifies(hook.span, hook, amount, frame.register(hook.this) if may_be_hidden else None))
        if verb in OPERATORS:
            arithmetic(result, OPERATORS[verb], result, amount, frame)
        elif verb == "include":
            extend(result, Local(operand.type, operand.span, stand_in), frame)
        elif verb == "exclude":
            remove(left := frame.take(), Local(current.type, hook.span, current), amount, frame)
            frame.emit(Op.COPY, result, left)
        else:
            frame.emit(Op.COPY, result, amount)

    scan((routine, "modify"), frame, modify)
    if routine.form == "value":
        frame.place(Answers(routine.span, routine, result))
    frame.emit(Op.RETURN, result)
