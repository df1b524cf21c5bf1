"""The file beside a save that holds the steps made since, so that a match can be kept after every choice.

Each line keeps some of the steps so far and adds others. It names the save that it extends, so that a journal
which outlives its save is ignored.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from rulewright.engine.stepping import Step

MARK = b'{"save": "'


def journal_of(save: Path) -> Path:
    return save.parent / f"{save.name.removesuffix('.json')}.journal"


def read_journal(save: Path) -> bytes:
    """Empty if there is none. A file that only has a journal's name is somebody else's."""
    path = journal_of(save)
    content = path.read_bytes() if path.is_file() else b""
    return content if MARK in content else b""


def digest_of(save: bytes) -> str:
    return hashlib.sha256(save).hexdigest()[:16]


def journal_line(digest: str, keep: int, added: Sequence[Step]) -> bytes:
    return json.dumps({"save": digest, "keep": keep, "add": [*map(asdict, added)]}).encode() + b"\n"


def apply_journal(journal: bytes, digest: str, steps: list[object]) -> None:
    """Brings a save's steps, as JSON has them, up to date. Raises a ValueError that names a damaged line."""
    # A last line with no ending was cut short, and so was never acknowledged.
    for number, line in enumerate(journal.split(b"\n")[:-1], 1):
        try:
            if (entry := json.loads(line))["save"] == digest:
                if not 0 <= entry["keep"] <= len(steps):
                    raise ValueError("It keeps steps that there never were.")
                steps[entry["keep"] :] = entry["add"]
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise ValueError(f"line {number}") from error
