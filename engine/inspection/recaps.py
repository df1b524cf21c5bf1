"""What has happened since a seat last had a real choice, as positions that it can be shown one by one.

The rules may show, score and clear a result between two decisions, so the moves are made again with stops on the way.
A stop depends only on what the seat reads in its log, and on moves out of zones that everyone sees.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from numpy.typing import NDArray

from rulewright.dsl.phrases import times
from rulewright.engine.compiler.layout import Place
from rulewright.engine.compiler.marks import Mark, Moves
from rulewright.engine.compiler.program import Program
from rulewright.engine.game import Match
from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.match.running import Journal, Moment
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.view.log import LogEntry, things_moved
from rulewright.engine.view.totals import Total, totals_of
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm.memory import Rec, Status, at

# Of the log, for a seat that has not moved for long and for spectators.
MOST_LINES = 40


@dataclass(frozen=True, eq=False)
class Beat:
    """One position, with the `lines` that led to it.

    `swept` has the holder's id and the name of each zone that the rules are about to clear, and `outcome` the lines
    just before and after that. `gained` has each of the seat's private zones, with the names of what is new in it.
    `some_stay` if those zones are not left empty.
    """

    snapshot: Snapshot
    lines: tuple[str, ...] = ()
    swept: tuple[tuple[str, str], ...] = ()
    some_stay: bool = False
    outcome: tuple[str, ...] = ()
    gained: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @property
    def gains(self) -> list[str]:
        return [
            f"New in your {zone}: {', '.join(times(n, name) for name, n in Counter(names).items())}."
            for zone, names in self.gained
        ]

    @property
    def told(self) -> list[str]:
        """All that there is to read at it."""
        return [*self.lines, *self.gains] or ["Just before it was cleared away."]


class Told(NamedTuple):
    """What one move came to. It `starts` a recap if it was a real choice of the seat's."""

    move: object
    beats: list[Beat]
    starts: bool


class Recap:
    """Follows one seat through a match as that goes on, or goes back. It makes each move again only once."""

    def __init__(self, seat: int | None) -> None:
        self.seat = seat
        self._told: dict[int, Told] = {}

    def beats(self, match: Match) -> list[tuple[int, Beat]]:
        """Oldest first, each with the length that the seat's log had then."""
        moves, known, self._told = match.history.moves, self._told, {}
        found: list[tuple[int, Beat]] = []
        read = whole = len(match.log(self.seat))
        for made in reversed(range(len(moves))):
            told = known.get(made)
            self._told[made] = told = told if told and told.move is moves[made] else self._tell(match, made)
            for beat in reversed(told.beats):
                if whole - read >= MOST_LINES:
                    return found[::-1]
                found.append((read, beat))
                read -= len(beat.lines)
            if told.starts:
                break
        return found[::-1]

    def _tell(self, match: Match, made: int) -> Told:
        machine, move = Machine.blank(match.game.program), match.history.moves[made]
        match.history.restore(machine, made)
        asked = OpenQuestion(machine, move.pick[0]) if move.pick else None
        starts = bool(asked and asked.seat == self.seat and not asked.is_forced)
        watcher = _Watcher(Wording(machine, viewer_of(self.seat)), self.seat, is_deal=not (made or asked))
        move.make_again(machine, watcher)
        return Told(move, watcher.finish(), starts)

    def position(self, match: Match, read: int, beat: Beat) -> Match:
        """A match that stands still at the beat, to be looked at. It is in no phase, as one may name a hidden card."""
        then = match.clone()
        then.machine.restore(beat.snapshot)
        then.machine.jump_to(match.game.program.play)
        then.status, then.outcome = Status.HALTED, None
        log = [LogEntry(line) for line in match.log(self.seat)[:read]]
        past = [Moment(None, beat.snapshot, then.status, log)]
        then.history = match.history.cut_off(then.machine, then.status, self.seat or 0, past)
        return then


def totals(match: Match, seat: int | None) -> dict[str, list[Total]]:
    """By each player's id, as the seat knows them."""
    wording = Wording(match.machine, viewer_of(seat))
    found = {player.name: totals_of(player.value, wording) for player in match.machine.seats}
    return {player: own for player, own in found.items() if own}


