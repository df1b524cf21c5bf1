"""Where everything lies and what play has changed, secrets included. Things go by their true ids."""

from dataclasses import dataclass

from rulewright.dsl.model.types import NUMBER, Thing
from rulewright.engine.game import Match
from rulewright.engine.match.editing import cells_of
from rulewright.engine.view.wording import stable_name
from rulewright.engine.vm.memory import Print, Rec, at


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
    # Whose each is that lies in a zone that keeps owners, and the id of the design that each copy has become.
    owners: dict[str, str]
    copies: dict[str, str]


def arrangement_of(match: Match) -> Arrangement:
    machine, layout = match.machine, match.machine.layout
    fresh = match.game.laid_out(match.players, match.settings)
    singles = [p for p in machine.existing(layout.components) if p.card and p.card.copies == 1]

    def name_of(thing: int) -> str:
        """One that was created is named after its design, as a copy is."""
        piece, card = layout.pieces[thing], machine.card_of(thing, original=True)
        return f"{card.id}#{card.copies + piece.copy + 1}" if card and card is not piece.card else piece.name

    zones, holders = [], [layout.game_piece, *machine.seats]
    for place in (place for holder in holders for place in layout.places_of(holder)):
        things = machine.contents(place.address)
        holders += [layout.pieces[thing] for thing in things]
        ids = tuple(map(name_of, things))
        changed = things != fresh.contents(place.address)
        shuffled = len(things) > 1 and len(machine.layers(place.address)) == 1
        zones.append(Contents(name_of(place.holder.value), place.zone.name, ids, changed, shuffled))
    fields, owners, copies = [], {}, {}
    for holder in dict.fromkeys([layout.game_piece, *machine.seats, *singles, *holders]):
        record, card = at(holder.value), machine.card_of(holder.value)
        if card and card is not machine.card_of(holder.value, original=True):
            copies[name_of(holder.value)] = card.id
        lying = layout.places.get(machine[record + Rec.ZONE]) if card else None
        if lying and lying.zone.keeps_owner and machine[record + Rec.OWNER]:
            owners[name_of(holder.value)] = name_of(machine[record + Rec.OWNER])
        for name, (field, offset) in cells_of(machine, holder).items():
            first = fresh[record + offset]
            if card and card in layout.patterns:
                first = machine.fixed[machine.fixed[at(layout.patterns[card].value) + Print.NUMBER] + offset]
            if (word := machine[record + offset]) != first:
                is_thing = isinstance(field.type, Thing)
                named = name_of(word) if is_thing and word else stable_name(machine, word, field.type)
                fields.append(
                    ChangedField(
                        name_of(holder.value), name, word if field.type == NUMBER else named, is_thing
                    )
                )
    out = [seat.name for seat in machine.seats if machine[at(seat.value) + Rec.DORMANT]]
    return Arrangement(
        [seat.name for seat in machine.seats], out, [p.name for p in singles], zones, fields, owners, copies
    )
