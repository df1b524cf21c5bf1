"""What a typed answer is taken to mean."""

import pytest

from rulewright.engine import Decision, Option
from rulewright.workbench.play.picks import answered, suggested
from rulewright.workbench.play.terminal.answers import BadAnswer, read_answer
from support import tiny_game

DICE = {"green die (pool)": 2, "purple die": 1, "red die": 3, "green die (on Wind Up)": 1}
SHARED = {"green die (pool)": "green die", "green die (on Wind Up)": "green die"}
CARDS = {"2 of hearts": 1, "10 of hearts": 1, "Queen of spades": 1, "Queen": 1}


def read(typed, offered, least=0, most=None):
    options = [
        Option(1, label, label, copies=copies, shared_label=SHARED.get(label, ""))
        for label, copies in offered.items()
    ]
    options += [Option(1, "done", "Done")] * (least == 0)
    decision = Decision(
        1, "pick", "Pick", tuple(options), most is not None, False, least, most or 1, (), False
    )
    return [options.index(option) + 1 for option in read_answer(typed, decision)]


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("1 1 3", [1, 1, 3]),
        ("1,1, 3", [1, 1, 3]),
        ("2 green 1 red", [1, 1, 3]),
        ("2 Green and a", None),
        ("2 green and purple", [1, 1, 2]),
        ("green green red", [1, 1, 3]),
        ("g p", [1, 2]),
        ("3 green", [1, 1, 4]),
        ("green wind, 2x red", [4, 3, 3]),
        ("2 × red die", [3, 3]),
        ("2*3 1", [3, 3, 1]),
        ("none", []),
        ("0", []),
        ("all", None),
        ("2 2", None),
        ("4 green", None),
        ("die", None),
        ("0 1", None),
        ("5", None),
        ("2 x", None),
        ("-1 red", None),
        ("999999999 red", None),
        ("...", None),
    ],
)
def test_a_choice_of_up_to_four_dice(typed, places):
    if places is None:
        with pytest.raises(BadAnswer):
            read(typed, DICE, most=4)
    else:
        assert read(typed, DICE, most=4) == places


def test_all_and_too_few():
    assert read("all", DICE, most=7) == [1, 1, 2, 3, 3, 3, 4]
    with pytest.raises(BadAnswer, match="Choose exactly 2"):
        read("red", DICE, least=2, most=2)


def test_a_number_that_starts_a_label_is_not_a_count():
    assert read("2 hearts 10 hearts", CARDS, most=3) == [1, 2]
    assert read("2 3", CARDS, most=3) == [2, 3]


@pytest.mark.parametrize(
    ("typed", "place"), [("2", 2), ("2 of", 1), ("queen", 4), ("SPA", 3), ("ades", 3), ("pass", 5), ("0", 5)]
)
def test_a_single_choice(typed, place):
    assert read(typed, CARDS) == [place]


def test_an_unclear_answer_names_what_it_could_be():
    with pytest.raises(BadAnswer, match=r"1 \(2 of hearts\) or 2 \(10 of hearts\)"):
        read("hearts", CARDS)


def test_a_bracket_that_is_part_of_a_name_makes_another_card():
    with pytest.raises(BadAnswer, match="could be"):
        read("sword", {"Sword (rusty)": 1, "Sword (sharp)": 1}, most=2)


def test_a_choice_of_several_takes_the_copies_named_however_the_options_shift():
    game = tiny_game(
        """
        phase game:
          move every gem to chest
          shuffle chest
          draw 7 from chest to tray
          first(players) chooses any gems from tray asking "Take"
          say "{sum(gem.worth for gem in gems)}"
          end game "Done"
        advice game.gems = gem.worth - 5
        """,
        """
        players: 1
        kinds: {gem: {fields: {worth: number}}}
        zones: {chest: {holds: gem, seen_by: nobody}, tray: {holds: gem, seen_by: everyone}}
        """,
        """
        gem:
          - {id: opal, worth: 1, copies: 3}
          - {id: ruby, worth: 10, copies: 3}
          - {id: jade, worth: 100}
        """,
    )
    for seed in range(10):
        match = game.start(seed=seed)
        decision = match.decision()
        for typed, worth in {"opal ruby 2 opal ruby": 23, "all": 133, "none": 0}.items():
            assert answered(match, decision, read_answer(typed, decision)).log()[-1] == str(worth)
        assert answered(match, decision, suggested(match, decision, "guided")).log()[-1] == "130"
        assert match.choices_made == 0
