"""All that one seat has seen of a match, in order. It holds nothing else, so a deal made from it can tell no secret."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulewright.dsl.model.types import Thing
from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.match.running import Moment
from rulewright.engine.view.boards import board_view
from rulewright.engine.view.decisions import OpenQuestion, questions_of
from rulewright.engine.view.log import LogEntry
from rulewright.engine.view.views import Observer, outcome_of, phases_of
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm.knowledge import viewers
from rulewright.engine.vm.memory import Ask, Status, at


class Holding(NamedTuple):
    """A zone: the ids of the cards that the seat knows there, and how many others it holds."""

    known: tuple[str, ...]
    hidden: int


@dataclass(frozen=True)
class Sighting:
    """The view, the log's new lines, and the index of the option that the seat then picked, if it did.

    `asked`, `zones` and `cells` are parts of the view again, by address.
    """

    view: object
    lines: tuple[str, ...]
    asked: tuple[int, ...] = field(compare=False)
    zones: dict[int, Holding] = field(compare=False)
    cells: dict[int, int] = field(compare=False)
    pick: int | None = None


@dataclass(frozen=True)
class Trail:
    """`opening` is the match before any rule ran, without its seed."""

    seat: int
    opening: Snapshot
    sightings: tuple[Sighting, ...]


def trail_of(machine: Machine, opening: Snapshot, moments: Iterable[Moment], seat: int) -> Trail:
    """It uses the machine as scratch space. A move that shows the seat nothing leaves no sighting."""
    sightings, lines, own, is_noted = list[Sighting](), tuple[str, ...](), None, True
    for moment in moments:
        if own and moment.pick:
            question, option = moment.pick
            if question == own.address:
                index = [candidate.address for candidate in own.candidates].index(option)
                sightings[-1] = replace(sightings[-1], pick=index)
        machine.restore(moment.snapshot)
        lines += lines_for(seat, moment.log)
        own = own_question(machine, moment.status, seat)
        if is_noted := not is_looking_on(machine, moment.status, seat):
            _note(sightings, machine, moment.status, seat, lines)
            lines = ()
    if not is_noted:
        _note(sightings, machine, Status.CHOICE, seat, lines)
    return Trail(seat, opening, tuple(sightings))


def lines_for(seat: int, log: Iterable[LogEntry]) -> tuple[str, ...]:
    return tuple(line for entry in log if (line := entry.for_seat(seat)) is not None)


def own_question(machine: Machine, status: Status, seat: int) -> OpenQuestion | None:
    return next(
        (asked for asked in _questions(machine, status) if asked.seat == seat and not asked.closed), None
    )


def is_looking_on(machine: Machine, status: Status, seat: int) -> bool:
    """Whether others are partway through a choice. How far they have got is no part of what the seat sees."""
    begun = any(asked.closed or machine[asked.address + Ask.PICKED] for asked in _questions(machine, status))
    return begun and not own_question(machine, status, seat)


def view_of(machine: Machine, status: Status, seat: int) -> object:
    """The parts of `Match.view`, but for the log."""
    observer, table = Observer(Wording(machine, viewer_of(seat))), machine.layout.game_piece
    boards = machine.layout.game.manifest.boards.values()
    own = own_question(machine, status, seat)
    return (
        phases_of(machine),
        observer.start_player(),
        observer.fields(table),
        observer.zones(table),
        [board_view(board, observer.wording) for board in boards if board.drawing],
        observer.seats(),
        [asked.seat for asked in _questions(machine, status)],
        own and own.decision(own.options()),
        outcome_of(machine),
    )


def card_id(machine: Machine, thing: int) -> str:
    return card.id if (card := machine.card_of(thing)) else ""


def _questions(machine: Machine, status: Status) -> Iterable[OpenQuestion]:
    return questions_of(machine) if status == Status.CHOICE else ()


def _note(
    sightings: list[Sighting], machine: Machine, status: Status, seat: int, lines: tuple[str, ...]
) -> None:
    view = view_of(machine, status, seat)
    if lines or not sightings or sightings[-1].pick is not None or sightings[-1].view != view:
        wording = Wording(machine, viewer_of(seat))
        asked = tuple(question.player for question in _questions(machine, status))
        sightings.append(Sighting(view, lines, asked, _zones(wording), _cells(wording)))


def _zones(wording: Wording) -> dict[int, Holding]:
    machine, zones = wording.machine, {}
    for address, place in wording.layout.places.items():
        if wording.knows(place.holder.value) and (layers := machine.layers(address)):
            is_ordered = viewers(machine.words, machine.fixed, address) & wording.viewer
            things = [thing for layer in layers for thing in sorted(layer)]
            known = [card_id(machine, thing) for thing in things if wording.knows(thing)]
            zones[address] = Holding(tuple(known if is_ordered else sorted(known)), len(things) - len(known))
    return zones


def _cells(wording: Wording) -> dict[int, int]:
    layout = wording.layout
    return {
        (address := at(piece.value) + layout.offsets[seen]): wording.word(address)
        for piece in (layout.game_piece, *layout.players, *layout.components)
        if piece.kind.name not in layout.hideable
        for seen in piece.kind.fields.values()
        if seen in layout.changing and not isinstance(seen.type, Thing) and wording.sees(seen, piece.value)
    }
