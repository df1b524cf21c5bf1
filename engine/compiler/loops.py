"""Lowers going through a list, a zone or a range, with as much of the `where` as single instructions can do."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import (
    Constant,
    Expression,
    FieldOf,
    Local,
    Loop,
    Operation,
    Variable,
    ZoneOf,
    conjuncts,
    is_roll,
    walk,
)
from rulewright.dsl.model.types import Thing
from rulewright.engine.compiler import conditions, expressions, places
from rulewright.engine.compiler.field_tests import FieldTest, as_field_test
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import NONE, YES, Operand, shared, shifted
from rulewright.engine.vm.fields import NO_TEST
from rulewright.engine.vm.memory import WHOLE_ZONE, Head, Pile
from rulewright.engine.vm.opcodes import Op

STEADY_OPERATIONS = ("and", "or", "not", "is", "<", "<=", ">", ">=")


@dataclass(frozen=True)
class Sifted:
    """A list or a whole zone, the one field test that its items must yet pass, and the tests that follow that.

    If the source `is_spare`, it is a list in a register of its own, which a loop may use up.
    """

    source: Operand
    zone: ZoneOf | None = None
    test: FieldTest | None = None
    wanted: Operand = NONE
    others: Sequence[Expression] = ()
    is_spare: bool = False

    @property
    def code(self) -> int:
        return self.test.code if self.test else NO_TEST

    def sweep(self, op: Op, target: Operand, frame: Frame, *flags: bool) -> None:
        """One instruction for all the items. It takes no notice of the other tests."""
        assert self.test
        sweep = frame.emit(op, target, self.source, self.wanted, self.code, *flags)
        # What can be none is the holder of a zone, or an item of a list.
        sweep.span = (self.zone or self.test.field).span


def is_range(source: Expression) -> bool:
    return isinstance(source, Operation) and source.name == BuiltIn.RANGE


def _all_of(items: Expression, frame: Frame) -> Sifted:
    first_spare, source = frame.top, places.source_of(items, frame)
    zone = items if isinstance(items, ZoneOf) else None
    return Sifted(source, zone, is_spare=isinstance(source, int) and source >= first_spare)


def sift(loop: Loop, tests: Sequence[Expression], frame: Frame, *, to_the_end: bool) -> Sifted:
    """For a loop that changes nothing. If it goes to the end, whole passes can weed the items out beforehand."""
    sifted = _all_of(loop.source, frame)
    while tests and (test := as_filter(tests[0], loop, frame)):
        tests = tests[1:]
        sifted = replace(sifted, test=test, wanted=_wanted(test, sifted.source, frame))
        if not (to_the_end and tests and as_filter(tests[0], loop, frame)):
            break
        sifted.sweep(Op.SELECT, kept := frame.take(), frame)
        sifted = Sifted(kept, is_spare=True)
        frame.lists_made += 1
    return replace(sifted, others=tests)


def as_filter(whole: Expression, loop: Loop, frame: Frame) -> FieldTest | None:
    """A test of the item's field against something that is the same for every item."""
    item = loop.variable
    test = as_field_test(whole, True, frame, item if isinstance(loop.source, ZoneOf) else None)
    return test if test and test.field.is_of(item) and _is_same_for_all(test.wanted, item) else None


def excuses_of(whole: Expression, loop: Loop, frame: Frame) -> tuple[list[Expression], Expression]:
    """Takes a test as `this or that or the rest`, where the excuses are the same for every item and cannot fail."""
    parts = _disjuncts(whole)
    varying = [part for part in parts if not _is_steady(part, loop.variable)]
    if len(varying) != 1:
        return [], whole
    (rest,) = varying
    # An excuse may go ahead only of what cannot fail either.
    test = as_filter(rest, loop, frame) if isinstance(loop.source, ZoneOf) else None
    if rest is parts[-1] or (test and _is_at_hand(test.wanted, loop.variable)):
        return [part for part in parts if part is not rest], rest
    return [], whole


def _disjuncts(test: Expression) -> list[Expression]:
    if isinstance(test, Operation) and test.name == BuiltIn.OR:
        return [part for operand in test.operands for part in _disjuncts(operand)]
    return [test]


def _is_at_hand(expression: Expression, item: Variable) -> bool:
    """Whether it is an operand as it stands, which takes no code and cannot fail."""
    match expression:
        case Local():
            return expression.variable is not item
        case FieldOf(holder=None, index=None):
            return expression.field.seen_by == "everyone" and not isinstance(expression.type, Thing)
    return isinstance(expression, Constant)


def _is_steady(expression: Expression, item: Variable) -> bool:
    """Whether it is the same for every item, and cannot fail."""
    if isinstance(expression, Operation) and expression.name in STEADY_OPERATIONS:
        return all(_is_steady(operand, item) for operand in expression.operands)
    return _is_at_hand(expression, item)


