"""Faults that other game engines have shipped, each as a tiny game."""

import pytest

from rulewright.engine import ContentError, Simulation, load_match
from support import play_out, tiny_game

MANIFEST = """
players: 2 to 3
fields: {total: number}
kinds:
  player: {fields: {score: number}}
  card:
    starts_in: deck
    active_in: [table]
    fields: {rank: {type: number, default: 0}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  table: {holds: card, per: player, seen_by: everyone}
"""
DECK = "card: [" + ", ".join(f"{{id: card{rank}, rank: {rank}}}" for rank in range(1, 10)) + "]"
DEALING = """
phase game:
  shuffle deck
  for player in players: draw 2 from deck to player.hand
  repeat 2 times:
    for player in players:
      player may choose card from player.hand: move card to deck
      draw from deck to player.hand as drawn
      say "{player} draws {drawn}."
  end game "Done"
"""


def game_of(rules, cards=DECK):
    return tiny_game(rules, MANIFEST, cards)


def log_of(rules, cards=DECK, players=2):
    return list(game_of(rules, cards).start(players, 1).log())


def hand(match, seat):
    return [thing.id for thing in match.view(seat).players[seat - 1].zones[0].things]


# Chance


def test_undo_does_not_let_a_player_fish_for_draws():
    match, hands = game_of(DEALING).start(2, 1), set()
    for _ in range(10):
        match.choose(match.options()[-1])
        hands.add(tuple(hand(match, 1)))
        match.undo()
    assert len(hands) == 1


def test_each_simulated_game_has_its_own_luck():
    game = game_of('phase game: total = random(1 to 1000); end game "Done"\nreport roll = total')
    runs = [[n for b in Simulation(game, seed=seed).run(20) for n in b.reports["roll"]] for seed in (0, 1)]
    assert len({*runs[0], *runs[1]}) > 30


def test_a_bot_uses_up_none_of_the_games_luck():
    game = game_of(DEALING)
    advised, plain = game.start(2, 1), game.start(2, 1)
    while not plain.outcome:
        advised.suggest("random"), advised.suggest("guided")
        for match in (advised, plain):
            match.choose(match.options()[-1])
    assert advised.steps == plain.steps


# Secrets


def test_no_view_or_log_names_another_hand_at_any_time_or_after_undo():
    match = game_of(DEALING).start(2, 1)

    def check():
        text = repr(match.view(1)) + repr(match.view())
        assert hand(match, 2)
        assert not any(card in text.lower() for card in hand(match, 2))
        assert all(card in text for card in hand(match, 1))

    while not match.outcome:
        check()
        match.choose(match.options()[-1])
    while match.choices_made:
        match.undo()
        check()


def test_the_length_of_the_log_does_not_give_hidden_picks_away():
    game = game_of("""
    phase game:
      shuffle deck; draw 3 from deck to seats[2].hand
      seats[2] secretly chooses any numbers from 1 to 3
      seats[2] chooses any cards from seats[2].hand
      seats[1] chooses n from [1]
      end game "Done"
    """)
    views = []
    for index in (0, -1):  # Picking everything, and picking nothing.
        match = game.start(2, 1)
        while match.waiting == (2,):
            match.choose(match.options()[index])
        views.append(match.view(1))
    assert views[0] == views[1]


def test_advice_cannot_know_a_card_in_a_hidden_hand():
    game = game_of(DEALING + "advice game.card = card.rank - first(next_player(me).hand).rank")
    with pytest.raises(ContentError, match="cannot see"):
        game.start(2, 1).suggest("guided")


# Copies

AURA = "card: [{id: aura, effect: 'modify power: add 1'}, {id: secret}, {id: other}]"
WITH_AURA = """
value power = 0
phase game:
  move aura to seats[1].table; shuffle deck; draw from deck to seats[2].hand
  until game ends: modify power: add 10
  start_player = seats[2]
  repeat 2 times:
    for player in clockwise(start_player):
      player chooses n from 1 to 3
      say "{power} {seats[2].hand}"
  end game "Done"
"""


def test_a_clone_turns_no_card_up_and_doubles_no_effect():
    match = game_of(WITH_AURA, AURA).start(2, 1)
    clone = play_out(match.clone().clone())
    assert [line for line in clone.log(1) if line[0].isdigit()] == ["11 ?"] * 4
    assert play_out(match).view(1) == clone.view(1)


def test_a_save_keeps_whose_turn_it_is_and_needs_no_cards_on_disk(tmp_path):
    match = game_of(WITH_AURA, AURA).start(3, 1)
    match.choose(match.options()[0])
    match.save(tmp_path / "saved.json")
    assert load_match(tmp_path / "saved.json").waiting == (3,)


# Triggers


