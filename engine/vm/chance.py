"""The one seam of chance. An outcome is sampled, forced, or suspended on.

A sample is a hash of the seed, a stream's name and that stream's counter. So no stream disturbs another,
and restoring the state restores the future.
"""

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.lists import item, length
from rulewright.engine.vm.memory import (
    GAME,
    STREAM,
    THING,
    Head,
    IntArray,
    Pile,
    Rec,
    Status,
    at,
    bump,
    get,
    put,
)
from rulewright.engine.vm.rehearsals import is_rehearsing, take_fork
from rulewright.engine.vm.seats import owner_of

# Products of 32 bits by 31 fit in an int64, so compiled and uncompiled runs agree.
LOW_BITS = (1 << 32) - 1


@native
def mix(word: int) -> int:
    word &= LOW_BITS
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & LOW_BITS
    word = ((word ^ (word >> 15)) * 0x735A2D97) & LOW_BITS
    return word ^ (word >> 15)


@native
def seed_chance(state: IntArray, seed: int) -> None:
    """Every 64-bit seed gives a different pair of keys."""
    low = mix(seed ^ 0x61C88647)
    high = mix((seed >> 32) ^ low)
    put(state, Head.KEY_LOW, mix(low + high))
    put(state, Head.KEY_HIGH, high)


@native
def seed_match(state: IntArray, seed: int) -> None:
    seed_chance(state, seed)
    put(state, Head.BOT_KEY, mix(get(state, Head.KEY_LOW) ^ mix(get(state, Head.KEY_HIGH) + 1)))


@native
def noise(key: int, counter: int) -> int:
    return mix(key ^ mix(counter + key))


@native
def below(count: int, bits: int) -> int:
    return (bits * count) >> 32


@native
def _outcome(state: IntArray, fixed: IntArray, source: int, count: int) -> int:
    """An index below `count` from the stream of a record or zone, or -1 to suspend."""
    index = get(state, Head.FORCED) - 1
    if index < 0:
        counter = mix(get(state, source + STREAM) + get(state, Head.KEY_HIGH))
        index = below(count, noise(mix(get(fixed, source + STREAM) ^ get(state, Head.KEY_LOW)), counter))
        if get(state, Head.WATCH_CHANCE):
            put(state, Head.SAMPLED, index)
            return take_fork(state, count) if is_rehearsing(state) else -1
    put(state, Head.FORCED, 0)
    bump(state, source + STREAM, 1)
    return index


@native
def pick_at_random(state: IntArray, fixed: IntArray, target: int, items: int, subject: int) -> Status:
    if not length(items):
        return Status.NO_ITEM
    index = _outcome(state, fixed, at(owner_of(state, fixed, subject) or GAME), length(items))
    if index < 0:
        return Status.CHANCE
    put(state, target, item(state, fixed, items, index))
    return Status.RUNNING


@native
def top_layer_size(state: IntArray, zone: int) -> int:
    """How many components could be the top one."""
    thing, size = get(state, zone + Pile.TOP), 1
    while thing and get(state, at(thing) + Rec.TIED):
        thing, size = get(state, at(thing) + Rec.NEXT), size + 1
    return size


@native
def draw(state: IntArray, fixed: IntArray, target: int, cell: int, layer: int) -> Status:
    """Settles which component is on top, if any is. It stays there until it is moved.

    When it suspends, the target holds the component that was sampled. The word at `layer` is the size of the top
    layer, or 0 if that is not known. It becomes the size without this component, for the next draw of a deal.
    """
    if cell < THING:
        return Status.MISSING
    zone = at(cell)
    size = get(state, layer) or top_layer_size(state, zone)
    index = _outcome(state, fixed, zone, size) if size > 1 else 0
    steps = get(state, Head.SAMPLED) if index < 0 else index
    # 1 to go from the bottom, if that is nearer.
    upwards = (2 * steps > size) & (size == get(state, zone + Pile.COUNT))
    thing = get(state, zone + Pile.TOP + upwards)
    for _ in range(steps + upwards * (size - 1 - 2 * steps)):
        thing = get(state, at(thing) + Rec.NEXT - upwards)
    put(state, target, thing)
    if index < 0:
        return Status.CHANCE
    put(state, layer, size - 1)
    return Status.RUNNING
