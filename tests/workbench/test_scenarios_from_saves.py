"""A scenario's `from` takes a save from before an edit, and no save of another game."""

import pytest

from command_line import game_folder, run
from rulewright.engine import load_game

RULES = """
    phase game:
      turn(start_player)
      end game "Done"
    phase turn(player):
      player chooses number from [1, 2]
      bank(player, number)
    event bank(player, number): player.gold += number * rate
    value rate = 1
"""
MANIFEST = "players: 1\nkinds: {player: {fields: {gold: number, debts: number}}}"
# It has the same title, and even the same open choice.
OTHER_RULES = RULES.replace("bank", "climb").replace("gold", "height").replace("rate", "stride")
OTHER_MANIFEST = MANIFEST.replace("gold", "height").replace("debts", "falls")
SCENARIO = "- name: It pays\n  from: saved.json\n  players: 1\n  steps: [choose: 2, expect: p1.gold is 6]"


def game_with_a_save_of(tmp_path, rules, manifest):
    grown = RULES.replace("= 1", "= 3") + "".join(f"    report more_{n} = 1\n" for n in range(20))
    folder = game_folder(tmp_path / "game", grown, MANIFEST)
    (folder / "scenarios").mkdir(exist_ok=True)
    (folder / "scenarios/saved.yaml").write_text(SCENARIO)
    load_game(game_folder(tmp_path / "saved", rules, manifest)).start().save(folder / "scenarios/saved.json")
    return folder


def test_a_save_from_before_the_game_grew_and_was_renamed_will_do(tmp_path):
    folder = game_with_a_save_of(tmp_path, RULES.replace("rate", "interest"), MANIFEST)
    (folder / "game.yaml").write_text(f"format: 1\nname: Renamed\n{MANIFEST}")
    assert "1 passed" in run("test", folder).stdout


@pytest.mark.parametrize("command", ["test", "play"])
def test_a_save_of_another_game_is_called_that(tmp_path, command):
    rules = OTHER_RULES if command == "test" else OTHER_RULES.replace("turn", "spin")
    folder = game_with_a_save_of(tmp_path, rules, OTHER_MANIFEST)
    words = ("--resume", folder / "scenarios/saved.json", "--from-now") if command == "play" else ()
    result = run(command, folder, *words, columns=200)
    assert result.exit_code and "of another game, also called" in result.output
