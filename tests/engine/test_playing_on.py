"""An edit to the game's files applies from now: the position stays, and the match still saves, undoes and replays."""

import json

import pytest

from rulewright.engine import Game, RecordError, carry_on, load_match, play_on
from rulewright.engine.inspection.fields import editable
from rulewright.engine.inspection.steps import step_in_words
from rulewright.engine.match.carrying.carry import UnderWay
from support import bundled, tiny_game

MANIFEST = """
    players: 2
    types: {mood: [glad, sad]}
    fields: {rounds: number}
    kinds:
      player: {fields: {gold: number, feeling: mood}}
      card:
        fields: {wear: {type: number, default: 0}, play: steps}
        starts_in: deck
        active_in: [table]
    zones:
      deck: {holds: card, seen_by: nobody}
      hand: {holds: card, per: player, seen_by: owner}
      table: {holds: card, per: player, seen_by: everyone}
"""
RULES = """
    phase game:
      shuffle deck
      move [spark, purse, oath] to first(players).hand
      move wish to players[2].hand
      repeat 3 times: round
      end game "Done"

    phase round:
      rounds += 1
      for player in players: turn(player)

    phase turn(player):
      for feeling in [sad, glad]:
        player.feeling = feeling
        player may choose card from player.hand:
          move card to player.table
          card.wear += 1
          player does card.play
      earn(player, 1)

    event earn(player, amount): player.gold += amount
"""
CARDS = """
    card:
      - {id: spark, play: "earn(me, 3)"}
      - id: purse
        effect: "after earn if player is me and amount is 1 once per round: me.gold += 10"
      - id: oath
        play: |
          until round ends:
            after earn if player is me: me.gold += 100
      - id: wish
        play: |
          me chooses sum from [5, 7]
          earn(me, sum)
      - {id: filler, copies: 4}
"""


def edited(*changes):
    texts = "\0".join([RULES, MANIFEST, CARDS])
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in texts
        texts = texts.replace(old, new)
    return tiny_game(*texts.split("\0"))


@pytest.fixture(scope="module")
def game():
    return edited()


def choose(match, *labels):
    for label in labels:
        match.choose(next(option for option in match.options() if option.label.startswith(label)))
    return match


def field(match, seat, name):
    return next(f.text for f in match.view().players[seat - 1].fields if f.name == name)


def lying(match, seat, zone):
    return [
        thing.label for z in match.view(seat).players[seat - 1].zones if z.name == zone for thing in z.things
    ]


def in_deck(match):
    return next(len(zone.things) for zone in match.view().zones if zone.name == "deck")


def test_a_played_card_that_is_changed_keeps_what_it_did_unless_the_match_is_replayed(game):
    match, stronger = choose(game.start(seed=1), "Spark"), edited("earn(me, 3)", "earn(me, 5)")
    assert field(play_on(match, stronger), 1, "gold") == "3"
    assert play_on(match, stronger).log()[-1] == "The game is edited. Spark is changed."
    assert field(carry_on(play_on(match, stronger), stronger), 1, "gold") == "5"


def test_a_card_on_the_table_has_its_new_effect_from_now(game):
    match = play_on(choose(game.start(seed=1), "Purse"), edited('+= 10"', '+= 20"'))
    assert field(choose(match, "Pass"), 1, "gold") == "21"


def test_a_removed_card_leaves_play_and_an_added_one_is_shuffled_in(game):
    match = choose(game.start(seed=1), "Spark")
    match = play_on(match, edited('{id: spark, play: "earn(me, 3)"}', "{id: zap, copies: 2}", "spark, ", ""))
    assert (
        match.log()[-1] == "The game is edited. Zap is added. Spark is removed. What is new is in the deck."
    )
    assert (lying(match, 1, "table"), field(match, 1, "gold"), in_deck(match)) == ([], "3", 6)
    deck = next(place for place in match.machine.layout.places.values() if place.name == "deck")
    assert len(match.machine.layers(deck.address)) == 1


