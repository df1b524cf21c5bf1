"""Real Chromium, with a mouse, a finger or a keyboard."""

import re

import pytest
from playwright.sync_api import expect

from browsing import PHONE, follow_hint, next_stamp, play, wait_for
from misadvised import misadvised
from rulewright.engine import load_match
from serving import Server

expect.set_options(timeout=20_000)
LAPTOP = {"width": 1100, "height": 700}


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def thing(page, id_):
    return page.locator(f'#page [data-thing="{id_}"]')


@pytest.mark.parametrize(("game", "players", "seed"), [("exams", 1, 8), ("hunted", 2, 2)])
def test_a_main_game_is_set_up_and_played_to_its_end_by_clicking(open_page, tmp_path, game, players, seed):
    with Server(game, tmp_path / "saves", "--seed", seed) as server:
        page = open_page(server.url(server.token), LAPTOP)
        named(page, f"{players} players").click()
        for seat in page.get_by_role("combobox", name=re.compile("^(?!Player 1$)")).all():
            seat.select_option("guided")
        named(page, "Start").click()
        page.wait_for_selector(".prompt")
        decisions = play(page)
        saved = load_match(server.saves / "table-1.json")
        assert not saved.outcome.unfinished and saved.players == players and decisions > 20
        expect(page.locator(".result")).to_contain_text(saved.outcome.reason.rstrip(".!"))


def test_hearts_is_played_from_two_browsers(open_page, hearts):
    host = hearts.table("link", "guided", "link", "guided", seed="2")
    south, north, _ = (link["token"] for link in host.state["host"]["links"])
    pages = [open_page(hearts.url(south), LAPTOP), open_page(hearts.url(north), PHONE)]
    for page in reversed(pages):
        expect(page.locator(".own .index")).to_have_count(13)
        follow_hint(page, next_stamp(page))
    for _ in range(2 * 13 + 1):
        # This brings the host's state up to date.
        host.do("look")
        state = host.until(lambda state: state["view"]["result"] or set(state["waiting"]) in ({1}, {3}))
        if state["view"]["result"]:
            break
        page = pages[state["waiting"] == [3]]
        follow_hint(page, next_stamp(page))
    for page in pages:
        expect(page.locator(".result")).to_have_text(host.view["result"]["text"])
        expect(page.locator(".own .index")).to_have_count(0)
    assert pages[1].evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_one_screen_hides_every_hand_between_people(open_page, hearts):
    host = hearts.table("here", "here", "guided", "guided", seed="2")
    page = open_page(hearts.url(host.token))
    for seat in (2, 1):
        expect(named(page, f"I am Player {seat}")).to_be_visible()
        expect(page.locator(".index")).to_have_count(0)
        named(page, f"I am Player {seat}").click()
        cards = page.locator(".own .index")
        for place in (0, 1, 2, 0):
            cards.nth(place).click()
        expect(named(page, "Confirm 2")).to_be_disabled()
        cards.nth(5).click()
        named(page, "Confirm 3").click()
    assert host.until(lambda state: "trick" in state["view"]["phases"])["host"]["depth"] >= 4 * 3


def test_a_game_with_no_look_of_its_own_is_played_by_keyboard(open_page, market):
    page = open_page(market.url(market.table("here", "here").token))
    next_stamp(page)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".lines")).to_contain_text("Player 1: Take a ware → Bread")
    expect(page.locator(":focus")).to_have_attribute("data-thing", "apple")
    page.keyboard.press("r")
    expect(page.get_by_role("dialog")).to_contain_text("Crisp")


def test_a_double_click_answers_once_and_any_copy_can_be_clicked(open_page, market):
    page = open_page(market.url(market.table("here", "here").token))
    question = page.locator(".question")
    thing(page, "egg#3").click()
    expect(question).to_contain_text("Player 2")
    # However slow the machine, the two halves are then within the time of a double click.
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {value: 0}); null")
    page.get_by_role("button", name="Pass: ").click()
    expect(question).to_contain_text("Player 1")
    page.get_by_role("button", name="Pass: ").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    thing(page, "apple").click()
    expect(page.locator(".lines p")).to_have_text(
        ["Player 1: Take a ware → Egg", "Player 1: Take a ware → Apple"]
    )


def test_card_text_and_names_stay_text(open_page, market):
    name = "<b>x</b><script>y"
    host = market.table(seats=[{"who": "here", "name": name}, {"who": "link"}])
    page = open_page(market.url(host.token))
    expect(thing(page, "apple")).to_contain_text("<img src=x onerror=alert(1)><b>Crisp</b>")
    expect(page.locator(".own header")).to_contain_text(name)
    expect(page.locator("#page :is(img, script)")).to_have_count(0)


def test_the_host_explains_edits_looks_back_and_saves_a_scenario(open_page, market):
    host = market.table("here", "link")
    page = open_page(market.url(host.token))
    dialog, own = page.get_by_role("dialog"), page.locator(".own")
    thing(page, "cloth").click()
    named(own, "wealth: 13").click()
    expect(dialog.locator("tr")).to_contain_text(["3coins", "+10"])
    page.keyboard.press("Escape")
    named(own, "coins: 3").click()
    expect(dialog).to_contain_text("0 → 3Player 1: Take a ware → Cloth")
    page.keyboard.press("Escape")

    thing(page, "p1").click()
    named(page, "Change by hand").click()
    dialog.get_by_label("coins", exact=True).fill("40")
    named(page, "Apply").click()
    expect(named(own, "wealth: 50")).to_be_visible()

    named(page, "History").click()
    named(page, "Earlier").click()
    expect(named(own, "wealth: 13")).to_be_visible()
    named(page, "Back to the present").click()
    named(page, "Scenario").click()
    named(page, "Save").click()
    expect(dialog).to_contain_text("position.yaml")
    scenario = market.folder / "scenarios" / "position.yaml"
    assert "from: position.json" in scenario.read_text() and scenario.with_suffix(".json").is_file()
    named(page, "Close").click()
    named(page, "Undo").click()
    expect(named(own, "wealth: 13")).to_be_visible()

    (market.folder / "cards" / "cards.yaml").write_text("ware:\n  - {id: apple, wurth: 1}\n")
    expect(page.locator(".notice")).to_contain_text("cards.yaml:2")


def test_an_open_page_finds_a_restarted_server(open_page, market):
    page = open_page(market.url(market.table("here", "here").token))
    thing(page, "bread").click()
    expect(page.locator(".question")).to_contain_text("Player 2")
    stamp = next_stamp(page)
    market.kill()
    wait_for(page, "() => document.getElementById('toast').textContent.includes('out of reach')")
    market.start()
    next_stamp(page, stamp)
    thing(page, "cloth").click()
    expect(page.locator(".lines p")).to_have_text(
        ["Player 1: Take a ware → Bread", "Player 2: Take a ware → Cloth"]
    )


def test_training_is_shown_until_the_bot_takes_over(open_page, tmp_path):
    with Server(misadvised(tmp_path / "race"), tmp_path / "saves") as server:
        page = open_page(server.url(server.token))
        named(page, "Start").click()
        notice = page.locator(".learning")
        expect(notice).to_contain_text("the guided bot stands in", timeout=60_000)
        expect(notice).to_contain_text("has taken over", timeout=60_000)
        named(page, "Hide").click()
        expect(notice).to_be_hidden()
