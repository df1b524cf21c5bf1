"""Writes a bot as a bot file, and reads it back."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from rulewright.dsl.diagnostics import CallError
from rulewright.dsl.reading.bot_files import (
    FORMAT,
    LARGEST_BOT_FILE,
    MOST_RUNS,
    SIGNATURE,
    checksum,
    content_of,
    opens_as_bot_file,
    reporting_damage,
    unsealed,
)
from rulewright.dsl.whole_files import write_whole
from rulewright.engine.bots.learned.assessment import Assessment, Trial
from rulewright.engine.bots.learned.bot import LearnedBot
from rulewright.engine.bots.learned.rows import WIDTH
from rulewright.engine.bots.learned.spaces import DENSE_ROWS
from rulewright.engine.bots.learned.weights import Weights

ARRAYS = {"dense": np.float16, "keys": np.uint64, "rows": np.int8, "scales": np.float16}


def as_bytes(bot: LearnedBot) -> bytes:
    arrays = {
        f"{number}.{name}": getattr(run, name) for number, run in enumerate(bot.runs) for name in ARRAYS
    }
    about = {
        "format": FORMAT,
        "progress_units": [run.progress_unit for run in bot.runs],
        "assessment": asdict(bot.assessment),
    }
    about |= {
        key: getattr(bot, key)
        for key in ("left_out", "payoff_unit", "fingerprints", "decisions", "adapted_for")
    }
    about["checksum"] = checksum(about, (arrays[name].tobytes() for name in sorted(arrays)))
    return save(arrays, {SIGNATURE: json.dumps(about)})


def from_bytes(content: bytes, name: str) -> LearnedBot:
    with reporting_damage(name, SafetensorError):
        return _bot(unsealed(content, name), load(content))


def read_bot(path: str | Path) -> LearnedBot:
    return from_bytes(content_of(Path(path)), str(path))


def write_bot(bot: LearnedBot, path: str | Path) -> None:
    """It replaces an earlier bot file, but no other file."""
    require_writable(path := Path(path))
    if len(bot.runs) > MOST_RUNS or len(content := as_bytes(bot)) > LARGEST_BOT_FILE:
        raise CallError(
            f"A bot file has at most {MOST_RUNS} runs and {LARGEST_BOT_FILE:,} bytes. Train fewer runs."
        )
    with _writing(path):
        write_whole(path, content, durable=True)


def require_writable(path: Path) -> None:
    with _writing(path):
        if path.is_symlink() or (path.exists() and not opens_as_bot_file(path)):
            raise CallError(f"{path} is not a bot file, so it will not be overwritten. Choose another name.")
        if not os.path.isdir(path.parent):
            raise CallError(f"Cannot write {path}: there is no folder {path.parent}.")
        TemporaryFile(dir=path.parent).close()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CallError(f"Cannot write {path}: {error.strerror}.") from error


def _bot(about: dict[str, Any], arrays: dict[str, Any]) -> LearnedBot:
    runs = tuple(
        Weights(progress_unit=float(unit), **{name: arrays[f"{number}.{name}"] for name in ARRAYS})
        for number, unit in enumerate(about["progress_units"])
    )
    if not (
        0 < len(runs) <= MOST_RUNS and all(map(_is_sound, runs)) and 1 <= float(about["payoff_unit"]) < np.inf
    ):
        raise ValueError("its weights have the wrong form")
    judged = about["assessment"]
    trials = tuple(
        Trial(str(t["against"]), float(t["result"]), float(t["par"]), float(t["margin"]), int(t["games"]))
        for t in judged["trials"]
    )
    return LearnedBot(
        runs,
        tuple(map(str, about["left_out"])),
        float(about["payoff_unit"]),
        tuple(map(str, about["fingerprints"])),
        int(about["decisions"]),
        int(about["adapted_for"]),
        Assessment(
            trials, bool(judged["is_still_improving"]), float(judged["won"]), float(judged["unfinished"])
        ),
    )


def _is_sound(run: Weights) -> bool:
    arrays, count = [getattr(run, name) for name in ARRAYS], len(run.keys)
    return (
        [array.shape for array in arrays] == [(DENSE_ROWS, WIDTH), (count,), (count, WIDTH), (count,)]
        and [array.dtype for array in arrays] == list(ARRAYS.values())
        and all(np.isfinite(array).all() for array in arrays)
        and 1 <= run.progress_unit < np.inf
    )
