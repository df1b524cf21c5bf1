"""What a seat is told an answer will do, and what it is shown of the moves since its last."""

from itertools import product

import pytest

from rulewright.dsl import ContentError
from rulewright.engine.inspection.previews import Preview, previews
from rulewright.engine.inspection.recaps import Recap, totals
from rulewright.engine.view.totals import Total
from rulewright.workbench.play.captions import caption_of, captions
from rulewright.workbench.play.picks import answered, suggested
from support import bundled, tiny_game

CARDS_IN_HAND = """
    players: 2
    kinds:
      player: {fields: {score: number}}
      card: {starts_in: deck, active_in: [sleeve], fields: {rank: number}}
    zones:
      deck: {holds: card, seen_by: nobody}
      hand: {holds: card, per: player, seen_by: owner}
      sleeve: {holds: card, per: player, seen_by: owner}
      table: {holds: card, seen_by: everyone}
"""
RANKS = "card: [{id: c1, rank: 1}, {id: c2, rank: 2}, {id: c3, rank: 3}, {id: c4, rank: 4}]"
CLIMB = """
    players: 1
    kinds:
      player: {fields: {rope: {type: number, default: 1}}}
      die: {starts_in: cup, label: "die {face}", fields: {face: {type: number, default: 0}}}
    zones:
      cup: {holds: die, seen_by: everyone}
      thrown: {holds: die, per: player, seen_by: everyone}
    table:
      centre: [thrown]
      crossed_out: [slipped]
      totals: [{has: height, needs: summit}]
"""
CLIMBING = """
    phase game:
      climb(seats[1])
      seats[1] chooses n from [1, 2]
      end game "Down"

    phase climb(player):
      move cup to player.thrown
      player.thrown[1].face = 1; player.thrown[2].face = 3; player.thrown[3].face = 4
      player may choose action during push
      if height(player) >= summit(player): end game "On top" won by player
      move player.thrown to cup
      say "{player} falls."

    action haul during push:
      with die from me.thrown
      me.rope -= 1
      die.face += 2

    value slipped(die) = die.face is 1
    value height(player) = sum(die.face for die in player.thrown where not slipped(die))
    value summit(player) = 8
"""
DICE = "die: [{id: die, copies: 3}]"


def each_preview(match, seat=1):
    options = match.options(seat)
    found = previews(match, seat, [[option] for option in options])
    return {option.key: preview for option, preview in zip(options, found, strict=True)}


def card_game(steps, cards=RANKS, more=""):
    rules = f"""
        phase game:
          shuffle deck
          for player in players: draw from deck to player.hand
          turn(seats[1], seats[2])
          seats[2] chooses n from [1, 2]
          end game "Over"
        phase turn(player, rival: player):
          {steps}
        event score(player, amount): player.score += amount
        value best(player) = max(card.rank for card in player.hand)
        {more}
    """
    return tiny_game(rules, CARDS_IN_HAND, cards)


def test_an_option_gives_its_total_its_cost_and_the_win():
    match = tiny_game(CLIMBING, CLIMB, DICE).start(seed=0)
    assert totals(match, 1) == {"p1": [Total("", 3 + 4, 8)]}
    preview = each_preview(match)["haul(die#2)"]
    assert preview.effects == ("+2, making 9 of the 8 needed", "rope 1 → 0", "die 3 becomes die 5")
    assert preview.outcome.winners == (1,)
    assert captions(match, match.decision())["done"].title == "Pass: Player 1 falls"
    assert match.choices_made == 0 and match.view().players[0].fields[0].value == 1


def test_a_refusal_that_loses_the_game_says_so():
    rules = 'phase game:\n  seats[1] may jump: end game "Across" won by seats[1]\n  end game "Too late"'
    match = tiny_game(rules, "players: 1").start()
    refusal = captions(match, match.decision())["done"]
    assert refusal.loses and refusal.title == "No: end the game without a win (Too late)"


