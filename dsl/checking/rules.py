"""Checks a whole game: declares every name, then checks every body."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from rulewright.dsl.checking import statements
from rulewright.dsl.checking.conforming import common_type, conform
from rulewright.dsl.checking.declarations import Declaration, Declarations
from rulewright.dsl.checking.effects import borne_by, hooks
from rulewright.dsl.checking.expressions import condition, expect
from rulewright.dsl.checking.inference import Inference, report_circles, scope_of
from rulewright.dsl.checking.loose_ends import check_loose_ends
from rulewright.dsl.checking.scope import Checker, Scope, plain
from rulewright.dsl.checking.standings import check_table_lines
from rulewright.dsl.checking.templates import quoted
from rulewright.dsl.checking.trigger_order import check_trigger_order
from rulewright.dsl.checking.writings import check_card, check_kind
from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.built_ins import BUILT_IN_FUNCTIONS, BUILT_IN_NAMES
from rulewright.dsl.model.game import Additions, CheckedGame, NamedEffect, Probe
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Give, Routine, Variable
from rulewright.dsl.model.types import EXPRESSION_WORDS, NONE, NUMBER, PLAYER, UNKNOWN, YES_NO, ListOf, spoken
from rulewright.dsl.phrases import spaced
from rulewright.dsl.reuse.declarations import Result, Results, Reuse
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.parsing import parse

Subject = TypeVar("Subject")

PURE_FORMS = {
    "value": "A value",
    "invariant": "An invariant",
    "report": "A report",
    "aim": "An aim",
}
AIMS = ("progress", "payoff")


def check_rules(
    game: CheckedGame, declarations: Declarations, probes: Iterable[Probe], faults: Faults, earlier: Results
) -> Results:
    """Fills in the game's rules. It takes what it can from `earlier`, and gives what the next check can take from."""
    checker = Checker(game, declarations, faults, game.manifest.words)
    fields = {f"field of {kind.name}": kind.fields for kind in game.manifest.kinds.values()}
    reuse = Reuse(earlier, {**declarations.sorts, **fields, "card": game.catalogue.cards})
    faults_before = len(faults.found)
    _check_declarations(checker, reuse)
    # A name that may be in a broken file is let pass without a fault.
    is_sound = len(faults.found) == faults_before and game.catalogue.complete and not declarations.broken
    _check_each([*game.catalogue.cards.values(), *game.catalogue.parts], _check_card, checker, reuse)
    for probe in probes:
        game.add(_result_of(probe, _check_probe, checker).additions)
    game.add(_result_of(game, check_trigger_order, checker).additions)
    check_loose_ends(checker)
    report_circles(checker)
    return reuse.results if is_sound else earlier


def _check_declarations(checker: Checker, reuse: Reuse) -> None:
    bodies = _declare(checker, reuse)
    unchecked = {routine: declared for declared, routine in bodies.items() if not reuse.holds(declared)}
    inference = Inference(checker, unchecked)
    once_checked, checker.result_of = checker.result_of, inference.result_of
    with _not_too_deep(checker.game.manifest.span, checker.faults):
        inference.declare_answers()
    _check_each(bodies, lambda declared, _: _check_body(bodies[declared], declared, checker), checker, reuse)
    for sort, check in (("effect", _check_effect), ("rule", _check_rule), ("action", _check_action)):
        declared = checker.declarations.of(sort)
        _check_each([declared[name] for name in sorted(declared)], check, checker, reuse)
    for kind in checker.game.manifest.kinds.values():
        checker.game.add(_result_of(kind, check_kind, checker).additions)
    checker.game.add(_result_of(checker.game, check_table_lines, checker).additions)
    checker.result_of = once_checked


def _check_each(
    subjects: Iterable[Subject], check: Callable[[Subject, Checker], None], checker: Checker, reuse: Reuse
) -> None:
    for subject in subjects:
        checker.game.add(reuse.checked(subject, partial(_result_of, subject, check, checker)))


def _result_of(subject: Subject, check: Callable[[Subject, Checker], None], checker: Checker) -> Result:
    checker.looked_up, checker.added, faults_before = set(), Additions(), len(checker.faults.found)
    check(subject, checker)
    return Result(checker.looked_up, checker.added, len(checker.faults.found) > faults_before)


def _check_body(routine: Routine, declaration: Declaration, checker: Checker) -> None:
    with _not_too_deep(declaration.name, checker.faults):
        _check_routine(routine, declaration, checker)


def _check_card(card: Card, checker: Checker) -> None:
    with _not_too_deep(card.span, checker.faults):
        check_card(card, checker)


@contextmanager
def _not_too_deep(span: Span, faults: Faults) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        message = "This rests on too long a chain of other values or effects to be checked."
        faults.add("limit", span, message, "Shorten the chain.", cause=RecursionError)


def _routine(sort: str, name: str, declaration: Declaration, checker: Checker) -> Routine:
    form: Any = declaration.node.kind
    parameters = checker.parameters(None if sort == "invariant" else declaration.node.parts[1])
    restarts = Variable("restarts", NUMBER) if sort == "event" else None
    return Routine(form, name, declaration.name, parameters, note=declaration.note, restarts=restarts)


def _effect(name: str, declaration: Declaration, checker: Checker) -> NamedEffect:
    return NamedEffect(
        name, declaration.name, checker.parameters(declaration.node.parts[1]), declaration.note
    )


