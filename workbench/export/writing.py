"""Writes exported files, and replaces only those that an earlier export made and nobody has changed."""

import sys
from hashlib import sha256
from os import fsencode
from pathlib import Path

from platformdirs import user_cache_path

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import printable, writing_to
from rulewright.dsl.whole_files import write_whole


def write_export(path: Path, content: bytes) -> None:
    _write(path, content)
    _keep_receipts({path: content})


def _write(path: Path, content: bytes) -> None:
    with writing_to(path):
        _check_destination(path, content)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)


def _keep_receipts(written: dict[Path, bytes]) -> None:
    try:
        _receipts().mkdir(parents=True, exist_ok=True)
        for path, content in written.items():
            write_whole(_receipt(path), sha256(content).digest())
    except OSError as error:
        warning = (
            f"Warning: cannot write in {_receipts()}: {error.strerror}. "
            "A later export will not know this one as its own, and will not replace it."
        )
        print(printable(warning), file=sys.stderr)


def write_exports(folder: Path, files: dict[str, bytes]) -> None:
    """Writes none if any is refused."""
    with writing_to(folder):
        if folder.exists() and not folder.is_dir():
            raise CallError(f"{folder} is a file. Give `--out` the name of a folder.")
        for name, content in files.items():
            _check_destination(folder / name, content)
    written = {}
    try:
        for name, content in files.items():
            _write(folder / name, content)
            written[folder / name] = content
    finally:
        _keep_receipts(written)


def _check_destination(path: Path, content: bytes) -> None:
    if path.is_dir():
        raise CallError(f"{path} is a folder. Give `--out` the name of a file.")
    if path.is_symlink() or (path.exists() and not _may_replace(path, content)):
        raise CallError(
            f"{path} is not as an export left it, so it will not be overwritten. Choose another name."
        )


def _may_replace(path: Path, content: bytes) -> bool:
    if not path.is_file():
        return False
    present, receipt = path.read_bytes(), _receipt(path)
    return present == content or (receipt.is_file() and receipt.read_bytes() == sha256(present).digest())


def _receipt(path: Path) -> Path:
    """Where the digest of what was last exported to the path is kept, as a CSV has no room for a signature."""
    return _receipts() / sha256(fsencode(path.resolve())).hexdigest()


def _receipts() -> Path:
    return user_cache_path("rulewright") / "exports"
