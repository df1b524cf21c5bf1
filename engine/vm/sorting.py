"""Sorting in place, for tables too long for the insertion sort that lists use."""

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.memory import IntArray, get, put


@native
def put_pair(words: IntArray, first: int, index: int, key: int, value: int) -> None:
    put(words, first + 2 * index, key)
    put(words, first + 2 * index + 1, value)


@native
def key_at(words: IntArray, first: int, index: int) -> int:
    return get(words, first + 2 * index)


@native
def value_at(words: IntArray, first: int, index: int) -> int:
    return get(words, first + 2 * index + 1)


@native
def sort_by_key(words: IntArray, first: int, count: int) -> None:
    """Shell's sort, of pairs of a key and a value."""
    gap = count
    while gap > 1:
        gap = max(1, gap * 4 // 11)
        for index in range(gap, count):
            key, value, hole = key_at(words, first, index), value_at(words, first, index), index
            while hole >= gap and key_at(words, first, hole - gap) > key:
                put_pair(
                    words, first, hole, key_at(words, first, hole - gap), value_at(words, first, hole - gap)
                )
                hole -= gap
            put_pair(words, first, hole, key, value)
