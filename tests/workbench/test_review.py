import shlex

import pytest
from worth_games import CURSED_LEADER, HIGH_CARD, KNOWN_WORTHS, RANKS, fair_game

from command_line import game_folder, run, run_json

PLANTS = {
    "plant": """
        change: {charm-3: {might: 5}, charm-4: {might: -3}}
        rules: |
          rule partners:
            modify power(player) if charm_7 in player.hand and charm_8 in player.hand: add 8
    """
}
# A player scores by each of five choices, and the higher score wins.
TURNS = """
    phase game:
      repeat 5 times:
        for player in players: turn(player)
      for player in players:
        if player.score > next_player(player).score: end game "More" won by player
      end game "Level"
"""
SCORES = "players: 2\ntypes: {hat: [red, blue], work: [dig, nap]}\nkinds: {player: {fields: {score: number}}}"


def review(folder, *words, games=20_000):
    return run_json("review", folder, "--games", games, *words)


def named(found):
    return [(finding["kind"], finding["subject"]) for finding in found["findings"]]


@pytest.fixture
def trained(monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_TRAINING", "60000")


@pytest.mark.parametrize("method", KNOWN_WORTHS)
def test_worth_is_what_going_through_every_case_gives(tmp_path, method):
    game, truths = KNOWN_WORTHS[method]
    cards = review(game_folder(tmp_path, **game), games=100_000)["cards"]
    assert {card["id"]: card["effect"] for card in cards} == pytest.approx(truths, abs=0.02)
    assert {card["method"] for card in cards} == {method}
    assert all(card["low"] < card["effect"] < card["high"] < card["low"] + 0.06 for card in cards)


def test_cards_that_are_all_alike_give_no_finding(tmp_path):
    found = review(game_folder(tmp_path, **fair_game()))
    assert {card["method"] for card in found["cards"]} == {"drawn", "chosen", "used"}
    assert [kind for kind, _ in named(found) if kind.endswith(("-card", "-pair"))] == []


def test_a_house_rule_is_blamed_for_the_cards_and_the_pair_that_it_plants(tmp_path):
    found = review(game_folder(tmp_path, **fair_game(), house_rules=PLANTS), "--with", "plant", games=60_000)
    caused = {(f["kind"], f["subject"]) for f in found["findings"] if f["change"] == "caused"}
    assert caused >= {
        ("strong-card", "charm-3"),
        ("weak-card", "charm-4"),
        ("strong-pair", "charm-7+charm-8"),
    }
    assert {subject for _, subject in caused} <= {
        "charm-3",
        "charm-4",
        "charm-7",
        "charm-8",
        "charm-7+charm-8",
    }


def test_a_house_rule_is_credited_with_what_it_mends(tmp_path):
    tie = {"flat": "change: {" + ", ".join(f"card-{n}: {{rank: 3}}" for n in RANKS) + "}"}
    found = review(game_folder(tmp_path, **HIGH_CARD, house_rules=tie), "--with", "flat")
    assert [(f["kind"], f["change"]) for f in found["findings"]] == [("unfair-seat", "caused")]
    assert {f["subject"] for f in found["mended"]} == {"card-1", "card-2", "card-4", "card-5"}


def test_the_worst_comes_first_and_its_commands_run(tmp_path):
    found = review(game_folder(tmp_path, **HIGH_CARD))["findings"]
    assert {f["subject"] for f in found[:2]} == {"card-1", "card-5"}
    best = next(f for f in found if f["subject"] == "card-5")
    shown = run(*shlex.split(best["watch"])[1:])
    assert shown.exit_code == 0 and "Higher" in shown.output


def test_a_card_that_is_most_of_its_pile_is_measured_and_not_named(tmp_path):
    traps = ", ".join(f"{{id: {name}, rank: 1}}" for name in ("pit", "net", "bog", "fog"))
    cards = f"card: [{{id: plain, rank: 3, copies: 8}}, {{id: ace, rank: 9}}, {traps}]"
    found = review(game_folder(tmp_path, **HIGH_CARD | {"cards": cards}))
    worths = {card["id"]: card["effect"] for card in found["cards"]}
    assert worths["plain"] > worths["pit"] + 0.2
    assert [subject for kind, subject in named(found) if kind == "strong-card"] == ["ace"]


def test_any_number_of_workers_gives_the_same_review(tmp_path):
    folder = game_folder(tmp_path, **fair_game())
    assert review(folder, "--workers", 1, games=8000) == review(folder, "--workers", 3, games=8000)


def test_a_card_that_the_rules_cannot_do_without_is_left_alone(tmp_path):
    game = CURSED_LEADER | {"rules": CURSED_LEADER["rules"].replace("= player.luck", "= player.luck / share")}
    game["rules"] += "    value share = 0\n"
    game["cards"] = game["cards"].replace(
        "modify power(player) if player is me: add 1", "modify share: add 1"
    )
    found = review(game_folder(tmp_path, **game))
    assert [card["id"] for card in found["cards"]] == ["curse"]
    assert {"why": "Cards without which the rules fail.", "subjects": ["boon"]} in found["not_measured"]


def test_a_fault_in_the_rules_is_reported_with_its_game(tmp_path):
    result = run(
        "review",
        game_folder(
            tmp_path,
            'phase game:\n  let n = 6 / random(0 to 9)\n  end game "Done"',
        ),
    )
    assert result.exit_code == 1 and "rulewright play" in result.output


def test_an_unfair_seat_and_a_stall_are_found_only_at_the_counts_that_have_them(tmp_path):
    rules = """
        phase game:
          if player_count is 3 and random(1 to 2) is 1: end game "Head start" won by seats[1]
          if player_count is 4 and random(1 to 5) is 1: end game "Nightfall" unfinished
          end game "Lot" won by random(players)
    """
    found = {
        (f["kind"], f["subject"]): f["message"]
        for f in review(game_folder(tmp_path, rules, "players: 2 to 4"))["findings"]
    }
    assert "too often with 3 players" in found["unfair-seat", "seat.p1"]
    assert "never finish with 4 players" in found["stall", "game"]
    assert not any("2" in message.partition(" with ")[2][:8] for message in found.values())


def test_a_game_with_one_right_move_has_one_plan_and_a_choice_that_is_none(tmp_path, trained):
    turn = """
    phase turn(player):
      player chooses hat from every hat
      player chooses work from every work
      player.score += random(1 to 6)
      if work is dig: player.score += 3
    """
    found = review(game_folder(tmp_path, TURNS + turn, SCORES), games=200_000)
    assert set(named(found)) >= {
        ("simple-plan", "game"),
        ("always-right", "turn.work.dig"),
        ("no-choice", "turn.hat"),
    }
    assert ("no-choice", "turn.work") not in named(found)
    assert found["skill"]["at_random"] < 0.2 < found["skill"]["usual"]


def test_a_game_whose_choices_change_nothing_is_all_luck(tmp_path):
    turn = "    phase turn(player):\n      player chooses hat from every hat\n      player.score += random(1 to 6)"
    assert named(review(game_folder(tmp_path, TURNS + turn, SCORES), games=40_000)) == [("luck", "game")]


def test_a_game_that_one_early_roll_settles_is_decided_early(tmp_path, trained):
    turn = """
    phase turn(player):
      player chooses hat from every hat
      if player.score is 0: player.score = random(1 to 1000) / 500 * 40 + random(1 to 3)
      if player.seat is 2: player.score = 20
    """
    assert ("decided-early", "game") in named(review(game_folder(tmp_path, TURNS + turn, SCORES)))


def test_a_card_that_is_never_worth_its_price_is_named_as_unused(tmp_path, trained):
    rules = (
        TURNS
        + """
    phase turn(player):
      player may choose ware from shop: player.score += ware.points
      player.score += random(1 to 6)
    """
    )
    manifest = SCORES.replace("}}}", "}}, ware: {starts_in: shop, fields: {points: number}}}")
    manifest += "\nzones: {shop: {holds: ware, seen_by: everyone}}"
    folder = game_folder(tmp_path, rules, manifest, "ware: [{id: gem, points: 2}, {id: junk, points: -4}]")
    assert [subject for kind, subject in named(review(folder)) if kind == "unused-card"] == ["junk"]


def test_other_bots_are_told_what_they_cannot_measure(tmp_path):
    folder = game_folder(tmp_path, **fair_game())
    found = review(folder, "--bot", "guided", games=4000)
    assert any("need the learned bot" in note["why"] for note in found["not_measured"])
    assert run("review", folder, "--bot", "search").exit_code == 2


def test_a_card_that_is_dealt_to_the_table_is_not_credited_to_the_first_seat(tmp_path):
    rules = """
        phase game:
          shuffle deck
          draw 2 from deck to row
          for player in players:
            player chooses card from row: move card to player.hand
          end game "Higher" won by first(player in players by highest first(player.hand).rank)
    """
    manifest = HIGH_CARD["manifest"] + "      row: {holds: card, seen_by: everyone}"
    folder = game_folder(tmp_path, rules, manifest, HIGH_CARD["cards"])
    assert review(folder, "--bot", "random", games=2000)["cards"] == []
    assert {card["method"] for card in review(folder, games=4000)["cards"]} == {"chosen"}


def test_a_sides_cards_are_set_beside_that_sides_own(tmp_path):
    """Each wolf's fang adds 4 and each lamb's bell 1, so the sides differ but no card does from its like."""
    rules = """
        phase game:
          for player in players:
            player.side = if player is seats[1] then wolves else lambs
            player.luck = random(1 to 20)
          move den to seats[1].kit
          move fold to seats[2].kit
          let best = first(player in players by highest power(player))
          end game "Stronger" won by [player in seats where player.side is best.side]
        value power(player) = player.luck
    """
    manifest = """
        players: 2
        types: {side: [wolves, lambs]}
        kinds: {player: {fields: {luck: number, side: side}}, gear: {active_in: [kit]}}
        zones:
          den: {holds: gear, seen_by: everyone}
          fold: {holds: gear, seen_by: everyone}
          kit: {holds: gear, per: player, seen_by: everyone}
    """
    gear = [
        f'{{id: {name}-{n}, starts_in: {home}, effect: "modify power(player) if player is me: add {adds}"}}'
        for name, home, adds, count in (("fang", "den", 4, 2), ("bell", "fold", 1, 3))
        for n in range(count)
    ]
    found = review(game_folder(tmp_path, rules, manifest, f"gear: [{', '.join(gear)}]"), games=200_000)
    worths = {card["id"]: card["effect"] for card in found["cards"]}
    # The lambs win 105 of the 400 rolls. That is 171 with a fang off, and 91 with a bell off.
    assert (worths["fang-0"], worths["bell-0"]) == pytest.approx((66 / 400, 14 / 400), abs=0.02)
    assert [kind for kind, _ in named(found) if kind.endswith("-card")] == []
