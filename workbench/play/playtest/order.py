"""What a table hands to the process that builds its report."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulewright.workbench.play.lines import Line


@dataclass(frozen=True)
class Playtest:
    """`address` is that of the report, and `folder` the game's."""

    number: int
    save: Path
    diary: Path
    lines: Sequence[Line]
    folder: Path
    controllers: Sequence[str]
    typed_names: Sequence[str]
    address: str
    is_over: bool
