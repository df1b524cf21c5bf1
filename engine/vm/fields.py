"""Reading, writing and testing a field of something that may be none.

A cell is a thing plus the offset of a field. One that lacks the tag of a thing is a field of none.
"""

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import THING, IntArray, Rec, Status, at, bump, face_of, get, has_record, put
from rulewright.engine.vm.numbers import put_number

# A field test is one word: the field's offset, and then these bits.
# The first three say how the field may compare with what is wanted, if it is to pass.
LESS, EQUAL, GREATER = 1, 2, 4
ANY_ORDER = LESS | EQUAL | GREATER
IN_PRINT = 8
TEST_BITS = 4
# All pass this one, even none.
NO_TEST = ANY_ORDER | IN_PRINT


@native
def read_field(state: IntArray, target: int, words: IntArray, cell: int) -> Status:
    if cell < THING:
        return Status.MISSING
    put(state, target, get(words, at(cell)))
    return Status.RUNNING


@native
def printed_side(state: IntArray, fixed: IntArray, thing: int) -> int:
    """What to read the thing's printed fields from."""
    return THING + face_of(state, fixed, at(thing)) if thing else 0


@native
def write_field(state: IntArray, cell: int, value: int) -> Status:
    if cell < THING:
        return Status.MISSING
    put(state, at(cell), value)
    return Status.RUNNING


@native
def add_to_field(state: IntArray, cell: int, amount: int) -> Status:
    if cell < THING:
        return Status.MISSING
    return put_number(state, at(cell), get(state, at(cell)) + amount)


@native
def write_reference(state: IntArray, fixed: IntArray, cell: int, value: int) -> Status:
    if cell < THING:
        return Status.MISSING
    old = get(state, at(cell))
    if has_record(fixed, old):
        bump(state, at(old) + Rec.PINS, -1)
    if has_record(fixed, value):
        bump(state, at(value) + Rec.PINS, 1)
    return write_field(state, cell, value)


@native
def step_to_word(state: IntArray, fixed: IntArray, target: int, thing: int, word: int, table: int) -> Status:
    """Shifts the thing, so that a `per` field's first cell becomes the cell for this word."""
    if not word or not thing:
        return Status.MISSING
    put(state, target, thing + get(fixed, table + word))
    return Status.RUNNING


@native
def tested_field(state: IntArray, fixed: IntArray, thing: int, test: int) -> int:
    return get(fixed if test & IN_PRINT else state, at(thing) + (test >> TEST_BITS))


@native
def add_field(state: IntArray, fixed: IntArray, target: int, thing: int, field: int, amount: int) -> Status:
    return (
        put_number(state, target, tested_field(state, fixed, thing, field) + amount)
        if thing
        else Status.MISSING
    )


@native
def passes(state: IntArray, fixed: IntArray, thing: int, test: int, wanted: int) -> bool:
    word = tested_field(state, fixed, thing, test)
    return test >> (int(word >= wanted) + int(word > wanted)) & 1 != 0
