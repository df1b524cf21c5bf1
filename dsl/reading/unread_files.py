"""Finds the files in a game's folders that play no part in it."""

from collections.abc import Iterator
from pathlib import Path

from rulewright.dsl.diagnostics import Diagnostic, closest, either
from rulewright.dsl.reading.files import CARD_SUFFIXES, OTHER_SPREADSHEETS, YAML_SUFFIXES, place_of

FOLDERS = {
    "rules": (".rules",),
    "cards": CARD_SUFFIXES,
    "house-rules": YAML_SUFFIXES,
    "scenarios": YAML_SUFFIXES,
}
SYSTEM_FILES = ("thumbs.db", "desktop.ini")
FOR_PEOPLE = (".md", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bak")


def unread_files(game: Path) -> Iterator[Diagnostic]:
    """A warning for what seems meant as part of the game, and otherwise a note."""
    for name, suffixes in FOLDERS.items():
        paths = _files_under(game / name)
        by_name = {path.stem: path for path in paths if path.suffix.lower() in suffixes}
        for path in paths:
            if path.suffix.lower() not in suffixes:
                why = f"only files that end in {either(suffixes)} count in `{name}`"
                yield _unread(path, why, path.suffix.lower() not in FOR_PEOPLE)
            elif name == "house-rules" and by_name[path.stem] != path:
                yield _unread(path, "another house rule has its name", True)
    for path in sorted(game.iterdir()):
        if path.is_dir() and (meant := closest(path.name, FOLDERS)):
            # Where the file system ignores case, `Cards` is `cards`.
            if not ((game / meant).exists() and path.samefile(game / meant)):
                for stray in _files_under(path):
                    if stray.suffix.lower() in FOLDERS[meant]:
                        yield _unread(
                            stray,
                            f"its folder is called `{path.name}`, not `{meant}`",
                            not (game / meant).exists(),
                        )
        elif _counts(path) and path.name != "game.yaml":
            if path.suffix.lower() == ".rules":
                yield _unread(path, "it is not in `rules`", True)
            elif path.suffix.lower() in (*CARD_SUFFIXES, *OTHER_SPREADSHEETS):
                # Reports and exports are often kept here.
                yield _unread(path, "it is in none of the game's folders, such as `cards`", False)


def _files_under(folder: Path) -> list[Path]:
    paths = [] if folder.is_symlink() else sorted(filter(_counts, folder.rglob("*")))
    return [p for p in paths if not any(part.startswith(".") for part in p.relative_to(folder.parent).parts)]


def _counts(path: Path) -> bool:
    is_leftover = (
        path.name.startswith((".", "~$")) or path.name.endswith("~") or path.name.lower() in SYSTEM_FILES
    )
    return not is_leftover and path.is_file()


def _unread(path: Path, why: str, seems_meant: bool) -> Diagnostic:
    hint = (
        "If it is part of the game, rename, move or convert it. If not, keep it in a folder such as `notes`."
    )
    message = f"`{path.name}` is not read: {why}."
    return Diagnostic(
        "unread-file", message, place_of(path), hint, severity="warning" if seems_meant else "note"
    )
