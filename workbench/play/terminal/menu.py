"""Draws a decision: its prompt and its numbered options."""

from collections.abc import Sequence

from rich.text import Text

from rulewright.dsl.phrases import times
from rulewright.engine import Decision, Option, View
from rulewright.engine.view.views import ThingView
from rulewright.workbench.play.captions import Caption
from rulewright.workbench.play.picks import how_many
from rulewright.workbench.play.terminal.answers import NUMBER, markers
from rulewright.workbench.play.terminal.screen import Screen, words
from rulewright.workbench.play.things import grouped, things_by_id

MOST_IN_ONE_COLUMN = 6
GUTTER = 3


def cards_explained(view: View, decision: Decision) -> dict[Option, ThingView]:
    """The card whose text goes beside each option. Options that share a card give its text once."""
    things, found = things_by_id(view), dict[Option, ThingView]()
    for option in decision.options:
        about = (things[name] for name in option.things if name in things)
        card = next((thing for thing in about if thing.text and thing.text not in option.label), None)
        if card and card not in found.values():
            found[option] = card
    return found


def menu_lines(screen: Screen, view: View, decision: Decision, captions: dict[str, Caption]) -> list[Text]:
    heading = Text.assemble(words(decision.prompt, "bold yellow"))
    if decision.several:
        so_far = f" more, after {grouped(decision.picked)}" if decision.picked else ""
        heading.append_text(Text.assemble(" ", words(f"({how_many(decision)}{so_far}{_example(decision)})")))
    marked, cards = markers(decision), cards_explained(view, decision)
    widest = max(map(len, marked))
    cells = [
        Text.assemble(
            "  ", (mark.rjust(widest), "bold yellow"), "  ", _label(mark, option, decision, captions)
        )
        for mark, option in marked.items()
    ]
    if not cards and len(cells) > MOST_IN_ONE_COLUMN and (rows := _in_columns(cells, screen.width)):
        return [*screen.hanging("", heading), *rows]
    texts = [_text(cards.get(option), captions.get(option.key)) for option in marked.values()]
    return [*screen.hanging("", heading), *screen.described(list(zip(cells, texts, strict=True)))]


def _text(card: ThingView | None, caption: Caption | None) -> str:
    parts = card and card.text, caption and caption.detail and f"({caption.detail.replace(';', ',')})"
    return " ".join(part for part in parts if part)


def _label(mark: str, option: Option, decision: Decision, captions: dict[str, Caption]) -> Text:
    if option.is_done:
        return words(captions[option.key].title)
    if mark == option.label and NUMBER.fullmatch(mark):
        return Text()
    if decision.several:
        return words(times(option.copies, option.label))
    return words(captions[option.key].title if option.key in captions else option.label)


def _example(decision: Decision) -> str:
    copies = [
        m for m, option in markers(decision).items() if not option.is_done for _ in range(option.copies)
    ]
    size = min(decision.most, max(decision.least, 3))
    if size < 2:
        return ""
    return f", like `{' '.join([*copies[: size - 1], copies[-1]])}`"


def _in_columns(cells: Sequence[Text], width: int) -> list[Text]:
    """Nothing if two columns do not fit."""
    column = max(cell.cell_len for cell in cells) + GUTTER
    if (across := width // column) < 2:
        return []
    down = -(-len(cells) // across)
    padded = [Text.assemble(cell, " " * (column - cell.cell_len)) for cell in cells]
    return [Text.assemble(*padded[row::down]) for row in range(down)]


def answer_in_words(decision: Decision, picks: Sequence[Option]) -> str:
    """What to type, and what it means."""
    marks = {option: mark for mark, option in markers(decision).items()}
    if not picks:
        return f"{marks[decision.options[-1]]} (none)"
    return f"{' '.join(marks[option] for option in picks)} ({grouped(option.label for option in picks)})"
