"""Puts every component where it lay, with its fields and counts of uses, and finds a place for any that is new."""

from rulewright.dsl.model.tree import Hook
from rulewright.dsl.model.types import written
from rulewright.engine.compiler.layout import Layout, Piece, Place, is_pinned
from rulewright.engine.machine import Machine
from rulewright.engine.match.carrying.counterparts import Counterparts, Unmatched
from rulewright.engine.match.editing import box_for, cells_of
from rulewright.engine.vm import knowledge, questions, zones
from rulewright.engine.vm.memory import (
    PICKS_MADE,
    STREAM,
    ZONE_WIDTH,
    Head,
    Pile,
    Print,
    Rec,
    Status,
    at,
    has_record,
    is_gone,
)

# Players may pick characters and the like before the piles are made.
CHOICES_IN_SET_UP = 30
KEPT_IN_HEADER = (Head.DECISIONS, Head.TICKETS, Head.POOLS, Head.PLAYERS_OUT)
KEPT_OF_COMPONENTS = (Rec.KNOWN, Rec.POOL, Rec.DORMANT)
KEPT_OF_OTHERS = (PICKS_MADE, STREAM, Rec.DORMANT)


def carry_things(pairs: Counterparts) -> None:
    """The new machine is laid out, and no rule has run on it. Afterwards `pairs` has only what has come along."""
    old, new, fresh = pairs.old, pairs.new, pairs.new.copy()
    for address in KEPT_IN_HEADER:
        new[address] = old[address]
    holders = [old.layout.game_piece, *old.layout.players, *old.layout.components]
    for piece in holders:
        if piece.value in pairs.things and not _take_design(piece, pairs):
            del pairs.things[piece.value]
    kept = {p: new.layout.pieces[pairs.things[p.value]] for p in holders if p.value in pairs.things}
    for was, piece in kept.items():
        for word in KEPT_OF_COMPONENTS if piece.card else KEPT_OF_OTHERS:
            new[at(piece.value) + word] = old[at(was.value) + word]
        _carry_fields(was, piece, pairs)
    _carry_uses(pairs)
    _carry_zones(kept, pairs)
    strays = [p for p in new.existing(new.layout.components) if not new[at(p.value) + Rec.ZONE]]
    known = set(kept.values())
    places = _first_places([piece for piece in strays if piece not in known], fresh)
    for piece in strays:
        _slip_in(piece, places.get(piece) or box_for(new, piece), new)
    _count_pins(new)


def _take_design(was: Piece, pairs: Counterparts) -> bool:
    """Whether it has a counterpart still. One that was created has none once its design has left the game."""
    old, new, thing = pairs.old, pairs.new, pairs.things[was.value]
    if not was.card:
        return True
    record, face = at(thing), new.layout.faces.get(was.kind.name)
    if face:
        patterns = {
            card.id: at(p.value) for card, p in new.layout.patterns.items() if card.kind.name == was.kind.name
        }
        cards = old.card_of(was.value), old.card_of(was.value, original=True)
        now, original = (patterns.get(card.id, 0) if card else 0 for card in cards)
        if not original:
            return False
        new[record + face], new[record + face + 1] = now or original, original
    is_destroyed = was.kind.name in new.layout.mortal and is_gone(old.words, was.value)
    new[record + Rec.PREVIOUS] = old[at(was.value) + Rec.PREVIOUS] if is_destroyed else 0
    return True


def _first_word(machine: Machine, piece: Piece, offset: int) -> int:
    """What the field is before play has changed it."""
    card = machine.card_of(piece.value)
    if card and (pattern := machine.layout.patterns.get(card)):
        return machine.fixed.item(machine.fixed.item(at(pattern.value) + Print.NUMBER) + offset)
    return machine.program.first_state.item(at(piece.value) + offset)


def _carry_fields(was: Piece, piece: Piece, pairs: Counterparts) -> None:
    """A card's field that still has what was printed on it takes what is printed now."""
    old, new, before = pairs.old, pairs.new, cells_of(pairs.old, was)
    for name, (field, offset) in cells_of(new, piece).items():
        word = _first_word(new, piece, offset)
        if name in before and written(before[name][0].type) == written(field.type):
            held = old[at(was.value) + before[name][1]]
            if not piece.card or held != _first_word(old, was, before[name][1]):
                word = pairs.value(held, field.type) or 0
            # Rules count on what they have noted of the game and its players, such as who is fighting what.
            if held and not word and not piece.card and is_pinned(field.type):
                raise Unmatched(None, held, field.seen_by != "everyone")
        new[at(piece.value) + offset] = word


def _counting(hook: Hook, layout: Layout) -> list[int]:
    """Those on which its uses are counted."""
    return [piece.value for piece in layout.counting(hook)] if hook in layout.offsets else []


