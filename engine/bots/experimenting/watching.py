"""Follows cards as they are drawn and come into play, and switches some of them off as they do.

It runs a copy of the code with traps on moves, on rolls and on cards' steps.
"""

from rulewright.engine.bots.experimenting.notebook import (
    CERTAIN,
    NOBODY,
    ROLL_PLACES,
    CardNote,
    Lab,
    Note,
    Trap,
    Way,
    add_candidate,
    note_surprise,
    notes_of,
    roll_below,
    settle_candidates,
)
from rulewright.engine.vm.chance import mix, top_layer_size
from rulewright.engine.vm.control import Code, caller_frame, fetch, read
from rulewright.engine.vm.interpreter import run
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.listeners import drop_listeners
from rulewright.engine.vm.lists import item, length, opened, step
from rulewright.engine.vm.memory import (
    IS_ACTIVE,
    KEEPS_OWNER,
    THING,
    Bound,
    Head,
    IntArray,
    Listener,
    Pile,
    Print,
    Rec,
    Status,
    at,
    bump,
    get,
    put,
)
from rulewright.engine.vm.opcodes import TRAP, Op
from rulewright.engine.vm.seats import owner_of, player_at, seat_bit, seat_of
from rulewright.engine.vm.zones import DRAWN

# A card that comes to a seat within so many questions of being picked is one that it chose.
SOON = 2


@native
def _playing(state: IntArray, fixed: IntArray, value: int) -> int:
    """The value if it is a player, and not a referee."""
    is_seat = player_at(fixed, 0) <= value < player_at(fixed, get(state, Head.PLAYER_COUNT))
    return value if is_seat and get(fixed, at(value) + Print.WHOLE) == value else 0


@native
def _holder(state: IntArray, fixed: IntArray, zone: int) -> int:
    return _playing(state, fixed, get(state, at(get(fixed, zone + Pile.HOLDER)) + Rec.OWNER))


@native
def _seat_concerned(
    state: IntArray, fixed: IntArray, lab: IntArray, notes: IntArray, trap: int, player: int
) -> int:
    """Without a player, it is the first whom the rule goes on to deal with, or else the last to be asked."""
    registers = trap + Trap.REGISTERS
    for index in range(get(lab, registers)):
        value = get(state, get(state, Head.FP) + get(lab, registers + 1 + index))
        player = player or _playing(state, fixed, value)
    return seat_of(fixed, player) if player else get(notes, Note.ACTOR)


@apart
def _is_deprived(state: IntArray, fixed: IntArray, notes: IntArray, card: int, holder: int) -> bool:
    """It is settled when the holder first gets the card, so it cannot sway who does."""
    bit, chance = seat_bit(fixed, holder) or NOBODY, get(notes, card + CardNote.MEDDLING)
    if not get(notes, card + CardNote.HOLDERS) & bit:
        bump(notes, card + CardNote.HOLDERS, bit)
        if get(notes, card + CardNote.WAY) == Way.USED and chance and bit & get(notes, Note.TESTED_SEATS):
            is_kept = roll_below(state, notes, CERTAIN) >= chance
            seat = seat_of(fixed, holder) if holder else get(notes, Note.ACTOR)
            note_surprise(notes, card, seat, CERTAIN - chance, is_kept, 0)
            if not is_kept:
                bump(notes, card + CardNote.DEPRIVED, bit)
                put(notes, Note.MEDDLED, 1)
    return get(notes, card + CardNote.DEPRIVED) & bit != 0


@apart
def _arrives(state: IntArray, fixed: IntArray, lab: IntArray, notes: IntArray, thing: int, zone: int) -> None:
    card, holder, is_active = (
        notes_of(lab, thing),
        _holder(state, fixed, zone),
        get(fixed, zone + Pile.TRAITS) & IS_ACTIVE,
    )
    if get(fixed, zone + Pile.TRAITS) & KEEPS_OWNER:
        holder = _playing(state, fixed, get(state, at(thing) + Rec.OWNER))
    if not card or not (holder or is_active):
        return
    put(notes, card + CardNote.AT_WORK, get(notes, card + CardNote.AT_WORK) | is_active)
    picked_at = get(notes, card + CardNote.PICKED_AT)
    if holder and picked_at and get(notes, Note.QUESTIONS) - picked_at < SOON:
        bump(notes, card + CardNote.GAINS, 1)
        put(notes, card + CardNote.PICKED_AT, 0)
    if _is_deprived(state, fixed, notes, card, holder) or get(notes, card + CardNote.DEPRIVED):
        bit = seat_bit(fixed, holder) or NOBODY
        put(state, at(thing) + Rec.DORMANT, 1 if get(notes, card + CardNote.DEPRIVED) & bit else 0)


