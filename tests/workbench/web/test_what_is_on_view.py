"""What a stranger can read off the page, with a mouse at 1280 by 800 and with a finger on a phone."""

import pytest
from playwright.sync_api import expect

from browsing import PHONE
from serving import Server

expect.set_options(timeout=20_000)
LAPTOP = {"width": 1280, "height": 800}
both_sizes = pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
# Whether each can be seen whole, with nothing drawn over it.
UNCOVERED = """elements => elements.length && elements.every(element => {
  const box = element.getBoundingClientRect();
  const x = box.x + box.width / 2, y = box.y + box.height / 2;
  const edges = [[x, box.top + 2], [x, box.bottom - 2], [box.left + 2, y], [box.right - 2, y]];
  return edges.every(at => element.contains(document.elementFromPoint(...at)));
})"""
# A browser's names for the page's blue and red.
BLUE, RED = "rgb(43, 98, 181)", "rgb(194, 54, 47)"
CHARMED = """
ware:
  - id: charm
    worth: 1
    text: Worth 5 more.
    effect: |
      after take(player):
        player.coins += 3
        until round ends: modify wealth: add 5
  - {id: bread, worth: 2}
"""
CHARMING = """
phase game:
  round
  end game "Closed"
phase round:
  for player in players:
    player may choose ware from stall: take(player)
event take(player): stop
value wealth(player) = 0
rule help: modify wealth(player): add player.coins
"""


def press(page, name):
    found = page.get_by_role("button", name=name, exact=name[0].isupper() and " " not in name)
    found.tap() if page.viewport_size == PHONE else found.click()


def in_sight(locator):
    expect(locator.first).to_be_visible()
    return locator.evaluate_all(UNCOVERED)


def play_until(host, holds):
    while not holds(host.until(lambda state: state["decision"] or state["view"]["result"])):
        host.follow_hint()


@pytest.fixture(scope="module")
def hunted(tmp_path_factory):
    with Server("hunted", tmp_path_factory.mktemp("hunted") / "saves") as server:
        yield server


@both_sizes
def test_eight_seats_the_aims_and_what_is_in_force_stay_on_view(open_page, hunted, size):
    host = hunted.table("here", *["guided"] * 8, seed="2", house_rules=["the-dead-rise"], options={"lock": 3})
    page = open_page(hunted.url(host.token), size)
    rancher = page.locator(".card", has=page.locator('[data-thing="rancher"]'))
    expect(rancher.locator(".belongings")).to_contain_text("cannot move on their next turn")
    host.choose("rancher")
    host.until(lambda state: state["decision"])
    for monster in ("ghoul", "skeleton", "wisp"):
        host.edit(of=monster, to="monsters")
    expect(page.locator('[aria-label="monsters"] .card')).to_have_count(3)
    expect(page.locator(".seats li")).to_contain_text(["HP"] * 8)
    expect(page.locator(".goals li")).to_contain_text(["0 of 6", "0 of 9"])
    assert in_sight(page.locator(".standings :is(.whose, .number, .goals li)"))
    shown = " ".join(" ".join(page.locator(".top, main, .standings").all_inner_texts()).split())
    for unwanted in ("morph in 0", "the-dead-rise", "move then act", "_"):
        assert unwanted not in shown
    if size is PHONE:
        press(page, "In force: 1 house rule, 1 changed option")
    in_force = page.locator(".in-force:visible")
    expect(in_force).to_contain_text("The first Innocent killed")
    expect(in_force).to_contain_text("Lock: 3")
    page.keyboard.press("Escape")
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("opens on 3 or more")
    press(page, "Close")

    token = page.locator(".token.mine")
    expect(token).to_have_css("background-color", BLUE)
    host.edit(of="p1", field="side", value="hunters")
    expect(token).to_have_css("background-color", RED)


def test_a_phone_tells_what_the_others_did_and_what_the_signs_on_the_board_mean(open_page, hunted):
    host = hunted.table("here", "guided", "guided", seed="2")
    read = 0
    while "Round 2." not in host.until(lambda state: state["decision"])["view"]["log"]:
        read = host.view["lines"]
        host.follow_hint()
    page = open_page(hunted.url(host.token), PHONE)
    since = [line.removesuffix(".") for line in host.view["log"][read:]]
    assert len(since) > 3
    for line in since:
        expect(page.locator(".prompt")).to_contain_text(line, use_inner_text=True)
    expect(page.locator(".news-in-brief span").last).to_be_in_viewport()
    for meaning in ("📦 Chest", "🚀 the machine", "🌀 the void"):
        expect(page.locator(".board .key")).to_contain_text(meaning)


