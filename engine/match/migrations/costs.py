"""In format 1, an action was offered if each thing that it costs or performs was possible by itself."""

from collections.abc import Iterator

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.tree import Action
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.parsing import parse
from rulewright.engine.match.migrations.rewriting import Rewrite, indent_of, rewriting


@rewriting
def keep_costs_apart(game: CheckedGame) -> Iterator[Rewrite]:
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
            yield Rewrite(clause.span.part(0, len(clause.kind)), "only if can")
        steps = (
            clause.text[len(clause.kind) :].strip()
            for clause in clauses
            if clause.kind in ("costs", "performs")
        )
        yield Rewrite(Span(last.passage, line_end, line_end), f"\n{indent_of(last)}{'; '.join(steps)}")
