"""Lowers opening a question and offering its options."""

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Can, Constant, Expression, Loop, Operation, Question, conjuncts
from rulewright.dsl.model.types import LARGEST_NUMBER, YES_NO
from rulewright.engine.compiler import loops
from rulewright.engine.compiler.conditions import branch, require, settled
from rulewright.engine.compiler.expressions import value
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import YES, Operand, constant
from rulewright.engine.vm.memory import Status
from rulewright.engine.vm.opcodes import Op

# A list of so few constants is offered item by item, which settles any test of which item it is.
LONGEST_UNROLLED = 4
MOST_FORKS = 2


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


def _offer(question: Question, tests: list[Expression], if_any: Label | None, frame: Frame) -> bool:
    """Says if something is sure to be offered. It then need not jump."""
    with frame.scope():
        match question.source:
            case None:
                is_sure = _offer_one(YES, tests, frame)
            case Operation(name=BuiltIn.LIST, operands=items) if len(items) <= LONGEST_UNROLLED and all(
                isinstance(item, Constant) for item in items
            ):
                is_sure = False
                for item in items:
                    frame.registers[question.item] = word = value(item, frame)
                    is_sure |= _offer_one(word, tests, frame)
            case source:
                _offer_from(Loop(question.item, source), tests, if_any, frame)
                return False
    if if_any and (question.preferring or not is_sure):
        frame.emit(Op.IF_OFFERED, if_any)
    return is_sure


def _offer_one(item: Operand, tests: list[Expression], frame: Frame) -> bool:
    require(tests, skip := Label(), frame)
    frame.emit(Op.OFFER, item)
    frame.place(skip)
    return all(settled(test, frame) for test in tests)


def _offer_from(
    loop: Loop, tests: list[Expression], if_any: Label | None, frame: Frame, forks: int = MOST_FORKS
) -> None:
    """Where a test may be excused for all items at once, there is code for each way. Each may then be a sweep."""
    for index, test in enumerate(tests if forks else ()):
        excuses, narrowed = loops.excuses_of(test, loop, frame)
        if excuses:
            excused, done = Label(), Label()
            for excuse in excuses:
                branch(excuse, True, excused, frame)
            _offer_from(loop, [*tests[:index], narrowed, *tests[index + 1 :]], if_any, frame, forks - 1)
            frame.emit(Op.JUMP, done)
            frame.place(excused)
            _offer_from(loop, [*tests[:index], *tests[index + 1 :]], if_any, frame, forks - 1)
            frame.place(done)
            return
    with frame.freeing_lists():
        if_any = _offer_each(loop, tests, if_any, frame)
    if if_any:
        frame.emit(Op.IF_OFFERED, if_any)


def _offer_each(loop: Loop, tests: list[Expression], if_any: Label | None, frame: Frame) -> Label | None:
    """Gives the label back if the jump to it is yet to be made. That waits until any lists are freed."""
    lists_made = frame.lists_made
    sifted = None if loops.is_range(loop.source) else loops.sift(loop, tests, frame, to_the_end=True)
    if not sifted or sifted.others:
        with (
            loops.going_through(sifted, loop.variable, frame) if sifted else loops.looping(loop, tests, frame)
        ):
            frame.emit(Op.OFFER, frame.register(loop.variable))
        return if_any
    following, jump = Label(), if_any if frame.lists_made == lists_made else None
    frame.emit(Op.OFFER_ALL, sifted.source, sifted.wanted, jump or following, sifted.code)
    frame.place(following)
    return None if jump else if_any
