"""What `play` says of a game's aims, variations and scores."""

from pathlib import Path

import pytest

from command_line import run


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_rules_and_look_tell_what_is_in_force_and_what_comes_with_a_card():
    words = ["--seats", "human", "--with", "exploding-sixes", "--set", "wound_limit=2"]
    told = " ".join(run("play", "exams", *words, typed="rules\nlook gon\nquit\nn\n").output.split())
    for wanted in (
        "natural 6",
        "Wound limit: 2",
        "Wound 2 puts you out",
        "0 of the 1 needed",
        "All In (XP 1)",
        "`look Gon`",
    ):
        assert wanted in told


def test_the_end_has_each_final_score():
    told = run("play", "kuhn-poker", "--seats", "human,human", "--seed", 1, typed="\nbet\n\nfold\n\n").output
    ending = " ".join(told.partition("Player 1 wins!")[2].split())
    assert ending.startswith("Player 1 chips +1 Player 2 chips -1")


def test_a_rivals_line_comes_before_the_text_of_cards_when_room_is_short():
    game = Path(__file__).parents[1] / "engine" / "games" / "homestead"
    words = ["--seats", "human,guided", "--seed", 1]
    screens = run("play", game, *words, typed="1\nquit\nn\n", columns=80).output.split("Player 1>")
    assert all("\nPlayer 2  goods: " in screen for screen in screens[:2])
