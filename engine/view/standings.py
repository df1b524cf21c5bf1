"""How a match stands, as one seat knows it: the game's aims and scores in its own words, and the lasting effects."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from rulewright.dsl.diagnostics import ContentError
from rulewright.dsl.model.game import TableLine
from rulewright.engine.view.lasting import Cause, LastingEffect, lasting_effects
from rulewright.engine.view.wording import Wording
from rulewright.engine.vm.memory import Head


@dataclass(frozen=True)
class Standings:
    """Each of `seats`, `scores` and `races` has a list for each player, or none if the game has no such lines.

    `races` are found in the rules of a game that declares no `goals`: how near the player is to a win.
    """

    goals: list[str]
    seats: list[list[str]]
    scores: list[list[str]]
    races: list[list[str]]
    lasting: list[LastingEffect]


def standings(wording: Wording, cause_of: Callable[[int], Cause]) -> Standings:
    lines, machine = defaultdict(list), wording.machine
    for line in wording.game.table_lines:
        lines[line.key].append(line)

    def for_each_player(key: str) -> list[list[str]]:
        players = machine.seats[: machine[Head.PLAYER_COUNT]] if lines[key] else ()
        return [_written(lines[key], player.value, wording) for player in players]

    return Standings(
        _written(lines["goals"], 0, wording),
        for_each_player("seats"),
        for_each_player("scores") if machine[Head.ENDING] else [],
        for_each_player("races"),
        list(lasting_effects(wording, cause_of)) if wording.game.lasting else [],
    )


def summary(wording: Wording) -> list[str]:
    """The game's own account of its rules, a paragraph at a time."""
    return _written([line for line in wording.game.table_lines if line.key == "summary"], 0, wording)


def _written(lines: list[TableLine], player: int, wording: Wording) -> list[str]:
    """A line is left out if it takes a secret, or cannot be worked out yet, as before the cards are dealt."""
    texts = []
    for line in lines:
        wording.withheld = False
        with suppress(ContentError):
            if line.test is None or wording.evaluate(line.test, [player] * len(line.test.parameters)):
                text = wording.about(line.text, player)
                texts += [text] if text and not wording.withheld else []
    return list(dict.fromkeys(texts))
