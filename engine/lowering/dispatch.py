"""Lowers events, values and windows, each with the code of every effect that can hook it.

An effect runs in its target's frame, so it reads and changes the arguments where they are.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rulewright.dsl.tree import Action, Block, Expression, GoOn, Hook, Local, Loop, Routine, Variable
from rulewright.dsl.types import ListOf, Thing
from rulewright.engine.lowering.expressions import arithmetic, branch, guard, into, value
from rulewright.engine.lowering.frame import Frame, Output
from rulewright.engine.lowering.marks import Answers, Computed, Fires, Label, Modifies, Starts
from rulewright.engine.lowering.queries import each, extend, remove
from rulewright.engine.lowering.statements import statements
from rulewright.engine.lowering.tables import SlotKey, is_mine_only
from rulewright.engine.vm.memory import GAME, LISTENER_WIDTH, Ear, Head, Print
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.vm.questions import MOST_ARGUMENTS

OPERATORS = {
    "add": "+",
    "subtract": "-",
    "multiply by": "*",
    "divide by": "/",
    "at least": "max",
    "at most": "min",
}
# Dispatch leaves its cursor just past the listener that it has found.
BEHIND = -LISTENER_WIDTH


def run_body(body: Block, result: int | None, frame: Frame, *, keeps_lists: bool = False) -> None:
    """Runs steps to their end or to a `give` or `stop`, and puts any answer in `result`."""
    done, outer = Label(), frame.leave

    def leave(answer: Expression | None) -> None:
        if answer and result is not None:
            into(result, answer, frame)
        frame.exit_to(done)

    frame.leave, early_exits = leave, frame.early_exits
    with frame.scope() if keeps_lists else frame.freeing_lists():
        statements(body, frame)
        frame.place(done)
        frame.early_exits = early_exits
    frame.leave = outer


@contextmanager
def _listening(hook: Hook, listener: int, shift: int, frame: Frame) -> Iterator[None]:
    """Code of a hook, with whatever it uses of its listener's words in registers."""
    columns = {hook.this: Ear.THIS + 0} | {v: Ear.CAPTURED + index for index, v in enumerate(hook.captured)}
    if not isinstance(hook.target, Action):
        columns[hook.me] = Ear.ME
    within, frame.within, frame.used = frame.within, hook, set()
    with frame.scope(hook.span):
        loads = {
            v: frame.emit(None, frame.bind(v), listener, shift + column) for v, column in columns.items()
        }
        yield
    for variable in frame.used & loads.keys():
        loads[variable].op = Op.LOAD_AT
    frame.within = within


def _counter(hook: Hook, frame: Frame) -> int:
    """The register of the card, player or game on which a limited hook's uses are counted."""
    assert hook.limit
    holder = frame.take()
    if hook.limit.each == "card":
        frame.emit(Op.GET_FIXED, holder, frame.register(hook.this), Print.WHOLE)
    elif hook.limit.each == "game":
        frame.emit(Op.CONSTANT, holder, GAME)
    else:
        by_me = (
            isinstance(hook.target, Action)
            or hook in frame.layout.game.lasting
            or not _has_subject(hook.target)
        )
        frame.emit(Op.ACTING_PLAYER, holder, frame.register(hook.me) if by_me else 0)
    return holder


def _admit(hook: Hook, otherwise: Label, frame: Frame) -> None:
    if hook.condition:
        branch(hook.condition, False, otherwise, frame)
    if hook.limit:
        with frame.scope():
            frame.emit(Op.GET, uses := frame.take(), _counter(hook, frame), frame.layout.offsets[hook])
            frame.emit(Op.IF_NOT_LESS_K, uses, hook.limit.times, otherwise)


def _fire(hook: Hook, frame: Frame) -> None:
    frame.place(Fires(hook.span, hook))
    if hook.limit:
        with frame.scope():
            holder, uses, offset = _counter(hook, frame), frame.take(), frame.layout.offsets[hook]
            frame.emit(Op.GET, uses, holder, offset)
            frame.emit(Op.ADD_K, uses, uses, 1)
            frame.emit(Op.PUT, holder, offset, uses)