def test_an_added_card_goes_where_set_up_would_put_it_even_after_a_choice():
    late = (
        "starts_in: deck",
        "",
        "shuffle deck",
        "first(players) chooses n from [1, 2]; move every card to deck; shuffle deck",
    )
    match = choose(edited(*late).start(seed=1), "1")
    assert in_deck(play_on(match, edited(*late, "copies: 4}", "copies: 4}\n      - {id: zap}"))) == 5


def test_a_card_that_is_taken_out_and_put_back_is_where_it_was(game):
    match = choose(game.start(seed=1), "Spark")
    without = play_on(match, edited("id: spark", "id: sprak", "spark, ", ""))
    assert play_on(without, game).view(1) == match.view(1)


def test_a_lasting_effect_goes_on_to_its_end_with_its_card_and_its_new_number(game):
    match = play_on(choose(game.start(seed=1), "Oath"), edited("+= 100", "+= 200"))
    assert [(effect.source, effect.ends) for effect in match.standings().lasting] == [
        ("Oath", "until the round ends")
    ]
    choose(match, *["Pass"] * 5)
    assert (field(match, 1, "gold"), match.standings().lasting) == ("202", [])


def test_a_lasting_effect_that_an_edit_ends_is_announced(game):
    match = choose(game.start(seed=1), "Oath")
    (effect,) = match.standings().lasting
    assert play_on(match, edited("+= 100", "+= 200")).changes == "Oath is changed."
    oath = CARDS[CARDS.index("until round ends") : CARDS.index("+= 100")]
    match = play_on(match, edited(oath, "me.gold "))
    told = f"Oath is changed. A lasting effect ends: {effect.text.rstrip('.')} (Oath)."
    assert (match.changes, match.log(2)[-1]) == (told, f"The game is edited. {told}")


def test_an_effect_that_was_started_in_secret_ends_in_secret():
    secretly = ("      repeat 3 times", "      first(players) does oath.play\n      repeat 3 times")
    oath = CARDS[CARDS.index("until round ends") : CARDS.index("+= 100")]
    match = play_on(edited(*secretly).start(seed=1), edited(*secretly, oath, "me.gold "))
    assert ["lasting effect ends" in match.log(seat)[-1] for seat in (1, 2, None)] == [True, False, False]
    assert match.changes == "Oath is changed."


def test_loops_and_words_keep_their_places_when_steps_and_words_are_added(game):
    match = choose(game.start(seed=1), "Pass", "Pass", "Pass", "Pass")
    more = edited(
        *("[glad, sad]", "[angry, glad, mad, sad]"),
        *(
            "      rounds += 1\n",
            "      rounds += 1\n      let bonus = 2\n      earn(first(players), bonus)\n",
        ),
        *("    event earn", "    rule tips:\n      after turn: player.gold += 30\n\n    event earn"),
    )
    match = play_on(match, more)
    assert (match.round_in_words(), field(match, 1, "feeling")) == ("round 2", "sad")
    assert field(choose(match, "Pass"), 1, "feeling") == "glad"
    choose(match, *["Pass"] * 7)
    assert match.outcome
    assert (field(match, 1, "gold"), field(match, 2, "gold")) == ("65", "63")


def test_a_card_can_be_changed_while_it_asks(game):
    match = choose(game.start(seed=1), "Pass", "Pass", "Wish")
    match = play_on(match, edited("[5, 7]", "[5, 7, 9]", "earn(me, sum)", "earn(me, 2 * sum)"))
    assert field(choose(match, "9"), 2, "gold") == "18"


def test_an_edit_that_takes_away_the_open_choice_waits_and_names_the_card(game):
    match = choose(game.start(seed=1), "Pass", "Pass", "Wish")
    plain = edited("me chooses sum from [5, 7]", "let sum = 6")
    with pytest.raises(UnderWay, match=r"^Wish is being played"):
        play_on(match, plain)
    assert field(play_on(choose(match, "7"), plain), 2, "gold") == "7"


