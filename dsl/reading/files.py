"""The text of a game's files: the only place where loading touches the disk."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

from rulewright.dsl.diagnostics import CallError, Faults, suggest
from rulewright.dsl.model.manifest import DECK_SUFFIX
from rulewright.dsl.reading.sheets.decoding import Unreadable, delimited_file, workbook_file
from rulewright.dsl.reading.sheets.grid import SHEET_SUFFIXES
from rulewright.dsl.reading.yaml_tree import read_yaml
from rulewright.dsl.source import Entry, GameFiles, SourceFile, Span

LARGEST_FILE = 8_000_000
YAML_SUFFIXES = (".yaml", ".yml")
CARD_SUFFIXES = (*YAML_SUFFIXES, *SHEET_SUFFIXES)
ANY_ENCODING = (*SHEET_SUFFIXES, DECK_SUFFIX)
OTHER_SPREADSHEETS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".gsheet")
_BUFFERS = ContextVar[Mapping[Path, bytes]]("buffers")


class UnsavedRule(str):
    """The name of a house rule that carries its own text, having no file."""

    text: str
    shown_as: str


@contextmanager
def as_edited(buffers: Mapping[Path, str]) -> Iterator[None]:
    """Inside, these files read as an editor has them, whether or not they have ever been saved."""
    token = _BUFFERS.set({path: text.encode(errors="replace") for path, text in buffers.items()})
    try:
        yield
    finally:
        _BUFFERS.reset(token)


def read_game_files(folder: Path, house_rules: Iterable[str | Path] = ()) -> GameFiles:
    if not (folder / "game.yaml").is_file():
        raise CallError(f"{folder} is not a game folder: it has no game.yaml.")
    faults = Faults()
    refuse_outside_links([folder / "game.yaml"], folder)
    rules, cards = files_in(folder / "rules", (".rules",)), files_in(folder / "cards", CARD_SUFFIXES)
    own = {"game.yaml": read_source(folder / "game.yaml", faults)}
    # These two keys are needed before game.yaml is checked, which is when that file's faults are reported.
    game = read_yaml(own["game.yaml"], Faults())
    encoding = _stated_encoding(game)
    decks = _deck_paths(folder / "decks", faults) if game and game.get("decks") else []
    own |= {
        path.relative_to(folder).as_posix(): read_source(path, faults, encoding)
        for path in (*rules, *cards, *decks)
    }
    for name in ("rules", "house-rules", "scenarios"):
        refuse_unread(files_in(folder / name, (".txt",)), faults)
    refuse_unread(files_in(folder / "cards", (".txt", *OTHER_SPREADSHEETS)), faults)
    read = _read_house_rules(folder, house_rules, faults, encoding)
    faults.raise_any()
    return GameFiles(own, read)


def _stated_encoding(game: Entry | None) -> str:
    return section.text_of("encoding") if game and (section := game.get("spreadsheets")) else ""


def _deck_paths(folder: Path, faults: Faults) -> list[Path]:
    for path in files_in(folder, (*CARD_SUFFIXES, *OTHER_SPREADSHEETS, ".rtf", ".dec", ".dek")):
        hint = (
            "Save it as plain text. For a column of a card sheet, name that under `decks: {columns: [...]}`."
        )
        faults.add("unreadable", place_of(path), f"A deck list is a `{DECK_SUFFIX}` file.", hint)
    return files_in(folder, (DECK_SUFFIX,))


def with_house_rules(files: GameFiles, folder: Path, house_rules: Iterable[str | Path]) -> GameFiles:
    """As `read_game_files`, but with the game's own files as they were read before."""
    faults = Faults()
    encoding = _stated_encoding(read_yaml(files.own["game.yaml"], Faults()))
    read = _read_house_rules(folder, house_rules, faults, encoding)
    faults.raise_any()
    return GameFiles(files.own, read)


def _read_house_rules(
    folder: Path, house_rules: Iterable[str | Path], faults: Faults, encoding: str
) -> dict[str, SourceFile]:
    overlays: dict[str, Path] = {}
    unsaved: dict[str, SourceFile] = {}
    for rule in house_rules:
        if isinstance(rule, UnsavedRule):
            unsaved[str(rule)] = SourceFile(rule.shown_as, rule.text)
            continue
        path = find_house_rule(folder, rule)
        name = path.stem + DECK_SUFFIX * (path.suffix.lower() == DECK_SUFFIX)
        if not overlays.setdefault(name, path).samefile(path):
            raise CallError(f"Two house rules are both called `{path.stem}`. Rename one of the files.")
    return {name: read_source(path, faults, encoding) for name, path in overlays.items()} | unsaved


