"""Finds the figures or cards that a goal is about, and says where it names none or uses the wrong unit."""

import re
from math import isfinite

from rulewright.dsl import CallError, CheckedGame, Diagnostic
from rulewright.dsl.diagnostics import Faults, suggest
from rulewright.dsl.model.manifest import Card
from rulewright.workbench.balance.figures import (
    Figure,
    card_of_worth,
    find_figure,
    plain_name,
    possible_figures,
)
from rulewright.workbench.goals.reading import Goal, read_goals

EACH = re.compile(r"(?:each|every) (.+)")
OF_ALL = re.compile(r"^(?:the )?(?:(?:players?|group|team) (?=wins?\b))?", re.IGNORECASE)


def is_for_each(goal: Goal) -> bool:
    return bool(EACH.fullmatch(plain_name(goal.subject)))


def figures_for(goal: Goal, figures: dict[str, Figure]) -> list[Figure]:
    """`each side` stands for every side's own figure."""
    if not (each := EACH.fullmatch(plain_name(goal.subject))):
        return [find_figure(figures, OF_ALL.sub("", goal.subject))]
    splits = {figure.id.partition(".")[0] for figure in figures.values() if figure.group}
    for split in sorted(splits, key=len, reverse=True):
        if (words := f"{each[1]} ").startswith(name := f"{plain_name(split)} "):
            groups = {
                f.id.rpartition(".")[0]: None
                for f in figures.values()
                if f.group and f.id.startswith(f"{split}.")
            }
            measure = words.removeprefix(name).strip() or "win"
            return [
                find_figure(figures, f"{group}.{measure}") for group in groups if group != f"{split}.none"
            ]
    raise CallError(
        f"The game has nothing called `{each[1].split()[0]}` to go by. {suggest(each[1], splits)}"
    )


def cards_for(goal: Goal, game: CheckedGame) -> list[Card] | None:
    """None unless it is about what cards are worth."""
    each = EACH.fullmatch(plain_name(goal.subject))
    if not each or not each[1].endswith(" worth") or goal.unit != "points":
        return [card] if (card := card_of_worth(game, goal.subject)) else None
    kind, cards = each[1].removesuffix(" worth").removesuffix(" is"), game.catalogue.cards.values()
    if found := [card for card in cards if kind in ("card", plain_name(card.kind.name))]:
        return found
    raise CallError(
        f"The game has no cards of a kind called `{kind}`. {suggest(kind, {c.kind.name for c in cards})}"
    )


def sound_goals(game: CheckedGame, faults: Faults) -> list[Goal]:
    goals = read_goals(game, faults)
    for goal in (goal for goal in goals if goal.player_counts):
        try:
            if message := _wrong_unit(goal, game):
                faults.add("shape", goal.span, message)
        except CallError as error:
            faults.add("unknown-name", goal.span, str(error).strip())
    return goals


def goal_faults(game: CheckedGame) -> list[Diagnostic]:
    sound_goals(game, faults := Faults())
    return faults.found


def _wrong_unit(goal: Goal, game: CheckedGame) -> str:
    if cards_for(goal, game) is not None:
        return "A card's worth is in points of win rate, so end with `points`." * (goal.unit != "points")
    ends = [end for end in (goal.low, goal.high) if isfinite(end)]
    for figure in figures_for(goal, possible_figures(game, goal.player_counts[-1])):
        if figure.unit == "number" and goal.unit:
            return f"`{goal.subject}` is a plain number. Leave out the `{goal.unit}`."
        if figure.unit != "number" and (goal.unit != "%" or not all(0 <= end <= 100 for end in ends)):
            return f"`{goal.subject}` is a share, so its goal is from 0% to 100%, such as `45 to 55%`."
    return ""
