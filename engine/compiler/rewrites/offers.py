"""Spares a choice the tests that come out the same for all its options, or that are known for each."""

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Constant, Expression, Loop, Operation, ZoneOf
from rulewright.engine.compiler import conditions, expressions
from rulewright.engine.compiler.analysis import May, behaviour_of, reads
from rulewright.engine.compiler.frame import Frame, Rewrite, Tests
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.offers import offer_constants, offer_from
from rulewright.engine.compiler.rewrites.sweeps import as_filter, is_at_hand
from rulewright.engine.vm.opcodes import Op

LONGEST_UNROLLED = 4
MOST_FORKS = 2


def _unroll(loop: Loop, tests: Tests, if_any: Label | None, frame: Frame) -> bool | None:
    """A few constants are offered one by one, which settles any test of which one it is."""
    match loop.source:
        case Operation(name=BuiltIn.LIST, operands=items) if len(items) <= LONGEST_UNROLLED:
            if all(isinstance(item, Constant) for item in items):
                words = [expressions.value(item, frame) for item in items]
                return offer_constants(words, loop.variable, tests, if_any, frame)
    return None


def _hoist(
    loop: Loop, tests: Tests, if_any: Label | None, frame: Frame, forks: int = MOST_FORKS
) -> bool | None:
    """Where a test may pass for all items at once, there is code for each way. Each may then be a sweep."""
    for index, test in enumerate(tests if forks else ()):
        if not (split := _split(test, loop, frame)):
            continue
        for_all, for_each = split
        passed, done = Label(), Label()
        for part in for_all:
            conditions.branch(part, True, passed, frame)
        for kept, following in (([for_each], passed), ([], done)):
            left = [*tests[:index], *kept, *tests[index + 1 :]]
            if _hoist(loop, left, if_any, frame, forks - 1) is None:
                offer_from(loop, left, if_any, frame, but=HOISTED_TESTS)
            frame.emit(Op.JUMP if kept else None, done)
            frame.place(following)
        return False
    return None


def _split(whole: Expression, loop: Loop, frame: Frame) -> tuple[list[Expression], Expression] | None:
    """Takes a test as `this or that or the rest`, where only the rest can fail or depends on the item."""
    parts = _disjuncts(whole)
    varying = [part for part in parts if behaviour_of(part) not in May.READ or reads(part, loop.variable)]
    if len(varying) != 1 or len(parts) == 1:
        return None
    (rest,) = varying
    # A part may go ahead only of what cannot fail either.
    test = as_filter(rest, loop, frame) if isinstance(loop.source, ZoneOf) else None
    if rest is parts[-1] or (test and is_at_hand(test.wanted, loop.variable)):
        return [part for part in parts if part is not rest], rest
    return None


def _disjuncts(test: Expression) -> list[Expression]:
    if isinstance(test, Operation) and test.name is BuiltIn.OR:
        return [part for operand in test.operands for part in _disjuncts(operand)]
    return [test]


UNROLLED_OFFERS = Rewrite("unrolled offers", offer=_unroll)
HOISTED_TESTS = Rewrite("hoisted tests", offer=_hoist)
