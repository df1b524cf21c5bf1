"""In format 1, an action was offered if each thing that it costs or performs was possible by itself.

The same went for `can (player does card.field)`.
"""

from collections.abc import Iterator

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.tree import Action, Can, Does, Raise
from rulewright.dsl.model.walking import parts_of, walk
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.parsing import parse
from rulewright.engine.match.migrations.rewriting import TextChange, before, indent_of, rewriting


@rewriting
def keep_costs_apart(game: CheckedGame) -> Iterator[TextChange]:
    """Each becomes an `only if can` line and a step."""
    forbidden = {hook.target for hook in game.hooks if hook.form == "forbid"}
    for hook in game.hooks:
        later = hook.target.deeds[1:] if isinstance(hook.target, Action) else ()
        if not any(deed.routine.needs or deed.routine in forbidden for deed in later):
            continue
        parsed = parse(hook.span, "effects", Faults())
        assert parsed
        clauses = parsed.parts[0].parts[3].parts
        last, text = clauses[-1].span, hook.span.passage.text
        line_end = (text + "\n").index("\n", last.end)
        for clause in (clause for clause in clauses if clause.kind in ("costs", "performs")):
            yield TextChange(clause.span.part(0, len(clause.kind)), "only if can")
        steps = (
            clause.text[len(clause.kind) :].strip()
            for clause in clauses
            if clause.kind in ("costs", "performs")
        )
        yield TextChange(Span(last.passage, line_end, line_end), f"\n{indent_of(last)}{'; '.join(steps)}")


@rewriting
def keep_steps_apart(game: CheckedGame) -> Iterator[TextChange]:
    """Events are tried in turn only as far as no other step comes between them, so one that does nothing is put in."""
    rules = [(rule.body, rule.needs) for rule in (*game.events.values(), *game.values.values())]
    questions = [
        (question.advice.shared, question.advice.body) for question in game.questions if question.advice
    ]
    hooks = [
        (*parts_of(hook), *(parts_of(hook.target) if hook.form == "action" else ())) for hook in game.hooks
    ]
    deeds = (part.deed for part in walk((game.bodies, *rules, *questions, *hooks)) if isinstance(part, Can))
    tested = {deed.steps.field for deed in deeds if isinstance(deed, Does)}
    forbidden = {hook.target for hook in game.hooks if hook.form == "forbid"}
    for (_, field), writing in game.writings.items():
        steps = writing.steps.body if writing.steps and field in tested else ()
        later = [step for step in steps if isinstance(step, Raise)][1:]
        if any(step.call.routine.needs or step.call.routine in forbidden for step in later):
            yield from (before(step.span, f"let apart_{n} = 0; ") for n, step in enumerate(later, 1))
