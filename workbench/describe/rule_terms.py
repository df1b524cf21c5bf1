"""The names that a game's rules declare."""

from collections.abc import Iterator, Sequence

from rulewright.dsl import CheckedGame
from rulewright.dsl.checking.declarations import Declarations
from rulewright.dsl.model.tree import Action, Question, Routine, Variable
from rulewright.dsl.model.types import written
from rulewright.dsl.phrases import as_call
from rulewright.workbench.describe.terms import Term, lines_of


def rule_terms(game: CheckedGame, declarations: Declarations) -> Iterator[Term]:
    def declared(sort: str, name: str, headline: str, remark: str = "", **facts: object) -> Term:
        found = declarations.of(sort)[name]
        return Term(sort, name, found.name, headline, found.note, remark, lines_of(found.node.span), facts)

    for routine in game.routines:
        result = written(routine.result) if routine.form in ("value", "report") or routine.answer else None
        headline = signature(routine.name, routine.parameters)
        headline += f" → {result}" if result else ""
        yield declared(
            routine.form, routine.name, headline, parameters=_typed(routine.parameters), result=result
        )
    for name, effect in game.effects.items():
        yield declared(
            "effect", name, signature(name, effect.parameters), parameters=_typed(effect.parameters)
        )
    for name, hooks in game.rules.items():
        hooked = list(dict.fromkeys(hook.heading for hook in hooks))
        yield declared("rule", name, name, ", ".join(hooked), hooks=hooked)
    for name in declarations.of("advice"):
        yield declared("advice", name, name)
    yield from _actions(game, declarations)
    yield from _questions(game)


def signature(name: str, parameters: Sequence[Variable]) -> str:
    """A parameter that is named after its type needs no more said."""
    listed = [p.name if p.name == written(p.type) else f"{p.name}: {written(p.type)}" for p in parameters]
    return as_call(name, listed)


def _typed(parameters: Sequence[Variable]) -> list[dict[str, str]]:
    return [{"name": parameter.name, "type": written(parameter.type)} for parameter in parameters]


def _actions(game: CheckedGame, declarations: Declarations) -> Iterator[Term]:
    # An action in a named effect is checked once for each card that has it.
    for span, hook in {hook.span: hook for hook in game.hooks}.items():
        if isinstance(action := hook.target, Action):
            alone = game.actions.get(action.name) is hook
            yield Term(
                "action",
                action.name,
                span,
                f"{signature(action.name, action.parameters)} during {action.window}",
                declarations.of("action")[action.name].note if alone else "",
                "" if action.advice else "no advice",
                lines_of(span),
                {
                    "parameters": _typed(action.parameters),
                    "window": action.window,
                    "advised": bool(action.advice),
                },
            )


def _questions(game: CheckedGame) -> Iterator[Term]:
    """Of the places that share a name, the first stands for all."""
    first: dict[tuple[str, bool], Question] = {}
    for question in game.questions:
        first.setdefault((question.name, bool(question.window)), question)
    for (name, is_window), question in first.items():
        source = lines_of(question.span)
        if is_window:
            actions = [h.target for h in game.hooks if not isinstance(h.target, Routine)]
            names = sorted({action.name for action in actions if action.window == name})
            yield Term("window", name, question.span, name, "", ", ".join(names), source, {"actions": names})
            continue
        answer = f"{'list of ' * question.several}{written(question.item.type)}"
        remark = ", ".join(["secret"] * question.secret + ["no advice"] * (not question.advice))
        facts = {"result": answer, "secret": question.secret, "advised": bool(question.advice)}
        yield Term("choice", name, question.span, f"{name} → {answer}", "", remark, source, dict(facts))
