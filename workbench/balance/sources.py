"""The names under which `terms` files what each game adds to a figure."""

from typing import NamedTuple

# A player's report of this name says who wins together.
SIDE = "side"
# The ways to split seats and the measures that every game has. With a space, none can be the name of a report.
WHOLE_GAME, ALL_SEATS, EACH_SEAT = "whole game", "all seats", "each seat"
EACH_EVENT, TIMES = "each event", "times begun"
# Its groups are a seat's deck list and that of another seat, counted as the cells of a square table.
MATCHUP = "each matchup"
DECIDED_WINS, FINISHED_WINS, SEATS = "decided wins", "finished wins", "seat count"
DECISIONS, UNFINISHED, LEVEL, SPLIT_UP, CONTESTED, NEVER = (
    f"game {what}" for what in ("length", "unfinished", "level", "split up", "contested", "never")
)


class Source(NamedTuple):
    """Where a figure's terms are. With `of_all_games`, it is the share of games that had the group."""

    split: str
    measure: str
    group: int = 0
    of_all_games: bool = False


def wins_measure(together: bool) -> str:
    """Where players compete, a game that none or all of them won is a draw, and says nothing of who is favoured.

    Where they always win or lose together, it is their loss or their win.
    """
    return FINISHED_WINS if together else DECIDED_WINS


def draws_measure(together: bool) -> str:
    return NEVER if together else LEVEL


def ending_measure(reason: str) -> str:
    return f"ends with {reason}"
