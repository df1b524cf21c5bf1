"""Options say what they will do, and results stay on view. Each test runs with a mouse and with a finger."""

import re

import pytest
from playwright.sync_api import expect

from browsing import PHONE, next_stamp
from command_line import game_folder
from serving import Server

expect.set_options(timeout=20_000)
LAPTOP = {"width": 1280, "height": 800}
GOLD = "rgb(255, 210, 87)"
# This enemy's condition ignores purple dice with this face.
IGNORER, IGNORED_FACE = "fortune-teller", 3
ONE_WARE = """
phase game:
  start_player chooses exactly 1 wares from stall asking "Take one"
  start_player may leave: end game "Left" won by start_player
  end game "Locked in"

value wealth(player) = player.coins
"""
SIZES = pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["mouse", "finger"])


@pytest.fixture(scope="module")
def exams(tmp_path_factory):
    with Server("exams", tmp_path_factory.mktemp("exams") / "saves") as server:
        yield server


class Player:
    """Counts its clicks."""

    def __init__(self, page):
        self.page, self.clicks, self.bar = page, 0, page.locator(".prompt")
        self.stamp = next_stamp(page)

    def press(self, element):
        self.clicks += 1
        element.tap() if self.page.viewport_size == PHONE else element.click()

    def answer(self, element):
        self.press(element)
        self.stamp = next_stamp(self.page, self.stamp)

    def button(self, start):
        return self.bar.get_by_role("button", name=re.compile(f"^{start}"))


def gon_facing(exams, enemy, house_rules=()):
    """A solo table with no examiner, at which Gon has chosen an enemy and is asked for dice."""
    host = exams.table("here", seed="8", house_rules=list(house_rules))
    for key in ("gon", None, "encourage"):
        host.choose(key or host.keys[0])
    (examiner,) = next(zone["things"] for zone in host.view["zones"] if zone["name"] == "in_force")
    host.edit(of=examiner, to="past_examiners")
    host.edit(of=enemy, to="row")
    host.choose("done")
    host.choose(enemy)
    return host


def rolled(host, *faces):
    """Rolls purple dice, with a purple token to spend, and then turns them to these faces."""
    host.edit(of="p1", field="reflex[purple]", value="1")
    host.choose(*[next(key for key in host.keys if "purple" in key)] * len(faces))
    dice = next(zone["things"] for zone in host.view["players"][0]["zones"] if zone["name"] == "rolled")
    for die, face in zip(dice, faces, strict=True):
        host.edit(of=die, field="face", value=str(face))
    return dice


