"""Card files in CSV and XLSX, as people save them."""

import io
from datetime import datetime, time, timedelta
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from command_line import game_folder
from rulewright.dsl import ContentError, check_game, read_game_files
from rulewright.engine import Game
from rulewright.engine.match.saves import read_record, write_record

MANIFEST = """
players: 2
types: {colour: [red, dark_green]}
kinds:
  player: {fields: {score: number}}
  die:
  need: {part: yes, written: "{colour} {number}", fields: {colour: colour, number: number}}
  trial: {part: yes, fields: {needs: list of need, reward: steps}}
  enemy:
    starts_in: field
    active_in: [field]
    fields:
      cost: number
      rare: yes/no
      colour: {type: colour, default: red}
      rival: {type: enemy, default: none}
      trials: list of trial
zones: {field: {holds: enemy, seen_by: everyone}}
"""
RULES = """
phase game:
  for player in players: gain(player, 1)
  if sum(player.score for player in players) is 10: end game "Ten"
  end game "Other"
event gain(player, amount): player.score += amount
"""
CLEAN = 'name,copies,cost,text\nÉpée brûlée,2,3,"Frappe, déjà; encore.\nC’est très sûr."\nRat,,-1,Bites\n'
EXPECTED = [
    ("epee-brulee", "Épée brûlée", 2, 3, "Frappe, déjà; encore.\nC’est très sûr."),
    ("rat", "Rat", 1, -1, "Bites"),
]