@pytest.mark.parametrize(("options", "detail"), [(4, "then a roll"), (5, "")])
def test_a_long_list_does_not_repeat_what_comes_next(options, detail):
    rules = (
        f'phase game:\n  seats[1] chooses n from 1 to {options}\n  let r = random(1 to 6)\n  end game "Over"'
    )
    match = tiny_game(rules, "players: 1").start()
    assert {caption.detail for caption in captions(match, match.decision()).values()} == {detail}


def test_a_card_in_ones_own_hand_is_worked_out():
    game = card_game("player may choose card from player.hand: let n = 2 * card.rank; score(player, n)")
    for seed in range(3):
        match = game.start(seed=seed)
        key = match.options(1)[0].key
        assert each_preview(match)[key].effects == (f"score 0 → {2 * int(key[1])}",)


@pytest.mark.parametrize(
    ("step", "then"),
    [
        ("score(player, random(1 to 6))", "a roll"),
        ("draw from deck to table as card; score(player, card.rank)", "a random draw"),
        ("draw from rival.hand to table as card; score(player, card.rank)", "a random draw"),
        ("score(player, best(rival))", ""),
        ("score(player, first(rival.hand).rank)", ""),
        ("score(player, sum(card.rank for card in deck))", ""),
        ("score(player, if c1 in rival.hand then 5 else 7)", ""),
        ("score(player, if c1.owner is rival then 5 else 7)", ""),
        ("score(player, count(card in every card where card.owner is rival and card.rank > 2))", ""),
        ("move rival.hand to table; score(player, first(table).rank)", ""),
        ("reveal rival.hand; score(player, best(rival))", ""),
    ],
)
def test_it_stops_at_luck_and_at_secrets(step, then):
    game = card_game(f"player may gamble: score(player, 1); {step}")
    matches = (game.start(seed=seed) for seed in range(12))
    found = {each_preview(m)["yes"] for m in matches if m.view(1).players[0].zones[0].things[0].id != "c1"}
    assert found == {Preview(("score 0 → 1",), then)}


@pytest.mark.parametrize(
    "steps",
    [
        "let n = best(rival)\n          player may gamble: score(player, n)",
        "let n = random(1 to 6)\n          player may gamble: score(player, n)",
        "let card = first(rival.hand)\n          player may gamble: score(player, card.rank)",
        "let n = best(rival)\n          if n > 2:\n            player may gamble: score(player, 1)"
        "\n          else:\n            player may gamble: score(player, 2)",
    ],
)
def test_it_uses_nothing_that_the_rules_worked_out_in_secret(steps):
    game = card_game(steps)
    assert {each_preview(game.start(seed=seed))["yes"] for seed in range(12)} == {Preview()}


def test_it_does_not_tell_whether_a_hidden_card_would_react():
    cards = RANKS.replace("rank: 4", 'rank: 4, effect: "before score: player.score += 10"')
    steps = "move rival.hand to rival.sleeve; player may choose action during main"
    game = card_game(steps, cards, "action gamble during main:\n          me.score += 1; score(me, 1)")
    found = {each_preview(game.start(seed=seed))["gamble"] for seed in range(12)}
    assert found == {Preview(("score 0 → 1",))}


def test_it_does_not_use_a_secret_that_a_lasting_action_keeps():
    steps = """let n = best(rival)
          until game ends:
            action gamble during main:
              me.score += n
          player may choose action during main"""
    game = card_game(steps)
    assert {each_preview(game.start(seed=seed))["gamble"] for seed in range(12)} == {Preview()}


@pytest.mark.parametrize(
    ("step", "effect"),
    [
        ("create 2 rat in table", "2 × new Rat to table"),
        ("destroy first(table)", "Rat is destroyed"),
        ("first(table) becomes a copy of frog", "Rat becomes Frog"),
    ],
)
def test_components_that_are_made_destroyed_and_changed_are_named(step, effect):
    cards = RANKS.replace("]", ", {id: rat, rank: 0, copies: 0}, {id: frog, rank: 0, copies: 0}]")
    match = card_game(f"create rat in table\n          player may gamble: {step}", cards).start(seed=0)
    assert each_preview(match)["yes"].effects == (effect,)


