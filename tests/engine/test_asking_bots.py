"""A simulated game is the match that `suggest` gives, whichever bots sit where."""

from functools import cache

import numpy as np
import pytest

from rulewright.engine import Simulation
from rulewright.engine.vm.counters import SeatCount
from support import tiny_game

MANIFEST = """
players: 3
referees: [judge]
kinds:
  player: {fields: {score: number, kept: {type: number, seen_by: %s}}}
  card: {starts_in: deck, fields: {rank: number}}
zones: {deck: {holds: card, seen_by: nobody}, hand: {holds: card, per: player, seen_by: owner}}
"""
CARDS = "card: [" + ", ".join(f"{{id: c{rank}, rank: {rank}}}" for rank in range(1, 10)) + "]"
# Each pick leaves its own mark on a score, so equal scores mean equal picks.
RULES = """
phase game:
  shuffle deck
  for player in players: draw 3 from deck to player.hand; player.kept = random(1 to 2)
  each player in players secretly chooses exactly 2 cards from player.hand:
    for card in cards: mark(player, card.rank)
  judge chooses bonus from 1 to 9
  mark(start_player, bonus)
  for player in players:
    player chooses step from 1 to 3
    mark(player, step + player.kept)
  end game "Over" won by first(player in players by lowest player.score)
event mark(player, digit): player.score = 10 * player.score + digit
advice game.bonus = min(bonus, 7)
report score(player) = player.score
"""
SEATINGS = [
    ["learned", "search:20", "guided", "search"],
    ["search:9", "random", "learned", "random"],
    ["learned", "learned", "learned", "learned"],
]


@cache
def game_with(secret_seen_by):
    return tiny_game(RULES, MANIFEST % secret_seen_by, CARDS)


@pytest.mark.parametrize("bots", SEATINGS, ids=",".join)
@pytest.mark.parametrize(("seen_by", "games"), [("everyone", 8), ("owner", 2)], ids=["swapped", "replayed"])
def test_a_simulated_game_is_the_match_that_suggest_gives(bots, seen_by, games):
    game, scores = game_with(seen_by), []
    simulations = [Simulation(game, 3, bots, seed=4, counting=counting) for counting in (False, True)]
    for match in (game.start(3, simulations[0].seed_of(number)) for number in range(games)):
        while not match.outcome:
            match.choose(match.suggest(bots[match.waiting[0] - 1]))
        scores.append([player.fields[0].value for player in match.view().players])
    for simulation, workers in zip(simulations, (1, 3), strict=True):
        batches = simulation.run(games, workers)
        assert np.vstack([batch.reports["score"] for batch in batches]).tolist() == scores


@pytest.mark.parametrize("bots", SEATINGS, ids=",".join)
def test_only_the_real_game_is_counted(bots):
    counts = Simulation(game_with("everyone"), 3, bots, counting=True).play(0, 4).counts
    # Each player is asked for cards and for a step, in each of four games.
    assert counts.seats[:, SeatCount.ASKED].tolist() == [8, 8, 8]


def test_a_referee_has_nothing_to_search_for_and_is_guided():
    match = game_with("everyone").start(3, 0)
    while match.waiting != (4,):
        match.choose(match.suggest("random"))
    assert match.suggest("search") == match.suggest("learned") == match.suggest("guided")
