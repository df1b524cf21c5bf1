"""The moves of a match. The seed and the moves fix all the rest, so that is worked out only when it is asked for."""

from bisect import bisect_right
from collections.abc import Sequence
from copy import copy
from operator import attrgetter
from typing import NamedTuple

from rulewright.engine.compiler.program import Program
from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.stepping import Journal, advance, answer, as_sampled
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.view.log import LogEntry
from rulewright.engine.vm.chance import seed_match
from rulewright.engine.vm.memory import Head, Status
from rulewright.engine.vm.sheet import addresses_in, make_move

# The moves that are not picks. Only the first can be made again, so a checkpoint must follow each of the others.
BEGAN, EDITED, STAGED = -1, -2, -3
# The moves between the latest checkpoints. It is a power of two.
SPACING = 16


class Checkpoint(NamedTuple):
    """The match after so many moves. One that `is_spare` can be reached from the one before."""

    made: int
    snapshot: Snapshot
    status: Status
    is_spare: bool = False


class Moment(NamedTuple):
    """A move, with the match that it left and what it wrote in the log."""

    move: int
    snapshot: Snapshot
    status: Status
    log: Sequence[LogEntry]


def _is_worth_keeping(made: int, latest: int) -> bool:
    """Spare checkpoints lie twice as far apart when twice as old, so a long match has hardly more than a short one."""
    roundness = made & -made
    return made == latest or (roundness >= SPACING and latest - made < 2 * roundness)


class Past:
    def __init__(self, program: Program, seed: int, opening: Checkpoint) -> None:
        self.program, self.seed, self.moves = program, seed, list[int]()
        self._other_moves, self._checkpoints = 0, [opening]
        self.opening = opening.snapshot
        # What the first move stands for, in a match that was dealt again by playing it from the start.
        self._retold: Sequence[Moment] = ()
        # By the number of a move, the index of each outcome in it, if a fate had any fall otherwise than sampled.
        self._outcomes: dict[int, list[int]] = {}
        # All that is written of the first moves, and how much of it there was after each of them.
        self._journal: Journal | None = None
        self._lengths = [(0, 0, 0)]
        # Each seat's log, with the number of entries that it was made from.
        self._logs: dict[int | None, tuple[int, tuple[str, ...]]] = {}

    @property
    def picks(self) -> int:
        return len(self.moves) - self._other_moves

    def append(self, move: int) -> None:
        """Adds a move whose chance fell as sampled. A pick can go straight onto `moves`."""
        self.moves.append(move)
        self._other_moves += move < 0

    def add(self, move: int, journal: Journal, machine: Machine, status: Status, *, by_hand: bool) -> None:
        """Adds a move that was written down as it was made. One that may owe anything to a hand is kept whole."""
        self.journal()
        made = len(self.moves) + 1
        is_spare = not by_hand and move not in (EDITED, STAGED)
        snapshot = None if is_spare and made % SPACING else machine.snapshot()
        self.append(move)
        if journal.is_fated:
            self._outcomes[made] = journal.outcomes
        if snapshot:
            self._note(Checkpoint(made, snapshot, status, is_spare))
        self._write(journal)

    def take_back(self) -> None:
        self._outcomes.pop(len(self.moves), None)
        self._other_moves -= self.moves.pop() < 0
        if self._checkpoints[-1].made > len(self.moves):
            self._checkpoints.pop()
        if self._journal and len(self._lengths) > len(self.moves) + 1:
            self._lengths.pop()
            self._journal.cut(self._lengths[-1])
            self._logs = {seat: log for seat, log in self._logs.items() if log[0] <= len(self._journal.log)}

    def restore(self, machine: Machine, made: int) -> Status:
        """Puts the machine as it was after so many moves."""
        known = self._checkpoints[bisect_right(self._checkpoints, made, key=attrgetter("made")) - 1]
        machine.restore(known.snapshot)
        if not known.made:
            seed_match(machine.words, self.seed)
        status = known.status
        for count, move in enumerate(self.moves[known.made : made], known.made + 1):
            if move != BEGAN:
                make_move(machine.words, machine.fixed, move)
            machine[Head.WATCH_CHANCE] = count in self._outcomes
            status = machine.run()
            for index in self._outcomes.get(count, ()):
                machine[Head.FORCED] = index + 1
                status = machine.run()
            self._note_spare(count, machine, status, made)
        return status

    def journal(self) -> Journal:
        """All that has happened. The moves that are not yet written are made again, on another machine."""
        if self._journal is None:
            self._journal = Journal()
        if (written := len(self._lengths) - 1) < len(self.moves):
            machine = Machine.blank(self.program)
            self.restore(machine, written)
            for count, move in enumerate(self.moves[written:], written + 1):
                journal = Journal()
                if move != BEGAN:
                    question, option = addresses_in(machine.words, machine.fixed, move)
                    answer(OpenQuestion(machine, question), option, journal)
                status = advance(machine, journal, as_sampled)
                self._write(journal)
                self._note_spare(count, machine, status, len(self.moves))
        return self._journal

    def log(self, seat: int | None) -> tuple[str, ...]:
        entries, (read, lines) = self.journal().log, self._logs.get(seat, (0, ()))
        if read < len(entries):
            lines += tuple(line for entry in entries[read:] if (line := entry.for_seat(seat)) is not None)
            self._logs[seat] = len(entries), lines
        return lines

    def copy(self) -> "Past":
        other = copy(self)
        other.moves, other._checkpoints = self.moves.copy(), self._checkpoints.copy()
        other._lengths, other._logs = self._lengths.copy(), self._logs.copy()
        other._outcomes = self._outcomes.copy()
        other._journal = self._journal and self._journal.copy()
        return other

    def moments(self) -> list[Moment] | None:
        """Every move from the start, or None if the rules alone did not lead here."""
        first, log, machine = int(bool(self._retold)), self.journal().log, Machine.blank(self.program)
        if not {EDITED, STAGED}.isdisjoint(self.moves[first:]):
            return None
        moments = list(self._retold)
        for made, move in enumerate(self.moves[first:], first + 1):
            status, told = (
                self.restore(machine, made),
                slice(self._lengths[made - 1][1], self._lengths[made][1]),
            )
            moments.append(Moment(move, machine.snapshot(), status, log[told]))
        return moments

    def cut_off(self, machine: Machine, status: Status, seat: int, retold: Sequence[Moment]) -> "Past":
        """A past that starts with the machine as it stands. Its log is the retold one, or what the seat has read."""
        log = [entry for moment in retold for entry in moment.log]
        if not retold:
            log = [
                LogEntry(e.public, {seat: e.private.get(seat, e.public)}, e.faults)
                for e in self.journal().log
            ]
        other = Past(self.program, self.seed, self._checkpoints[0])
        other._retold = retold
        other.add(STAGED, Journal(log=log), machine, status, by_hand=True)
        return other

    def _write(self, journal: Journal) -> None:
        assert self._journal
        self._lengths.append(self._journal.extend(journal, self._lengths[-1]))

    def _note_spare(self, made: int, machine: Machine, status: Status, latest: int) -> None:
        if made > self._checkpoints[-1].made and _is_worth_keeping(made, latest):
            self._note(Checkpoint(made, machine.snapshot(), status, is_spare=True))

    def _note(self, checkpoint: Checkpoint) -> None:
        if checkpoint.is_spare:
            latest = checkpoint.made
            self._checkpoints = [
                kept
                for kept in self._checkpoints
                if not kept.is_spare or _is_worth_keeping(kept.made, latest)
            ]
        self._checkpoints.append(checkpoint)
