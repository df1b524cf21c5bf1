"""Spares the commands Python's searches for garbage. A game is a great many small objects that all stay in use."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

from rulewright.dsl.loading import collector_paused

SELDOM = 300_000
# For each generation. The oldest is never searched unasked.
BRIEFLY = 1000, 3, 2**31 - 1


def collect_seldom() -> None:
    """Only for a process that is Rulewright's own."""
    gc.set_threshold(SELDOM)
    atexit.register(gc.freeze)


def collect_briefly() -> None:
    """For a server, where a long search would hold up every click. It has to call `collect_the_old` when it can."""
    gc.freeze()
    gc.set_threshold(*BRIEFLY)


def collect_the_old() -> None:
    """It costs nothing unless something has grown old since the last time."""
    if gc.get_count()[2]:
        gc.collect()


@contextmanager
def kept_until_exit() -> Iterator[None]:
    """In Rulewright's own process, what is made inside is never searched, so none of its cycles is ever freed."""
    with collector_paused():
        yield
        if gc.get_threshold()[0] == SELDOM:
            gc.freeze()