def _declare(checker: Checker, reuse: Reuse) -> dict[Declaration, Routine]:
    game, faults = checker.game, checker.faults
    shared = game.manifest.game
    bodies: dict[Declaration, Routine] = {}
    by_sort = {
        "event": game.events,
        "value": game.values,
        "invariant": game.invariants,
        "report": game.reports,
        "aim": game.aims,
    }
    for sort, routines in by_sort.items():
        for name, declared in sorted(checker.declarations.of(sort).items()):
            made = reuse.declared(declared, partial(_routine, sort, name, declared, checker))
            routines[name] = bodies[declared] = made
    for name, declared in sorted(checker.declarations.of("effect").items()):
        game.effects[name] = reuse.declared(declared, partial(_effect, name, declared, checker))

    built_in = {*EXPRESSION_WORDS, *BUILT_IN_FUNCTIONS, *BUILT_IN_NAMES, "box", "start_player"}
    for routines, taken in (
        (game.events, {*statements.STEP_WORDS, *statements.BUILT_IN_STEPS}),
        (game.values, built_in),
    ):
        for name in routines.keys() & taken:
            faults.add("reserved", routines[name].span, f"`{name}` is built in.", "Choose another name.")
    members: dict[str, Any] = {**shared.fields, **shared.zones}
    for name in members.keys() & game.values.keys():
        faults.repeated(game.values[name].span, members[name].span, name)
    members |= game.values
    for name in members.keys() & checker.words:
        message = f"`{name}` is also one of the game's named choices."
        faults.add("duplicate", members[name].span, message, "Rename it.")
    return bodies


def _check_routine(routine: Routine, declaration: Declaration, checker: Checker) -> None:
    parts = declaration.node.parts
    scope = scope_of(routine, checker)
    if called := parts[1 if routine.form == "invariant" else 2]:
        routine.called = quoted(called, scope)
    if routine.form not in PURE_FORMS:
        routine.needs = condition(parts[3], scope) if routine.form == "event" else None
        routine.body = statements.block(parts[-1], scope)
        if routine.answer and (isinstance(routine.result, ListOf) or routine.result == NONE):
            message = f"The answer of `{routine.name}` should be one thing, not {spoken(routine.result)}."
            hint = "Give a number, yes or no, a word, a player or a component. To just leave, write `stop`."
            checker.faults.add("type", routine.span, message, hint)
        return
    routine.body, given = statements.answering(parts[-1], scope, PURE_FORMS[routine.form])
    routine.result = checker.widened(common_type(given, scope))
    if routine.form == "invariant":
        for answer in given:
            conform(answer, YES_NO, scope)
    elif routine.form == "aim":
        for answer in given:
            conform(answer, NUMBER, scope)
        if routine.name not in AIMS or [parameter.type for parameter in routine.parameters] != [PLAYER]:
            hint = "Write `aim progress(player) = ...` or `aim payoff(player) = ...`."
            checker.faults.add("arguments", routine.span, "An aim is one player's progress or payoff.", hint)
    elif routine.form == "report":
        if [parameter.type for parameter in routine.parameters] not in ([], [PLAYER]):
            checker.faults.add(
                "arguments",
                routine.span,
                "A report is about the whole game or about one `player`.",
                f"Write `report {routine.name} = ...` or `report {routine.name}(player) = ...`.",
            )
        if isinstance(routine.result, ListOf):
            checker.faults.add(
                "type", routine.span, "A report gives one thing, not a list.", "Use `count(...)`."
            )


def _check_effect(declaration: Declaration, checker: Checker) -> None:
    """Checked here for its own mistakes, used or not. What is kept comes from each use."""
    node, name = declaration.node, declaration.key
    effect = checker.game.effects[name]
    checker.nested_uses = 0
    bearer, scope = borne_by(UNKNOWN, Scope(checker, name, plain(name), effects_in_use=(name,)))
    with _not_too_deep(effect.span, checker.faults):
        hooks(node.parts[-1].parts, bearer, scope.inner(*effect.parameters))
    if node.parts[2]:
        quoted(node.parts[2], scope.inner(*effect.parameters))
    checker.added = replace(checker.added, lasting=[], questions=[], formulas=[])


def _check_rule(declaration: Declaration, checker: Checker) -> None:
    name, (_, called, listed) = declaration.key, declaration.node.parts
    bearer, scope = borne_by(None, Scope(checker, name, plain(called.text[1:-1] if called else spaced(name))))
    with _not_too_deep(declaration.name, checker.faults):
        checker.added.rules[name] = hooks(listed.parts, bearer, scope)


def _check_action(declaration: Declaration, checker: Checker) -> None:
    name = declaration.key
    bearer, scope = borne_by(None, Scope(checker, name, plain(spaced(name))))
    for hook in hooks([declaration.node], bearer, scope):
        checker.added.actions[name] = hook


def _check_probe(probe: Probe, checker: Checker) -> None:
    if not (node := parse(probe.span, probe.form, checker.faults)):
        return
    parameters = tuple(Variable(name, type_) for name, type_ in probe.parameters.items())
    routine = checker.game.probes[probe] = Routine(probe.form, "scenario", probe.span, parameters)
    scope = scope_of(routine, checker)
    if probe.form == "steps":
        routine.body = statements.block(node, scope.but(inputs=()))
    else:
        value = expect(node.parts[0], probe.result or UNKNOWN, scope.reading_only("An expectation"))
        routine.body, routine.result = (Give(node.span, value),), value.type
