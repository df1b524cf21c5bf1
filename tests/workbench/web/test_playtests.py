"""Notes, times and the page that a host gets after a playtest, in a game whose course follows from its rules."""

import html
import re
import shutil
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from browsing import PHONE
from command_line import game_folder, run
from rulewright.engine import load_game, play_on
from rulewright.engine.inspection.retracing import retrace
from rulewright.workbench.play.playtest.course import chances_in, turning_points
from rulewright.workbench.play.playtest.diary import Diary, Stopwatch, read_diary
from rulewright.workbench.play.playtest.order import Playtest
from rulewright.workbench.play.playtest.report import report_of
from rulewright.workbench.play.playtest.rounds import rounds_of
from rulewright.workbench.play.playtest.study import study_of
from serving import Server
from support import play_out, tiny_game

LAPTOP = {"width": 1280, "height": 800}
# It is even until a coin shows after two of the four rounds. Whoever gives up loses.
RULES = """
    phase game:
      for number in [1 to 4]:
        if number is 3: coin = random(1 to 2); say "The coin shows {coin}."
        round
      end game "Tossed" won by seats[coin]
    phase round:
      for player in players:
        player chooses action during main asking "Go on?"
    action wait during main:
      performs rest(me)
    action give_up during main:
      performs resign(me)
    event rest(player): player.rests += 1
    event resign(player): end game "Given up" won by next_player(player)
"""
MANIFEST = """
    players: 2
    fields: {coin: number}
    kinds: {player: {fields: {rests: number}}}
"""
MARKUP = '<img src=x onerror="alert(1)"> & {{ 7 * 7 }}'


@pytest.fixture(scope="module")
def coin(tmp_path_factory):
    folder = game_folder(tmp_path_factory.mktemp("coin") / "game", RULES, MANIFEST)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEWRIGHT_TRAINING", "40000")
        assert run("train", folder).exit_code == 0
    with Server(folder, folder.parent / "saves") as server:
        server.folder = folder
        yield server