@apart
def watch_start(state: IntArray, fixed: IntArray, lab: IntArray, notes: IntArray) -> None:
    starters = get(lab, Lab.STARTERS)
    for index in range(get(lab, starters)):
        thing = get(lab, starters + 1 + index)
        _arrives(state, fixed, lab, notes, thing, get(state, at(thing) + Rec.ZONE))
        if get(state, at(thing) + Rec.DORMANT):
            drop_listeners(state, fixed, Listener.ANCHOR + 0, thing, False)


@native
def _skips_steps(state: IntArray, fixed: IntArray, lab: IntArray, notes: IntArray) -> bool:
    me, this = get(state, get(state, Head.FP)), get(state, get(state, Head.FP) + 1)
    card = notes_of(lab, this)
    if not card:
        return False
    put(notes, card + CardNote.AT_WORK, 1)
    if owner_of(state, fixed, this) or get(fixed, get(state, at(this) + Rec.ZONE) + Pile.TRAITS) & IS_ACTIVE:
        return get(state, at(this) + Rec.DORMANT) != 0
    return _is_deprived(state, fixed, notes, card, _playing(state, fixed, me))


@native
def _note_draw(
    state: IntArray, fixed: IntArray, lab: IntArray, notes: IntArray, trap: int, thing: int, zone: int
) -> None:
    """The card is settled, but still lies among the others that it might have been."""
    pile = get(state, at(thing) + Rec.ZONE)
    count, other = top_layer_size(state, pile), get(state, pile + Pile.TOP)
    for _ in range(count):
        add_candidate(notes, notes_of(lab, other))
        other = get(state, at(other) + Rec.NEXT)
    player = _holder(state, fixed, zone) or _holder(state, fixed, pile)
    seat = _seat_concerned(state, fixed, lab, notes, trap, player)
    settle_candidates(state, notes, Way.DRAWN + 0, seat, count, notes_of(lab, thing))


@native
def _place_in_rules(code: Code, fixed: IntArray, state: IntArray) -> int:
    """One rule may roll for attack and for defence, so the calls that led here count too."""
    place, frame = get(state, Head.PC), get(state, Head.FP)
    while frame > get(fixed, Bound.STACK):
        call = get(state, frame - 1)
        place, frame = mix(place) + call, caller_frame(code, call, frame)
    return mix(place) % ROLL_PLACES


@native
def _note_roll(
    code: Code,
    fixed: IntArray,
    state: IntArray,
    lab: IntArray,
    notes: IntArray,
    trap: int,
    items: int,
    roller: int,
) -> None:
    player, count = _playing(state, fixed, owner_of(state, fixed, roller)), length(items)
    seat, sampled = _seat_concerned(state, fixed, lab, notes, trap, player), get(state, Head.SAMPLED)
    if get(lab, trap + Trap.ROLLS_A_CARD):
        for index in range(count):
            add_candidate(notes, notes_of(lab, item(state, fixed, items, index)))
        settle_candidates(
            state, notes, Way.DRAWN + 0, seat, count, notes_of(lab, item(state, fixed, items, sampled))
        )
    else:
        total = get(lab, Lab.ROLLS) + seat * ROLL_PLACES + _place_in_rules(code, fixed, state)
        bump(notes, total, (2 * sampled + 1 - count) * CERTAIN // (2 * count))
    put(state, Head.FORCED, sampled + 1)
    put(state, Head.WATCH_CHANCE, 0)


@apart
def _watch(code: Code, fixed: IntArray, state: IntArray, lab: IntArray, notes: IntArray, status: int) -> None:
    pc, fp = get(state, Head.PC), get(state, Head.FP)
    instruction, trap = fetch(code, pc), get(lab, get(lab, Lab.TRAPS) + pc)
    op = int(instruction["op"]) & (TRAP - 1)
    moved, cell = read(state, fp, instruction["a"]), read(state, fp, instruction["b"])
    if status == Status.CHANCE:
        _note_roll(code, fixed, state, lab, notes, trap, cell, read(state, fp, instruction["c"]))
    elif get(lab, trap + Trap.STARTS_STEPS) and _skips_steps(state, fixed, lab, notes):
        put(state, Head.PC, get(lab, Lab.RETURN))
    elif op == Op.RANDOM:
        put(state, Head.WATCH_CHANCE, 1)
    elif op == Op.MOVE and moved and cell >= THING:
        if int(instruction["d"]) & DRAWN:
            _note_draw(state, fixed, lab, notes, trap, moved, at(cell))
        _arrives(state, fixed, lab, notes, moved, at(cell))
    elif op == Op.MOVE_ALL and cell >= THING:
        things, size = opened(state, moved)
        for _ in range(size):
            thing, things = step(state, fixed, things)
            _arrives(state, fixed, lab, notes, thing, at(cell))


@apart
def run_watched(code: Code, fixed: IntArray, state: IntArray, lab: IntArray, notes: IntArray) -> int:
    """Outside an experiment, `lab` is empty and this only runs the match."""
    while True:
        status = run(code, fixed, state)
        if not len(lab) or (status != Status.TRAP and status != Status.CHANCE):
            return status
        _watch(code, fixed, state, lab, notes, status)
