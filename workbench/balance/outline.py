"""What a game's rules say can be measured. It needs no engine, so `check` can use it."""

from rulewright.dsl import CheckedGame
from rulewright.dsl.model.tree import EndGame, Routine
from rulewright.dsl.model.types import NUMBER, YES_NO, Thing, WordType
from rulewright.dsl.model.walking import walk
from rulewright.dsl.phrases import spaced


def reports_of(game: CheckedGame, *, per_player: bool) -> tuple[list[Routine], list[Routine]]:
    """Those that measure, with a number or a yes/no, and those that group, with a card, a player or a word."""
    reports = [report for report in game.reports.values() if bool(report.parameters) == per_player]
    reports.sort(key=lambda report: (report.span.file.path, report.span.line))
    measures = [report for report in reports if report.result in (NUMBER, YES_NO)]
    return measures, [report for report in reports if report not in measures]


def possible_answers(report: Routine, game: CheckedGame, players: int) -> dict[str, str]:
    """The id and label of each group that it could make."""
    found = {}
    match report.result:
        case WordType(members):
            found = {word: spaced(word) for word in members}
        case Thing(kinds=kinds):
            found = {f"p{seat}": f"Seat {seat}" for seat in range(1, players + 1) if "player" in kinds}
            found |= {card.id: card.name for card in game.catalogue.cards.values() if card.kind.name in kinds}
    return found | {"none": "none"}


def endings_of(game: CheckedGame) -> list[EndGame]:
    routines = *game.events.values(), *(w.steps for w in game.writings.values() if w.steps)
    bodies = *(routine.body for routine in routines), *(hook.body for hook in game.hooks)
    return [step for step in walk(bodies) if isinstance(step, EndGame)]
