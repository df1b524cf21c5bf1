"""The formats that `export --to` knows."""

from collections.abc import Callable
from dataclasses import dataclass

from rulewright.dsl import CheckedGame
from rulewright.workbench.exporting.card_data import as_csv, as_json


@dataclass(frozen=True)
class Format:
    """`is_text` formats go to standard output when there is no `--out`."""

    write: Callable[[CheckedGame], bytes]
    is_text: bool = False


FORMATS = {
    "csv": Format(as_csv, is_text=True),
    "json": Format(as_json, is_text=True),
}
