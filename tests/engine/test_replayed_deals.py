from collections import Counter

import numpy as np
import pytest
from secret_games import SOURCES, play_with_secret, secret_game

from rulewright.engine import CallError, ContentError, Simulation
from rulewright.engine.bots.dealing import replays
from rulewright.engine.bots.dealing.redealing import unswappable_secret
from rulewright.engine.bots.search import searcher as searching
from rulewright.engine.stepping import FieldSet
from support import bundled, tiny_game

KEPT = "players: 2\nkinds: {player: {fields: {kept: {type: number, seen_by: owner}, face: number}}}\n"
HANDS = """
players: 2
fields: {marked: card}
kinds: {card: {starts_in: deck, fields: {rank: number}}, player: {fields: {%s}}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  pile: {holds: card, seen_by: everyone}
"""
HIGHER_OR_LOWER = """
phase game:
  seats[1].kept = random(1 to 7)
  repeat 12 times:
    for player in players: player.face = random(1 to 20)
    seats[1] chooses n from [1, 2]
  for bar in [4, 6, 2]:
    seats[2] chooses ready from [1, 2]
    if seats[1].kept is bar: say "Just so."
    else if seats[1].kept > bar: say "Higher."
  seats[2] chooses guess from [1 to 7]
  end game "Over" won by if guess is seats[1].kept then seats[2] else seats[1]
"""


def cards(count):
    return f"card: [{', '.join(f'{{id: c{n}, rank: {n}}}' for n in range(1, count + 1))}]"


def wins(game, bots, games, workers=1):
    return np.vstack([batch.won for batch in Simulation(game, 2, bots).run(games, workers)])[:, 1]


def kept(match):
    return match.view(1).players[0].fields[0].value


def at_the_guess(game, seed):
    match = game.start(seed=seed)
    while not match.decision().name.endswith("guess"):
        match.choose(match.suggest("random"))
    return match


@pytest.mark.parametrize(
    "name", ["hearts", "hunted", "exams", "goofspiel", "kuhn-poker", "pig", "tic-tac-toe"]
)
def test_the_bundled_games_need_only_the_quick_deal(name):
    assert unswappable_secret(bundled(name).program) is None


PEEK = "shuffle deck\n  draw from deck to seats[1].hand as card\n  "
WAIT = "seats[2] chooses n from [1, 2]"


@pytest.mark.parametrize(
    ("steps", "is_unswappable"),
    [
        (f'{PEEK}{WAIT}\n  say "{{card.rank}}"', False),
        (f"{PEEK}move card to pile\n  if card.rank > 1: {WAIT}", False),
        (f"{PEEK}if card.rank > 1: {WAIT}", True),
        (f"{PEEK}if card.rank > 1: stop\n  {WAIT}", True),
        (f"{PEEK}repeat card.rank times: {WAIT}", True),
        (f"{PEEK}marked = card\n  {WAIT}", True),
        (f"{PEEK}for other in every card: {WAIT}", True),
        (f'{PEEK}wait(card.rank)\nevent wait(x): {WAIT}\nrule r:\n  after wait if x > 1: end game "X"', True),
        (f"{PEEK}wait(card.rank)\nevent wait(x): {WAIT}\nrule r:\n  forbid wait if x > 1", True),
        (
            f'{PEEK}let x = 0\n  repeat 2 times:\n    if x > 1: end game "X"\n    x = card.rank\n    {WAIT}',
            True,
        ),
        (f'let x = random(1 to 6)\n  say "{{x}}"\n  {WAIT}\n  if x > n: stop', False),
        (f'let x = random(1 to 6)\n  say "{{x}}" to seats[1]\n  {WAIT}\n  if x > n: stop', True),
        (f"each player in players secretly chooses x from [1, 2]: {WAIT}", True),
        (
            f"shuffle [c1] under deck; shuffle [c2, c3] under deck\n  move random(deck) to seats[1].hand\n  {WAIT}",
            True,
        ),
    ],
)
def test_a_swap_is_used_only_where_no_secret_outlasts_a_choice(steps, is_unswappable):
    game = tiny_game(f"phase game:\n  {steps}", HANDS % "", cards(4))
    assert bool(unswappable_secret(game.program)) == is_unswappable


@pytest.mark.parametrize("source", SOURCES)
def test_search_guesses_a_secret_only_by_chance(source):
    # One in six of 90 is 15, with a standard deviation of 3.5.
    assert 4 < wins(secret_game(source), ["random", "search:48"], 90).sum() < 27


