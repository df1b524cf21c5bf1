"""Every request here goes to a server of the test's own, on loopback."""

import socket
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed

from command_line import run
from rulewright.workbench.play.web.guards import REQUESTS_AT_ONCE
from rulewright.workbench.play.web.server import LARGEST_MESSAGE, MESSAGES_AT_ONCE
from serving import Server

UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version": "13",
}


def status(server, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("GET", path, headers=headers)
    answer = connection.getresponse().status
    connection.close()
    return answer


def admits(server, **headers):
    answers = (
        status(server, f"/t/{server.token}", **headers),
        status(server, f"/t/{server.token}/socket", **UPGRADE, **headers),
    )
    assert answers in ((200, 101), (403, 403))
    return answers == (200, 101)


def test_only_this_machines_own_names_and_origin_are_admitted(hearts):
    own = f"localhost:{hearts.port}"
    assert admits(hearts) and admits(hearts, Host=own, Origin=f"http://{own}")
    for host in ("rebound.example", "localhost.example", "localhost@rebound.example", "192.0.2.7"):
        assert not admits(hearts, Host=host)
    for origin in ("http://other.example", "null", "http://localhost:1", f"http://{own}.example"):
        assert not admits(hearts, Host=own, Origin=origin)


def test_sharing_admits_addresses_and_given_names_but_limits_requests(tmp_path):
    options = ("--share", "--listen", "127.0.0.1", "--name", "table.example")
    with Server("pig", tmp_path / "saves", *options) as server:
        assert admits(server, Host="192.0.2.7:80", Origin="http://192.0.2.7:80")
        assert admits(server, Host="table.example", Origin="https://table.example")
        assert not admits(server, Host="rebound.example")
        assert not admits(server, Host="table.example", Origin="http://other.example")
        assert server.table("here", "link").state["host"]["address"] == f"http://table.example:{server.port}"
        assert any(status(server, "/") == 429 for _ in range(10 * REQUESTS_AT_ONCE))


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (("--listen", "0.0.0.0"), "Add --share"),
        (("--name", "table.example"), "Add --share"),
        (("--share", "--name", "https://table.example/games"), "with no path"),
        (("--share", "--name", "table.example:8443"), "is neither"),
        (("--share", "--name", "https://[1.2]"), "is neither"),
        (("--share", "--name", "a::b::c"), "is neither"),
        (("--listen", "everywhere"), "takes an address"),
        (("--players", 9), "is for 2 players"),
    ],
)
def test_a_wrong_call_starts_no_server(tmp_path, options, complaint):
    result = run("serve", "pig", "--saves", tmp_path / "saves", *options)
    assert result.exit_code == 2 and complaint in result.stderr and not (tmp_path / "saves").exists()


def test_a_port_or_saves_folder_that_is_in_use_is_refused(hearts, tmp_path):
    assert "Another server" in run("serve", "pig", "--saves", hearts.saves, "--port", 0).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert (
            "Try another --port"
            in run("serve", "pig", "--saves", tmp_path, "--port", taken.getsockname()[1]).stderr
        )


def test_a_wrong_link_opens_nothing(hearts):
    assert status(hearts, "/t/" + "A" * 22) == status(hearts, "/static/../server.py") == 404
    with pytest.raises(ConnectionClosed, match="leads to no table"):
        hearts.visit("A" * 22)


def test_guests_have_none_of_the_hosts_powers(market):
    host = market.table("link", "link")
    first, second, spectator = market.guests(host)
    first.choose("apple")
    before = market.visit(spectator.token).state
    details = {"stamp": host.state["host"]["stamp"], "depth": 0, "of": "p1", "line": 1}
    details |= {"name": "x", "seat": 2, "table": 1, "changes": [{"of": "p1", "field": "coins", "value": "9"}]}
    for action in (
        "undo",
        "rewind",
        "look",
        "edit",
        "lines",
        "return",
        "take up",
        "replay",
        "scenario",
        "editable",
        "sit",
        "start",
        "close",
    ):
        for page in (first, spectator):
            assert page.ask(action, **details)["error"] == "This page cannot do that."
    theirs = second.until(lambda state: state["decision"])["decision"]["stamp"]
    for page in (first, spectator, host):
        assert "error" in page.ask("choose", stamp=theirs, keys=["bread"])
    assert market.visit(spectator.token).state == before


def test_bad_requests_are_refused_and_change_nothing(hearts):
    seat = hearts.guests(hearts.table("link", "link", "link", "link", seed="2"))[0]
    stamp, (one, two, three, four, *_) = seat.state["decision"]["stamp"], seat.keys
    for text in ("", "[]", "{", "[" * 20_000, '{"do": 1}', '{"do": "rename", "name": "\\ud800"}', b"\xff"):
        assert "error" in seat.send(text)
    for keys in (None, "x", [1], [[]], [], [one], [one] * 3, [one, two, "done"], [one, two, three, four]):
        assert "error" in seat.ask("choose", stamp=stamp, keys=keys)
    seat.do("choose", stamp=stamp, keys=[one, two, three])

    lobby, four_bots = hearts.visit(hearts.token), [{"who": "random"}] * 4
    for wrong in (
        {"seats": []},
        {"seats": four_bots[1:]},
        {"seats": [{"who": "cat"}] * 4},
        {"house_rules": [str(hearts.saves / "host.key")]},
        {"options": {"nothing": []}},
        {"seed": "9" * 19},
    ):
        assert "error" in lobby.ask("start", **{"seats": four_bots, "house_rules": [], **wrong})


def test_messages_are_limited_in_rate_and_size(market):
    (spectator,) = market.guests(market.table("here", "here"))
    assert any("Too many" in spectator.ask("log").get("error", "") for _ in range(10 * MESSAGES_AT_ONCE))
    with pytest.raises(ConnectionClosed, match="1009"):
        spectator.ask("log", padding="x" * LARGEST_MESSAGE)
