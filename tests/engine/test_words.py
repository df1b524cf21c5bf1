"""The interpreter's own bounds checks, compiled and not."""

from functools import cache

import numba
import numpy as np
import pytest

from rulewright.engine.vm.arrays import copy, get, part, put
from rulewright.engine.vm.jit import FLAGS
from rulewright.engine.vm.memory import Head
from support import tiny_game

GET, PUT, PART, GET_IN_PART, PUT_IN_PART, COPY_IN, COPY_OUT = range(7)
SIZE, HUGE = 4, 2**63 - 1


def access(how, words, wider, start, count):
    if how == GET:
        return get(words, start)
    if how == PART:
        return len(part(words, start, count))
    if how == GET_IN_PART:
        return get(part(wider, 0, SIZE), start)
    if how == PUT:
        put(words, start, -1)
    elif how == PUT_IN_PART:
        put(part(wider, 0, SIZE), start, -1)
    elif how == COPY_IN:
        copy(wider, words, start, count)
    else:
        copy(words, wider, start, count)
    return 0


@cache
def compiled():
    return numba.njit(**FLAGS)(access)


@pytest.fixture(params=["compiled", "uncompiled"])
def run(request):
    return compiled() if request.param == "compiled" else access


def arrays():
    return np.array([10, 11, 12, 13]), np.array([20, 21, 22, 23, 24, 25])


@pytest.mark.parametrize(
    ("how", "start", "count"),
    [(how, at, 0) for how in (GET, PUT, GET_IN_PART, PUT_IN_PART) for at in (-1, SIZE, HUGE)]
    + [
        (how, *span)
        for how in (PART, COPY_IN, COPY_OUT)
        for span in ((-1, 1), (2, -1), (2, 3), (SIZE + 1, 0), (HUGE, HUGE))
    ],
)
def test_an_address_out_of_range_is_refused_and_changes_nothing(run, how, start, count):
    words, wider = arrays()
    with pytest.raises(IndexError):
        run(how, words, wider, start, count)
    assert [words.tolist(), wider.tolist()] == [array.tolist() for array in arrays()]


def test_the_last_word_is_in_range(run):
    words, wider = arrays()
    assert [run(how, words, wider, 3, 1) for how in (GET, GET_IN_PART, PART)] == [13, 23, 1]
    run(COPY_IN, words, wider, 2, 2)
    run(PUT_IN_PART, words, wider, 3, 0)
    assert (words.tolist(), wider.tolist()) == ([10, 11, 22, 23], [20, 21, 22, -1, 24, 25])


@pytest.mark.parametrize("word", [Head.FP, Head.PC])
@pytest.mark.parametrize("value", [-(10**6), 10**8])
def test_a_corrupt_state_stops_the_interpreter(word, value):
    game = tiny_game('phase game:\n  start_player chooses n from [1, player_count]\n  end game "Done"')
    machine = game.laid_out(None, None)
    machine.jump_to(game.program.play)
    machine[word] = value
    with pytest.raises(IndexError):
        machine.run()
