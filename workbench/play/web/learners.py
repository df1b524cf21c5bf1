"""The learned bots of a server's tables. Tables with one game and the same options share one."""

import asyncio
from collections.abc import Callable, Iterable

from rulewright.engine import Game, Match
from rulewright.workbench.play.learner import Learner
from rulewright.workbench.play.web.live_game import LiveGame

Key = tuple[Game, str]


class Learners:
    """`in_play` gives the matches that someone is at."""

    def __init__(self, live_game: LiveGame, in_play: Callable[[], Iterable[Match]]) -> None:
        self.live_game, self._in_play, self._bot_file = live_game, in_play, live_game.bot_file
        self._learners: dict[Key, Learner] = {}

    def get(self, match: Match) -> Learner | None:
        return self._learners.get(_key(match))

    def start(self, match: Match) -> Learner:
        if not (learner := self.get(match)):
            self.stop_unwanted()
            learner = self._learners[_key(match)] = Learner(match, self.live_game.folder)
        return learner

    async def looked_up(self, match: Match) -> Learner:
        """Waits for a bot that is on disk to be read, but never for one to be trained or compiled."""
        if not (learner := self.start(match)).looked.is_set():
            await asyncio.to_thread(learner.looked.wait)
        return learner

    def stop_unwanted(self) -> None:
        wanted = set(map(_key, self._in_play()))
        self._drop([key for key in self._learners if key not in wanted])

    def look_again(self) -> None:
        """After an edit. If it was to the bot file, what was found or begun before no longer holds."""
        before, self._bot_file = self._bot_file, self.live_game.bot_file
        if before != self._bot_file:
            self.stop()
        self.stop_unwanted()

    def stop(self) -> None:
        self._drop(list(self._learners))

    def _drop(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self._learners.pop(key).stop()


def _key(match: Match) -> Key:
    return match.game, repr(sorted(match.settings.items()))
