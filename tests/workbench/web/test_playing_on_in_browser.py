"""In real Chromium, with a mouse and with a finger: editing a game in mid-match, and keeping a moment of it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import PHONE
from command_line import run_json

expect.set_options(timeout=20_000)
both_sizes = pytest.mark.parametrize("size", [{"width": 1280, "height": 800}, PHONE], ids=["laptop", "phone"])
ROUNDS = """
phase game:
  repeat 9 times: round
  end game "Closed"
phase round:
  for player in players:
    player may choose ware from stall where can take(player, ware) asking "Take a ware": take(player, ware)
event take(player, ware):
  move ware to player.cart
  player.coins += ware.worth
  if ware is apple: embargo(player)
event embargo(buyer: player):
  until round ends: forbid take if ware.worth is 3
value wealth(player) = player.coins
"""


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    (button.tap if page.viewport_size == PHONE else button.click)()


def use_tool(page, name):
    if not page.get_by_role("button", name=name, exact=True).is_visible():
        press(page, "Menu")
    press(page, name)


@pytest.fixture
def table(market):
    (market.folder / "rules" / "game.rules").write_text(ROUNDS)
    return market.table(seats=[{"who": "here", "name": "Ann"}, {"who": "here", "name": "Bo"}])


@both_sizes
def test_an_edit_applies_from_now_and_a_replay_keeps_both_lines(open_page, market, table, size):
    for ware in ("bread", "egg#1", "cloth"):
        table.choose(ware)
    page, cards = open_page(market.url(table.token), size), market.folder / "cards" / "cards.yaml"
    seats, notice, dialog = page.locator(".seats li"), page.locator(".edited p"), page.get_by_role("dialog")
    expect(seats.first).to_contain_text("coins 5")
    cards.write_text(cards.read_text().replace("id: cloth", "id: silk").replace("worth: 2", "worth: 20"))
    expect(notice).to_have_text(
        "Bread is changed. Silk is added. Cloth is removed. What is new is in the stall. "
        "The edit applies from round 2, with Bo (Player 2) to choose. What was played before stands."
    )
    expect(notice).to_be_in_viewport(ratio=1)
    expect(seats.first).to_contain_text("coins 5")
    expect(page.locator('main [data-thing="cloth"]')).to_have_count(0)
    expect(page.locator('main [data-thing="silk"]')).to_have_count(1)

    press(page, "Replay from the start")
    expect(dialog).to_contain_text("In round 2, Ann (Player 1) chose “Cloth”.")
    expect(dialog).to_contain_text("from 3 choices to 2")
    press(page, "Replay up to there")
    expect(seats.first).to_contain_text("coins 20")
    use_tool(page, "Lines")
    expect(dialog).to_contain_text("3 choicesLeft for edited rules")
    press(page, "Return to line 1")
    expect(seats.first).to_contain_text("coins 5")
    expect(page.locator('main [data-thing="silk"]')).to_have_count(1)


TALLY = """
invariant tally called "coins match the wares" =
  all(player in players where player.coins is sum(ware.worth for ware in player.cart))
"""


@both_sizes
@pytest.mark.parametrize(("way", "coins"), [("Replay from the start", 20), ("Apply it now anyway", 2)])
def test_an_edit_that_breaks_an_invariant_waits_and_play_goes_on(open_page, market, size, way, coins):
    (market.folder / "rules" / "game.rules").write_text(TALLY + ROUNDS)
    table = market.table("here", "here")
    table.choose("bread")
    page, cards = open_page(market.url(table.token), size), market.folder / "cards" / "cards.yaml"
    cards.write_text(cards.read_text().replace("worth: 2", "worth: 20"))
    notice = page.locator(".edited p")
    expect(notice).to_contain_text(
        "Your edit is not in force yet. Bread is changed. Under the edit, this position breaks the invariant "
        "“coins match the wares” (game.rules:2). That is in round 1, with Player 2 to choose."
    )
    expect(notice).to_be_in_viewport(ratio=1)
    table.choose("cloth")
    expect(notice).to_contain_text("in round 2")
    press(page, way)
    expect(page.get_by_text("not in force")).to_have_count(0)
    expect(page.locator(".seats li")).to_contain_text([f"coins {coins}", "coins 3"])
    assert table.until(lambda state: state["reloads"] == 1)["decision"]


@both_sizes
def test_edit_lists_by_name_and_place_and_a_scenario_keeps_the_moment(open_page, market, table, size):
    table.choose("apple")
    page = open_page(market.url(table.token), size)
    use_tool(page, "Edit")
    page.get_by_label("Kind").select_option(label="Ware")
    expect(page.get_by_label("Which").locator("option")).to_have_text(
        [
            "Apple (Player 1's cart)",
            "Bread (stall)",
            "Cloth (stall)",
            *(f"Egg (stall), {n} of 3" for n in (1, 2, 3)),
        ]
    )
    page.get_by_label("Which").select_option(label="Bread (stall)")
    expect(page.locator('[aria-label="Which"] [selected]')).to_have_text("Bread (stall)")
    page.get_by_label("Zone").select_option(label="Player 1's cart")
    expect(page.locator(".draft li")).to_have_text("Bread (stall) → Player 1's cart")
    press(page, "Apply")
    expect(page.get_by_role("dialog")).to_be_hidden()

    use_tool(page, "Scenario")
    press(page, "Save")
    path = Path(page.locator("pre.path").inner_text())
    written = path.read_text()
    assert "until the round ends" in written
    more = ["not offered: cloth", "choose: egg", "expect: bread in p1.cart", "p1 offered: cloth"]
    path.write_text(written + "".join(f"      - {step}\n" for step in more))
    assert run_json("test", market.folder, "--only", path)["passed"] == 1
