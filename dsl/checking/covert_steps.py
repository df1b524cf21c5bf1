"""Finds the steps that may run or not by a secret, so that to show their work would give it away."""

from collections.abc import Iterator
from functools import lru_cache
from typing import cast

from rulewright.dsl.checking.secrecy import Secrecy, Unseen, secrecy_of
from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.walking import conjuncts, parts_of, walk
from rulewright.dsl.source import Span


def is_covert(game: CheckedGame, span: Span) -> bool:
    return any(
        span.passage is step.passage and step.start <= span.start < step.end for step in _covert_steps(game)
    )


@lru_cache(maxsize=8)
def _covert_steps(game: CheckedGame) -> list[Span]:
    secrecy, blocks = secrecy_of(game), list[tree.Block]()
    for routine in (*game.events.values(), *game.card_steps):
        blocks += _covert_in(routine.body, secrecy)
    for hook in game.hooks:
        in_secret = isinstance(hook.target, tree.Action) and hook.target.window in secrecy.secret_windows
        is_secret = in_secret or _is_secret(hook.condition, secrecy)
        blocks += [hook.body] if is_secret else _covert_in(hook.body, secrecy)
    return [step.span for step in walk(tuple(blocks)) if isinstance(step, tree.StatementNode)]


def _covert_in(steps: tree.Block, secrecy: Secrecy) -> Iterator[tree.Block]:
    for place, step in enumerate(steps):
        blocks, tests = list[tree.Block](), list[tree.Expression]()
        for part in parts_of(step):
            match part:
                case (tree.StatementNode(), *_):
                    blocks.append(cast(tree.Block, part))
                case tree.Loop(source=test) | (tree.ExpressionNode() as test):
                    tests.append(cast(tree.Expression, test))
        in_secret = isinstance(step, tree.Ask) and step.question.secret
        if blocks and (in_secret or any(_is_secret(test, secrecy) for test in tests)):
            yield from blocks
            if any(isinstance(part, tree.Give | tree.Again) for part in walk(step)):
                yield steps[place + 1 :]
        else:
            yield from (covert for block in blocks for covert in _covert_in(block, secrecy))


def _is_secret(test: tree.Expression | None, secrecy: Secrecy) -> bool:
    """What a card asks about itself is no secret from anyone who knows that card."""

    def is_this(part: object) -> bool:
        return isinstance(part, tree.Local | Unseen) and part.variable.name == "this"

    return any(
        not all(map(is_this, secrecy.causes(part)))
        for part in conjuncts(test)
        if not (
            isinstance(part, tree.Operation) and part.name == BuiltIn.IS and any(map(is_this, part.operands))
        )
    )
