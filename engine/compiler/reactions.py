"""Asks those who might have had a reaction and have none, so that being asked shows nothing. They can only pass."""

from collections.abc import Iterable, Sequence

from rulewright.dsl.checking.reactions import Reaction, opening_questions
from rulewright.dsl.checking.scope import plain
from rulewright.dsl.checking.secrecy import names_read
from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Constant, Expression, Hook, Local, Operation
from rulewright.dsl.model.types import NUMBER, PLAYER, ListOf
from rulewright.dsl.model.walking import conjuncts, is_roll, walk
from rulewright.engine.compiler import choices, dispatch, veils
from rulewright.engine.compiler.conditions import require
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label, Role
from rulewright.engine.compiler.operands import NONE, YES, constant, shared, shifted
from rulewright.engine.compiler.places import field_code
from rulewright.engine.vm.fields import GREATER
from rulewright.engine.vm.memory import Pile, Rec, at
from rulewright.engine.vm.opcodes import Op

PROMPT = plain("You have nothing to react with, but the others cannot know that")


def opening(steps: tree.Block) -> bool:
    """Whether the first thing that the steps do is sure to be asking someone."""
    return isinstance(next((step for step in steps if not isinstance(step, tree.Let)), None), tree.Ask)


def may_tell(steps: tree.Block) -> bool:
    """Whether the steps ask something that, by its being asked or by its prompt, tells that they ran."""
    logged = (part.question for part in walk(steps) if isinstance(part, tree.Ask))
    return any(not (question.secret or question.window) for question in logged) or bool(
        opening_questions(steps)
    )


def within_reach(steps: tree.Block, frame: Frame) -> Reaction | None:
    """The question that the steps open with, if who is asked can be told without running them."""
    return next((found for found in opening_questions(steps) if _is_public(found.chooser, frame)), None)


def _is_public(expression: Expression, frame: Frame) -> bool:
    parts = list(walk(expression))
    own = {loop.variable for part in parts if isinstance(part, tree.Query) for loop in part.loops}
    return names_read(expression) - own <= frame.registers.keys() and not any(map(is_roll, parts))


def stand_in(reaction: Reaction, veil: int, frame: Frame, unless: int | None = None) -> None:
    """Asks in place of the reaction, if the veil says that some seat cannot tell that there is none."""
    frame.emit(Op.IF_EQUAL, veil, NONE, done := Label())
    if unless is not None:
        frame.emit(Op.IF_UNEQUAL, unless, NONE, done)
    _ask(reaction, done, frame)
    frame.place(done)


def _ask(reaction: Reaction, otherwise: Label, frame: Frame) -> None:
    real = reaction.question
    least, most = (Constant(NUMBER, real.span, bound) for bound in (0, 1))
    nothing = Operation(ListOf(real.item.type), real.span, BuiltIn.LIST, ())
    question = tree.Question(
        real.name, real.span, PROMPT, least, most, real.item, False, real.secret, nothing
    )
    with frame.scope(real.span):
        chooser = veils.worked_out(reaction.chooser, frame)[0]
        frame.emit(Op.IF_EQUAL, frame.operand(chooser.variable), NONE, otherwise)
        choices.ask(tree.Ask(real.span, chooser, question, real.item, (), ()), frame.take(), frame)


