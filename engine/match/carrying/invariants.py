"""Finds the invariants that an edit breaks by keeping a position which the edited rules would not have led to."""

from pathlib import PurePath

from rulewright.dsl.diagnostics import ContentError
from rulewright.dsl.model.tree import Routine
from rulewright.dsl.phrases import spaced
from rulewright.engine.machine import Machine
from rulewright.engine.match.progress import Progress
from rulewright.engine.view.wording import ALL_SEEING, SPECTATOR, Wording


def newly_broken(old: Progress, new: Progress) -> list[str]:
    """Each in words, with its place. One that was broken already is no fault of the edit."""
    before = {rule.name for rule in _broken(old.machine)}
    return [_in_words(rule, new.machine) for rule in _broken(new.machine) if rule.name not in before]


def _broken(machine: Machine) -> list[Routine]:
    return [rule for rule in machine.layout.game.invariants.values() if not _holds(rule, machine)]


def _holds(rule: Routine, machine: Machine) -> bool:
    try:
        return bool(Wording(machine, ALL_SEEING).evaluate(rule, ()))
    except ContentError:
        # It may read a field of the very card that the edit took away.
        return False


def _in_words(rule: Routine, machine: Machine) -> str:
    name = Wording(machine, SPECTATOR).render(rule.called, {}) if rule.called else spaced(rule.name)
    return f"“{name}” ({PurePath(rule.span.file.path).name}:{rule.span.line})"
