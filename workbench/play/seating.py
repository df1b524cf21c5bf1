"""Who plays each seat. Its controller is PERSON, or the name of a bot."""

import re
from collections.abc import Sequence

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import either, suggest
from rulewright.engine.bots.names import BOTS, bot_named

PERSON = "human"
USUAL_BOT = "learned"
# It needs no training, so it plays until the learned bot can.
STAND_IN = "guided"
HINTING = (USUAL_BOT, STAND_IN)
NAMES = (
    dict.fromkeys((PERSON, "person", "player", "me", "you"), PERSON)
    | dict.fromkeys(("bot", "ai", "computer", "cpu"), USUAL_BOT)
    | {bot: bot for bot in BOTS}
)


def read_seats(text: str) -> list[str]:
    names = re.findall(r"[^\s,;+]+", text.lower())
    if not names:
        raise CallError(f"--seats needs a name for each seat: {either([PERSON, *BOTS])}.")
    return [_controller(name) for name in names]


def _controller(name: str) -> str:
    if ":" in name:
        bot_named(name)
        return name
    meant = {controller for known, controller in NAMES.items() if known.startswith(name)}
    if len(meant) == 1:
        return meant.pop()
    raise CallError(f"`{name}` is not someone who can take a seat. {suggest(name, [PERSON, *BOTS])}")


def searches(controller: str) -> bool:
    return controller != PERSON and bot_named(controller).effort > 0


def rests_on_learning(controller: str) -> bool:
    return controller != PERSON and bot_named(controller).uses_learned


def needs_learning(controllers: Sequence[str], players: int) -> bool:
    """Whether a seat needs the learned bot. Referees, who sit after the players, never do."""
    return any(map(rests_on_learning, controllers[:players]))


def players_implied(named: list[str], allowed: range) -> int | None:
    """One bot's name stands for every seat, as it does for `sim`."""
    if not named or (len(named) == 1 and named != [PERSON]):
        return None
    return max(len(named), allowed[0])


def fill_seats(named: list[str], seats: int) -> list[str]:
    """Seats that are not named go to the last bot that is."""
    named = named or [PERSON]
    if len(named) > seats:
        raise CallError(f"--seats names {len(named)} seats, but the match has {seats}.")
    bots = [USUAL_BOT, *(name for name in named if name != PERSON)]
    return named + bots[-1:] * (seats - len(named))