def test_a_secret_roll_is_made_afresh_evenly_and_in_keeping_with_a_clue():
    game = secret_game("a roll in a field", asides=["a clue"])
    match = next(play_with_secret(game, 3, 0))
    faces = Counter(match.redealt(2, seed).view(1).players[0].fields[1].value for seed in range(240))
    # 80 each, with a standard deviation of 7.3.
    assert set(faces) == {1, 3, 5}
    assert all(55 < count < 105 for count in faces.values())


def test_search_works_a_secret_out_from_clues_after_many_public_rolls():
    game = tiny_game(HIGHER_OR_LOWER, KEPT)
    for seed in range(6):
        match = at_the_guess(game, seed)
        assert match.suggest("search:60").label == str(kept(match))
        assert match.redealt(2, seed).redealt(2, 0).view(2) == match.view(2)


def test_a_simulated_game_is_the_match_with_its_seed():
    game, bots = secret_game("a secret choice", ["arithmetic"], ["a joint choice"]), ["guided", "search:48"]
    found = []
    for seed in range(20):
        match = game.start(2, seed)
        while not match.outcome:
            match.choose(match.suggest(bots[match.waiting[0] - 1]))
        found.append(int(match.outcome.winners == (2,)))
    assert wins(game, bots, 20, workers=2).tolist() == found


def test_a_long_game_of_cards_is_replayed():
    rules = """
    phase game:
      shuffle deck
      for player in players: player.kept = random(1 to 4); draw 8 from deck to player.hand
      repeat 10 times:
        for player in players:
          player chooses card from player.hand
          move card to pile
          draw from deck to player.hand
      seats[2] chooses guess from [1 to 4]
    """
    match = at_the_guess(tiny_game(rules, HANDS % "kept: {type: number, seen_by: owner}", cards(52)), 1)
    deals = [match.redealt(2, seed) for seed in range(3)]
    assert all(deal.view(2) == match.view(2) for deal in deals)
    assert len({deal.view(1).players[0].zones[0] for deal in deals}) == 3


@pytest.mark.parametrize("marking", ["let target = first(deck)", "marked = c1", "let target = c1"])
def test_a_card_that_was_noted_before_a_shuffle_cannot_be_followed(marking):
    rules = f"""
    phase game:
      {marking}
      shuffle deck
      draw 2 from deck to seats[1].hand
      seats[2] chooses guess from [yes, no]
      let is_held = {"marked" if "marked" in marking else "target"} in seats[1].hand
      end game "Over" won by if guess is is_held then seats[2] else seats[1]
    """
    # Half of 60, with a standard deviation of 3.9.
    assert 17 < wins(tiny_game(rules, HANDS % "", cards(4)), ["random", "search:16"], 60).sum() < 43


def test_what_was_worked_out_for_a_rivals_choice_is_worked_out_again():
    match = bundled("hearts").start(seed=1)
    while match.decision().name != "follow.card":
        match.choose(match.suggest())
    follower, led = match.waiting[0], next(f.value for f in match.view().fields if f.name == "led")
    for seed in range(60):
        deal = match.redealt(follower % 4 + 1, seed)
        hand = deal.view(follower).players[follower - 1].zones[0].things
        assert {o.things[0] for o in deal.options()} <= (
            {t.id for t in hand if led in t.id} or {t.id for t in hand}
        )


@pytest.mark.parametrize("cause", ["changed by hand", "none was found"])
def test_with_no_deal_to_be_had_search_plays_as_learned_and_says_so(cause, monkeypatch, caplog):
    searching._warn_once.cache_clear()
    match = at_the_guess(tiny_game(HIGHER_OR_LOWER, KEPT), 0)
    if cause == "changed by hand":
        match.edit(FieldSet("p1", "kept", "5"))
    else:
        monkeypatch.setattr(replays, "TRIES", 0)
        monkeypatch.setattr(replays, "TRIES_PER_SIGHTING", 0)
    assert match.suggest("search") == match.suggest("learned")
    assert "plays as `learned`" in caplog.text
    assert cause in caplog.text
    with pytest.raises(CallError, match=cause):
        match.redealt(2, 0)


@pytest.mark.parametrize("secret", ["seats[1].kept", "seats[1].kept + 1"])
def test_advice_cannot_read_a_secret_through_a_parameter(secret):
    rules = f"""
    phase game:
      seats[1].kept = random(1 to 5)
      guessing({secret})
    phase guessing(answer): seats[2] chooses guess from [1 to 6]
    advice guessing.guess = -abs(guess - answer)
    """
    with pytest.raises(ContentError, match="the seat cannot see"):
        tiny_game(rules, KEPT).start(seed=0).suggest("guided")
