"""Every recipe of docs/cookbook.md is sound, does what it says, and plays."""

import shutil
from pathlib import Path

import pytest
from test_docs import blocks

from command_line import run_json
from rulewright.engine import Simulation, load_game

HARBOUR = Path(__file__).parent / "cookbook"
RECIPES = {Path(path).stem: text for _, path, text in blocks("cookbook") if path}


@pytest.fixture(scope="module")
def harbour(tmp_path_factory):
    """The deck-builder, with the recipes as its house rules and with their scenarios."""
    folder = shutil.copytree(HARBOUR, tmp_path_factory.mktemp("cookbook") / "harbour")
    shutil.move(folder / "recipes.yaml", folder / "scenarios")
    (folder / "house-rules").mkdir()
    for name, text in RECIPES.items():
        (folder / "house-rules" / f"{name}.yaml").write_text(text, encoding="utf-8")
    return folder


def test_the_excerpts_are_from_the_game():
    source = "".join(
        (HARBOUR / path).read_text(encoding="utf-8") for path in ("rules/game.rules", "cards/cards.yaml")
    )
    excerpts = [text for language, path, text in blocks("cookbook") if language != "sh" and not path]
    assert excerpts and [text for text in excerpts if text not in source] == []


def test_every_recipe_has_a_scenario_and_they_pass(harbour):
    scenarios = (HARBOUR / "recipes.yaml").read_text(encoding="utf-8")
    assert RECIPES and [name for name in RECIPES if f"  with: {name}\n" not in scenarios] == []
    found = run_json("test", harbour)
    assert (found["failed"], found["unreached"]) == (0, [])


@pytest.mark.parametrize("bot", ["guided", "random"])
def test_the_recipes_play_together(harbour, bot):
    simulation = Simulation(load_game(harbour, list(RECIPES)), players=3, bots=bot, seed=0)
    assert any(batch.won.any() for batch in simulation.run(200, workers=1))
