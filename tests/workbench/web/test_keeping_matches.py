"""Nothing that was acknowledged is lost, and nothing stale is accepted."""

import json
import signal
import sys
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from rulewright.engine import RecordError, load_game, load_match
from rulewright.engine.stepping import Picked
from rulewright.workbench.play.running_save import RunningSave
from serving import Server
from support import bundled


def test_killing_the_server_loses_no_acknowledged_choice(tmp_path):
    with Server("pig", tmp_path / "saves") as server:
        host = server.table("here", "here")
        for _ in range(2):
            for plan in ("roll", "roll", "hold", "roll"):
                host.choose(plan)
            host.as_host("undo")
            host.edit(of="p2", field="busts", value="7")
            host.choose("roll")
            before, stamp = host.view, host.state["decision"]["stamp"]
            server.kill()
            server.start()
            host = server.visit(host.token)
            assert host.view == before
            assert "moved on" in host.ask("choose", stamp=stamp, keys=["roll"])["error"]

        host.choose("hold")
        if sys.platform != "win32":
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
            saved = load_match(server.saves / "table-1.json")
            assert list(saved.log()) == host.view["log"]
            assert sum(isinstance(step, Picked) for step in saved.steps) == 2 * (4 - 1 + 1) + 1


def test_a_repeated_or_stale_click_changes_nothing(market):
    host = market.table("link", "guided")
    seat, _ = market.guests(host)
    other_tab = market.visit(seat.token)
    stale = seat.state["decision"]["stamp"]
    seat.choose("apple")
    after = seat.until(lambda state: state["decision"])["view"]
    for page in (seat, other_tab):
        assert "moved on" in page.ask("choose", stamp=stale, keys=["done"])["error"]
    assert market.visit(seat.token).view == after

    undo = {"stamp": host.state["host"]["stamp"]}
    host.do("undo", **undo)
    assert "moved on" in host.ask("undo", **undo)["error"]
    assert "moved on" in seat.ask("choose", stamp=stale, keys=["apple"])["error"]
    assert market.visit(seat.token).view["log"] == []


def test_a_repeated_click_at_a_shared_screen_is_not_taken_for_the_next_seats(market):
    host = market.table("here", "here")
    click = {"stamp": host.state["decision"]["stamp"], "keys": ["done"]}
    host.do("choose", **click)
    assert "moved on" in host.ask("choose", **click)["error"] and host.state["waiting"] == [2]


def test_a_search_bot_in_its_own_process_plays_as_it_does_in_the_engine(market):
    match = load_game(market.folder).start(seed=1)
    # The table then finds it in the cache, and needs no stand-in.
    match.game.learned()
    host = market.table("here", "search", seed="1")
    for _ in range(2):
        # This goes first, so that the server's process finds the search compiled.
        match.choose(match.options()[-1])
        match.choose(match.suggest("search"))
        host.choose("done")
    assert match.log() and host.until(lambda state: state["decision"])["view"]["log"] == list(match.log())


def test_a_choice_that_cannot_be_saved_is_not_made(market):
    host = market.table("here", "here")
    journal = market.saves / host.state["host"]["save"].replace(".json", ".journal")
    journal.mkdir()
    assert (
        "cannot be saved"
        in host.ask("choose", stamp=host.state["decision"]["stamp"], keys=["apple"])["error"]
    )
    assert market.visit(host.token).view["log"] == []
    journal.rmdir()
    host.choose("apple")
    assert len(host.view["log"]) == 1 and not host.state["halted"]


def test_a_closed_table_keeps_its_save_and_turns_its_pages_away(market):
    host = market.table("here", "link")
    seat, _ = market.guests(host)
    host.choose("bread")
    lobby = market.visit(market.token)
    lobby.do("close", table=lobby.state["tables"][0]["number"])
    with pytest.raises(ConnectionClosed):
        seat.until(lambda _: False)
    with suppress(ConnectionClosed):
        market.visit(seat.token)
        pytest.fail("The link still works.")
    assert load_match(host.state["host"]["save"]).log() == ("Player 1: Take a ware → Bread",)


@pytest.fixture
def noted(tmp_path):
    files, match = RunningSave(tmp_path / "pig.json"), bundled("pig").start(seed=1)
    files.write(match)
    for _ in range(3):
        match.choose(match.options()[0])
        files.note(match, sync=False)
    return files, match


def test_a_journal_that_is_cut_at_any_byte_keeps_every_whole_line(noted):
    files, _ = noted
    save, journal = files.path.read_bytes(), files.journal.read_bytes()
    ends = [place for place, byte in enumerate(journal) if byte == ord("\n")]
    for cut in (0, 9, *ends, *(end + 1 for end in ends), ends[1] + 30):
        files.path.write_bytes(save)
        files.journal.write_bytes(journal[:cut])
        assert load_match(files.path).choices_made == journal[:cut].count(b"\n")


def test_a_journal_that_outlives_its_save_is_ignored(noted):
    files, match = noted
    journal = files.journal.read_bytes()
    match.undo()
    files.write(match)
    files.journal.write_bytes(journal)
    assert load_match(files.path).choices_made == 2


def test_a_damaged_journal_is_reported_and_left_alone(noted):
    files, _ = noted
    damaged = files.journal.read_bytes() + json.dumps([1]).encode() + b"\n"
    files.journal.write_bytes(damaged)
    with pytest.raises(RecordError, match="damaged at line 4"):
        load_match(files.path)
    assert files.journal.read_bytes() == damaged
