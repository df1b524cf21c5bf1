"""What is played: a version of a game, and who sits at it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.dsl import CheckedGame, check_game, read_game_files
from rulewright.dsl.model.manifest import Setting
from rulewright.dsl.reading.settings import card_settings
from rulewright.workbench.console.spelling import as_command
from rulewright.workbench.games import bundled_games, settings_from

if TYPE_CHECKING:
    from rulewright.engine import Game, Simulation
    from rulewright.engine.bots.learned.bot import LearnedBot
    from rulewright.workbench.balance.columns import Columns


@dataclass(frozen=True, eq=False)
class Version:
    """A game as a command line names it. `given` has options and cards' fields, as typed after `--set`."""

    folder: Path
    house_rules: tuple[str, ...]
    given: Mapping[str, str]
    checked: CheckedGame
    settings: dict[str, Setting]
    # Versions that differ only in their options share one, which lowers the game once.
    lowered: Callable[[], "Game"]

    def with_values(self, given: Mapping[str, str]) -> "Version":
        if card_settings(given):
            return load_version(self.folder, self.house_rules, {**self.given, **given})
        settings = self.settings | settings_from(dict(given), self.checked.manifest)
        return replace(self, given={**self.given, **given}, settings=settings)

    @property
    def is_bundled(self) -> bool:
        return self.folder in bundled_games().values()

    @property
    def words(self) -> list[str]:
        """The arguments that name this version."""
        game = self.folder.name if self.is_bundled else str(self.folder)
        rules = [word for rule in self.house_rules for word in ("--with", rule)]
        return [game, *rules, *(word for pair in self.given.items() for word in ("--set", "=".join(pair)))]


def load_version(folder: Path, house_rules: tuple[str, ...], given: Mapping[str, str]) -> Version:
    checked = check_game(read_game_files(folder, (*house_rules, *card_settings(given))))
    settings = settings_from(dict(given), checked.manifest)
    return Version(folder, house_rules, given, checked, settings, cache(partial(_lower, checked, folder)))


def _lower(checked: CheckedGame, folder: Path) -> "Game":
    # Imported late, so that faults in the files never wait for the engine.
    from rulewright.engine import Game

    return Game(checked, folder=folder)


@dataclass(frozen=True)
class Seating:
    """All that a simulation needs besides the game. It is sent as it is to a cluster's workers."""

    players: int | None
    bots: tuple[str, ...]
    seed: int
    counting: bool = False

    @property
    def has_search(self) -> bool:
        return any(bot.startswith("search") for bot in self.bots)

    def simulation(
        self, game: "Game", settings: Mapping[str, Setting], learned: "LearnedBot | None" = None
    ) -> "Simulation":
        from rulewright.engine import Simulation

        if learned:
            game.use_bot(learned, settings)
        bots = self.bots if len(self.bots) > 1 else self.bots[0]
        return Simulation(game, self.players, bots, self.seed, settings, counting=self.counting)

    def with_stand_in(self, bot: str) -> "Seating":
        """That bot takes each seat that would need training."""
        from rulewright.engine.bots.names import bot_named

        return replace(self, bots=tuple(bot if bot_named(name).uses_learned else name for name in self.bots))


@dataclass(frozen=True)
class CoachedBot:
    """A learned bot. If it was adapted for this report alone: for how many decisions, and where it is kept."""

    bot: "LearnedBot"
    adapted_for: int = 0
    file: Path | None = None
    start_was_improving: bool = False


class Setup:
    """Until it has a learner that it needs, its simulation has stand-ins, so a wrong call never waits for training."""

    def __init__(self, version: Version, seating: Seating, learner: CoachedBot | None = None) -> None:
        self.version, self.seating, self.learner = version, seating, learner
        untrained = seating.with_stand_in("guided")
        self.needs_learner = untrained != seating
        self.simulation = untrained.simulation(version.lowered(), version.settings)
        self.runs = len(learner.bot.runs) if learner else 1
        if learner:
            self.simulation = seating.simulation(version.lowered(), version.settings, learner.bot)

    def with_learner(self, learner: CoachedBot) -> "Setup":
        return Setup(self.version, self.seating, learner)

    def with_stand_in(self, bot: str) -> "Setup":
        return Setup(self.version, self.seating.with_stand_in(bot))

    @cached_property
    def columns(self) -> "Columns":
        from rulewright.workbench.balance.columns import columns_of

        return columns_of(self.simulation)

    def play_command(self, seed: int, stand_in: str = "") -> str | None:
        """The command that shows one of the simulated games, move by move, if any can."""
        bots, (game, *changes) = [stand_in] if stand_in else self.simulation.bots, self.version.words
        seats = ",".join(bots if len(set(bots)) > 1 else bots[:1])
        seating = ["--players", str(self.simulation.players), "--seed", str(seed), "--seats", seats]
        if self.learner and self.learner.adapted_for and not stand_in:
            if not self.learner.file:
                return None
            changes += ["--bot-file", str(self.learner.file)]
        return as_command(["rulewright", "play", game, *seating, *changes])
