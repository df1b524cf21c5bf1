"""Keeps a match on disk while it is played, so that the process can be killed at any instant."""

import os
from operator import is_
from pathlib import Path

from rulewright.engine import Game, Match
from rulewright.engine.match.journal_files import digest_of, journal_line, journal_of, read_journal
from rulewright.engine.stepping import Step


class RunningSave:
    """A save and its journal. It writes the save whole the first time, and then adds to the journal."""

    def __init__(self, path: Path) -> None:
        self.path, self.journal = path, journal_of(path)
        self._steps: list[Step] = []
        self._game: Game | None = None
        self._digest = ""
        self._journal_size = 0

    def write(self, match: Match) -> None:
        """Leaves a save that needs no journal."""
        self._digest, self._game = "", match.game
        match.save(self.path)
        sync_folder(self.path.parent)
        if read_journal(self.path):
            self.journal.unlink()
        self._steps, self._digest, self._journal_size = match.steps, digest_of(self.path.read_bytes()), 0

    def note(self, match: Match, *, sync: bool) -> None:
        """With `sync`, it returns only once the disk has the line. Without, the system has it."""
        # The journal has only steps, so other rules call for a whole save.
        if not self._digest or match.game is not self._game:
            self.write(match)
        steps = match.steps
        keep = [*map(is_, self._steps, steps), False].index(False)
        if keep == len(steps) == len(self._steps):
            return
        line = journal_line(self._digest, keep, steps[keep:])
        with self.journal.open("ab") as file:
            # This drops whatever a failed write left behind.
            file.truncate(self._journal_size)
            file.write(line)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        if not self._journal_size:
            sync_folder(self.path.parent)
        self._steps, self._journal_size = steps, self._journal_size + len(line)


def seats_of(save: Path) -> Path:
    """This file is there while the save belongs to a table that is open in the browser."""
    return save.with_suffix(".seats")


def sync_folder(folder: Path) -> None:
    """A new file survives a power cut only once its folder is written too. Windows cannot be asked to."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