def words_of(page):
    return " ".join(html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", page, flags=re.S)).split())


def sections_of(study):
    return {section.title: section.blocks for section in report_of(study).shown}


def texts(table):
    return [[getattr(cell, "text", cell) for cell in row] for row in table.rows]


def studied(folder, saves, keys, seconds=()):
    """Two people make those choices, in so many seconds each."""
    match, diary = load_game(folder).start(2, 1), Diary(saves / "table.diary")
    for n, key in enumerate(keys):
        if n < len(seconds):
            diary.add_wait(match.steps, float(seconds[n]))
        match.choose(next(option for option in match.options() if option.key == key))
    match.save(saves / "table.json")
    people = ["human", "human"], ["Ann", ""]
    return study_of(Playtest(1, saves / "table.json", diary.path, [], folder, *people, "", True))


def test_the_chance_is_even_until_the_coin_shows_and_that_is_the_turning_point(coin, tmp_path):
    study = studied(coin.folder, tmp_path, ["wait"] * 8)
    (winner,), chances = study.match.outcome.winners, chances_in(study)
    for seat in (1, 2):
        assert list(chances[seat]) == [*range(seat - 1, 8, 2), 8]
        assert list(chances[seat].values()) == pytest.approx([0.5] * 2 + [int(seat == winner)] * 3, abs=0.12)
    (swing,) = turning_points(chances)
    assert swing.start < 4 <= swing.end
    (found,) = sections_of(study)["Turning points"][0].findings
    assert found.title.startswith("Round 2: ") and f"The coin shows {winner}." in found.evidence


def test_times_and_habits_are_those_of_the_match(coin, tmp_path):
    sections = sections_of(studied(coin.folder, tmp_path, ["wait"] * 2 + ["give_up"], [10, 70, 20]))
    whole, by_seat, by_round, _ = sections["Time taken"]
    assert whole.text == "Play took 1 min 40 s."
    assert texts(by_seat) == [["Ann (Player 1)", "30 s", "15 s", "20 s"], ["Player 2", *["1 min 10 s"] * 3]]
    assert texts(by_round) == [
        ["Round 1", "1 min 20 s", "10 s", "1 min 10 s"],
        ["Round 2", "20 s", "20 s", ""],
    ]
    rows = {row[0]: row[1:4] for row in texts(sections["People beside bots"][0])}
    assert rows == {"Wait": ["2 of 3", "67%", "100%"], "Give up": ["1 of 3", "33%", "0%"]}
    summary, ranking = sections["Where the bot would have picked otherwise"]
    (found,) = ranking.findings
    assert summary.text.startswith("In 2 of 3 choices") and found.link.endswith("at=2&seat=1&line=0")
    assert found.evidence == "Go on? → Give up\nThe bot would have picked: Wait"


@pytest.mark.parametrize("after", [0, 2])
def test_a_match_is_gone_over_across_an_edit_to_its_rules(coin, after):
    game = load_game(coin.folder)
    match = game.start(2, 1)
    for made in range(3 + after):
        match.choose(next(option for option in match.options() if option.key == "wait"))
        if made == 2:
            match = play_on(match, tiny_game(RULES.replace("Go on?", "Again?"), MANIFEST))
    positions = retrace(match, 3 + after, game.learned())
    assert [position.choice.prompt for position in positions] == ["Go on?"] * 3 + ["Again?"] * after
    assert rounds_of(positions) == ["Round 1", "Round 1", "Round 2", "Round 2", "Round 3"][: 3 + after]


def test_a_round_with_no_choice_in_it_still_counts():
    game = tiny_game("""
        phase game:
          for number in [1 to 4]: round(number)
          end game "Done"
        phase round(number: number):
          if number > 2: start_player chooses n from [1, 2]
    """)
    match = game.start(2, 1)
    assert match.round_in_words() == "round 3"
    assert rounds_of(retrace(play_out(match), 2, None)) == ["Round 3", "Round 4"]


@pytest.mark.parametrize(
    ("turn", "names"),
    [
        ("turn(player)", ["Setup", "Round 1", "Round 1", "Round 1", "Round 1", *["Round 2"] * 4]),
        ("player chooses n from [1, 2]", ["Setup", "Round 1", "Round 1", "Round 2", "Round 2"]),
        ("deal", ["Setup", "Deal 1", "Deal 2", "Deal 3", "Deal 4"]),
    ],
)
def test_a_game_with_no_phase_called_round_is_divided_too(turn, names):
    game = tiny_game(f"""
        phase game:
          setup
          repeat 2 times:
            for player in players: {turn}
          end game "Done"
        phase setup: start_player chooses n from [1, 2]
        phase deal: start_player chooses n from [1, 2]
        phase turn(player):
          repeat 2 times: player chooses n from [1, 2]
    """)
    match = play_out(game.start(2, 1))
    assert rounds_of(retrace(match, match.choices_made, None)) == names


def test_the_clock_runs_only_while_someone_is_there(monkeypatch):
    times = iter([0, 1, 3, 7, 100, 110, 115, 120])
    with monkeypatch.context() as patch:
        patch.setattr("time.monotonic", lambda: next(times))
        watch = Stopwatch()
        with watch.running(), watch.running():
            pass
        with watch.running():
            laps = watch.lap(), watch.lap()
    assert laps == (17, 5)


def test_notes_have_limits_and_outlast_a_kill_a_torn_line_and_an_undo(tmp_path, market, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_TRAINING", "100000000000")  # So that no bot is ready for the report.
    with Server(market.folder, tmp_path / "saves") as server:
        host = server.table("link", "link")
        first, second, spectator = server.guests(host)
        assert "at most 1,000" in first.ask("note", text="x" * 1001)["error"]
        assert "empty" in first.ask("note", text=" \n")["error"]
        for n in range(100):
            spectator.do("note", text=f"Aside {n}")
        assert "100 notes" in spectator.ask("note", text="More")["error"]
        second.do("start note")
        first.choose("apple")
        second.do("note", text=MARKUP)
        first.do("note", text="é" * 1000)
        server.kill()
        diary = server.saves / "table-1.diary"
        diary.write_bytes(diary.read_bytes() + b'\n{"depth": 1, "li')
        server.start()
        host = server.visit(host.token)
        assert "100 notes" in server.visit(spectator.token).ask("note", text="More")["error"]
        host.as_host("undo")
        first = server.visit(first.token)
        first.choose("bread")
        assert first.ask("stop", stamp=host.state["host"]["stamp"])["error"] == "This page cannot do that."
        stamp = server.visit(second.token).state["decision"]["stamp"]
        host.as_host("stop")
        assert "stopped" in server.visit(second.token).ask("choose", stamp=stamp, keys=["apple"])["error"]
        page = server.playtest(host)
        left = re.search(r'href="([^"]*line=1)"', page)[1]
        assert server.visit_address(html.unescape(left)).view["log"] == ["Player 1: Take a ware → Apple"]
    assert read_diary(diary).is_stopped
    assert [(note.by, note.place.depth) for note in read_diary(diary).notes[-2:]] == [(2, 0), (1, 1)]
    words = words_of(page)
    assert "<img" not in page and MARKUP in words and f"on a line of play that was left {'é' * 1000}" in words
    assert "1 line of" in words and "no learned bot yet" in words and "The host stopped the match." in words


def test_a_table_of_the_last_release_has_a_page_that_says_what_is_missing(tmp_path, market):
    saves = shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "saves")
    order = Playtest(
        1, saves / "table-1.json", saves / "no.diary", [], market.folder, ["human"] * 2, [""] * 2, "", True
    )
    sections = sections_of(study_of(order))
    assert sections["Time taken"][0].text.startswith("There are no times.")
    assert "no learned bot yet" in sections["The chance of winning"][0].text
    assert sections["Notes"][0].text == "Nobody left a note."


def test_only_the_hosts_link_opens_the_page_or_a_position(coin):
    host = coin.table("link", "link")
    host.as_host("stop")
    address = host.state["playtest"]["address"]
    for page in coin.guests(host):
        assert page.state["playtest"] is None
        connection = HTTPConnection("127.0.0.1", coin.port)
        connection.request("GET", theirs := address.replace(coin.token, page.token))
        assert connection.getresponse().status == 404
        connection.close()
        refused = coin.visit_address(f"{theirs}/position?at=0&seat=1")
        assert refused.state["page"] == "damaged"
        with pytest.raises(ConnectionClosed):
            refused.receive()
    looking = coin.visit_address(f"{address}/position?at=0&seat=1")
    for action in ("choose", "note", "hint", "rename", "undo"):
        assert looking.ask(action)["error"] == "This page cannot do that."


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_note_is_dropped_in_play_and_leads_back_to_its_position(coin, open_page, size):
    host = coin.table("here", "link")
    other, page = coin.guests(host)[0], open_page(coin.url(host.token), size)

    def press(role, name):
        found = page.get_by_role(role, name=name).last
        found.tap() if size is PHONE else found.click()

    for number in range(4):
        if number == 1:
            press("button", "Note")
            page.get_by_label("Your note").press_sequentially("hr ")
            page.keyboard.insert_text(MARKUP)
            press("button", "Keep the note")
            expect(page.get_by_text("Your note is kept.")).to_be_visible()
        host.choose("wait")
        other.choose("wait")
        host.do("log")
    press("link", "Playtest")
    expect(page.get_by_text(f"hr {MARKUP}")).to_be_visible(timeout=120_000)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert page.locator(".frame").bounding_box()["height"] > 200
    press("link", "Note 1")
    expect(page.get_by_text("After 2 of 8 choices")).to_be_visible(timeout=20_000)
    expect(page.get_by_label("Seen as")).to_have_value("1")
    press("button", "Later")
    expect(page.get_by_text("After 3 of 8 choices")).to_be_visible(timeout=20_000)
    host.until(lambda state: state["view"]["result"])
    host.as_host("again")
    press("link", "Back to the playtest")
    press("link", re.compile("^Round 2: .*, from"))
    expect(page.get_by_text(re.compile("After [23] of 8 choices"))).to_be_visible(timeout=20_000)
