"""Deals again all that one seat does not know, to give another match that it could not tell from this one."""

from collections import defaultdict
from random import Random

import numpy as np

from rulewright.engine.decisions import questions_of
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine
from rulewright.engine.vm import questions
from rulewright.engine.vm.chance import seed_chance
from rulewright.engine.vm.listeners import drop_listeners, listeners_end, listeners_start, wake
from rulewright.engine.vm.memory import (
    FIRST_FAULT,
    LISTENER_WIDTH,
    PICKS_MADE,
    RECORD_WIDTH,
    ZONE_WIDTH,
    Ask,
    Ear,
    Head,
    Rec,
    Status,
    at,
)
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.wording import Wording, viewer_of

MOST_DEALS = 200


def redeal(original: Machine, seat: int, seed: int) -> Machine:
    """A deal is thrown out if the open question cannot be asked in it, as when it leaves a seat no option."""
    luck = Random(seed)
    for _ in range(MOST_DEALS):
        machine = _deal(original, seat, luck)
        seed_chance(machine.state, seed)
        status = _ask_again(machine, original, seat) if machine.instruction.op == Op.ASK else Status.OVER
        if status < FIRST_FAULT:
            return machine
    raise fault_error(
        machine, status, f" That was so in {MOST_DEALS} new deals of what seat {seat} cannot see."
    )


def _deal(original: Machine, seat: int, luck: Random) -> Machine:
    machine = original.copy()
    wording = Wording(original, viewer_of(seat))
    pools = defaultdict(list)
    for piece in machine.layout.components:
        if not wording.knows(piece.value):
            pools[piece.kind, machine[at(piece.value) + Rec.POOL]].append(piece.value)
    swaps = {
        old: new
        for pool in pools.values()
        for old, new in zip(pool, luck.sample(pool, len(pool)), strict=True)
    }
    _swap_components(machine, original, {old: new for old, new in swaps.items() if old != new})
    _shuffle_secret_fields(machine, wording, luck)
    return machine


def _swap_components(machine: Machine, original: Machine, swaps: dict[int, int]) -> None:
    """Each takes another's place, with whatever lay on that one. Its fields and effects stay its own."""
    state, layout = machine.state, machine.layout
    moved_zones: dict[int, int] = {}
    for old, new in swaps.items():
        width = RECORD_WIDTH + ZONE_WIDTH * len(layout.pieces[old].kind.zones)
        state[at(new) : at(new) + width] = original.state[at(old) : at(old) + width]
        moved_zones |= {
            place.address: place.address - at(old) + at(new) for place in layout.places_of(layout.pieces[old])
        }
    for piece in layout.components if moved_zones else ():
        zone = machine[at(piece.value) + Rec.ZONE]
        machine[at(piece.value) + Rec.ZONE] = moved_zones.get(zone, zone)
    for start, end in machine.spans_in_use():
        words = state[start:end]
        found = np.isin(words, list(swaps))
        words[found] = [swaps[word] for word in words[found].tolist()]
    anchors = state[listeners_start(machine.fixed) + Ear.ANCHOR : listeners_end(state, machine.fixed)]
    for thing in swaps.keys() & set(anchors[::LISTENER_WIDTH].tolist()):
        drop_listeners(state, machine.fixed, Ear.ANCHOR, thing, False)
    for thing in swaps:
        wake(state, machine.fixed, thing)


def _shuffle_secret_fields(machine: Machine, wording: Wording, luck: Random) -> None:
    layout = machine.layout
    holders = [*layout.players[: machine[Head.PLAYER_COUNT]], *layout.components]
    for field in (
        f
        for kind in layout.game.manifest.kinds.values()
        for f in kind.fields.values()
        if f.seen_by != "everyone"
    ):
        unseen = [p for p in holders if p.kind.name == field.kind and not wording.sees(field, p.value)]
        cells = np.array([at(p.value) + layout.offsets[field] for p in unseen], dtype=np.int64)
        shuffled = np.array(luck.sample(cells.tolist(), len(cells)), dtype=np.int64)
        for offset in range(len(field.per.members) if field.per else 1):
            machine.state[cells + offset] = machine.state[shuffled + offset]


def _ask_again(machine: Machine, original: Machine, seat: int) -> Status:
    """Others' options may have changed with their cards, and their picks so far are secret. The seat's stand."""
    before = list(questions_of(original))
    machine.jump_to(before[0].site.rebuild.address, machine[Head.FP])
    if (status := machine.run()) >= FIRST_FAULT:
        return status
    for old, new in zip(before, list(questions_of(machine)), strict=False):
        if old.seat == seat and len(old.all_options()) == len(new.all_options()):
            for candidate in old.picked():
                questions.pick(machine.state, new.address, candidate.address - old.address + new.address)
            machine[new.address + Ask.CLOSED] = old.closed
    for player in machine.layout.players:
        machine[at(player.value) + PICKS_MADE] = original[at(player.value) + PICKS_MADE]
    return status
