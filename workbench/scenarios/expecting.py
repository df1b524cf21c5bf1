"""Checks what a scenario expects of the position, and says what was there instead."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from rulewright.dsl import CheckedGame, ContentError
from rulewright.dsl.diagnostics import Note
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.game import Probe
from rulewright.dsl.model.tree import Call, Constant, Expression, Give, Operation, Routine, ZoneOf
from rulewright.dsl.model.types import YES_NO, ListOf
from rulewright.engine import Explanation
from rulewright.workbench.scenarios.script import Ending, Expect, InvariantsHold, Logged
from rulewright.workbench.scenarios.stage import MOST_LISTED, Stage, bullets, fail, plain


@dataclass(frozen=True)
class Term:
    """A part of a test that is worth showing if the test fails. A value has formulas for its arguments."""

    expression: Expression
    formula: Routine
    arguments: tuple[Routine, ...] | None


def add_terms(test: Probe, game: CheckedGame) -> list[Term]:
    """Gives the game a formula for each term of the test. It must not have been compiled yet."""
    whole = game.probes[test]

    def formula(part: Expression) -> Routine:
        routine = replace(whole, span=part.span, body=(Give(part.span, part),), result=part.type)
        game.probes[replace(test, span=part.span, result=part.type)] = routine
        return routine

    def term(part: Expression) -> Term:
        plain_call = isinstance(part, Call) and not any(isinstance(a.type, ListOf) for a in part.arguments)
        arguments = tuple(map(formula, part.arguments)) if isinstance(part, Call) and plain_call else None
        return Term(part, formula(part), arguments)

    (answer,) = whole.body
    assert isinstance(answer, Give) and answer.value
    return [term(part) for part in _sides(answer.value, game)]


def _sides(test: Expression, game: CheckedGame) -> Iterator[Expression]:
    if isinstance(test, Operation) and test.type == YES_NO and test.name != BuiltIn.OUT:
        for operand in test.operands:
            yield from _sides(operand, game)
    elif not isinstance(test, Constant) and not (isinstance(test, ZoneOf) and test.zone is game.box):
        yield test


def expect(step: Expect, terms: list[Term], stage: Stage) -> None:
    arguments = stage.arguments(step.test)
    if stage.holds(stage.game.probes[step.test], arguments):
        return
    facts, workings = [], []
    for term in terms:
        # One side of an `and` may make sense only where the other holds.
        with suppress(ContentError):
            answer = stage.evaluate(term.formula, arguments)
            shown = stage.show(answer or 0, term.expression.type)
            facts.append(f"`{' '.join(term.expression.span.text.split())}` is {shown}")
            workings += _workings(term, arguments, stage)
    fail(
        "expectation",
        step.span,
        f"This is not so{': ' * bool(facts)}{', and '.join(facts)}.",
        "\n".join(workings),
    )


def _workings(term: Term, arguments: list[int], stage: Stage) -> list[str]:
    if term.arguments is None or not isinstance(term.expression, Call):
        return []
    words = [stage.evaluate(formula, arguments) for formula in term.arguments]
    found = stage.explain(term.expression.routine, [word for word in words if isinstance(word, int)])
    return list(_lines(found, 0))


def _lines(found: Explanation, depth: int) -> Iterator[str]:
    yield f"{'  ' * depth}{found.subject}: {found}"
    for inner in found.inner:
        yield from _lines(inner, depth + 1)


def expect_ending(step: Ending, stage: Stage) -> None:
    outcome = stage.match.outcome
    if outcome is None:
        if step.over:
            fail("expectation", step.span, "The game has not ended.")
    elif not (
        step.over
        and plain(step.reason or outcome.reason) == plain(outcome.reason)
        and step.winners in (None, frozenset(outcome.winners))
        and step.unfinished in (None, outcome.unfinished)
    ):
        result = "unfinished" if outcome.unfinished else f"won by {stage.seat_names(outcome.winners)}"
        fail("expectation", step.span, f'The game has ended with "{outcome.reason}", {result}.')


def expect_logged(step: Logged, stage: Stage) -> None:
    log = list(stage.match.log(step.seat))
    having = [line for line in log if plain(step.text) in plain(line)]
    whose = f"The log of {stage.seat_names([step.seat])}" if step.seat else "The public log"
    if step.present and not having:
        hint = f"It ends:{bullets(log[-MOST_LISTED:])}" if log else "It is empty."
        fail("expectation", step.span, f"{whose} does not have this.", hint)
    if having and not step.present:
        fail("expectation", step.span, f'{whose} has this: "{having[0]}"')


def expect_invariants(step: InvariantsHold, stage: Stage) -> None:
    if broken := stage.match.broken_invariants():
        notes = [Note(rule.span, f"`{rule.name}` is broken:") for rule in broken]
        fail("expectation", step.span, "The invariants do not all hold.", "", *notes)
