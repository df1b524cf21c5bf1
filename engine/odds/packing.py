"""A tidy position as a few bytes: the words in which it differs from a base position.

Each word is written as the step from the last address, and then its value, in seven bits a byte.
"""

import numpy as np
from numpy.typing import NDArray

from rulewright.engine.vm.arrays import part
from rulewright.engine.vm.jit import native
from rulewright.engine.vm.listeners import listeners_end
from rulewright.engine.vm.memory import THING, TICKET, Bound, Head, IntArray, bump, get, put

Bytes = NDArray[np.uint8]

MOST_BYTES_A_WORD = 14
# Most of a large game stays as it was, and is passed over this many words at a time.
STRIDE = 32
# What is known of each word of the base. One more note, at the end, counts those that have CHANGED.
STEADY, CHANGED, INCIDENTAL = 0, 1, 2
# The two lowest bits of a packed value.
PLAIN, NEGATIVE, IS_TICKET, IS_THING = 0, 1, 2, 3


@native
def _write(out: Bytes, end: int, number: int) -> int:
    while number > 127:
        out[end] = number & 127 | 128
        end, number = end + 1, number >> 7
    out[end] = number
    return end + 1


@native
def _read(packed: Bytes, cursor: int) -> tuple[int, int]:
    number, shift, byte = 0, 0, 128
    while byte > 127:
        byte = int(np.int64(packed[cursor]))
        number, shift, cursor = number | (byte & 127) << shift, shift + 7, cursor + 1
    return number, cursor


@native
def _write_word(out: Bytes, end: int, step: int, word: int) -> int:
    if word >= TICKET:
        small = (word - THING) << 2 | IS_THING if word >= THING else (word - TICKET) << 2 | IS_TICKET
    else:
        small = word << 2 if word >= 0 else -word << 2 | NEGATIVE
    return _write(out, _write(out, end, step), small)


@native
def _span(
    fixed: IntArray, state: IntArray, base: IntArray, widest_frame: int, number: int
) -> tuple[int, int]:
    """The four stretches in use that the base does not cover."""
    if number == 0:
        return len(base), listeners_end(state, fixed)
    if number == 1:
        return get(fixed, Bound.QUESTIONS), get(state, Head.QUESTIONS_TOP)
    if number == 2:
        return get(fixed, Bound.STACK), get(state, Head.FP) + widest_frame
    return get(fixed, Bound.ARENA), get(state, Head.ARENA_TOP)


@native
def pack(
    fixed: IntArray, state: IntArray, base: IntArray, notes: IntArray, widest_frame: int, out: Bytes, end: int
) -> int:
    """Writes the position from `end` on and gives the new end. It leaves the state as the base."""
    last = 0
    for number in range(4):
        first, beyond = _span(fixed, state, base, widest_frame, number)
        for address in range(first, beyond):
            if get(state, address):
                end, last = _write_word(out, end, address - last, get(state, address)), address
    # A step of 0 starts again from the first address, which is incidental and so never written.
    end, last, in_use = _write(out, end, 0), 0, listeners_end(state, fixed)
    address = _next_change(state, base, notes, 0)
    while address < len(base):
        if address < in_use and get(notes, address) != INCIDENTAL:
            end, last = _write_word(out, end, address - last, get(state, address)), address
        put(state, address, get(base, address))
        address = _next_change(state, base, notes, address + 1)
    return end


@native
def reset(state: IntArray, base: IntArray, notes: IntArray) -> None:
    address = _next_change(state, base, notes, 0)
    while address < len(base):
        put(state, address, get(base, address))
        address = _next_change(state, base, notes, address + 1)


@native
def _next_change(state: IntArray, base: IntArray, notes: IntArray, address: int) -> int:
    while address + STRIDE <= len(base) and _is_same_stride(state, base, address):
        address += STRIDE
    while address < len(base) and get(state, address) == get(base, address):
        address += 1
    if address < len(base) and get(notes, address) == STEADY:
        put(notes, address, CHANGED)
        bump(notes, len(base), 1)
    return address


@native
def _is_same_stride(state: IntArray, base: IntArray, first: int) -> bool:
    new, old, differences = part(state, first, STRIDE), part(base, first, STRIDE), 0
    for step in range(STRIDE):
        differences |= get(new, step) ^ get(old, step)
    return differences == 0


@native
def unpack(fixed: IntArray, state: IntArray, base: IntArray, widest_frame: int, packed: Bytes) -> None:
    """The state must be as the base, or as this same position."""
    # The first writing tells which stretches are in use. Their zeros are not packed.
    _apply(state, packed)
    for number in range(4):
        first, beyond = _span(fixed, state, base, widest_frame, number)
        for address in range(first, beyond):
            put(state, address, 0)
    _apply(state, packed)


@native
def _apply(state: IntArray, packed: Bytes) -> None:
    cursor, address = 0, 0
    while cursor < len(packed):
        step, cursor = _read(packed, cursor)
        address = address + step if step else 0
        if step:
            small, cursor = _read(packed, cursor)
            tag, size = small & 3, small >> 2
            offset = THING if tag == IS_THING else TICKET if tag == IS_TICKET else 0
            put(state, address, -size if tag == NEGATIVE else offset + size)
