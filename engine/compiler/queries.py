"""Compiles the expressions that go through lists and zones."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import pairwise

from rulewright.dsl.model.built_ins import BY_SPELLING, BuiltIn, Summary
from rulewright.dsl.model.tree import Constant, Expression, FieldOf, Local, Loop, Operation, Query, ZoneOf
from rulewright.dsl.model.types import LARGEST_NUMBER, NUMBER, YES_NO
from rulewright.dsl.model.walking import conjuncts
from rulewright.engine.compiler import conditions, expressions, loops, places
from rulewright.engine.compiler.frame import Frame, Looping
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import ARENA_TOP, NONE, YES, Operand, constant
from rulewright.engine.vm.memory import Pile, Status
from rulewright.engine.vm.opcodes import Op


def require_order(
    source: Expression, frame: Frame, *, searching: bool = False, top_only: bool = False
) -> None:
    """Refuses to treat a shuffled pile as if it had an order. Anyone may search one that all can see."""
    if isinstance(source, Query) and source.mode is Summary.LIST and not source.key:
        for loop in source.loops[:1]:
            require_order(loop.source, frame, searching=searching or bool(source.where))
    if isinstance(source, Operation) and source.name in (BuiltIn.PLUS, BuiltIn.WITHOUT):
        for operand in source.operands[: 2 if source.name is BuiltIn.PLUS else 1]:
            require_order(operand, frame, searching=searching)
    if not isinstance(source, ZoneOf) or source.zone.holds not in frame.layout.game.shuffled:
        return
    if not (searching and source.zone.seen_by == "everyone"):
        with frame.scope(source.span):
            frame.emit(Op.REQUIRE_ORDER, places.zone_word(source, Pile.TOP, frame), top_only)


def count_of(target: int, items: Expression, frame: Frame) -> Operand:
    if isinstance(items, ZoneOf):
        return places.zone_word(items, Pile.COUNT, frame, target)
    frame.emit(Op.LENGTH, target, expressions.value(items, frame))
    return target


def gives_its_items(asked: Query) -> bool:
    return isinstance(asked.item, Local) and asked.item.variable is asked.loops[-1].variable


def query(target: int, asked: Query, frame: Frame) -> Operand:
    mode, source, is_single = asked.mode, asked.loops[0].source, len(asked.loops) == 1
    if mode is Summary.COUNT and is_single and not asked.where:
        return count_of(target, source, frame)
    if mode is Summary.FIRST and not asked.key:
        require_order(source, frame, searching=bool(asked.where), top_only=not asked.where)
        is_bare = is_single and gives_its_items(asked) and not asked.where
        if is_bare and isinstance(source, ZoneOf) and source.zone.seen_by == "everyone":
            return places.zone_word(source, Pile.TOP, frame, target)
    if mode is Summary.ANY and not asked.where:
        # A rewrite can do more with a filter than with an item.
        asked = replace(asked, where=asked.item, item=Constant(YES_NO, asked.span, True))
    for rewrite in frame.rewrites:
        if rewrite.query and (answer := rewrite.query(target, asked, frame)) is not None:
            return answer
    item_by_item(target, asked, loops.looping(asked.loops[-1], conjuncts(asked.where), frame), frame)
    return target


def beaten_by_all(highest_wins: bool) -> Operand:
    return constant(-LARGEST_NUMBER - 1 if highest_wins else LARGEST_NUMBER + 1)


def item_by_item(target: int, asked: Query, innermost: Looping, frame: Frame) -> None:
    mode, done = asked.mode, Label()
    keyed = asked.key if mode in (Summary.FIRST, Summary.LIST) else None
    worst = beaten_by_all(mode is Summary.MAX or (keyed is not None and asked.descending))
    best = (
        target
        if mode in (Summary.MAX, Summary.MIN)
        else frame.holding(worst)
        if mode is Summary.FIRST and keyed
        else None
    )
    frame.emit(Op.COPY, target, worst if best == target else constant(mode is Summary.ALL))
    with ExitStack() as nest:
        for loop, inner in pairwise(asked.loops):
            nest.enter_context(outer_loop(loop, inner, target if mode is Summary.LIST else None, frame))
        following = nest.enter_context(innermost)
        key = expressions.value(keyed, frame) if keyed else None
        if mode in (Summary.COUNT, Summary.SUM, Summary.MAX, Summary.MIN):
            amount = YES if mode is Summary.COUNT else expressions.value(asked.item, frame)
            expressions.arithmetic(
                target, BuiltIn.ADD if best is None else BY_SPELLING[mode], target, amount, frame
            )
        elif mode in (Summary.ANY, Summary.ALL):
            conditions.branch(asked.item, mode is Summary.ALL, following, frame)
            frame.emit(Op.COPY, target, constant(mode is Summary.ANY))
            frame.emit(Op.JUMP, done)
        elif mode is Summary.LIST:
            _append_keyed(target, key, asked, frame)
        elif key is not None and best is not None:
            item = expressions.value(asked.item, frame)
            frame.emit(Op.IF_NOT_LESS, *((best, key) if asked.descending else (key, best)), following)
            frame.emit(Op.COPY, best, key)
            frame.emit(Op.COPY, target, item)
        else:
            expressions.into(target, asked.item, frame)
            frame.emit(Op.JUMP, done)
    if mode is Summary.LIST:
        frame.lists_made += 1
        frame.emit(Op.SORT_PAIRS if keyed else None, target)
    elif mode in (Summary.FIRST, Summary.MAX, Summary.MIN) and asked.type in (NUMBER, YES_NO):
        if best is not None:
            frame.emit(Op.IF_UNEQUAL, best, worst, done)
        frame.emit(Op.FAULT, Status.NO_ITEM)
    frame.place(done)


def _append_keyed(target: int, key: Operand | None, asked: Query, frame: Frame) -> None:
    if key is not None and asked.descending:
        frame.emit(Op.SUBTRACT, negated := frame.take(), NONE, key)
        key = negated
    item = expressions.value(asked.item, frame)
    for operand in (item,) if key is None else (key, item):
        frame.emit(Op.APPEND, target, operand)


@contextmanager
def outer_loop(loop: Loop, inner: Loop, growing: int | None, frame: Frame) -> Iterator[None]:
    """Each time round, it frees the list that the inner loop went through, but not the one being built."""
    if isinstance(inner.source, ZoneOf | Local | FieldOf):
        with loops.looping(loop, (), frame):
            yield
        return
    mark = frame.holding(NONE)
    with loops.looping(loop, (), frame):
        frame.emit(Op.IF_UNEQUAL, mark, NONE, marked := Label())
        frame.emit(Op.COPY, mark, ARENA_TOP)
        frame.place(marked)
        yield
        frame.emit(*((Op.COPY, ARENA_TOP, mark) if growing is None else (Op.FREE_ALL_BUT, growing, mark)))


def extend(target: int, more: Expression, frame: Frame) -> None:
    with frame.scope():
        if isinstance(more, Operation) and more.name == BuiltIn.LIST:
            for operand in more.operands:
                frame.emit(Op.APPEND, target, expressions.value(operand, frame))
        elif loops.is_range(more):
            with loops.each(item := frame.take(), more, frame):
                frame.emit(Op.APPEND, target, item)
        else:
            frame.emit(Op.EXTEND, target, places.source_of(more, frame)).span = more.span


def remove(target: int, items: Expression, unwanted: Operand, frame: Frame) -> None:
    frame.emit(Op.WITHOUT, target, places.source_of(items, frame), unwanted).span = items.span
