"""The folder in the user's cache that holds bots, and runs of training that were stopped."""

import hashlib
import io
import os
from collections.abc import Mapping
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from rulewright.dsl.reading.bot_files import FORMAT
from rulewright.dsl.whole_files import write_whole

CACHE_VARIABLE = "RULEWRIGHT_BOT_CACHE"
MOST_CACHED = 100
# An unfinished run is some megabytes, and each edit at a table may leave a few behind.
MOST_BYTES_OF_RUNS = 250_000_000

# NumPy's arrays, by name.
Arrays = Mapping[str, Any]


def cache_path(*named_by: object) -> Path:
    folder = Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("rulewright") / "bots")
    return folder / f"{hashlib.sha256(repr((FORMAT, named_by)).encode()).hexdigest()[:32]}.cached"


def drop_oldest(newest: Path, most_bytes: float = inf) -> None:
    """Of the files like this one."""
    cached, size = newest.parent.glob(f"{'[0-9a-f]' * len(newest.stem)}{newest.suffix}"), 0
    for newer, file in enumerate(sorted(cached, key=lambda file: -file.stat().st_mtime)):
        size += file.stat().st_size
        if newer >= MOST_CACHED or (newer and size > most_bytes):
            file.unlink()


class Checkpoint:
    """Where one run is kept until its bot is whole. If it cannot be written or read, that costs only time."""

    def __init__(self, *named_by: object) -> None:
        self.path = cache_path(*named_by).with_suffix(".run")

    def read(self) -> Arrays:
        with suppress(OSError, ValueError, EOFError, BadZipFile), self.path.open("rb") as file:
            return dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
        return {}

    def write(self, arrays: Arrays) -> None:
        np.savez(content := io.BytesIO(), **arrays)
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.path, content.getvalue())
            drop_oldest(self.path, MOST_BYTES_OF_RUNS)

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def under(prefix: str, arrays: Arrays) -> Arrays:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def within(prefix: str, arrays: Arrays) -> Arrays:
    """It undoes `under`."""
    start = f"{prefix}."
    return {name.removeprefix(start): array for name, array in arrays.items() if name.startswith(start)}
