"""What is in force: the table's lines, lasting effects, and the cards behind a number."""

import pytest

from rulewright.dsl import ContentError
from rulewright.engine.bots.learned.bot import fingerprints
from rulewright.engine.view.lasting import LastingEffect
from support import bundled, tiny_game

MANIFEST = """
players: 2
options:
  goal: {default: 6}
kinds:
  player:
    fields: {score: number, bonus: number, plan: {type: number, seen_by: owner}, pet: spell}
  spell:
    starts_in: shelf
    active_in: [shelf, hand]
    fields: {cast: {type: steps, default: rest_a_while}, level: {type: number, default: 1}}
zones:
  shelf: {holds: spell, seen_by: everyone}
  hand: {holds: spell, per: player, seen_by: owner}
"""
RULES = """
phase game:
  START
  repeat 9 times:
    for player in players: turn(player)
  end game "Time"

phase turn(player):
  player chooses spell from shelf plus player.hand
  player does spell.cast

event rest_a_while(player): stop
event gain(player, amount):
  player.score += amount
  if player.score >= goal: end game "Rich" won by player
event snare(victim: player):
  until turn ends 2 times if player is victim: forbid gain if player is victim
event bless(player, amount) called "{+amount} speed":
  until game ends: modify speed(runner) if runner is player: add amount
event curse(victim: player) called "no gains":
  during next turn(victim): forbid gain if player is victim
event boost(player, amount): player.bonus += amount

value speed(runner: player) called "to start" = 3
rule help: modify speed(runner): add runner.bonus
"""
CARDS = """
spell:
  - {id: coin, name: Coin, cast: gain(2)}
  - {id: net, name: Net, text: Your rival gains nothing., cast: snare(next_player(me))}
  - {id: rope, name: Rope, text: So does this., cast: snare(next_player(me))}
  - {id: wings, name: Wings, cast: bless(2)}
  - {id: hex, name: Hex, cast: curse(next_player(me))}
  - {id: cheer, name: Cheer, cast: boost(1)}
  - {id: shout, name: Shout, cast: boost(4)}
"""
LINES = """
table:
  summary: ["Gain {goal}."]
  goals: ["Best: {max(player.score for player in players)} of {goal}", {text: Nearly, if: "players[1].score > 0"}]
  seats: ["score {player.score}", "plan {player.plan}", "level {player.pet.level}"]
  scores: ["{player.score} in all"]
"""


def game(table="", start="rest_a_while(start_player)"):
    return tiny_game(RULES.replace("START", start), MANIFEST + table, CARDS)


def played(match, *keys):
    for key in keys:
        match.choose(next(option for option in match.options() if option.key == key))
    return match


def test_lines_follow_the_match_and_leave_out_secrets_and_what_is_not_there_yet():
    match = game(LINES).start(seed=1, options={"goal": 4})
    assert match.summary() == ["Gain 4."]
    assert match.standings().goals == ["Best: 0 of 4"]
    standings = played(match, "coin").standings(2)
    assert standings.goals == ["Best: 2 of 4", "Nearly"]
    assert standings.seats == [["score 2"], ["score 0", "plan 0"]]
    assert not standings.scores
    assert played(match, "coin", "coin").standings().scores == [["4 in all"], ["2 in all"]]


def test_a_game_that_declares_nothing_has_its_wins_read_from_the_rules():
    standings = played(game().start(seed=1), "coin").standings()
    assert standings.goals == ["Won when: Rich"]
    assert standings.races == [["2 of 6 to win"], ["0 of 6 to win"]]
    rules = """
        phase game:
          start_player chooses n from 1 to 9
          pot += n
          if pot >= 7: end game "Full" won by seats
          end game "Short"
    """
    assert tiny_game(rules, "players: 1\nfields: {pot: number}").start().standings().goals == ["Full: 0 of 7"]


def test_lines_do_not_change_the_game_for_a_learned_bot():
    assert fingerprints(game().program, None)[0] == fingerprints(game(LINES).program, None)[0]


