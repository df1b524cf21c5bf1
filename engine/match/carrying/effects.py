"""Wakes the cards of a carried position, and starts its lasting effects again where they had got to."""

from collections import defaultdict
from collections.abc import Hashable

import numpy as np

from rulewright.dsl.model.tree import Hook
from rulewright.dsl.model.types import written
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine
from rulewright.engine.match.carrying.counterparts import Counterparts
from rulewright.engine.vm import listeners
from rulewright.engine.vm.memory import LISTENER_WIDTH, Bound, Head, IntArray, Listener, Status

Row = list[int]


def carry_effects(pairs: Counterparts) -> None:
    """Each keeps its ticket, by which the events that are under way know it, and so its turn among its like."""
    old, new, before = pairs.old, pairs.new, _rows(pairs.old).tolist()
    for card in set(_rows(new)[:, Listener.ANCHOR].tolist()) - {0}:
        listeners.drop_listeners(new.words, new.fixed, Listener.ANCHOR, card, False)
    for piece in new.existing(new.layout.components):
        _require_room(listeners.wake(new.words, new.fixed, piece.value), new)
    addresses, scratch = {hook: row for row, hook in new.program.hooks.items()}, new.bound(Bound.STACK)
    for hook, row in _lasting(before, pairs):
        new.state[scratch : scratch + LISTENER_WIDTH] = row
        _require_room(listeners.listen(new.words, new.fixed, addresses[hook], scratch + Listener.THIS), new)

    earlier: dict[Hashable, list[Row]] = defaultdict(list)
    for row in before:
        owners = (pairs.value(row[column]) for column in (Listener.THIS, Listener.ME))
        earlier[pairs.hooks.get(old.program.hooks[row[Listener.HOOK]]), row[Listener.GROUP], *owners].append(
            row
        )
    new[Head.TICKETS], rows = old[Head.TICKETS], _rows(new)
    for now in rows:
        key = (
            new.program.hooks[now[Listener.HOOK]],
            *now[[Listener.GROUP, Listener.THIS, Listener.ME]].tolist(),
        )
        if earlier[key]:
            row = earlier[key].pop(0)
            now[Listener.TICKET], now[Listener.COUNTER] = row[Listener.TICKET], row[Listener.COUNTER]
        else:
            now[Listener.TICKET] = listeners.new_ticket(new.words)
    rows[:] = rows[np.lexsort((rows[:, Listener.TICKET], rows[:, Listener.HOOK]))]


def _rows(machine: Machine) -> IntArray:
    last_slot = machine.bound(Bound.LAST_SLOT)
    return machine.state[last_slot + 1 : machine[last_slot]].reshape(-1, LISTENER_WIDTH)


def _require_room(status: Status, machine: Machine) -> None:
    if status != Status.RUNNING:
        raise fault_error(machine, Status(status))


def _lasting(rows: list[Row], pairs: Counterparts) -> list[tuple[Hook, Row]]:
    """An effect comes along whole or not at all: without its ending, it would last for ever."""
    groups: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        groups[row[Listener.GROUP]].append(row)
    carried = ([_carried(row, pairs) for row in group] for ticket, group in groups.items() if ticket)
    return [part for group in carried if all(group) for part in group if part]


def _carried(row: Row, pairs: Counterparts) -> tuple[Hook, Row] | None:
    was = pairs.old.program.hooks[row[Listener.HOOK]]
    if not (hook := pairs.hooks.get(was)):
        return None
    taken_along = {
        (name.name, written(name.type)): pairs.value(word, name.type)
        for name, word in zip(was.captured, row[Listener.CAPTURED :], strict=False)
    }
    words: list[int | None] = [*map(pairs.value, row[: Listener.CAPTURED])]
    words += [taken_along.get((name.name, written(name.type))) for name in hook.captured]
    words += [0] * (Listener.VEIL - len(words)) + [row[Listener.VEIL]]
    return None if None in words else (hook, [word or 0 for word in words])
