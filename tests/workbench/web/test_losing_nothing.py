"""In real Chromium: going back, finished matches, changes by hand, and one screen between people."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import next_stamp
from command_line import game_folder, run
from rulewright.engine import load_match
from rulewright.engine.stepping import FieldSet, Moved, Picked
from serving import Server

expect.set_options(timeout=20_000)
AUCTION = """
    players: 2
    kinds:
      player:
        fields: {coins: number, debt: number, hero: ware, plot: {type: number, seen_by: nobody}}
      ware: {starts_in: stall, fields: {worth: number}}
    zones:
      stall: {holds: ware, seen_by: everyone}
    table: {hide: [hero]}
"""
BIDDING = """
    phase game:
      for player in players:
        player.hero = apple
        player.debt = 1
        player.plot = 777
      repeat 2 times:
        each player in players secretly chooses bid from stall asking "Bid": player.coins += bid.worth
      end game "Closed"
"""
LOTS = "ware:\n  - {id: apple, worth: 1}\n  - {id: bread, worth: 2}\n  - {id: cloth, worth: 3}\n"
# Made by version 0.1.0, whose server was killed with table 1 finished and table 2 only in its journal.
OLD_TABLES = Path(__file__).parent / "format-1"


@pytest.fixture(scope="module")
def auction_server(tmp_path_factory):
    folder = game_folder(tmp_path_factory.mktemp("auction") / "game", BIDDING, AUCTION, LOTS)
    with Server(folder, folder.parent / "saves") as server:
        server.folder = folder
        yield server


@pytest.fixture
def auction(auction_server):
    yield auction_server
    auction_server.sockets.close()
    game_folder(auction_server.folder, BIDDING, AUCTION, LOTS)


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def rewrite(server, path, old, new):
    """Returns once the server has seen the edit."""
    file = server.folder / path
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    server.visit(server.token)


def steps_in(save):
    return [step.pick if isinstance(step, Picked) else step for step in load_match(save).steps]


def played(server, *picks):
    """A table at one screen after those picks, and its save."""
    host = server.table("here", "here")
    for pick in picks:
        if waiting := host.state["host"]["handover"]:
            host.do("sit", seat=waiting[0])
        host.choose(pick)
    return host, Path(host.state["host"]["save"])


def test_undo_and_history_keep_the_line_that_they_leave_once(market):
    host, save = played(market, "apple", "cloth", "bread")
    host.as_host("undo")
    host.as_host("undo")
    host.choose("egg#1")
    host.as_host("rewind", depth=0)
    lines = host.do("lines")["lines"]
    assert [steps_in(line["path"]) for line in lines] == [["apple", "egg#1"], ["apple", "cloth", "bread"]]
    assert steps_in(save) == []


def test_a_rewind_whose_line_cannot_be_kept_is_not_made(market):
    host, save = played(market, "apple")
    save.with_suffix(".lines").write_text("in the way")
    assert "Cannot write" in host.ask("undo", stamp=host.state["host"]["stamp"])["error"]
    assert steps_in(save) == ["apple"]


def test_a_match_that_edited_rules_tell_anew_can_be_had_as_it_was_played(market):
    def coins():
        return host.view["players"][0]["fields"][0]["value"]

    host, _ = played(market, "bread")
    for reloads, (old, new) in enumerate([("worth: 2", "worth: 20"), ("worth: 20", "worth: 21")], 1):
        rewrite(market, "cards/cards.yaml", old, new)
        host.until(lambda state, reloads=reloads: state["reloads"] == reloads)
    assert coins() == 2 and host.do("lines")["lines"] == []
    host.as_host("replay")
    assert coins() == 21 and len(host.do("lines")["lines"]) == 1
    rewrite(market, "cards/cards.yaml", "worth: 21", "worth: 22")
    host.until(lambda state: state["reloads"] == 4)
    host.as_host("return", line=1)
    assert coins() == 2 and "played before the files" in host.state["host"]["trouble"]
    host.as_host("take up")
    assert coins() == 2 and not host.state["host"]["trouble"]


@pytest.mark.parametrize(
    "edit", [("rules/game.rules", "2 times", "3 times"), ("cards/cards.yaml", "cloth", "silk")]
)
def test_a_finished_match_is_untouched_by_edits_and_by_going_back(open_page, auction, edit):
    host, save = played(auction, "cloth", "apple", "bread", "apple")
    finished, number = save.read_bytes(), save.stem.removeprefix("table-")
    rewrite(auction, *edit)
    page = open_page(auction.url(host.token))
    expect(page.locator(".result")).to_contain_text("Closed")
    expect(page.locator(".notice")).to_have_count(0)
    expect(named(page, "Edit")).to_be_disabled()
    named(page, "Undo").click()
    expect(page.locator("#toast")).to_contain_text(f"The finished match stays as Table {number}.")
    expect(page.locator(".result")).to_have_count(0)
    assert steps_in(auction.visit(host.token).state["host"]["save"]) == ["cloth", "apple", "bread"]

    named(page, "Lines").click()
    expect(page.get_by_role("dialog")).to_contain_text("Finished after 4 choices")
    page.goto(auction.url(auction.token))
    page.get_by_role("link", name=f"Table {number}", exact=True).click()
    expect(page.locator(".result")).to_contain_text("Closed")
    assert save.read_bytes() == finished


def test_edit_from_history_changes_the_position_that_is_shown(open_page, market):
    host, save = played(market, "apple", "cloth", "bread")
    page = open_page(market.url(host.token))
    named(page, "History").click()
    named(page, "Earlier").click()
    expect(named(page, "Undo")).to_be_disabled()
    page.locator('[data-thing="p1"]').click()
    named(page, "Change by hand").click()
    coins = page.get_by_label("coins", exact=True)
    expect(coins).to_have_value("1")
    coins.fill("40")
    named(page, "Apply, and play on from here").click()
    expect(page.locator(".question")).to_contain_text("Player 1")
    assert steps_in(save) == ["apple", "cloth", FieldSet("p1", "coins", "40")]
    assert steps_in(host.do("lines")["lines"][0]["path"]) == ["apple", "cloth", "bread"]


def test_changes_are_made_all_or_none_and_only_in_the_position_that_they_were_meant_for(market):
    host, save = played(market, "apple")
    good, stamp = {"of": "p1", "field": "coins", "value": "5"}, host.state["host"]["stamp"]
    assert "whole number" in host.ask("edit", stamp=stamp, changes=[good, good | {"value": "x"}])["error"]
    assert "moved on" in host.ask("edit", stamp=stamp, past=0, changes=[good])["error"]
    assert steps_in(save) == ["apple"]


def test_edit_shows_what_the_seat_knows_and_makes_every_change(open_page, auction):
    host, save = played(auction)
    page = open_page(auction.url(host.token))
    named(page, "Edit").click()
    page.get_by_label("Kind").select_option("player")
    expect(page.get_by_label("hero", exact=True)).to_have_value("apple")
    expect(page.get_by_label("plot", exact=True)).to_have_attribute("placeholder", "(hidden)")
    assert "777" not in str(host.do("editable", of="p1"))
    page.get_by_label("coins", exact=True).fill("40")
    page.get_by_label("debt", exact=True).fill("9")
    page.get_by_label("Which").select_option("p2")
    expect(page.get_by_label("coins", exact=True)).to_have_value("0")
    page.get_by_label("hero", exact=True).select_option("cloth")
    named(page, "Apply").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    changes = [("p1", "coins", "40"), ("p1", "debt", "9"), ("p2", "hero", "cloth")]
    assert steps_in(save) == [FieldSet(*change) for change in changes]


def test_edit_changes_the_copy_that_was_picked_though_play_has_gone_on(open_page, market):
    rewrite(market, "game.yaml", "per: player, seen_by: everyone", "per: player, seen_by: owner")
    host = market.table("link", "link")
    first, *_ = market.guests(host)
    page = open_page(market.url(host.token))
    named(page, "Edit").click()
    page.get_by_label("Kind").select_option("ware")
    page.get_by_label("Which").select_option("egg#2")
    expect(page.locator('[aria-label="Which"] [selected]')).to_have_text("Egg (stall), 2 of 3")
    page.get_by_label("Zone").select_option("p2.cart")
    # The egg that was picked is now the first in the stall.
    first.choose("egg#1")
    expect(page.locator(".lines p")).to_have_count(1)
    named(page, "Apply").click()
    expect(page.locator(".lines p")).to_have_count(2)
    assert steps_in(host.state["host"]["save"]) == ["egg#1", Moved("egg#2", "p2.cart")]


TRACES = """() => ({
  focus: document.activeElement.tagName,
  selected: String(getSelection()),
  dialog: document.getElementById("dialog").textContent,
  spoken: document.getElementById("spoken").textContent,
  page: document.getElementById("page").innerHTML,
  looks: [...document.querySelectorAll("#page *")].map(getComputedStyle)
    .map(style => [style.filter, style.translate, style.backgroundColor, style.outlineStyle, style.cursor].join()),
})"""


def test_nothing_of_a_secret_bid_is_left_for_the_next_person(open_page, auction):
    """Two tables differ only in the first bid, and in how it was made. The second person cannot tell them apart."""
    page, seen = open_page(auction.url(auction.token)), []
    for bid in ("bread", "cloth"):
        page.goto(auction.url(auction.table("here", "here").token))
        named(page, "I am Player 1").click()
        next_stamp(page)
        card = page.locator(f'#page [data-thing="{bid}"]')
        card.click(button="right")
        named(page, "Close").click()
        card.evaluate("card => getSelection().selectAllChildren(card)")
        card.hover()
        card.press("Enter")
        expect(named(page, "I am Player 2")).to_be_visible()
        page.keyboard.press("Enter")
        page.keyboard.press("r")
        between = page.evaluate(TRACES)
        page.keyboard.press("Tab")
        tabbed_to = page.evaluate("document.activeElement.textContent")
        named(page, "I am Player 2").press("Enter")
        next_stamp(page)
        seen.append((between, tabbed_to, page.evaluate(TRACES)["looks"]))
    assert seen[0] == seen[1]
    assert (between["focus"], between["selected"], between["dialog"]) == ("BODY", "", "")


def test_a_dialog_that_is_open_when_the_screen_changes_hands_is_emptied(open_page, auction):
    host, _ = played(auction)
    page = open_page(auction.url(host.token))
    named(page, "I am Player 1").click()
    next_stamp(page)
    named(page, "Help").click()
    host.do("sit", seat=1)
    host.choose("bread")
    expect(page.locator("#dialog")).to_be_empty()
    expect(page.locator("#spoken")).to_have_text("Pass the screen.")


def test_tables_of_format_1_open_whole_and_opening_writes_nothing(tmp_path):
    saves = shutil.copytree(OLD_TABLES, tmp_path / "saves")
    unfinished = ["cloth", "apple", FieldSet("p2", "debt", "7"), "cloth"]
    assert "Bid → Cloth" in run("replay", saves / "table-2.json", "--seat", 1).output
    for name, text in json.loads((saves / "table-2.json").read_text())["revisions"][0]["files"].items():
        (path := tmp_path / "game" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    with Server(tmp_path / "game", saves) as server:
        second, first = (server.visit(table["token"]) for table in server.visit(server.token).state["tables"])
        assert "Closed" in first.view["result"]["text"] and second.state["host"]["depth"] == 4
        assert all((saves / old.name).read_bytes() == old.read_bytes() for old in OLD_TABLES.iterdir())
        server.guests(second)[1].choose("bread")
    assert steps_in(saves / "table-2.json") == [*unfinished, "bread"]


def test_a_table_of_format_1_plays_on_through_an_edit_with_the_secret_bid_that_was_made(auction, tmp_path):
    saves = shutil.copytree(OLD_TABLES, tmp_path / "saves")
    rewrite(auction, "cards/cards.yaml", "worth: 3", "worth: 30")
    with Server(auction.folder, saves) as server:
        host = server.visit(server.visit(server.token).state["tables"][0]["token"])
        assert host.state["waiting"] == [2]
        server.guests(host)[1].choose("bread")
    players = load_match(saves / "table-2.json").view().players
    assert [player.fields[0].value for player in players] == [3 + 30, 1 + 2]
