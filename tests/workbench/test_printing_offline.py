"""Typst fetches nothing, however a template builds a package's name.

The attempts are made in a network namespace that has only loopback, so even a failing test reaches no host.
Run as a script, this file makes them, with a mock as the user's proxy.
"""

import json
import os
import shutil
import socket
import socketserver
import struct
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import typst

from command_line import game_folder, run
from rulewright.workbench.export.printing.artwork import Artwork
from rulewright.workbench.export.printing.typst_folder import open_typst_folder

COMPUTED = '#import ("@pre" + "view/thing:1.0.0")'
TEMPLATES = [
    COMPUTED,
    '#include "\\u{40}preview/thing:1.0.0"',
    '#let front(card) = eval("import \\"" + card.text + "\\"")',
]
MANIFEST = "players: 2\nkinds: {card: {}}\nprint: {kinds: {card: {template: print/a.typ}}}"
ISOLATED = ["unshare", "--map-root-user", "--net"]
SIOCSIFFLAGS, IFF_UP = 0x8914, 1


def failure_of(source):
    try:
        typst.compile(source.encode(), package_cache_path="packages")
    except typst.TypstError as error:
        return error.message
    return ""


def bring_up_loopback():
    import fcntl  # Windows has none.

    assert len(Path("/proc/net/route").read_text().splitlines()) <= 1, "There is a route out of here."
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


def attempts():
    requests = []

    class Proxy(socketserver.StreamRequestHandler):
        def handle(self):
            requests.append(self.rfile.readline())

    bring_up_loopback()
    proxy = socketserver.TCPServer(("127.0.0.1", 0), Proxy)
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    settings = {"https_proxy": f"http://127.0.0.1:{proxy.server_address[1]}", "no_proxy": ""}
    os.environ.update(settings)
    cards = 'card: [{id: a, text: "@preview/thing:1.0.0"}]'
    game = game_folder(Path("game"), 'phase game:\n  end game "Over"', MANIFEST, cards)
    (game / "print").mkdir()
    told = []
    for template in TEMPLATES:
        (game / "print/a.typ").write_text(template)
        told.append(run("export", game, "--to", "pdf", "--out", "out").output)
    guarded = len(requests)
    failure_of(COMPUTED)
    os.environ["no_proxy"] = "*"
    with open_typst_folder(Artwork(Path("nothing"))):
        with_no_proxy = failure_of(COMPUTED)
    return told, guarded, len(requests), with_no_proxy


def test_no_template_reaches_the_network(tmp_path):
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("It needs a network namespace.")
    settings = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    printed = subprocess.check_output([*ISOLATED, sys.executable, "-P", __file__], cwd=tmp_path, env=settings)
    told, guarded, unguarded, with_no_proxy = json.loads(printed)
    assert all("cannot use Typst packages" in one and "a.typ:1:" in one for one in told), told
    # Typst by itself does call the mock, once the user's own settings are back.
    assert (guarded, unguarded) == (0, 1)
    assert "SOCKS feature disabled" in with_no_proxy


if __name__ == "__main__":
    print(json.dumps(attempts()))
