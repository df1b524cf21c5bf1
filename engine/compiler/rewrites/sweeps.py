"""Loops whose `where` starts with a field test leave it to the instruction that steps them.

Where that is all there is to a count, sum, search, ranking, selection or offer, one instruction does the whole.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

from rulewright.dsl.model.built_ins import Summary
from rulewright.dsl.model.tree import Constant, Expression, FieldOf, Local, Loop, Query, Variable, ZoneOf
from rulewright.dsl.model.walking import conjuncts
from rulewright.engine.compiler import conditions, expressions, loops, queries
from rulewright.engine.compiler.analysis import May, behaviour_of, may_wait, reads
from rulewright.engine.compiler.frame import Frame, Looping, Rewrite, Tests
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import NONE, Operand
from rulewright.engine.compiler.rewrites.field_tests import FieldTest, as_field_test, as_plain_field
from rulewright.engine.vm.fields import GREATER, LESS, NO_TEST
from rulewright.engine.vm.opcodes import Op


@dataclass(frozen=True)
class Filtered:
    """Some items, the one field test that they must yet pass, and the tests that follow that."""

    items: loops.Items
    test: FieldTest | None = None
    wanted: Operand = NONE
    others: Tests = ()

    @property
    def code(self) -> int:
        return self.test.code if self.test else NO_TEST

    def sweep(self, op: Op, target: Operand, frame: Frame, *flags: bool) -> None:
        """One instruction for all the items. It takes no notice of the other tests."""
        assert self.test
        sweep = frame.emit(op, target, self.items.source, self.wanted, self.code, *flags)
        # What can be none is the holder of a zone, or an item of a list.
        sweep.span = (self.items.zone or self.test.field).span


def as_filter(whole: Expression, loop: Loop, frame: Frame) -> FieldTest | None:
    """A test of the item's field against something that is the same for every item."""
    item = loop.variable
    test = as_field_test(whole, True, frame, item if isinstance(loop.source, ZoneOf) else None)
    is_filter = test and test.field.is_of(item) and not reads(test.wanted, item) and not may_wait(test.wanted)
    return test if is_filter else None


def is_at_hand(expression: Expression, item: Variable) -> bool:
    """Whether it is an operand as it stands, which takes no code and is the same for every item."""
    is_operand = isinstance(expression, Constant | Local | FieldOf)
    return is_operand and behaviour_of(expression) in May.READ and not reads(expression, item)


def _filter(loop: Loop, tests: Tests, frame: Frame, *, to_the_end: bool) -> Filtered:
    """For a loop that changes nothing. If it goes to the end, whole passes can weed the items out beforehand."""
    filtered = Filtered(loops.items_of(loop.source, frame))
    while tests and (test := as_filter(tests[0], loop, frame)):
        tests = tests[1:]
        filtered = Filtered(filtered.items, test, _wanted(test, loop.variable, filtered.items.source, frame))
        if not (to_the_end and tests and as_filter(tests[0], loop, frame)):
            break
        filtered.sweep(Op.SELECT, kept := frame.take(), frame)
        filtered = Filtered(loops.Items(kept, is_spare=True))
        frame.lists_made += 1
    return replace(filtered, others=tests)


def _wanted(test: FieldTest, item: Variable, source: Operand, frame: Frame) -> Operand:
    """What the field is compared with. If working that out could fail, it is done only if there is an item."""
    if is_at_hand(test.wanted, item):
        return expressions.value(test.wanted, frame)
    wanted = frame.take()
    frame.emit(Op.IF_EMPTY, source, needless := Label()).forgets = (wanted,)
    expressions.into(wanted, test.wanted, frame)
    frame.place(needless)
    return wanted


@contextmanager
def _seeking(filtered: Filtered, variable: Variable, frame: Frame) -> Iterator[Label]:
    cursor, item = loops.cursor_for(filtered.items, frame), frame.bind(variable)
    frame.emit(Op.JUMP, following := Label())
    body = frame.here()
    conditions.require(filtered.others, following, frame)
    yield following
    frame.place(following)
    if filtered.test:
        frame.emit(
            Op.SEEK, item, cursor, filtered.wanted, body, filtered.code
        ).span = filtered.test.field.span
    else:
        frame.emit(Op.NEXT, item, cursor, body)


def _looping(loop: Loop, tests: Tests, frame: Frame) -> Looping | None:
    @contextmanager
    def filtering() -> Iterator[Label]:
        with _seeking(_filter(loop, tests, frame, to_the_end=False), loop.variable, frame) as following:
            yield following

    return filtering() if tests and as_filter(tests[0], loop, frame) else None


