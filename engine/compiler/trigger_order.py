"""Fires an event's triggers in a game whose players order their own.

Before each firing, the triggers that are left are gone through without effect, to list the cards that are due along
with the first. If there are several, their owner picks one, and they are gone through again to find it.
"""

from collections.abc import Callable

from rulewright.dsl.model.tree import Ask, Hook, Local
from rulewright.dsl.model.types import Thing
from rulewright.engine.compiler import choices, veils
from rulewright.engine.compiler.conditions import branch
from rulewright.engine.compiler.dispatch import BEHIND, admit_by_limit, code_of_hooks
from rulewright.engine.compiler.fixed_data import SlotKey
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label, Role
from rulewright.engine.compiler.operands import ARENA_TOP, NONE, YES, constant, shifted
from rulewright.engine.vm.memory import Listener
from rulewright.engine.vm.opcodes import Op

# What the hooks are being gone through for. Any other value is the card that was picked.
FIRING, LISTING = NONE, YES


class ChosenOrder:
    def __init__(self, ask: Ask, cursor: int, tickets: int, frame: Frame) -> None:
        self.ask, self.cursor, self.tickets, self.frame = ask, cursor, tickets, frame
        self.purpose, self.priority, self.ahead = (frame.take(role=Role.ORDER) for _ in range(3))
        self.arena = frame.take(role=Role.ARENA)
        assert isinstance(ask.chooser, Local) and isinstance(ask.question.source, Local)
        # The owner is none until a trigger is found to be due.
        self.owner, self.cards = frame.bind(ask.chooser.variable), frame.bind(ask.question.source.variable)
        self.look_on, self.fire_first = Label(), Label()

    def dispatch(self, key: SlotKey, code: Callable[[Hook, Label], None]) -> None:
        frame, slot = self.frame, self.frame.fixed.slots[key]

        def entry(hook: Hook, following: Label) -> None:
            frame.emit(Op.IF_EQUAL, self.purpose, FIRING, firing := Label())
            with frame.scope():
                self._look_at(hook)
            frame.place(firing)
            code(hook, following)

        entries = code_of_hooks(key, self.cursor, frame, entry)
        frame.copy(self.arena, ARENA_TOP)
        frame.copy(self.owner, NONE)
        frame.copy(self.priority, NONE)
        frame.copy(self.purpose, LISTING)
        from_the_top = frame.here()
        frame.emit(Op.COPY, ARENA_TOP, self.arena)
        frame.copy(self.cards, NONE)
        frame.copy(self.ahead, self.tickets)
        frame.place(self.look_on)
        frame.emit(Op.FIRE, self.cursor, self.ahead, slot).also_jumps = entries
        with frame.scope(self.ask.span):
            frame.emit(Op.LENGTH, picked := frame.take(), self.cards)
            frame.emit(Op.IF_LESS, picked, constant(2), self.fire_first)
            choices.ask(self.ask, picked, frame)
            frame.copy(self.purpose, picked)
        frame.emit(Op.JUMP, from_the_top)
        frame.place(self.fire_first)
        frame.emit(Op.COPY, ARENA_TOP, self.arena)
        frame.copy(self.purpose, FIRING)
        frame.emit(Op.FIRE, self.cursor, self.tickets, slot).also_jumps = entries

    def _look_at(self, hook: Hook) -> None:
        """It runs on into the hook's own code only if that is the one picked."""
        frame, passed_over, found = self.frame, Label(), Label()
        if isinstance(hook.this.type, Thing) and not (
            frame.fixed.is_reaction(hook) or hook in frame.fixed.stand_ins
        ):
            this, me, priority = frame.register(hook.this), frame.register(hook.me), constant(hook.priority)
            frame.emit(Op.IF_EQUAL, self.owner, NONE, is_first := Label())
            frame.emit(Op.IF_UNEQUAL, self.owner, me, self.look_on)
            frame.emit(Op.IF_UNEQUAL, self.priority, priority, self.look_on)
            frame.place(is_first)
            self._require_plainly_due(hook, passed_over)
            frame.emit(Op.IF_EQUAL, self.purpose, this, found)
            frame.emit(Op.IF_UNEQUAL, self.purpose, LISTING, self.look_on)
            frame.copy(self.owner, me)
            frame.copy(self.priority, priority)
            frame.emit(Op.IF_IN, this, self.cards, self.look_on, True)
            frame.emit(Op.APPEND, self.cards, this)
        frame.place(passed_over)
        frame.emit(Op.IF_EQUAL, self.owner, NONE, self.fire_first)
        frame.emit(Op.JUMP, self.look_on)
        frame.place(found)
        frame.emit(Op.LOAD, ticket := frame.take(), shifted(self.cursor, BEHIND + Listener.TICKET))
        frame.emit(Op.APPEND, fired := frame.holding(NONE), ticket)
        frame.emit(Op.WITHOUT, left := frame.take(), self.tickets, fired)
        frame.copy(self.tickets, left)

    def _require_plainly_due(self, hook: Hook, otherwise: Label) -> None:
        """Being asked about a trigger would give away any secret that it rests on, so such a one keeps its place."""
        frame = self.frame
        for own in (hook.me, hook.this):
            frame.emit(Op.IF_EQUAL, frame.register(own), NONE, otherwise)
        frame.emit(Op.IF_UNEQUAL, veils.refused(frame, (Op.PEEK, frame.register(hook.this))), NONE, otherwise)
        if (veil := veils.stored(hook.this, frame)) is not None:
            frame.emit(Op.IF_UNEQUAL, veil, NONE, otherwise)
        if hook.condition:
            test, veil = veils.worked_out(hook.condition, frame)
            frame.emit(Op.IF_UNEQUAL, veil, NONE, otherwise)
            branch(test, False, otherwise, frame)
        admit_by_limit(hook, otherwise, frame)
