"""The terminal says what options will do, and tells what the log leaves out."""

import re

from command_line import run


def play(game, seats, seed, typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = "".join(f"{line}\n" for line in (*typed, "quit", "n"))
    return run("play", game, "--seats", seats, "--seed", seed, typed=lines, columns=160).output


def test_a_roll_is_previewed_totalled_and_shown_once_it_is_cleared(tmp_path, monkeypatch):
    typed = ["Gon", "purple", "Encourage", "no", "Nervous", "preview 2 green", "2 green", "pass"]
    output = play("exams", "human", 8, typed, tmp_path, monkeypatch)
    total = sum(map(int, re.search(r"Gon rolls green (\d), green (\d)", output).groups()))
    against = f"any colour {total} (needs 3), any colour {total} (needs 4)."
    assert "2 × green die rolled; then a roll." in output and f"You have {against}" in output
    assert "(Gon eliminates Nervous Rookie, experience 0 → 1" in output and "Pass: Gon wins nothing" in output
    assert re.search(rf"Cleared away: Gon's rolled \(.*\), making {re.escape(against)}", output)


def test_recap_shows_a_trick_that_is_gone_and_only_what_the_seat_knew(tmp_path, monkeypatch):
    typed = ["1 2 3", "recap", "recap 99", *(f"recap {step}" for step in range(1, 9))]
    output = play("hearts", "human,guided,guided,guided", 2, typed, tmp_path, monkeypatch)
    listing = output.split("> recap\n")[1].split("> recap 99")[0]
    step = re.search(r"(\d+)  Player \d takes the trick", listing)[1]
    table = output.split(f"> recap {step}\n")[1].split("That was then")[0]
    assert len(re.findall(r"played: \w+ of \w+", table)) == 4
    # The third rival holds the cards that this seat passed.
    assert table.count("hand: 12 unseen") == 2
    assert "a step from 1 to" in output


def test_the_cards_passed_to_a_player_are_named(tmp_path, monkeypatch):
    output = play("hearts", "human,guided,guided,guided", 2, ["1 2 3"], tmp_path, monkeypatch)
    assert re.search(r"New in your hand: \w+ of \w+, \w+ of \w+, \w+ of \w+\.", output)
