"""Rewrites the source in an old save, so that today's engine plays it as the one that saved it did."""

from collections.abc import Callable

from rulewright.dsl.diagnostics import ContentError
from rulewright.dsl.source import GameFiles
from rulewright.engine.match.migrations.budget import widen_budget
from rulewright.engine.match.migrations.costs import keep_costs_apart, keep_steps_apart
from rulewright.engine.match.migrations.dropouts import keep_turns_of_dropouts
from rulewright.engine.match.migrations.rollers import name_rollers
from rulewright.engine.match.migrations.secrets import keep_telling
from rulewright.engine.match.migrations.sheet_reading import keep_cards_of_sheets

Migration = Callable[[GameFiles], GameFiles]

# What takes each format to the next, in order.
MIGRATIONS: dict[int, tuple[Migration, ...]] = {
    # Sheets come first, since the others find their places in the cards that those give.
    1: (
        keep_cards_of_sheets,
        keep_turns_of_dropouts,
        keep_costs_apart,
        keep_steps_apart,
        name_rollers,
        keep_telling,
        widen_budget,
    ),
}
FORMAT = max(MIGRATIONS) + 1


def migrated(files: GameFiles, saved_format: int) -> GameFiles:
    for older in range(saved_format, FORMAT):
        for migration in MIGRATIONS[older]:
            try:
                files = migration(files)
            except ContentError:
                continue  # Whoever goes on to play the files reports their faults.
    return files
