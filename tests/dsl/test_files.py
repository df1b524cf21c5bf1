"""Files as people save, type and arrange them."""

import pytest

from rulewright.dsl import ContentError, GameFiles, check_game, read_game_files
from rulewright.dsl.source import SourceFile
from rulewright.engine import Game
from rulewright.workbench.games import bundled_games
from support import HEADER, tiny_files

START = 'phase game: end game "Done"'
CARDS = "players: 2\nkinds: {card: {fields: {cost: {type: number, default: 0}, rare: yes/no}}}"


def card(fields):
    game = check_game(
        tiny_files(START, CARDS, f"card:\n- &first {{id: a, cost: 4, rare: yes}}\n- id: b\n  {fields}")
    )
    return game.catalogue.cards["b"]


@pytest.mark.parametrize("text", ["+1", "1.10", "007", "No", "1e3", "12:30", "2024-01-02", "Épée 🗡️", "“Run”"])
def test_text_stays_as_it_was_typed(text):
    assert card(f"name: {text}").name == text
    assert card(f"text: {text}").values["text"].text == text


@pytest.mark.parametrize(("text", "number"), [("+1", 1), ("-2", -2), ("010", 10), ("3  # or 4", 3)])
def test_numbers_are_decimal(text, number):
    assert card(f"cost: {text}").values["cost"] == number


def test_a_cards_own_fields_win_over_merged_ones():
    values = card("cost: 1\n  <<: *first").values
    assert (values["cost"], values["rare"]) == (1, True)


@pytest.mark.parametrize(("encoding", "place"), [("cp1252", (4, 10)), ("utf-16", (1, 1))])
def test_another_encoding_is_named_at_its_first_bad_byte(encoding, place, tmp_path):
    (tmp_path / "game.yaml").write_text(HEADER + "players: 2\ntext: Café\n", encoding)
    with pytest.raises(ContentError) as raised:
        read_game_files(tmp_path)
    (fault,) = raised.value.diagnostics
    assert (fault.span.line, fault.span.column) == place and "UTF-8" in fault.hint


@pytest.mark.parametrize(
    "path",
    ["rules/more.rules.txt", "cards/more.yaml.txt", "scenarios/more.yaml.txt", "house-rules/more.yaml.txt"],
)
def test_a_file_that_an_editor_gave_a_second_ending_is_not_silently_left_out(path, tmp_path):
    (tmp_path / "game.yaml").write_text(HEADER + "players: 2\n")
    (tmp_path / path).parent.mkdir()
    (tmp_path / path).write_text("")
    with pytest.raises(ContentError, match=f"Rename it to `{(tmp_path / path).stem}`"):
        read_game_files(tmp_path)


def test_control_codes_in_a_fault_are_not_passed_to_the_terminal():
    with pytest.raises(ContentError) as raised:
        check_game(tiny_files('phase game: say "\x1b[2J"; oops'))
    assert "[2J" in str(raised.value) and "\x1b" not in str(raised.value)


def first_moves(files):
    match = Game(check_game(files)).start(seed=5)
    offered = []
    while not match.outcome and len(offered) < 40:
        offered.append([option.label for option in match.options()])
        match.choose(match.suggest("guided"))
    return offered, match.whole_log(), match.position()


@pytest.mark.parametrize("name", bundled_games())
def test_the_names_and_order_of_files_change_nothing(name):
    files = read_game_files(bundled_games()[name])
    renamed = {path: file for path, file in files.own.items() if not path.startswith(("cards/", "rules/"))}
    for folder in ("cards", "rules"):
        for number, file in enumerate(reversed(files.under(folder))):
            path = f"{folder}/{number:03}.{file.path.rpartition('.')[2]}"
            renamed[path] = SourceFile(path, file.text)
    assert first_moves(GameFiles(renamed, {})) == first_moves(files)
