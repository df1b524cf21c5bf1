"""Saved matches: the game's own source, the seed, and every choice and outcome by name."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from rulewright.dsl.diagnostics import CallError, writing_to
from rulewright.dsl.model.manifest import Setting
from rulewright.dsl.reading.shape import bundled_schema, quick_test
from rulewright.dsl.source import GameFiles, SourceFile
from rulewright.dsl.whole_files import write_whole
from rulewright.engine.match.journal_files import apply_journal, digest_of, journal_of, read_journal
from rulewright.engine.match.migrations import FORMAT, MIGRATIONS, migrated
from rulewright.engine.stepping import FieldSet, Happened, Moved, Picked, Step

SIGNATURE = "rulewright match"
LARGEST_SAVE = 200_000_000


class RecordError(ValueError):
    """A saved match is damaged, or does not fit the rules that it is being played under."""


class Misfit(RecordError):
    """The rules allow only the first `fitting` steps of a record."""

    def __init__(self, fitting: int, message: str) -> None:
        super().__init__(message)
        self.fitting = fitting


@dataclass(frozen=True)
class Revision:
    """One that `keeps_position` applies from its step on. Any other has the whole match played under it."""

    from_step: int
    files: GameFiles
    keeps_position: bool = False


@dataclass(frozen=True)
class Record:
    seed: int
    players: int
    settings: dict[str, Setting]
    revisions: list[Revision]
    steps: list[Step]


def write_record(record: Record, path: Path) -> None:
    document = {
        "type": SIGNATURE,
        "format": FORMAT,
        # As text, since many JSON readers would round so long a number.
        "seed": str(record.seed),
        "players": record.players,
        "options": record.settings,
        "revisions": [
            {
                "from_step": r.from_step,
                "files": _texts(r.files.own),
                "house_rules": _texts(r.files.house_rules),
            }
            | ({"keeps_position": True} if r.keeps_position else {})
            for r in record.revisions
        ],
        "steps": [asdict(step) for step in record.steps],
    }
    with writing_to(path):
        if path.exists() and not is_saved_match(path):
            raise CallError(
                f"{path} is not a saved match, so it will not be overwritten. Choose another name."
            )
        text = json.dumps(document, ensure_ascii=False, indent=1) + "\n"
        write_whole(path, text.encode(), durable=True)


def is_saved_match(path: Path) -> bool:
    with path.open("rb") as file:
        return f'"type": "{SIGNATURE}"'.encode() in file.read(100)


def read_record(path: Path) -> Record:
    """With the steps in its journal. The source of an older format comes back migrated. No file is changed."""
    try:
        if path.stat().st_size > LARGEST_SAVE:
            raise ValueError(f"it is over {LARGEST_SAVE:,} bytes")
        # In this order, as a table that is running writes the whole save before it drops the journal.
        journal, content = read_journal(path), path.read_bytes()
        document = json.loads(content)
    except OSError as error:
        raise CallError(f"Cannot read {error.filename or path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise RecordError(f"{path} is not a saved match, or is damaged: {error}.") from error
    if not isinstance(document, dict) or document.get("type") != SIGNATURE:
        raise RecordError(f"{path} is not a saved match.")
    if isinstance(document.get("format"), int) and document["format"] > FORMAT:
        raise RecordError(f"{path} was saved by a newer Rulewright. Upgrade to open it.")
    if isinstance(document.get("steps"), list):
        try:
            apply_journal(journal, digest_of(content), document["steps"])
        except ValueError as error:
            raise RecordError(f"{journal_of(path)} is damaged at {error}.") from error
    if not quick_test(bundled_schema("match"))(document):
        _report_damage(document, path)
    return Record(
        int(document["seed"]),
        # To a schema, 2.0 is a whole number too.
        int(document["players"]),
        document["options"],
        [_revision(revision, int(document["format"])) for revision in document["revisions"]],
        [read_step(step) for step in document["steps"]],
    )


def _report_damage(document: dict[str, Any], path: Path) -> None:
    # Only this validator can say what is wrong, but it is slow to load.
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    if fault := best_match(Draft202012Validator(bundled_schema("match")).iter_errors(document)):
        raise RecordError(f"{path} is damaged at {fault.json_path}: {fault.message[:200]}.")


def is_unedited(saved: GameFiles, files: GameFiles) -> bool:
    """Whether a match that holds the `saved` source was made from just these files, by this version or an older."""
    return saved.read_as(files) or any(saved.read_as(migrated(files, older)) for older in MIGRATIONS)


def read_step(saved: dict[str, Any]) -> Step:
    """Each form of step has a key that no other has."""
    forms: dict[str, type[Step]] = {"seat": Picked, "field": FieldSet, "move": Moved}
    return next((form for key, form in forms.items() if key in saved), Happened)(**saved)


def _texts(files: dict[str, SourceFile]) -> dict[str, str]:
    return {name: file.text for name, file in files.items()}


def _revision(saved: dict[str, Any], saved_format: int) -> Revision:
    own = {path: SourceFile(path, text) for path, text in saved["files"].items()}
    rules = {
        name: SourceFile(f"house-rules/{name}.yaml", text) for name, text in saved["house_rules"].items()
    }
    files = migrated(GameFiles(own, rules), saved_format)
    return Revision(int(saved["from_step"]), files, saved.get("keeps_position", False))
