"""Odds agree with icepool and with sums done on paper, and say what they assume."""

import re
from fractions import Fraction
from functools import cache
from math import comb

import icepool
import pytest
from asking_odds import chances, only
from icepool import d6

from command_line import game_folder, run, run_json

MANIFEST = """
players: 2 to 3
options:
  sides: {default: 6}
fields: {total: number}
kinds:
  player:
    fields: {score: number, code: {type: number, seen_by: owner}}
  die:
    starts_in: tray
    fields: {face: {type: number, default: 0}}
  card:
    starts_in: deck
    active_in: [pile]
    fields: {worth: number}
zones:
  tray: {holds: die, seen_by: everyone}
  deck: {holds: card, seen_by: nobody}
  spare: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: everyone}
  hand: {holds: card, per: player, seen_by: owner}
"""
RULES = """
phase game: throw; end game "Done" won by [player in players where total > 10]
event roll(die): die.face = random(1 to sides)
phase throw:
  for die in tray: roll(die)
  total = pips
value pips = sum(die.face for die in tray)
phase mend(player, tokens):
  repeat tokens times:
    player may choose die from tray: roll(die)
advice mend.die = 4 - die.face
event explode:
  let face = random(1 to 6)
  total += face
  if face is 6: explode
event higher_of_two: give max(random(1 to 6), random(1 to 6))
phase guess(player):
  player chooses n from [1, 2]
  player.score = n
phase gamble(player):
  repeat until total is 0 or total is 4:
    player chooses stake from [1, 2] where stake <= total and total + stake <= 4
    total += if random(1 to 3) is 1 then stake else 0 - stake
phase dither(player):
  repeat until total is 1:
    player chooses n from [0, 1]
    total = n
phase delay(player, points):
  repeat until total is points:
    player may choose n from [points]: total = n
phase both_delay(one: player, other: player):
  repeat until one.score is not 0:
    total = 0; delay(one, -1); delay(other, 1)
    if random(1 to 2) is 1: one.score = random([-4, 6])
phase standoff(one: player, other: player):
  repeat until total is not 0:
    one may choose n from [-3]: total = n; stop
    other may choose m from [2]: total = m
phase settle(player, sure):
  player chooses n from [0, 1]
  if n is 0: total = sure; stop
  repeat 40 times: total += random(1 to 6)
phase risk(player):
  player chooses n from [0, 1]
  if n is 0: total = 4; stop
  explode
phase told(player):
  let face = random(1 to 2)
  say "It is {face}."
  guess(player)
  total = face
phase untold(player, face):
  guess(player)
  total = face
phase forked(player):
  if random(1 to 2) is 1: guess(player); total = 1; stop
  guess(player)
  total = 2
phase bid:
  each player in players secretly chooses n from [1, 2]: player.score = n
"""
CARDS = """
die: [{id: cube, copies: 5}]
card:
  - {id: one, worth: 1, copies: 12}
  - {id: two, worth: 2, copies: 8}
  - {id: no-lows, worth: 1, effect: "after roll(die) if die.face < 3: again"}
  - {id: one-more-go, worth: 1, effect: "after roll(die) if die.face < 3 and restarts is 0: again"}
  - {id: two-more-goes, worth: 1, effect: "after roll(die) if die.face < 3 and restarts < 2: again"}
"""
HOUSE_RULES = {"loaded": "rules: |\n  replace event roll(die): die.face = random([1, 6, 6])"}


def best_with_rerolls(dice, tokens, payoff):
    """A die of the final payoff when each token rerolls one die, for the highest mean."""

    @cache
    def value(faces, left):
        stay = icepool.Die([payoff(faces)])
        others = (faces[:n] + faces[n + 1 :] for n in range(dice) if left)
        rerolls = [d6.map(lambda face: value(tuple(sorted((*rest, face))), left - 1)) for rest in others]  # noqa: B023
        return max([stay, *rerolls], key=lambda die: die.mean()).simplify()

    return d6.pool(dice).expand().map(lambda faces: value(tuple(faces), tokens), star=False)


