"""Finds reactions: questions that would give a secret away just by being asked."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import assert_never

from rulewright.dsl.checking.secrecy import is_optional, secrecy_of
from rulewright.dsl.model import tree
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.walking import walk
from rulewright.dsl.source import Span


@dataclass(frozen=True)
class Reaction:
    """`chooser` is in terms of the steps that it was found from.

    `path` has the step that asks, and then each step that raised an event on the way there, innermost first.
    """

    question: tree.Question
    chooser: tree.Expression
    path: tuple[Span, ...] = ()


def reactions_in(game: CheckedGame) -> Iterator[Reaction]:
    """Those of hidden cards, and those that are asked under a test of a secret."""
    secrecy = secrecy_of(game)
    for hook in game.hooks:
        if secrecy.hidden_zones(hook) or (hook.condition and secrecy.causes(hook.condition)):
            yield from opening_questions(hook.body if hook.form != "action" else ())
    for step in walk(game.bodies):
        match step:
            case tree.If(condition=test) | tree.RepeatUntil(condition=test) if secrecy.causes(test):
                yield from opening_questions((step,))
            case tree.For(loop=loop, where=where) if any(
                map(secrecy.causes, filter(None, (loop.source, where)))
            ):
                yield from opening_questions(step.body)


@lru_cache(maxsize=8)
def paths_to_reactions(game: CheckedGame) -> frozenset[tuple[Span, ...]]:
    """Of those that are asked from inside an event or a phase."""
    return frozenset(reaction.path for reaction in reactions_in(game) if len(reaction.path) > 1)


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
                    found.append(Reaction(question, chooser, (step.span,)))
            case tree.Raise(call=call) if call.routine not in raising:
                given = dict(zip(call.routine.parameters, call.arguments, strict=True))
                for inner in opening_questions(call.routine.body, (*raising, call.routine)):
                    asked = inner.chooser
                    asked = given.get(asked.variable, asked) if isinstance(asked, tree.Local) else asked
                    found.append(Reaction(inner.question, asked, (*inner.path, step.span)))
            case (
                tree.Assign()
                | tree.Say()
                | tree.Ask()
                | tree.Raise()
                | tree.Does()
                | tree.Move()
                | tree.Draw()
            ):
                pass
            case tree.Reveal() | tree.SetOut() | tree.EndGame() | tree.Give() | tree.Again() | tree.GoOn():
                pass
            case tree.Until() | tree.Inserted() | tree.Create() | tree.Destroy() | tree.Become():
                pass
            case _:
                assert_never(step)
        break
    return found
