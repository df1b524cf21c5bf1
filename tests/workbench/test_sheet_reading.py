"""What `new --from` and `check` make of an untidy card list, and what they say of it."""

import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from command_line import game_folder, run

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

START = 'phase game: end game "Done"'
MANIFEST = "players: 2\nkinds: {card: {fields: {cost: {type: number, default: 0}}}}"
LIST = "Name,Qty,Cost\nSword,2,1\nShield,3,2\n"


def imported(text, *options, encoding="utf-8"):
    Path("list.csv").write_text(text, encoding)
    return run("new", "game", "--from", "list.csv", *options)


def cards(*keys):
    found = json.loads(run("export", "game", "--to", "json").stdout)["cards"]
    return [tuple(card[key] for key in keys) for card in found]


def diagnostics():
    return [
        (found["severity"], found["message"])
        for found in json.loads(run("check", "game", "--format", "json").stdout)["diagnostics"]
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("My deck,v2\n\n" + LIST, "Row 1 (`My deck, v2`) is skipped, as it is above the headings"),
        (LIST + "Total cards,5,", "Row 4 (`Total cards, 5`) is skipped, as it holds totals"),
        (LIST + ",5,", "Row 4 (`5`) is skipped, as it holds totals"),
        (LIST + "Weapons Total,5,3\nGrand Total,5,3", "Row 4 (`Weapons Total, 5, 3`) is skipped"),
        (LIST.replace("Sword", "Total,5,\nSword"), "Row 2 (`Total, 5`) is skipped"),
        (LIST + "Total,5,3\nAverage,2,1", "Row 5 (`Average, 2, 1`) is skipped"),
        (LIST + "Sum,5,", "Row 4 (`Sum, 5`) is skipped"),
        (
            LIST.replace("Shield", "\nArmour\nName,Qty,Cost\nShield"),
            "Row 4 (`Armour`) is skipped, as it is a title",
        ),
        (LIST.replace("Cost", "Cost,Notes") + ",,,Ask Al", "Row 4 (`Ask Al`) is skipped"),
    ],
    ids=range(9),
)
def test_a_row_that_is_no_card_is_skipped_and_named_on_import_and_by_check(text, said):
    assert said in imported(text).output
    assert cards("id", "copies", "cost") == [("shield", 3, 2), ("sword", 2, 1)]
    assert any(severity == "note" and said in message for severity, message in diagnostics())


@pytest.mark.parametrize(
    "row", ["Total War,1,4", "Sum,1,1", "Bow,5,4", "Count,1,1", "All In,5,1", "\nTitle,1,1"]
)
def test_a_card_that_only_resembles_a_total_or_a_heading_is_kept(row):
    assert imported(LIST + row).exit_code == 0
    assert len(cards("id")) == 3


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Sword,3,2\nShield,1,4", "no headings: row 1"),
        ("Sword,3\nShield,1\nWand,4,Glows", "no headings: row 1"),
        ("Sword,3\nCount,1\nWand,4", "no headings"),
        ("Sword,Sharp\nShield,Blocks", "whether row 1 holds headings or a card"),
        (LIST + "Total War,5,9", "whether row 4 is a card or holds totals"),
        (LIST + "Yhteensä,5,", "whether row 4 is a card or holds totals"),
        ("Type,Qty\nSword,2\nShield,3\n,4", "whether row 4 is a card or holds totals"),
        (LIST + "\nResource,Rate\nWood,2", "Rows 1 and 5 both"),
        (LIST + "Name,Cost,Qty\nBow,1,2", "Rows 1 and 4 both"),
        ("Name,Level\nRat,1\nBat,2\n\n" + LIST, "Rows 1 and 5 both"),
        ("Name,Qty,,Resource,Rate\nSword,2,,Wood,1\nShield,3,,,", "second table"),
        ("Name,Qty,,Name,Qty\nSword,2,,Bow,1", "second table"),
    ],
    ids=range(12),
)
def test_a_list_with_two_readings_is_refused_with_the_cause(text, said):
    result = imported(text)
    assert result.exit_code == 1 and said in result.output and not Path("game").exists()


