"""Keeps track of who does not know what a name holds.

A name that may carry a secret into a text has a veil: a second register, with a bit for each seat that could not
have worked it out. Those bits are gathered by the same checks that keep labels and advice to what a seat knows.
Other names have none, and cost nothing.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto

from rulewright.dsl.checking.secrecy import Cause, Unseen, names_read
from rulewright.dsl.checking.unshown_rolls import unshown_rolls
from rulewright.dsl.model.tree import (
    Call,
    Expression,
    Hook,
    Local,
    Question,
    Routine,
    Template,
    Until,
    Variable,
)
from rulewright.dsl.model.types import NUMBER
from rulewright.dsl.model.walking import uncast
from rulewright.engine.compiler import expressions
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import NONE, Operand, constant, shared, shifted
from rulewright.engine.vm.knowledge import BOTH, EITHER, NOTING, ONLY_FIRST
from rulewright.engine.vm.memory import GAME, Head, Pile, Seen, Status, at
from rulewright.engine.vm.opcodes import Op

VIEWER = shared(Head.VIEWER)
# Among a frame's registers, the seats that do not know why the present steps are running.
REASON = Variable("", NUMBER)
# How far back a chain of `let`s is followed, to see whether what it was made from has been revealed since.
LONGEST_CHAIN = 4


class Access(Enum):
    KNOWN = auto()
    VEILED = auto()  # `current` gives the seats that do not know it
    BARRED = auto()


def stored(variable: Variable, frame: Frame) -> int | None:
    """The register of its veil, if it has one here."""
    veil = frame.layout.veils.get(variable)
    return frame.register(veil) if veil and veil in frame.registers else None


def declare(variable: Variable | None, frame: Frame, start: Operand = NONE) -> None:
    if variable and (veil := frame.layout.veils.get(variable)):
        frame.registers[veil] = frame.holding(start)


def current(variable: Variable, frame: Frame, chain: int = LONGEST_CHAIN) -> int | None:
    """Its veil, less the seats that have since learnt all that it was made from."""
    veil, secrecy = stored(variable, frame), frame.layout.secrecy
    if veil is None or not chain or variable in secrecy.changed or variable not in secrecy.definitions:
        return veil
    causes = secrecy.causes(secrecy.definitions[variable])
    names = [cause.variable if isinstance(cause, Unseen) else cause for cause in causes]
    if not all(name in frame.registers and name not in secrecy.changed for name in names):
        return veil
    _start_noting(causes, frame, chain - 1)
    _stop_noting(lifted := frame.take(), frame)
    frame.emit(Op.COMBINE, lifted, lifted, veil, BOTH)
    return lifted


def quoted_by(text: Template, frame: Frame, without: Variable | None = None) -> dict[Variable, int]:
    """The registers of the names in a text, and of their veils."""
    registers = {variable: frame.register(variable) for variable in text.variables if variable is not without}
    for variable in list(registers):
        if (veil := current(variable, frame)) is not None:
            registers[frame.layout.veils[variable]] = veil
    return registers


def _start_noting(causes: Sequence[Cause], frame: Frame, chain: int = LONGEST_CHAIN) -> None:
    with frame.scope():
        veils = [current(cause, frame, chain) for cause in causes if isinstance(cause, Variable)]
        frame.emit(Op.COPY, VIEWER, constant(NOTING))
        for veil in veils:
            if veil is not None:
                widen(VIEWER, veil, frame)
        for cause in causes:
            if isinstance(cause, Unseen) and cause.variable in frame.registers:
                frame.emit(Op.PEEK, frame.operand(cause.variable))


def _stop_noting(veil: int, frame: Frame) -> None:
    frame.emit(Op.COPY, veil, shifted(VIEWER, -NOTING))
    frame.emit(Op.COPY, VIEWER, NONE)


@contextmanager
def noting(veil: int, causes: Sequence[Cause], frame: Frame) -> Iterator[None]:
    """Around the code of an expression with these causes. It leaves the expression's veil in the register."""
    if all(isinstance(cause, Variable) for cause in causes):
        yield
        with frame.scope():
            veils = [current(cause, frame) for cause in causes if isinstance(cause, Variable)]
            found = [veil for veil in veils if veil is not None]
            frame.copy(veil, found[0] if found else NONE)
            for other in found[1:]:
                widen(veil, other, frame)
        return
    _start_noting(causes, frame)
    frame.pure = frame.is_noting = True
    yield
    frame.pure = frame.is_noting = False
    _stop_noting(veil, frame)


