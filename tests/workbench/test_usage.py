"""Every figure here can be worked out from the rules below."""

import pytest

from command_line import game_folder, run, run_json
from rulewright.engine import Simulation
from support import bundled

MANIFEST = """
players: 2
kinds:
  player: {fields: {score: number}}
  card: {starts_in: deck, active_in: [hand]}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
"""
RULES = """
phase game:
  move crown to seats[1].hand
  move [dud, charm] to seats[2].hand
  if random(1 to 4) is 1: move rare to seats[2].hand
  repeat 2 times:
    turn(seats[1])
    repeat 3 times: seats[2] chooses n from [1, 2]
    seats[2] chooses only from [1]
  end game "Over" won by seats[1]
phase turn(player): player chooses action during main
event never: stop
value luck(player) = 0
action work during main:
  with effort from [1, 2]
  me.score += effort
action idle during main:
  me.score -= 1
action dream during main:
  only if me.score < 0
  me.score = 0
advice work = 1 + luck(me)
advice idle = 0
advice dream = 0
"""
CARDS = """
card:
  - {id: crown, effect: "after turn: me.score += 1"}
  - {id: dud, effect: "after never: me.score += 1"}
  - {id: charm, effect: "modify luck: add 1"}
  - {id: rare}
  - {id: lost}
"""
LUCKY = """
name: Lucky
rules: |
  rule gift:
    before turn: move lost to player.hand
  action brag during main:
    me.score += 0
  advice brag = -1
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return game_folder(tmp_path_factory.mktemp("counted"), RULES, MANIFEST, CARDS, {"lucky": LUCKY})


@pytest.fixture(scope="module")
def report(folder):
    return run_json("sim", folder, "--games", 400, "--bot", "guided")


def words(*command):
    return " ".join(run(*command, "--games", 400, columns=120).stdout.split())


def test_cards_are_counted_with_their_holders_wins(report):
    cards = {card["id"]: card for card in report["cards"]}
    figures = {
        id_: [card[key] for key in ("appeared", "held", "fired", "firings")] for id_, card in cards.items()
    }
    assert figures["crown"] == [400, 400, 400, 800]
    assert figures["dud"] == figures["charm"] == [400, 400, 0, 0]
    assert figures["lost"] == [0, 0, 0, 0]
    assert 70 < cards["rare"]["appeared"] < 130
    assert [cards[id_]["win"]["rate"] for id_ in ("crown", "dud", "rare")] == [1, 0, 0]
    assert cards["lost"]["win"] is None


def test_an_action_is_offered_once_a_decision(report):
    actions = report["actions"]
    assert {a["name"]: (a["offered"], a["taken"]) for a in actions} == {
        "work": (800, 800),
        "idle": (800, 0),
        "dream": (0, 0),
    }


def test_pacing(report):
    assert report["pacing"] == [
        {"seat": 1, "asked": 2, "forced_share": 0, "wait": 3, "longest_wait": 3},
        {"seat": 2, "asked": 8, "forced_share": 0.25, "wait": 1, "longest_wait": 1},
    ]


def test_the_report_names_what_was_never_used(folder):
    text = words("sim", folder, "--bot", "guided")
    assert "Offered but never taken: idle." in text
    assert "Never offered: dream." in text
    assert "Never moved into play: Lost." in text
    assert "Appeared but never fired: Charm, Dud." in text


def test_a_comparison_lists_only_the_cards_that_moved(folder):
    text = words("compare", folder, "--with", "lucky", "--bot", "guided")
    assert "Offered but never taken: brag, idle." in text
    assert "Lost 0.0% 100.0% “appears”" in text
    assert "Rare" not in text


@pytest.mark.parametrize(
    ("name", "bot"), [("exams", "guided"), ("hunted", "guided"), ("goofspiel", "search:20")]
)
def test_counting_changes_no_game_and_adds_up_on_any_number_of_workers(name, bot):
    def played(counting, workers):
        batches = list(Simulation(bundled(name), bots=bot, counting=counting).run(12, workers))
        games = [game for batch in batches for game in zip(batch.decisions, batch.won.tolist(), strict=True)]
        if not counting:
            return games
        counts = sum((batch.counts for batch in batches[1:]), batches[0].counts)
        return games, counts.cards.tolist(), counts.actions.tolist(), counts.seats.tolist()

    alone = played(True, 1)
    assert alone == played(True, 3)
    assert alone[0] == played(False, 1)