def test_a_card_that_the_log_names_is_not_named_again_by_its_longer_label():
    rules = """
        phase game:
          seats[1] may choose card from deck: say "{card.name} is played."; move card to table
          end game "Over"
    """
    manifest = CARDS_IN_HAND.replace("nobody", "everyone").replace(
        "starts_in", 'label: "{name} ({rank})", starts_in'
    )
    assert each_preview(tiny_game(rules, manifest, RANKS).start(seed=0))["c1"].effects == ("C1 is played",)


def test_a_game_with_other_secrets_is_previewed_where_none_has_steered_it():
    def gamble(before, step):
        rules = f"""
            phase game:
              keep(seats[2])
              {before}
              end game "Over"
            phase keep(player):
              player secretly chooses n from [1, 2]
              player.kept = n
            phase turn(player, stake):
              player may gamble: {step}
        """
        manifest = (
            "players: 2\nkinds: {player: {fields: {score: number, kept: {type: number, seen_by: owner}}}}"
        )
        game, found = tiny_game(rules, manifest), set()
        for secret in (0, 1):
            match = game.start(seed=secret)
            match.choose(match.options(2)[secret])
            while match.decision().forced:
                match.choose(match.options()[0])
            found.add(each_preview(match)["yes"].effects)
        return found

    assert gamble("turn(seats[1], 3)", "player.score += stake") == {("score 0 → 3",)}
    assert gamble("turn(seats[1], 3)", "player.score += seats[2].kept") == {()}
    assert gamble("turn(seats[1], seats[2].kept)", "player.score += stake") == {()}
    assert gamble("turn(seats[1], random(1 to 99))", "player.score += stake") == {()}
    steered = "if seats[2].kept is 1: turn(seats[1], 3)\n              else: turn(seats[1], 4)"
    assert gamble(steered, "player.score += stake") == {()}


def test_a_choice_of_several_is_previewed_whole():
    rules = """
        phase game:
          seats[1] chooses any dice from cup
          seats[1].rope += count(dice)
          seats[1] chooses n from [1, 2]
          end game "Down"
    """
    match = tiny_game(rules, CLIMB.split("    table:")[0], DICE).start()
    die = match.options(1)[0]
    assert caption_of(match, match.decision(), [die, die]).detail.startswith("rope 1 → 3")


def auction(block, before="pot = 0", *, kept=False):
    """With something `kept`, the game has secrets other than where its cards lie."""
    rules = f"""
        phase game:
          shuffle deck
          for player in players: draw from deck to player.hand
          let fee = 1
          {before}
          each player in players secretly chooses bid from [1, 2]:
            {block}
          say "The pot holds {{pot}}."
          for player in players: player.score += 100
          seats[1] chooses n from [1, 2]
          end game "Sold"
        event pay(player, amount): player.score -= amount
        event fine(player, amount): player.score -= amount
        rule mercy: instead of fine if pot > 1: stop
        value best(player) = max(card.rank for card in player.hand)
    """
    secret = ", kept: {type: number, seen_by: owner}" * kept
    manifest = CARDS_IN_HAND.replace("score: number", f"score: number{secret}")
    return tiny_game(rules, manifest + "    fields: {pot: number}", RANKS)


def previews_of_a_bid(game):
    """Of bidding 2, for either seat, in several deals, before the rival has bid and after each of their bids."""
    found = set()
    for seed, seat, rivals_bid in product(range(4), (1, 2), (None, 0, 1)):
        match = game.start(seed=seed)
        if rivals_bid is not None:
            match.choose(match.options(3 - seat)[rivals_bid])
        preview = each_preview(match, seat)["2"]
        found.add((*(text.replace(f"Player {seat}", "I") for text in preview.effects), preview.then))
    return found


