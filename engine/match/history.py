"""The moves of a match. They fix all the rest, so its log, steps and trace are written by making them again."""

from bisect import bisect_right
from collections.abc import Sequence
from copy import copy
from operator import attrgetter
from typing import NamedTuple

from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.match.running import Journal, Moment, Pick, Stop, advance, answer
from rulewright.engine.stepping import Edit, Fate, as_sampled
from rulewright.engine.view.log import LogEntry
from rulewright.engine.vm.memory import Status

# The moves between the latest checkpoints. It is a power of two.
SPACING = 16


class Move(NamedTuple):
    """What takes a match to its next decision: a pick, a run from a `start` that was set by hand, or else plain play.

    `edit` is the change that gave the start, with its log line. If a fate settled chance, `outcomes` has each index.
    """

    pick: Pick | None = None
    start: Snapshot | None = None
    edit: tuple[Edit, LogEntry] | None = None
    outcomes: list[int] | None = None
    stop: Stop | None = None

    def make(self, machine: Machine, journal: Journal | None, fate: Fate) -> Status:
        if self.start:
            machine.restore(self.start)
        if self.edit and journal:
            journal.steps.append(self.edit[0])
            journal.log.append(self.edit[1])
        if self.pick:
            answer(machine, self.pick, journal)
        return advance(machine, journal, fate, self.stop)

    def make_again(self, machine: Machine, journal: Journal | None) -> Status:
        """A move that its fate broke off raises StopIteration at that point."""
        outcomes = iter(self.outcomes or ())
        return self.make(machine, journal, as_sampled if self.outcomes is None else lambda _: next(outcomes))


class Checkpoint(NamedTuple):
    """The match after so many moves."""

    made: int
    snapshot: Snapshot
    status: Status


def _is_worth_keeping(made: int, latest: int) -> bool:
    """Checkpoints lie twice as far apart when twice as old, so a long match has hardly more than a short one."""
    roundness = made & -made
    return made in (0, latest) or (roundness >= SPACING and latest - made < 2 * roundness)


class History:
    """It starts from the machine as it stands. `is_traced` and `is_strict` say how moves are written."""

    def __init__(self, machine: Machine, status: Status, *, is_traced: bool = False) -> None:
        self.program, self.aliases = machine.program, machine.aliases
        self.is_traced = self.is_strict = is_traced
        self.moves, self.picks = list[Move](), 0
        self.checkpoints = [Checkpoint(0, machine.snapshot(), status)]
        # What led to the first checkpoint, or None if the rules alone did not.
        self._earlier: Sequence[Moment] | None = ()
        # If it starts where edited rules took over: the history until then, and the last ticket that was given out.
        self.before: tuple[History, int] | None = None
        # All that is written of the first moves, and how much of it there was after each of them.
        self._journal, self._lengths = Journal(), [(0, 0, 0)]
        # Each seat's log, with the number of entries that it was made from.
        self._logs: dict[int | None, tuple[int, tuple[str, ...]]] = {}

    def add(self, move: Move) -> None:
        self.moves.append(move)
        self.picks += move.pick is not None

    def keep_first(self, made: int) -> None:
        """Forgets the moves after so many."""
        self.picks -= sum(move.pick is not None for move in self.moves[made:])
        del self.moves[made:], self._lengths[made + 1 :]
        self.checkpoints = [kept for kept in self.checkpoints if kept.made <= made]
        self._journal.cut(self._lengths[-1])
        self._logs = {seat: log for seat, log in self._logs.items() if log[0] <= len(self._journal.log)}

    def restore(self, machine: Machine, made: int) -> Status:
        """Puts the machine as it was after so many moves."""
        known = self.checkpoints[bisect_right(self.checkpoints, made, key=attrgetter("made")) - 1]
        machine.restore(known.snapshot)
        status = known.status
        for count, move in enumerate(self.moves[known.made : made], known.made + 1):
            status = move.make_again(machine, None)
            self._note(count, machine, status, made)
        return status

    def blank_journal(self) -> Journal:
        return Journal(is_traced=self.is_traced, is_strict=self.is_strict)

    def journal(self) -> Journal:
        """All that has happened. The moves that are not yet written are made again, on another machine."""
        if (written := len(self._lengths) - 1) < len(self.moves):
            machine = Machine.blank(self.program)
            machine.aliases = self.aliases
            self.restore(machine, written)
            for count, move in enumerate(self.moves[written:], written + 1):
                status = move.make_again(machine, journal := self.blank_journal())
                self._lengths.append(self._journal.extend(journal, self._lengths[-1]))
                self._note(count, machine, status, len(self.moves))
        return self._journal

    def log(self, seat: int | None) -> tuple[str, ...]:
        entries, (read, lines) = self.journal().log, self._logs.get(seat, (0, ()))
        if read < len(entries):
            lines += tuple(line for entry in entries[read:] if (line := entry.for_seat(seat)) is not None)
            self._logs[seat] = len(entries), lines
        return lines

    def copy(self) -> "History":
        other = copy(self)
        other.moves, other.checkpoints = self.moves.copy(), self.checkpoints.copy()
        other._journal, other._lengths, other._logs = (
            self._journal.copy(),
            self._lengths.copy(),
            self._logs.copy(),
        )
        return other

    def moments(self) -> list[Moment] | None:
        """Every move from the start, or None if the rules alone did not lead here."""
        if self._earlier is None or any(move.start for move in self.moves):
            return None
        moments, log, machine = list(self._earlier), self.journal().log, Machine.blank(self.program)
        self.restore(machine, 0)
        for made, move in enumerate(self.moves):
            status, told = (
                move.make_again(machine, None),
                log[self._lengths[made][1] : self._lengths[made + 1][1]],
            )
            moments.append(Moment(move.pick, machine.snapshot(), status, told))
        return moments

    def cut_off(self, machine: Machine, status: Status, seat: int, earlier: Sequence[Moment]) -> "History":
        """A history that starts with a new deal. Its log is that of the `earlier` moves, or what the seat has read."""
        log = [entry for moment in earlier for entry in moment.log]
        if not earlier:
            log = [
                LogEntry(e.public, {seat: e.private.get(seat, e.public)}, e.faults)
                for e in self.journal().log
            ]
        other = History(machine, status, is_traced=self.is_traced)
        other.is_strict, other._earlier = self.is_strict, earlier or None
        other._journal, other._lengths = Journal(log=log), [(0, len(log), 0)]
        return other

    def continued(self, machine: Machine, status: Status, told: Sequence[LogEntry], ticket: int) -> "History":
        """A history that goes on from this one, on a machine with other rules. This one must not change again."""
        other = History(machine, status, is_traced=self.is_traced)
        other.is_strict, other.picks, other._earlier = self.is_strict, self.picks, None
        other.before, other._journal = (self, ticket), self.journal().copy()
        other._lengths = [other._journal.extend(Journal(log=list(told)), self._lengths[-1])]
        return other

    def _note(self, made: int, machine: Machine, status: Status, latest: int) -> None:
        if made > self.checkpoints[-1].made and _is_worth_keeping(made, latest):
            kept = [each for each in self.checkpoints if _is_worth_keeping(each.made, made)]
            self.checkpoints = [*kept, Checkpoint(made, machine.snapshot(), status)]
