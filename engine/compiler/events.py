"""Compiles an event or phase, with the code of every effect that can forbid, replace or follow it."""

from collections.abc import Callable

from rulewright.dsl.model.tree import GoOn, Hook, Routine
from rulewright.dsl.model.types import ListOf
from rulewright.engine.compiler import reactions, veils
from rulewright.engine.compiler.conditions import branch
from rulewright.engine.compiler.dispatch import (
    BEHIND,
    admit,
    admit_by_limit,
    dispatch,
    note_firing,
    run_body,
    scan,
)
from rulewright.engine.compiler.expressions import into
from rulewright.engine.compiler.frame import Frame, Output
from rulewright.engine.compiler.marks import Label, Role, Starts
from rulewright.engine.compiler.operands import ARENA_TOP, NONE, YES, Operand, constant, shifted
from rulewright.engine.compiler.trigger_order import ChosenOrder
from rulewright.engine.vm.memory import Listener
from rulewright.engine.vm.opcodes import Op


def compile_permission(event: Routine, output: Output) -> None:
    """Two entries to one routine: `can` tests what the event needs, and goes on to whether it is `allowed`."""
    frame = Frame(output, output.fixed.labels[event, "can"], event, event.span, pure=True)
    frame.bind(*event.parameters)
    refused = Label()
    if event.needs:
        branch(event.needs, False, refused, frame)
    frame.place(output.fixed.labels[event, "allowed"])

    def forbid(hook: Hook, following: Label) -> None:
        admit(hook, following, frame)
        note_firing(hook, frame)
        frame.emit(Op.RETURN, NONE)

    scan((event, "forbid"), frame, forbid)
    frame.emit(Op.RETURN, YES)
    frame.place(refused)
    frame.emit(Op.RETURN, NONE)


def compile_event(event: Routine, counters: list[int], output: Output) -> None:
    frame = Frame(output, output.fixed.labels[event], event, event.span, pure=False)
    frame.bind(*event.parameters)
    answer = frame.bind(event.answer) if event.answer else None
    forms = {form for target, form in frame.fixed.slots if target is event}
    hooked = _HookedEvent(event, forms, frame) if forms else None
    with veils.receiving(event, frame):
        if hooked:
            hooked.compile(counters)
        else:
            frame.place(Starts(event.span, event, range(len(event.parameters))))
            _reset(counters, frame)
            _clear_answer(event, frame)
            run_body(event.body, None, frame)
    frame.emit(Op.RETURN, NONE if answer is None else answer)


def _clear_answer(event: Routine, frame: Frame) -> None:
    if event.answer:
        frame.emit(Op.COPY, frame.register(event.answer), NONE)


def _reset(counters: list[int], frame: Frame) -> None:
    if counters:
        frame.emit(Op.CLEAR_ALL, constant(frame.fixed.list_of(counters)))