def files_in(folder: Path, suffixes: tuple[str, ...] = YAML_SUFFIXES) -> list[Path]:
    """`folder` is directly in a game's. Hidden files and `~$` locks are editors' leftovers."""
    refuse_outside_links([folder], folder.parent)
    edited = {path for path in _BUFFERS.get({}) if folder in path.parents}
    paths = [path for path in {*folder.rglob("*"), *edited} if not path.name.startswith((".", "~$"))]
    refuse_outside_links((p for p in paths if p.suffix.lower() in suffixes or p.is_dir()), folder.parent)
    return sorted(
        path for path in paths if path.suffix.lower() in suffixes and (path in edited or path.is_file())
    )


def refuse_outside_links(paths: Iterable[Path], folder: Path) -> None:
    """A stranger's game could otherwise put a private file into a fault, an export or a saved match."""
    faults = Faults()
    for path in filter(Path.is_symlink, paths):
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
            message = "This is a link that leads outside the game's folder, so it is not read."
            faults.add("unreadable", place_of(path), message, "Put a copy in its place.")
    faults.raise_any()


def refuse_unread(paths: Iterable[Path], faults: Faults) -> None:
    """Reports those that seem meant as part of a game, but would be left out."""
    for path in paths:
        if path.suffix.lower() in OTHER_SPREADSHEETS:
            message = f"Rulewright cannot read a `{path.suffix}` file."
            hint = "Save it as .xlsx or .csv, and keep the original outside `cards`."
            faults.add("unreadable", place_of(path), message, hint)
        # Notepad and TextEdit add this ending, and file managers then hide it.
        elif path.suffix.lower() == ".txt" and path.stem.lower().endswith((".rules", *CARD_SUFFIXES)):
            message = "This file would be left out, since its name ends in `.txt`."
            faults.add("unreadable", place_of(path), message, f"Rename it to `{path.stem}`.")


def house_rules_of(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in files_in(folder / "house-rules")}


def find_house_rule(folder: Path, rule: str | Path) -> Path:
    """A house rule by its name in the game's folder, or by its path."""
    # No name has a folder in it, and listing them all for each would take long where there are many.
    if len(Path(rule).parts) > 1 and os.path.isfile(rule):
        return Path(rule)
    known = house_rules_of(folder)
    if path := known.get(str(rule).lower().replace(" ", "-")) or known.get(str(rule)):
        return path
    if os.path.isfile(rule):
        return Path(rule)
    raise CallError(f"There is no house rule or file called `{rule}`. {suggest(str(rule), known)}".strip())


def read_source(path: Path, faults: Faults, encoding: str = "") -> SourceFile:
    """A file that cannot be read is reported, and comes back empty. `encoding` is for CSV and deck lists."""
    place = place_of(path)
    shown = place.file.path
    try:
        edited = _BUFFERS.get({}).get(path)
        if (path.stat().st_size if edited is None else len(edited)) <= LARGEST_FILE:
            content = path.read_bytes() if edited is None else edited
            last = _last_read(shown, encoding if shown.lower().endswith(ANY_ENCODING) else "")
            if content not in last:
                last.clear()
            return last.get(content) or last.setdefault(content, _decoded(shown, content, encoding))
        faults.add("limit", place, f"This file is over {LARGEST_FILE:,} bytes.", "Split it.")
    except Unreadable as error:
        faults.add(error.code, place, error.message, error.hint)
    except UnicodeDecodeError as error:
        readable = SourceFile(shown, error.object[: error.start].decode() + "\ufffd")
        span = readable.whole().part(len(readable.text) - 1, len(readable.text))
        faults.add("encoding", span, "This file is not UTF-8 text.", "Save it again with the UTF-8 encoding.")
    except OSError as error:
        faults.add("unreadable", place, f"This file cannot be read: {error.strerror}.")
    return place.file


@lru_cache(maxsize=1024)
def _last_read(shown: str, encoding: str) -> dict[bytes, SourceFile]:
    """An unchanged file comes back as the same object, by which later stages know that their work holds."""
    return {}


def _decoded(path: str, content: bytes, encoding: str) -> SourceFile:
    if path.lower().endswith(".xlsx"):
        return workbook_file(path, content)
    if path.lower().endswith(ANY_ENCODING):
        return delimited_file(path, content, encoding)
    return SourceFile(path, content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n"))


def place_of(path: Path) -> Span:
    here = Path.cwd()
    return SourceFile(str(path.relative_to(here) if path.is_relative_to(here) else path), "").whole()
