"""Asks those who might have had a reaction and have none, so that being asked shows nothing. They can only pass."""

from collections.abc import Iterable, Sequence

from rulewright.dsl.checking.reactions import Reaction, opening_questions
from rulewright.dsl.checking.scope import plain
from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Constant, Expression, Hook, Local, Operation, conjuncts, is_roll, walk
from rulewright.dsl.model.types import NUMBER, PLAYER, ListOf
from rulewright.engine.compiler import choices, veils
from rulewright.engine.compiler.conditions import require
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import NONE, constant, shifted
from rulewright.engine.compiler.places import field_code
from rulewright.engine.vm.fields import GREATER
from rulewright.engine.vm.memory import Pile, Rec
from rulewright.engine.vm.opcodes import Op

PROMPT = plain("You have nothing to react with, but the others cannot know that")


def opening(steps: tree.Block) -> bool:
    """Whether the first thing that the steps do is sure to be asking someone."""
    return isinstance(next((step for step in steps if not isinstance(step, tree.Let)), None), tree.Ask)


def may_tell(steps: tree.Block, frame: Frame) -> bool:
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
    names = {part.variable for part in parts if isinstance(part, Local)} - own
    return all(name in frame.registers for name in names) and not any(map(is_roll, parts))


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


def stand_in_for_cards(own: Hook, hooks: Sequence[Hook], following: Label, frame: Frame) -> None:
    """The code of the effect that each seat has in place of the reactions of cards which it might hold."""
    layout, me = frame.layout, frame.register(own.me)
    frame.emit(Op.IF_FIELD, me, NONE, following, field_code(Rec.DORMANT, printed=False) + GREATER)
    for hook in hooks:
        assert hook.card
        skip = Label()
        with frame.scope(hook.span):
            frame.registers[hook.me] = me
            looks = []
            for zone in (zone for zone in layout.secrecy.hidden_zones(hook) if zone.per == "player"):
                frame.emit(Op.GET, top := frame.take(), shifted(me, layout.offsets[zone] + Pile.TOP))
                looks.append((Op.PEEK_ZONE, top))
            frame.emit(Op.IF_EQUAL, veils.refused(frame, *looks), NONE, skip)
            copies = constant(frame.fixed.list_of(piece.value for piece in layout.copies[hook.card]))
            frame.emit(Op.IF_EQUAL, veils.refused(frame, (Op.PEEK, copies)), NONE, skip)
            require(_public(conjuncts(hook.condition), frame), skip, frame)
            mine = Reaction(opening_questions(hook.body)[0].question, Local(PLAYER, hook.span, hook.me))
            _ask(within_reach(hook.body, frame) or mine, skip, frame)
            frame.emit(Op.JUMP, following)
        frame.place(skip)


def _public(tests: Iterable[Expression], frame: Frame) -> list[Expression]:
    return [test for test in tests if _is_public(test, frame) and not frame.layout.secrecy.causes(test)]
