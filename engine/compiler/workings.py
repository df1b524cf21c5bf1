"""The `let` lines that lead straight up to a choice. A new deal works them out again, along with the options."""

from dataclasses import dataclass

from rulewright.dsl.model.tree import Ask, Block, Let, Question
from rulewright.engine.compiler.analysis import may_wait
from rulewright.engine.compiler.marks import Mark


@dataclass(frozen=True)
class Workings(Mark):
    """They start here."""

    question: Question


def workings_of(steps: Block) -> dict[int, Ask]:
    """Each choice, by the index of the first step of its workings, or by its own if it has none."""
    found = {}
    for index, step in enumerate(steps):
        if isinstance(step, Ask):
            while index and not step.question.window and _is_working(steps[index - 1]):
                index -= 1
            found[index] = step
    return found


def _is_working(step: object) -> bool:
    return isinstance(step, Let) and not may_wait(step)