class _HookedEvent:
    def __init__(self, event: Routine, forms: set[str], frame: Frame) -> None:
        assert event.restarts
        self.event, self.forms, self.frame = event, forms, frame
        self.restarts, self.arena, self.cursor = (
            frame.bind(event.restarts),
            frame.take(role=Role.ARENA),
            frame.take(),
        )
        self.subject = 0 if event.has_subject else NONE
        self.tickets = {form: frame.take(role=Role[form.upper()]) for form in sorted(forms - {"forbid"})}
        has_reactions = any(hook.target is event for hook in frame.fixed.stand_ins)
        self.reactions = reactions.CardReactions(frame) if has_reactions else None
        self.start, self.permitting, self.finished = Label(), Label(), Label()

    def compile(self, counters: list[int]) -> None:
        event, frame = self.event, self.frame
        frame.restart = self.restart
        frame.emit(Op.COPY, self.restarts, NONE)
        frame.emit(Op.COPY, self.arena, ARENA_TOP)
        frame.place(self.start)
        _clear_answer(event, frame)
        # A phase is long. What joins the game during one still sees it end.
        self.gather("instead", "before", *(["after"] if event.form == "event" else []))
        frame.place(self.permitting)
        if "forbid" in self.forms:
            with frame.scope():
                base = frame.take(1 + len(event.parameters))
                frame.call(base, frame.fixed.labels[event, "allowed"], range(len(event.parameters)))
                frame.emit(Op.IF_EQUAL, base, NONE, self.finished)
        self.fire("instead", self.replacement)
        if "starts" in self.forms or counters:
            # A restart is no new start, for durations or for limits.
            frame.emit(Op.IF_UNEQUAL, self.restarts, NONE, started := Label())
            self.gather("starts")
            self.fire("starts", self.ending)
            _reset(counters, frame)
            frame.place(started)
        frame.place(Starts(event.span, event, range(len(event.parameters))))
        self.fire("before", self.trigger)
        run_body(event.body, None, frame)
        self.gather(*(["after"] if event.form == "phase" else []))
        self.fire("after", self.trigger)
        self.gather("ends")
        self.fire("ends", self.ending)
        frame.place(self.finished)
        frame.emit(Op.COPY, ARENA_TOP, self.arena)

    def gather(self, *forms: str) -> None:
        for form in filter(self.forms.__contains__, forms):
            self.frame.emit(
                Op.GATHER, self.tickets[form], self.subject, self.frame.fixed.slots[self.event, form]
            )

    def fire(self, form: str, code: Callable[[Hook, Label], None]) -> None:
        if form in self.forms:
            key = self.event, form

            def code_of(hook: Hook, following: Label) -> None:
                if self.reactions and hook in self.frame.fixed.stand_ins:
                    self.reactions.stand_in(hook, following)
                else:
                    code(hook, following)

            ask = self.frame.layout.game.trigger_choices.get(self.event)
            if ask and form in ("before", "after"):
                with self.frame.scope():
                    ChosenOrder(ask, self.cursor, self.tickets[form], self.frame).dispatch(key, code_of)
                return
            dispatch(
                key,
                self.cursor,
                Op.FIRE,
                (self.tickets[form], self.frame.fixed.slots[key]),
                self.frame,
                code_of,
            )

    def word(self, column: Listener) -> Operand:
        """The address of a word of the listener that is firing."""
        return shifted(self.cursor, BEHIND + column)

    def restart(self) -> None:
        self.frame.emit(Op.ADD, self.restarts, self.restarts, YES)
        # A list that `go on` gave as an argument lies among those that this would free.
        if not ("instead" in self.forms and any(isinstance(p.type, ListOf) for p in self.event.parameters)):
            self.frame.emit(Op.COPY, ARENA_TOP, self.arena)
        self.frame.emit(Op.JUMP, self.start)

    def admit(self, hook: Hook, following: Label) -> None:
        """Whether an effect that asks something applies may be secret."""
        frame = self.frame
        is_secret = hook.condition and frame.layout.secrecy.causes(hook.condition)
        if self.reactions and frame.fixed.is_reaction(hook):
            self.reactions.admit(hook, following)
        elif hook.condition and is_secret and reactions.may_tell(hook.body):
            test, veil = veils.worked_out(hook.condition, frame)
            frame.registers[veils.REASON] = veil
            reaction = (
                None if frame.layout.secrecy.hidden_zones(hook) else reactions.within_reach(hook.body, frame)
            )
            frame.emit(Op.JUMP, tested := Label())
            refused = frame.here()
            if reaction:
                reactions.stand_in(reaction, veil, frame)
            frame.emit(Op.JUMP, following)
            frame.place(tested)
            branch(test, False, refused, frame)
            admit_by_limit(hook, refused, frame)
        else:
            admit(hook, following, frame)

    def trigger(self, hook: Hook, following: Label) -> None:
        self.admit(hook, following)
        self.begin(hook)
        run_body(hook.body, None, self.frame)

    def begin(self, hook: Hook) -> None:
        note_firing(hook, self.frame)
        if hook.once:
            self.frame.emit(Op.LOAD, group := self.frame.take(), self.word(Listener.GROUP))
            self.frame.emit(Op.END_EFFECT, group)

    def replacement(self, hook: Hook, following: Label) -> None:
        frame, ticket = self.frame, self.frame.take()
        slot = frame.fixed.slots[self.event, "instead"]
        frame.emit(Op.LOAD, ticket, self.word(Listener.COUNTER))
        frame.emit(Op.IF_UNEQUAL, ticket, NONE, following)
        frame.emit(Op.LOAD, ticket, self.word(Listener.TICKET))

        def go_on(step: GoOn) -> None:
            changed = [(frame.register(parameter), frame.take(), new) for parameter, new in step.changes]
            for _, register, new in changed:
                into(register, new, frame)
            for parameter, register, _ in changed:
                frame.emit(Op.COPY, parameter, register)
            frame.emit(Op.SET_COUNTER, ticket, slot, 0)
            frame.emit(Op.JUMP, self.permitting)

        frame.go_on = go_on
        self.admit(hook, following)
        self.begin(hook)
        frame.emit(Op.SET_COUNTER, ticket, slot, 1)
        run_body(hook.body, None, frame)
        frame.emit(Op.SET_COUNTER, ticket, slot, 0)
        frame.emit(Op.JUMP, self.finished)

    def ending(self, hook: Hook, following: Label) -> None:
        if hook.once:
            self.trigger(hook, following)
            return
        frame, word = self.frame, self.frame.take()
        admit(hook, following, frame)
        frame.emit(Op.LOAD, word, self.word(Listener.COUNTER))
        frame.emit(Op.STORE, self.word(Listener.COUNTER), shifted(word, -1))
        frame.emit(Op.COUNT_DOWN, word, following)
        frame.emit(Op.LOAD, word, self.word(Listener.GROUP))
        note_firing(hook, frame)
        frame.emit(Op.END_EFFECT, word)
