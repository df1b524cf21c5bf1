"""Makes Ctrl-C stop a command promptly, even while Python itself is waiting for native code."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rulewright.dsl.interrupts import COMPILING, PRESSED

# The exit code that shells give a program stopped by Ctrl-C.
INTERRUPTED = 130
SECONDS_BETWEEN_LOOKS = 0.1
# A command that is winding up moves on between looks. One that is in the same place so often is stuck.
LOOKS_UNTIL_STUCK = 6
SHOW_CURSOR = "\x1b[?25h"

_rescues: list[Callable[[], None]] = []


def watch_for_interrupts() -> None:
    """The signal is written to a socket as soon as it comes, whatever the main thread is doing."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno(), warn_on_full_buffer=False)
    threading.Thread(target=_watch, args=(reader, writer), daemon=True).start()


@contextmanager
def rescuing(rescue: Callable[[], None]) -> Iterator[None]:
    """If the process has to be ended from outside the main thread, this is called first."""
    _rescues.append(rescue)
    try:
        yield
    finally:
        _rescues.remove(rescue)


def _watch(reader: socket.socket, writer: socket.socket) -> None:
    with reader, writer:
        while signal.SIGINT not in reader.recv(64):
            pass
        PRESSED[0] = 1
        last, looks = None, 0
        while looks < LOOKS_UNTIL_STUCK:
            time.sleep(SECONDS_BETWEEN_LOOKS)
            if COMPILING.is_set():
                break
            frame = sys._current_frames().get(threading.main_thread().ident or 0)
            # Waiting for workers to wind up is no cause to lose their results. Another Ctrl-C ends that wait.
            place = (frame, frame.f_lasti) if frame and frame.f_globals is not vars(threading) else None
            last, looks = place, looks + 1 if place and place == last else 1
        _end_process()


def _end_process() -> None:
    try:
        for rescue in reversed(_rescues):
            rescue()
        with suppress(OSError):
            os.write(2, f"{SHOW_CURSOR * sys.stderr.isatty()}\nAborted!\n".encode())
    finally:
        os._exit(INTERRUPTED)
