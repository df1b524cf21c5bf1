"""`export --to csv|json`, `new --from` a card list, and what a stranger's game may read."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from openpyxl import Workbook

from command_line import game_folder, run, run_json
from rulewright.workbench.games import bundled_games

START = 'phase game: end game "Done"'
MANIFEST = """
players: 2
kinds: {card: {starts_in: deck, active_in: [deck], fields: {cost: {type: number, default: 1}}}}
zones: {deck: {holds: card, seen_by: everyone}}
"""
RISKY = ["=1+2", "+1 card", "-2", "@home", "'=quoted", "'Tis", "#N/A", 'a;=b,"c"\\', "Épée\n龍"]

pytestmark = pytest.mark.usefixtures("own_export_receipts")


def cards_of(game, *more):
    result = run("export", game, "--to", "json", *more)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["cards"]


def through_csv(game, copy):
    shutil.copytree(game, copy, ignore=shutil.ignore_patterns("cards"))
    assert run("export", game, "--to", "csv", "--out", copy / "cards/all.csv").exit_code == 0
    return copy


@pytest.mark.parametrize("name", bundled_games())
def test_exported_csv_reads_back_as_the_same_cards(name, tmp_path):
    assert cards_of(through_csv(bundled_games()[name], tmp_path / "copy")) == cards_of(name)


def test_a_cards_own_start_is_exported_and_reads_back(tmp_path):
    harbour = Path(__file__).parents[1] / "cookbook"
    cards = {card["id"]: card for card in cards_of(through_csv(harbour, tmp_path / "copy"))}
    assert list(cards.values()) == cards_of(harbour)
    assert [cards[id_].get("starts_in") for id_ in ("penny", "crown", "bosun")] == ["deck", "supply", None]
    assert cards["penny"]["copies"] == 7 * 4
    assert "starts_in: supply" in run("describe", harbour, "crown").stdout


def test_json_has_series_defaults_and_house_rules_applied(tmp_path):
    cards = "card: [{id: a, each: {cost: 2 to 3}}, {id: b, copies: 4, text: Hello}]"
    game_folder(tmp_path, START, MANIFEST, cards, {"lean": "remove: [a-2]"})
    shared = {"kind": "card", "effect": ""}
    assert cards_of(tmp_path, "--with", "lean") == [
        {"id": "a-3", "name": "A 3", "copies": 1, "text": "", "cost": 3, **shared},
        {"id": "b", "name": "B", "copies": 4, "text": "Hello", "cost": 1, **shared},
    ]


def test_text_that_looks_like_a_formula_stays_text_and_reads_back(tmp_path):
    cards = [{"id": f"c{n}", "name": text, "text": text, "cost": -1} for n, text in enumerate(RISKY)]
    game = game_folder(tmp_path / "game", START, MANIFEST, json.dumps({"card": cards}))
    copy = through_csv(game, tmp_path / "copy")
    rows = list(csv.DictReader(io.StringIO((copy / "cards/all.csv").read_text("utf-8-sig"))))
    assert {row[key][0] for row in rows for key in ("name", "text")}.isdisjoint("=+-@")
    assert [(card["name"], card["text"], card["cost"]) for card in cards_of(copy)] == [
        (t, t, -1) for t in RISKY
    ]


def test_export_replaces_its_own_file_but_not_one_that_was_edited(tmp_path):
    out = tmp_path / "cards.csv"
    assert [run("export", game, "--to", "csv", "--out", out).exit_code for game in ("hearts", "pig")] == [
        0,
        0,
    ]
    out.write_text("my own work")
    assert run("export", "pig", "--to", "csv", "--out", out).exit_code == 2
    assert out.read_text() == "my own work"


def test_new_infers_fields_and_needs_no_rules(tmp_path):
    listed = tmp_path / "my list.csv"
    listed.write_text(
        "Deck, v2\nName;Qty;Cost;Rare;Code;Kind;Effect;Сила\nRat;3;;yes;007;Al;{T}: bite;2\nBat;;2;no;12;;;X\n",
        "utf-8",
    )
    assert (
        "`Сила` is text, since `X` is not a whole number"
        in run("new", tmp_path / "game", "--from", listed).stdout
    )
    assert run_json("check", tmp_path / "game", "--strict")["diagnostics"] == []
    keys = ("id", "copies", "cost", "rare", "code", "printed_kind", "text", "sila")
    assert [[card[key] for key in keys] for card in cards_of(tmp_path / "game")] == [
        ["bat", 1, 2, False, "12", "", "", "X"],
        ["rat", 3, 0, True, "007", "Al", "{T}: bite", "2"],
    ]
    assert (tmp_path / "game/cards/my list.csv").read_bytes() == listed.read_bytes()


def test_new_makes_a_kind_of_each_sheet_of_cards(tmp_path):
    book = Workbook()
    sheets = {
        "Enemies": [["Name", "Level"], ["Rat", 1]],
        "Players": [["Name"], ["Rat"]],
        "Sums": [["Rate"], [1.5]],
    }
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "all.xlsx")
    assert (
        "`Sums` is left out, as it seems to hold no cards"
        in run("new", tmp_path / "game", "--from", tmp_path / "all.xlsx").stdout
    )
    assert [(c["kind"], c["id"]) for c in cards_of(tmp_path / "game")] == [
        ("enemy", "rat"),
        ("card", "rat-2"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "code", "words"),
    [
        ("a.csv", "Name,Qty\nRat,#REF!", 1, "a.csv, cell B2"),
        ("a.csv", "Name", 2, "no cards"),
        ("a.doc", "", 2, "CSV"),
    ],
)
def test_new_writes_nothing_for_a_list_that_is_at_fault(tmp_path, name, text, code, words):
    (tmp_path / name).write_text(text)
    result = run("new", tmp_path / "game", "--from", tmp_path / name)
    assert result.exit_code == code and words in result.output and not (tmp_path / "game").exists()


def test_sim_names_the_cards_that_have_text_but_no_effect(tmp_path):
    cards = """card:
    - {id: idea, text: Steal a card.}
    - {id: bare}
    - {id: cut, text: Steal two., copies: 0}
    - {id: priced, text: "Costs {cost}."}
    - {id: named, text: The rules know me.}
    - {id: scripted, text: No pings., effect: forbid ping}"""
    cards += "\naid: [{id: summary, text: Take turns.}]"
    manifest = MANIFEST.replace("kinds: {", "kinds: {aid: {}, ")
    game_folder(tmp_path, f"{START}\nevent ping: named.cost += 1", manifest, cards)
    assert run_json("sim", tmp_path, "--games", 2)["not_simulated"] == ["idea"]
    assert (
        "Not simulated, as they have text but no effect: idea." in run("sim", tmp_path, "--games", 2).stdout
    )


@pytest.mark.parametrize(
    "link", ["game.yaml", "cards/a.csv", "cards/more", "rules", "house-rules/a.yaml", "scenarios/a.yaml"]
)
def test_a_link_out_of_the_games_folder_is_not_read(tmp_path, link):
    game, private = game_folder(tmp_path / "game", START), tmp_path / "private"
    private.mkdir()
    (private / "a.yaml").write_text("hush: hush")
    (game / link).parent.mkdir(exist_ok=True)
    if (game / link).exists():
        (game / link).rename(tmp_path / "moved")
    (game / link).symlink_to(private / "a.yaml" if "." in link else private)
    for result in (run("check", game), run("new", tmp_path / "copy", "--from", game)):
        assert result.exit_code == 1 and "leads outside" in result.output and "hush" not in result.output


def test_links_inside_a_game_and_to_a_game_are_followed(tmp_path):
    game = game_folder(tmp_path / "game", START, MANIFEST)
    (game / "list.csv").write_text("name\nRat")
    (game / "cards/a.csv").symlink_to("../list.csv")
    (game / "cards/loop").symlink_to("..")
    (tmp_path / "link").symlink_to(game)
    assert run("new", tmp_path / "copy", "--from", tmp_path / "link").exit_code == 0
    assert [card["id"] for folder in ("link", "copy") for card in cards_of(tmp_path / folder)] == [
        "rat",
        "rat",
    ]


def test_a_scenario_cannot_name_a_house_rule_by_its_path(tmp_path):
    game, private = game_folder(tmp_path / "game", START), tmp_path / "private.yaml"
    private.write_text("hush: hush")
    (game / "scenarios").mkdir()
    (game / "scenarios/a.yaml").write_text(f"- {{name: A, with: [{private}], steps: [{{expect: 1 is 1}}]}}")
    result = run("check", game)
    assert "There is no house rule called" in result.output and "hush" not in result.output
