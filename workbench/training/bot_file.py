"""Trains a game's bot for longer, into a bot file."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rulewright import content, workbench
from rulewright.dsl import CallError
from rulewright.dsl.reading.bot_files import BOT_FILE, FURTHER_BOT_FILES
from rulewright.engine import Game
from rulewright.engine.bots.learned.arena import probe
from rulewright.engine.bots.learned.bot import (
    RUNS,
    LearnedBot,
    Program,
    RunOrder,
    RunResult,
    usual_effort,
)
from rulewright.engine.bots.learned.cache import cache_path
from rulewright.engine.bots.learned.files import read_bot, require_writable, write_bot
from rulewright.engine.bots.learned.keeping import BotFinder, identity, keep
from rulewright.engine.game import Settings
from rulewright.workbench.training.trainers import train_with_bar

# Unless it is told otherwise, it trains this many times as long as a command that needs a bot does.
LONGER = 4
LONGEST_NAME = 100


def destination(folder: Path, changes: Sequence[str], out: Path | None) -> Path:
    """A bot for changed rules has a file of its own, so that it does not cost the game its usual one."""
    if out and out.suffix != Path(BOT_FILE).suffix:
        raise CallError(f"The name of a bot file ends in `.bot`, unlike {out}.")
    installed = (Path(package.__file__ or "").resolve().parent for package in (content, workbench))
    if not out and any(map(folder.resolve().is_relative_to, installed)):
        raise CallError(
            f"{folder.name} is part of Rulewright itself. Give `--out FILE.bot`, "
            f"or train a copy: rulewright new my-game --from {folder.name}"
        )
    name = FURTHER_BOT_FILES.replace("*", re.sub(r"[^\w=+-]", "-", "+".join(changes))[:LONGEST_NAME])
    require_writable(path := out or folder / (name if changes else BOT_FILE))
    return path


def existing_bot(game: Game, settings: Settings, path: Path) -> LearnedBot | None:
    """The one in the file or, if there is no such file yet, the one that `sim` would play or adapt."""
    if path.exists():
        return read_bot(path)
    finder = BotFinder(game.program, game.folder)
    return finder.ready(settings) or finder.nearest(settings)


def trained_longer(
    game: Game,
    settings: Settings,
    start: LearnedBot | None,
    *,
    decisions: int | None,
    seed: int,
    runs: int | None,
    workers: int | None,
    client: Any,
) -> LearnedBot:
    doing = "Training a bot afresh"
    if start:
        doing = f"Going on from a bot that has had {start.decisions:,} decisions a run"
        doing += "" if start.fits(game.program, settings) else " under other rules"

    def trainer(program: Program, orders: Sequence[RunOrder]) -> list[RunResult]:
        return train_with_bar(program, orders, doing, workers, client)

    decisions = decisions or LONGER * usual_effort(probe(game.program, settings), is_adapting=False)
    runs = runs or (len(start.runs) if start else RUNS)
    return game.train(settings, decisions=decisions, seed=seed, runs=runs, start=start, trainer=trainer)


def store(bot: LearnedBot, path: Path) -> None:
    """Hours may have passed since the path was found writable."""
    try:
        write_bot(bot, path)
    except CallError as error:
        keep(bot, spare := cache_path(identity(bot)))
        raise CallError(f"{error} The bot is kept as {spare}." if spare.exists() else str(error)) from error
