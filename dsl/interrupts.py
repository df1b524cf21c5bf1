"""What the command line and compiled code share about Ctrl-C, which Python sees only between its own steps."""

from array import array
from threading import Event

# Its one word is set for good once Ctrl-C is pressed. The interpreter reads it by address as it runs.
PRESSED = array("q", [0])
# Set while native code is compiled or loaded, which cannot be stopped halfway.
COMPILING = Event()


def stop_if_pressed() -> None:
    """Call it before keeping what compiled code has worked out, since Ctrl-C may have cut a part of that short."""
    if PRESSED[0]:
        raise KeyboardInterrupt
