"""Waits for a game's files to be saved."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from watchfiles import Change, watch

PARTS = ("game.yaml", "rules", "cards", "decks", "house-rules", "scenarios")
LEFTOVERS = (".", "~$", "#")


def each_save(folders: Sequence[Path], other_files: Sequence[Path]) -> Iterator[None]:
    """Yields once as soon as it is watching, so that no save is missed, and then after each burst of saves."""
    wanted = [
        *(folder.resolve() / part for folder in folders for part in PARTS),
        *map(Path.resolve, other_files),
    ]

    def matters(_: Change, name: str) -> bool:
        path = Path(name)
        is_leftover = path.name.startswith(LEFTOVERS) or path.name.endswith("~")
        return not is_leftover and any(map(path.is_relative_to, wanted))

    # Editors save by replacing a file, which a watch on the file itself would not outlive.
    roots = {*map(Path.resolve, folders), *(path.resolve().parent for path in other_files)}
    bursts = watch(
        *roots, watch_filter=matters, rust_timeout=100, yield_on_timeout=True, ignore_permission_denied=True
    )
    for number, changes in enumerate(bursts):
        if changes or not number:
            yield
