"""Takes a value apart: `17 = 5 rolled, ×2 All In, −1 Stern Judge, +8 two tokens`."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from rulewright.dsl.diagnostics import CallError, printable
from rulewright.dsl.model.manifest import Field
from rulewright.dsl.model.tree import Call, Constant, FieldOf, Give, Hook, Local, Routine
from rulewright.dsl.phrases import spaced
from rulewright.dsl.source import Span
from rulewright.engine.compiler.marks import Answers, Computed, Modifies
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine
from rulewright.engine.view.lasting import Cause
from rulewright.engine.view.wording import Wording
from rulewright.engine.vm.memory import Head, Status

MOST_PARTS = 200
SIGNS = {"add": "+", "subtract": "−", "multiply by": "×", "divide by": "÷"}
CHANGES_NOTHING = {"add": 0, "subtract": 0, "multiply by": 1, "divide by": 1}

# Given a holder, one of its fields and the number there: what has been added to make that, and by what.
History = Callable[[int, Field, int], Iterable[tuple[int, Cause]]]


@dataclass(frozen=True)
class Part:
    """A value's own answer or one modifier of it, such as `×2` from `All In`.

    If `source` quotes the rules, `in_words` is for someone who has never read them.
    """

    amount: str
    source: str
    span: Span
    in_words: str = ""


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


def explain(
    machine: Machine,
    routine: Routine,
    arguments: Sequence[int],
    viewer: int,
    history: History = lambda *_: (),
) -> Explanation:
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
                    _note(mark, working.setdefault(frame, _Working()), wording, history)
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


def _note(mark: object, working: _Working, wording: Wording, history: History) -> None:
    register = wording.machine.register
    if isinstance(mark, Computed):
        amount = wording.show(register(mark.value), mark.routine.result)
        source, in_words = _origin(mark.routine, wording)
        working.parts.append(Part(amount, source, mark.routine.body[0].span, in_words))
    elif isinstance(mark, Modifies) and mark.hook.change and isinstance(mark.hook.target, Routine):
        verb, operand = mark.hook.change
        word, current = register(mark.operand), register(len(mark.hook.target.parameters))
        within_bound = (verb == "at least" and current >= word) or (verb == "at most" and current <= word)
        if within_bound or CHANGES_NOTHING.get(verb) == word:
            return
        source, span = wording.render(mark.hook.label, {}), mark.span
        if mark.card is not None and not wording.knows(register(mark.card)):
            source, span = wording.label(register(mark.card)), mark.hook.target.span
        if verb in ("add", "subtract"):
            for name, share in _shares(mark.hook, word, source, wording, history).items():
                sign = "+" if (share > 0) == (verb == "add") else "−"
                working.parts += [Part(f"{sign}{abs(share)}", name, span)] if share else []
        else:
            amount = f"{SIGNS.get(verb, f'{verb} ')}{wording.show(word, operand.type)}"
            working.parts.append(Part(amount, source if verb in SIGNS else f"({source})", span))


def _shares(hook: Hook, amount: int, source: str, wording: Wording, history: History) -> Counter[str]:
    """A rule that adds a field only passes on what cards have put there, so those are named in its place."""
    shares, parameters = Counter[str](), hook.target.parameters
    match hook.change if hook.card is None else None:
        case (_, FieldOf(field=added, holder=Local(variable=name), index=None)) if name in parameters:
            holder = wording.machine.register(parameters.index(name))
            for share, cause in reversed(list(history(holder, added, amount))):
                if cause.card and wording.is_among(cause.seats):
                    shares[printable(cause.card.name)] += share
    shares[source] += amount - shares.total()
    return shares


def _origin(routine: Routine, wording: Wording) -> tuple[str, str]:
    """What the value calls its own answer, or else how it is worked out, as written and in words."""
    values = {parameter: wording.machine.register(n) for n, parameter in enumerate(routine.parameters)}
    if routine.called:
        return wording.render(routine.called, values), ""
    match routine.body:
        case (Give(value=Call(routine=inner)),) if inner.called and not inner.called.slots:
            return wording.render(inner.called, {}), ""
        case (Give(value=Constant()),):
            return "to start with", ""
        case (Give(value=body),) if body:
            words = body.field.label if isinstance(body, FieldOf) else "by the rules"
            return f"from {' '.join(body.span.text.split())}", words
    return f"from the rule for {spaced(routine.name)}", ""


def _finish(mark: Answers, working: _Working, wording: Wording) -> Explanation:
    routine, register = mark.routine, wording.machine.register
    about = ", ".join(
        wording.show(register(n), parameter.type) for n, parameter in enumerate(routine.parameters)
    )
    subject = f"{spaced(routine.name)} of {about}" if about else spaced(routine.name)
    value = wording.show(register(mark.value), routine.result)
    return Explanation(subject, value, tuple(working.parts), tuple(working.inner))
