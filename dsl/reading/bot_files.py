"""The seal on a bot file, which `check` can test without loading the engine.

A bot file is arrays in the safetensors format, with the rest as JSON in its header. Reading one runs no code.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rulewright.dsl.diagnostics import CallError, ContentError, Diagnostic
from rulewright.dsl.reading.files import place_of, refuse_outside_links

FORMAT = 1
SIGNATURE = "rulewright bot"
LARGEST_BOT_FILE = 100_000_000
MOST_RUNS = 64
BOT_FILE, FURTHER_BOT_FILES = "learned.bot", "learned-*.bot"
# The header comes after eight bytes that give its length.
HEADER = 8
OPENING = f'{{"__metadata__":{{"{SIGNATURE}":'.encode()
SIGNS_OF_DAMAGE = ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError


def bot_files_of(folder: Path) -> list[Path]:
    paths = [*folder.glob(BOT_FILE), *sorted(folder.glob(FURTHER_BOT_FILES))]
    refuse_outside_links(paths, folder)
    return paths


def bot_file_faults(folder: Path) -> Iterator[Diagnostic]:
    try:
        for path in bot_files_of(folder):
            try:
                unsealed(content_of(path), str(path))
            except CallError as error:
                yield Diagnostic("unreadable", str(error), place_of(path))
    except ContentError as error:
        yield from error.diagnostics


def opens_as_bot_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(HEADER + len(OPENING))[HEADER:] == OPENING


def checksum(about: dict[str, Any], arrays: Iterable[bytes]) -> str:
    """The arrays come in the order of their names."""
    return hashlib.sha256(b"".join([json.dumps(about, sort_keys=True).encode(), *arrays])).hexdigest()


def content_of(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_BOT_FILE:
            raise CallError(
                f"{path} is too large for a bot file, which has at most {LARGEST_BOT_FILE:,} bytes."
            )
        if not opens_as_bot_file(path):
            raise CallError(f"{path} is not a bot file. Move it away, and train again.")
        return path.read_bytes()
    except OSError as error:
        raise CallError(f"Cannot read {path}: {error.strerror}.") from error


def unsealed(content: bytes, name: str) -> dict[str, Any]:
    """What a file says about its bot."""
    with reporting_damage(name):
        start = HEADER + int.from_bytes(content[:HEADER], "little")
        header, data = json.loads(content[HEADER:start]), content[start:]
        about: dict[str, Any] = json.loads(header.pop("__metadata__")[SIGNATURE])
        if about["format"] > FORMAT:
            raise CallError(f"{name} was trained by a newer Rulewright. Upgrade to use it.")
        places = [range(*header[array]["data_offsets"]) for array in sorted(header)]
        if sum(map(len, places)) != len(data) or any(place.start < 0 or place.step != 1 for place in places):
            raise ValueError("it is not as long as it says")
        if about.pop("checksum") != checksum(about, (data[place.start : place.stop] for place in places)):
            raise ValueError("its checksum does not match")
        return about


@contextmanager
def reporting_damage(name: str, *more: type[Exception]) -> Iterator[None]:
    """A plain ValueError gives the cause."""
    signs: tuple[type[Exception], ...] = (*SIGNS_OF_DAMAGE, *more)
    try:
        yield
    except CallError:
        raise
    except signs as error:
        cause = f": {error}" if type(error) is ValueError else ""
        raise CallError(f"{name} is damaged{cause}. Restore it, or delete it and train again.") from error