def _carry_uses(pairs: Counterparts) -> None:
    old, new = pairs.old, pairs.new
    for was, hook in pairs.hooks.items():
        holders = set(_counting(hook, new.layout))
        for thing in _counting(was, old.layout):
            if (holder := pairs.things.get(thing, 0)) in holders:
                new[at(holder) + new.layout.offsets[hook]] = old[at(thing) + old.layout.offsets[was]]


def _carry_zones(kept: dict[Piece, Piece], pairs: Counterparts) -> None:
    old, new = pairs.old, pairs.new
    for address in new.layout.places:
        new.state[address : address + ZONE_WIDTH] = 0
    for piece in (new.layout.game_piece, *new.layout.players, *new.layout.components):
        new[at(piece.value) + Rec.HELD] = 0
        if piece.card:
            new[at(piece.value) + Rec.ZONE] = 0
    places = {_name(place, new.layout): place for place in new.layout.places.values()}
    for was in old.layout.places.values():
        holder = kept.get(was.holder)
        if not (place := holder and places.get((holder.value, *_name(was, old.layout)[1:]))):
            continue
        new[place.address + STREAM] = old[was.address + STREAM]
        for layer in old.layers(was.address):
            things = [thing for thing in layer if thing in pairs.things]
            for thing in things:
                _link(pairs.things[thing], place, new[place.address + Pile.BOTTOM], new)
                record = at(pairs.things[thing])
                new[record + Rec.TIED] = thing != things[-1]
                if place.zone.keeps_owner:
                    new[record + Rec.OWNER] = pairs.value(old[at(thing) + Rec.OWNER]) or 0
                else:
                    new[record + Rec.OWNER] = pairs.value(old[at(was.holder.value) + Rec.OWNER]) or 0
                if place.zone.seen_by != was.zone.seen_by:
                    new[record + Rec.KNOWN] |= knowledge.viewers(new.words, new.fixed, place.address)


def _name(place: Place, layout: Layout) -> tuple[int, str, str]:
    offset = place.address - at(place.holder.value)
    boxed = (kind for kind, box in layout.boxes.items() if place.zone is layout.game.box and box == offset)
    return place.holder.value, place.zone.name, next(boxed, place.zone.holds)


def _link(thing: int, place: Place, above: int, machine: Machine) -> None:
    """Nothing is set off, and nobody learns or forgets anything."""
    zone = place.address
    below = machine[at(above) + Rec.NEXT] if above else machine[zone + Pile.TOP]
    zones.join(machine.words, zone, thing, below)
    zones.join(machine.words, zone, above, thing)
    machine[at(thing) + Rec.ZONE] = zone
    machine[zone + Pile.COUNT] += 1
    machine[at(place.holder.value) + Rec.HELD] += 1


def _first_places(pieces: list[Piece], fresh: Machine) -> dict[Piece, Place]:
    """The unseen pile that set-up would put each in, or else the zone that it starts in."""
    places, box, machine = fresh.layout.places, fresh.layout.game.box, fresh.copy()
    found: dict[Piece, Place] = {}
    # With luck of its own, so that it says nothing of the match's.
    machine[Head.KEY_LOW] = machine[Head.KEY_HIGH] = 0
    for _ in range(CHOICES_IN_SET_UP):
        if len(found) == len(pieces) or machine.run() != Status.CHOICE:
            break
        for piece in pieces:
            pile = places.get(machine[at(piece.value) + Rec.ZONE])
            if pile and pile.zone.seen_by == "nobody" and pile.zone is not box and not pile.holder.card:
                found.setdefault(piece, pile)
        question = questions.first_unanswered(machine.words, machine.fixed)
        questions.pick(machine.words, question, questions.nth_open(machine.words, question, 0))
    return {piece: found.get(piece) or places[fresh[at(piece.value) + Rec.ZONE]] for piece in pieces}


def _slip_in(piece: Piece, place: Place, machine: Machine) -> None:
    """It is shuffled in with the largest layer, if the zone has been shuffled. Otherwise it goes underneath."""
    record, layer = at(piece.value), max(machine.layers(place.address), key=len, default=[])
    _link(piece.value, place, layer[0] if layer[1:] else machine[place.address + Pile.BOTTOM], machine)
    machine[record + Rec.TIED] = bool(layer[1:])
    machine[record + Rec.POOL] = machine[at(layer[0]) + Rec.POOL] if layer[1:] else 0
    machine[record + Rec.OWNER] = machine[at(place.holder.value) + Rec.OWNER]
    if place.zone is not machine.layout.game.box:
        machine[record + Rec.KNOWN] = knowledge.viewers(machine.words, machine.fixed, place.address)


def _count_pins(machine: Machine) -> None:
    """Those of fields. Lasting effects add their own."""
    holders = [machine.layout.game_piece, *machine.layout.players, *machine.layout.components]
    for piece in holders:
        machine[at(piece.value) + Rec.PINS] = 0
    for piece in holders:
        for field, offset in cells_of(machine, piece).values():
            if is_pinned(field.type) and has_record(machine.fixed, word := machine[at(piece.value) + offset]):
                machine[at(word) + Rec.PINS] += 1