@contextmanager
def pausing(frame: Frame) -> Iterator[None]:
    """Around a roll. The match may stop there, and the viewer is no part of a position."""
    if not frame.is_noting:
        yield
        return
    noted = frame.holding(VIEWER)
    frame.emit(Op.COPY, VIEWER, NONE)
    yield
    frame.emit(Op.COPY, VIEWER, noted)


def worked_out(expression: Expression, frame: Frame) -> tuple[Local, int]:
    """Works it out now, and gives what stands for it from here on and its veil."""
    veil, register = frame.take(), frame.take()
    with noting(veil, frame.layout.secrecy.causes(expression), frame):
        expressions.into(register, expression, frame)
    frame.registers[stand_in := Variable("", expression.type)] = register
    return Local(expression.type, expression.span, stand_in), veil


def refused(frame: Frame, *looks: tuple[Op, *tuple[Operand, ...]]) -> int:
    """A new register with the seats that would be refused any of these looks."""
    frame.emit(Op.COPY, VIEWER, constant(NOTING))
    for look in looks:
        frame.emit(*look)
    _stop_noting(veil := frame.take(), frame)
    return veil


def all_but(player: Operand, frame: Frame) -> int:
    return refused(frame, (Op.PEEK_FIELD, player, Seen.OWNER))


def widen(veil: Operand, more: Operand, frame: Frame) -> None:
    frame.emit(Op.COMBINE, veil, veil, more, EITHER)


def leave_to_component(variable: Variable, operand: Operand, veil: Operand, frame: Frame) -> None:
    """Those who have not seen the component that a name holds learn which it is when they see it."""
    if frame.layout.secrecy.is_left_to_component(variable):
        with frame.scope():
            frame.emit(Op.COMBINE, veil, veil, refused(frame, (Op.PEEK, operand)), ONLY_FIRST)


def pick_in_secret(variable: Variable, picked: Operand, player: Operand, frame: Frame) -> None:
    if (veil := stored(variable, frame)) is not None:
        with frame.scope():
            frame.copy(veil, all_but(player, frame))
        leave_to_component(variable, picked, veil, frame)


def take_along(veil: int, step: Until, hook: Hook, frame: Frame) -> None:
    """Puts in the register the one veil of all that a lasting effect keeps."""
    secrecy = frame.layout.secrecy
    causes: list[Cause] = [variable for variable in hook.captured if variable in frame.layout.veils]
    read = names_read((hook.condition, hook.change))
    for own, given in ((hook.me, step.me), (hook.this, step.this)):
        if isinstance(given, Local) and own in frame.layout.veils:
            causes.append(given.variable)
        if isinstance(given, Local) and hook.change and own in read and secrecy.may_be_unseen(own):
            causes.append(Unseen(given.variable))
    with noting(veil, causes, frame):
        pass


def access_to(name: Variable, question: Question, frame: Frame) -> Access:
    """Whether whoever is asked may read a name that is in scope there. A component must also be one that they know."""
    if name in unshown_rolls(frame.layout.game)[question]:
        return Access.BARRED
    if stored(name, frame) is not None:
        return Access.VEILED
    return Access.BARRED if name in frame.layout.secrecy.names else Access.KNOWN


