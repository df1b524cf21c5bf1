"""Matches as a caller sees them: faults, explanations, secrets, positions, chance and odd games."""

from collections import Counter

import pytest

from rulewright.engine import CallError, ContentError, IllegalChoice, Simulation
from rulewright.engine.machine import Machine
from rulewright.engine.replaying import replay
from support import play_out, tiny_game

MANIFEST = """
players: 2
fields: {total: number}
kinds:
  player:
    fields:
      score: number
      wish: {type: coin, default: none, seen_by: owner}
  card:
    starts_in: deck
    active_in: [hand, table]
    fields: {rank: {type: number, default: 0}, play: steps}
  coin: {starts_in: bank}
  tile:
    starts_in: floor
    fields: {trap: {type: yes/no, default: no, seen_by: nobody}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  table: {holds: card, per: player, seen_by: everyone}
  bank: {holds: coin, seen_by: everyone}
  floor: {holds: tile, seen_by: everyone}
"""
DECK = "card: [" + ", ".join(f"{{id: c{rank}, rank: {rank}}}" for rank in range(1, 7)) + "]"
WAIT = 'seats[1] chooses last from [1]; end game "Done"'


def game_of(rules, cards=DECK, more=""):
    return tiny_game(rules, MANIFEST + more, cards)


def picking(match, *labels):
    for label in labels:
        match.choose(next(option for option in match.options() if option.label == label))
    return match


# Faults


def test_a_fault_gives_its_chain_and_leaves_the_match_as_it_was():
    rules = """\
    event strike(n): stop
    event share(n): total = 6 / n
    phase game:
      move curse to seats[1].table
      seats[1] chooses n from [0, 2]
      say "striking"; seats[1].score = random(1 to 1000); strike(n)
      end game "Done"
    """
    game = game_of(rules, "card: [{id: curse, effect: 'after strike: share(n)'}]")
    match = game.start(seed=1)
    before = match.position(), match.view(1), match.steps
    with pytest.raises(ContentError) as raised:
        picking(match, "0")
    (fault,) = raised.value.diagnostics
    assert (fault.span.file.path, fault.span.line, fault.span.text) == ("rules/game.rules", 2, "6 / n")
    assert "the event `share`" in fault.message
    assert [(note.span.file.path, note.span.text) for note in fault.notes] == [
        ("cards/cards.yaml", "share(n)"),
        ("rules/game.rules", "strike(n)"),
    ]
    assert (match.position(), match.view(1), match.steps) == before
    assert picking(match, "2").view(1) == picking(game.start(seed=1), "2").view(1)


def test_triggers_that_set_each_other_off_are_named_once_each():
    rules = """
    event ping: stop
    event pong: stop
    rule left: after ping: pong
    rule right: after pong: ping
    phase game: ping
    """
    with pytest.raises(ContentError) as raised:
        game_of(rules).start()
    notes = [note.message for note in raised.value.diagnostics[0].notes]
    assert len(notes) == 3
    assert all("times over" in note for note in notes[:2])


def test_a_runaway_loop_that_talks_stops_too():
    with pytest.raises(ContentError, match="ran too long"):
        game_of('phase game:\n  repeat until no: say "more"', more="limits: {steps: 10000000}").start()


# Explanations


def test_an_explanation_has_each_part_in_order():
    rules = f"""
    value base called "rolled" = 5
    value power(player) = base
    value attack(player) = power(player) + 1
    rule mud called "Mud": modify power: add -1
    rule floor called "Floor": modify power: at least 0
    rule cap called "Cap": modify power: at most 8
    phase game: move all_in to seats[1].table; {WAIT}
    """
    match = game_of(
        rules, "card: [{id: all-in, name: All In, effect: 'modify power: multiply by 2'}]"
    ).start()
    explained = match.explain("power", "p1")
    assert str(explained) == "8 = 5 rolled, ×2 All In, −1 Mud, at most 8 (Cap)"
    assert explained.parts[1].span.file.path == "cards/cards.yaml"
    assert match.explain("attack", "p1").inner == (explained,)


def test_an_explanation_leaves_out_what_changes_nothing():
    rules = f"""
    value power = 6 + 7
    rule idle called "Idle": modify power: add 0
    rule even called "Even": modify power: multiply by 1
    phase game: {WAIT}
    """
    assert str(game_of(rules).start().explain("power")) == "13 from 6 + 7"


def test_an_explanation_keeps_to_what_the_seat_knows():
    rules = f"""
    value power = 0
    value holding(player) = sum(card.rank for card in player.hand)
    value worth(card) = card.rank
    phase game:
      shuffle deck; draw from deck to seats[2].hand as card
      seats[2] does card.play
      {WAIT}
    """
    cards = """
    card:
      - id: omen
        rank: 4
        effect: "modify power: add 1"
        play: "until game ends: modify power: add 10"
    """
    match = game_of(rules, cards).start()
    assert str(match.explain("power", seat=2)) == "11 = 0 to start with, +1 Omen, +10 Omen"
    theirs = match.explain("power", seat=1)
    assert str(theirs) == "10 = 0 to start with, +10 a hidden card"
    assert {part.span.file.path for part in theirs.parts} == {"rules/game.rules"}
    assert match.explain("holding", "p2", seat=2).value == "4"
    for question in (("holding", "p2"), ("worth", "omen")):
        with pytest.raises(CallError, match="seat"):
            match.explain(*question, seat=1)


