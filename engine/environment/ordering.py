"""Copies an observation's groups out, in an order that tells no secret.

`observe` follows each zone from its top, though a seat may know some of what is in a zone and not where it lies.
"""

from rulewright.engine.bots.learned.spaces import Observed
from rulewright.engine.vm.arrays import copy
from rulewright.engine.vm.jit import native
from rulewright.engine.vm.knowledge import knows, viewers
from rulewright.engine.vm.memory import IntArray, Pile, Rec, at, get, part, put


@native
def shows_unseen_order(state: IntArray, fixed: IntArray, zones: IntArray, viewer: int) -> bool:
    """Whether the viewer knows two components in one of these zones that it cannot see."""
    for index in range(len(zones)):
        zone, known = get(zones, index), 0
        thing = 0 if viewers(state, fixed, zone) & viewer else get(state, zone + Pile.TOP)
        while thing:
            known += knows(state, fixed, viewer, thing)
            thing = get(state, at(thing) + Rec.NEXT)
        if known > 1:
            return True
    return False


@native
def _sort_tokens(tokens: IntArray) -> None:
    """The first stays, since it tells what its group is about."""
    for end in range(2, len(tokens)):
        token, place = get(tokens, end), end
        while place > 1 and get(tokens, place - 1) > token:
            put(tokens, place, get(tokens, place - 1))
            place -= 1
        put(tokens, place, token)


@native
def _comes_after(seen: IntArray, one: int, other: int) -> bool:
    for index in range(1, min(get(seen, one), get(seen, other)) + 1):
        if get(seen, one + index) != get(seen, other + index):
            return get(seen, one + index) > get(seen, other + index)
    return get(seen, one) > get(seen, other)


@native
def append_groups(seen: IntArray, tokens: IntArray, starts: IntArray, groups: int, sorts: bool) -> int:
    """Adds the groups in `seen` to those so far, and gives how many there now are."""
    # Until a group is copied, the cell for its end holds its address in `seen`.
    added = part(starts, groups + 1, 1 + get(seen, Observed.APART) + get(seen, Observed.OPTIONS))
    group = Observed.GROUPS + 0
    for index in range(len(added)):
        place = index
        if sorts:
            _sort_tokens(part(seen, group + 1, get(seen, group)))
            while 1 < place <= get(seen, Observed.APART) and _comes_after(seen, get(added, place - 1), group):
                put(added, place, get(added, place - 1))
                place -= 1
        put(added, place, group)
        group += 1 + get(seen, group)
    end = get(starts, groups)
    for index in range(len(added)):
        group = get(added, index)
        count = get(seen, group)
        copy(part(seen, group + 1, count), part(tokens, end, count), 0, count)
        end += count
        put(added, index, end)
    return groups + len(added)
