"""Checks the names that can only be looked up once all rules are checked.

Rules that are at fault, or that a house rule took away, leave no windows or choices behind. So before one is
called missing, the files' text is searched for it.
"""

import re

from rulewright.dsl.checking.scope import Checker
from rulewright.dsl.checking.table_values import check_table_values
from rulewright.dsl.diagnostics import Note, closest, either
from rulewright.dsl.model.tree import Action
from rulewright.dsl.model.types import Thing

OPENED_WINDOW = r"\bcho\w+ .*\bactions? +during +(\w+)"
DECLARED_ACTION = r"\baction +(\w+) +during\b"
NAMED_CHOICE = r"\b(\w+) +from\b|\bmay +(\w+)"


def check_loose_ends(checker: Checker) -> None:
    _check_start(checker)
    _check_table(checker)
    check_table_values(checker)
    _check_windows(checker)
    _check_advice(checker)


def _written(pattern: str, checker: Checker) -> set[str]:
    files = checker.game.files
    texts = (re.sub("#.*", "", file.text) for file in (*files.own.values(), *files.house_rules.values()))
    return {name for text in texts for found in re.finditer(pattern, text) for name in found.groups() if name}


def _check_start(checker: Checker) -> None:
    game, faults = checker.game, checker.faults
    start = game.events.get("game")
    if start is None and "game" not in checker.declarations.broken:
        hint = "Add a file such as rules/game.rules that starts with `phase game:`."
        faults.add(
            "no-start", game.manifest.span, "The rules have no phase called `game` to start with.", hint
        )
    elif start and start.parameters:
        faults.add("arguments", start.span, "The phase `game` cannot have parameters.", "Remove them.")


def _check_table(checker: Checker) -> None:
    game = checker.game
    for name, span in game.manifest.table.show.items():
        shown = game.values.get(name)
        if shown is None:
            checker.unknown(span, "value", game.values)
        elif len(shown.parameters) > 1 or not all(isinstance(p.type, Thing) for p in shown.parameters):
            message = "The table can show a value of the game, of a player or of one component."
            checker.faults.add(
                "arguments", span, message, "", Note(shown.span, "This one takes other arguments:")
            )


def _check_windows(checker: Checker) -> None:
    windows = checker.game.windows
    unopened = [span for span in checker.game.windows_used if span.text not in windows]
    excused = _written(OPENED_WINDOW, checker) | checker.declarations.broken if unopened else set()
    for span in unopened:
        if span.text not in excused:
            hint = f"Open it in a phase: `player chooses action during {span.text}`."
            if close := closest(span.text, windows):
                hint = f"Did you mean `{close}`?"
            elif windows:
                hint += f" Or use {either(sorted(windows))}."
            checker.faults.add(
                "unknown-name", span, f"No phase lets a player act during `{span.text}`.", hint
            )


def _check_advice(checker: Checker) -> None:
    game, declarations = checker.game, checker.declarations
    unused = {name: advice for name, advice in declarations.of("advice").items() if name not in game.advised}
    if not unused:
        return
    actions = _written(DECLARED_ACTION, checker)
    choices = _written(NAMED_CHOICE, checker) if checker.faults.found else set()
    cards = {id_.replace("-", "_") for id_ in game.catalogue.cards}
    askers = {*game.events, *game.rules, *actions, *cards}
    known = {question.name for question in game.questions if not question.window}
    known |= {hook.target.name for hook in game.hooks if isinstance(hook.target, Action)}
    for name, advice in unused.items():
        asker, _, choice = name.partition(".")
        at_fault = asker in declarations.broken or (asker in askers and choice in choices)
        if not (at_fault or name in actions or declarations.is_stale(advice)):
            checker.faults.unknown(advice.name, "choice or action", known, name)