@pytest.mark.parametrize("question", [("powr",), ("power",), ("power", 1), ("power", "c1")])
def test_a_wrong_question_is_the_callers_fault(question):
    match = game_of(f"value power(player) = 1\nphase game: {WAIT}").start()
    with pytest.raises(CallError):
        match.explain(*question)


# Secrets


@pytest.mark.parametrize(
    ("secret", "zone"), [("floor[1].trap = yes", "floor"), ("seats[2].wish = bank[1]", "bank")]
)
def test_the_merging_of_copies_gives_no_secret_field_away(secret, zone):
    rules = f"""
    phase game:
      seats[2] secretly may plot asking "Plot?": {secret}
      seats[1] chooses thing from {zone}
      end game "Done"
    """
    game = game_of(rules, "tile: [{id: slab, copies: 2}]\ncoin: [{id: penny, copies: 2}]")
    assert picking(game.start(), "Yes").view(1) == picking(game.start(), "No").view(1)


def test_a_view_leaves_out_the_secret_fields_that_are_not_the_seats():
    view = game_of(f"phase game: {WAIT}", "tile: [{id: slab}]").start().view(1)
    assert [[field.name for field in player.fields] for player in view.players] == [
        ["score", "wish"],
        ["score"],
    ]
    assert view.zones[-1].things[0].id == "slab"
    assert view.zones[-1].things[0].fields == ()


def test_the_action_of_an_unseen_card_is_not_named():
    cards = """
    card:
      - id: bomb
        effect: |
          action explode during main:
            stop
    """
    rules = 'phase game: shuffle deck; seats[1] chooses action during main; end game "Done"'
    match = tiny_game(rules, MANIFEST.replace("[hand, table]", "[deck]"), cards).start()
    assert [(option.key, option.label) for option in match.options()] == [("hidden", "Use a hidden card")]


def test_what_lies_on_a_hidden_card_does_not_tell_advice_which_it_is():
    rules = """
    advice game.last = count(c1.coins)
    phase game:
      move penny to c1.coins; shuffle deck
      seats[1] may choose last from [1]: stop
    """
    manifest = MANIFEST + "  coins: {holds: coin, per: card, seen_by: everyone}"
    with pytest.raises(ContentError, match="cannot see"):
        tiny_game(rules, manifest, DECK + "\ncoin: [{id: penny}]").start().suggest()


def held_by(match, seat):
    return tuple(thing.id for thing in match.view(seat).players[seat - 1].zones[0].things)


def test_a_new_deal_mixes_what_is_unknown_within_its_own_pool():
    rules = f"""
    phase game:
      shuffle [c1, c2, c3, c4] under deck; shuffle [c5, c6] under deck
      for player in players: draw from deck to player.hand
      {WAIT}
    """
    match = game_of(rules).start(seed=1)
    deals = [match.redealt(1, seed) for seed in range(40)]
    assert {held_by(deal, 1) for deal in deals} == {held_by(match, 1)}
    assert {held_by(deal, 2) for deal in deals} == {("c1",), ("c2",), ("c3",), ("c4",)} - {held_by(match, 1)}
    with pytest.raises(CallError, match="cannot be saved"):
        deals[0].record()


def test_a_new_deal_takes_each_cards_effects_along():
    rules = f"""
    value power = 0
    invariant effects_match = power is sum(card.rank for card in seats[2].hand)
    phase game: shuffle deck; draw 2 from deck to seats[2].hand; {WAIT}
    """
    cards = [f"{{id: c{n}, rank: {n}, effect: 'modify power: add {n}'}}" for n in (1, 2, 4, 8)]
    match = game_of(rules, f"card: [{', '.join(cards)}]").start(seed=1)
    assert not any(match.redealt(1, seed).broken_invariants() for seed in range(12))


def test_a_new_deal_leaves_another_seat_something_to_choose():
    rules = """
    phase game:
      shuffle deck
      repeat until any(card in seats[2].hand where card.rank is 6): draw from deck to seats[2].hand
      seats[2] chooses card from seats[2].hand where card.rank is 6
      end game "Done"
    """
    match = next(m for seed in range(99) if len(held_by(m := game_of(rules).start(seed=seed), 2)) == 1)
    for seed in range(5):
        assert [option.label for option in match.redealt(1, seed).options()] == ["C6"]


def test_a_new_deal_forgets_the_picks_of_others_and_keeps_the_seats_own():
    rules = """
    phase game:
      each player in players secretly chooses exactly 2 picks from 1 to 3: stop
    """
    match = game_of(rules).start()
    match.choose(match.options(1)[1])
    match.choose(match.options(2)[2])
    other = match.redealt(1, 0)
    assert (other.decision(1).picked, other.decision(2).picked) == (("2",), ())


# Options


