"""Starts `rulewright serve` on loopback, and talks to it as a page does."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from websockets.sync.client import connect

PATIENCE = 60


class Server:
    def __init__(self, game, saves, *options, pace=0):
        self.command = [
            sys.executable,
            "-m",
            "rulewright.workbench",
            "serve",
            str(game),
            "--saves",
            str(saves),
        ]
        self.command += ["--pace", str(pace), *map(str, options)]
        self.saves, self.port, self.sockets = saves, 0, ExitStack()
        self.errors = saves.with_suffix(".errors")
        self.start()

    def start(self):
        """A second start takes the same port, so that open pages find it again."""
        # With no .pyc files, start-up takes three times as long.
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=errors,
                env=environment,
            )
        with self.process.stdout as output:
            words = output.readline().decode().split()
        assert words, self.errors.read_text()
        link = urlsplit(words[-1])
        self.port, self.token = link.port, link.path.removeprefix("/t/")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.sockets.close()
        assert "Traceback" not in self.errors.read_text(), self.errors.read_text()

    def url(self, token):
        return f"http://127.0.0.1:{self.port}/t/{token}"

    def visit(self, token):
        return self.visit_address(f"/t/{token}")

    def visit_address(self, page):
        path, _, query = page.partition("?")
        address = f"ws://127.0.0.1:{self.port}{path}/socket?{query}"
        opened = connect(
            address, proxy=None, open_timeout=PATIENCE, close_timeout=0.1, max_queue=None, max_size=None
        )
        return Visitor(self.sockets.enter_context(opened), path.removeprefix("/t/"))

    def playtest(self, host):
        """The page, once it is built."""
        while True:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
                connection.request("GET", host.state["playtest"]["address"])
                if (response := connection.getresponse()).status != 202:
                    assert response.status == 200
                    return response.read().decode()

    def table(self, *controllers, **details):
        """Opens a table, and gives its host's page."""
        lobby = self.visit(self.token)
        reply = lobby.do(
            "start", **{"seats": [{"who": who} for who in controllers], "house_rules": [], **details}
        )
        lobby.socket.close()
        return self.visit(reply["token"])

    def guests(self, host):
        """The linked seats' pages, and then a spectator's."""
        return [self.visit(link["token"]) for link in host.state["host"]["links"]]


class Visitor:
    """`received` has every message, exactly as it came."""

    def __init__(self, socket, token):
        self.socket, self.token, self.received, self.state = socket, token, [], None
        self.until(lambda state: state)

    def receive(self, timeout=PATIENCE):
        self.received.append(self.socket.recv(timeout))
        message = json.loads(self.received[-1])
        self.state = message.get("state", self.state)
        return message

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds(self.state):
            self.receive(deadline - time.monotonic())
        return self.state

    def send(self, text):
        self.socket.send(text)
        while "re" not in (message := self.receive()):
            pass
        return message

    def ask(self, action, **details):
        return self.send(json.dumps({"do": action, **details}))

    def do(self, action, **details):
        """Asks, waiting out the limit on requests, and expects no other refusal."""
        for _ in range(100):
            if "Too many requests" not in (reply := self.ask(action, **details)).get("error", ""):
                break
        assert "error" not in reply, reply
        return reply

    def choose(self, *keys):
        self.do("choose", stamp=self.until(lambda state: state["decision"])["decision"]["stamp"], keys=keys)

    def follow_hint(self):
        self.until(lambda state: state["decision"])
        self.choose(*self.do("hint", bot="guided")["keys"])

    def as_host(self, action, **details):
        return self.do(action, stamp=self.state["host"]["stamp"], **details)

    def edit(self, **change):
        return self.as_host("edit", past=self.state["host"]["past"], changes=[change])

    @property
    def view(self):
        return self.state["view"]

    @property
    def keys(self):
        return [option["key"] for option in self.state["decision"]["options"]]
