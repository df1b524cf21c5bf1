"""The code that finds and runs effects, which events, values and windows share.

An effect runs in its target's frame, so it reads and changes the arguments where they are.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulewright.dsl.model.tree import Action, Block, Expression, Hook
from rulewright.engine.compiler import statements, veils
from rulewright.engine.compiler.conditions import branch
from rulewright.engine.compiler.expressions import into
from rulewright.engine.compiler.fixed_data import SlotKey, is_mine_only
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Fires, Label
from rulewright.engine.compiler.operands import YES, Operand, constant, shifted
from rulewright.engine.vm.memory import GAME, LISTENER_WIDTH, Listener, Print
from rulewright.engine.vm.opcodes import Op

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
        statements.statements(body, frame)
        frame.place(done)
        frame.early_exits = early_exits
    frame.leave = outer


@contextmanager
def listening(hook: Hook, listener: int, shift: int, frame: Frame) -> Iterator[None]:
    """Code of a hook, with whatever it uses of its listener's words in registers."""
    columns = {hook.this: Listener.THIS + 0} | {
        v: Listener.CAPTURED + index for index, v in enumerate(hook.captured)
    }
    if not isinstance(hook.target, Action):
        columns[hook.me] = Listener.ME
    if not frame.pure:
        kept = (frame.layout.veils.get(variable) for variable in (*hook.captured, hook.me, hook.this))
        columns |= dict.fromkeys(filter(None, kept), Listener.VEIL)
    within, frame.within, frame.used = frame.within, hook, set()
    with frame.scope(hook.span):
        loads = {
            v: frame.emit(None, frame.bind(v), shifted(listener, shift + column))
            for v, column in columns.items()
        }
        yield
    for variable in frame.used & loads.keys():
        loads[variable].op = Op.LOAD
    frame.within = within


def _counter(hook: Hook, frame: Frame) -> Operand:
    """The cell, on a card, a player or the game, in which a limited hook's uses are counted."""
    assert hook.limit
    holder: Operand = frame.take()
    if hook.limit.each == "card":
        frame.emit(Op.GET_FIXED, holder, shifted(frame.register(hook.this), Print.WHOLE))
    elif hook.limit.each == "game":
        holder = constant(GAME)
    else:
        by_me = (
            isinstance(hook.target, Action)
            or hook in frame.layout.game.lasting
            or not hook.target.has_subject
        )
        frame.emit(Op.ACTING_PLAYER, holder, frame.register(hook.me) if by_me else 0)
    return shifted(holder, frame.layout.offsets[hook])


def admit(hook: Hook, otherwise: Label, frame: Frame) -> None:
    if hook.condition:
        branch(hook.condition, False, otherwise, frame)
    admit_by_limit(hook, otherwise, frame)


def admit_by_limit(hook: Hook, otherwise: Label, frame: Frame) -> None:
    if hook.limit:
        with frame.scope():
            frame.emit(Op.GET, uses := frame.take(), _counter(hook, frame))
            frame.emit(Op.IF_NOT_LESS, uses, constant(hook.limit.times), otherwise)


def note_firing(hook: Hook, frame: Frame) -> None:
    frame.place(Fires(hook.span, hook))
    if hook.limit:
        with frame.scope():
            frame.emit(Op.ADD_TO, _counter(hook, frame), YES, 1)


def dispatch(
    key: SlotKey,
    cursor: int,
    op: Op,
    operands: tuple[int, ...],
    frame: Frame,
    code: Callable[[Hook, Label], None],
) -> None:
    """The hooks' code comes first, and the instruction that finds the next listener falls out of the end."""
    entries = code_of_hooks(key, cursor, frame, code)
    frame.emit(op, cursor, *operands).also_jumps = entries


def code_of_hooks(
    key: SlotKey, cursor: int, frame: Frame, code: Callable[[Hook, Label], None]
) -> tuple[Label, ...]:
    """Gives where each starts. What is written next must find the next listener."""
    hooks = frame.fixed.hooks[key]
    frame.emit(Op.JUMP, following := Label())
    entries = tuple(frame.fixed.entries[hook].fire for hook in hooks)
    for hook, entry in zip(hooks, entries, strict=True):
        frame.place(entry)
        with listening(hook, cursor, BEHIND, frame):
            code(hook, following)
            frame.emit(Op.JUMP, following)
    frame.place(following)
    return entries


def scan(key: SlotKey, frame: Frame, code: Callable[[Hook, Label], None]) -> None:
    """Runs each active listener of a slot in turn. They must be pure, so that the slot cannot change."""
    if key not in frame.fixed.slots:
        return
    with frame.scope():
        cursor, slot = frame.take(2), frame.fixed.slots[key]
        hooks = frame.fixed.hooks[key]
        mine_only = any(map(is_mine_only, hooks))
        frame.emit(Op.START_SCAN, cursor, slot, mine_only, also_reads=[0] * mine_only)
        if frame.pure:
            hidden = [hook for hook in hooks if frame.layout.secrecy.hidden_zones(hook)]
            veils.note_hidden_cards(hidden, cursor + 1 if all(map(is_mine_only, hidden)) else None, frame)
        dispatch(key, cursor, Op.SCAN, (slot,), frame, code)
