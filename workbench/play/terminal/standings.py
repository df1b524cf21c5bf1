"""Draws how a match stands and what it is played under, and its final scores."""

from rich.text import Text

from rulewright.engine import Match, View
from rulewright.workbench.play.belongings import belongings
from rulewright.workbench.play.in_force import changed_options, house_rules_of, key_numbers
from rulewright.workbench.play.terminal.overview import BETWEEN_FACTS
from rulewright.workbench.play.terminal.screen import Screen, words
from rulewright.workbench.play.things import everyone


def standing_lines(screen: Screen, match: Match, view: View) -> list[Text]:
    """How near each side is to a win, and the lasting effects."""
    standings = match.standings(view.seat)
    races = [
        f"{p.label} {text}" for p, race in zip(view.players, standings.races, strict=False) for text in race
    ]
    goals = BETWEEN_FACTS.join([*standings.goals, *races])
    lines = screen.hanging("", words(goals, "yellow"), 2) if goals else []
    for effect in standings.lasting:
        whose = f"{everyone(view)[effect.seat - 1].label}: " if effect.seat else ""
        text = f"{whose}{effect.text.rstrip('.')} ({effect.aside})"
        lines += screen.hanging("  ", words(text), 4)
    return lines


def variation_lines(screen: Screen, match: Match) -> list[Text]:
    variations = [*house_rules_of(match), *changed_options(match)]
    return screen.described(
        [(Text.assemble("  ", words(each.title, "bold")), each.text) for each in variations]
    )


def rules_lines(screen: Screen, match: Match, view: View) -> list[Text]:
    paragraphs = filter(None, (match.game.checked.manifest.text, *match.summary(view.seat)))
    lines = [line for paragraph in paragraphs for line in (*screen.hanging("", words(paragraph)), Text())]
    return [*lines, *standing_lines(screen, match, view), *variation_lines(screen, match)]


def score_lines(screen: Screen, match: Match, view: View) -> list[Text]:
    scores = zip(view.players, key_numbers(view, match.standings(view.seat)), strict=True)
    return screen.described(
        [
            (Text.assemble("  ", words(p.label, "bold")), BETWEEN_FACTS.join(found))
            for p, found in scores
            if found
        ]
    )


def belonging_lines(screen: Screen, match: Match, id_: str) -> list[Text]:
    return screen.described(
        [(Text.assemble("    ", words(b.name, "bold")), b.text) for b in belongings(match, id_)]
    )


def offered_belongings(screen: Screen, match: Match, view: View, room: int) -> list[Text]:
    """What comes with each card on offer or, if there is no room for that, how to see it."""
    options = view.decision.options if view.decision else ()
    found = {
        option.label: lines for option in options if (lines := belonging_lines(screen, match, option.key))
    }
    lines = [line for label, own in found.items() for line in (words(label, "bold cyan"), *own)]
    if len(lines) <= max(room, 0):
        return lines
    return screen.hanging("", words(f"`look {next(iter(found))}` shows the cards that come with it.", "dim"))
