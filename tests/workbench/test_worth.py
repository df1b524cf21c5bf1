"""What makes worths sharper: taking out luck, looking across a side, and the ties between cards."""

import numpy as np
import pytest
from worth_games import fair_game

from command_line import game_folder, run_json
from rulewright.engine.simulation.experiments.laboratory import Orders, Way
from rulewright.workbench.balance.setups import Seating, Setup, load_version
from rulewright.workbench.balance.worth.bench import Bench
from rulewright.workbench.balance.worth.study import study_cards
from rulewright.workbench.balance.worth.ties import ties_among

SLIPS = """
    players: 2
    kinds: {slip: {starts_in: deck}}
    zones:
      deck: {holds: slip, seen_by: nobody}
      hand: {holds: slip, per: player, seen_by: everyone}
"""


def bench_of(folder, bot="random"):
    return Bench(Setup(load_version(folder, (), {}), Seating(None, (bot,), 1)), 1)


def test_the_luck_of_the_dice_is_taken_out_of_a_worth(tmp_path):
    """A win is about a coin toss, whose deviation is 0.5. A straight line in the two rolls leaves 0.29 of that."""
    study = study_cards(bench_of(game_folder(tmp_path, **fair_game())), 40_000)
    charms = [n for n, card in enumerate(study.cards) if card.way == Way.DRAWN]
    deviations = [study.sums.errors[n] * np.sqrt(study.cards[n].trials) for n in charms]
    assert len(charms) == 20 and 0.29 < np.mean(deviations) < 0.38


def test_noting_rolls_leaves_each_game_as_its_seed_gives_it(tmp_path):
    rules = """
        phase game:
          repeat 6 times:
            for player in players:
              player.gold += random(0 to 3)
              player may choose action during main
          end game "Richest" won by first(player in players by highest player.score)
        event pay(player) needs player.gold > 0:
          player.gold -= 1
          player.score += random(1 to 6)
        action gamble during main:
          costs pay(me)
          costs pay(me)
    """
    manifest = "players: 2\nkinds: {player: {fields: {gold: number, score: number}}}"
    bench = bench_of(folder := game_folder(tmp_path, rules, manifest))
    noted = bench.laboratory.play(0, 500, 0, Orders())
    plain = run_json("sim", folder, "--bot", "random", "--games", 500, "--seed", 1)
    assert noted.rolls.any() and noted.won.sum(axis=0).tolist() == plain["wins"]


def test_a_pair_is_found_across_the_seats_of_a_side(tmp_path):
    """Each seat draws one of ten charms. A side that has both the lock and the key wins, and otherwise it is a toss."""
    rules = """
        phase game:
          shuffle deck
          for player in players:
            player.side = if player in [seats[1], seats[3]] then north else south
            draw from deck to player.hand
          let best = random(players)
          for one in players:
            for other in players where other.side is one.side:
              if lock in one.hand and key in other.hand:
                end game "Opened" won by [player in seats where player.side is one.side]
          end game "Tossed" won by [player in seats where player.side is best.side]
    """
    manifest = """
        players: 4
        types: {side: [north, south]}
        kinds: {player: {fields: {side: side}}, charm: {starts_in: deck}}
        zones:
          deck: {holds: charm, seen_by: nobody}
          hand: {holds: charm, per: player, seen_by: everyone}
    """
    cards = "charm: [{id: lock}, {id: key}, " + ", ".join(f"{{id: junk-{n}}}" for n in range(8)) + "]"
    found = run_json("review", game_folder(tmp_path, rules, manifest, cards), "--games", 30_000)["findings"]
    assert found[0]["subject"] == "key+lock" and "on one side" in found[0]["evidence"]


def test_cards_make_no_pair_because_losers_draw_more_of_them(tmp_path):
    """Whoever slips loses, and draws two of ten blanks. One draw gives one card, so their surprises are related."""
    rules = """
        phase game:
          shuffle deck
          let loser = if random(1 to 4) in [1, 4] then seats[1] else seats[2]
          repeat 2 times: draw from deck to loser.hand
          end game "Slipped" won by [player in seats where player is not loser]
    """
    cards = "slip: [" + ", ".join(f"{{id: blank-{n}}}" for n in range(10)) + "]"
    study = study_cards(bench_of(game_folder(tmp_path, rules, SLIPS, cards)), 40_000, with_pairs=True)
    assert len(study.pairs) == 45 and not any(pair.is_sure for pair in study.pairs)
    assert abs(np.mean([pair.extra for pair in study.pairs])) < 0.02


def test_a_pair_of_one_pile_has_the_size_that_the_rules_give_it(tmp_path):
    """Seat 1 draws two of twelve. The lock with the key wins two times in five, and all else is a toss: 20 points."""
    rules = """
        phase game:
          shuffle deck
          repeat 2 times: draw from deck to seats[1].hand
          if lock in seats[1].hand and key in seats[1].hand and random(1 to 5) in [2, 4]:
            end game "Opened" won by seats[1]
          end game "Tossed" won by random(players)
    """
    cards = "slip: [{id: lock}, {id: key}, " + ", ".join(f"{{id: blank-{n}}}" for n in range(10)) + "]"
    study = study_cards(bench_of(game_folder(tmp_path, rules, SLIPS, cards)), 200_000, with_pairs=True)
    [pair] = [pair for pair in study.pairs if pair.is_sure and pair.extra > 0.02]
    assert {study.cards[n].card.id for n in (pair.first, pair.second)} == {"lock", "key"}
    assert pair.extra == pytest.approx(0.2, abs=0.03)


@pytest.mark.parametrize(
    ("rules", "tied"),
    [
        ("", set()),
        (
            "rules: 'rule set: modify power(player) if charm_1 in player.hand and charm_2 in player.hand: add 1'",
            {"12"},
        ),
        (
            """
            fields: {heat: number}
            change:
              charm-0: {effect: "modify power if heat > 0: add 1"}
              charm-3: {effect: "before game: heat += 1"}
            """,
            {"03"},
        ),
    ],
)
def test_cards_are_tied_by_a_rule_that_names_both_or_by_a_thing_that_few_touch(tmp_path, rules, tied):
    """All four knacks change power, which is too many for a tie."""
    game = fair_game(charms=4)
    game["manifest"] = game["manifest"].replace(
        "charm: {starts_in: deck,", "charm: {starts_in: deck, active_in: [hand],"
    )
    folder = game_folder(tmp_path, **game, house_rules={"tie": rules or "text: None."})
    checked = load_version(folder, ("tie",), {}).checked
    cards = list(checked.catalogue.cards.values())
    found = np.argwhere(np.triu(ties_among(checked, cards)))
    assert {"".join(sorted(cards[n].id.removeprefix("charm-") for n in pair)) for pair in found} == tied