@dataclass
class _Sweep:
    """A run of moves out of zones that are on show, with no line of the log in between."""

    snapshot: Snapshot
    records: NDArray[Any]
    # With how many things each has left.
    places: dict[Place, int] = field(default_factory=dict)
    # The zones that are drawn in the centre, or that lose something which no decision has yet shown there.
    notable: set[str] = field(default_factory=set)


class _Watcher(Journal):
    def __init__(self, wording: Wording, seat: int | None, *, is_deal: bool) -> None:
        super().__init__()
        self._wording, self._machine, self._seat = wording, wording.machine, seat
        self._records, self._held = self._records_now(), None if is_deal else self._private_holdings()
        self._beats: list[Beat] = []
        self._sweep: _Sweep | None = None
        self._read = 0

    def code(self, program: Program) -> NDArray[Any]:
        return program.recapped_code

    def note(self, machine: Machine, mark: Mark) -> None:
        if isinstance(mark, Moves):
            for thing in things_moved(mark, machine):
                self._note_leaving(thing)
            return
        written = len(self.log)
        super().note(machine, mark)
        if any(entry.for_seat(self._seat) is not None for entry in self.log[written:]):
            self._end_sweep(written)
            self._beats.append(Beat(machine.snapshot(), self._unread(len(self.log))))

    def finish(self) -> list[Beat]:
        self._end_sweep(len(self.log))
        held, lines = self._held, self._unread(len(self.log))
        gains = ((zone, now - held[zone]) for zone, now in self._private_holdings().items() if held)
        gained = tuple((zone, tuple(sorted(new.elements()))) for zone, new in gains if new)
        beats = self._beats + [Beat(self._machine.snapshot(), lines, gained=gained)] * bool(lines or gained)
        for n, beat in enumerate(beats):
            if beat.swept:
                before = [line for earlier in beats[: n + 1] for line in earlier.lines]
                after = [line for later in beats[n + 1 :] for line in later.lines]
                beats[n] = replace(beat, outcome=(*before[-1:], *after[:1]))
        return beats

    def _unread(self, written: int) -> tuple[str, ...]:
        entries, self._read = self.log[self._read : written], written
        return tuple(line for entry in entries if (line := entry.for_seat(self._seat)) is not None)

    def _note_leaving(self, thing: int) -> None:
        place, table = self._wording.place_of(thing), self._wording.game.manifest.table
        if not place or place.zone.seen_by != "everyone" or place.zone is self._wording.game.box:
            return
        if (name := place.zone.name) in table.hide or name in table.piles:
            return
        if self._sweep and self._sweep.records[at(thing) + Rec.ZONE] != place.address:
            self._end_sweep(len(self.log))
        self._sweep = sweep = self._sweep or _Sweep(self._machine.snapshot(), self._records_now())
        sweep.places[place] = sweep.places.get(place, len(self._wording.contents(place))) - 1
        if name in table.centre or self._records[at(thing) + Rec.ZONE] != place.address:
            sweep.notable.add(name)

    def _end_sweep(self, written: int) -> None:
        sweep, self._sweep = self._sweep, None
        if sweep and sweep.notable:
            places = sorted(
                (p for p in sweep.places if p.zone.name in sweep.notable), key=lambda p: p.address
            )
            swept = tuple((place.holder.name, place.zone.name) for place in places if not place.holder.card)
            some_stay = any(sweep.places[place] > 0 for place in places if not place.holder.card)
            self._beats += [Beat(sweep.snapshot, self._unread(written), swept, some_stay)] if swept else []

    def _records_now(self) -> NDArray[Any]:
        return self._machine.state[: self._machine.layout.records_end].copy()

    def _private_holdings(self) -> dict[str, Counter[str]]:
        """By name alone, as copies cannot be told apart."""
        wording, layout = self._wording, self._machine.layout
        places = layout.places_of(layout.players[self._seat - 1]) if self._seat else []
        return {
            place.zone.label: Counter(wording.writing(thing, "name") for thing in wording.contents(place))
            for place in places
            if place.zone.seen_by == "owner" and place.zone.name not in wording.game.manifest.table.hide
        }
