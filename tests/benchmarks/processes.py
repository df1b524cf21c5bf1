"""Starts commands as users do, with .pyc files, and measures their peak memory."""

import os
import sys

RULEWRIGHT = (sys.executable, "-m", "rulewright.workbench")
WITH_PYC = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
# A process starts with its parent's peak of memory, so a small one stands between, and notes it in a file.
GO_BETWEEN = """\
import os, pathlib, resource, signal, subprocess, sys
child = subprocess.Popen(sys.argv[2:], process_group=0)
for stop in (signal.SIGTERM, signal.SIGINT):
    signal.signal(stop, lambda *_: os.killpg(child.pid, signal.SIGKILL))
child.wait()
pathlib.Path(sys.argv[1]).write_text(str(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))
sys.exit(child.returncode)
"""


def watched(peak):
    return [sys.executable, "-c", GO_BETWEEN, str(peak)]


def megabytes(peak):
    return int(peak.read_text()) / (2**20 if sys.platform == "darwin" else 2**10)