def _has_subject(routine: Routine) -> bool:
    return bool(routine.parameters) and isinstance(routine.parameters[0].type, Thing)


def _dispatch(
    key: SlotKey,
    cursor: int,
    op: Op,
    operands: tuple[int, ...],
    frame: Frame,
    code: Callable[[Hook, Label], None],
) -> None:
    """The hooks' code comes first, and the instruction that finds the next listener falls out of the end."""
    hooks = frame.tables.hooks[key]
    frame.emit(Op.JUMP, following := Label())
    entries = tuple(frame.tables.entries[hook].fire for hook in hooks)
    for hook, entry in zip(hooks, entries, strict=True):
        frame.place(entry)
        with _listening(hook, cursor, BEHIND, frame):
            code(hook, following)
            frame.emit(Op.JUMP, following)
    frame.place(following)
    frame.emit(op, cursor, *operands).also_jumps = entries


def _scan(key: SlotKey, frame: Frame, code: Callable[[Hook, Label], None]) -> None:
    """Runs each active listener of a slot in turn. They must be pure, so that the slot cannot change."""
    if key not in frame.tables.slots:
        return
    with frame.scope():
        cursor, slot = frame.take(2), frame.tables.slots[key]
        has_subject = any(map(is_mine_only, frame.tables.hooks[key]))
        frame.emit(Op.START_SCAN, cursor, slot, has_subject, also_reads=[0] * has_subject)
        _dispatch(key, cursor, Op.SCAN, (slot,), frame, code)


def lower_value(routine: Routine, output: Output) -> None:
    frame = Frame(output, output.tables.labels[routine], routine, routine.span, pure=True)
    frame.bind(*routine.parameters)
    result = frame.bind(current := Variable("", routine.result))
    run_body(routine.body, result, frame, keeps_lists=isinstance(routine.result, ListOf))
    if routine.form == "value":
        frame.place(Computed(routine.span, routine, result))

    def modify(hook: Hook, following: Label) -> None:
        assert hook.change
        verb, operand = hook.change
        _admit(hook, following, frame)
        frame.registers[amount := Variable("", operand.type)] = register = value(operand, frame)
        given = Local(operand.type, operand.span, amount)
        may_be_hidden = hook.card and hook in frame.layout.game.lasting
        frame.place(Modifies(hook.span, hook, register, frame.register(hook.this) if may_be_hidden else None))
        if verb in OPERATORS:
            arithmetic(result, OPERATORS[verb], result, given, frame)
        elif verb == "include":
            extend(result, given, frame)
        elif verb == "exclude":
            remove(register := frame.take(), Local(current.type, hook.span, current), given, frame)
        if verb in ("set to", "exclude"):
            frame.emit(Op.COPY, result, register)

    _scan((routine, "modify"), frame, modify)
    if routine.form == "value":
        frame.place(Answers(routine.span, routine, result))
    frame.emit(Op.RETURN, result)


def lower_permission(event: Routine, output: Output) -> None:
    """Two entries to one routine: `can` tests what the event needs, and goes on to whether it is `allowed`."""
    frame = Frame(output, output.tables.labels[event, "can"], event, event.span, pure=True)
    frame.bind(*event.parameters)
    refused = Label()
    if event.needs:
        branch(event.needs, False, refused, frame)
    frame.place(output.tables.labels[event, "allowed"])

    def forbid(hook: Hook, following: Label) -> None:
        _admit(hook, following, frame)
        _fire(hook, frame)
        frame.emit(Op.RETURN_K, 0)

    _scan((event, "forbid"), frame, forbid)
    frame.emit(Op.RETURN_K, 1)
    frame.place(refused)
    frame.emit(Op.RETURN_K, 0)


