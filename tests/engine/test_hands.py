"""Starting sets, and what is logged and asked about them."""

import pytest

from rulewright.dsl import ContentError
from support import tiny_game

MANIFEST = """
players: 1 to 3
kinds: {card: {starts_in: hand}}
zones: {hand: {holds: card, per: player, seen_by: owner}}
"""
CARDS = "card: [{id: copper, copies: 2}, {id: estate}]"
RULES = """
phase game:
  for player in players: say "{player.hand}" to player
  say "{count(card in every card where card in box)} left over"
  end game "Done"
"""


@pytest.mark.parametrize("players", [1, 2, 3])
def test_each_player_starts_with_a_set_and_the_rest_stay_in_the_box(players):
    match = tiny_game(RULES, MANIFEST, CARDS).start(players, seed=1)
    for seat in range(1, players + 1):
        assert match.log(seat) == ("Copper, Copper, Estate", f"{3 * (3 - players)} left over")


def test_a_card_cannot_take_the_id_of_a_seat():
    with pytest.raises(ContentError, match="`p1` is the id of a seat"):
        tiny_game(RULES, MANIFEST, "card: [{id: p1}]")


def test_a_tile_in_column_p_is_told_from_a_seat():
    manifest = (
        "players: 1\nkinds: {tile: }\nboards: {road: {holds: tile, legend: {x: {}}, grid: xxxxxxxxxxxxxxxx}}"
    )
    view = tiny_game('phase game: end game "Done"', manifest).start(seed=1).view()
    assert [square.tile for square in view.boards[0].rows[0][-2:]] == ["o1", "road-p1"]


def test_a_public_answer_is_logged_without_a_prompt_that_quotes_a_secret():
    rules = """
    phase game:
      shuffle start_player.hand
      start_player chooses bet from 1 to 2 asking "You hold {start_player.hand}. Bet?"
      end game "Done"
    """
    match = tiny_game(rules, MANIFEST, CARDS).start(2, seed=1)
    match.choose(match.options()[1])
    assert match.log(2) == ("Player 1: 2",)
    assert match.log(1) == ("Player 1: You hold Copper, Copper, Estate. Bet? → 2",)


@pytest.mark.parametrize(
    ("where", "forced"), [("start_player.hand", True), ("top of start_player.hand", False)]
)
def test_picking_all_is_forced_only_if_their_order_cannot_matter(where, forced):
    rules = f"""
    phase game:
      start_player chooses exactly 3 cards from start_player.hand
      move cards to {where}
      end game "Done"
    """
    assert tiny_game(rules, MANIFEST, CARDS).start(1, seed=1).decision().forced is forced


def test_playing_one_of_two_copies_does_not_tell_that_the_hand_held_both():
    manifest = """
    players: 2
    kinds: {card: {starts_in: deck}}
    zones:
      deck: {holds: card, seen_by: nobody}
      shown: {holds: card, seen_by: everyone}
      hand: {holds: card, per: player, seen_by: owner}
    """
    rules = """
    phase game:
      draw from deck to shown
      shuffle deck
      draw from deck to start_player.hand
      move shown to start_player.hand
      start_player chooses card from start_player.hand where card is copper: move card to shown
      end game "Done"
    """
    game, views, offers = tiny_game(rules, manifest, CARDS), [], set()
    for seed in range(10):
        match = game.start(seed=seed)
        offers.add(match.options()[0].copies)
        match.choose(match.options()[0])
        views.append(match.view(2))
    assert offers == {1, 2}
    assert all(view == views[0] for view in views)
