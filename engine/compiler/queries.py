"""Lowers the expressions that go through lists and zones."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import pairwise

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import (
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
from rulewright.dsl.model.types import LARGEST_NUMBER, NUMBER, YES_NO
from rulewright.engine.compiler import conditions, expressions, loops, places
from rulewright.engine.compiler.field_tests import as_plain_field
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import ARENA_TOP, NONE, YES, Operand, constant
from rulewright.engine.vm.fields import GREATER, LESS
from rulewright.engine.vm.memory import Pile, Status
from rulewright.engine.vm.opcodes import Op


def require_order(
    source: Expression, frame: Frame, *, searching: bool = False, top_only: bool = False
) -> None:
    """Refuses to treat a shuffled pile as if it had an order. Anyone may search one that all can see."""
    if isinstance(source, Query) and source.mode == "list" and not source.key:
        for loop in source.loops[:1]:
            require_order(loop.source, frame, searching=searching or bool(source.where))
    if isinstance(source, Operation) and source.name in (BuiltIn.PLUS, BuiltIn.WITHOUT):
        for operand in source.operands[: 2 if source.name == BuiltIn.PLUS else 1]:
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


def _gives_its_items(asked: Query) -> bool:
    return isinstance(asked.item, Local) and asked.item.variable is asked.loops[-1].variable


def query(target: int, asked: Query, frame: Frame) -> Operand:
    mode, source, is_single = asked.mode, asked.loops[0].source, len(asked.loops) == 1
    if mode == "count" and is_single and not asked.where:
        return count_of(target, source, frame)
    if mode == "first" and not asked.key:
        require_order(source, frame, searching=bool(asked.where), top_only=not asked.where)
        is_bare = is_single and _gives_its_items(asked) and not asked.where
        if is_bare and isinstance(source, ZoneOf) and source.zone.seen_by == "everyone":
            return places.zone_word(source, Pile.TOP, frame, target)
    if mode == "any" and not asked.where:
        # As a filter, the test can be done by the instruction that steps the loop.
        asked = replace(asked, where=asked.item, item=Constant(YES_NO, asked.span, True))
    if mode == "first" and asked.key and _rank(target, asked, asked.key, frame):
        return target
    sifted = None
    if is_single and not loops.is_range(source):
        stops_early = mode in ("any", "all") or (mode == "first" and not asked.key)
        sifted = loops.sift(asked.loops[0], conjuncts(asked.where), frame, to_the_end=not stops_early)
    if not (sifted and _sweep(target, asked, sifted, frame)):
        _item_by_item(target, asked, sifted, frame)
    frame.lists_made += mode == "list"
    return target


def _sweep(target: int, asked: Query, sifted: loops.Sifted, frame: Frame) -> bool:
    """Does the whole of it in one instruction, and says so, if there is one for it."""
    if sifted.others:
        return False
    field = as_plain_field(asked.item, frame) if asked.mode == "sum" else None
    if field and field.is_of(asked.loops[0].variable):
        if sifted.test:
            sifted.sweep(Op.SELECT, target, frame)
            frame.lists_made += 1
        frame.emit(Op.SUM, target, target if sifted.test else sifted.source, field.code)
    elif not sifted.test:
        return False
    elif asked.mode == "count":
        sifted.sweep(Op.COUNT, target, frame)
    elif asked.mode == "list" and _gives_its_items(asked) and not asked.key:
        sifted.sweep(Op.SELECT, target, frame)
    elif asked.mode == "first" and _gives_its_items(asked) and not asked.key:
        sifted.sweep(Op.FIND, target, frame, False)
    elif asked.mode == "any" and isinstance(asked.item, Constant) and asked.item.value:
        sifted.sweep(Op.FIND, target, frame, True)
    else:
        return False
    return True


def _rank(target: int, asked: Query, by: Expression, frame: Frame) -> bool:
    """Finds the first by a field, with one instruction for the innermost loop. It says whether it could."""
    inner, tests, key = asked.loops[-1], conjuncts(asked.where), as_plain_field(by, frame)
    are_filters = len(tests) <= 1 and all(loops.as_filter(test, inner, frame) for test in tests)
    if not (key and key.is_of(inner.variable) and _gives_its_items(asked) and are_filters):
        return False
    leader = frame.holding(NONE)
    frame.holding(_worst(asked.descending))
    with ExitStack() as nest:
        for outer, following in pairwise(asked.loops):
            nest.enter_context(_outer_loop(outer, following, None, frame))
        sifted = loops.sift(inner, tests, frame, to_the_end=True)
        beats = key.code + (GREATER if asked.descending else LESS)
        ranking = frame.emit(
            Op.BEST, leader, sifted.source, sifted.wanted, sifted.code, beats, also_reads=[leader + 1]
        )
        ranking.span = (sifted.zone or key).span
    frame.copy(target, leader)
    return True


def _worst(highest_wins: bool) -> Operand:
    """Every number beats it."""
    return constant(-LARGEST_NUMBER - 1 if highest_wins else LARGEST_NUMBER + 1)


def _item_by_item(target: int, asked: Query, sifted: loops.Sifted | None, frame: Frame) -> None:
    mode, done = asked.mode, Label()
    keyed = asked.key if mode in ("first", "list") else None
    worst = _worst(mode == "max" or (keyed is not None and asked.descending))
    best = target if mode in ("max", "min") else frame.holding(worst) if mode == "first" and keyed else None
    frame.emit(Op.COPY, target, worst if best == target else constant(mode == "all"))
    with ExitStack() as nest:
        for loop, inner in pairwise(asked.loops):
            nest.enter_context(_outer_loop(loop, inner, target if mode == "list" else None, frame))
        following = nest.enter_context(
            loops.going_through(sifted, asked.loops[0].variable, frame)
            if sifted
            else loops.looping(asked.loops[-1], conjuncts(asked.where), frame)
        )
        key = expressions.value(keyed, frame) if keyed else None
        if mode in ("count", "sum", "max", "min"):
            amount = YES if mode == "count" else expressions.value(asked.item, frame)
            expressions.arithmetic(target, mode if best is not None else "+", target, amount, frame)
        elif mode in ("any", "all"):
            conditions.branch(asked.item, mode == "all", following, frame)
            frame.emit(Op.COPY, target, constant(mode == "any"))
            frame.emit(Op.JUMP, done)
        elif mode == "list":
            _append_keyed(target, key, asked, frame)
        elif key is not None and best is not None:
            item = expressions.value(asked.item, frame)
            frame.emit(Op.IF_NOT_LESS, *((best, key) if asked.descending else (key, best)), following)
            frame.emit(Op.COPY, best, key)
            frame.emit(Op.COPY, target, item)
        else:
            expressions.into(target, asked.item, frame)
            frame.emit(Op.JUMP, done)
    if mode == "list":
        frame.emit(Op.SORT_PAIRS if keyed else None, target)
    elif mode in ("first", "max", "min") and asked.type in (NUMBER, YES_NO):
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
def _outer_loop(loop: Loop, inner: Loop, growing: int | None, frame: Frame) -> Iterator[None]:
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


def make_list(target: int, operation: Operation, frame: Frame) -> None:
    match operation.name, operation.operands:
        case "rest", (items,):
            require_order(items, frame, top_only=True)
            frame.emit(Op.REST, target, expressions.value(items, frame))
            return
        case (("players" | "seats"), _):
            frame.emit(
                Op.PLAYERS, target, constant(frame.layout.players[0].value), operation.name == BuiltIn.SEATS
            )
        case "clockwise", (player,):
            frame.emit(Op.PLAYERS, target, expressions.value(player, frame), False)
        case "plus", (items, more):
            expressions.into(target, items, frame)
            extend(target, more, frame)
        case "without", (items, unwanted):
            remove(target, items, expressions.value(unwanted, frame), frame)
        case _:
            frame.emit(Op.COPY, target, NONE)
            extend(target, operation, frame)
    frame.lists_made += 1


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
