from collections import Counter

import pytest

from rulewright.engine.bots.dealing.redealing import unswappable_secret
from rulewright.engine.vm.listeners import listeners_end, listeners_start
from rulewright.engine.vm.memory import LISTENER_WIDTH, Listener
from support import tiny_game

MANIFEST = """
players: 2
kinds: {card: {starts_in: deck, active_in: [hand], fields: {rank: number}}}
zones: {deck: {holds: card, seen_by: nobody}, hand: {holds: card, per: player, seen_by: owner}}
"""
RULES = """
phase game:
  shuffle deck
  draw {} from deck to seats[1].hand
  draw {} from deck to seats[2].hand
  seats[1] chooses n from [1, 2]
  end game "Over"
value strength(player) = 0
invariant adds_up = all(player in seats where strength(player) is sum(card.rank for card in player.hand))
"""


def dealt(own, hidden, designs, copies):
    cards = [
        f"  - {{id: c{n}, copies: {copies}, rank: {n}, effect: 'modify strength(player) if player is me: add {n}'}}"
        for n in range(1, designs + 1)
    ]
    return tiny_game(RULES.format(own, hidden), MANIFEST, "\n".join(["card:", *cards])).start(seed=0)


def hand(match):
    return tuple(thing.id for thing in match.view(2).players[1].zones[0].things)


def test_a_thousand_hidden_cards_keep_their_effects_in_order():
    match = dealt(20, 1000, 12, 100).redealt(1, 3)
    assert match.broken_invariants() == []
    state, fixed = match.machine.state, match.machine.fixed
    hooks = state[
        listeners_start(fixed) + Listener.HOOK : listeners_end(state, fixed) : LISTENER_WIDTH
    ].tolist()
    assert len(hooks) == 1020
    assert hooks == sorted(hooks)


def test_every_deal_is_about_as_likely():
    match = dealt(1, 2, 4, 1)
    seen = Counter(hand(match.redealt(1, seed)) for seed in range(600))
    # Six ordered pairs of the three unseen cards: 100 each, with a standard deviation of about 9.
    assert len(seen) == 6
    assert all(65 < count < 135 for count in seen.values())


def test_a_new_deal_does_not_depend_on_how_the_unseen_cards_lay():
    match = dealt(2, 3, 9, 1)
    others = [match.redealt(1, seed) for seed in range(8)]
    assert len(set(map(hand, others))) > 1
    assert {hand(other.redealt(1, 99)) for other in others} == {hand(match.redealt(1, 99))}


def test_shuffling_a_hidden_hand_does_not_show_which_cards_are_in_it():
    rules = RULES.format(0, 2).replace("  seats[1] chooses", "  shuffle seats[2].hand\n  seats[1] chooses")
    match = tiny_game(rules, MANIFEST, "card: [{id: a, rank: 0}, {id: b, rank: 0}, {id: c, rank: 0}]").start(
        seed=0
    )
    assert len({frozenset(hand(match.redealt(1, seed))) for seed in range(30)}) == 3


@pytest.mark.parametrize(("kept", "is_swappable"), [("first(row)", True), ("first(seats[2].hand)", False)])
def test_a_value_that_is_also_asked_of_unseen_cards_need_not_keep_a_secret(kept, is_swappable):
    rules = f"""\
value size(card) = if card.rank > 1 then 2 else 1
phase game:
  draw from deck to row
  shuffle deck
  draw from deck to seats[2].hand
  let kept = size({kept})
  say "Choose."
  seats[2] chooses card from seats[2].hand where size(card) > 0: move card to row
  end game "Done" won by seats[kept]
"""
    manifest = """
players: 2
kinds: {card: {starts_in: deck, fields: {rank: number}}}
zones:
  deck: {holds: card, seen_by: nobody}
  row: {holds: card, seen_by: everyone}
  hand: {holds: card, per: player, seen_by: owner}
"""
    game = tiny_game(rules, manifest, "card: [{id: c, each: {rank: 1 to 3}}]")
    assert (unswappable_secret(game.program) is None) == is_swappable
