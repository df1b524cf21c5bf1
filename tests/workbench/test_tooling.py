"""What ties a game to editors and CI: schemas, modelines, the workflow, the grammar and the list of codes."""

import ast
import json
import re
import shlex
from functools import cache
from pathlib import Path

import pytest
from babi.highlight import Grammars, highlight_line
from check_jsonschema.builtin_schemas import get_builtin_schema
from jsonschema import Draft7Validator, validate
from referencing import Registry, Resource
from ruamel.yaml import YAML

from command_line import run
from rulewright.dsl import Diagnostic
from rulewright.dsl.source import SourceFile
from rulewright.engine.faults import FAULTS
from rulewright.workbench.checking.formats import sarif_log
from rulewright.workbench.games import bundled_games
from rulewright.workbench.language_server.meanings import KEYWORDS
from rulewright.workbench.tooling.editor_schemas import MODELINE
from rulewright.workbench.tooling.scaffold import install_source, workflow

ROOT = Path(__file__).parents[2]
WORKFLOW = Path(".github/workflows/rulewright.yml")

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def complaints(path):
    """What an editor would say: it follows the modeline, reads YAML 1.2 and knows draft 7."""
    text = path.read_text("utf-8")
    schema = path.parent / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]
    every = {found.name: json.loads(found.read_text()) for found in schema.parent.iterdir()}
    registry = Registry().with_resources((name, Resource.from_contents(s)) for name, s in every.items())
    validator = Draft7Validator({"$ref": schema.name}, registry=registry)
    return [error.message for error in validator.iter_errors(YAML(typ="safe").load(text))]


@pytest.mark.parametrize("name", bundled_games())
def test_an_editor_finds_nothing_wrong_with_a_bundled_game(name):
    run("new", "g", "--from", name)
    found = {path: complaints(path) for path in Path("g").rglob("*.yaml")}
    assert len(found) > 1 and not any(found.values()), found


@pytest.mark.parametrize(
    ("keys", "is_sound"),
    [
        ("steps: [{<who> chooses: a}, {p<n> not offered: a}, {<verb>: a}, <more>]", True),
        ("steps: [{given: <position>}, {outcome: {unfinished: <so>}}]", True),
        ("steps: <all>, set: <options>, given: <position>, cards: <props>, players: <n>", True),
        ("steps: [{p1 choses: a}]", False),
        ("steps: [{outcome: {unfinished: perhaps}}]", False),
        ("steps: all", False),
    ],
)
def test_an_editor_lets_a_blank_stand_for_any_key_or_value(keys, is_sound):
    run("new", "g")
    path = Path("g/scenarios/table.yaml")
    path.write_text(f"{MODELINE}../.rulewright/scenario.schema.json\n- {{name: a, each: [{{n: 1}}], {keys}}}")
    assert (complaints(path) == []) == is_sound


def test_schemas_follow_a_new_field_once_refreshed():
    run("new", "g")
    assert run("schemas", "g", "--check").exit_code == 0
    game, cards = Path("g/game.yaml"), Path("g/cards/stalls.yaml")
    game.write_text(game.read_text().replace("      fame: number", "      fame: number\n      rare: yes/no"))
    cards.write_text(cards.read_text() + "    rare: yes\n")
    Path("g/cards/more.yaml").write_text("stall:")
    assert run("schemas", "g", "--check").exit_code == 1 and "'rare'" in complaints(cards)[0]
    assert "$schema=../.rulewright/cards.schema.json" in run("schemas", "g").stdout
    assert complaints(cards) == [] and Path("g/cards/more.yaml").read_text() == "stall:"


def test_files_that_it_did_not_make_are_left_alone():
    theirs = [Path("g/.rulewright/cards.schema.json"), "g" / WORKFLOW]
    for path in theirs:
        path.parent.mkdir(parents=True)
        path.write_text("{}")
    assert (run("new", "g").exit_code, run("schemas", "g").exit_code) == (0, 2)
    assert [path.read_text() for path in theirs] == ["{}", "{}"]


