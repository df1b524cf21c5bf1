"""Compiles and trains the learned bot in a process of its own, which holds up no click and can be ended at once.

The order goes to its standard input, and news comes back from its standard output. It ends when that input is closed.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rulewright.dsl import CallError, ContentError, GameFiles, check_game
from rulewright.engine import Game
from rulewright.engine.bots.learned.bot import LearnedBot, on_threads
from rulewright.engine.cores import usable_cores
from rulewright.engine.game import Settings
from rulewright.engine.inspection.bot_code import load_bot_code

NICENESS = 5


@dataclass(frozen=True)
class Order:
    """With a bot that is `given`, there is only compiling to do."""

    files: GameFiles
    folder: Path | None
    options: Settings
    searching: bool
    given: LearnedBot | None


# The percentage that is done, with 0 once the code that plays is compiled. Last comes the bot, or a fault in words.
News = int | LearnedBot | str


class TrainingProcess:
    def __init__(self) -> None:
        # With -P, no file in the working folder is taken for a module.
        command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)

    def carry_out(self, order: Order) -> Iterator[News]:
        """If the process is killed, the news simply stops."""
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._process as process:
            assert process.stdin and process.stdout
            pickle.dump(order, process.stdin)
            process.stdin.flush()
            while True:
                yield pickle.load(process.stdout)

    def kill(self) -> None:
        self._process.kill()


def give_way() -> None:
    """For a process that works for a table. Ctrl-C is for the table, whose clicks also go first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)


def _tell(news: News) -> None:
    pickle.dump(news, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _end_with_table() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _train(order: Order) -> None:
    threading.Thread(target=_end_with_table, daemon=True).start()
    load_bot_code(searching=order.searching)
    _tell(0)
    trainer = on_threads(usable_cores(), lambda done, whole: _tell(100 * done // whole))
    try:
        game = Game(check_game(order.files), folder=order.folder)
        _tell(order.given or game.learned(order.options, trainer=trainer))
    except (ContentError, CallError) as error:
        _tell(str(error))


if __name__ == "__main__":
    give_way()
    _train(pickle.load(sys.stdin.buffer))
