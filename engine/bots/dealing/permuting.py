"""Swaps the components that one seat has not seen, in a game that keeps no secret anywhere else.

The new deal depends on the seed and on what the seat knows, and not on how the unseen components lay. So a bot
that looks only at new deals cannot cheat.

`desk` is scratch space. It mirrors the records, and then holds three tables of pairs.
"""

from enum import IntEnum

import numba
import numpy as np

from rulewright.engine.bots.dealing.plan import Plan, Shape, copy_state
from rulewright.engine.vm.answering import set_bots
from rulewright.engine.vm.chance import mix, seed_chance
from rulewright.engine.vm.control import Code, fetch
from rulewright.engine.vm.interpreter import CODE, INT_ARRAY, run
from rulewright.engine.vm.jit import entry_point, native
from rulewright.engine.vm.knowledge import knows
from rulewright.engine.vm.listeners import active_hooks, listeners_end, listeners_start, write_listener
from rulewright.engine.vm.lists import item, length
from rulewright.engine.vm.memory import (
    FIRST_FAULT,
    GAME,
    LISTENER_WIDTH,
    OPTION_WIDTH,
    QUESTION_WIDTH,
    RECORD_WIDTH,
    THING,
    ZONE_WIDTH,
    Ask,
    Bot,
    Bound,
    Head,
    HookRow,
    IntArray,
    Listener,
    Opt,
    Pile,
    Rec,
    Status,
    at,
    get,
    has_record,
    put,
)
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.vm.questions import option_count
from rulewright.engine.vm.seats import player_at, seat_bit
from rulewright.engine.vm.sorting import key_at, put_pair, sort_by_key, value_at
from rulewright.engine.vm.spans import SPANS, span_in_use

MOST_DEALS = 200


class Note(IntEnum):
    """An unseen component's record in `desk`. Its places count from 1, in an order that the seat can see."""

    REPLACEMENT = 0
    OLD_PLACE = 1
    NEW_PLACE = 2


@native
def _table(fixed: IntArray, plan: IntArray, number: int) -> int:
    rows = length(get(fixed, Bound.COMPONENTS)) + get(plan, Plan.SEATS) + 1
    return get(fixed, Bound.RECORDS_END) + 2 * rows * number


def new_desk(fixed: IntArray, plan: IntArray) -> IntArray:
    """The last table can hold a pair for every listener."""
    return np.zeros(
        _table(fixed, plan, 3) + get(fixed, Bound.QUESTIONS) - listeners_start(fixed), dtype=np.int64
    )


@native
def _list_unseen(
    state: IntArray, fixed: IntArray, plan: IntArray, desk: IntArray, viewer: int, key: int
) -> int:
    """Fills the first table with the unseen components by where they lie, and the second with them at random."""
    places, cards, holders = _table(fixed, plan, 0), _table(fixed, plan, 1), _table(fixed, plan, 2)
    put(desk, holders, GAME)
    for seat in range(get(plan, Plan.SEATS)):
        put(desk, holders + 1 + seat, player_at(fixed, seat))
    count, last_holder = 0, holders + get(plan, Plan.SEATS)
    while holders <= last_holder:
        holder = at(get(desk, holders))
        holders += 1
        for zone in range(holder + RECORD_WIDTH, get(plan, holder + Shape.FIELDS), ZONE_WIDTH):
            thing = get(state, zone + Pile.TOP)
            while thing:
                record = at(thing)
                put(desk, record + Note.REPLACEMENT, 0)
                if get(state, record + Rec.HELD):
                    last_holder += 1
                    put(desk, last_holder, thing)
                if not get(state, record + Rec.KNOWN) & viewer:
                    shuffle = get(state, record + Rec.POOL) % (1 << 20)
                    pool = (shuffle << 42) + (get(plan, record + Shape.KIND) << 32)
                    put_pair(desk, places, count, pool + count, thing)
                    put_pair(desk, cards, count, pool + mix(key ^ mix(record)), thing)
                    count += 1
                thing = get(state, record + Rec.NEXT)
    for table in (places, cards):
        sort_by_key(desk, table, count)
    return count


@native
def _replacement(fixed: IntArray, desk: IntArray, word: int) -> int:
    return get(desk, at(word) + Note.REPLACEMENT) if has_record(fixed, word) else 0


@native
def _replace_between(state: IntArray, fixed: IntArray, desk: IntArray, start: int, end: int) -> None:
    for address in range(start, end):
        replacement = _replacement(fixed, desk, get(state, address))
        if replacement:
            put(state, address, replacement)


@native
def _swap_components(
    source: IntArray, state: IntArray, fixed: IntArray, plan: IntArray, desk: IntArray, count: int
) -> None:
    """Each takes another's place, with whatever lay on that one. Its fields stay its own.

    Running rules hold an unseen component by where it lies, but fields and lasting effects by which it is.
    """
    for index in range(count):
        old = at(value_at(desk, _table(fixed, plan, 0), index))
        new = at(value_at(desk, _table(fixed, plan, 1), index))
        put(desk, old + Note.REPLACEMENT, THING + new)
        put(desk, old + Note.OLD_PLACE, index + 1)
        put(desk, new + Note.NEW_PLACE, index + 1)
        for offset in range(get(plan, old + Shape.FIELDS) - old):
            put(state, new + offset, get(source, old + offset))
        put(state, new + Rec.PINS, get(source, new + Rec.PINS))
    record = at(GAME)
    while record < get(fixed, Bound.RECORDS_END):
        _replace_between(state, fixed, desk, record, get(plan, record + Shape.FIELDS))
        record = get(plan, record + Shape.END)
    for number in range(1, SPANS):
        start, end = span_in_use(state, fixed, get(plan, Plan.WIDEST_FRAME), number)
        _replace_between(state, fixed, desk, start, end)
    components = get(fixed, Bound.COMPONENTS)
    for index in range(length(components)):
        record = at(item(state, fixed, components, index))
        zone = get(state, record + Rec.ZONE)
        holder = get(fixed, zone + Pile.HOLDER)
        replacement = _replacement(fixed, desk, holder)
        if replacement:
            put(state, record + Rec.ZONE, zone - holder + replacement)


