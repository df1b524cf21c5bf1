"""How a match gets from one decision to the next, and back."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from rulewright.dsl.diagnostics import CallError, ContentError
from rulewright.dsl.model.tree import Routine
from rulewright.engine.machine import Machine
from rulewright.engine.match.editing import make_edit
from rulewright.engine.match.history import History, Move
from rulewright.engine.match.running import Journal, Stop
from rulewright.engine.stepping import Chance, Edit, Fate, as_sampled
from rulewright.engine.view.decisions import Offer, OpenQuestion, questions_of
from rulewright.engine.view.options import Decision, Option, unread_options
from rulewright.engine.view.views import Outcome, outcome_of
from rulewright.engine.vm.memory import Head, Status


class IllegalChoice(ValueError):
    """That is not on offer to that seat now. The match is unchanged."""


class Progress:
    """A machine and its history. A tool may change the machine by hand, but only a move with a `start` keeps that."""

    def __init__(self, machine: Machine, tracing: bool) -> None:
        self.machine, self.tracing = machine, tracing
        self.history, self.status = History(machine, Status.HALTED, is_traced=tracing), Status.HALTED
        self.fate: Fate = as_sampled
        # Where a tool wants the next moves to pause. `go_on` ends the pause.
        self.stop: Stop | None = None
        # None until the game ends.
        self.outcome: Outcome | None = None
        # What had happened when the rules last failed, for tools to show with the fault.
        self.interrupted: Journal | None = None
        # By the address of their question, those that have been handed out at this decision.
        self._offers: dict[int, tuple[Offer, tuple[Option, ...]]] = {}

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that have yet to answer. There are several only at a simultaneous choice."""
        return tuple({asked.seat: None for asked in self._questions() if not asked.closed})

    @property
    def choices_made(self) -> int:
        return self.history.picks

    def decision(self, seat: int | None = None) -> Decision | None:
        """What the seat is asked now, if anything. With no seat, it is the first that is waiting."""
        asked = self.question(seat)
        return asked.decision(self._offer(asked)[0].worded()) if asked else None

    def options(self, seat: int | None = None) -> tuple[Option, ...]:
        """They are worded when one is first read, as they stood at this decision."""
        asked = self.question(seat)
        return self._offer(asked)[1] if asked else ()

    def choose(self, option: Option) -> None:
        # Comparing options would word them.
        for offer, options in self._offers.values():
            for offered, address in zip(options, offer.addresses, strict=True):
                if offered is option:
                    return self._make(Move((offer.question, address)))
        asked = self.question(option.seat)
        if not asked or option not in (options := self._offer(asked)[0].worded()):
            raise IllegalChoice(f"`{option.label}` is not on offer to seat {option.seat} now.")
        return self.pick(asked, options.index(option))

    def edit(self, change: Edit) -> None:
        """Makes a change by hand. The open choice is asked afresh, so picks that it has so far are dropped."""
        if (asked := self.question()) is None:
            raise CallError("Nothing can be changed by hand once the match is over.")
        try:
            line = make_edit(self.machine, change)
        except BaseException:
            self._go_back_to(len(self.history.moves))
            raise
        self.machine.jump_to(asked.site.rebuild.address, self.machine[Head.FP])
        self._make(Move(start=self.machine.snapshot(), edit=(change, line)))

    def undo(self, count: int = 1) -> None:
        """Takes back the last choice or edit, or so many of them, and with that the random state."""
        kept = len(moves := self.history.moves) - count
        if not 0 <= kept <= len(moves) or not all(move.pick or move.edit for move in moves[kept:]):
            some = "is no choice" if count == 1 else f"are not {count} choices"
            raise IllegalChoice(f"There {some} to take back.")
        self._go_back_to(kept)

    @property
    def is_strict(self) -> bool:
        return self.history.is_strict

    def make_strict(self) -> None:
        """From here on, a log line that cannot be worded fails its choice. If there is one already, this raises it."""
        self.history.log(None)
        self.history.is_strict = True

    # For tools that drive a match, such as scenarios and replays

    def question(self, seat: int | None = None) -> OpenQuestion | None:
        for asked in self._questions():
            if not asked.closed and seat in (None, asked.seat):
                return asked
        return None

    def pick(self, asked: OpenQuestion, index: int) -> None:
        """Picks one of an open question's candidates."""
        self._make(Move((asked.address, asked.candidates[index].address)))

    def begin(self) -> None:
        self._make(Move())

    def perform(self, routine: Routine, arguments: Sequence[int]) -> None:
        """Runs an event or steps in place of whatever was under way, up to its first choice or its end."""
        self.machine.call(routine, arguments)
        self.go_on()

    def go_on(self) -> None:
        """From the machine as it stands, with any changes that a tool has made to it."""
        self._make(Move(start=self.machine.snapshot()))

    def _questions(self) -> Iterable[OpenQuestion]:
        return questions_of(self.machine) if self.status == Status.CHOICE else ()

    def _offer(self, asked: OpenQuestion) -> tuple[Offer, tuple[Option, ...]]:
        if asked.address not in self._offers:
            offer = Offer(asked)
            self._offers[asked.address] = offer, unread_options(offer.worded, len(offer.addresses))
        return self._offers[asked.address]

    def _make(self, move: Move) -> None:
        made, fate, self.interrupted = len(self.history.moves), self.fate, None
        if self.stop:
            move = move._replace(stop=self.stop)
        if fate is not as_sampled:
            move, fate = _noting_outcomes(move, fate)
        try:
            status = move.make(self.machine, None, fate)
            self.history.add(move)
            if self.history.is_strict:
                self.history.journal()
        except BaseException as error:
            self._go_back_to(made)
            if isinstance(error, Exception):
                self._write_interrupted(move)
            raise
        self._arrive(status)

    def _write_interrupted(self, move: Move) -> None:
        """In writing, a strict match can meet a faulty line before the fault that stopped it. That one is raised."""
        self.interrupted = self.history.blank_journal()
        try:
            with suppress(StopIteration):
                move.make_again(self.machine, self.interrupted)
        except ContentError as first:
            raise first from None
        finally:
            self._go_back_to(len(self.history.moves))

    def _go_back_to(self, made: int) -> None:
        self.history.keep_first(made)
        self._arrive(self.history.restore(self.machine, made))

    def _arrive(self, status: Status) -> None:
        self.status, self.outcome, self._offers = status, outcome_of(self.machine), {}


def _noting_outcomes(move: Move, fate: Fate) -> tuple[Move, Fate]:
    """The move with a list of outcomes, and a fate that fills it."""
    outcomes: list[int] = []

    def noting(chance: Chance) -> int:
        outcomes.append(fate(chance))
        return outcomes[-1]

    return move._replace(outcomes=outcomes), noting