def lower_event(event: Routine, counters: list[int], output: Output) -> None:
    frame = Frame(output, output.tables.labels[event], event, event.span, pure=False)
    frame.bind(*event.parameters)
    forms = {form for target, form in frame.tables.slots if target is event}
    if forms:
        _HookedEvent(event, forms, frame).lower(counters)
    else:
        frame.place(Starts(event.span, event))
        _reset(counters, frame)
        run_body(event.body, None, frame)
    frame.emit(Op.RETURN_K, 0)


def _reset(counters: list[int], frame: Frame) -> None:
    if counters:
        frame.emit(Op.CLEAR_ALL, frame.tables.list_of(counters))


class _HookedEvent:
    def __init__(self, event: Routine, forms: set[str], frame: Frame) -> None:
        assert event.restarts
        self.event, self.forms, self.frame = event, forms, frame
        self.restarts, self.arena, self.cursor = frame.bind(event.restarts), frame.take(), frame.take()
        self.subject = 0 if _has_subject(event) else frame.constant(0)
        self.tickets = {form: frame.take() for form in sorted(forms - {"forbid"})}
        self.start, self.permitting, self.finished = Label(), Label(), Label()

    def lower(self, counters: list[int]) -> None:
        event, frame = self.event, self.frame
        frame.restart = self.restart
        frame.emit(Op.CONSTANT, self.restarts, 0)
        frame.emit(Op.LOAD, self.arena, Head.ARENA_TOP)
        frame.place(self.start)
        # A phase is long. What joins the game during one still sees it end.
        self.gather("instead", "before", *(["after"] if event.form == "event" else []))
        frame.place(self.permitting)
        if "forbid" in self.forms:
            with frame.scope():
                base = frame.take()
                for index in range(len(event.parameters)):
                    frame.emit(Op.COPY, frame.take(), index)
                frame.call(base, frame.tables.labels[event, "allowed"], len(event.parameters))
                frame.emit(Op.IF_EQUAL_K, base, 0, self.finished)
        self.fire("instead", self.replacement)
        if "starts" in self.forms or counters:
            # A restart is no new start, for durations or for limits.
            frame.emit(Op.IF_UNEQUAL_K, self.restarts, 0, started := Label())
            self.gather("starts")
            self.fire("starts", self.ending)
            _reset(counters, frame)
            frame.place(started)
        frame.place(Starts(event.span, event))
        self.fire("before", self.trigger)
        run_body(event.body, None, frame)
        self.gather(*(["after"] if event.form == "phase" else []))
        self.fire("after", self.trigger)
        self.gather("ends")
        self.fire("ends", self.ending)
        frame.place(self.finished)
        frame.emit(Op.STORE, Head.ARENA_TOP, self.arena)

    def gather(self, *forms: str) -> None:
        for form in filter(self.forms.__contains__, forms):
            self.frame.emit(
                Op.GATHER, self.tickets[form], self.frame.tables.slots[self.event, form], self.subject
            )

    def fire(self, form: str, code: Callable[[Hook, Label], None]) -> None:
        if form in self.forms:
            key = self.event, form
            _dispatch(
                key,
                self.cursor,
                Op.FIRE,
                (self.tickets[form], self.frame.tables.slots[key]),
                self.frame,
                code,
            )

    def restart(self) -> None:
        self.frame.emit(Op.ADD_K, self.restarts, self.restarts, 1)
        # A list that `go on` gave as an argument lies among those that this would free.
        if not ("instead" in self.forms and any(isinstance(p.type, ListOf) for p in self.event.parameters)):
            self.frame.emit(Op.STORE, Head.ARENA_TOP, self.arena)
        self.frame.emit(Op.JUMP, self.start)

    def trigger(self, hook: Hook, following: Label) -> None:
        _admit(hook, following, self.frame)
        _fire(hook, self.frame)
        run_body(hook.body, None, self.frame)

    def replacement(self, hook: Hook, following: Label) -> None:
        frame, ticket = self.frame, self.frame.take()
        slot = frame.tables.slots[self.event, "instead"]
        frame.emit(Op.LOAD_AT, ticket, self.cursor, BEHIND + Ear.COUNTER)
        frame.emit(Op.IF_UNEQUAL_K, ticket, 0, following)
        frame.emit(Op.LOAD_AT, ticket, self.cursor, BEHIND + Ear.TICKET)

        def go_on(step: GoOn) -> None:
            changed = [(frame.register(parameter), frame.take(), new) for parameter, new in step.changes]
            for _, register, new in changed:
                into(register, new, frame)
            for parameter, register, _ in changed:
                frame.emit(Op.COPY, parameter, register)
            frame.emit(Op.SET_COUNTER, ticket, slot, 0)
            frame.emit(Op.JUMP, self.permitting)

        frame.go_on = go_on
        _admit(hook, following, frame)
        _fire(hook, frame)
        frame.emit(Op.SET_COUNTER, ticket, slot, 1)
        run_body(hook.body, None, frame)
        frame.emit(Op.SET_COUNTER, ticket, slot, 0)
        frame.emit(Op.JUMP, self.finished)

    def ending(self, hook: Hook, following: Label) -> None:
        frame, word = self.frame, self.frame.take()
        _admit(hook, following, frame)
        frame.emit(Op.LOAD_AT, word, self.cursor, BEHIND + Ear.COUNTER)
        frame.emit(Op.ADD_K, word, word, -1)
        frame.emit(Op.STORE_AT, self.cursor, BEHIND + Ear.COUNTER, word)
        frame.emit(Op.IF_NOT_LESS_K, word, 1, following)
        frame.emit(Op.LOAD_AT, word, self.cursor, BEHIND + Ear.GROUP)
        _fire(hook, frame)
        frame.emit(Op.END_EFFECT, word)


