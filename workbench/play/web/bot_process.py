"""Lets slow bots think in a process of their own. In a thread, they would hold up every click."""

import asyncio
import multiprocessing
import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache, partial
from typing import TypeVar

from rulewright.dsl import CallError, ContentError, check_game
from rulewright.engine import Game, Match, Option
from rulewright.engine.bots.learned.bot import LearnedBot
from rulewright.engine.cores import usable_cores
from rulewright.engine.inspection.bot_task import BotTask, bot_task
from rulewright.workbench.play.training_process import give_way

Result = TypeVar("Result")


class BotProcess:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def suggest(self, match: Match, bot: str, seat: int, learned: LearnedBot) -> Option:
        """Gives what `Match.suggest` does. The process is handed the learned bot, so that it never trains one."""
        if (task := bot_task(match, bot, seat)) is None:
            return match.suggest(bot, seat)
        source = pickle.dumps((match.game.checked.files, learned, match.settings))
        if isinstance(answer := await self.run(partial(_solve, task, source)), str):
            raise CallError(answer)
        return match.options(seat)[answer]

    async def run(self, work: Callable[[], Result]) -> Result:
        if self._pool is None:
            workers = max(1, usable_cores() // 2)
            self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
        try:
            return await asyncio.wrap_future(self._pool.submit(work))
        except BrokenProcessPool as error:
            self._pool = None
            raise CallError("The bots' process has stopped. Undo, or restart the server.") from error

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _start_worker() -> None:
    def end_with_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    give_way()
    threading.Thread(target=end_with_server, daemon=True).start()


@lru_cache(maxsize=8)
def _game(source: bytes) -> Game:
    files, learned, options = pickle.loads(source)
    game = Game(check_game(files))
    game.use_bot(learned, options)
    return game


def _solve(task: BotTask, source: bytes) -> int | str:
    """A fault comes back in words."""
    try:
        return task.solve(_game(source))
    except ContentError as error:
        return str(error)
