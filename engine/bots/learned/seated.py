"""A learned bot at one game, ready to answer on any thread."""

from collections.abc import Collection
from threading import local

import numpy as np

from rulewright.engine.bots.learned.arena import Arena
from rulewright.engine.bots.learned.bot import LearnedBot
from rulewright.engine.bots.learned.networks import Player, networks_of
from rulewright.engine.bots.learned.spaces import NO_NETWORK
from rulewright.engine.compiler.program import Program
from rulewright.engine.vm.memory import IntArray


class SeatedBot:
    def __init__(self, program: Program, bot: LearnedBot) -> None:
        self.program, self.bot = program, bot
        self.arena = Arena(program, None, bot.left_out, bot.payoff_unit)
        self.features = self.arena.features
        self.networks, self._threads = networks_of(self.features, bot.runs), local()

    def __reduce__(self) -> tuple[object, ...]:
        return SeatedBot, (self.program, self.bot)

    def player(self) -> Player:
        """This thread's own."""
        if not hasattr(self._threads, "player"):
            self._threads.player = Player(self.features, self.networks)
        player: Player = self._threads.player
        return player

    def seating(self, seed: int, seats: Collection[int]) -> IntArray:
        """For the match with this seed. `seats` are those that the bot plays, from 0."""
        run, everyone = seed % len(self.bot.runs), range(len(self.program.layout.players))
        return np.array([run if seat in seats else NO_NETWORK for seat in everyone], np.int64)
