"""Checks the lines that keep a game's aims and scores on view, and finds some in the rules of a game that has none."""

from collections.abc import Iterator

from rulewright.dsl.checking.expressions import condition
from rulewright.dsl.checking.scope import Checker, Scope, plain
from rulewright.dsl.checking.templates import formula, template
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.game import CheckedGame, TableLine
from rulewright.dsl.model.tree import (
    EndGame,
    Expression,
    Give,
    Hook,
    If,
    Local,
    Operation,
    Query,
    Routine,
    Slot,
    Template,
    Variable,
)
from rulewright.dsl.model.types import NUMBER, PLAYER
from rulewright.dsl.model.walking import is_roll, walk
from rulewright.dsl.phrases import in_a_row
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.parsing import parse

ABOUT_A_SEAT = ("seats", "scores")


def check_table_lines(game: CheckedGame, checker: Checker) -> None:
    for key, written in game.manifest.table.lines.items():
        scope = Scope(checker, "table", plain("table"))
        scope = scope.inner(Variable("player", PLAYER)) if key in ABOUT_A_SEAT else scope
        checker.added.table_lines += [TableLine(key, template(t, scope), _test(c, scope)) for t, c in written]
    if "goals" not in game.manifest.table.lines:
        checker.added.table_lines += _ways_to_win(game)
    # They are no part of play, and are compiled apart from it.
    checker.added.formulas = []


def _test(span: Span | None, scope: Scope) -> Routine | None:
    if not (span and (node := parse(span, "formula", scope.checker.faults))):
        return None
    with scope.checker.watching() as read:
        test = condition(node.parts[0], scope.reading_only("A line's `if`"))
    return formula(test, read, scope) if test else None


def _ways_to_win(game: CheckedGame) -> Iterator[TableLine]:
    """The reason of each win. Where one number has to reach another, it says how far that has come."""
    rules: list[Routine | Hook] = [*game.events.values(), *game.standing_hooks]
    steps = list(walk(tuple(rule.body for rule in rules)))
    wins = (step for step in steps if isinstance(step, EndGame) and step.winners)
    reasons = dict.fromkeys(win.reason.rstrip(".!") for win in wins)
    for step in steps:
        match step:
            case If(
                condition=Operation(name=BuiltIn.AT_LEAST, operands=(so_far, needed)),
                then=(*_, EndGame(reason=reason, winners=winners)),
            ) if winners and so_far.type == NUMBER and not any(map(is_roll, walk(step.condition))):
                names, reason = _outer_names(step.condition), reason.rstrip(".!")
                race = _slot(so_far), " of ", _slot(needed)
                if not names:
                    reasons.pop(reason, None)
                    yield TableLine("goals", Template((f"{reason}: ", *race)))
                elif len(names) == 1 and isinstance(winners, Local) and winners.variable in names:
                    yield TableLine("races", Template((*race, " to win")))
    if reasons:
        yield TableLine("goals", plain(f"Won when: {in_a_row(reasons, 'or')}"))


def _outer_names(expression: Expression) -> tuple[Variable, ...]:
    parts = list(walk(expression))
    own = {loop.variable for part in parts if isinstance(part, Query) for loop in part.loops}
    return tuple(dict.fromkeys(p.variable for p in parts if isinstance(p, Local) and p.variable not in own))


def _slot(value: Expression) -> Slot:
    body = (Give(value.span, value),)
    return Slot(Routine("formula", "table", value.span, _outer_names(value), body, value.type))