@pytest.fixture
def load(tmp_path):
    def loaded(content, name="enemies.csv", more=""):
        folder = game_folder(tmp_path, RULES, MANIFEST + more)
        (folder / "cards" / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return check_game(read_game_files(folder))

    return loaded


def summary(game):
    cards = game.catalogue.cards.values()
    return [
        (c.id, c.name, c.copies, c.values["cost"], c.values["text"] and c.values["text"].text) for c in cards
    ]


def only_fault(load, *arguments):
    with pytest.raises(ContentError) as raised:
        load(*arguments)
    (fault,) = raised.value.diagnostics
    return fault


def workbook(rows, change=lambda sheet: None, title="Enemies"):
    book, saved = Workbook(), io.BytesIO()
    book.active.title = title
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(saved)
    return saved.getvalue()


def rewritten(content, old, new):
    """For what only other programs write."""
    saved = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as given, ZipFile(saved, "w", ZIP_DEFLATED) as made:
        assert any(old in given.read(name) for name in given.namelist())
        for name in given.namelist():
            made.writestr(name, given.read(name).replace(old, new))
    return saved.getvalue()


def separated(sign):
    return CLEAN.replace(", ", "\0").replace(",", sign).replace("\0", ", ")


SAVED_AS = {
    "clean": CLEAN,
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "a stated delimiter": "sep=|\n" + separated("|"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "other headings": CLEAN.replace("name,copies,cost,text", " Title ,QTY, Cost,Description"),
    "a title with a comma": "My cards, second try\n\n" + separated(";"),
    "blank rows and remarks": CLEAN.replace("Rat", ",,,\n\n# Vermin\nname,copies,cost,text\nRat"),
    "a count with a sign": CLEAN.replace("copies", "# of cards"),
    "headings in Russian": CLEAN.replace("name,copies", "Название,Кол-во"),
    "two tables alike": CLEAN.replace("Rat", "Subtotal,2,,\n\nVermin\nName,Copies,Cost,Text\nRat"),
    "a total with no label": CLEAN + ",2,2,\n",
    "a total with a longer label": CLEAN + "Total number of cards:,3,1.0,\n",
    "a total in German": CLEAN + "Gesamt,3,,\n",
    "a drawn line": CLEAN + "---,---,,\n",
    "totals": CLEAN + "Total,3,2,\n",
    "notes": CLEAN.replace("text\n", "text,Notes,#art\n").replace("Bites", "Bites,#N/A,rat.png"),
    "decimals and dashes": CLEAN.replace(",3,", ",3.0,").replace("-1", "−1"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_clean_files_cards(load, form):
    assert summary(load(SAVED_AS[form])) == EXPECTED


FAILED = ["#WERT!", "#¡VALOR!", "#¿NOMBRE?", "#ЗНАЧ!", "#ДЕЛ/0!", "#N/D", "#VÆRDI!", "#DÉL/0!", "Fehler:502"]
DATES = ["2-Jan", "Mar-10", "01. Feb", "02.янв", "1月2日"]
FAULTS = [
    ("name,cost\nRat,three", "shape", "B2", "whole number"),
    ('name,cost\nRat,"1,000"', "shape", "B2", "whole number"),
    ("name,cost\nRat,", "shape", "B2", "is empty"),
    ("name,cost\nRat,#N/A", "sheet", "B2", "formula failed"),
    ("name,cots\nRat,1\nBat,", "unknown-name", "B1", "Did you mean `cost`?"),
    ("name,text\nRat,a\nBat,b", "missing-field", "A1", "a column for `cost`"),
    ("name,cost,Cost\nRat,1,2", "duplicate", "C1", "Two columns"),
    ("id,cost\nrat,1\nrat,2", "duplicate", "A3", "twice"),
    ("name,cost\n,1", "sheet", "A2", "no name"),
    ("name,cost,text\nRat,1,Bite, then run\nBat,1,Fly, then bite", "sheet", "D2", "in quotes"),
    ("name,cost,colour\nRat,1,rde", "shape", "C2", "Did you mean `red`?"),
    ("name,cost,rival\nRat,1,Bta\nBat,1,", "unknown-name", "C2", "Did you mean `bat`?"),
    ("name,cost,effect\nRat,1,forbid gian", "unknown-name", "C2", "Did you mean `gain`?"),
    ("name,cost,trial 1 needs\nRat,1,red x", "shape", "C2", "whole number"),
    ("name,cost,trials\nRat,1,red 3", "sheet", "C2", "a column"),
    ("name,cost,trial 1 needs,trial 1 need 1\nRat,1,red 3,red 4", "duplicate", "D2", "given whole"),
    ("kind,name,cost\ndie,Six,4", "unknown-name", "C2", "blank"),
    ("kind,name,cost\nenmy,Rat,4", "unknown-name", "A2", "Did you mean `enemy`?"),
    ("Rat,1\nBat,2", "sheet", "A1", "Start it with a row such as"),
    ("name,cost\nRat,1\n\ncost,name\n2,Bat", "sheet", "A4", "two different tables"),
    ("name,cost\nRat,=B3*2", "sheet", "B2", "never calculated"),
    ("name,cost,Цена\nRat,1,2", "unknown-name", "C1", "columns: {Цена: name}"),
    *((f"name,cost,text\nRat,1,{shown}", "sheet", "C2", "formula failed") for shown in FAILED),
    *((f"name,cost,text\nRat,1,{shown}", "sheet", "C2", "for a date") for shown in DATES),
    ("name,cost,text\nRat,1,03:01:00 AM", "sheet", "C2", "for a time"),
    ("name,cost,text\nRat,1,######", "sheet", "C2", "could not show"),
    ("rate,sum\n1,2", "sheet", "A1", "enemies: none"),
]


@pytest.mark.parametrize(("text", "code", "cell", "words"), FAULTS)
def test_one_mistake_gives_one_fault_that_names_its_cell(load, text, code, cell, words):
    fault = only_fault(load, text)
    assert (fault.code, fault.as_json()["cell"]) == (code, cell)
    assert words in str(fault) and f"enemies.csv, cell {cell}" in str(fault)


def test_a_fault_in_a_cell_of_several_lines_is_underlined_on_its_line_of_the_file(load):
    fault = only_fault(load, 'name,cost,text,effect\nRat,1,"a\nb","after gain:\n  me.scroe += 1"')
    assert (fault.as_json()["line"], fault.as_json()["cell"]) == (4, "D2")
    assert "D2 │   me.scroe += 1\n     │      ^^^^^" in str(fault)


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        ('name,cost\n"Rat,1\nBat,2', "enemies.csv", "starts with a quote"),
        ("name,cost\nRat,1", "list.csv", "which kind"),
        ("name,cost\nRat,1", "enemies.xlsx", "not a workbook"),
        (workbook([]), "enemies.csv", "is a workbook"),
        ("", "enemies.ods", "Save it as .xlsx"),
        ("", "enemies.csv.txt", "Rename it"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_says_why(load, content, name, words):
    assert words in str(only_fault(load, content, name))


def test_cells_are_read_by_the_types_of_their_fields(load):
    rows = "Name,Cost,Rare,Colour,Rival,Trial 1 Needs,trials.1.reward,Trial 3 need 1 colour,trial 3 need 1 number\n"
    rows += 'Rat,+1,X,Dark Green,Ol’ Bat,"Red 3, dark_green 4","gain(me, 1)",red,6\nOl’ Bat,1 500,,,,,,,\n'
    bat, rat = load(rows).catalogue.cards.values()
    fields = ("cost", "rare", "colour", "rival")
    assert [rat.values[name] for name in fields] == [1, True, "dark_green", bat]
    assert [bat.values[name] for name in (*fields, "trials")] == [1500, False, "red", None, ()]
    needs = [
        [(n.values["colour"], n.values["number"]) for n in t.values["needs"]] for t in rat.values["trials"]
    ]
    assert needs == [[("red", 3), ("dark_green", 4)], [("red", 6)]]


def test_every_name_gives_an_id_of_its_own(load):
    game = load("name\nRat\nRat\nRat 2\n7 Up\nP1\nNo\n龍", "dice.csv")
    assert {*game.catalogue.cards} == {"rat", "rat-2", "rat-3", "die-7-up", "die-p1", "no", "long"}


def test_ids_do_not_depend_on_the_order_of_rows(load):
    names = ["火球", "Меч", "剑", "箭", "Strike+", "Strike", "🔥", "???", "Ærø", "سيف"]

    def ids(order):
        return {
            card.name: id_
            for id_, card in load("\n".join(["name", *order]), "dice.csv").catalogue.cards.items()
        }

    found = ids(names)
    assert found == ids(names[::-1]) and len(found) == len(names)
    assert [found[name] for name in ("火球", "Меч", "Strike", "Ærø")] == ["huo-qiu", "mech", "strike", "aero"]


def test_a_cell_names_the_very_card_among_some_with_like_names(load):
    cards = load("name,cost,rival\n剑,1,箭\n箭,2,剑\nRat,3,Rat+\nRat+,4,rat").catalogue.cards.values()
    assert {card.name: card.values["rival"].name for card in cards} == {
        "剑": "箭",
        "箭": "剑",
        "Rat": "Rat+",
        "Rat+": "Rat",
    }


@pytest.mark.parametrize("text", ["#1!", "#hashtag!", "May", "2-3", "1/2", "3:1", "= 2 gold", "10 Marks"])
def test_text_that_only_resembles_a_lost_value_is_kept(load, text):
    assert summary(load(f"name,cost,text\nRat,1,{text}"))[0][4] == text


def test_a_number_may_have_wide_digits_and_one_with_a_separator_is_asked_about(load):
    assert summary(load("name,cost\nRat,\uff11\uff12"))[0][3] == 12
    assert "`1200`" in only_fault(load, "name,cost\nRat,1.200", "enemies.csv").hint


def test_an_apostrophe_keeps_what_looks_like_a_date(load):
    assert summary(load("name,cost,text\nRat,1,'2-Jan"))[0][4] == "2-Jan"


@pytest.mark.parametrize(
    "text", ["Don’t stop – go", "Half is ½", "“Run”…", "Pay £2 × 3", "Наносит урон врагу"]
)
def test_a_short_list_from_excel_on_windows_reads_as_typed(load, text):
    content = f"name,cost,text\r\nRat,1,{text}\r\n".encode("cp1251" if "урон" in text else "cp1252")
    assert summary(load(content))[0][4] == text


@pytest.mark.parametrize(
    ("encoding", "name"), [("windows-1250", "Żółć"), ("shift_jis", "火の玉"), ("gbk", "火球")]
)
def test_a_named_encoding_is_for_files_that_are_not_unicode(load, encoding, name):
    for saved_as in (encoding, "utf-8", "utf-16"):
        content = f"name,cost\n{name},1\n".encode(saved_as)
        assert summary(load(content, more=f"spreadsheets: {{encoding: {encoding}}}"))[0][1] == name


def test_naming_the_encoding_reads_an_unchanged_file_anew(load):
    content = "name,cost\nŻółć,1\n".encode("cp1250")
    assert summary(load(content))[0][1] != "Żółć"
    assert summary(load(content, more="spreadsheets: {encoding: cp1250}"))[0][1] == "Żółć"
    assert "no encoding called `polish`" in str(
        only_fault(load, content, "enemies.csv", "spreadsheets: {encoding: polish}")
    )


def test_a_zero_is_no_result_in_a_workbook_that_asks_to_be_calculated(load):
    content = rewritten(workbook([["name", "cost"], ["Bat", "=2*3"], ["Rat", 0]]), b"<v />", b"<v>0</v>")
    assert "never calculated" in only_fault(load, content, "all.xlsx").message
    calculated = rewritten(content, b' fullCalcOnLoad="1"', b"")
    assert [card[3] for card in summary(load(calculated, "all.xlsx"))] == [0, 0]


def test_a_full_date_among_fractions_is_a_fault(load):
    content = workbook([["name", "cost", "text"], ["Bat", 1, datetime(2030, 1, 2)], ["Rat", 1, "0/4"]])
    assert "for a date" in only_fault(load, content, "all.xlsx").message


def test_one_kinds_field_is_no_second_id_to_the_others(tmp_path):
    folder = game_folder(
        tmp_path,
        'phase game: end game "Done"',
        "players: 2\nkinds: {die: {}, card: {fields: {cardid: text}}}",
    )
    (folder / "cards/all.csv").write_text("id,kind,CardID\nsix,die,\nrat,card,R1")
    cards = check_game(read_game_files(folder)).catalogue.cards
    assert (list(cards), cards["rat"].values["cardid"].text) == (["rat", "six"], "R1")


def test_settings_name_sheets_and_columns_and_keep_braces_as_text(load):
    more = "spreadsheets: {sheets: {List: enemy}, columns: {Цена: cost, Art: none}, plain_text: yes}"
    assert summary(load("name,Цена,Art,text\nRat,2,x,{T}: {", "list.csv", more)) == [
        ("rat", "Rat", 1, 2, "{T}: {")
    ]


def test_an_effect_in_a_workbook_plays_and_is_held_by_a_saved_match(load, tmp_path):
    rows = [["Name", "Qty", "Cost", "Effect"], ["Rat", 2, 0, "after gain(player):\n  player.score += 2"]]
    match = Game(load(workbook(rows), "all.xlsx")).start(seed=1)
    write_record(match.record(), tmp_path / "saved.json")
    (tmp_path / "cards/all.xlsx").unlink()
    reopened = check_game(read_record(tmp_path / "saved.json").revisions[-1].files)
    assert match.outcome.reason == Game(reopened).start(seed=1).outcome.reason == "Ten"


def formatted(format_):
    return lambda sheet: setattr(sheet["C2"], "number_format", format_)


@pytest.mark.parametrize(
    ("value", "format_", "text"),
    [
        (1.1, "0.00", "1.10"),
        (1, "+0;-0", "+1"),
        (7, "000", "007"),
        (0.5, "0%", "50%"),
        (1.25, "0", "1.25"),
        (time(2, 30), "h:mm", "2:30"),
        (datetime(2030, 1, 2), "d/m/yyyy", "2030-01-02"),
    ],
)
def test_a_number_in_a_text_field_reads_as_it_shows(load, value, format_, text):
    content = workbook([["name", "cost", "text"], ["Rat", 1, value]], formatted(format_))
    assert summary(load(content, "all.xlsx"))[0][4] == text


@pytest.mark.parametrize(
    ("value", "format_", "words"),
    [
        ("#N/A", "General", "#N/A"),
        ("=1+1", "General", "no stored result"),
        (datetime(2030, 1, 2), "d-mmm", "date"),
        (time(3, 1), "h:mm", "time"),
        (timedelta(hours=30, minutes=1), "[h]:mm:ss", "time"),
    ],
)
def test_a_cell_that_lost_its_value_is_a_fault_and_not_a_blank(load, value, format_, words):
    fault = only_fault(
        load, workbook([["name", "cost", "text"], ["Rat", 1, value]], formatted(format_)), "all.xlsx"
    )
    assert words in fault.message and "all.xlsx, sheet Enemies, cell C2" in str(fault)
    assert [fault.as_json()[key] for key in ("sheet", "cell", "line", "column")] == ["Enemies", "C2", 2, 3]


def test_stored_results_and_merged_cells_count_and_hidden_sheets_do_not(load):
    def change(sheet):
        sheet.merge_cells("B2:B3")
        sheet.parent.create_sheet("# Sums").append(["#REF!"])
        sheet.parent.create_sheet("Old").append(["junk"])
        sheet.parent["Old"].sheet_state = "hidden"

    content = workbook([["name", "cost"], ["Bat", "=2*3"], ["Rat"]], change)
    content = rewritten(content, b"<f>2*3</f><v />", b"<f>2*3</f><v>6</v>")
    assert [card[3] for card in summary(load(content, "all.xlsx"))] == [6, 6]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"<sheetData>", lambda: b"<sheetData>" + b" " * 100_000_000, "unpacks to over 100,000,000"),
        (b'<row r="2"', lambda: b'<row r="999999999"', "over 2,000,000 cells"),
        (b">Rat<", lambda: b">" + b"x" * 8_000_001 + b"<", "over 8,000,000 characters"),
        (b"<worksheet", lambda: b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "not a workbook"),
    ],
    ids=["bytes", "cells", "characters", "entities"],
)
def test_a_small_workbook_that_holds_too_much_is_refused(load, old, new, words):
    content = rewritten(workbook([["name", "cost"], ["Rat", 1]]), old, new())
    assert words in only_fault(load, content, "all.xlsx").message


@pytest.mark.parametrize(
    ("row", "count", "words"),
    [
        ("Rat,1\n", 20_001, "20,000 components"),
        ("," * 999 + "\n", 2001, "2,000,000 cells"),
        ("x,", 1001, "1,000 columns"),
        ("x", 140_000, "131,072"),
    ],
    ids=["rows", "cells", "columns", "characters"],
)
def test_a_text_file_that_holds_too_much_is_refused(load, row, count, words):
    fault = only_fault(load, "name,cost\n" + row * count)
    assert fault.code == "limit" and words in fault.message
