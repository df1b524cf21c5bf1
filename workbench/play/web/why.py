"""Explains a figure that was clicked: a value by its parts, and a field by how it came to be."""

from rulewright.dsl import CallError
from rulewright.engine import Explanation, Match
from rulewright.engine.inspection.fields import field_history
from rulewright.workbench.play.figures import figures, where_written
from rulewright.workbench.play.web.messages import Json

MOST_LINES = 6


def why(match: Match, seat: int | None, of: str, name: str, *, placed: bool) -> Json:
    """Where each part is written in the rules is for the designer, so it is given only if `placed`."""
    figure = next((f for f in figures(match.view(seat)) if (f.holder, f.field.name) == (of, name)), None)
    if figure is None:
        # The same for what is hidden as for what does not exist.
        raise CallError("That is not on the table.")
    found: Json = {"label": figure.field.label, "text": figure.field.text}
    if figure.field.explainable:
        return found | {"sum": _parts(figure.taken_apart(match, seat), placed)}
    history = field_history(match, seat, of, name)
    if history.changes is None:
        return found | {"about": history.about, "printed": True}
    changes = [{"from": c.before, "to": c.after, "log": c.log[:MOST_LINES]} for c in history.changes]
    return found | {"about": history.about, "changes": changes}


def _parts(explanation: Explanation, placed: bool) -> Json:
    return {
        "subject": explanation.subject,
        "value": explanation.value,
        "parts": [
            {"amount": p.amount, "source": p.in_words or p.source, "place": where_written(p) * placed}
            for p in explanation.parts
        ],
        "inner": [_parts(inner, placed) for inner in explanation.inner],
    }
