"""Finds reactions: questions that would give a secret away just by being asked."""

from dataclasses import dataclass

from rulewright.dsl.checking.secrecy import is_optional
from rulewright.dsl.model import tree


@dataclass(frozen=True)
class Reaction:
    """`chooser` is in terms of the steps that it was found from."""

    question: tree.Question
    chooser: tree.Expression


def opening_questions(steps: tree.Block, raising: tuple[tree.Routine, ...] = ()) -> list[Reaction]:
    """Those that the steps may ask before anything has happened for all to see, and whose answer may leave no sign."""
    found: list[Reaction] = []
    for step in steps:
        match step:
            case tree.Let() | tree.Assign(target=tree.Local()) | tree.Say(audience=tree.ExpressionNode()):
                continue
            case tree.If():
                found += opening_questions(step.then, raising) + opening_questions(step.otherwise, raising)
                continue
            case tree.For() | tree.RepeatTimes() | tree.RepeatUntil():
                found += opening_questions(step.body, raising)
                continue
            case tree.Ask(chooser=tree.ExpressionNode() as chooser, question=question):
                if not question.openly and (question.secret or is_optional(question)):
                    found.append(Reaction(question, chooser))
            case tree.Raise(call=call) if call.routine not in raising:
                given = dict(zip(call.routine.parameters, call.arguments, strict=True))
                for inner in opening_questions(call.routine.body, (*raising, call.routine)):
                    asked = inner.chooser
                    asked = given.get(asked.variable, asked) if isinstance(asked, tree.Local) else asked
                    found.append(Reaction(inner.question, asked))
        break
    return found
