"""Lets slow bots think in a process of their own. In a thread, they would hold up every click."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache

import numpy as np

from rulewright.dsl import CallError, ContentError, check_game
from rulewright.engine import Game, Match, Option
from rulewright.engine.bots.dealing.sightings import Trail
from rulewright.engine.bots.names import bot_named, suggestion
from rulewright.engine.machine import Machine, Snapshot

NICENESS = 5


class BotProcess:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def suggest(self, match: Match, bot: str, seat: int) -> Option:
        """Gives what `Match.suggest` does."""
        asked = match.question(seat)
        if asked is None or len(asked.candidates) == 1:
            return match.suggest(bot, seat)
        if self._pool is None:
            workers = max(1, (os.cpu_count() or 1) // 2)
            self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
        problem = pickle.dumps(match.game.checked.files), match.machine.snapshot(), asked.address, bot
        try:
            address = await asyncio.wrap_future(self._pool.submit(_think, *problem, match.trail(seat)))
        except BrokenProcessPool as error:
            self._pool = None
            raise CallError("The bots' process has stopped. Undo, or restart the server.") from error
        if isinstance(address, str):
            raise CallError(address)
        return match.options(seat)[[candidate.address for candidate in asked.candidates].index(address)]

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _start_worker() -> None:
    def end_with_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(NICENESS)


@lru_cache(maxsize=8)
def _game(source: bytes) -> Game:
    return Game(check_game(pickle.loads(source)))


def _think(source: bytes, snapshot: Snapshot, question: int, bot: str, trail: Trail | None) -> int | str:
    """The address of the option, or else the fault in words."""
    program = _game(source).program
    machine = Machine(program, np.zeros_like(program.first_state))
    machine.restore(snapshot)
    try:
        return suggestion(machine, question, bot_named(bot), trail)
    except ContentError as error:
        return str(error)
