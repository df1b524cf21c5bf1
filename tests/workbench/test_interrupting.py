"""Ctrl-C reaches a command whose main thread is in native code."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="It sends a signal to another process.")

START = """
import threading, time
from rulewright.workbench.process.interrupting import rescuing, watch_for_interrupts
watch_for_interrupts()
def say_when_busy():
    threading.Timer(0.2, lambda: print("busy", flush=True)).start()
"""
ENDLESS_RULES = """
from support import tiny_game
manifest = "players: 1\\nfields: {n: number}\\nlimits: {steps: 10000000000}"
game = tiny_game("phase game:\\n  repeat until no: n = 1", manifest)
machine = game.laid_out(None, None)
machine.jump_to(game.program.play)
say_when_busy()
try:
    machine.run()
except KeyboardInterrupt:
    from rulewright.engine.vm.memory import Head
    print("stopped with most steps left:", machine[Head.FUEL] > 5_000_000_000)
"""
# Hashing lets other threads run but looks for no signal, as compiling and typesetting do.
STUCK = """
import hashlib
say_when_busy()
with rescuing(lambda: print("rescued", flush=True)):
    hashlib.pbkdf2_hmac("sha256", b"", b"", 2_000_000_000)
"""


@pytest.mark.parametrize(
    ("program", "code", "last_words"),
    [(ENDLESS_RULES, 0, "stopped with most steps left: True\n"), (STUCK, 130, "rescued\n")],
    ids=["in the rules", "in a library"],
)
def test_native_code_is_stopped(program, code, last_words):
    with subprocess.Popen(
        [sys.executable, "-c", START + program],
        cwd=os.path.dirname(os.path.dirname(__file__)),
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            assert process.stdout.readline() == "busy\n"
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[0], process.returncode) == (last_words, code)
        finally:
            process.kill()
