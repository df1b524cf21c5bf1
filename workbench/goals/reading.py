"""Reads the `goals` of game.yaml. A faulty one stops only `check` and `goals`, since no game depends on it."""

import re
from dataclasses import dataclass
from math import inf

from rulewright.dsl import CheckedGame
from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.reading.yaml_tree import read_yaml
from rulewright.dsl.source import Entry, Span

AMOUNT = r"([-+−]?[0-9]{1,12}(?:\.[0-9]{1,9})?) ?(%|points?\b)?"
AT_LEAST, AT_MOST = "at least|over|above|more than", "at most|under|below|less than|fewer than|no more than"
BOUNDS = rf"(?:(?:between |from )?{AMOUNT} ?(?:to|and|-|–|\.\.) ?{AMOUNT}|({AT_LEAST}|{AT_MOST}) {AMOUNT})"
FIGURE_FIRST = re.compile(
    rf"(?P<subject>.+?)(?: is| are| at| in)?[ :=]+{BOUNDS}(?: of (?:games|the time))?", re.I
)
BOUNDS_FIRST = re.compile(rf"{BOUNDS} (?P<subject>.+?)(?: (?:a|per) game)?", re.I)
NONE_BEYOND = re.compile(r"no (.+?)(?: is)?(?: worth)? beyond ±?([0-9]{1,3}(?:\.[0-9]{1,9})?) points?", re.I)
FORMS = (
    "Write it like `p1 wins 45 to 55%`, `10 to 14 rounds`, `draws at most 5%` or `no card beyond 8 points`."
)


@dataclass(frozen=True)
class Goal:
    """`subject` is in the designer's words. `low` and `high` are as written, in `unit`: "%", "points" or nothing."""

    span: Span
    subject: str
    low: float
    high: float
    unit: str
    player_counts: tuple[int, ...]
    bot: Span | None

    @property
    def text(self) -> str:
        return " ".join(self.span.text.split())

    @property
    def bounds(self) -> tuple[float, float]:
        """On the scale of a figure, where a share goes from 0 to 1."""
        return (self.low / 100, self.high / 100) if self.unit else (self.low, self.high)


def read_goals(game: CheckedGame, faults: Faults) -> list[Goal]:
    """The file has the shape of its schema already."""
    document = read_yaml(game.files.own["game.yaml"], Faults())
    goals = (_goal(entry, game, faults) for entry in (document.list_of("goals") if document else ()))
    return [goal for goal in goals if goal]


def _goal(entry: Entry, game: CheckedGame, faults: Faults) -> Goal | None:
    span, bot = (entry.get("goal") or entry).span, entry.get("bot")
    if not (meaning := _meaning(" ".join(span.text.split()).rstrip("."))):
        faults.add("shape", span, "A goal needs a figure, and a range or a limit for it.", FORMS)
        return None
    goal = Goal(span, *meaning, _player_counts(entry.get("players"), game, faults), bot.span if bot else None)
    if goal.low > goal.high:
        faults.add("shape", span, "A goal's range goes from low to high.")
        return None
    return goal


def _meaning(text: str) -> tuple[str, float, float, str] | None:
    if found := NONE_BEYOND.fullmatch(text):
        return f"each {found[1]} worth", -float(found[2]), float(found[2]), "points"
    if not (found := FIGURE_FIRST.fullmatch(text) or BOUNDS_FIRST.fullmatch(text)):
        return None
    groups = list(found.groups())
    subject = groups.pop(found.re.groupindex["subject"] - 1)
    low, low_unit, high, high_unit, side, limit, limit_unit = groups
    written = high_unit or low_unit or limit_unit or ""
    unit = "%" if written == "%" else "points" * bool(written)
    if not side:
        return subject, _number(low), _number(high), unit
    is_floor = side.lower() in AT_LEAST.split("|")
    return (subject, _number(limit), inf, unit) if is_floor else (subject, -inf, _number(limit), unit)


def _number(text: str) -> float:
    return float(text.replace("−", "-"))


def _player_counts(entry: Entry | None, game: CheckedGame, faults: Faults) -> tuple[int, ...]:
    allowed = game.manifest.player_counts
    if entry is None:
        return tuple(allowed)
    asked: set[int] = set()
    for part in entry.items or [entry]:
        numbers = [int(digits) for digits in re.findall("[0-9]+", part.text)]
        counts = range(numbers[0], numbers[-1] + 1)
        # A house rule may well allow fewer numbers than the game does.
        if not counts or not (game.files.house_rules or set(counts) <= set(allowed)):
            told = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
            faults.add("shape", part.span, f"The game is for {told} players, so this goal cannot be played.")
        asked.update(counts)
    return tuple(count for count in allowed if count in asked)
