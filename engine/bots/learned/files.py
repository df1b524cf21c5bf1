"""Bot files: arrays in the safetensors format, with the rest as JSON in its header. Reading one runs no code."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from rulewright.dsl.diagnostics import CallError
from rulewright.dsl.whole_files import write_whole
from rulewright.engine.bots.learned.assessment import Assessment, Trial
from rulewright.engine.bots.learned.bot import LearnedBot
from rulewright.engine.bots.learned.rows import WIDTH
from rulewright.engine.bots.learned.spaces import (
    DENSE_ROWS,
)
from rulewright.engine.bots.learned.weights import Weights

FORMAT = 1
SIGNATURE = "rulewright bot"
LARGEST_FILE = 100_000_000
MOST_RUNS = 64
ARRAYS = {"dense": np.float16, "keys": np.uint64, "rows": np.int8, "scales": np.float16}
# The header comes after eight bytes that give its length.
HEADER = 8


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
    return save(arrays, {SIGNATURE: json.dumps(about | {"checksum": _checksum(about, arrays)})})


def from_bytes(content: bytes, name: str) -> LearnedBot:
    try:
        header = json.loads(content[HEADER:][: int.from_bytes(content[:HEADER], "little")])
        about = json.loads(header["__metadata__"][SIGNATURE])
        if about["format"] > FORMAT:
            raise CallError(f"{name} was trained by a newer Rulewright. Upgrade to use it.")
        arrays = load(content)
        if about.pop("checksum") != _checksum(about, arrays):
            raise ValueError("its checksum does not match")
        return _bot(about, arrays)
    except CallError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, SafetensorError) as error:
        cause = f": {error}" if type(error) is ValueError else ""
        raise CallError(
            f"{name} is not a bot file, or is damaged{cause}. Delete it, and train again."
        ) from error


def read_bot(path: str | Path) -> LearnedBot:
    try:
        if Path(path).stat().st_size > LARGEST_FILE:
            raise CallError(f"{path} is too large for a bot file, which has at most {LARGEST_FILE:,} bytes.")
        return from_bytes(Path(path).read_bytes(), str(path))
    except OSError as error:
        raise CallError(f"Cannot read {path}: {error.strerror}.") from error


def write_bot(bot: LearnedBot, path: str | Path) -> None:
    """It replaces an earlier bot file, but no other file."""
    require_replaceable(path := Path(path))
    if len(content := as_bytes(bot)) > LARGEST_FILE:
        raise CallError(f"This bot is too large for a bot file, which has at most {LARGEST_FILE:,} bytes.")
    try:
        write_whole(path, content, durable=True)
    except OSError as error:
        raise CallError(f"Cannot write {path}: {error.strerror}.") from error


def require_replaceable(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            if SIGNATURE.encode() in file.read(100):
                return
    if path.exists():
        raise CallError(f"{path} is not a bot file, so it will not be overwritten. Choose another name.")


def _checksum(about: dict[str, Any], arrays: dict[str, Any]) -> str:
    parts = [json.dumps(about, sort_keys=True).encode(), *(arrays[name].tobytes() for name in sorted(arrays))]
    return hashlib.sha256(b"".join(parts)).hexdigest()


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