@pytest.mark.parametrize(
    "line", ['goals: ["{scor}"]', "seats: [{text: x, if: player.score}]", 'goals: ["{player}"]']
)
def test_a_faulty_line_is_reported_where_it_is(line):
    with pytest.raises(ContentError, match=r"game\.yaml:18"):
        game(f"table:\n  {line}\n")


def test_a_lasting_effect_names_the_card_that_started_it_and_its_end():
    match = played(game().start(seed=1), "rope")
    snared = LastingEffect(2, "So does this.", "Rope", "until Player 2's turn ends 2 more times")
    assert match.standings().lasting == [snared]
    match.undo()
    assert match.standings().lasting == []
    assert played(match, "net", "wings").standings(1).lasting == [
        LastingEffect(2, "Your rival gains nothing.", "Net", "until Player 2's turn ends"),
        LastingEffect(2, "+2 speed", "Wings", "until the game ends"),
    ]
    assert [effect.source for effect in played(match, "coin", "coin").standings().lasting] == ["Wings"]


def test_an_effect_still_names_the_player_whose_turn_it_waited_for():
    chase = """
event chase(player, rival: player) called "{rival} gains nothing":
  during next turn(rival): forbid gain
"""
    rules = RULES.replace("START", "chase(players[1], players[2])") + chase
    match = tiny_game(rules, MANIFEST, CARDS).start(seed=1)
    for end in ("waiting for Player 2's next turn", "until the turn ends"):
        assert match.standings().lasting == [LastingEffect(1, "Player 2 gains nothing", "", end)]
        played(match, "coin")


def test_an_effect_that_waits_keeps_its_card_and_its_secret_once_it_starts():
    match = played(game().start(seed=1), "coin", "hex")
    assert match.standings().lasting == [LastingEffect(1, "no gains", "Hex", "until the turn ends")]
    waiting = game(start="curse(next_player(start_player))").start(seed=1).standings().lasting
    assert waiting == [LastingEffect(2, "no gains", "", "waiting for Player 2's next turn")]
    hidden = played(game(start="shuffle [hex] under start_player.hand").start(seed=1), "hex")
    assert [len(hidden.standings(seat).lasting) for seat in (1, 2)] == [1, 0]


def test_the_work_of_a_hidden_card_is_named_only_to_its_holder():
    start = "shuffle [net, shout] under start_player.hand"
    match = played(game(start=start).start(seed=1), "net", "coin", "shout")
    assert [len(match.standings(seat).lasting) for seat in (1, 2, None)] == [1, 0, 0]
    assert str(match.explain("speed", "p1", seat=1)) == "7 = 3 to start, +4 Shout"
    assert str(match.explain("speed", "p1", seat=2)) == "7 = 3 to start, +4 help"


@pytest.mark.parametrize(
    "start",
    [
        "if start_player.plan is 0: snare(start_player)",
        "if start_player.plan is 1: stop\n  snare(start_player)",
        "bless(start_player, start_player.plan)",
    ],
)
def test_an_effect_that_a_secret_started_is_not_listed(start):
    assert game(start=start).start(seed=1).standings(2).lasting == []
    assert len(game(start=start.replace("plan", "score")).start(seed=1).standings(2).lasting) == 1


def test_a_rule_that_adds_a_field_names_the_cards_that_filled_it():
    match = game(start="boost(start_player, 2)").start(seed=1)
    played(match, "cheer", "shout", "shout", "coin", "cheer")
    assert str(match.explain("speed", "p1")) == "11 = 3 to start, +2 Cheer, +4 Shout, +2 help"


def test_a_boost_in_the_exams_is_explained_by_its_card():
    match = bundled("exams").start(1, seed=1)
    played(match, "gon")
    while not (boosts := [option for option in match.options() if "Encourage:" in option.label]):
        slots = [option for option in match.options() if option.key == "encourage"]
        match.choose(slots[0] if slots else match.suggest("guided"))
    match.choose(boosts[0])
    rolled = next(zone for zone in match.view().players[0].zones if zone.name == "rolled")
    assert any("+1 Encourage" in str(match.explain("result", die.id)) for die in rolled.things)
