"""The manual's examples run, and its tables keep up with the code."""

import csv
import doctest
import json
import re
from pathlib import Path

import pytest

from command_line import run, run_json
from rulewright import engine
from rulewright.dsl.model import types
from rulewright.dsl.reading import bot_files, card_schema, files, grids, manifest, yaml_tree
from rulewright.dsl.reading.shape import bundled_schema
from rulewright.dsl.reading.sheets import decoding, grid
from rulewright.engine.match import saves as records
from rulewright.workbench.cli import COMMANDS

DOCS = Path(__file__).parent.parent / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name):
    """Each fenced block's language, the path that follows that, and its text."""
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```$", page(name), re.MULTILINE | re.DOTALL)


def unmentioned(names, text):
    quoted = " ".join(re.findall(r"`([^`\n]+)`", text))
    return {name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", quoted)}


def keys_within(document, under=None):
    """The keys at any depth or, with `under`, those of each mapping that has that key."""
    if isinstance(document, dict):
        own = document if under is None else document.get(under, ())
        return {*own, *keys_within(list(document.values()), under)}
    return (
        {key for item in document for key in keys_within(item, under)}
        if isinstance(document, list)
        else set()
    )


@pytest.fixture
def market(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _, path, text in (block for block in blocks("files") if block[1]):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text, encoding="utf-8")
    return "market"


@pytest.mark.parametrize(("extra", "decisions"), [((), 3 * 3), (("--with", "night-market"), 4 * 3)])
def test_the_example_files_make_a_game(market, extra, decisions):
    found = run_json("sim", market, "--games", 200, *extra)
    assert (found["unfinished"], found["length"]["highest"]) == (0, decisions)


def test_the_example_spreadsheet_joins_that_game(market):
    (text,) = (text for language, _, text in blocks("spreadsheets") if language == "csv")
    Path(market, "cards/more.csv").write_text(text, encoding="utf-8")
    assert '"spice-rack"' in run("export", market, "--to", "json").stdout


def test_the_python_examples_give_what_they_show(market):
    examples = doctest.DocTestParser().get_doctest(page("python"), {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_example_commands_succeed(market):
    calls = re.findall(r"^rulewright (\w+ market.*)", page("commands"), re.MULTILINE)
    assert calls and [call for call in calls if run(*call.split()).exit_code] == []


def test_every_export_of_the_engine_is_described():
    assert unmentioned(set(engine.__all__) - {"Game"}, page("python")) == set()


@pytest.mark.parametrize("schema", ["game", "house-rule", "match"])
def test_every_key_of_a_file_is_described(schema):
    assert unmentioned(keys_within(bundled_schema(schema), "properties"), page("files")) == set()


def test_the_limits_of_files_are_the_real_ones():
    stated = re.findall(r"\| ([\d,]+) \|", page("files").partition("\n## Limits")[2])
    assert [int(number.replace(",", "")) for number in stated] == [
        manifest.MOST_PLAYERS,
        manifest.MOST_SEATS,
        card_schema.MOST_COMPONENTS,
        grids.MOST_SPACES,
        grids.FURTHEST,
        types.LARGEST_NUMBER,
        files.LARGEST_FILE,
        yaml_tree.MOST_VALUES,
        yaml_tree.DEEPEST_NESTING,
        decoding.LARGEST_UNPACKED,
        decoding.MOST_CELLS,
        grid.MOST_COLUMNS,
        decoding.MOST_CHARACTERS,
        csv.field_size_limit(),
        records.LARGEST_SAVE,
        bot_files.LARGEST_BOT_FILE,
        bot_files.MOST_RUNS,
    ]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_of_a_command_is_described(command):
    options = re.findall(r"^  (--[\w-]+)", run(command, "--help").stdout, re.MULTILINE)
    assert f"\n## {command}\n" in page("commands")
    assert options and unmentioned(options, page("commands")) == set()


@pytest.mark.parametrize(
    "call", ["sim market --games 9", "train market", "describe market", "describe market buy"]
)
def test_every_json_key_is_described(market, call):
    found = json.loads(run(*call.split(), "--format", "json").stdout)
    the_games_own = {"score", "trade", "cost", "points", "effect"}
    assert unmentioned(keys_within(found) - the_games_own, page("commands")) == set()