def test_an_id_settles_that_a_row_is_a_card():
    assert imported("Name,Qty,Cost,Id\nSword,2,1\nShield,3,2\nTotal War,5,9,war").exit_code == 0
    assert cards("id") == [("shield",), ("sword",), ("war",)]


def test_headings_with_signs_and_without_spaces():
    said = imported("Deck\nCardID,CardName,# of cards,# of dice,#art\ns1,Sword,4,2,a.png").output
    assert cards("id", "name", "copies", "number_of_dice") == [("s1", "Sword", 4, 2)]
    assert "Row 2 holds the headings" in said and "`#art` is left out" in said and "`Deck`" in said


def test_columns_in_another_script_keep_their_names_and_can_be_given_a_meaning():
    options = ("--column", "Карта=name", "--column", "Штук=copies", "--column", "Автор=none")
    assert imported("Карта,Штук,Цена,Автор\nЩит,4,3,Я", *options).exit_code == 0
    assert cards("id", "name", "copies", "tsena") == [("shchit", "Щит", 4, 3)]
    assert "tsena: {type: number, label: Цена}" in Path("game/game.yaml").read_text("utf-8")


def test_a_column_that_is_not_there_is_refused():
    result = imported(LIST, "--column", "Cots=none")
    assert result.exit_code == 2 and "Did you mean `Cost`?" in result.output


def test_an_encoding_that_is_not_unicode_is_shown():
    assert "Windows-1250" in imported("Name\nŻółć\n", "--encoding", "cp1250", encoding="cp1250").output
    assert cards("name") == [("Żółć",)]
    ((severity, message),) = diagnostics()
    assert severity == "note" and "Windows-1250, as in `Żółć`" in message


def test_a_fault_tells_of_the_encoding_that_may_have_caused_it():
    result = imported("名称,描述\n火球,造成伤害\n", encoding="gbk")
    assert result.exit_code == 1 and "is read as Windows-125" in result.output
    game_folder(Path("game"), START, MANIFEST).joinpath("cards/a.csv").write_bytes(
        Path("list.csv").read_bytes()
    )
    assert "is read as Windows-125" in run("check", "game").output


def test_what_a_workbook_hides_is_named():
    book = Workbook()
    for row in (["Name", "Qty", "Cost"], ["Sword", 2, 3], ["Cut", 5, 1]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["C"].hidden = True
    book.create_sheet("Old").sheet_state = "hidden"
    book.save("all.xlsx")
    for result in (run("new", "game", "--from", "all.xlsx"), run("check", "game")):
        for said in ("hidden row 3 (`Cut, 5, 1`)", "column `Cost` is hidden", "sheet `Old` is hidden"):
            assert said in result.output
    assert cards("id", "cost") == [("cut", 1), ("sword", 3)]


def test_a_house_rule_that_relies_on_the_order_of_rows_is_warned_of():
    game = game_folder(Path("game"), START, MANIFEST, "", {"dear": "change: {rat-2: {cost: 9}}"})
    (game / "cards/a.csv").write_text("Name,Cost\nRat,1\nRat,2")
    assert (
        "warning",
        "A house rule names `rat-2`, which will be another card if the rows are sorted.",
    ) in diagnostics()


@pytest.mark.parametrize(
    ("path", "severities"),
    [
        ("cards/deck.json", ["warning"]),
        ("cards/old/deck.txt", ["warning"]),
        ("rules/turns.rule", ["warning"]),
        ("rules/more.yaml", ["warning"]),
        ("house_rules/fast.yaml", ["warning"]),
        ("scenarios/first.json", ["warning"]),
        ("turns.rules", ["warning"]),
        ("deck.csv", ["note"]),
        ("cards/README.md", ["note"]),
        ("cards/Thumbs.db", []),
        ("cards/~$deck.xlsx", []),
        ("notes/deck.json", []),
    ],
)
def test_check_names_files_that_it_does_not_read(path, severities):
    stray = game_folder(Path("game"), START, MANIFEST) / path
    stray.parent.mkdir(exist_ok=True, parents=True)
    stray.write_text("x")
    assert [severity for severity, message in diagnostics() if stray.name in message] == severities
    assert run("check", "game", "--strict").exit_code == ("warning" in severities)
