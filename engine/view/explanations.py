"""Takes a value apart: `17 = 5 rolled, ×2 All In, −1 Stern Judge, +8 two tokens`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rulewright.dsl.diagnostics import CallError
from rulewright.dsl.model.tree import Call, Constant, Give, Routine
from rulewright.dsl.phrases import spaced
from rulewright.dsl.source import Span
from rulewright.engine.compiler.marks import Answers, Computed, Modifies
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine
from rulewright.engine.view.wording import Wording
from rulewright.engine.vm.memory import Head, Status

MOST_PARTS = 200
SIGNS = {"add": "+", "subtract": "−", "multiply by": "×", "divide by": "÷"}
CHANGES_NOTHING = {"add": 0, "subtract": 0, "multiply by": 1, "divide by": 1}


@dataclass(frozen=True)
class Part:
    """A value's own answer or one modifier of it, such as `×2` from `All In`."""

    amount: str
    source: str
    span: Span


@dataclass(frozen=True)
class Explanation:
    """`inner` explains the modified values that this one was worked out from."""

    subject: str
    value: str
    parts: tuple[Part, ...]
    inner: tuple["Explanation", ...] = ()

    def __str__(self) -> str:
        if len(self.parts) == 1:
            return f"{self.value} {self.parts[0].source}".strip()
        return f"{self.value} = {', '.join(f'{part.amount} {part.source}'.strip() for part in self.parts)}"


@dataclass
class _Working:
    parts: list[Part] = field(default_factory=list)
    inner: list[Explanation] = field(default_factory=list)


def explain(machine: Machine, routine: Routine, arguments: Sequence[int], viewer: int) -> Explanation:
    wording = Wording(machine, viewer)
    working: dict[int, _Working] = {}
    marks_seen = 0
    with machine.aside(routine, arguments, viewer):
        outermost = machine[Head.FP] + 1
        while (status := machine.run(machine.program.traced_code)) == Status.TRAP:
            frame = machine[Head.FP]
            marks_seen += 1
            for mark in machine.instruction.marks if frame == outermost or marks_seen < MOST_PARTS else ():
                if not isinstance(mark, Answers):
                    _note(mark, working.setdefault(frame, _Working()), wording)
                    continue
                found = _finish(mark, working.pop(frame, _Working()), wording)
                if frame == outermost:
                    return found
                caller = list(machine.frames())[1][1]
                inner = working.setdefault(caller, _Working()).inner
                inner += [e for e in ([found] if len(found.parts) > 1 else found.inner) if e not in inner]
        if status == Status.PEEKED:
            raise CallError(f"`{routine.name}` depends on something that this seat cannot see.")
        raise fault_error(machine, status)


def _note(mark: object, working: _Working, wording: Wording) -> None:
    register = wording.machine.register
    if isinstance(mark, Computed):
        amount = wording.show(register(mark.value), mark.routine.result)
        working.parts.append(Part(amount, _origin(mark.routine, wording), mark.routine.body[0].span))
    elif isinstance(mark, Modifies) and mark.hook.change and isinstance(mark.hook.target, Routine):
        verb, operand = mark.hook.change
        word, current = register(mark.operand), register(len(mark.hook.target.parameters))
        within_bound = (verb == "at least" and current >= word) or (verb == "at most" and current <= word)
        if within_bound or CHANGES_NOTHING.get(verb) == word:
            return
        if verb in ("add", "subtract") and word < 0:
            verb, word = "subtract" if verb == "add" else "add", -word
        amount = f"{SIGNS.get(verb, f'{verb} ')}{wording.show(word, operand.type)}"
        source, span = wording.render(mark.hook.label, {}), mark.span
        if mark.card is not None and not wording.knows(register(mark.card)):
            source, span = wording.label(register(mark.card)), mark.hook.target.span
        working.parts.append(Part(amount, source if verb in SIGNS else f"({source})", span))


def _origin(routine: Routine, wording: Wording) -> str:
    """What the value calls its own answer, or else how it is worked out."""
    values = {parameter: wording.machine.register(n) for n, parameter in enumerate(routine.parameters)}
    if routine.called:
        return wording.render(routine.called, values)
    match routine.body:
        case (Give(value=Call(routine=inner)),) if inner.called and not inner.called.slots:
            return wording.render(inner.called, {})
        case (Give(value=Constant()),):
            return "to start with"
        case (Give(value=body),) if body:
            return f"from {' '.join(body.span.text.split())}"
    return f"from the rule for {spaced(routine.name)}"


def _finish(mark: Answers, working: _Working, wording: Wording) -> Explanation:
    routine, register = mark.routine, wording.machine.register
    about = ", ".join(
        wording.show(register(n), parameter.type) for n, parameter in enumerate(routine.parameters)
    )
    subject = f"{spaced(routine.name)} of {about}" if about else spaced(routine.name)
    value = wording.show(register(mark.value), routine.result)
    return Explanation(subject, value, tuple(working.parts), tuple(working.inner))