@SIZES
def test_a_token_is_previewed_and_reading_its_die_spends_nothing(open_page, exams, size):
    # Nervous Rookie asks for 2 or 4 of any colour.
    host = gon_facing(exams, "nervous-rookie")
    (die,) = rolled(host, 3)
    player = Player(open_page(exams.url(host.token), size))
    expect(player.bar.locator(".total")).to_have_text(
        ["✓ any colour 3 (needs 3)", "✗ any colour 3 (needs 4)"]
    )
    spend = player.button("Spend a purple token")
    expect(spend).to_contain_text("+1, making 4 of the 3 or 4 needed; purple reflex tokens 1 → 0")

    depth = host.state["host"]["depth"]
    player.press(player.page.locator(f'main [data-thing="{die}"]'))
    player.press(player.button("Read purple 3"))
    expect(player.page.get_by_role("dialog")).to_contain_text("Result of purple 3 = 3", ignore_case=True)
    player.press(player.page.get_by_role("button", name="Close"))
    host.do("look")
    assert host.state["host"]["depth"] == depth

    player.answer(spend)
    expect(player.bar.locator(".answer")).to_have_count(3)
    expect(player.button("Any colour 4 → eliminate")).to_contain_text("Gon eliminates Nervous Rookie")
    expect(player.button("Any colour 3")).to_have_css("background-color", GOLD)
    expect(player.button("Pass: Gon wins nothing")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


@SIZES
def test_a_failed_roll_stays_on_view_and_can_be_stepped_back_to(open_page, exams, size):
    host = gon_facing(exams, "nervous-rookie")
    rolled(host, 1)
    player = Player(open_page(exams.url(host.token), size))
    expect(player.button("Done")).to_contain_text("Gon wins nothing")
    player.answer(player.button("Done"))
    result, on_table = player.bar.locator(".outcome"), player.page.locator("main .played .die")
    expect(result).to_be_in_viewport()
    expect(result.locator(".die")).to_have_attribute("data-face", "1")
    expect(result.locator(".total")).to_have_text(["✗ any colour 1 (needs 3)", "✗ any colour 1 (needs 4)"])
    expect(result).to_contain_text("Gon wins nothing.")
    expect(on_table).to_have_count(0)

    for line in ("Round 2 begins.", "Gon wins nothing.", "Just before"):
        player.press(player.button("(Look|◀ Step) back"))
        expect(player.bar.locator("h2")).to_contain_text(line)
    expect(player.page.locator(".offered, .answer")).to_have_count(0)
    player.press(on_table)
    expect(player.page.get_by_role("dialog")).to_contain_text("Result of purple 1 = 1", ignore_case=True)
    player.press(player.page.get_by_role("button", name="Close"))
    player.press(player.button("Back to now"))
    expect(player.button("No: ")).to_be_visible()
    expect(on_table).to_have_count(0)


@SIZES
def test_ignored_and_exploding_dice_are_marked(open_page, exams, size):
    host = gon_facing(exams, "nervous-rookie", ["exploding-sixes"])
    first, second = rolled(host, IGNORED_FACE, 6)
    host.edit(of=first, field="exploded", value="0")
    host.edit(of=second, field="exploded", value="3")
    host.edit(of=IGNORER, to="p1.opponent")
    player = Player(open_page(exams.url(host.token), size))
    ignored, exploding = (player.page.locator(f'main [data-thing="{die}"]') for die in (first, second))
    expect(ignored).to_have_class(re.compile("crossed-out"))
    expect(ignored).to_have_attribute("data-marks", "ignored")
    expect(exploding).to_have_attribute("data-marks", "exploding")
    expect(exploding).to_have_text("9P")
    expect(player.bar.locator(".total").first).to_contain_text("any colour 9 (")
    player.answer(player.button("Done"))
    player.answer(player.button("Pass"))
    expect(player.bar.locator(".outcome .crossed-out")).to_have_count(1)


@SIZES
def test_a_solo_round_takes_six_clicks(open_page, exams, size):
    host = exams.table("here", seed="8")
    for _ in range(3):
        host.follow_hint()
    player = Player(open_page(exams.url(host.token), size))
    player.answer(player.button("No: "))
    player.answer(player.page.locator('main [data-thing="nervous-rookie"]'))
    for place in (0, 1):
        player.press(player.page.locator(".own .die.offered").nth(place))
    expect(player.page.locator(".seats")).to_contain_text("faces any colour 3, any colour 4")
    expect(player.bar.locator(".foreseen")).to_have_text("2 × green die rolled; then a roll")
    player.answer(player.button("Confirm 2"))
    player.answer(player.button("Any colour 4 → eliminate"))
    expect(player.bar.locator("h2")).to_contain_text("Take a wound")
    assert "Round 2 begins." in host.do("log")["log"] and player.clicks == 6


@SIZES
def test_a_choice_of_exactly_one_takes_one_click(open_page, market, size):
    rules = market.folder / "rules" / "game.rules"
    rules.write_text(ONE_WARE)
    host = market.table("here", "here")
    host.until(lambda state: state["decision"]["prompt"] == "Take one")
    player = Player(open_page(market.url(host.token), size))
    player.answer(player.page.locator('main [data-thing="bread"]'))
    assert host.do("log")["log"] == ["Player 1: Take one → Bread"]
    refusal = player.button("⚠ No: end the game without a win")
    expect(refusal).to_have_class(re.compile("quiet"))


@SIZES
def test_hearts_shows_the_cards_passed_and_the_whole_trick(open_page, hearts, size):
    host = hearts.table("here", "guided", "guided", "guided", seed="2")
    dealt = set(host.keys)
    host.follow_hint()
    host.until(lambda state: state["decision"])
    hand = next(zone["things"] for zone in host.view["players"][0]["zones"] if zone["name"] == "hand")
    passed = sorted(host.view["things"][card]["label"] for card in set(hand) - dealt)
    player = Player(open_page(hearts.url(host.token), size))
    assert len(passed) == 3
    expect(player.bar.locator(".gained")).to_have_text(f"New in your hand: {', '.join(passed)}.")
    offered = player.page.locator(".own .offered").evaluate_all(
        "cards => cards.map(card => card.dataset.key)"
    )
    listed = player.bar.locator(".answer").evaluate_all(
        "buttons => buttons.map(button => button.dataset.key)"
    )
    assert len(listed) > 1 and listed == [f"option {card}" for card in offered]
    player.answer(player.page.locator(".own .offered").first)
    played = re.findall(r"plays the (.*)\.", "\n".join(host.do("log")["log"]))[4:8]
    cards = player.bar.locator(".outcome .index")
    expect(cards.last).to_be_in_viewport()
    assert sorted(cards.evaluate_all("cards => cards.map(card => card.title)")) == sorted(played)
    expect(player.bar.locator(".outcome")).to_contain_text("takes the trick")


@SIZES
def test_a_small_space_takes_a_second_tap_but_one_click(open_page, tmp_path, size):
    manifest = f"""
        players: 1
        kinds: {{space: {{}}}}
        boards:
          field: {{holds: space, legend: {{".": {{}}}}, grid: "{"." * 16}"}}
    """
    rules = """
        phase game:
          repeat 2 times: start_player chooses space from field asking "Go"
          end game "There"
    """
    with Server(game_folder(tmp_path / "game", rules, manifest), tmp_path / "saves") as server:
        host = server.table("here")
        player = Player(open_page(server.url(host.token), size))
        missed, meant = (player.page.locator(f'.square[data-thing="{name}"]') for name in ("c1", "d1"))
        if size == PHONE:
            for square, name in ((missed, "C1"), (meant, "D1")):
                player.press(square)
                expect(player.bar.locator(".answer")).to_have_text([name])
            assert host.do("log")["log"] == []
        player.answer(meant)
        assert host.do("log")["log"] == ["Player 1: Go → d1"]


def test_a_phone_shows_all_the_cards_on_offer_and_the_way_out_of_a_long_list(open_page, tmp_path):
    manifest = """
        players: 1
        kinds: {ware: {starts_in: attic}}
        zones: {attic: {holds: ware, seen_by: everyone}, stall: {holds: ware, seen_by: everyone}}
    """
    rules = """
        phase game:
          move [w1, w2, w3] to stall
          start_player chooses ware from stall
          start_player may choose action during haggling
          end game "Closed"
        action bid during haggling called "Bid {n} coins, and see what the trader has to say to that":
          with n from 1 to 20
          say "{me} bids {n}."
    """
    wares = ", ".join(f"{{id: w{n}, text: {'A long story. ' * 5}}}" for n in range(1, 10))
    with Server(
        game_folder(tmp_path / "game", rules, manifest, f"ware: [{wares}]"), tmp_path / "saves"
    ) as server:
        player = Player(open_page(server.url(server.table("here").token), PHONE))
        for ware in ("w1", "w2", "w3"):
            expect(player.page.locator(f'main [data-thing="{ware}"]')).to_be_in_viewport(ratio=0.99)
        player.answer(player.button("W1"))
        expect(player.button("Bid 20 ")).not_to_be_in_viewport()
        expect(player.button("⚠ Pass")).to_be_in_viewport(ratio=0.99)
