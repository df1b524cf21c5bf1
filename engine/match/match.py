"""One playing of a game: its views, bots, edits, copies and saves. progress.py has its choices."""

from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.dsl.diagnostics import CallError, suggest
from rulewright.dsl.model.tree import Routine
from rulewright.dsl.model.types import LARGEST_NUMBER, NUMBER, YES_NO, Thing, Type, spoken
from rulewright.engine.bots.dealing.redealing import lingering_in, redeal
from rulewright.engine.bots.dealing.sightings import Trail, trail_of
from rulewright.engine.bots.names import bot_named, suggestion
from rulewright.engine.machine import Machine
from rulewright.engine.match import saves as records
from rulewright.engine.match.editing import make_edit
from rulewright.engine.match.history import Move
from rulewright.engine.match.progress import IllegalChoice, Progress
from rulewright.engine.positions import position_key
from rulewright.engine.stepping import Edit, Step
from rulewright.engine.view.boards import board_view
from rulewright.engine.view.explanations import Explanation, explain
from rulewright.engine.view.log import TraceLine
from rulewright.engine.view.options import Option
from rulewright.engine.view.views import Observer, View, phases_of
from rulewright.engine.view.wording import ALL_SEEING, SPECTATOR, Wording, viewer_of
from rulewright.engine.vm.chance import seed_match
from rulewright.engine.vm.memory import Head

if TYPE_CHECKING:
    from rulewright.engine.game import Game, Opening


class Match(Progress):
    """Made by `Game.start`. Seats count from 1, and a seat of None is a spectator.

    If the rules fail after a choice, that raises a ContentError and leaves the match as it was.
    """

    def __init__(self, game: "Game", opening: "Opening", seed: int, tracing: bool) -> None:
        machine = Machine.restored(game.program, opening.snapshot)
        seed_match(machine.words, seed)
        super().__init__(machine, tracing)
        self.game, self._opening = game, opening.snapshot
        self.seed, self.settings = seed, opening.settings.copy()
        # Any referees sit after the players.
        self.players, self.seats = opening.players, opening.seats
        # Each version of the rules that the match has been played under, or none if it cannot be saved.
        self.revisions = [opening.revision]

    def suggest(self, bot: str = "guided", seat: int | None = None) -> Option:
        """What the bot would pick for the seat. It is the same each time that it is asked."""
        if (asked := self.question(seat)) is None:
            raise IllegalChoice(
                "Nobody is asked anything now." if seat is None else f"Seat {seat} is not asked anything now."
            )
        named = bot_named(bot)
        trail = self.trail(asked.seat) if named.effort and len(asked.candidates) > 1 else None
        address = suggestion(self.machine, asked.address, named, trail)
        return self.options(asked.seat)[asked.addresses.index(address)]

    def trail(self, seat: int) -> Trail | None:
        """All that the seat has seen, if a new deal of this game needs that and the match has it."""
        program = self.game.program
        moments = self.history.moments() if lingering_in(program) else None
        return trail_of(Machine.blank(program), self._opening, moments, seat) if moments else None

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

    def view(self, seat: int | None = None, *, brief: bool = False) -> View:
        """A `brief` one is quicker, as it only names what lies in piles and in zones that the table leaves out."""
        wording = Wording(self.machine, self._viewer(seat))
        asked = self.question(seat) if brief and seat else None
        offered = {t for option in asked.candidates for t in option.known_things(wording)} if asked else set()
        observer = Observer(wording, offered if brief else None)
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
        return self.history.log(seat)

    def whole_log(self) -> tuple[str, ...]:
        """All that any seat was told, for reading once the match is over."""
        return tuple(line for entry in self.history.journal().log for line in entry.in_full())

    @property
    def trace(self) -> list[TraceLine]:
        """All that happened, secrets included, if the match was started with `trace=True`."""
        return self.history.journal().trace.copy() if self.tracing else []

    @property
    def steps(self) -> list[Step]:
        """Every choice and outcome of chance so far, secrets included."""
        return self.history.journal().steps.copy()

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

    def true_id(self, shown: str, seat: int | None = None) -> str:
        """What saves, steps and edits call the thing that has this id in the seat's view. Only a copy's can differ."""
        wording, design = Wording(self.machine, self._viewer(seat)), shown.partition("#")[0]
        copies = (
            piece for piece in self.machine.layout.pieces.values() if piece.card and piece.card.id == design
        )
        return next((piece.name for piece in copies if wording.id_of(piece.value) == shown), shown)

    def broken_invariants(self) -> list[Routine]:
        wording = Wording(self.machine, ALL_SEEING)
        return [rule for rule in self.game.checked.invariants.values() if not wording.evaluate(rule, ())]

    def position(self) -> bytes:
        """Equal for two matches of one game that stand alike, whatever their seeds and pasts."""
        return position_key(self.machine)

    # Copying and going back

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

    def clone(self) -> "Match":
        other = copy(self)
        other.machine, other.history, other._offers = (
            self.machine.copy(),
            self.history.copy(),
            self._offers.copy(),
        )
        return other

    def redealt(self, seat: int, seed: int) -> "Match":
        """A match that the seat cannot tell from this one. It has no past to undo or save."""
        self._viewer(seat)
        other = copy(self)
        other.machine, retold = redeal(self.machine, seat, seed, self.trail(seat))
        other.history = self.history.cut_off(other.machine, self.status, seat, retold)
        other.revisions, other._offers = [], {}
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

    def perform(self, routine: Routine, arguments: Sequence[int]) -> None:
        """Runs an event or steps in place of whatever was under way, up to its first choice or its end."""
        self.revisions = []
        self.machine.call(routine, arguments)
        self._make(Move(start=self.machine.snapshot()))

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
            if wording.id_of(word, wanted) == given:
                return word
        raise CallError(f"`{given}` is not {spoken(wanted)} that this seat knows.")
