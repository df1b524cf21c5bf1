"""Unlike matches of one game share its kept options and views. None may be shown what was worded for another."""

import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from rulewright.dsl.model.types import NUMBER
from rulewright.engine import CallError, IllegalChoice
from rulewright.engine.match.editing import cells_of, holders_of, places_for, words_for
from rulewright.engine.stepping import FieldSet, Moved
from rulewright.engine.view.cache import CachingWording
from rulewright.engine.view.views import Observer
from rulewright.engine.view.wording import ALL_SEEING, Wording
from support import tiny_game

SEEDS = 4
MANIFEST = """
    players: 2 to 4
    referees: [judge]
    options: {tax: {default: 1}, mood: {default: calm, choices: [calm, wild]}}
    types: {metal: [tin, gold]}
    fields: {prize: card, odds: {type: number, seen_by: nobody}}
    kinds:
      player:
        label: "Seat {coins}{ace}"
        fields:
          coins: number
          bars: {type: number, per: metal}
          ace: {type: card, seen_by: owner}
          rival: player
      card:
        starts_in: deck
        active_in: [hand, table]
        label: "{name} {price(this)} {mark}"
        text: "Worth {rank + tax} to {this.owner}, with {count(this.under)} under it and {double(this)}"
        fields:
          rank: number
          mark: {type: number, default: 0, seen_by: owner}
          partner: card
    zones:
      deck: {holds: card, seen_by: nobody}
      hand: {holds: card, per: player, seen_by: owner}
      table: {holds: card, per: player, seen_by: everyone, label: front}
      under: {holds: card, per: card, seen_by: everyone}
      heap: {holds: card, seen_by: everyone}
    table: {show: [price, wealth], piles: [heap]}
"""
CARDS = """
    card:
      - {id: owl, rank: 1, partner: fox, effect: "modify price(card): add 10"}
      - {id: fox, rank: 2, partner: owl, effect: "modify wealth(player) if player is me: add this.mark"}
      - {id: hen, rank: 3, partner: owl, copies: 3}
      - id: eel
        name: Hen
        rank: 3
        partner: fox
        effect: |
          action slip during main called "Slip {this} past {me.rival} for {this.mark}":
            this.mark = 1 - this.mark
"""
RULES = """
    phase game:
      shuffle deck
      repeat 30 times:
        for player in players: turn(player)
        judge chooses player from players asking "Favour, at {odds} in {mood}"
        each seat in players secretly chooses up to 2 cards from seat.hand plus heap:
          reveal cards to player
      end game "Done"

    phase turn(player):
      draw from deck to player.hand as card
      if card is not none: card.mark = random(0 to 1)
      odds = random(0 to 1)
      let held = first(player.hand)
      until turn ends:
        action boast during main called "Boast of {held} and {odds}, {me.hand}, {count(players)}":
          me.bars[gold] = 1 - me.bars[gold]
      player may choose action during main

    action lay during main called "Lay {card} by {card.partner} for {price(card)} in {mood}":
      with card from me.hand
      move card to me.table; me.ace = card; prize = card
    action steal during main called "Take {card} ({card.rank}) from {card.owner}, who has {card.owner.ace}":
      with card from next_player(me).hand plus next_player(me).table
      move card to me.hand; me.rival = next_player(me)
    action drop during main:
      with card from me.table
      move card to heap; me.coins = 1 - me.coins
    action return during main called "Return {prize}, worth {wealth(me)} and {me.bars[gold]}":
      move heap to deck; shuffle deck
      until game ends: modify wealth(player) if player is me: set to 1

    value price(card) = card.rank + tax
    value double(card) = 2 * card.rank
    value wealth(player) = player.coins + count(player.table)
"""


def some_edit(match, luck):
    holder = luck.choice(list(holders_of(match.machine).values()))
    if (places := places_for(match.machine, holder)) and luck.random() < 0.6:
        return Moved(holder.name, luck.choice(list(places)))
    cell, (field, _) = luck.choice(list(cells_of(match.machine, holder).items()))
    values = ["0", "1"] if field.type == NUMBER else list(words_for(match.machine, field.type))
    return FieldSet(holder.name, cell, luck.choice(values))


def wander(game, seed):
    """Gives a match at each of many positions that it comes to by every means."""
    luck = Random(seed)
    settings = {"tax": luck.randint(1, 2), "mood": luck.choice(["calm", "wild"])}
    match = game.start(luck.choice(game.player_counts), seed, settings)
    for _ in range(80):
        match.machine.aliases = {piece.value: f"alias {seed}" for piece in match.machine.layout.components}
        yield match
        deed = luck.random()
        try:
            if deed < 0.05:
                match = match.clone()
            elif deed < 0.1:
                match = match.redealt(luck.randint(1, match.seats), seed)
            elif deed < 0.2:
                match.undo(luck.randint(1, 3))
            elif deed < 0.3:
                match.edit(some_edit(match, luck))
            else:
                match.choose(luck.choice(match.options()))
        except (CallError, IllegalChoice):
            assert deed < 0.3


def seen_in(match):
    """The options come first, as they then come straight from the step that was just made."""
    first = match.options()
    seats = (None, *range(1, match.seats + 1))
    return first, [match.view(seat, brief=brief) for seat in seats for brief in (False, True)]


@pytest.fixture(scope="module")
def afresh():
    """For each seed, what is seen along the way when nothing is kept."""
    game = tiny_game(RULES, MANIFEST, CARDS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(CachingWording, "cached", lambda _self, _key, make, *arguments: make(*arguments))
        patch.setattr(CachingWording, "_run", Wording._run)
        return [list(map(seen_in, wander(game, seed))) for seed in range(SEEDS)]


def test_matches_that_take_turns(afresh):
    game = tiny_game(RULES, MANIFEST, CARDS)
    for step, matches in enumerate(zip(*(wander(game, seed) for seed in range(SEEDS)), strict=True)):
        for seed, match in enumerate(matches):
            Observer(Wording(match.machine, ALL_SEEING)).seats()
            assert seen_in(match) == afresh[seed][step]


def test_matches_in_threads(afresh):
    game, interval = tiny_game(RULES, MANIFEST, CARDS), sys.getswitchinterval()
    sys.setswitchinterval(2e-4)
    try:
        with ThreadPoolExecutor(SEEDS) as pool:
            seen = list(pool.map(lambda seed: list(map(seen_in, wander(game, seed))), range(SEEDS)))
    finally:
        sys.setswitchinterval(interval)
    assert seen == afresh
