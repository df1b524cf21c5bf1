"""Compiles opening a question and offering its options."""

from collections.abc import Iterable

from rulewright.dsl.model.tree import Can, Loop, Question, Variable
from rulewright.dsl.model.types import LARGEST_NUMBER, YES_NO
from rulewright.dsl.model.walking import conjuncts
from rulewright.engine.compiler import loops
from rulewright.engine.compiler.conditions import require
from rulewright.engine.compiler.expressions import known, value
from rulewright.engine.compiler.frame import Frame, Rewrite, Tests
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import YES, Operand, constant
from rulewright.engine.vm.memory import Status
from rulewright.engine.vm.opcodes import Op


def pose(
    question: Question, site: int, player: int, frame: Frame, *, alone: bool, needs_options: bool
) -> None:
    deed = question.performing
    tests, possible = conjuncts(question.where), [Can(YES_NO, deed.span, deed)] if deed else []
    with frame.freeing_lists(question.span):
        least = value(question.least, frame)
        most = value(question.most, frame) if question.most else constant(LARGEST_NUMBER)
        frame.emit(Op.OPEN_QUESTION, player, least, most, site, alone)
        offered = Label()
        if question.preferring:
            _offer(question, tests + conjuncts(question.preferring) + possible, offered, frame)
        is_sure = _offer(question, tests + possible, offered if needs_options else None, frame)
        if needs_options and not is_sure:
            frame.emit(Op.FAULT, Status.NO_OPTIONS)
        frame.place(offered)


def _offer(question: Question, tests: Tests, if_any: Label | None, frame: Frame) -> bool:
    with frame.scope():
        if question.source:
            is_sure = offer_from(Loop(question.item, question.source), tests, if_any, frame)
        else:
            is_sure = offer_constants([YES], question.item, tests, if_any, frame)
    if is_sure and if_any and question.preferring:
        frame.emit(Op.IF_OFFERED, if_any)
    return is_sure


def offer_from(
    loop: Loop, tests: Tests, if_any: Label | None, frame: Frame, *, but: Rewrite | None = None
) -> bool:
    """Jumps to the label if anything has been offered, unless it says that something is sure to be."""
    for rewrite in frame.rewrites:
        is_sure = rewrite.offer(loop, tests, if_any, frame) if rewrite.offer and rewrite is not but else None
        if is_sure is not None:
            return is_sure
    with frame.freeing_lists(), loops.looping(loop, tests, frame):
        frame.emit(Op.OFFER, frame.register(loop.variable))
    if if_any:
        frame.emit(Op.IF_OFFERED, if_any)
    return False


def offer_constants(
    words: Iterable[Operand], item: Variable, tests: Tests, if_any: Label | None, frame: Frame
) -> bool:
    """As `offer_from`, with code of its own for each option."""
    is_sure = False
    for word in words:
        frame.registers[item] = word
        require(tests, skip := Label(), frame)
        frame.emit(Op.OFFER, word)
        frame.place(skip)
        is_sure |= all(known(test, frame) for test in tests)
    if if_any and not is_sure:
        frame.emit(Op.IF_OFFERED, if_any)
    return is_sure
