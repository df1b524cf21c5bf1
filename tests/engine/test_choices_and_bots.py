"""The learned bot and new deals, in tiny games of mixed targets, answers and ordered triggers."""

import pytest

from rulewright.engine import ContentError, Simulation
from support import tiny_game

MANIFEST = """
players: 1
order_triggers: yes
fields: {total: number}
kinds:
  player: {fields: {heat: number}}
  card: {starts_in: table, active_in: [table], fields: {heat: {type: number, default: 0}}}
zones:
  table: {holds: card, per: player, seen_by: everyone}
"""
HOTTEST = """
phase game:
  let targets = start_player.table plus players
  let hot = random(targets)
  hot.heat = 1
  start_player chooses target from [item for item in targets]
  end game "Done" won by [player in players where target.heat is 1]
"""
ORDERED = """
event ring: stop
phase game:
  total = random(0 to 1)
  let start = total
  ring
  end game "Done" won by [player in players where total is [2, 3][start + 1]]
"""
TRIGGERS = (
    'card: [{id: a, effect: "after ring: total += 1"}, {id: b, effect: "after ring: total = 2 * total"}]'
)


@pytest.mark.parametrize(
    ("rules", "cards"), [(HOTTEST, "card: [{id: a}, {id: b}]"), (ORDERED, TRIGGERS)], ids=["target", "order"]
)
def test_the_learned_bot_wins_a_game_that_luck_wins_half_the_time_or_less(rules, cards):
    game = tiny_game(rules, MANIFEST, cards)
    game.use_bot(game.train(decisions=30_000, runs=1))
    assert sum(batch.won.sum() for batch in Simulation(game, 1, "learned").run(200)) > 190


@pytest.mark.parametrize(("shown", "may_read"), [("", False), ('say "{face}"; ', True)])
def test_advice_reads_a_rolled_answer_only_once_it_is_shown(shown, may_read):
    rules = f"""
        event throw: let face = random(1 to 2); {shown}give face
        phase game: let face = throw; guess(start_player, face); end game "Done"
        phase guess(player, face): player chooses n from [1, 2]; total = n - face
        advice guess.n = 0 - abs(n - face)
    """
    match = tiny_game(rules, MANIFEST).start(seed=1)
    if may_read:
        assert match.suggest("guided").label == match.log(1)[0]
    else:
        with pytest.raises(ContentError, match="cannot see"):
            match.suggest("guided")


@pytest.mark.parametrize(("shown", "listed"), [("", []), ("reveal is_high; ", ["no ring"])])
def test_an_effect_that_hangs_on_an_answer_is_listed_once_that_is_revealed(shown, listed):
    rules = f"""
        event check(player): let is_high = player.heat >= 0; {shown}give is_high
        event ring: stop
        phase game:
          if check(seats[1]):
            until game ends: forbid ring
          seats[2] chooses n from [1, 2]
          end game "Done"
    """
    manifest = "players: 2\nkinds: {player: {fields: {heat: {type: number, seen_by: owner}}}}"
    assert [effect.text for effect in tiny_game(rules, manifest).start(seed=1).standings(2).lasting] == listed
