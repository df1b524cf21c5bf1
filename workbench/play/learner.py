"""Gets a game's learned bot ready while play goes on, and says who plays for it until then."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulewright.dsl import CallError, ContentError
from rulewright.engine import Match
from rulewright.engine.bots.learned.bot import LearnedBot
from rulewright.engine.bots.learned.keeping import BotFinder
from rulewright.engine.inspection.bot_code import load_bot_code, load_cached_bot_code
from rulewright.workbench.play.seating import STAND_IN, rests_on_learning
from rulewright.workbench.play.training_process import Order, TrainingProcess
from rulewright.workbench.training.strength import strength_of

STOPPED = "The process that trains it has stopped. Run `rulewright train` to see why."
# Training takes every core, so tables take turns. The next may then find its bot in the cache.
_TURN = threading.Lock()


@dataclass(frozen=True)
class Status:
    """`text` is for everyone at the table, and `detail` for the designer. `percent` is None unless work goes on."""

    text: str = ""
    detail: str = ""
    percent: int | None = None
    # The start of `text`, for a table that waits and has no stand-in.
    doing: str = ""


class Learner:
    """For one game and its options. `searching` says that `search` is to think in this process.

    A `given` bot plays as it is, whatever rules it was trained on.
    `looked` is set once any bot that takes no training or compiling is in use, which is a matter of moments.
    """

    def __init__(
        self, match: Match, folder: Path | None, *, searching: bool = False, given: LearnedBot | None = None
    ) -> None:
        self.game = match.game
        self.bot: LearnedBot | None = None
        self.status = Status()
        self.looked, self.finished = threading.Event(), threading.Event()
        self._order = Order(match.game.checked.files, folder, match.settings, searching, given)
        self._process: TrainingProcess | None = None
        self._is_stopped = False
        threading.Thread(target=self._get_ready, daemon=True).start()

    def playing(self, controllers: Sequence[str]) -> list[str]:
        """Who makes each one's choices for now."""
        return [STAND_IN if self.bot is None and rests_on_learning(who) else who for who in controllers]

    def stop(self) -> None:
        self._is_stopped = True
        if self._process:
            self._process.kill()

    def _get_ready(self) -> None:
        try:
            self._find_or_train()
        except (CallError, ContentError, OSError) as error:
            self.status = Status(f"The learned bot is not available, so {self._stand_in()}.", str(error))
        finally:
            self.looked.set()
            self.finished.set()

    def _find_or_train(self) -> None:
        order = self._order
        found = ready = order.given
        if not ready:
            finder = BotFinder(self.game.program, order.folder)
            ready = finder.ready(order.options)
            found = ready or finder.nearest(order.options)
        if found and load_cached_bot_code(searching=order.searching):
            self._use(found)
            if ready:
                self.status = Status(detail=self._doubts(ready))
                return
        work = "being compiled" if ready else "adapting to these rules" if found else "training"
        self._report("waiting its turn to train" if _TURN.locked() else work, 0)
        self.looked.set()
        with _TURN:
            self._process = TrainingProcess()
            if self._is_stopped:
                self._process.kill()
            self._report(work, 0)
            self._follow(self._process, work, found)

    def _follow(self, process: TrainingProcess, work: str, found: LearnedBot | None) -> None:
        for news in process.carry_out(self._order):
            match news:
                case int(percent):
                    if found and not self.bot:
                        self._use(found)
                    self._report(work, percent)
                case str(fault):
                    raise CallError(fault)
                case bot:
                    self._use(bot)
                    self.status = Status("The learned bot is ready, and has taken over.", self._doubts(bot))
                    return
        raise CallError(STOPPED)

    def _use(self, bot: LearnedBot) -> None:
        load_bot_code(searching=self._order.searching)
        self.game.use_bot(bot, self._order.options)
        self.bot = bot

    def _doubts(self, bot: LearnedBot) -> str:
        strength = strength_of(bot, self.game.checked)
        return f"{strength.trouble}\n{strength.line}".strip()

    def _report(self, work: str, percent: int) -> None:
        doing = f"The learned bot is {work}."
        self.status = Status(f"{doing} Until it is ready, {self._stand_in()}.", "", percent, doing)

    def _stand_in(self) -> str:
        return f"{'the one from before the change' if self.bot else f'the {STAND_IN} bot'} stands in"
