"""Loads the bots' compiled code, for a screen that cannot wait while it is compiled."""

import threading
from importlib import import_module

from numba.core.event import Event, Listener, install_listener

PLAYING = "rulewright.engine.bots.learned.playing"
SEARCHING = "rulewright.engine.bots.dealing.permuting"


class _NotCachedError(Exception):
    pass


class _Refusal(Listener):  # type: ignore[misc]
    """Numba tells every listener of a compile on any thread, once it has looked in its cache."""

    def __init__(self) -> None:
        self._thread = threading.current_thread()

    def on_start(self, event: Event) -> None:
        if threading.current_thread() is self._thread:
            raise _NotCachedError

    def on_end(self, event: Event) -> None:
        pass


def load_bot_code(*, searching: bool) -> None:
    """Importing it compiles it, unless it is in the cache."""
    for module in (PLAYING, SEARCHING) if searching else (PLAYING,):
        import_module(module)


def load_cached_bot_code(*, searching: bool) -> bool:
    """False if it has yet to be compiled."""
    try:
        with install_listener("numba:compile", _Refusal()):
            load_bot_code(searching=searching)
    except _NotCachedError:
        return False
    return True