def reroll_low(faces):
    """As the advice does: the lowest die if it is under 4, and a 4 half as often as not."""
    low, rest = min(faces), sum(faces) - min(faces)
    if low == 4:
        return icepool.Die([rest + d6, rest + 4])
    return rest + d6 if low < 4 else rest + low


# The position, what is run, what is asked, and icepool's answer.
DICE = {
    "a sum": ("{tray: 3 dice}", "throw", "total", lambda: 3 @ d6),
    "nine or more": ("{tray: 2 dice}", "throw", "total >= 9", lambda: 2 @ d6 >= 9),
    "the highest": ("{tray: 3 dice}", "throw", "max(die.face for die in tray)", lambda: d6.highest(3)),
    "drop the lowest": (
        "{tray: 4 dice}",
        "throw",
        "total - min(die.face for die in tray)",
        lambda: d6.highest(4, 3),
    ),
    "successes": ("{tray: 4 dice}", "throw", "count(die in tray where die.face >= 5)", lambda: 4 @ (d6 >= 5)),
    "the largest set": (
        "{tray: 4 dice}",
        "throw",
        "max(count(other in tray where other.face is die.face) for die in tray)",
        lambda: d6.pool(4).largest_count(),
    ),
    "a contest": ("{}", "total = random(1 to 8) - random(1 to 6)", "total", lambda: icepool.d8 - d6),
    "a roll of rolls": (
        "{}",
        "repeat random(1 to 4) times: total += random(1 to 6)",
        "total",
        lambda: icepool.d4 @ d6,
    ),
    "two answers": (
        "{}",
        "total = higher_of_two + higher_of_two",
        "total",
        lambda: 2 @ icepool.highest(d6, d6),
    ),
    "the next roll": (
        "{tray: 3 dice}",
        "instead of next roll: die.face = 6\n        throw",
        "total",
        lambda: 6 + 2 @ d6,
    ),
    "any target": (
        "{tray: 1 die}",
        "throw\n        p1 chooses t from tray plus p2: total = if t in players then 4 else t.face",
        "total",
        lambda: icepool.highest(d6, 4),
    ),
    "twenty dice": ("{}", "repeat 20 times: total += random(1 to 6)", "total > 80", lambda: 20 @ d6 > 80),
    "rerolls for ever": (
        "{tray: 3 dice, pile: no-lows}",
        "throw",
        "total",
        lambda: 3 @ d6.reroll([1, 2], depth="inf"),
    ),
    "one reroll": (
        "{tray: 2 dice, pile: one-more-go}",
        "throw",
        "total",
        lambda: 2 @ d6.reroll([1, 2], depth=1),
    ),
    "two rerolls": (
        "{tray: 2 dice, pile: two-more-goes}",
        "throw",
        "total",
        lambda: 2 @ d6.reroll([1, 2], depth=2),
    ),
    "tokens for a target": (
        "{tray: 3 dice}",
        "throw; mend(p1, 2)",
        "pips >= 14",
        lambda: best_with_rerolls(3, 2, lambda faces: sum(faces) >= 14),
    ),
    "order matters": ("{tray: 2 dice}", "throw", "10 * tray[1].face + tray[2].face", lambda: d6 * 10 + d6),
    "a hand of cards": (
        "{deck: [12 ones, 8 twos]}",
        "shuffle deck; draw 6 from deck to pile",
        "sum(card.worth for card in pile)",
        lambda: icepool.Deck({1: 12, 2: 8}).deal(6).sum(),
    ),
}