@native
def _move_listener(state: IntArray, old: int, new: int) -> None:
    for offset in range(LISTENER_WIDTH):
        put(state, new + offset, get(state, old + offset))


@native
def _renew_listeners(
    state: IntArray, fixed: IntArray, plan: IntArray, desk: IntArray, viewer: int, count: int
) -> None:
    """Ends the unseen cards' own effects and merges in those now active. Waking each would take quadratic time."""
    first = kept = listeners_start(fixed)
    for listener in range(first, listeners_end(state, fixed), LISTENER_WIDTH):
        if get(state, listener + Listener.GROUP) or knows(
            state, fixed, viewer, get(state, listener + Listener.ANCHOR)
        ):
            _move_listener(state, listener, kept)
            kept += LISTENER_WIDTH
    woken, added = _table(fixed, plan, 2), 0
    for index in range(count):
        card = value_at(desk, _table(fixed, plan, 1), index)
        hooks = active_hooks(state, fixed, card)
        for number in range(length(hooks)):
            put_pair(desk, woken, added, (item(state, fixed, hooks, number) << 32) + index, card)
            added += 1
    sort_by_key(desk, woken, added)
    end = kept + added * LISTENER_WIDTH
    for index in range(added - 1, -1, -1):
        hook, card = key_at(desk, woken, index) >> 32, value_at(desk, woken, index)
        while kept > first and get(state, kept - LISTENER_WIDTH + Listener.HOOK) > hook:
            kept -= LISTENER_WIDTH
            _move_listener(state, kept, kept + (index + 1) * LISTENER_WIDTH)
        place = kept + index * LISTENER_WIDTH
        write_listener(state, fixed, place, hook, card, get(state, at(card) + Rec.OWNER))
        put(state, place + Listener.ANCHOR, card)
    listener = first
    for slot in range(get(fixed, Bound.RECORDS_END), first):
        while listener < end and get(fixed, get(state, listener + Listener.HOOK) + HookRow.SLOT) < slot:
            listener += LISTENER_WIDTH
        put(state, slot, listener)


@native
def _ask_again(
    code: Code, fixed: IntArray, plan: IntArray, source: IntArray, state: IntArray, viewer: int
) -> int:
    """Others' options may have changed with their cards, and their picks so far are secret. The seat's stand."""
    old = new = get(fixed, Bound.QUESTIONS)
    put(state, Head.PC, get(plan, get(plan, Plan.SITES) + get(source, old + Ask.SITE)))
    put(state, Head.FUEL, get(fixed, Bound.STEP_LIMIT))
    status = run(code, fixed, state)
    while (
        status < FIRST_FAULT
        and old < get(source, Head.QUESTIONS_TOP)
        and new < get(state, Head.QUESTIONS_TOP)
    ):
        is_own = seat_bit(fixed, get(source, old + Ask.SEAT)) == viewer
        if is_own and option_count(source, old) == option_count(state, new):
            for option in range(QUESTION_WIDTH, get(source, old + Ask.END) - old, OPTION_WIDTH):
                put(state, new + option + Opt.RANK, get(source, old + option + Opt.RANK))
            put(state, new + Ask.PICKED, get(source, old + Ask.PICKED))
            put(state, new + Ask.CLOSED, get(source, old + Ask.CLOSED))
        old, new = get(source, old + Ask.END), get(state, new + Ask.END)
    return status


@entry_point(
    numba.int64(CODE, INT_ARRAY, INT_ARRAY, INT_ARRAY, INT_ARRAY, INT_ARRAY, numba.int64, numba.int64),
    "the dealer",
)
def deal_again(
    code: Code,
    fixed: IntArray,
    plan: IntArray,
    source: IntArray,
    state: IntArray,
    desk: IntArray,
    viewer: int,
    seed: int,
) -> int:
    """Fills `state` with a new deal of `source`, in which no bot plays and chance has the given seed.

    A deal is thrown out if the open question cannot be asked in it, as when it leaves a seat no option. If all
    are, it gives the last one's fault.
    """
    status = Status.RUNNING + 0
    for attempt in range(MOST_DEALS):
        copy_state(source, state, fixed, plan)
        seed_chance(state, seed)
        set_bots(state, fixed, get(plan, Plan.SEATS), Bot.NONE + 0)
        put(state, Head.DECISION_LIMIT, -1)
        key = mix(get(state, Head.KEY_LOW) + mix(attempt + 1))
        count = _list_unseen(source, fixed, plan, desk, viewer, key)
        if count:
            _swap_components(source, state, fixed, plan, desk, count)
            _renew_listeners(state, fixed, plan, desk, viewer, count)
        if fetch(code, get(state, Head.PC))["op"] == Op.ASK + 0:
            status = _ask_again(code, fixed, plan, source, state, viewer)
        if status < FIRST_FAULT:
            break
    return status
