"""The text formats that `export --to` knows. They go to standard output when there is no `--out`."""

from collections.abc import Callable

from rulewright.dsl import CheckedGame
from rulewright.workbench.export.card_data import as_csv, as_json

FORMATS: dict[str, Callable[[CheckedGame], bytes]] = {
    "csv": as_csv,
    "json": as_json,
}
