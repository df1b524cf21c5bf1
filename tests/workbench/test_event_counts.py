"""Any event's count is a figure. Every expected value follows from the rules here."""

import pytest

from command_line import game_folder, run, run_json

# Each of `waves` waves has a blow, which a shield stops in the first. Every other blow wounds one time in two.
SIEGE = """
    phase game:
      repeat waves times: wave
      end game "Over" won by players
    phase wave:
      seats[1] chooses stance from [1, 2]
      so_far += 1
      blow
    event blow:
      if random(1 to 2) is 1: wound
    event wound: hurt += 1
    event miracle: hurt = 0
    rule shield:
      forbid blow if so_far is 1
    report hurt = hurt
"""
MANIFEST = "players: 1\noptions: {waves: {default: 5}}\nfields: {so_far: number, hurt: number}\n"


@pytest.fixture
def siege(tmp_path):
    return game_folder(tmp_path, SIEGE, MANIFEST)


@pytest.mark.parametrize("bot", ["guided", "learned", "search:5"])
def test_sim_counts_what_happened_and_not_what_a_bot_thought_about(siege, bot):
    found = run_json("sim", siege, "--bot", bot, "--games", 30, "--workers", 2)
    events = {event.pop("name"): event for event in found["events"]}
    extremes = {
        name: (event["lowest"], event["highest"]) for name, event in events.items() if name != "wound"
    }
    assert extremes == {"wave": (5, 5), "blow": (4, 4), "miracle": (0, 0)}
    assert events["wound"] == found["reports"]["hurt"]


def test_compare_and_tune_take_an_event(siege):
    main = run_json("compare", siege, "--set", "waves=9", "--measure", "wounds", "--bot", "guided")["main"]
    assert (main["id"], main["verdict"]) == ("event.wound", "raises") and main["low"] < 2 < main["high"]
    found = run_json("tune", siege, "--vary", "waves=4..9", "--target", "wound=3", "--bot", "guided")
    assert found["best"]["values"] == {"waves": "7"}
    assert "Never happened: miracle." in run("sim", siege, "--bot", "guided").stdout
