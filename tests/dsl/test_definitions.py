"""The grammar and the schemas are sound, and nothing generic knows of any game."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from rulewright.dsl import check_game, read_game_files
from rulewright.dsl.reading.card_schema import card_schema
from rulewright.dsl.syntax.grammar import build_parser
from rulewright.workbench.games import bundled_games

ROOT = Path(__file__).parents[2]
GAME_WORDS = re.compile("examiner|hunter|innocent|(?<![a-z])morph|stealth|reflex|wound|trick", re.IGNORECASE)


def test_the_grammar_has_no_conflict():
    assert build_parser(strict=True).parse("1 + 2\n", "formula").data == "formula"


@pytest.mark.parametrize("path", sorted(ROOT.glob("schemas/*.json")), ids=lambda path: path.name)
def test_a_bundled_schema_is_a_valid_json_schema(path):
    Draft202012Validator.check_schema(json.loads(path.read_text("utf-8")))


@pytest.mark.parametrize("name", bundled_games())
def test_the_schema_of_each_kind_is_a_valid_json_schema(name):
    manifest = check_game(read_game_files(bundled_games()[name])).manifest
    for kind in manifest.kinds.values():
        Draft202012Validator.check_schema(card_schema(kind, manifest))


@pytest.mark.parametrize("folder", ["dsl", "engine", "workbench", "schemas"])
def test_no_games_words_are_in_generic_code(folder):
    paths = [
        path for path in (ROOT / folder).rglob("*") if path.is_file() and "__pycache__" not in path.parts
    ]
    found = {path.name: GAME_WORDS.findall(path.read_text("utf-8", "ignore")) for path in paths}
    assert found and not {name: words for name, words in found.items() if words}
