"""A choice for a bot to make in another process. It is small to send, as it leaves out the game and the past."""

from dataclasses import dataclass

from rulewright.engine.bots.dealing.sightings import Trail
from rulewright.engine.bots.names import bot_named, suggestion
from rulewright.engine.game import Game, Match, Settings
from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.view.decisions import OpenQuestion


@dataclass(frozen=True)
class BotTask:
    bot: str
    snapshot: Snapshot
    question: int
    trail: Trail | None
    settings: Settings
    seed: int

    def solve(self, game: Game) -> int:
        """Where in the seat's options to find the one that `Match.suggest` gives."""
        asked = OpenQuestion(Machine.restored(game.program, self.snapshot), self.question)
        bot = bot_named(self.bot)
        learned = game.seated(self.settings) if bot.uses_learned else None
        return asked.addresses.index(suggestion(bot, asked, self.seed, learned, self.trail))


def bot_task(match: Match, bot: str, seat: int) -> BotTask | None:
    """None if the seat has nothing to weigh up."""
    asked = match.question(seat)
    if asked is None or len(asked.candidates) == 1:
        return None
    return BotTask(
        bot, match.machine.snapshot(), asked.address, match.trail(seat), match.settings, match.seed
    )
