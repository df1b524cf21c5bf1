"""One playing of a game: its options and choices, views, undo and copies."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.dsl.diagnostics import suggest
from rulewright.dsl.files import CallError
from rulewright.dsl.model import Setting
from rulewright.dsl.tree import Routine
from rulewright.dsl.types import LARGEST_NUMBER, NUMBER, YES_NO, Thing, Type, spoken
from rulewright.engine import records
from rulewright.engine.board_views import board_view
from rulewright.engine.bots import bot_named, suggestion
from rulewright.engine.decisions import Decision, OpenQuestion, Option, questions_of
from rulewright.engine.editing import make_edit
from rulewright.engine.explanations import Explanation, explain
from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.narration import TraceLine, log_picks, picks_in_words, trace_line
from rulewright.engine.positions import position_key
from rulewright.engine.redealing import redeal
from rulewright.engine.stepping import Edit, Fate, Journal, Picked, Step, advance, as_sampled
from rulewright.engine.views import Observer, Outcome, View, outcome_of, phases_of
from rulewright.engine.vm import questions
from rulewright.engine.vm.memory import Ask, Head, Status
from rulewright.engine.wording import ALL_SEEING, SPECTATOR, Wording, stable_name, viewer_of

if TYPE_CHECKING:
    from rulewright.engine.game import Game


class IllegalChoice(ValueError):
    """That is not on offer to that seat now. The match is unchanged."""


@dataclass(frozen=True)
class Moment:
    """The match at a decision, and what happened since the one before."""

    snapshot: Snapshot
    status: Status
    journal: Journal


class Match:
    """Made by `Game.start`. Seats count from 1, and a seat of None is a spectator.

    If the rules fail after a choice, that raises a ContentError and leaves the match as it was.
    """

    def __init__(
        self, game: "Game", machine: Machine, seed: int, settings: dict[str, Setting], tracing: bool
    ) -> None:
        self.game, self.machine, self.seed, self.settings, self.tracing = (
            game,
            machine,
            seed,
            settings,
            tracing,
        )
        self.players = machine[Head.PLAYER_COUNT]
        # Any referees sit after the players.
        self.seats = len(machine.seats)
        self.fate: Fate = as_sampled
        # Each version of the rules that the match has been played under, or none if it cannot be saved.
        self.revisions = [records.Revision(0, game.checked.files)]
        self._history = [Moment(machine.snapshot(), Status.HALTED, Journal())]
        self._decisions: dict[int, Decision] = {}
        # What had happened when the rules last failed, for tools to show with the fault.
        self.interrupted: Journal | None = None

    # Choosing

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that have yet to answer. There are several only at a simultaneous choice."""
        return tuple(dict.fromkeys(asked.seat for asked in self._questions() if not asked.closed))

    def decision(self, seat: int | None = None) -> Decision | None:
        """What the seat is asked now, if anything. With no seat, it is the first that is waiting."""
        if (asked := self.question(seat)) is None:
            return None
        if asked.address not in self._decisions:
            self._decisions[asked.address] = asked.decision()
        return self._decisions[asked.address]

    def options(self, seat: int | None = None) -> tuple[Option, ...]:
        decision = self.decision(seat)
        return decision.options if decision else ()

    def choose(self, option: Option) -> None:
        asked, offered = self.question(option.seat), self.options(option.seat)
        if asked is None or option not in offered:
            raise IllegalChoice(f"`{option.label}` is not on offer to seat {option.seat} now.")
        self.pick(asked, offered.index(option))

    def suggest(self, bot: str = "guided", seat: int | None = None) -> Option:
        """What the bot would pick for the seat. It is the same each time that it is asked."""
        if (asked := self.question(seat)) is None:
            raise IllegalChoice(
                "Nobody is asked anything now." if seat is None else f"Seat {seat} is not asked anything now."
            )
        option = suggestion(self.machine, asked.address, bot_named(bot))
        addresses = [candidate.address for candidate in asked.candidates]
        return self.options(asked.seat)[addresses.index(option)]

    def has_secrets(self, seat: int) -> bool:
        """Whether the seat knows anything that a spectator does not. If so, skipping its forced choice can tell."""
        own, public = Wording(self.machine, self._viewer(seat)), Wording(self.machine, SPECTATOR)
        layout = self.machine.layout
        return any(
            (own.knows(piece.value) and not public.knows(piece.value))
            or any(f.seen_by == "owner" and own.sees(f, piece.value) for f in piece.kind.fields.values())
            for piece in (*layout.players, *layout.components)
        )

    # Looking

    @property
    def outcome(self) -> Outcome | None:
        """None until the game ends."""
        return outcome_of(self.machine)

    def view(self, seat: int | None = None, *, brief: bool = False) -> View:
        """A `brief` one is quicker, as it only names what lies in piles and in zones that the table leaves out."""
        viewer, options = self._viewer(seat), self.options(seat) if brief and seat else ()
        offered = {thing for option in options for thing in option.things}
        observer = Observer(Wording(self.machine, viewer), offered if brief else None)
        table, seats = self.machine.layout.table, observer.seats()
        grids = (board for board in self.game.checked.manifest.boards.values() if board.drawing)
        return View(
            seat,
            phases_of(self.machine),
            observer.start_player(),
            observer.fields(table),
            observer.zones(table),
            tuple(board_view(board, observer.wording) for board in grids),
            seats[: self.players],
            seats[self.players :],
            tuple(asked.seat for asked in self._questions()),
            None if seat is None else self.decision(seat),
            self.log(seat),
            self.outcome,
        )

    def log(self, seat: int | None = None) -> tuple[str, ...]:
        lines = (entry.for_seat(seat) for moment in self._history for entry in moment.journal.log)
        return tuple(line for line in lines if line is not None)

    def whole_log(self) -> tuple[str, ...]:
        """All that any seat was told, for reading once the match is over."""
        return tuple(line for m in self._history for entry in m.journal.log for line in entry.in_full())

    @property
    def trace(self) -> list[TraceLine]:
        """All that happened, secrets included, if the match was started with `trace=True`."""
        return [line for moment in self._history for line in moment.journal.trace]

    @property
    def steps(self) -> list[Step]:
        """Every choice and outcome of chance so far, secrets included."""
        return [step for moment in self._history for step in moment.journal.steps]

    def explain(self, value: str, *arguments: str | int, seat: int | None = None) -> Explanation:
        """Takes a value apart, as the seat knows it. Name players and components by their ids in the view."""
        values = self.game.checked.values
        if value not in values:
            raise CallError(f"There is no value called `{value}`. {suggest(value, values)}".strip())
        parameters, wording = values[value].parameters, Wording(self.machine, self._viewer(seat))
        if len(arguments) != len(parameters):
            raise CallError(f"`{value}` takes: {', '.join(p.name for p in parameters) or 'nothing'}.")
        words = [
            self._word(given, wanted.type, wording)
            for given, wanted in zip(arguments, parameters, strict=True)
        ]
        return explain(self.machine, values[value], words, wording.viewer)

    def broken_invariants(self) -> list[Routine]:
        wording = Wording(self.machine, ALL_SEEING)
        return [rule for rule in self.game.checked.invariants.values() if not wording.evaluate(rule, ())]

    def position(self) -> bytes:
        """Equal for two matches of one game that stand alike, whatever their seeds and pasts."""
        return position_key(self.machine)

    # Copying and going back

    @property
    def choices_made(self) -> int:
        return sum(isinstance(m.journal.steps[0], Picked) for m in self._history if m.journal.steps)

    def edit(self, change: Edit) -> None:
        """Makes a change by hand. The open choice is asked afresh, so picks that it has so far are dropped."""
        if (asked := self.question()) is None:
            raise CallError("Nothing can be changed by hand once the match is over.")

        def make(journal: Journal) -> None:
            journal.steps.append(change)
            journal.log.append(make_edit(self.machine, change))
            self.machine.jump_to(asked.site.rebuild.address, self.machine[Head.FP])

        self._go_on(make)

    def undo(self) -> None:
        """Takes back the last choice or edit, and with it the random state."""
        steps = self._history[-1].journal.steps
        if not steps or not isinstance(steps[0], Picked | Edit):
            raise IllegalChoice("There is no choice to take back.")
        self._history.pop()
        self._rewind()

    def clone(self) -> "Match":
        other = copy(self)
        other.machine, other._history, other._decisions = self.machine.copy(), list(self._history), {}
        return other

    def redealt(self, seat: int, seed: int) -> "Match":
        """A match that the seat cannot tell from this one. It has no past to undo or save."""
        self._viewer(seat)
        other = self.clone()
        other.machine, other.revisions = redeal(self.machine, seat, seed), []
        log = [entry for moment in self._history for entry in moment.journal.log]
        other._history = [Moment(other.machine.snapshot(), self._history[-1].status, Journal(log=log))]
        return other

    def save(self, path: str | Path) -> None:
        """Writes the match with its game's source. It replaces an earlier save, but no other file."""
        records.write_record(self.record(), Path(path))

    def record(self) -> records.Record:
        if not self.revisions:
            raise CallError("This match was not played from the start, so it cannot be saved.")
        steps = self.steps
        revisions = [records.Revision(min(r.from_step, len(steps)), r.files) for r in self.revisions]
        return records.Record(self.seed, self.players, self.settings, revisions, steps)

    # For tools that drive a match, such as scenarios and replays

    def question(self, seat: int | None = None) -> OpenQuestion | None:
        return next((q for q in self._questions() if not q.closed and seat in (None, q.seat)), None)

    def pick(self, asked: OpenQuestion, index: int) -> None:
        """Picks one of an open question's candidates."""

        def answer(journal: Journal) -> None:
            journal.steps.append(Picked(asked.seat, asked.question.name, asked.names()[index]))
            questions.pick(self.machine.state, asked.address, asked.candidates[index].address)
            if self.machine[asked.address + Ask.CLOSED]:
                journal.log.append(log_picks(asked))
                if self.tracing and asked.picked():
                    text = picks_in_words(asked, Wording(self.machine, ALL_SEEING))
                    journal.trace.append(trace_line(self.machine, text, asked.question.span))

        self._go_on(answer)

    def begin(self) -> None:
        self._go_on(lambda _: self.machine.jump_to(self.machine.program.play))

    def perform(self, routine: Routine, arguments: Sequence[int]) -> None:
        """Runs an event or steps in place of whatever was under way, up to its first choice or its end."""
        self.revisions = []
        self._go_on(lambda _: self.machine.call(routine, arguments))

    def _go_on(self, start: Callable[[Journal], None]) -> None:
        journal = self.interrupted = Journal()
        try:
            start(journal)
            status = advance(self.machine, journal, self.fate, self.tracing)
        except BaseException:
            self._rewind()
            raise
        self.interrupted = None
        self._history.append(Moment(self.machine.snapshot(), status, journal))
        self._decisions = {}

    def _rewind(self) -> None:
        self.machine.restore(self._history[-1].snapshot)
        self._decisions = {}

    def _questions(self) -> list[OpenQuestion]:
        return list(questions_of(self.machine)) if self._history[-1].status == Status.CHOICE else []

    def _viewer(self, seat: int | None) -> int:
        if seat is not None and not 1 <= seat <= self.seats:
            raise CallError(f"There is no seat {seat}. Seats go from 1 to {self.seats}.")
        return viewer_of(seat)

    def _word(self, given: str | int, wanted: Type, wording: Wording) -> int:
        layout = self.machine.layout
        if wanted == NUMBER and isinstance(given, int) and abs(given) <= LARGEST_NUMBER:
            return given
        words = [
            p.value for p in layout.pieces.values() if Thing(p.kind.name) == wanted and wording.knows(p.value)
        ]
        words += [layout.words[word] for word in getattr(wanted, "members", ())] + [0, 1] * (wanted == YES_NO)
        for word in words:
            if stable_name(self.machine, word, wanted) == given:
                return word
        raise CallError(f"`{given}` is not {spoken(wanted)} that this seat knows.")