QUESTIONS = "".join(
    f"- name: {name}\n  given: {given}\n  steps:\n    - run: |\n        {steps}\n  odds: {asked}\n"
    for name, (given, steps, asked, _) in DICE.items()
)
QUESTIONS += """
- {name: exploding test, steps: [run: explode; explode], odds: total >= 15}
- {name: exploding number, steps: [run: explode], odds: total}
- {name: guided, given: {tray: 2 dice}, steps: [run: "throw; mend(p1, 1)"], odds: pips, bot: guided}
- name: random
  given: {tray: [2 dice with face 1, die with face 6]}
  steps: [run: "mend(p1, 1)"]
  odds: pips is 8
  bot: random
- name: one copy of two
  given: {tray: [die with face 1, die with face 1 as d]}
  steps: [run: "mend(p1, 1)"]
  odds: d.face is 6
- name: one card of many
  given: {deck: [2 ones, one as c, 2 ones]}
  shuffled: deck
  steps: [run: draw 2 from deck to pile]
  odds: c in pile
- name: steps lead up to it
  given: {tray: [die as a, die as b]}
  rolls: [5, 2]
  steps: [run: "throw; mend(p1, 1)", expect: pips is 7, choose: a]
  odds: pips >= 7
- {name: already settled, given: {total: 3}, steps: [], odds: total}
- {name: bold play, given: {total: 2}, steps: [run: gamble(p1)], odds: total is 4}
- {name: timid play, given: {total: 2}, steps: [run: gamble(p2)], odds: total is 4}
- {name: an ally, given: {total: 2}, steps: [run: gamble(p2)], odds: total is 4, for: everyone}
- {name: a stalling opponent, steps: [run: dither(p2)], odds: total is 1}
- {name: winning, given: {tray: 3 dice}, steps: [run: game], odds: everyone wins}
- {name: losing, given: {tray: 2 dice}, steps: [run: game], odds: nobody wins}
- name: blind guess
  given: {deck: [one, 3 twos]}
  shuffled: deck
  steps: [run: guess(p1); draw from deck to pile]
  odds: p1.score is first(pile).worth
- {name: an idle pile, given: {spare: [two, one]}, steps: [run: guess(p1)], odds: p1.score is count(spare)}
- name: peek at a draw
  given: {spare: [two, one]}
  steps: [run: guess(p1); draw from spare to pile]
  odds: p1.score is first(pile).worth
- name: own hand
  given: {deck: [one, 3 twos]}
  shuffled: deck
  steps: [run: draw from deck to p1.hand; guess(p1)]
  odds: p1.score is first(p1.hand).worth
- name: peek at a deal
  given: {deck: [one, 3 twos]}
  shuffled: deck
  steps: [run: draw from deck to p2.hand; guess(p1)]
  odds: p1.score is first(p2.hand).worth
- {name: peek at a hand, given: {p2.hand: two}, steps: [run: guess(p1)], odds: p1.score is first(p2.hand).worth}
- {name: peek at a stack, given: {deck: [two, one]}, steps: [run: guess(p1)], odds: p1.score is first(deck).worth}
- {name: peek at a field, steps: [run: p2.code = random(1 to 2); guess(p1)], odds: p1.score is p2.code}
- name: shuffled back
  given: {deck: [one, two, no-lows]}
  shuffled: deck
  steps:
    - run: |
        repeat 6 times: draw from deck to spare; move spare to deck; shuffle deck
  odds: count(deck)
- {name: a loss to take, steps: [run: "delay(p1, -5)"], odds: total}
- {name: a gain to concede, steps: [run: "delay(p2, 5)"], odds: total}
- {name: neither stalls, steps: [run: "both_delay(p1, p2)"], odds: p1.score * p1.score}
- {name: a standoff on a test, steps: [run: "standoff(p1, p2)"], odds: total > 0}
- {name: a standoff, steps: [run: "standoff(p1, p2)"], odds: total}
- {name: five or forty dice, steps: [run: "settle(p1, 5)"], odds: total}
- {name: four or an exploding die, steps: [run: risk(p1)], odds: total}
- {name: a roll that is told, steps: [run: told(p1)], odds: p1.score is total}
- {name: peek at a roll, steps: [run: "untold(p1, random(1 to 2))"], odds: p1.score is total}
- {name: peek at a fork, steps: [run: forked(p1)], odds: p1.score is total}
- {name: peek at an earlier bid, steps: [run: bid, p1 chooses: 1], odds: p1.score is p2.score, for: p2}
- {name: peek at a bid, steps: [run: bid], odds: p1.score is p2.score}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return with_questions(tmp_path_factory.mktemp("dice"), QUESTIONS)


def with_questions(folder, text):
    game_folder(folder, RULES, MANIFEST, CARDS, HOUSE_RULES)
    (folder / "scenarios").mkdir()
    (folder / "scenarios" / "odds.yaml").write_text(text)
    return folder


@pytest.fixture(scope="module")
def answers(folder):
    return {found["name"]: found for found in run_json("odds", folder)["questions"]}


def as_icepool_has_it(die, is_test=False):
    return die.probability(True) if is_test else {int(v): die.probability(v) for v in die.outcomes()}


@pytest.mark.parametrize("name", DICE)
def test_it_agrees_with_icepool(answers, name):
    found, die = answers[name], DICE[name][-1]()
    assert (found["method"], found["fair"]) == ("exact", True)
    assert chances(found) == as_icepool_has_it(die, is_test=bool(found["chance"]))
    assert found["chance"] or Fraction(found["mean"]["exact"]) == die.mean()


def test_exploding_dice_are_closely_bounded(answers):
    # No roll that goes deeper than this can change either answer.
    exploding = d6.explode(depth=4)
    pairs = [
        (answers["exploding test"]["chance"], (2 @ exploding >= 15).probability(True)),
        (answers["exploding number"]["distribution"]["14"], exploding.probability(14)),
    ]
    for figure, truth in pairs:
        low, high = Fraction(figure["exact_low"]), Fraction(figure["exact_high"])
        assert figure["exact"] is None and low <= truth <= high < low + Fraction(1, 10**9)
    mean = answers["exploding number"]["mean"]
    low, high = Fraction(mean["exact_low"]), Fraction(mean["exact_high"])
    assert mean["exact"] is None and low <= Fraction(21, 5) <= high < low + Fraction(1, 10**4)


def test_the_guided_bot_splits_its_ties_evenly(answers):
    assert chances(answers["guided"]) == as_icepool_has_it(d6.pool(2).expand().map(reroll_low, star=False))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        # The two ones are one option of three, and a reroll then has to repeat its face.
        ("random", Fraction(1, 3) + Fraction(2, 3) / 6),
        ("one copy of two", Fraction(1, 6)),
        ("one card of many", Fraction(2, 5)),
        ("steps lead up to it", Fraction(2, 6)),
        ("already settled", {3: 1}),
        # Staking all wins one time in three. Staking one at a time is the gambler's ruin, (2² − 1) / (2⁴ − 1).
        ("bold play", Fraction(1, 3)),
        ("timid play", Fraction(1, 5)),
        ("an ally", Fraction(1, 3)),
        ("a stalling opponent", 1),
        ("winning", Fraction(1, 2)),
        ("losing", Fraction(33, 36)),
        ("blind guess", Fraction(3, 4)),
        ("own hand", 1),
        ("a roll that is told", 1),
        ("a loss to take", {-5: 1}),
        ("a gain to concede", {5: 1}),
        ("neither stalls", {16: Fraction(1, 2), 36: Fraction(1, 2)}),
        ("five or forty dice", as_icepool_has_it(40 @ d6)),
        ("an idle pile", 1),
    ],
)
def test_sums_done_on_paper(answers, name, expected):
    assert (chances(answers[name]), answers[name]["fair"]) == (expected, True)


@pytest.mark.parametrize("name", re.findall(r"name: (peek at [a-z ]+)", QUESTIONS))
def test_best_play_that_could_use_a_secret_is_only_bounded(answers, name):
    found = answers[name]
    assert (found["method"], found["fair"], found["chance"]["exact"]) == ("bounds", False, None)
    assert found["chance"]["low"] <= 0.5 <= found["chance"]["high"]


def test_a_standoff_has_the_chance_of_either_side_giving_way(answers):
    chance = answers["a standoff on a test"]["chance"]
    assert (chance["low"], chance["high"], chance["exact"]) == (0, 1, None)


def test_a_standoff_has_the_mean_of_either_side_giving_way(answers):
    found = answers["a standoff"]
    assert (found["method"], found["mean"]["low"], found["mean"]["high"]) == ("bounds", -3, 2)


def test_best_play_with_exploding_dice_is_closely_bounded(answers):
    mean = answers["four or an exploding die"]["mean"]
    assert 4.199 < Fraction(mean["exact_low"]) <= Fraction(21, 5) <= Fraction(mean["exact_high"]) < 4.201


def test_a_bot_gives_the_fair_figure(folder):
    assert "between 50.00% and 100.00%" in " ".join(run("odds", folder, "peek at a deal").stdout.split())
    found = only(folder, "peek at a deal", "--bot", "guided")
    assert (chances(found), found["fair"]) == (Fraction(1, 2), True)


def test_copies_in_a_pile_are_one_outcome(answers):
    assert answers["a hand of cards"]["positions"] < 2**7 < comb(20, 6)


def test_a_pile_that_is_shuffled_again_is_the_same_pile(answers):
    """There is a position before each draw, and one ending."""
    assert answers["shuffled back"]["positions"] == 6 + 1


def test_past_the_budget_it_samples_and_says_so(folder):
    found = only(folder, "twenty dice", "--budget", 50, "--samples", 2000)
    assert (found["method"], found["samples"], found["chance"]["exact"]) == ("sampled", 2000, None)
    assert found["chance"]["low"] < (20 @ d6 > 80).probability(True) < found["chance"]["high"] < 0.11
    text = " ".join(run("odds", folder, "a sum", "--budget", 5, "--samples", 500).stdout.split())
    assert all(part in text for part in ("95% interval", "budget of 5 positions", "not best play"))


def test_options_and_house_rules_apply(folder):
    assert chances(only(folder, "a hand of cards", "--set", "two.worth=1")) == {6: 1}
    assert chances(only(folder, "nine or more", "--set", "sides=8")) == (2 @ icepool.d8 >= 9).probability(
        True
    )
    found = only(folder, "nine or more", "--with", "loaded", "--players", 3)
    assert (chances(found), list(found["bots"])) == (Fraction(4, 9), ["p1", "p2", "p3"])


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--bot", "gided"), "Did you mean `guided`"),
        (("--bot", "best,best,best"), "one for each of the 2"),
        (("--players", 1), "needs 2 players"),
        (("--players", 4), "for 2 to 3 players"),
    ],
)
def test_wrong_calls(folder, words, said):
    result = run("odds", folder, "nine or more", *words)
    assert result.exit_code == 2 and said in result.output


def test_test_checks_questions_and_their_answers(tmp_path):
    questions = """
