"""Checks the values that the `table` section names as marks and as totals."""

from rulewright.dsl.checking.scope import Checker
from rulewright.dsl.diagnostics import Note
from rulewright.dsl.model.tree import Routine
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, ListOf, Type, spoken
from rulewright.dsl.source import Span


def check_table_values(checker: Checker) -> None:
    manifest = checker.game.manifest
    for name in (*manifest.table.marks.values(), *manifest.table.crossed_out.values()):
        if value := _named(name, checker):
            kinds = [getattr(parameter.type, "kind", "") for parameter in value.parameters]
            if value.result != YES_NO or len(kinds) != 1 or kinds[0] not in manifest.components:
                _refuse(
                    name, value, "A mark is a value that takes one component and gives yes or no.", checker
                )
    for total in manifest.table.totals:
        _check_total(total, checker)


def _check_total(total: dict[str, Span], checker: Checker) -> None:
    given: list[Type] = [PLAYER]
    if "each" in total:
        if not (each := _named(total["each"], checker)):
            return
        if _taken_by(each) != given or not isinstance(each.result, ListOf):
            _refuse(total["each"], each, "`each` is a value that takes a player and gives a list.", checker)
            return
        given.append(each.result.item)
    for key in ("has", "needs"):
        if (value := _named(total[key], checker)) and (_taken_by(value) != given or value.result != NUMBER):
            message = f"`{key}` is a value that takes {' and '.join(map(spoken, given))}, and gives a number."
            _refuse(total[key], value, message, checker)


def _named(name: Span, checker: Checker) -> Routine | None:
    if name.text not in checker.game.values:
        checker.unknown(name, "value", checker.game.values)
    return checker.game.values.get(name.text)


def _taken_by(value: Routine) -> list[Type]:
    return [parameter.type for parameter in value.parameters]


def _refuse(name: Span, value: Routine, message: str, checker: Checker) -> None:
    checker.faults.add("arguments", name, message, "", Note(value.span, "This one does not:"))
