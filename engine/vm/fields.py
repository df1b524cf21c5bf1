"""Reading and writing a field of something that may be none."""

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import Rec, Status, Words, at, bump, get, has_record, put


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