@pytest.mark.parametrize(
    ("block", "told"),
    [
        ("player.score -= bid", ("score 0 → -2", "")),
        ("pay(player, bid)", ("score 0 → -2", "")),
        ('reveal bid; say "{player} bids {bid}."', ("I bids 2", "")),
        ("pay(player, bid); player.score += random(1 to 6)", ("score 0 → -2", "a roll")),
        # Each of these goes on to something that depends on the rival's bid, or on their hand.
        ('pay(player, bid); pot += bid; say "Now {pot}."', ("score 0 → -2", "")),
        ('pay(player, bid); say "They have {next_player(player).score}."', ("score 0 → -2", "")),
        ("pay(player, bid); player.score += best(next_player(player))", ("score 0 → -2", "")),
        ("player.score += fee; fee += bid", ("",)),
        ("player.score += pot; pot += bid", ("",)),
        ("pay(player, bid); pay(next_player(player), bid)", ("",)),
        ("player.score += count(table); if bid is 2: move player.hand to table", ("",)),
        ("fine(player, bid); pot += bid", ("",)),
        ('pay(player, bid); if bid is 1: end game "Too low"', ("",)),
        ("pay(player, bid); if bid is 1: stop", ("",)),
    ],
)
@pytest.mark.parametrize("kept", [False, True])
def test_a_simultaneous_choice_tells_only_what_no_other_answer_can_alter(block, told, kept):
    assert previews_of_a_bid(auction(block, kept=kept)) == {told}


def test_a_simultaneous_choice_uses_a_name_that_all_could_work_out():
    assert previews_of_a_bid(auction("pay(player, bid + fee)")) == {("score 0 → -3", "")}


@pytest.mark.parametrize("secret", ["best(seats[2]) + best(seats[1])", "random(1 to 99)"])
@pytest.mark.parametrize("kept", [False, True])
def test_a_simultaneous_choice_uses_nothing_that_was_worked_out_in_secret(secret, kept):
    for before in (f"let tax = {secret}", f"let tax = 0; tax += {secret}"):
        assert previews_of_a_bid(auction("pay(player, bid + tax)", before, kept=kept)) == {("",)}


def test_cards_to_be_passed_are_previewed_with_who_gets_them():
    match = bundled("hearts").start(seed=2)
    # With this seed, cards are passed across.
    for seat, across in ((3, 1), (1, 3), (4, 2)):
        decision = match.decision(seat)
        picks = decision.options[:3]
        detail = caption_of(match, decision, picks).detail
        assert detail.endswith(f" to Player {across}'s hand") and all(o.label in detail for o in picks)
        match = answered(match, decision, picks)


@pytest.mark.parametrize(
    "step", ["repeat until player.score < 0: player.score = 1", "score(player, 1 / player.score)"]
)
def test_rules_that_fail_or_never_end_fail_only_when_chosen(step):
    match = card_game(f"player may gamble:\n            {step}").start(seed=0)
    assert each_preview(match)["yes"].outcome is None


def test_a_swept_result_is_kept_with_its_marks_and_totals():
    match = tiny_game(CLIMBING, CLIMB, DICE).start(seed=0)
    match.choose(match.options(1)[-1])
    recap = Recap(1)
    (read, swept), (_, fallen) = recap.beats(match)
    then = recap.position(match, read, swept)
    assert swept.swept == (("p1", "thrown"),) and swept.outcome == fallen.lines == ("Player 1 falls.",)
    assert [die.label for die in then.view(1).players[0].zones[0].things] == [
        "slipped die 1",
        "die 3",
        "die 4",
    ]
    assert totals(then, 1) == {"p1": [Total("", 7, 8)]} and then.log(1) == ()
    assert not match.view(1).players[0].zones[0].things
    match.undo()
    assert recap.beats(match) == []


def test_a_recap_runs_from_the_last_real_choice_and_names_what_was_passed():
    match, recap, passed = bundled("hearts").start(seed=2), Recap(1), {}
    while (decision := match.decision()).seat != 1 or decision.forced or not passed:
        picks = suggested(match, decision, "guided")
        passed.setdefault(decision.seat, sorted(option.label for option in picks))
        match = answered(match, decision, picks)
    # With this seed, cards are passed across and seat 1 has to open with the two of clubs.
    beats = [beat for _, beat in recap.beats(match)]
    assert [beat.gained for beat in beats if beat.gained] == [(("hand", tuple(passed[3])),)]
    assert tuple(line for beat in beats for line in beat.lines) == match.log(1)
    assert [len(beat.swept) for beat in beats if beat.swept] == [4]
    match.choose(match.options(1)[0])
    assert [line for _, beat in recap.beats(match) for line in beat.lines] == list(match.log(1)[-2:])


