import re
import shlex
from pathlib import Path

import pytest

from command_line import game_folder, run, run_json
from rulewright.workbench.games import bundled_games

RULES = 'phase game: end game "Done"'


def contents(folder):
    """Without the schemas, modelines and workflow, which test_tooling.py covers."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path: re.sub(rb"\A# yaml-language-server: .*\n", b"", (folder / path).read_bytes())
        for path in paths
        if path.parts[0] not in (".rulewright", ".github", ".gitattributes")
    }


pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.mark.parametrize("name", ["mine", "games/my first game", "-dashed"])
def test_the_commands_that_it_suggests_work(name):
    lines = run("new", "--", name).stdout.splitlines()
    commands = [shlex.split(line)[1:] for line in lines if line.strip().startswith("rulewright ")]
    assert [command[0] for command in commands] == ["play", "check", "test", "sim", "sim"]
    assert commands[-1][-2] == "--with"
    for command in commands:
        extra = {"play": ["--seats", "guided,guided"], "sim": ["--games", 20]}.get(command[0], [])
        result = run(*command, *extra)
        assert result.exit_code == 0, result.output


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("bot", ["random", "guided"])
@pytest.mark.parametrize("house_rules", [(), ("--with", "lucky-ones")])
def test_the_starter_always_finishes_and_any_seat_can_win(players, bot, house_rules):
    run("new", "mine")
    found = run_json("sim", "mine", "--games", 200, "--players", players, "--bot", bot, *house_rules)
    assert found["unfinished"] == 0
    assert min(found["wins"]) > 0


@pytest.mark.parametrize("name", bundled_games())
def test_a_copy_of_a_bundled_game_is_exact(name):
    assert run("new", "mine", "--from", name).exit_code == 0
    assert contents(Path("mine")) == contents(bundled_games()[name])


def test_a_copy_of_a_read_only_game_is_writable():
    original = game_folder(Path("original"), RULES)
    for path in (*original.rglob("*"), original):
        path.chmod(0o555)
    assert run("new", "mine", "--from", original).exit_code == 0
    assert contents(Path("mine")) == contents(original)
    assert all(path.stat().st_mode & 0o200 for path in (Path("mine"), *Path("mine").rglob("*")))


def test_a_copy_can_go_inside_its_original():
    before = contents(game_folder(Path("original"), RULES))
    assert run("new", "original/variant", "--from", "original").exit_code == 0
    assert contents(Path("original/variant")) == before


def test_version_control_is_neither_copied_nor_in_the_way():
    before = contents(game_folder(Path("original"), RULES))
    for name in ("original", "mine"):
        Path(name, ".git").mkdir(parents=True)
        Path(name, ".git/HEAD").write_text(name)
    assert run("new", "mine", "--from", "original").exit_code == 0
    assert contents(Path("mine")) == before | {Path(".git/HEAD"): b"mine"}


def test_an_empty_folder_will_do():
    assert run("new", ".").exit_code == 0
    assert run("check", ".").exit_code == 0


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["taken"], "taken is not empty"),
        (["taken/notes.txt"], "is a file"),
        (["taken/notes.txt/mine"], "Cannot make a game in taken/notes.txt/mine"),
        (["fresh/" + "x" * 300], "Cannot make a game"),
        (["mine", "--from", "heart"], "Did you mean `hearts`?"),
        (["mine", "--from", "taken"], "has no game.yaml"),
    ],
)
def test_a_refusal_changes_nothing(words, complaint):
    Path("taken").mkdir()
    Path("taken/notes.txt").write_text("Ideas")
    result = run("new", *words)
    assert result.exit_code == 2
    assert complaint in result.stderr
    assert sorted(Path().rglob("*")) == [Path("taken"), Path("taken/notes.txt")]
    assert Path("taken/notes.txt").read_text() == "Ideas"


def test_a_missing_card_list_is_not_taken_for_a_game():
    result = run("new", "mine", "--from", "cards.csv")
    assert result.exit_code == 2 and "no file called `cards.csv`" in result.output
