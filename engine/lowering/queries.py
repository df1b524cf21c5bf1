"""Lowers loops over lists and zones, and the expressions that are made of them."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import pairwise

from rulewright.dsl.tree import (
    Constant,
    Expression,
    FieldOf,
    Local,
    Loop,
    Operation,
    Query,
    ZoneOf,
    conjuncts,
)
from rulewright.dsl.types import NUMBER, YES_NO
from rulewright.engine.lowering import conditions, expressions
from rulewright.engine.lowering.field_tests import FieldTest, as_filter
from rulewright.engine.lowering.frame import Frame
from rulewright.engine.lowering.marks import Label
from rulewright.engine.vm.memory import Head, Pile, Status
from rulewright.engine.vm.opcodes import Op


@contextmanager
def stepping(
    item: int, cursor: int, frame: Frame, in_zone: bool = False, only: FieldTest | None = None
) -> Iterator[Label]:
    """Runs the code inside for each item, using up the cursor. It yields the label that skips to the next."""
    frame.emit(Op.JUMP, following := Label())
    body = frame.here()
    yield following
    frame.place(following)
    if only:
        with frame.scope(only.holder.span):
            frame.emit(
                Op.SEEK_IN_ZONE if in_zone else Op.SEEK_ITEM,
                item,
                cursor,
                body,
                only.code,
                also_reads=[cursor + 1],
            )
    else:
        frame.emit(Op.NEXT_IN_ZONE if in_zone else Op.NEXT_ITEM, item, cursor, body)


@contextmanager
def each(
    item: int, source: Expression, frame: Frame, *, snapshot: bool = False, only: FieldTest | None = None
) -> Iterator[Label]:
    """As `stepping`, over any list. A zone or a range is walked in place, unless a zone may change meanwhile."""
    cursor = frame.take()
    if isinstance(source, Operation) and source.name == "range":
        expressions.into(cursor, source.operands[0], frame)
        expressions.into(last := frame.take(), source.operands[1], frame)
        frame.emit(Op.IF_LESS, last, cursor, done := Label())
        body = frame.here()
        frame.emit(Op.COPY, item, cursor)
        yield (following := Label())
        frame.place(following)
        frame.emit(Op.IF_EQUAL, cursor, last, done)
        frame.emit(Op.ADD_K, cursor, cursor, 1)
        frame.emit(Op.JUMP, body)
        frame.place(done)
        return
    in_place = isinstance(source, ZoneOf) and not snapshot
    with frame.scope(source.span):
        if not (isinstance(source, ZoneOf) and in_place):
            expressions.into(cursor, source, frame)
        elif source.zone.seen_by == "everyone":
            expressions.zone_word(cursor, source, Pile.TOP, frame)
        else:
            frame.emit(Op.LOAD_AT, cursor, expressions.looked_into(source, frame), Pile.TOP)
    if only:
        expressions.into(frame.take(), only.wanted, frame)
    with stepping(item, cursor, frame, in_place, only) as following:
        yield following


@contextmanager
def looping(loop: Loop, where: Expression | None, frame: Frame, *, snapshot: bool = False) -> Iterator[Label]:
    tests = conjuncts(where)
    only = as_filter(tests[0], loop.variable, frame, loop_is_pure=not snapshot) if tests else None
    with each(item := frame.take(), loop.source, frame, snapshot=snapshot, only=only) as following:
        frame.registers[loop.variable] = item
        for test in tests[1:] if only else tests:
            conditions.branch(test, False, following, frame)
        yield following


def require_order(
    source: Expression, frame: Frame, *, searching: bool = False, top_only: bool = False
) -> None:
    """Refuses to treat a shuffled pile as if it had an order. Anyone may search one that all can see."""
    if isinstance(source, Query) and source.mode == "list" and not source.key:
        for loop in source.loops[:1]:
            require_order(loop.source, frame, searching=searching or bool(source.where))
    if isinstance(source, Operation) and source.name in ("plus", "without"):
        for operand in source.operands[: 2 if source.name == "plus" else 1]:
            require_order(operand, frame, searching=searching)
    if not isinstance(source, ZoneOf) or source.zone.holds not in frame.layout.game.shuffled:
        return
    if not (searching and source.zone.seen_by == "everyone"):
        with frame.scope(source.span):
            frame.emit(Op.REQUIRE_ORDER, expressions.zone_address(source, frame), top_only)


def count_of(target: int, items: Expression, frame: Frame) -> None:
    if isinstance(items, ZoneOf):
        expressions.zone_word(target, items, Pile.COUNT, frame)
    else:
        frame.emit(Op.LENGTH, target, expressions.value(items, frame))


def _is_bare(asked: Query) -> bool:
    """Whether its items are just those of its one list."""
    is_own = isinstance(asked.item, Local) and asked.item.variable is asked.loops[0].variable
    return is_own and len(asked.loops) == 1 and not asked.where and not asked.key


def query(target: int, asked: Query, frame: Frame) -> None:
    mode, source = asked.mode, asked.loops[0].source
    if mode == "count" and len(asked.loops) == 1 and not asked.where:
        count_of(target, source, frame)
        return
    if mode == "first" and not asked.key:
        require_order(source, frame, searching=bool(asked.where), top_only=not asked.where)
    if (
        mode == "first"
        and isinstance(source, ZoneOf)
        and _is_bare(asked)
        and source.zone.seen_by == "everyone"
    ):
        expressions.zone_word(target, source, Pile.TOP, frame)
        return
    if mode == "any" and not asked.where:
        # As a filter, the test can be done by the instruction that steps the loop.
        asked = replace(asked, where=asked.item, item=Constant(YES_NO, asked.span, True))
    keyed = asked.key if mode in ("first", "list") else None
    ranked = mode in ("max", "min") or (mode == "first" and keyed)
    found, best = (frame.constant(0), frame.take()) if ranked else (0, 0)
    done = Label()
    frame.emit(Op.CONSTANT, target, int(mode == "all"))
    with ExitStack() as loops:
        for loop, inner in pairwise(asked.loops):
            loops.enter_context(_outer_loop(loop, inner, target if mode == "list" else None, frame))
        following = loops.enter_context(looping(asked.loops[-1], asked.where, frame))
        key = _key(keyed, asked.descending, frame) if keyed else None
        if mode == "count":
            frame.emit(Op.ADD_K, target, target, 1)
        elif mode == "sum":
            frame.emit(Op.ADD, target, target, expressions.value(asked.item, frame))
        elif mode in ("any", "all"):
            conditions.branch(asked.item, mode == "all", following, frame)
            frame.emit(Op.CONSTANT, target, int(mode == "any"))
            frame.emit(Op.JUMP, done)
        elif mode == "list":
            item = expressions.value(asked.item, frame)
            for register in (item,) if key is None else (key, item):
                frame.emit(Op.APPEND, target, register)
        elif ranked:
            item = expressions.value(asked.item, frame)
            key = _negated(item, mode == "max", frame) if key is None else key
            frame.emit(Op.IF_EQUAL_K, found, 0, better := Label())
            frame.emit(Op.IF_NOT_LESS, key, best, following)
            frame.place(better)
            frame.emit(Op.CONSTANT, found, 1)
            frame.emit(Op.COPY, best, key)
            frame.emit(Op.COPY, target, item)
        else:
            expressions.into(target, asked.item, frame)
            frame.emit(Op.JUMP, done)
    if mode == "list":
        frame.lists_made += 1
        frame.emit(Op.SORT_PAIRS if keyed else None, target)
    elif mode in ("first", "max", "min") and asked.type in (NUMBER, YES_NO):
        frame.emit(Op.IF_UNEQUAL_K if ranked else None, found, 0, done)
        frame.emit(Op.FAULT, Status.NO_ITEM)
    frame.place(done)


@contextmanager
def _outer_loop(loop: Loop, inner: Loop, growing: int | None, frame: Frame) -> Iterator[None]:
    """Each time round, it frees the list that the inner loop went through, but not the one being built."""
    if isinstance(inner.source, ZoneOf | Local | FieldOf):
        with looping(loop, None, frame):
            yield
        return
    mark = frame.constant(0)
    with looping(loop, None, frame):
        frame.emit(Op.IF_UNEQUAL_K, mark, 0, marked := Label())
        frame.emit(Op.LOAD, mark, Head.ARENA_TOP)
        frame.place(marked)
        yield
        frame.emit(
            *((Op.STORE, Head.ARENA_TOP, mark) if growing is None else (Op.FREE_ALL_BUT, growing, mark))
        )


def _key(key: Expression, descending: bool, frame: Frame) -> int:
    return _negated(expressions.value(key, frame), descending, frame)


def _negated(register: int, negate: bool, frame: Frame) -> int:
    if not negate:
        return register
    frame.emit(Op.MULTIPLY_K, negated := frame.take(), register, -1)
    return negated


def make_list(target: int, operation: Operation, frame: Frame) -> None:
    first_seat = frame.layout.players[0].value
    match operation.name, operation.operands:
        case "rest", (items,):
            require_order(items, frame, top_only=True)
            frame.emit(Op.REST, target, expressions.value(items, frame))
            return
        case (("players" | "seats"), _):
            frame.emit(Op.PLAYERS, target, frame.constant(first_seat), operation.name == "seats")
        case "clockwise", (player,):
            frame.emit(Op.PLAYERS, target, expressions.value(player, frame), False)
        case "plus", (items, more):
            expressions.into(target, items, frame)
            extend(target, more, frame)
        case "without", (items, unwanted):
            remove(target, items, unwanted, frame)
        case _:
            frame.emit(Op.CONSTANT, target, 0)
            extend(target, operation, frame)
    frame.lists_made += 1


def extend(target: int, more: Expression, frame: Frame) -> None:
    with frame.scope():
        if isinstance(more, Operation) and more.name == "list":
            for operand in more.operands:
                frame.emit(Op.APPEND, target, expressions.value(operand, frame))
        elif isinstance(more, ZoneOf):
            frame.emit(Op.APPEND_CONTENTS, target, expressions.looked_into(more, frame))
        else:
            with each(item := frame.take(), more, frame):
                frame.emit(Op.APPEND, target, item)


def remove(target: int, items: Expression, unwanted: Expression, frame: Frame) -> None:
    others, item, is_unwanted = expressions.value(unwanted, frame), frame.take(), frame.take()
    frame.emit(Op.CONSTANT, target, 0)
    with each(item, items, frame) as following:
        frame.emit(Op.CONTAINS, is_unwanted, others, item)
        frame.emit(Op.IF_UNEQUAL_K, is_unwanted, 0, following)
        frame.emit(Op.APPEND, target, item)
