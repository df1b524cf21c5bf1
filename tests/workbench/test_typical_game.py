"""The chance of winning over a game, in games whose course follows from their rules."""

import numpy as np
import pytest

from command_line import game_folder, run, run_json
from rulewright.engine.simulation.courses import _course

# Twenty idle choices are made by turns. A coin that settles the game shows after so many of them.
COIN = """
    phase game:
      for step in [1 to 20]:
        if step is shown + 1: coin = random(1 to 2)
        seats[1 + step mod 2] chooses idle from [1, 2]
      if coin is 0: coin = random(1 to 2)
      {ending}
"""
MANIFEST = """
    players: 2
    options: {shown: {default: 10}}
    fields: {coin: number}
"""
RIVALS = 'end game "Tossed" won by seats[coin]'
TOGETHER = 'if coin is 1: end game "Saved" won by players\n      end game "Lost"'
PAYOFF = 'end game "Paid"\n    aim payoff(player) = if player.seat is coin then 70 else 40'


@pytest.fixture(autouse=True)
def enough_training(monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_TRAINING", "40000")


def coin_game(folder, ending):
    return game_folder(folder, COIN.format(ending=ending), MANIFEST)


@pytest.mark.parametrize("ending", [RIVALS, TOGETHER, PAYOFF], ids=["rivals", "together", "payoff"])
def test_a_game_is_even_until_the_coin_shows_and_then_decided(tmp_path, ending):
    found = run_json("sim", coin_game(tmp_path, ending), "--games", 300)["typical_game"]
    assert (found["win_together"], found["by_payoff"]) == (ending is TOGETHER, ending is PAYOFF)
    assert found["decided"] == pytest.approx(0.5, abs=0.051) and found["lead_changes"] < 0.5
    assert [curve["won"] for curve in found["curves"]] == [True, False][: 1 + (ending is TOGETHER)]
    for curve in found["curves"]:
        assert curve["median"][:10] == pytest.approx([0.5] * 10, abs=0.1)
        assert curve["median"][11:] == pytest.approx([int(curve["won"])] * 10, abs=0.05)


def test_a_comparison_shows_both_versions(tmp_path):
    call = "compare", coin_game(tmp_path, RIVALS), "--set", "shown=20", "--games", 200
    found = run_json(*call)["typical_game"]
    assert (found["base"]["decided"], found["changed"]["decided"]) == (pytest.approx(0.5, abs=0.051), 1)
    assert "Changed: A typical game is in doubt until its last choice." in run(*call).stdout


def test_lead_changes_are_counted():
    """The seats judge by turns. The winner is behind, ahead, behind and ahead, and sure for the last two choices."""
    winners_view = np.array([0.2, 0.2, 0.8, 0.8, 0.3, 0.3, 0.7, 0.7, 0.95, 0.95])
    seats = np.arange(10) % 2
    chances = np.where(seats == 0, winners_view, 1 - winners_view)
    _, decided, changes = _course(seats, chances, np.array([True, False]), np.array([0.5, 0.5]), False)
    assert (decided, changes) == (0.8, 3)


def test_only_the_learned_bot_judges(tmp_path):
    assert (
        run_json("sim", coin_game(tmp_path, RIVALS), "--bot", "guided", "--games", 50)["typical_game"] is None
    )
