"""Compiles going through a list, a zone or a range."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Expression, Loop, Operation, Variable, ZoneOf
from rulewright.dsl.model.walking import conjuncts
from rulewright.engine.compiler import conditions, expressions, places
from rulewright.engine.compiler.frame import Frame, Looping, Tests
from rulewright.engine.compiler.marks import Label, Role
from rulewright.engine.compiler.operands import YES, Operand, shared, shifted
from rulewright.engine.vm.memory import WHOLE_ZONE, Head, Pile
from rulewright.engine.vm.opcodes import Op


@dataclass(frozen=True)
class Items:
    """A list or a whole zone. If it `is_spare`, it is a list in a register of its own, which a loop may use up."""

    source: Operand
    zone: ZoneOf | None = None
    is_spare: bool = False


def is_range(source: Expression) -> bool:
    return isinstance(source, Operation) and source.name is BuiltIn.RANGE


def items_of(items: Expression, frame: Frame) -> Items:
    first_spare, source = frame.top, places.source_of(items, frame)
    zone = items if isinstance(items, ZoneOf) else None
    return Items(source, zone, is_spare=isinstance(source, int) and source >= first_spare)


def cursor_for(items: Items, frame: Frame) -> int:
    """A register that holds the items as a run, for a loop to use up."""
    cursor = items.source if items.is_spare and isinstance(items.source, int) else frame.take()
    with frame.scope(items.zone.span if items.zone else None):
        top = shifted(items.source, Pile.TOP - WHOLE_ZONE)
        frame.copy(cursor, places.word_in(top, frame, cursor) if items.zone else items.source)
    return cursor


@contextmanager
def stepping(item: int, cursor: int, frame: Frame) -> Iterator[Label]:
    """Runs the code inside for each item, using up the cursor. It yields the label that skips to the next."""
    frame.emit(Op.JUMP, following := Label())
    body = frame.here()
    yield following
    frame.place(following)
    frame.emit(Op.NEXT, item, cursor, body)


@contextmanager
def each(item: int, source: Expression, frame: Frame) -> Iterator[Label]:
    """As `stepping`, over any list. A zone or a range is walked in place."""
    if not (isinstance(source, Operation) and is_range(source)):
        with stepping(item, cursor_for(items_of(source, frame), frame), frame) as following:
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


def looping(loop: Loop, tests: Tests, frame: Frame) -> Looping:
    """A loop that changes nothing."""
    for rewrite in frame.rewrites:
        if rewrite.looping and (rewritten := rewrite.looping(loop, tests, frame)):
            return rewritten
    return _testing_each(loop, tests, frame)


@contextmanager
def _testing_each(loop: Loop, tests: Tests, frame: Frame) -> Iterator[Label]:
    with each(item := frame.take(), loop.source, frame) as following:
        frame.registers[loop.variable] = item
        conditions.require(tests, following, frame)
        yield following


@contextmanager
def looping_over_copy(loop: Loop, where: Expression | None, frame: Frame) -> Iterator[Label]:
    """A loop whose steps may change anything. A zone is listed first, and each item is tested when it comes up."""
    tests = conjuncts(where)
    if is_range(loop.source):
        with _testing_each(loop, tests, frame) as following:
            yield following
        return
    expressions.into(cursor := frame.take(), loop.source, frame)
    skip_dropout = watch_for_dropouts(loop, frame)
    filtered = passing(loop.variable, cursor, tests[0], frame) if tests else None
    with filtered or stepping(frame.bind(loop.variable), cursor, frame) as following:
        skip_dropout(following)
        conditions.require(tests[1:] if filtered else tests, following, frame)
        yield following


def passing(variable: Variable, cursor: int, test: Expression, frame: Frame) -> Looping | None:
    """Steps through only those items that pass the test when they come up, if a rewrite has a way to."""
    ways = (rewrite.passing(variable, cursor, test, frame) for rewrite in frame.rewrites if rewrite.passing)
    return next(filter(None, ways), None)


def watch_for_dropouts(loop: Loop, frame: Frame) -> Callable[[Label], None]:
    """Notes who is out as a loop starts. What it gives skips the loop's player if they have dropped out since."""
    if frame.pure or not loop.skips_dropouts:
        return lambda following: None
    checks, out_before = frame.output.dropout_checks, frame.take(role=Role.OUT)
    checks.append(frame.emit(Op.COPY, out_before, shared(Head.PLAYERS_OUT)))
    return lambda following: checks.append(
        frame.emit(Op.IF_DROPPED_OUT, frame.register(loop.variable), out_before, following)
    )
