"""Where everything lies and what play has changed, secrets included. Things go by their true ids."""

from dataclasses import dataclass

from rulewright.dsl.model.types import NUMBER, Thing
from rulewright.engine.game import Match
from rulewright.engine.match.editing import cells_of
from rulewright.engine.view.wording import stable_name
from rulewright.engine.vm.memory import Rec, at


@dataclass(frozen=True)
class Contents:
    """A zone's components, from the top."""

    holder: str
    zone: str
    things: tuple[str, ...]
    changed: bool
    shuffled: bool


@dataclass(frozen=True)
class ChangedField:
    holder: str
    name: str
    value: str | int
    is_thing: bool


@dataclass(frozen=True)
class Arrangement:
    """Changes are from the match as it is before set-up. A zone comes after the one that its holder lies in.

    `singles` are the components that have no copies. Other components that are in the box are left out.
    """

    seats: list[str]
    out: list[str]
    singles: list[str]
    zones: list[Contents]
    fields: list[ChangedField]


def arrangement_of(match: Match) -> Arrangement:
    machine, layout = match.machine, match.machine.layout
    fresh = match.game.laid_out(match.players, match.settings)
    singles = [piece for piece in layout.components if piece.card and piece.card.copies == 1]
    zones, holders = [], [layout.game_piece, *machine.seats]
    for place in (place for holder in holders for place in layout.places_of(holder)):
        things = machine.contents(place.address)
        holders += [layout.pieces[thing] for thing in things]
        ids = tuple(layout.pieces[thing].name for thing in things)
        changed = things != fresh.contents(place.address)
        shuffled = len(things) > 1 and len(machine.layers(place.address)) == 1
        zones.append(Contents(place.holder.name, place.zone.name, ids, changed, shuffled))
    fields = []
    for holder in dict.fromkeys([layout.game_piece, *machine.seats, *singles, *holders]):
        for name, (field, offset) in cells_of(machine, holder).items():
            if (word := machine[at(holder.value) + offset]) != fresh[at(holder.value) + offset]:
                value = word if field.type == NUMBER else stable_name(machine, word, field.type)
                fields.append(ChangedField(holder.name, name, value, isinstance(field.type, Thing)))
    out = [seat.name for seat in machine.seats if machine[at(seat.value) + Rec.DORMANT]]
    return Arrangement([seat.name for seat in machine.seats], out, [p.name for p in singles], zones, fields)
