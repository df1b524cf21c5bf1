"""Starts a scenario where a saved match stands."""

from functools import lru_cache
from pathlib import Path

from rulewright.dsl import CallError
from rulewright.dsl.model.kinship import why_another_game
from rulewright.dsl.source import Span
from rulewright.engine import Game, Match, RecordError
from rulewright.engine.replaying import open_match
from rulewright.workbench.scenarios.stage import fail

MOST_KEPT = 4
# A game's saves mostly have the same rules.
_GAMES: list[Game] = []


def resume(match: Match, save: Path, span: Span) -> None:
    """The save is opened under its own rules, and its position is carried to those that are being tested."""
    try:
        saved = _opened(save, save.stat().st_mtime_ns)
        if why := why_another_game(saved.game.checked, match.game.checked):
            fail("given", span, why, "Save a match of this game, and name that.")
        if saved.players != match.players:
            fail(
                "given", span, f"That match has {saved.players} players.", f"Add `players: {saved.players}`."
            )
        match.take_over(saved)
    except (RecordError, CallError, OSError) as error:
        fail("given", span, "The scenario cannot start from this match.", str(error))
    match.make_strict()


@lru_cache(maxsize=MOST_KEPT)
def _opened(save: Path, _changed_at: int) -> Match:
    del _GAMES[:-MOST_KEPT]
    return open_match(save, _GAMES)