def test_an_option_called_done_is_not_the_one_that_finishes():
    rules = """
    action done during main:
      stop
    phase game:
      seats[1] may choose action during main
      seats[1] may choose card from deck
    """
    match = game_of(rules, "card: [{id: done}]").start()
    assert [option.is_done for option in match.options()] == [False, True]
    assert [option.is_done for option in picking(match, "Done").options()] == [False, True]


def test_a_decision_says_how_many_picks_are_left():
    rules = "phase game: seats[1] chooses exactly 2 cards from deck"
    match = game_of(rules, "card: [{id: penny, copies: 3}, {id: pound}]").start()
    assert [(option.label, option.copies) for option in match.options()] == [("Penny", 3), ("Pound", 1)]
    decision = picking(match, "Pound").decision()
    assert (decision.picked, decision.least, decision.most, decision.forced) == (("Pound",), 1, 1, True)


def test_advice_picks_the_highest_and_passes_below_zero():
    rules = """
    advice game.picks = 4 - abs(number - 2) * 3 - 2 * count(picks)
    phase game:
      seats[1] chooses any picks from 1 to 5
      say "{picks}"; end game "Done"
    """
    assert play_out(game_of(rules).start(), "guided").log()[-1] == "2"


def test_there_is_nothing_to_undo_at_the_start_or_to_suggest_at_the_end():
    match = game_of(f"phase game: {WAIT}").start()
    with pytest.raises(IllegalChoice):
        match.undo()
    with pytest.raises(IllegalChoice):
        play_out(match).suggest()


def test_a_thousand_options_fit():
    assert len(tiny_game("phase game: seats[1] chooses n from 1 to 1000").start().options()) == 1000


# Positions


def test_positions_are_equal_however_they_were_reached():
    rules = f"""
    value power = 0
    event add(n):
      total += n
      until game ends: modify power: add 1
    phase game:
      shuffle deck
      repeat 2 times:
        seats[1] chooses n from 1 to 3
        add(n); draw from deck to deck; shuffle deck
      {WAIT}
    """
    game = game_of(rules)
    four = picking(game.start(seed=1), "1", "3").position()
    assert picking(game.start(seed=2), "2", "2").position() == four
    assert picking(game.start(seed=1), "1", "2").position() != four


def test_a_name_that_is_still_to_be_read_is_part_of_the_position():
    game = game_of("phase game: seats[1] chooses n from 1 to 2; seats[1] chooses m from [1]; total = n")
    assert picking(game.start(), "1").position() != picking(game.start(), "2").position()


# Chance


def test_each_seat_and_deck_has_its_own_stream():
    rules = """
    event roll(player): player.score = random(1 to 1000)
    rule bonus: after roll: total = random(1 to 1000)
    phase game:
      shuffle deck
      repeat EXTRA times: roll(seats[1])
      roll(seats[2]); draw 6 from deck to seats[2].table
      say "{seats[2].score} {total} {seats[2].table}"; end game "Done"
    """
    few, many = (game_of(rules.replace("EXTRA", extra)) for extra in "15")
    assert few.start(seed=7).log() == many.start(seed=7).log() != many.start(seed=8).log()


def test_rolls_and_shuffles_are_even():
    rules = """
    report outcome = total
    phase game:
      shuffle deck; draw from deck to box as card
      total = 10 * card.rank + random(1 to 6); end game "Done"
    """
    counts = Counter(n for batch in Simulation(game_of(rules)).run(36_000) for n in batch.reports["outcome"])
    assert len(counts) == 36
    # The 99.9% point of chi-squared with 35 degrees of freedom.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 66.6


def test_dealing_and_replaying_never_list_the_pile(monkeypatch):
    monkeypatch.delattr(Machine, "layers")
    game = game_of('phase game: shuffle deck; draw 6 from deck to box; end game "Done"')
    assert len(replay(game.start().record(), game).steps) == 5


# Odd games


@pytest.mark.parametrize(
    ("manifest", "cards", "steps"),
    [
        ("players: 1", "", 'say "{players}"'),
        ("players: 16", "", "each player in players secretly chooses n from [1]: drop_out(player)"),
        (MANIFEST, "", "shuffle deck; draw 2 from deck to box; move every card to box; reveal deck"),
        (MANIFEST, "card: [{id: ghost, copies: 0, effect: 'after game: stop'}]", "shuffle deck"),
        (MANIFEST, DECK, "start_player = none; move [] to box; seats[1] chooses exactly -1 cards from deck"),
        (MANIFEST, DECK, "seats[1] chooses any actions during nothing_at_all"),
        (MANIFEST, DECK, "shuffle [c1, c2, c1, c1] under deck; move [c3, c4, c3] to top of deck"),
    ],
)
def test_an_odd_game_plays_and_simulates(manifest, cards, steps):
    game = tiny_game(f'phase game:\n  {steps}\n  end game "Done" won by players', manifest, cards)
    match = play_out(game.start(trace=True))
    assert match.view(1).outcome.reason == "Done"
    assert match.redealt(1, 0).view(1) == match.view(1)
    (batch,) = Simulation(game).run(1)
    assert batch.won.sum() == len(match.outcome.winners)