class CardReactions:
    """Sees that each owner is asked as often as their hidden cards might ask, whichever cards those are.

    An owner's real reactions to an event fire one after another, and then the effect that stands in for the rest.
    """

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._declined, self._has_fired = (frame.holding(NONE, Role.REACTION) for _ in range(2))
        # If the last one asked in secret: its card, and the zone where that lay.
        self._card, self._zone = frame.holding(NONE, Role.REACTION), frame.holding(NONE, Role.ZONE)

    def admit(self, hook: Hook, following: Label) -> None:
        frame = self._frame
        self._count_last()
        dispatch.admit(hook, following, frame)
        with frame.scope():
            frame.copy(self._has_fired, _copies_unseen_by(hook, frame))
        frame.emit(Op.COPY, choices.LAST_PICK, YES)
        is_secret = any(reaction.question.secret for reaction in opening_questions(hook.body))
        frame.copy(self._card, frame.operand(hook.this) if is_secret else NONE)
        if is_secret:
            frame.emit(Op.GET, self._zone, shifted(self._card, Rec.ZONE))

    def stand_in(self, own: Hook, following: Label) -> None:
        frame = self._frame
        self._count_last()
        me, declined, hooks = (
            frame.register(own.me),
            frame.holding(self._declined),
            frame.fixed.stand_ins[own],
        )
        frame.copy(self._declined, NONE)
        room = _cards_held(me, hooks, following, frame)
        for hook in hooks:
            assert hook.card
            with frame.scope(hook.span):
                frame.registers[hook.me] = me
                frame.emit(Op.IF_EQUAL, _copies_unseen_by(hook, frame), NONE, skip := Label())
                require(_public(conjuncts(hook.condition), frame), skip, frame)
                copies, once_more = frame.holding(constant(len(frame.layout.may_be(hook.card)))), frame.here()
                for left in (copies, room):
                    frame.emit(Op.IF_EQUAL, left, NONE, skip)
                    frame.emit(Op.SUBTRACT, left, left, YES)
                frame.emit(Op.SUBTRACT, declined, declined, YES)
                frame.emit(Op.IF_NOT_LESS, declined, NONE, once_more)
                mine = Reaction(opening_questions(hook.body)[0].question, Local(PLAYER, hook.span, hook.me))
                _ask(within_reach(hook.body, frame) or mine, skip, frame)
                frame.emit(Op.JUMP, once_more)
            frame.place(skip)

    def _count_last(self) -> None:
        """To the others, a secret answer that leaves the card where it was looks like declining."""
        frame = self._frame
        frame.emit(Op.IF_EQUAL, self._has_fired, NONE, done := Label())
        frame.copy(self._has_fired, NONE)
        frame.emit(Op.IF_EQUAL, choices.LAST_PICK, NONE, declined := Label())
        frame.emit(Op.IF_EQUAL, choices.LAST_PICK, YES, done)
        frame.emit(Op.IF_EQUAL, self._card, NONE, done)
        frame.emit(Op.GET, self._card, shifted(self._card, Rec.ZONE))
        frame.emit(Op.IF_UNEQUAL, self._card, self._zone, done)
        frame.place(declined)
        frame.emit(Op.ADD, self._declined, self._declined, YES)
        frame.place(done)


def _copies_unseen_by(hook: Hook, frame: Frame) -> int:
    assert hook.card
    copies = frame.fixed.list_of(piece.value for piece in frame.layout.may_be(hook.card))
    return veils.refused(frame, (Op.PEEK, constant(copies)))


def _cards_held(owner: int, hooks: Sequence[Hook], all_seen: Label, frame: Frame) -> int:
    """How many lie in the owner's hidden zones where these effects work. Shared zones are those of `none`."""
    zones = {zone for hook in hooks for zone in frame.layout.secrecy.hidden_zones(hook)}
    count, veil = frame.holding(NONE), frame.holding(NONE)
    frame.emit(Op.IF_EQUAL, owner, NONE, is_playing := Label())
    frame.emit(Op.IF_FIELD, owner, NONE, all_seen, field_code(Rec.DORMANT, printed=False) + GREATER)
    frame.place(is_playing)
    for place in (place for place in frame.layout.places.values() if place.zone in zones):
        with frame.scope():
            frame.emit(Op.IF_UNEQUAL, shared(at(place.holder.value) + Rec.OWNER), owner, skip := Label())
            frame.emit(Op.ADD, count, count, shared(place.address + Pile.COUNT))
            veils.widen(veil, veils.refused(frame, (Op.PEEK_ZONE, shared(place.address + Pile.TOP))), frame)
        frame.place(skip)
    frame.emit(Op.IF_EQUAL, veil, NONE, all_seen)
    return count


def _public(tests: Iterable[Expression], frame: Frame) -> list[Expression]:
    return [test for test in tests if _is_public(test, frame) and not frame.layout.secrecy.causes(test)]
