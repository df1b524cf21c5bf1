from rulewright.engine import Simulation
from support import tiny_game

RULES = """
phase game:
  seats[1] may choose action during main
  end game "Over"
action work during main:
  me.score = 1
advice work = 50
report score(player) = player.score
"""
GAMBLE = """
name: Gamble
rules: |
  action gamble during main:
    with stake from 2 to 9
    me.score = stake
"""
MANIFEST = "players: 1\nkinds: {player: {fields: {score: number}}}"


def share_gambled(house_rule):
    game = tiny_game(RULES, MANIFEST, house_rules={"gamble": house_rule})
    return sum((batch.reports["score"] > 1).sum() for batch in Simulation(game).run(4000)) / 4000


def test_the_guided_bot_tries_an_action_with_no_advice_one_time_in_four():
    assert 0.22 < share_gambled(GAMBLE) < 0.28


def test_advice_of_zero_is_not_the_same_as_none():
    assert share_gambled(GAMBLE + "  advice gamble = 0\n") == 0