@pytest.mark.parametrize(("actor", "order"), [(1, "123"), (2, "231"), (3, "312")])
def test_triggers_start_from_the_acting_player_whatever_their_seat(actor, order):
    rules = f"""
    event act(player): stop
    phase game:
      for player in players: draw from deck to player.table
      act(seats[{actor}]); end game "Done"
    """
    cards = """card: [{id: bell, copies: 3, effect: 'after act: say "{me.seat}"'}]"""
    assert log_of(rules, cards, 3) == list(order)


def test_a_value_is_not_stale_just_after_its_modifier_leaves():
    rules = """
    value power = 0
    event destroy(card): move card to box; say "{power}"
    phase game: move aura to seats[1].table; say "{power}"; destroy(aura); end game "Done"
    """
    assert log_of(rules, AURA) == ["1", "0"]


def test_once_per_turn_fires_once_even_on_its_own_event_and_then_resets():
    rules = """
    event hit: total += 1
    rule echo: after hit once per turn: hit
    phase turn: hit; hit; say "{total}"
    phase game: turn; turn; end game "Done"
    """
    assert log_of(rules) == ["3", "6"]


# Dice


def test_a_trigger_sees_each_die_and_its_face_apart_from_its_result():
    rules = """
    value result(card) = card.rank
    rule boost: modify result: add 10
    rule watch: after roll: say "{card.rank} {result(card)}"
    event roll(card): card.rank = random([card.rank + 1])
    phase game: roll(card1); roll(card5); end game "Done"
    """
    assert log_of(rules) == ["2 12", "6 16"]


# Loops


def test_replacements_that_raise_their_own_event_end():
    rules = """
    event hit: total += 1
    rule one: instead of hit: hit; hit
    rule two: instead of hit: hit; hit
    phase game: hit; say "{total}"; end game "Done"
    """
    assert log_of(rules) == ["4"]


def test_drawing_half_a_billion_cards_takes_those_there_are():
    rules = """
    phase game:
      draw 536870912 from seats[1].hand to deck
      draw 536870912 from deck to deck as cards
      say "{count(cards)}"; end game "Done"
    """
    assert log_of(rules) == ["9"]


def test_a_long_but_finite_combination_finishes():
    rules = """
    event tick: total += 1
    rule engine: after tick if total < 1000000: again
    phase game: tick; say "{total}"; end game "Done"
    """
    assert log_of(rules) == ["1000000"]


# Durations


def test_until_my_next_turn_ends_when_i_drop_out():
    rules = """
    value power = 0
    phase turn(player): stop
    event cast(caster: player):
      until turn starts if player is me: modify power: add 1
    phase game: cast(seats[1]); say "{power}"; drop_out(seats[1]); say "{power}"; end game "Done"
    """
    assert log_of(rules) == ["1", "0"]


def test_an_effect_does_not_outlive_its_card_leaving_and_coming_back():
    rules = """
    value power = 0
    phase game:
      move card1 to seats[1].table
      until card1 leaves: modify power: add 1
      say "{power}"; move card1 to deck; move card1 to seats[1].table; say "{power}"
      end game "Done"
    """
    assert log_of(rules) == ["1", "0"]


# Flow


def test_a_rotating_start_player_skips_no_hook():
    rules = """
    phase turn(player): stop
    rule greet: before turn: say "{player.seat}"
    phase game:
      repeat 3 times:
        for player in clockwise(start_player): turn(player)
        start_player = next_player(start_player)
      end game "Done"
    """
    assert log_of(rules, players=3) == list("123231312")


def test_simultaneous_picks_do_not_go_stale_when_others_answer():
    match = game_of("""
    phase game:
      each player in players secretly chooses n from 1 to 3: reveal n; say "{n}"
      end game "Done"
    """).start(3, 1)
    for option in [match.options(seat)[seat - 1] for seat in (3, 1, 2)]:
        match.choose(option)
    assert match.log() == ("1", "2", "3")


@pytest.mark.parametrize(
    ("before", "roll", "seat"),
    [
        ("let rival = seats[2]", "random(1 to 10000)", 1),
        ("player chooses rival from [seats[2]]", "random(1 to 10000)", 1),
        ("player chooses rival from [seats[2]]: total = 0", "random(1 to 10000)", 1),
        ("let rival = seats[2]", "random(1 to 10000, rival)", 2),
        ("total = 0", "sum(random(1 to 10000) for rival in [seats[2]])", 2),
    ],
)
def test_a_roll_uses_the_stream_of_the_player_whom_the_rule_is_about(before, roll, seat):
    def rolled(player, before, roll):
        turn = f'phase turn(player):\n  {before}\n  total = {roll}\n  say "{{total}}"'
        rules = f'phase game: turn(seats[{player}]); end game "Done"\n{turn}'
        match = play_out(tiny_game(rules, "players: 2\nfields: {total: number}").start(seed=1))
        return next(line for line in match.whole_log() if line.isdigit())

    own = {player: rolled(player, "total = 0", "random(1 to 10000)") for player in (1, 2)}
    assert own[1] != own[2]
    assert rolled(1, before, roll) == own[seat]
