"""Checks events that give an answer.

An expression changes nothing, so such an event is raised by a step of its own, just ahead of the one that reads it.
"""

from collections.abc import Callable
from dataclasses import replace

from rulewright.dsl.checking.scope import Scope
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import (
    Assign,
    Call,
    Expression,
    Give,
    If,
    Let,
    Local,
    Operation,
    Raise,
    Routine,
    Statement,
    Variable,
)
from rulewright.dsl.model.types import YES_NO
from rulewright.dsl.source import Span


def answer_to(event: Routine, call: Callable[[], Call], span: Span, scope: Scope) -> Expression:
    checker, name = scope.checker, event.name
    if scope.pure:
        hint = f"Raise it in a step, as in `let result = {span.text}`, or ask `can {name}(...)`."
        return checker.fail("impure", span, f"{scope.pure} cannot make `{name}` happen.", hint)
    if scope.ahead is None:
        hint = f"Raise it on a line of its own: `let result = {span.text}`."
        return checker.fail(
            "misplaced", span, f"It is not plain here how often `{name}` should happen.", hint
        )
    answer, raised = Variable("", checker.result_of(event)), call()
    if not checker.faults.is_trial:
        scope.ahead.append(Raise(span, raised, answer))
    return Local(answer.type, span, answer)


def leaving_with(value: Expression | None, span: Span, scope: Scope) -> Statement:
    """`give` or `stop`. A `stop` sets the answer to what it is, since the tests that led there decide it too."""
    if scope.answer and scope.ahead is not None:
        answer = Local(scope.answer.type, span, scope.answer)
        scope.ahead.append(Assign(span, answer, None, value or answer))
    return Give(span, None)


def and_or(test: Operation, ahead_of_second: list[Statement], scope: Scope) -> Expression:
    """An event on the right of `and` or `or` happens only if the left does not settle the test."""
    if not ahead_of_second or scope.ahead is None:
        return test
    (first, second), span = test.operands, test.span
    result = Local(YES_NO, span, Variable("", YES_NO, changeable=True))
    is_open = result if test.name is BuiltIn.AND else replace(test, name=BuiltIn.NOT, operands=(result,))
    settle = (*ahead_of_second, Assign(span, result, None, second))
    scope.ahead.extend([Let(span, result.variable, first), If(span, is_open, settle, ())])
    return result
