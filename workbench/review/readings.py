"""What a review looked at, and what it found there."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.dsl.phrases import in_a_row
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.console.spelling import as_command


@dataclass(frozen=True)
class Fault:
    """`severity` is on the scale of a card's worth in an even game. The last two are a caption and a command."""

    message: str
    size: str
    way: int
    severity: float
    evidence: str
    watch: tuple[str, str] | None
    next_step: tuple[str, str]


@dataclass(frozen=True)
class Reading:
    """One thing that could be wrong. A larger `size` is worse, and `error` is its standard error."""

    kind: str
    subject: str
    size: float
    error: float
    fault: Fault | None = None


def command(setup: Setup, name: str, *more: str) -> str:
    """For the same version of the game and, where the command takes one, the same number of players."""
    game, *changes = setup.version.words
    counts, players = setup.version.checked.manifest.player_counts, setup.simulation.players
    if name == "describe":
        return as_command(["rulewright", name, game, *more, *changes[: 2 * len(setup.version.house_rules)]])
    seats = ["--players", str(players)] * (players != counts[-1] and "--players" not in more)
    return as_command(["rulewright", name, game, *changes, *seats, *more])


def watching(setup: Setup, seed: int | None, caption: str) -> tuple[str, str] | None:
    shown = None if seed is None else setup.play_command(seed)
    return (caption, shown) if shown else None


def with_players(numbers: Sequence[str]) -> str:
    """Such as ` with 2 and 3 players`."""
    return f" with {in_a_row(numbers)} {'player' if list(numbers) == ['1'] else 'players'}"


def in_points(share: float) -> str:
    return f"{100 * abs(share):.{1 if abs(share) < 0.0995 else 0}f} points"
