"""A card's worth in `sim`, `compare`, `tune` and goals. Every expected value follows from the rules here."""

import pytest

from command_line import game_folder, run, run_json

# One of five cards is drawn, and adds ten points to the chance for each power beyond its cost.
DRAW = """
    phase game:
      shuffle deck
      draw from deck to hand
      if random(1 to 100) <= 30 + 10 * sum(card.power - card.cost for card in hand): end game "Won" won by players
      end game "Lost"
"""
MANIFEST = """
    players: 1
    kinds: {card: {starts_in: deck, fields: {power: number, cost: number}}}
    zones: {deck: {holds: card, seen_by: nobody}, hand: {holds: card, seen_by: everyone}}
    goals: [no card beyond 8 points, Sun Giant worth 20 to 40 points]
"""
# So the giant is worth 30 points, and its fair cost is 5.
CARDS = """
    card:
      - {id: giant, name: Sun Giant, power: 5, cost: 2}
      - {id: ant, power: 1, cost: 1}
      - {id: bee, power: 2, cost: 2}
      - {id: cat, power: 3, cost: 3}
      - {id: dog, power: 4, cost: 4}
"""


@pytest.fixture
def game(tmp_path):
    return game_folder(tmp_path, DRAW, MANIFEST, CARDS)


def test_sim_names_the_card_that_stands_out(game):
    found = run_json("sim", game)
    (giant,) = (card for card in found["cards"] if card["id"] == "giant")
    assert giant["low"] < 0.3 < giant["high"] and giant["high"] - giant["low"] < 0.05
    assert [text.partition(":")[0] for text in found["findings"][1:]] == ["Sun Giant is too strong"]


@pytest.mark.parametrize(("target", "cost"), [("giant.worth=0", "5"), ("Sun Giant worth 10 points", "4")])
def test_tune_finds_the_fair_cost(game, target, cost):
    found = run_json("tune", game, "--vary", "giant.cost=2..7", "--target", target, "--games", 4000)
    assert (found["figure"], found["best"]["values"]) == ("card.giant.worth", {"giant.cost": cost})
    assert found["on_target"]


def test_compare_measures_the_change_in_worth(game):
    call = "compare", game, "--set", "giant.cost=4", "--measure", "giant.worth", "--games", 8000
    main = run_json(*call)["main"]
    assert main["verdict"] == "lowers" and main["low"] < -0.2 < main["high"]
    assert "The change lowers the worth of Sun Giant" in run(*call).stdout
    assert "Nothing to compare" in run("compare", game, "--set", "giant.copies=0", *call[4:]).stdout


def test_a_misspelt_card_is_refused(game):
    result = run("tune", game, "--vary", "giant.cost=2..7", "--target", "gaint.worth=0")
    assert result.exit_code == 2 and "Did you mean `giant`?" in result.stderr


@pytest.mark.parametrize(("cost", "verdicts"), [(2, ["missed", "met"]), (5, ["met", "missed"])])
def test_goals_judge_cards(game, cost, verdicts):
    found = run_json("goals", game, "--set", f"giant.cost={cost}", "--games", 20_000, exit_code=1)
    assert [goal["verdict"] for goal in found["goals"]] == verdicts
