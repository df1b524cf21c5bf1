"""Writes a file wholly or not at all."""

import os
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: bytes, *, durable: bool = False, private: bool = False) -> None:
    """The content is written beside the old file and swapped in, so that a failure leaves that whole.

    If it is `durable`, the disk has it before the swap. If it is `private`, only its owner may read it.
    """
    partial = path.parent / f".{path.name[:40]}.{os.getpid()}.partial"
    mode = 0o600 if private else 0o666
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        # A full disk names no file, and other failures name the one that is now gone.
        error.filename = str(path)
        raise
