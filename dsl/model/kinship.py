"""Whether two games are edits of one. A title cannot tell: it may be changed, and many a game is "My game"."""

from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.source import Span

# Of the names in the smaller game, the share that the other must have too.
LEAST_IN_COMMON = 0.5


def why_another_game(saved: CheckedGame, present: CheckedGame) -> str:
    """Nothing, if it may be an edit. Cards do not count: all may be replaced, and two games may share a pack."""
    fewer, more = sorted((_names(saved), _names(present)), key=len)
    if len(fewer & more) >= LEAST_IN_COMMON * len(fewer):
        return ""
    also = "also " * (saved.manifest.name == present.manifest.name)
    return (
        f"The match is of another game, {also}called {saved.manifest.name}: "
        "most of its rules, fields and zones are not this game's."
    )


def _names(game: CheckedGame) -> set[tuple[str, str]]:
    """Those that the designer made up, each with what it names."""
    manifest = game.manifest
    declared: list[tuple[str, str, Span]] = [
        *((routine.form, routine.name, routine.span) for routine in game.routines if routine.name != "game"),
        *(("action", name, hook.span) for name, hook in game.actions.items()),
        *(("choice", question.name, question.span) for question in game.questions),
        *(("zone", zone.name, zone.span) for zone in manifest.zones),
    ]
    for kind in manifest.kinds.values():
        own = kind.fields.keys() - {"name", "text"}
        declared += [(f"field of {kind.name}", name, kind.fields[name].span) for name in own]
    return {(sort, name) for sort, name, span in declared if not span.file.is_built_in}
