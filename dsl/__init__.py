"""From a game's files to a checked game or diagnostics. Nothing here needs NumPy or Numba."""

from rulewright.dsl.diagnostics import CallError, ContentError, Diagnostic
from rulewright.dsl.loading import check_game
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.reading.files import read_game_files
from rulewright.dsl.source import GameFiles

__all__ = [
    "CallError",
    "CheckedGame",
    "ContentError",
    "Diagnostic",
    "GameFiles",
    "check_game",
    "read_game_files",
]
