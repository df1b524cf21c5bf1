"""Explains a number on the table: a value by its parts, and a field by how it came to be."""

from pathlib import PurePath

from rulewright.dsl import CallError
from rulewright.engine import Explanation, IllegalChoice, Match
from rulewright.engine.compiler.layout import Piece
from rulewright.engine.match.editing import holders_of
from rulewright.engine.view.views import FieldView, Observer
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.workbench.play.web.messages import Json

MOST_CHANGES = 5
FURTHEST_BACK = 150
MOST_LINES = 6


def explain_figure(match: Match, seat: int | None, of: str, name: str) -> Json:
    holder = holders_of(match.machine).get(match.true_id(of, seat))
    field = holder and _as_seen(match, seat, holder, name)
    if not holder or not field:
        # The same for what is hidden as for what does not exist.
        raise CallError("That is not on the table.")
    found: Json = {"label": field.label, "text": field.text}
    if field.explainable:
        about = [] if holder is match.machine.layout.table else [of]
        return found | {"sum": _parts(match.explain(name, *about, seat=seat))}
    declared = holder.kind.fields[name]
    if declared not in match.machine.layout.changing:
        return found | {"about": declared.text, "printed": True}
    return found | {"about": declared.text, "changes": _changes(match, seat, holder, field)}


def _as_seen(match: Match, seat: int | None, holder: Piece, name: str) -> FieldView | None:
    wording = Wording(match.machine, viewer_of(seat))
    fields = Observer(wording).fields(holder) if wording.knows(holder.value) else ()
    return next((field for field in fields if field.name == name), None)


def _parts(explanation: Explanation) -> Json:
    return {
        "subject": explanation.subject,
        "value": explanation.value,
        "parts": [
            {
                "amount": p.amount,
                "source": p.source,
                "place": f"{PurePath(p.span.file.path).name}:{p.span.line}",
            }
            for p in explanation.parts
        ],
        "inner": [_parts(inner) for inner in explanation.inner],
    }


def _changes(match: Match, seat: int | None, holder: Piece, field: FieldView) -> list[Json]:
    """Newest first, each with what the seat read at the time, and only as far back as it could see the field."""
    earlier, changes, log = match.clone(), list[Json](), match.log(seat)
    for _ in range(FURTHEST_BACK):
        later = earlier.clone()
        try:
            earlier.undo()
        except IllegalChoice:
            break
        if not (before := _as_seen(earlier, seat, holder, field.name)) or len(changes) == MOST_CHANGES:
            break
        if before.text != field.text:
            lines = log[len(earlier.log(seat)) : len(later.log(seat))]
            changes.append({"from": before.text, "to": field.text, "log": lines[:MOST_LINES]})
        field = before
    return changes
