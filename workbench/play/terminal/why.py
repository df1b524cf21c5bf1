"""`why`: takes apart a number that is on the table."""

from dataclasses import replace

from rich.text import Text

from rulewright.dsl.model.types import Thing
from rulewright.dsl.phrases import spaced
from rulewright.engine import Explanation, Match, View
from rulewright.workbench.play.figures import Figure, figures, where_written
from rulewright.workbench.play.terminal.answers import BadAnswer, fits, tokens
from rulewright.workbench.play.terminal.screen import Screen, words
from rulewright.workbench.play.things import everyone, spots

FILLER = ("is", "are", "this", "that", "it", "my", "the", "a", "s")
MOST_EXPLAINED = 4


def why(screen: Screen, match: Match, view: View, typed: str) -> list[Text]:
    wanted = [part for part in tokens(typed) if part not in FILLER]
    everything = [figure for figure in figures(view) if figure.field.explainable or not figure.thing]
    named = [figure for figure in everything if _is_named(figure, wanted)]
    found = [figure for figure in named if figure.field.explainable]
    if wanted and not named:
        _refuse_hidden(match, view, wanted)
    if not found:
        raise BadAnswer(_nothing_to_explain(typed, named if wanted else [], everything, view))
    found = [figure for figure in found if figure.seat == view.seat] or found
    explained = dict.fromkeys((f.title, f.taken_apart(match, view.seat)) for f in found)
    lines = []
    for title, explanation in list(explained)[:MOST_EXPLAINED]:
        lines += [words(title, "bold cyan"), *_parts(screen, explanation, "  ")]
    if len(explained) > MOST_EXPLAINED:
        lines.append(words(f"… and {len(explained) - MOST_EXPLAINED} more. Say which you mean."))
    return lines


def _refuse_hidden(match: Match, view: View, wanted: list[str]) -> None:
    """A view leaves out the secret fields, and the values, that its seat may not know."""
    game = match.game.checked
    values = [game.values[name] for name in game.manifest.table.show]
    holders = [(f"{player.label}'s ", "player", player.fields) for player in everyone(view)]
    holders += [("", "game", view.fields)]
    holders += [(f"{t.label}'s ", t.kind, t.fields) for s in spots(view) for t in s.zone.things if t.id]
    for whose, kind, seen in holders:
        about = [] if kind == "game" else [Thing(kind)]
        fields = game.manifest.kinds[kind].fields.values()
        labels = {field.name: field.label for field in fields if field.seen_by != "everyone"}
        labels |= {v.name: spaced(v.name) for v in values if [p.type for p in v.parameters] == about}
        for name, label in labels.items():
            if all(field.name != name for field in seen) and _has_words(whose + label, wanted):
                raise BadAnswer(f"{whose}{label} is hidden from you, so it cannot be explained.")


def _is_named(figure: Figure, wanted: list[str]) -> bool:
    kind = figure.thing.kind if figure.thing else ""
    return _has_words(f"{figure.title} {figure.field.label} {figure.field.text} {kind}", wanted)


def _has_words(text: str, wanted: list[str]) -> bool:
    have = tokens(text)
    return all(any(fits(part, word) for word in have) for part in wanted)


def _nothing_to_explain(typed: str, named: list[Figure], everything: list[Figure], view: View) -> str:
    if kept := [figure for figure in named if figure.field.shown]:
        title = min(kept, key=lambda figure: figure.seat != view.seat).title
        return f"{title} is kept as play goes, not worked out. `log` tells what happened."
    titles = list(dict.fromkeys(figure.title for figure in everything if figure.field.explainable))
    if not titles:
        return "Nothing on the table is worked out from parts just now."
    return f"Nothing that is worked out matches `{typed}`. You can ask about: {', '.join(titles[:8])}."


def _parts(screen: Screen, explanation: Explanation, indent: str) -> list[Text]:
    plain = tuple(replace(part, source=part.in_words or part.source) for part in explanation.parts)
    lines = screen.hanging(indent, words(str(replace(explanation, parts=plain)), "bold"), len(indent) + 4)
    amounts = [part.amount if len(explanation.parts) > 1 else "" for part in explanation.parts]
    widest = max(map(len, amounts), default=0)
    for amount, part in zip(amounts, explanation.parts, strict=True):
        source = words(f"{where_written(part)}  {part.span.file.line(part.span.line)}", "dim")
        line = Text.assemble(
            indent, " " * (2 + widest - len(amount)), words(amount), "  " * bool(amount), source
        )
        line.truncate(screen.width, overflow="ellipsis")
        lines.append(line)
    for inner in explanation.inner:
        lines += screen.hanging(indent, words(f"where {inner.subject} is:"))
        lines += _parts(screen, inner, indent + "  ")
    return lines
