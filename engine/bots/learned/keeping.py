"""Finds a game's learned bot, in its folder or in the user's cache, and trains one when there is none."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from rulewright.dsl.diagnostics import CallError
from rulewright.dsl.loading import check_game
from rulewright.dsl.reading.bot_files import BOT_FILE, bot_files_of
from rulewright.engine.bots.learned.bot import LearnedBot, Trainer, fingerprints, stated_effort, train
from rulewright.engine.bots.learned.cache import cache_path, drop_oldest
from rulewright.engine.bots.learned.features import features_of
from rulewright.engine.bots.learned.files import read_bot, write_bot
from rulewright.engine.compiler.program import Program, compile_game
from rulewright.engine.match.opening import Settings, laid_out

# A bot is a start for edited rules if they still have this share of the features that it knows.
LEAST_IN_COMMON = 0.5


class BotFinder:
    """`folder` is the game's own, if it has one."""

    def __init__(self, program: Program, folder: Path | None) -> None:
        self.program, self.folder = program, folder
        self._files = {path.name: read_bot(path) for path in bot_files_of(folder)} if folder else {}
        self.own = self._files.get(BOT_FILE)
        # What grew from an earlier bot file, or with another effort, is not used.
        self._lineage = stated_effort(), self.own and identity(self.own)

    def find_or_train(self, options: Settings | None, trainer: Trainer | None = None) -> LearnedBot:
        """One that was trained on these rules, or else the nearest one adapted to them, or else a new one."""
        if bot := self.ready(options):
            return bot
        bot = train(self.program, options, start=self.nearest(options), trainer=trainer)
        keep(bot, self._path_for(options))
        if bot.fits(self.program) and not self.program.game.files.house_rules:
            keep(bot, self._path_of_latest())
        return bot

    def ready(self, options: Settings | None) -> LearnedBot | None:
        """The one that needs no training, if there is one."""
        fitting = (bot for bot in self._files.values() if bot.fits(self.program, options))
        return next(fitting, None) or kept(self._path_for(options))

    def nearest(self, options: Settings | None) -> LearnedBot | None:
        """This game's bot without the house rules and options, or from before the last edits."""
        files, keys = self.program.game.files, features_of(laid_out(self.program, None, options)).keys
        plain = self
        if files.house_rules:
            plain = BotFinder(compile_game(check_game(replace(files, house_rules={}))), self.folder)
        for bot in (plain.ready(None), kept(plain._path_of_latest()), self.own):
            if bot and np.isin(bot.runs[0].keys, keys).sum() >= LEAST_IN_COMMON * len(bot.runs[0].keys):
                return bot
        return None

    def _path_for(self, options: Settings | None) -> Path:
        return cache_path(fingerprints(self.program, options)[0], self._lineage)

    def _path_of_latest(self) -> Path:
        return cache_path(
            self.folder and self.folder.resolve(), self.program.game.manifest.name, self._lineage
        )


def identity(bot: LearnedBot) -> str:
    return hashlib.sha256(b"".join(run.dense.tobytes() for run in bot.runs)).hexdigest()


def kept(path: Path) -> LearnedBot | None:
    """A cached bot that is missing or damaged is simply trained again."""
    with suppress(CallError):
        return read_bot(path)
    return None


def keep(bot: LearnedBot, path: Path) -> None:
    """A cache that cannot be written costs only time."""
    with suppress(OSError, CallError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        write_bot(bot, path)
        drop_oldest(path)
