"""Values and commands as a designer writes them."""

import shlex
import subprocess
import sys
from collections.abc import Sequence

from rulewright.dsl.model.manifest import Setting


def spelled(value: Setting | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def as_command(words: Sequence[str]) -> str:
    """A command to paste into a shell. The Windows command prompt does not understand single quotes."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
