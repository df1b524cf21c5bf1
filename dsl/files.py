"""The text of a game's files: the only place where loading touches the disk."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rulewright.dsl.diagnostics import Faults, suggest
from rulewright.dsl.source import SourceFile

LARGEST_FILE = 8_000_000
YAML_SUFFIXES = (".yaml", ".yml")


class CallError(ValueError):
    """The caller asked for something that is not there or not allowed. The game is not at fault."""


class UnsavedRule(str):
    """The name of a house rule that carries its own text, having no file."""

    text: str


@dataclass(frozen=True)
class GameFiles:
    """All that defines a game. Its own files are keyed by path in the folder, house rules by name."""

    own: dict[str, SourceFile]
    house_rules: dict[str, SourceFile]

    def under(self, folder: str) -> list[SourceFile]:
        return [file for path, file in sorted(self.own.items()) if path.startswith(f"{folder}/")]


def read_game_files(folder: Path, house_rules: Iterable[str | Path] = ()) -> GameFiles:
    if not (folder / "game.yaml").is_file():
        raise CallError(f"{folder} is not a game folder: it has no game.yaml.")
    faults = Faults()
    paths = [folder / "game.yaml", *files_in(folder / "rules", (".rules",)), *files_in(folder / "cards")]
    own = {path.relative_to(folder).as_posix(): read_source(path, faults) for path in paths}
    for path in (*files_in(folder / "rules", (".txt",)), *files_in(folder / "cards", (".txt",))):
        # Notepad and TextEdit add this ending, and file managers then hide it.
        if path.stem.lower().endswith((".rules", *YAML_SUFFIXES)):
            message = "This file would be left out, since its name ends in `.txt`."
            faults.add(
                "unreadable", read_source(path, faults).whole(), message, f"Rename it to `{path.stem}`."
            )
    overlays: dict[str, Path] = {}
    unsaved: dict[str, SourceFile] = {}
    for rule in house_rules:
        if isinstance(rule, UnsavedRule):
            unsaved[str(rule)] = SourceFile(str(rule), rule.text)
            continue
        path = find_house_rule(folder, rule)
        if not overlays.setdefault(path.stem, path).samefile(path):
            raise CallError(f"Two house rules are both called `{path.stem}`. Rename one of the files.")
    read = {name: read_source(path, faults) for name, path in overlays.items()}
    faults.raise_any()
    return GameFiles(own, read | unsaved)


def files_in(folder: Path, suffixes: tuple[str, ...] = YAML_SUFFIXES) -> list[Path]:
    """Hidden files are editors' and file managers' leftovers."""
    paths = (path for path in folder.rglob("*") if path.suffix.lower() in suffixes)
    return sorted(path for path in paths if path.is_file() and not path.name.startswith("."))


def house_rules_of(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in files_in(folder / "house-rules")}


def find_house_rule(folder: Path, rule: str | Path) -> Path:
    """A house rule by its name in the game's folder, or by its path."""
    known = house_rules_of(folder)
    if path := known.get(str(rule).lower().replace(" ", "-")) or known.get(str(rule)):
        return path
    if Path(rule).is_file():
        return Path(rule)
    raise CallError(f"There is no house rule or file called `{rule}`. {suggest(str(rule), known)}".strip())


def read_source(path: Path, faults: Faults) -> SourceFile:
    """A file that cannot be read is reported, and comes back empty."""
    shown = str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    empty = SourceFile(shown, "")
    try:
        if path.stat().st_size <= LARGEST_FILE:
            return SourceFile(shown, path.read_text(encoding="utf-8-sig"))
        faults.add("limit", empty.whole(), f"This file is over {LARGEST_FILE:,} bytes.", "Split it.")
    except UnicodeDecodeError as error:
        readable = SourceFile(shown, error.object[: error.start].decode() + "\ufffd")
        span = readable.whole().part(len(readable.text) - 1, len(readable.text))
        faults.add("encoding", span, "This file is not UTF-8 text.", "Save it again with the UTF-8 encoding.")
    except OSError as error:
        faults.add("unreadable", empty.whole(), f"This file cannot be read: {error.strerror}.")
    return empty