def _passing(variable: Variable, cursor: int, whole: Expression, frame: Frame) -> Looping | None:
    test = as_field_test(whole, True, frame)
    if not (test and test.field.is_of(variable) and is_at_hand(test.wanted, variable)):
        return None
    filtered = Filtered(loops.Items(cursor, is_spare=True), test, expressions.value(test.wanted, frame))
    return _seeking(filtered, variable, frame)


def _query(target: int, asked: Query, frame: Frame) -> Operand | None:
    mode, loop = asked.mode, asked.loops[0]
    if mode is Summary.FIRST and asked.key and _rank(target, asked, asked.key, frame):
        return target
    if len(asked.loops) > 1 or loops.is_range(loop.source):
        return None
    stops_early = mode in (Summary.ANY, Summary.ALL) or (mode is Summary.FIRST and not asked.key)
    filtered = _filter(loop, conjuncts(asked.where), frame, to_the_end=not stops_early)
    if not _sweep(target, asked, filtered, frame):
        queries.item_by_item(target, asked, _seeking(filtered, loop.variable, frame), frame)
    return target


def _sweep(target: int, asked: Query, filtered: Filtered, frame: Frame) -> bool:
    """Does the whole of it in one instruction, and says so, if there is one for it."""
    if filtered.others:
        return False
    field = as_plain_field(asked.item, frame) if asked.mode is Summary.SUM else None
    if field and field.is_of(asked.loops[0].variable):
        if filtered.test:
            filtered.sweep(Op.SELECT, target, frame)
            frame.lists_made += 1
        frame.emit(Op.SUM, target, target if filtered.test else filtered.items.source, field.code)
    elif not filtered.test:
        return False
    elif asked.mode is Summary.COUNT:
        filtered.sweep(Op.COUNT, target, frame)
    elif asked.mode is Summary.LIST and queries.gives_its_items(asked) and not asked.key:
        filtered.sweep(Op.SELECT, target, frame)
        frame.lists_made += 1
    elif asked.mode is Summary.FIRST and queries.gives_its_items(asked) and not asked.key:
        filtered.sweep(Op.FIND, target, frame, False)
    elif asked.mode is Summary.ANY and isinstance(asked.item, Constant) and asked.item.value:
        filtered.sweep(Op.FIND, target, frame, True)
    else:
        return False
    return True


def _rank(target: int, asked: Query, by: Expression, frame: Frame) -> bool:
    """Finds the first by a field, with one instruction for the innermost loop. It says whether it could."""
    inner, tests, key = asked.loops[-1], conjuncts(asked.where), as_plain_field(by, frame)
    are_filters = len(tests) <= 1 and all(as_filter(test, inner, frame) for test in tests)
    if not (key and key.is_of(inner.variable) and queries.gives_its_items(asked) and are_filters):
        return False
    leader = frame.holding(NONE)
    frame.holding(queries.beaten_by_all(asked.descending))
    with ExitStack() as nest:
        for outer, following in pairwise(asked.loops):
            nest.enter_context(queries.outer_loop(outer, following, None, frame))
        filtered = _filter(inner, tests, frame, to_the_end=True)
        beats = key.code + (GREATER if asked.descending else LESS)
        ranking = frame.emit(
            Op.BEST,
            leader,
            filtered.items.source,
            filtered.wanted,
            filtered.code,
            beats,
            also_reads=[leader + 1],
        )
        ranking.span = (filtered.items.zone or key).span
    frame.copy(target, leader)
    return True


def _offer(loop: Loop, tests: Tests, if_any: Label | None, frame: Frame) -> bool | None:
    if loops.is_range(loop.source):
        return None
    with frame.freeing_lists():
        lists_made = frame.lists_made
        filtered, jump = _filter(loop, tests, frame, to_the_end=True), None
        if filtered.others:
            with _seeking(filtered, loop.variable, frame):
                frame.emit(Op.OFFER, frame.register(loop.variable))
        else:
            # A jump must wait until any lists are freed.
            following, jump = Label(), if_any if frame.lists_made == lists_made else None
            frame.emit(Op.OFFER_ALL, filtered.items.source, filtered.wanted, jump or following, filtered.code)
            frame.place(following)
    if if_any and not jump:
        frame.emit(Op.IF_OFFERED, if_any)
    return False


SWEEPS = Rewrite("sweeps", query=_query, looping=_looping, passing=_passing, offer=_offer)