- {name: "", steps: [run: throw], odds: total}
- {name: "", given: {tray: 2 dice}, steps: [run: throw], odds: total, answer: 7}
- {name: "", steps: [run: explode], odds: total > 6, answer: 1/6}
- {name: "", steps: [run: explode], odds: total, answer: 21/5}
- {name: The chance is 1/6, given: {tray: 2 dice}, steps: [run: throw], odds: total is 7, answer: 1/7}
- {name: no exact answer, given: {p2.code: 1}, steps: [run: guess(p1)], odds: p1.score is p2.code, answer: 1}
- {name: Join the runs, steps: [run: throw, run: throw], odds: total}
- {name: for a test or a number, steps: [run: throw], odds: tray}
- {name: zero, steps: [run: "total = 1 / random(0 to 9)"], odds: total, answer: 0}
"""
    folder = with_questions(tmp_path, questions.replace('""', "passes"))
    found = run_json("test", folder, exit_code=1)["scenarios"]
    assert [each["passed"] for each in found] == [True] * 4 + [False] * 5
    assert all(each["name"] in str(each["failure"]) for each in found[4:])
    assert run("odds", folder, "zero").exit_code == 1


def test_mistakes_in_a_question_are_found_by_check(tmp_path):
    questions = """
- {name: a, steps: [], odds: p9 wins}
- {name: b, steps: [], odds: total, bot: clever}
- {name: c, steps: [], odds: total, answer: 0.5}
- {name: d, steps: [outcome: none], for: p1}
- {name: e, steps: [], odds: totl}
"""
    found = run_json("check", with_questions(tmp_path, questions), exit_code=1)["diagnostics"]
    assert sorted(each["line"] for each in found if each["severity"] == "error") == [2, 3, 4, 5, 6]