def lower_window(window: str, output: Output) -> None:
    """A routine that offers a player every action that they could take in the window."""
    hooks = output.tables.hooks[window, "action"]
    frame = Frame(output, output.tables.labels[window], None, hooks[0].span, pure=False)
    player = frame.take()
    cursor = frame.top

    def offer(hook: Hook, following: Label) -> None:
        assert isinstance(hook.target, Action)
        frame.registers[hook.me] = player
        _admit(hook, following, frame)
        parameters = hook.target.parameters
        first = frame.bind(*parameters)
        with frame.freeing_lists(), ExitStack() as loops:
            loops.callback(frame.place, skip := Label())
            for clause in hook.target.clauses:
                if isinstance(clause, Loop):
                    skip = loops.enter_context(each(frame.register(clause.variable), clause.source, frame))
                else:
                    branch(clause, False, skip, frame)
            frame.emit(
                Op.OFFER_ACTION,
                first,
                len(parameters),
                cursor,
                also_reads=range(first, first + len(parameters)),
            )

    _scan((window, "action"), frame, offer)
    frame.emit(Op.RETURN_K, 0)
    for hook in hooks:
        _lower_action(hook, output)


def _lower_action(hook: Hook, output: Output) -> None:
    assert isinstance(hook.target, Action)
    entries = output.tables.entries[hook]
    for entry, body in ((entries.perform, hook.body), (entries.advice, hook.target.advice)):
        if entry is None or body is None:
            continue
        advising = entry is entries.advice
        frame = Frame(output, entry, hook, hook.span, pure=advising)
        listener = frame.bind(hook.me) + 1
        frame.take()
        frame.bind(*hook.target.parameters)
        frame.take(MOST_ARGUMENTS - len(hook.target.parameters))
        result = frame.constant(0)
        with _listening(hook, listener, 0, frame):
            for parameter in hook.target.parameters:
                guard(frame.register(parameter), parameter.type, frame)
            if not advising:
                _fire(hook, frame)
            run_body(body, result, frame)
        frame.emit(Op.RETURN, result)
