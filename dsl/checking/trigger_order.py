"""Makes the choice by which a player orders their own triggers, in a game with `order_triggers`."""

from dataclasses import replace

from rulewright.dsl.checking.choices import advice_on
from rulewright.dsl.checking.inference import scope_of
from rulewright.dsl.checking.scope import Checker, plain
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.tree import Ask, Constant, Local, Question, Routine, Variable
from rulewright.dsl.model.types import NUMBER, PLAYER, ListOf, kinds_in, one_of_kinds

PROMPT = plain("Which of your effects happens next?")


def check_trigger_order(game: CheckedGame, checker: Checker) -> None:
    """The compiler fills in who is asked, and the cards that are due."""
    kinds: dict[Routine, set[str]] = {}
    for hook in game.hooks if game.manifest.order_triggers else ():
        if hook.form in ("before", "after") and isinstance(hook.target, Routine) and kinds_in(hook.this.type):
            kinds.setdefault(hook.target, set()).update(kinds_in(hook.this.type))
    for event, bearers in kinds.items():
        span, card = event.span, Variable("trigger", one_of_kinds(bearers))
        owner, due = (Local(type_, span, Variable("", type_)) for type_ in (PLAYER, ListOf(card.type)))
        one = Constant(NUMBER, span, 1)
        question = Question(f"{event.name}.trigger", span, PROMPT, one, one, card, source=due)
        question = replace(question, advice=advice_on(question, card, scope_of(event, checker)))
        checker.added.questions.append(question)
        checker.added.trigger_choices[event] = Ask(span, owner, question, card, None, ())