@pytest.mark.parametrize(
    ("game", "players"), [("hearts", 4), ("exams", 2), ("hunted", 2), ("kuhn-poker", 2), ("goofspiel", 2)]
)
def test_previews_are_the_same_in_a_new_deal_and_come_true(game, players):
    match, foretold = bundled(game).start(players, seed=5), 0
    for _ in range(60):
        if not (decision := match.decision()):
            break
        seat, picks = decision.seat, suggested(match, decision, "guided")
        other = match.redealt(seat, 11)
        assert captions(other, other.decision(seat)) == captions(match, decision)
        (preview,), read = previews(match, seat, [picks]), len(match.log(seat))
        match = answered(match, decision, picks)
        assert preview.outcome is None or preview.outcome == match.outcome or match.decision().forced
        said = {line.removesuffix(".") for line in match.log(seat)[read:]}
        foretold += bool(said & set(preview.effects))
    assert foretold or game in ("hunted", "kuhn-poker", "goofspiel")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("[slipped]", "[height]", "A mark is a value that takes one component"),
        ("[slipped]", "[slippd]", "slipped"),
        ("has: height", "has: slipped", "`has` is a value that takes a player, and gives a number"),
        (
            "has: height",
            "each: height, has: height",
            "`each` is a value that takes a player and gives a list",
        ),
    ],
)
def test_marks_and_totals_must_name_fitting_values(right, wrong, message):
    with pytest.raises(ContentError, match=message):
        tiny_game(CLIMBING, CLIMB.replace(right, wrong), DICE)


@pytest.mark.parametrize(
    ("step", "titles"),
    [
        ('may doubt asking "Challenge it?": stop', ["Yes: challenge it", "No: don't challenge it"]),
        ('may risk_it asking "Double or nothing?": stop', ["Yes: risk it", "No: don't risk it"]),
        ('may choose n from [1] asking "It opens. Take a coin?": stop', ["1", "Pass: don't take a coin"]),
        (
            'may choose n from [1] performing bow(player) asking "Bow now?": stop',
            ["1", "Pass: don't bow now"],
        ),
        ('may choose n from [1] asking "Take which?": stop', ["1", "Pass: choose nothing"]),
        ("chooses any actions during main", ["Rest", "Done: take no more actions"]),
    ],
)
def test_an_answer_with_no_effect_to_show_is_named_from_its_question(step, titles):
    rules = f"""
        phase game:
          turn(seats[1])
          end game "Over" unfinished
        phase turn(player):
          repeat 2 times: ask(player)
          player may choose action during main
        event ask(player):
          player {step}
        event bow(player): stop
        action rest during main:
          bow(me)
    """
    match = tiny_game(rules, "players: 1").start(seed=1)
    assert [caption.title for caption in captions(match, match.decision()).values()] == titles


@pytest.mark.parametrize(
    ("zone", "told"), [("mask", "becomes your mask"), ("played", "played"), ("bag", "to bag")]
)
def test_a_move_is_worded_to_suit_the_name_of_its_zone(zone, told):
    manifest = f"""
        players: 1
        kinds: {{mask: {{starts_in: shelf}}}}
        zones:
          shelf: {{holds: mask, seen_by: everyone}}
          {zone}: {{holds: mask, per: player, seen_by: everyone}}
    """
    rules = f"""
        phase game:
          seats[1] may choose one from shelf: move one to seats[1].{zone}
          end game "Over"
    """
    match = tiny_game(rules, manifest, "mask: [{id: owl}]").start(seed=1)
    assert previews(match, 1, [[match.options()[0]]])[0].effects == (f"Owl {told}",)