def guard(name: Variable, question: Question, frame: Frame) -> None:
    """Stops advice from using a name that its seat does not know."""
    if (access := access_to(name, question, frame)) is Access.KNOWN:
        return
    with frame.scope():
        known = Label()
        if access is Access.VEILED:
            veil = frame.register(frame.layout.veils[name])
            frame.emit(Op.COMBINE, barred := frame.take(), VIEWER, veil, BOTH)
            frame.emit(Op.IF_EQUAL, barred, NONE, known)
        frame.emit(Op.FAULT, Status.PEEKED)
        frame.place(known)


def note_hidden_cards(hooks: Sequence[Hook], owner: int | None, frame: Frame) -> None:
    """Whether unseen cards have these effects is secret even when they have not. Only `owner`'s may count."""
    zones = dict.fromkeys(zone for hook in hooks for zone in frame.layout.secrecy.hidden_zones(hook))
    if not zones:
        return
    frame.emit(Op.IF_NOT_LESS, VIEWER, NONE, done := Label())
    for place in (place for place in frame.layout.places.values() if place.zone in zones):
        skip = Label()
        if owner is not None and place.zone.per == "player":
            frame.emit(Op.IF_UNEQUAL, owner, constant(place.holder.value), skip)
        frame.emit(Op.PEEK_ZONE, shared(place.address + Pile.TOP))
        frame.place(skip)
    frame.place(done)


# An event's arguments hand their veils over, and back in case it revealed them, in words of the game's record.
# Its answer's comes back in the same way.


def _handover(event: Routine, frame: Frame) -> dict[Variable, Operand]:
    veiled = [parameter for parameter in event.exchanged if parameter in frame.layout.veils]
    return {parameter: shared(at(GAME) + frame.layout.handover + n) for n, parameter in enumerate(veiled)}


@contextmanager
def receiving(event: Routine, frame: Frame) -> Iterator[None]:
    """Around the code of an event."""
    words = _handover(event, frame)
    for parameter, word in words.items():
        declare(parameter, frame, word)
        frame.emit(Op.COPY, word, NONE)
    yield
    for parameter, word in words.items():
        frame.emit(Op.COPY, word, frame.register(frame.layout.veils[parameter]))


@contextmanager
def passing(
    call: Call, frame: Frame, answer: Variable | None = None, *, inlined: bool = False
) -> Iterator[Call]:
    """Around raising an event. It gives the call to make, whose arguments may have been worked out already."""
    event, secrecy = call.routine, frame.layout.secrecy
    words, arguments, veils = _handover(event, frame), [], dict[Variable, Operand]()
    if not words:
        yield call
        return
    for parameter, argument in zip(event.parameters, call.arguments, strict=True):
        if isinstance(argument, Local) and secrecy.causes(argument) in ([], [argument.variable]):
            found = current(argument.variable, frame)
            veils[parameter] = NONE if found is None else found
        else:
            argument, veils[parameter] = worked_out(argument, frame)
            if parameter in words:
                leave_to_component(parameter, frame.operand(argument.variable), veils[parameter], frame)
        arguments.append(argument)
    for parameter, word in words.items():
        if inlined:
            declare(parameter, frame, veils[parameter])
            words[parameter] = frame.register(frame.layout.veils[parameter])
        else:
            frame.emit(Op.COPY, word, veils.get(parameter, NONE))
    yield Call(call.type, call.span, event, tuple(arguments))
    for parameter, written in zip(event.parameters, map(uncast, call.arguments), strict=True):
        own = stored(written.variable, frame) if isinstance(written, Local) else None
        if parameter in words and own is not None and parameter not in secrecy.changed:
            frame.emit(Op.COMBINE, own, own, words[parameter], BOTH)
    if answer and event.answer in words and (own := stored(answer, frame)) is not None:
        frame.copy(own, words[event.answer])
    for word in () if inlined else words.values():
        frame.emit(Op.COPY, word, NONE)
