"""Reading, writing and testing a field of something that may be none."""

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.lists import item, length, rest
from rulewright.engine.vm.memory import Rec, Status, Words, at, bump, get, has_record, put

# A field test is one word: the field's offset, and then these bits.
UNEQUAL = 1
IN_PRINT = 2
TEST_BITS = 2
EXHAUSTED = -1


@native
def read_field(state: Words, target: int, words: Words, thing: int, offset: int) -> Status:
    if not thing:
        return Status.MISSING
    put(state, target, get(words, at(thing) + offset))
    return Status.RUNNING


@native
def write_field(state: Words, thing: int, offset: int, value: int) -> Status:
    if not thing:
        return Status.MISSING
    put(state, at(thing) + offset, value)
    return Status.RUNNING


@native
def write_reference(state: Words, fixed: Words, thing: int, offset: int, value: int) -> Status:
    if not thing:
        return Status.MISSING
    old = get(state, at(thing) + offset)
    if has_record(fixed, old):
        bump(state, at(old) + Rec.PINS, -1)
    if has_record(fixed, value):
        bump(state, at(value) + Rec.PINS, 1)
    return write_field(state, thing, offset, value)


@native
def put_address(state: Words, target: int, thing: int, offset: int) -> Status:
    put(state, target, at(thing) + offset)
    return Status.RUNNING if thing else Status.MISSING


@native
def step_to_word(state: Words, fixed: Words, target: int, word: int, table: int) -> Status:
    """Shifts the thing at `target`, so that a `per` field's first cell becomes the cell for this word."""
    if not word or not get(state, target):
        return Status.MISSING
    bump(state, target, get(fixed, table + word))
    return Status.RUNNING


@native
def passes(state: Words, fixed: Words, thing: int, test: int, wanted: int) -> bool:
    address = at(thing) + (test >> TEST_BITS)
    word = get(fixed, address) if test & IN_PRINT else get(state, address)
    return (word == wanted) != bool(test & UNEQUAL)


@native
def seek(state: Words, fixed: Words, cursor: int, test: int, in_zone: bool) -> int:
    """Steps a loop on to its next item that passes the test, and gives it, or EXHAUSTED, or none if it meets one.

    The word after the cursor is what the field is compared with.
    """
    left, wanted = get(state, cursor), get(state, cursor + 1)
    while left if in_zone else length(left):
        thing = left if in_zone else item(state, fixed, left, 0)
        left = get(state, at(thing) + Rec.NEXT) if in_zone else rest(left)
        if not thing or passes(state, fixed, thing, test, wanted):
            put(state, cursor, left)
            return thing
    return EXHAUSTED
