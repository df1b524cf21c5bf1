"""`--share`, from other loopback addresses and through an nginx of the test's own, set up as the manual says."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import PHONE, SECOND_ADDRESS
from rulewright.workbench.play.web.guards import REQUESTS_AT_ONCE
from serving import PATIENCE, Server

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="Only Linux has many loopback addresses by default."
)
MANUAL = Path(__file__).parents[3] / "docs" / "browser.md"
NAME = "table.test"
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version": "13",
}


def free_port():
    with socket.create_server((SECOND_ADDRESS, 0)) as taken:
        return taken.getsockname()[1]


def connected(port, source="127.0.0.3", certificate=None):
    connection = HTTPConnection(NAME, port)
    connection.sock = socket.create_connection((SECOND_ADDRESS, port), PATIENCE, (source, 0))
    if certificate:
        context = ssl.create_default_context(cafile=certificate)
        connection.sock = context.wrap_socket(connection.sock, server_hostname=NAME)
    return closing(connection)


def get(connection, path, **headers):
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.read()
    assert not response.getheader("set-cookie")
    return response


@contextmanager
def proxy(folder, port, upstream, *, without=""):
    """Gives its certificate. `without` leaves out the lines of the configuration that have that word."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not (nginx and shutil.which("openssl")):
        (pytest.fail if os.environ.get("RULEWRIGHT_NEEDS_BROWSER") else pytest.skip)(
            "Install nginx and openssl."
        )
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout table.key -out table.crt"
    subject = ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME}"]
    subprocess.run([*request.split(), *subject], cwd=folder, check=True, capture_output=True)
    server = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    ours = {"443": f"{SECOND_ADDRESS}:{port}", "8765": upstream, "table.example": NAME, "/etc/ssl": folder}
    server = re.sub("|".join(ours), lambda found: str(ours[found[0]]), server)
    server = "\n".join(line for line in server.splitlines() if not (without and without in line))
    paths = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {paths} {server} }}"
    (folder / "nginx.conf").write_text(whole)
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            # It writes this once it is listening.
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None
                time.sleep(0.02)
            yield folder / "table.crt"
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def shared(tmp_path_factory, market_server):
    """It is started as the manual says."""
    port, saves = free_port(), tmp_path_factory.mktemp("shared") / "saves"
    options = ("--share", "--listen", "127.0.0.1", "--name", f"https://{NAME.upper()}:{port}/")
    with Server(market_server.folder, saves, *options) as server:
        server.proxy_port = port
        yield server


@pytest.fixture
def contexts(browser):
    opened = [browser.new_context(ignore_https_errors=True, **more) for more in ({}, {"viewport": PHONE})]
    yield opened
    for context in opened:
        context.close()


def play_together(contexts, lobby):
    """The host starts a table and invites a guest, who is on a phone. Gives their pages, and the guest's link."""
    host, guest = (context.new_page() for context in contexts)
    host.goto(lobby)
    host.get_by_label("Player 2", exact=True).select_option("link")
    host.get_by_role("button", name="Start").click()
    host.get_by_role("button", name="Invite").click()
    link = host.get_by_label("Link for Player 2").input_value()
    host.get_by_role("button", name="Copy").first.click()
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    host.get_by_role("button", name="Close").click()
    guest.goto(link)
    for page, ware in ((host, "apple"), (guest, "bread")):
        page.locator(f".offered[data-thing={ware}]").click()
    host.locator(".log").get_by_text("Player 2: Take a ware → Bread").wait_for()
    assert [context.cookies() for context in contexts] == [[], []]
    return host, guest, link


def test_a_table_that_is_not_shared_cannot_be_reached_at_a_second_address(market):
    with pytest.raises(ConnectionRefusedError):
        connected(market.port)


def test_a_shared_table_is_played_at_a_second_address(contexts, market, tmp_path):
    with Server(market.folder, tmp_path / "saves", "--share", "--name", NAME) as server:
        *_, link = play_together(contexts, f"http://{SECOND_ADDRESS}:{server.port}/t/{server.token}")
        assert link.startswith(f"http://{NAME}:{server.port}/t/")
        with connected(server.port) as connection:
            assert get(connection, "/", Host="other.test").status == 403
            assert get(connection, "/", Origin="http://other.test").status == 403
            # With no proxy named, a guest cannot pass for many.
            posing = (
                get(connection, "/", **{"X-Forwarded-For": f"guest-{n}"})
                for n in range(10 * REQUESTS_AT_ONCE)
            )
            assert any(response.status == 429 for response in posing)


@pytest.mark.parametrize("without", ["", "Host"], ids=["as-in-the-manual", "with-the-proxys-own-host"])
def test_a_table_is_played_through_an_https_proxy(contexts, shared, tmp_path, without):
    outside = f"https://{NAME}:{shared.proxy_port}"
    with proxy(tmp_path, shared.proxy_port, shared.port, without=without):
        # The host is first at the server's own machine, and then comes through the proxy too.
        lobby = f"{outside}/t/{shared.token}" if without else shared.url(shared.token)
        host, _, link = play_together(contexts, lobby)
        assert link.startswith(f"{outside}/t/")
        if without:
            host.on("dialog", lambda dialog: dialog.accept())
            host.get_by_role("button", name="Playtest").click()
            host.get_by_role("button", name="Stop the match").click()
            host.get_by_role("link", name=re.compile(r"\d s$")).first.click(timeout=120_000)
            host.get_by_text(re.compile("After . of 2 choices")).wait_for()
            assert host.url.startswith(outside)


def test_the_guards_hold_through_a_proxy(shared, tmp_path):
    port, page = shared.proxy_port, f"/t/{shared.token}"
    outside = f"https://{NAME}:{port}"
    with proxy(tmp_path, port, shared.port) as certificate:

        def answer(path, source="127.0.0.3", **headers):
            with connected(port, source, certificate) as connection:
                return get(connection, path, **headers)

        assert answer(f"{page}/socket", Origin=outside, **UPGRADE).status == 101
        for other in ("https://other.test", f"https://{NAME}:{port + 1}", f"https://{NAME}"):
            assert answer(f"{page}/socket", Origin=other, **UPGRADE).status == 403
        assert answer(page, Host="other.test").status == 403
        assert answer(f"{page}/").getheader("location") == outside + page
        with connected(port, "127.0.0.4", certificate) as connection:
            assert any(get(connection, "/").status == 429 for _ in range(10 * REQUESTS_AT_ONCE))
            assert all(answer(page).status == 200 for _ in range(20))
