"""Lets slow bots think in a process of their own. In a thread, they would hold up every click."""

import asyncio
import multiprocessing
import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import partial
from itertools import count
from typing import TypeVar
from weakref import WeakKeyDictionary

from rulewright.dsl import CallError, ContentError, GameFiles, check_game
from rulewright.engine import Game, Match, Option
from rulewright.engine.cores import usable_cores
from rulewright.engine.inspection.bot_task import BotTask, bot_task
from rulewright.workbench.play.training_process import give_way

MOST_GAMES = 8

Result = TypeVar("Result")
# In a worker: the games that it has been sent, each with its learned bot, by number.
_GAMES: dict[int, Game] = {}


class BotProcess:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._workers = max(1, usable_cores() // 2)
        self._free = asyncio.Semaphore(self._workers)
        self._numbers, self._unused = WeakKeyDictionary[object, int](), count()

    async def suggest(self, match: Match, bot: str, seat: int) -> Option:
        """Gives what `Match.suggest` does. The match's learned bot must be ready."""
        if (task := bot_task(match, bot, seat)) is None:
            return match.suggest(bot, seat)
        seated = match.game.seated(match.settings)
        solve = partial(_solve, task, self._numbers.setdefault(seated, next(self._unused)))
        # A game and its bot come to megabytes, so they are sent only to a worker that turns out to lack them.
        async with self._free:
            if (answer := await self.run(solve)) is None:
                source = pickle.dumps(
                    (_bare(match.game.checked.files), seated.bot, match.settings), protocol=5
                )
                answer = await self.run(partial(solve, source))
        assert answer is not None
        if isinstance(answer, str):
            raise CallError(answer)
        return match.options(seat)[answer]

    async def run(self, work: Callable[[], Result]) -> Result:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._workers, context, _start_worker)
        try:
            return await asyncio.wrap_future(self._pool.submit(work))
        except BrokenProcessPool as error:
            self._pool = None
            raise CallError("The bots' process has stopped. Undo, or restart the server.") from error

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _bare(files: GameFiles) -> GameFiles:
    """Without all that has been read from them, which takes longer to pickle than a click may."""
    return GameFiles(
        *({name: replace(file) for name, file in part.items()} for part in (files.own, files.house_rules))
    )


def _start_worker() -> None:
    def end_with_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    give_way()
    threading.Thread(target=end_with_server, daemon=True).start()


def _game(source: bytes) -> Game:
    files, learned, options = pickle.loads(source)
    game = Game(check_game(files))
    game.use_bot(learned, options)
    return game


def _solve(task: BotTask, number: int, source: bytes = b"") -> int | str | None:
    """A fault comes back in words. None asks for the source."""
    if not (source or number in _GAMES):
        return None
    try:
        game = _GAMES[number] = _GAMES.pop(number) if number in _GAMES else _game(source)
        if len(_GAMES) > MOST_GAMES:
            del _GAMES[next(iter(_GAMES))]
        return task.solve(game)
    except ContentError as error:
        return str(error)