def test_the_workflow_is_valid_and_its_commands_pass_on_a_new_game():
    run("new", ".")
    validate(written := YAML(typ="safe").load(WORKFLOW), get_builtin_schema("github-workflows"))
    calls = [
        shlex.split(step.get("run", "").replace("$RUNNER_TEMP", "."))
        for step in written["jobs"]["check"]["steps"]
    ]
    assert [run(*call[1:]).exit_code for call in calls if call[:1] == ["rulewright"]] == [0, 0, 0]
    assert "## Market Day" in Path("goals.md").read_text("utf-8")


def test_the_workflows_actions_run_on_node_24():
    # The first version of each to do so, by its release notes.
    oldest = {"checkout": 5, "setup-python": 6, "upload-artifact": 6, "cache/restore": 5, "cache/save": 5}
    used = re.findall(r"uses: actions/(.*)@v(\d+)", workflow().decode())
    assert {name: int(version) >= oldest[name] for name, version in used} == dict.fromkeys(oldest, True)


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        (
            {"url": "https://example.com/r", "vcs_info": {"vcs": "git", "commit_id": "1a"}},
            "git+https://example.com/r@1a",
        ),
        ({"url": "https://example.com/r.whl", "archive_info": {}}, "https://example.com/r.whl"),
        ({"url": "file:///home/r", "dir_info": {}}, ""),
    ],
)
def test_the_workflow_installs_from_where_this_copy_came(origin, source):
    assert install_source(json.dumps(origin)) == source


def scopes(line):
    compiler = Grammars(str(ROOT / "editors/vscode/syntaxes")).compiler_for_scope("source.rulewright")
    state, regions = highlight_line(compiler, compiler.root_state, line + "\n", True)
    assert state == compiler.root_state
    return {line[r.start : r.end]: r.scope[-1].removesuffix(".rulewright") for r in regions}


def test_the_textmate_grammar_tells_the_parts_of_a_line_apart():
    assert scopes('event heal(player): say "A # {me.top}" to 12 # why').items() >= {
        ("event", "storage.type"),
        ("heal", "entity.name.function"),
        ("say", "keyword.control"),
        ("A # ", "string.quoted.double"),
        ("me", "variable.language"),
        ("top", "variable.other.member"),
        ("12", "constant.numeric"),
        ("# why", "comment.line.number-sign"),
    }
    assert scopes('say "never {closed')["never "] == "string.quoted.double"


def test_the_textmate_grammar_knows_every_keyword():
    assert "forbid" in KEYWORDS and [word for word in KEYWORDS if word not in scopes(f"{word} x")] == []


@cache
def all_codes():
    return {*codes_in_source(), *(code for code, _, _ in FAULTS.values())}


def codes_in_source():
    """A code is the first argument of anything that makes a diagnostic."""
    for path in (p for part in ("dsl", "engine", "workbench") for p in (ROOT / part).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(func=maker, args=[ast.Constant(value=str(code)), _, *_]) if re.search(
                    r"(\badd|fail|Diagnostic|Unreadable)$", ast.unparse(maker)
                ) and re.fullmatch("[a-z-]+", code):
                    yield code


def test_the_reference_has_every_code_and_no_other():
    listed = re.findall(
        r"^\| `([a-z-]+)` \|", (ROOT / "docs/diagnostics.md").read_text("utf-8"), re.MULTILINE
    )
    assert set(listed) == all_codes()


def test_every_code_has_the_descriptions_and_help_that_github_requires():
    """A new code needs a line in workbench/checking/codes.yaml."""
    codes = all_codes()
    assert set(YAML(typ="safe").load(ROOT / "workbench/checking/codes.yaml")) == codes
    log = sarif_log([Diagnostic(code, "Wrong.", SourceFile("a", "a").whole()) for code in codes])
    rules = log["runs"][0]["tool"]["driver"]["rules"]
    for key in ("shortDescription", "fullDescription", "help"):
        texts = {rule[key]["text"] for rule in rules}
        assert len(texts) == len(codes) and all(0 < len(text) <= 1000 for text in texts)
