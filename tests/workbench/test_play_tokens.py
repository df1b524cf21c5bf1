"""Created cards and their triggers, in the terminal."""

import pytest

from command_line import game_folder, run

MANIFEST = """
players: 1
order_triggers: yes
fields: {total: number}
kinds: {card: {active_in: [table]}}
zones: {table: {holds: card, per: player, seen_by: everyone}}
"""
CARDS = """
card:
  - {id: bell, copies: 0, effect: "after ring: total = 2 * total"}
  - {id: gong, copies: 0, effect: "after ring: total += 3"}
"""
RULES = """
event ring: stop
phase game:
  start_player chooses opening from [1, 2]
  create bell in start_player.table as first_made
  create gong in start_player.table
  %s
  say "Rang {total}"
  end game "Done"
"""


def play(tmp_path, monkeypatch, steps, typed):
    monkeypatch.chdir(game_folder(tmp_path, RULES % steps, MANIFEST, CARDS))
    return run("play", ".", "--seats", "human", typed=f"1\n{typed}", columns=160).output


@pytest.mark.parametrize(("first", "total"), [("Bell", 3), ("Gong", 6)])
def test_a_player_says_which_trigger_goes_first(tmp_path, monkeypatch, first, total):
    assert f"Rang {total}" in play(tmp_path, monkeypatch, "ring", f"{first}\nquit\nn\n")


@pytest.mark.parametrize(("gone", "is_cleared"), [("first_made", False), ("start_player.table", True)])
def test_a_zone_is_said_to_be_cleared_only_if_nothing_stays(tmp_path, monkeypatch, gone, is_cleared):
    output = play(
        tmp_path, monkeypatch, f"move {gone} to box; start_player chooses n from [1, 2]", "quit\nn\n"
    )
    assert f"{'Cleared away' if is_cleared else 'Before some of it left'}: Player 1's table" in output
