"""How a match gets from one decision to the next, and back.

A quick match makes each choice in one compiled call, and leaves its past to be written later. Any other writes
everything down as it happens, which tracing, strictness and a fate need. Both find their options in the game's table
and keep few checkpoints, unless a tool may change the machine by hand.
"""

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from rulewright.engine.machine import Machine
from rulewright.engine.match.history import BEGAN, STAGED, Past
from rulewright.engine.match.option_table import OptionTable, Readers
from rulewright.engine.stepping import Fate, Journal, advance, answer, as_sampled
from rulewright.engine.view.decisions import Offer, OpenQuestion, questions_of
from rulewright.engine.view.options import Decision, Option
from rulewright.engine.view.views import Outcome
from rulewright.engine.vm.memory import FIRST_FAULT, Status
from rulewright.engine.vm.sheet import LIST, addresses_in, move_of

if TYPE_CHECKING:
    from rulewright.engine.game import Game

# Stands for a report when someone is asked, but the sheet does not hold the first open question.
UNLISTED = 0
NO_READERS: Readers = {}


class IllegalChoice(ValueError):
    """That is not on offer to that seat now. The match is unchanged."""


class Progress:
    """`choose` and `options` are all that a loop over a quick match calls, so they are written out flat."""

    def __init__(self, game: "Game", machine: Machine, past: Past, tracing: bool) -> None:
        self.game, self.machine, self.tracing, self._past = game, machine, tracing, past
        # None until the game ends.
        self.outcome: Outcome | None = None
        # What had happened when the rules last failed, for tools to show with the fault.
        self.interrupted: Journal | None = None
        # Whether a log line that cannot be worded fails the move, as against the reading of the log.
        self.is_strict = True
        self._fate: Fate = as_sampled
        self._is_quick, self._by_hand = False, True
        self._table: OptionTable | None = None
        self._readers = NO_READERS
        # As vm/stepper.py gives it, so it is negative while nobody is asked anything.
        self._report = -1
        # The first open question's options, if they were read off the sheet.
        self._offered: tuple[Option, ...] = ()
        self._offers: dict[int, Offer] | None = None

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that have yet to answer. There are several only at a simultaneous choice."""
        return tuple({asked.seat: None for asked in self._questions() if not asked.closed})

    def decision(self, seat: int | None = None) -> Decision | None:
        """What the seat is asked now, if anything. With no seat, it is the first that is waiting."""
        if (asked := self.question(seat)) is None:
            return None
        offer = self._offer(asked)
        offer.decision = offer.decision or asked.decision(offer.options)
        return offer.decision

    def options(self, seat: int | None = None) -> tuple[Option, ...]:
        if seat is None:
            try:
                read, page = self._readers[self._report]
                offered: tuple[Option, ...] = itemgetter(*read(self._sheet))(page) if read else page
                self._offered = offered
                return offered
            except KeyError:
                if self._table and self._report > UNLISTED:
                    self._offered = self._table.known(self._sheet, self._report)
                if self._offered:
                    return self._offered
        asked = self.question(seat)
        return self._offer(asked).options if asked else ()

    def choose(self, option: Option) -> None:
        move = 0
        for offered in self._offered:
            if offered is option:
                break
            move += 1
        else:
            move = self._move_for(option)
            if not self._is_quick:
                return self._pick(move)
        step = self._step
        try:
            self._report = report = step(self._code, self._fixed, self._state, self._memo, self._lines, move)
            self._offered, self._offers, self.interrupted = (), None, None
            if report > 0:
                self._past.moves.append(move)
            else:
                self._stop(move)
        except BaseException:
            self._rewind()
            raise
        return None

    def undo(self, count: int = 1) -> None:
        """Takes back the last choice or edit, or so many of them, and with that the random state."""
        moves = self._past.moves
        if not 0 <= count <= len(moves) or not {BEGAN, STAGED}.isdisjoint(moves[len(moves) - count :]):
            some = "is no choice" if count == 1 else f"are not {count} choices"
            raise IllegalChoice(f"There {some} to take back.")
        for _ in range(count):
            self._past.take_back()
        self._rewind()

    def make_strict(self) -> None:
        """From here on, a log line that cannot be worded fails its choice. If there is one already, this raises it."""
        self._past.log(None)
        self.is_strict = True
        self._slow_down()

    # For tools that drive a match, such as scenarios and replays

    @property
    def fate(self) -> Fate:
        return self._fate

    @fate.setter
    def fate(self, fate: Fate) -> None:
        self._fate = fate
        self._slow_down()

    def go_quickly(self) -> None:
        """Leaves chance to the seed from here on. The caller must not change the machine by hand after this."""
        self._fate, self._is_quick, self.is_strict = as_sampled, not self.tracing, self.tracing
        self._by_hand, self._offers = False, None

    def question(self, seat: int | None = None) -> OpenQuestion | None:
        for asked in self._questions():
            if not asked.closed and seat in (None, asked.seat):
                return asked
        return None

    def pick(self, asked: OpenQuestion, index: int) -> None:
        """Picks one of an open question's candidates."""
        option = asked.candidates[index].address
        self._go_on(move_of(asked.address, option), lambda journal: answer(asked, option, journal))

    def begin(self) -> None:
        if not self._is_quick:
            self._go_on(BEGAN, lambda _: self.machine.jump_to(self.machine.program.play))
            return
        self._join_table()
        self._report = self._order(-1 - self._past.seed)
        if self._report > 0:
            self._past.append(BEGAN)
        else:
            self._stop(BEGAN)

    def __getstate__(self) -> dict[str, Any]:
        """A copy finds the table again when it needs it, and has a sheet of its own."""
        borrowed = ("_step", "_code", "_fixed", "_state", "_memo", "_lines", "_sheet")
        own = {name: value for name, value in vars(self).items() if name not in borrowed}
        return own | self._apart_from_table()

    def _slow_down(self) -> None:
        vars(self).update(self._apart_from_table(), _is_quick=False)

    def _join_table(self) -> OptionTable:
        self._table = table = self.game.option_table()
        self._step, self._memo, self._readers = table.step, table.memo, table.readers
        self._code, self._fixed, self._state = table.program.code, table.program.fixed, self.machine.state
        self._lines = np.empty(table.sheet_length, np.int64)
        self._sheet = self._lines.data
        return table

    def _apart_from_table(self) -> dict[str, Any]:
        report = min(self._report, UNLISTED)
        return {"_table": None, "_readers": NO_READERS, "_report": report, "_offered": (), "_offers": None}

    def _offer(self, asked: OpenQuestion) -> Offer:
        if self._offers is None:
            self._offers = {}
        if asked.address not in self._offers:
            self._offers[asked.address] = asked.offer() if self._by_hand else self._look_up(asked)
        return self._offers[asked.address]

    def _look_up(self, asked: OpenQuestion) -> Offer:
        self._report = UNLISTED
        table = self._table if self._table and not self._table.is_full else self._join_table()
        return table.offer(asked, self._sheet, self._order(LIST + asked.address))

    def _order(self, order: int) -> int:
        return self._step(self._code, self._fixed, self._state, self._memo, self._lines, order)

    def _move_for(self, option: Option) -> int:
        if asked := self.question(option.seat):
            offer = self._offer(asked)
            for offered, move in zip(offer.options, offer.moves, strict=True):
                if offered.key == option.key and offered == option:
                    return move
        raise IllegalChoice(f"`{option.label}` is not on offer to seat {option.seat} now.")

    def _stop(self, move: int) -> None:
        """After a compiled call that left nobody asked anything."""
        if -self._report < FIRST_FAULT:
            self._past.append(move)
            self.outcome = self.game.outcome_of(self.machine)
            return
        # Made again in writing, it fails again, and leaves what happened on the way.
        self._rewind()
        if move == BEGAN:
            self._go_on(BEGAN, lambda _: None)
        else:
            self._pick(move)

    def _pick(self, move: int) -> None:
        question, option = addresses_in(self.machine.state, self.machine.fixed, move)
        self._go_on(move, lambda journal: answer(OpenQuestion(self.machine, question), option, journal))

    def _go_on(self, move: int, start: Callable[[Journal], None]) -> None:
        journal = self.interrupted = Journal(is_traced=self.tracing, is_strict=self.is_strict)
        try:
            start(journal)
            status = advance(self.machine, journal, self._fate)
            self._past.add(move, journal, self.machine, status, by_hand=self._by_hand)
        except BaseException:
            self._rewind()
            raise
        self.interrupted = None
        self._arrive(status)

    def _rewind(self) -> None:
        self._arrive(self._past.restore(self.machine, len(self._past.moves)))

    def _arrive(self, status: Status) -> None:
        self._report = UNLISTED if status == Status.CHOICE else -status
        self._offered, self._offers, self.outcome = (), None, self.game.outcome_of(self.machine)

    def _questions(self) -> Iterable[OpenQuestion]:
        return questions_of(self.machine) if self._report >= 0 else ()