def _is_same_for_all(expression: Expression, item: Variable) -> bool:
    return not any(
        (isinstance(part, Local) and part.variable is item) or is_roll(part) for part in walk(expression)
    )


def _wanted(test: FieldTest, source: Operand, frame: Frame) -> Operand:
    """What the field is compared with. If working that out could fail, it is done only if there is an item."""
    assert isinstance(test.field.holder, Local)
    if _is_at_hand(test.wanted, test.field.holder.variable):
        return expressions.value(test.wanted, frame)
    wanted = frame.take()
    frame.emit(Op.IF_EMPTY, source, needless := Label()).forgets = (wanted,)
    expressions.into(wanted, test.wanted, frame)
    frame.place(needless)
    return wanted


@contextmanager
def stepping(item: int, cursor: int, frame: Frame, sifted: Sifted | None = None) -> Iterator[Label]:
    """Runs the code inside for each item, using up the cursor. It yields the label that skips to the next."""
    frame.emit(Op.JUMP, following := Label())
    body = frame.here()
    yield following
    frame.place(following)
    if sifted and sifted.test:
        with frame.scope(sifted.test.field.span):
            frame.emit(Op.SEEK, item, cursor, sifted.wanted, body, sifted.test.code)
    else:
        frame.emit(Op.NEXT, item, cursor, body)


@contextmanager
def each(item: int, source: Expression, frame: Frame) -> Iterator[Label]:
    """As `stepping`, over any list. A zone or a range is walked in place."""
    if not (isinstance(source, Operation) and source.name == BuiltIn.RANGE):
        with stepping(item, _cursor_for(_all_of(source, frame), frame), frame) as following:
            yield following
        return
    expressions.into(cursor := frame.take(), source.operands[0], frame)
    expressions.into(last := frame.take(), source.operands[1], frame)
    frame.emit(Op.IF_LESS, last, cursor, done := Label())
    body = frame.here()
    frame.emit(Op.COPY, item, cursor)
    yield (following := Label())
    frame.place(following)
    frame.emit(Op.IF_EQUAL, cursor, last, done)
    frame.emit(Op.ADD, cursor, cursor, YES)
    frame.emit(Op.JUMP, body)
    frame.place(done)


def _cursor_for(sifted: Sifted, frame: Frame) -> int:
    """A register that holds the items as a run, for a loop to use up."""
    cursor = sifted.source if sifted.is_spare and isinstance(sifted.source, int) else frame.take()
    with frame.scope(sifted.zone.span if sifted.zone else None):
        top = shifted(sifted.source, Pile.TOP - WHOLE_ZONE)
        frame.copy(cursor, places.word_in(top, frame, cursor) if sifted.zone else sifted.source)
    return cursor


@contextmanager
def going_through(sifted: Sifted, variable: Variable, frame: Frame) -> Iterator[Label]:
    cursor = _cursor_for(sifted, frame)
    with stepping(frame.bind(variable), cursor, frame, sifted) as following:
        conditions.require(sifted.others, following, frame)
        yield following


@contextmanager
def looping(loop: Loop, tests: Sequence[Expression], frame: Frame) -> Iterator[Label]:
    """A loop that changes nothing."""
    if is_range(loop.source):
        with each(item := frame.take(), loop.source, frame) as following:
            frame.registers[loop.variable] = item
            conditions.require(tests, following, frame)
            yield following
    else:
        with going_through(sift(loop, tests, frame, to_the_end=False), loop.variable, frame) as following:
            yield following


@contextmanager
def looping_over_copy(loop: Loop, where: Expression | None, frame: Frame) -> Iterator[Label]:
    """A loop whose steps may change anything. A zone is listed first, and each item is tested when it comes up."""
    tests = conjuncts(where)
    if is_range(loop.source):
        with looping(loop, tests, frame) as following:
            yield following
        return
    expressions.into(items := frame.take(), loop.source, frame)
    sifted = Sifted(items, others=tests, is_spare=True)
    test = as_field_test(tests[0], True, frame) if tests else None
    if test and test.field.is_of(loop.variable) and _is_at_hand(test.wanted, loop.variable):
        sifted = Sifted(items, None, test, expressions.value(test.wanted, frame), tests[1:], is_spare=True)
    skip_dropout = watch_for_dropouts(loop, frame)
    with going_through(replace(sifted, others=()), loop.variable, frame) as following:
        skip_dropout(following)
        conditions.require(sifted.others, following, frame)
        yield following


def watch_for_dropouts(loop: Loop, frame: Frame) -> Callable[[Label], None]:
    """Notes who is out as a loop starts. What it gives skips the loop's player if they have dropped out since."""
    if frame.pure or not loop.skips_dropouts:
        return lambda following: None
    checks, out_before = frame.output.dropout_checks, frame.take()
    checks.append(frame.emit(Op.COPY, out_before, shared(Head.PLAYERS_OUT)))
    return lambda following: checks.append(
        frame.emit(Op.IF_DROPPED_OUT, frame.register(loop.variable), out_before, following)
    )
