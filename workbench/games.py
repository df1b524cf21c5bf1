"""Finds a game by its folder, or by its name among those that are bundled, and reads `--set` for it."""

import os
from pathlib import Path

from rulewright import content
from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import suggest
from rulewright.dsl.model.manifest import Manifest, Setting
from rulewright.dsl.reading.settings import read_setting, with_defaults


def bundled_games() -> dict[str, Path]:
    return {
        path.parent.name: path.parent for path in sorted(Path(content.__file__).parent.glob("**/game.yaml"))
    }


def find_game(name: str | Path) -> Path:
    """A game's own folder wins over a bundled game of the same name."""
    path = Path(name)
    if path.name == "game.yaml" and os.path.isfile(path):
        return path.parent
    if os.path.isfile(path / "game.yaml"):
        return path
    bundled = bundled_games()
    if str(name).lower() in bundled:
        return bundled[str(name).lower()]
    if os.path.exists(path):
        raise CallError(f"{name} is not a game folder: it has no game.yaml.")
    raise CallError(f"There is no folder or bundled game called `{name}`. {suggest(str(name), bundled)}")


def settings_from(given: dict[str, str], manifest: Manifest) -> dict[str, Setting]:
    """What `--set` asked for, as values that the game's options allow. Cards' fields are left out."""
    settings = {name: read_setting(manifest, name, text) for name, text in given.items() if "." not in name}
    with_defaults(manifest, settings)
    return settings
