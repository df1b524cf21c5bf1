"""A disk can fill at any write, even to standard output, so one place says so for every command."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rulewright.dsl.diagnostics import printable

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def reporting_a_full_disk() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            # Click has dealt with a reader that left early.
            with suppress(BrokenPipeError):
                sys.stdout.flush()
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        message = f"Error: Cannot write {error.filename or 'the output'}: {error.strerror}."
        with suppress(OSError):
            print(printable(message), file=sys.stderr, flush=True)
        # Python flushes both streams as it exits, and would fail again.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(2)