def test_the_exams_shows_a_whole_character_no_false_zeros_and_why_it_was_lost(open_page, tmp_path):
    with Server("exams", tmp_path / "saves") as server:
        host = server.table("here", "link", seed="3")
        other = server.guests(host)[0]
        page = open_page(server.url(host.token), PHONE)
        gon = page.locator(".card", has=page.locator('[data-thing="gon"]'))
        expect(gon.locator(".belongings b")).to_contain_text(
            ["Encourage", "All In (XP 1)", "Sheer Will (XP 9)"]
        )
        assert "next skill at" not in page.locator("#page").inner_text()
        gon.locator(".face").tap()
        host.until(lambda state: state["waiting"] == [2])
        rolled = lambda: next(z for z in host.view["players"][0]["zones"] if z["name"] == "rolled")["things"]  # noqa: E731
        while not rolled():
            host.do("look")
            (host if host.state["waiting"] == [1] else other).follow_hint()
        dice = page.locator(".played .die")
        expect(dice).to_have_count(len(rolled()))
        expect(page.locator(".played .die[data-face]")).to_have_count(0)
        assert "not rolled" in dice.first.get_attribute("aria-label")

        alone = server.table("here", seed="3", options={"wound_limit": 1})
        play_until(alone, lambda state: state["view"]["result"])
        page.goto(server.url(alone.token))
        expect(page.locator(".ending td")).to_contain_text("knocked out by wound 1")


@both_sizes
def test_the_end_says_who_won_with_the_scores_and_offers_another(open_page, hearts, size):
    names = ["Ann", "Bea", "Cy", "Di"]
    seats = [{"who": "guided" if n else "here", "name": name} for n, name in enumerate(names)]
    host = hearts.table(seats=seats, seed="5")
    play_until(host, lambda state: state["view"]["result"])
    scores = [int(line.split()[-1].rstrip(".")) for line in host.view["log"] if " scores " in line]
    page = open_page(hearts.url(host.token), size)
    watching = open_page(hearts.url(host.state["host"]["links"][-1]["token"]), size)
    best = scores.index(min(scores))
    expect(page.locator(".result")).to_have_text(f"Lowest score. {names[best]} (Player {best + 1}) wins!")
    scores.insert(0, scores.pop(best))
    expect(page.locator(".ending td")).to_have_text([f"points {score}" for score in scores])
    assert in_sight(page.locator(".ending :is(.result, td)"))
    assert "leader" not in page.locator("main").inner_text()
    press(page, "Log")
    assert in_sight(page.locator("dialog .lines p").last)
    press(page, "Close")

    press(page, "Play again")
    # The new deal is random. If it has no passing, the two of clubs is played at once.
    expect(page.locator(".own .index").nth(11)).to_be_attached()
    expect(page.locator(".own header")).to_contain_text("Ann")
    expect(watching.locator(".announcement")).to_contain_text("new match")
    finished = hearts.visit(hearts.token).state["tables"]
    assert any(table["ending"] == "Lowest score" and table["seats"][0] == "Ann" for table in finished)


@both_sizes
def test_an_undo_is_announced_and_a_failed_edit_is_in_sight(open_page, market, size):
    host = market.table("here", "link")
    guest = open_page(market.url(host.state["host"]["links"][0]["token"]), size)
    page = open_page(market.url(host.token), {**size, "height": 340})
    host.choose("bread")
    expect(guest.locator(".seats li").first).to_contain_text("coins 2")
    host.as_host("undo")
    expect(guest.locator(".announcement")).to_contain_text("undone")
    assert in_sight(guest.locator(".announcement"))
    press(guest, "OK")
    expect(guest.locator(".announcement")).to_have_count(0)

    page.get_by_role("button", name="OK", exact=True).click()
    assert page.locator("main").evaluate("main => (main.scrollTo(0, 9999), main.scrollTop)") > 0
    (market.folder / "cards" / "cards.yaml").write_text("ware:\n  - {id: apple, wurth: 1}\n")
    assert in_sight(page.locator(".notice h2"))
    assert "Edit not in force" in page.title()


@both_sizes
def test_a_lasting_effect_and_a_number_name_their_card(open_page, market, size):
    (market.folder / "cards" / "cards.yaml").write_text(CHARMED)
    (market.folder / "rules" / "game.rules").write_text(CHARMING)
    host = market.table("here", "link")
    host.choose("charm")
    page = open_page(market.url(host.token), size)
    if size is PHONE:
        press(page, "In force: 1 lasting effect")
    expect(page.locator(".in-force li:visible")).to_have_text("Worth 5 more. (Charm, until the round ends)")
    page.keyboard.press("Escape")
    page.locator(".own").get_by_role("button", name="wealth: 8").click()
    expect(page.locator("dialog tr")).to_contain_text(["0", "+5Charm", "+3Charm"])


@both_sizes
def test_the_lobby_complains_beside_its_start_button(open_page, hunted, size):
    page = open_page(hunted.url(hunted.token), size)
    page.get_by_text("Options", exact=True).click()
    page.locator('[data-key="seed"]').fill("soon")
    press(page, "Start")
    expect(page.locator(".starting .fault")).to_contain_text("A seed is a whole number")
    assert in_sight(page.locator(".starting .fault"))
    page.locator('[data-key="lock"]').fill("99")
    page.get_by_text("Options", exact=True).click()
    press(page, "Start")
    expect(page.locator('[data-key="lock"]')).to_be_focused()


def test_a_faulty_house_rule_is_shown_where_it_was_ticked(open_page, market):
    rule = market.folder / "house-rules" / "slip.yaml"
    rule.parent.mkdir(exist_ok=True)
    rule.write_text("change: {bred: {worth: 9}}\n")
    page = open_page(market.url(market.token), {"width": 390, "height": 420})
    page.get_by_label("Slip").check()
    expect(page.locator(".fault")).to_contain_text("bred")
    assert in_sight(page.locator(".fault"))
    rule.unlink()