def test_a_card_that_a_player_has_in_a_field_is_not_removed_until_it_is_let_go():
    noting = ("feeling: mood}", "feeling: mood, latest: card}", "card.wear += 1", "player.latest = card")
    match, without = (
        choose(edited(*noting).start(seed=1), "Spark"),
        edited(*noting, "[spark, ", "[", "id: spark", "id: zap"),
    )
    with pytest.raises(UnderWay, match=r"^Spark is in use"):
        play_on(match, without)
    assert lying(play_on(choose(match, "Purse"), without), 1, "table") == ["Purse"]


def test_notices_and_the_list_of_things_to_edit_name_only_what_the_seat_knows():
    hiding = edited("shuffle deck", "shuffle deck; first(players) secretly chooses plan from [41, 42]")
    match = choose(hiding.start(seed=1), "42", "Spark")
    told = [[step_in_words(match, step, seat, ["Ann", "Bo"]) for step in (0, 1)] for seat in (1, 2)]
    assert told[0] == ["Ann chose “42”", "In round 1, Ann chose “Spark”"]
    assert told[1] == ["Ann made a secret choice", "In round 1, Ann chose Spark"]
    labels = editable(match, 1, "game").labels
    assert (labels["oath"], labels["wish"]) == ("Oath (Player 1's hand)", "Wish (unseen)")


@pytest.mark.parametrize("fate", ["card becomes a copy of frog", "destroy card"])
def test_the_list_of_things_to_edit_does_not_tell_what_became_of_a_hidden_card(fate):
    game = tiny_game(
        f"""
        phase game:
          shuffle deck
          draw 2 from deck to seats[1].hand
          seats[1] secretly chooses card from seats[1].hand: {fate}
          seats[2] chooses n from [1, 2]
          end game "Done"
        """,
        """
        players: 2
        kinds: {card: {starts_in: deck}}
        zones: {deck: {holds: card, seen_by: nobody}, hand: {holds: card, per: player, seen_by: owner}}
        """,
        "card: [{id: king}, {id: queen}, {id: frog, copies: 0}]",
    )
    lists = [editable(choose(game.start(seed=1), name), 2, "game").labels for name in ("King", "Queen")]
    assert lists[0] == lists[1]


def test_it_saves_reopens_and_undoes_across_each_edit(game, tmp_path):
    first = choose(game.start(seed=1), "Spark")
    second = choose(play_on(first, edited("+= 100", "+= 200")), "Oath")
    match = choose(play_on(second, edited("+= 100", "+= 200", "[5, 7]", "[8, 9]")), "Wish", "8")
    match.save(path := tmp_path / "match.json")
    for each in (match, load_match(path)):
        assert [field(each, seat, "gold") for seat in (1, 2)] == ["204", "8"]
        assert (each.choices_made, each.log()) == (4, match.log())
        earlier = each.clone()
        earlier.undo(2)
        assert earlier.view(1).players == second.view(1).players
        earlier.undo()
        assert lying(earlier, 1, "hand") == lying(first, 1, "hand")
        earlier.undo()
        assert (earlier.view(1), len(earlier.record().revisions)) == (game.start(seed=1).view(1), 1)

    saved = json.loads(path.read_text())
    saved["revisions"][1]["from_step"] = 99
    path.write_text(json.dumps(saved))
    with pytest.raises(RecordError, match="revisions do not follow"):
        load_match(path)


@pytest.mark.parametrize("name", ["exams", "goofspiel"])
def test_rules_that_are_only_compiled_otherwise_play_on_just_alike(name):
    game = bundled(name)
    other = Game(game.checked, rewrites=())
    match = game.start(seed=3)
    carried = match.clone()
    for number in range(24):
        if number % 3 == 0:
            carried = play_on(carried, game if carried.game is other else other)
        seat = match.waiting[0]
        assert (carried.view(seat), carried.standings(seat)) == (match.view(seat), match.standings(seat))
        carried.choose(option := match.suggest("random", seat))
        match.choose(option)
    assert carried.steps == match.steps
