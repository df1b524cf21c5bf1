"""`export --to tts`, judged by reading back what it wrote."""

import json
from hashlib import sha256
from pathlib import Path

import pytest
from PIL import Image
from print_shop import design, export, make, saved_object

from command_line import game_folder
from rulewright.workbench.export.printing.tabletop import Atlas

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "own_export_receipts", "only_the_bundled_fonts")


def test_every_atlas_has_room_for_its_faces_and_the_hidden_card():
    for faces in range(1, 70):
        columns, rows = Atlas([design((10, 10))] * faces).shape
        assert 2 <= columns <= 10 and 2 <= rows <= 7 and faces < columns * rows


@pytest.mark.parametrize(("faces", "shapes"), [(69, [(10, 7)]), (70, [(10, 7), (2, 2)])])
def test_a_deck_takes_a_second_atlas_at_seventy_faces(faces, shapes):
    make({"id": "c", "each": {"cost": f"1 to {faces}"}, "copies": 2})
    export("tts", "--size", "mini")
    (deck,) = saved_object()
    assert [(atlas["NumWidth"], atlas["NumHeight"]) for atlas in deck["CustomDeck"].values()] == shapes
    assert deck["DeckIDs"] == sorted([*range(100, 169), 200][:faces] * 2)
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert max(side for path in Path("out").glob("*.png") for side in Image.open(path).size) == 4096


def test_a_cards_id_points_at_its_face_and_the_last_place_holds_the_back():
    make({"id": "a", "shade": "red"}, {"id": "b", "shade": "blue"})
    export("tts", "--url", "pictures")
    (deck,) = saved_object()
    atlas = deck["CustomDeck"]["1"]
    faces, back = (Image.open(atlas[key].replace("pictures/", "out/")) for key in ("FaceURL", "BackURL"))

    def colour_at(place):
        row, column = divmod(place, atlas["NumWidth"])
        return faces.getpixel((column * 750 + 9, row * 1050 + 9))

    a, b = (colour_at(card["CardID"] % 100) for card in deck["ContainedObjects"])
    assert a[0] > a[2] and b[2] > b[0]
    assert colour_at(atlas["NumWidth"] * atlas["NumHeight"] - 1) == back.getpixel((9, 9))


def test_pictures_are_named_by_content():
    def address(cost):
        make({"id": "a", "cost": cost})
        export("tts", "--size", "mini")
        (card,) = saved_object()
        assert card["Name"] == "Card"
        return card["CustomDeck"]["1"]["FaceURL"]

    first = address(1)
    assert first != address(2) and first == address(1)
    picture = Path("out", first.rpartition("/")[2])
    assert first.startswith("file:///") and sha256(picture.read_bytes()).hexdigest().startswith(picture.stem)


def test_boards_tokens_and_dice_reach_the_simulator():
    export("tts", game="tic-tac-toe")
    board, bag = json.loads(Path("out/tic-tac-toe.json").read_text())["ObjectStates"]
    assert board["Name"] == "Custom_Tile"
    assert [token["Nickname"] for token in bag["ContainedObjects"]] == [*"XXXXXOOOOO"]
    export("tts", game="pig")
    assert [one["Name"] for one in json.loads(Path("out/pig.json").read_text())["ObjectStates"]] == ["Die_6"]


def dice_for(steps, more, cards=""):
    rules = f'phase game:\n  {steps}\n  end game "Over"'
    game_folder(Path("game"), rules, "players: 2\noptions: {top: {default: 12}}\n" + more, cards)
    return export("tts", "--set", "top=8")


def dice_saved():
    return [die["Name"] for one in saved_object() for die in one.get("ContainedObjects", [one])]


def test_a_die_has_the_sides_that_its_name_gives():
    names = ["d4", "Old D6", "2d8", "10-sided die", "d12", "Attack d20", "Mod4 die", "d100"]
    tokens = [{"name": name, "as": "die"} for name in names]
    told = dice_for("let n = random(1 to 6)", f"print: {{tokens: {json.dumps(tokens)}}}")
    assert dice_saved() == ["Die_4", "Die_6", "Die_8", "Die_10", "Die_12", "Die_20", "Die_6"]
    assert "You also need: d100." in told


@pytest.mark.parametrize(
    ("roll", "expected"),
    [
        ("random(1 to 20) + 2", ["Die_20"] * 2),
        ("random(0 to 9)", ["Die_10"] * 2),
        ("random(1 to top)", ["Die_8"] * 2),
        ("random(1 to die.most)", ["Die_4", "Die_12"]),
    ],
)
def test_a_die_has_the_sides_that_the_rules_roll_for_it(roll, expected):
    kinds = "kinds: {die: {starts_in: cup, fields: {face: {type: number, default: 0}, most: number}}}"
    more = f"{kinds}\nzones: {{cup: {{holds: die, seen_by: everyone}}}}\ntable: {{dice: [die]}}"
    steps = f"for die in cup: die.face = {roll}\n  let other = random(1 to 6)"
    dice_for(steps, more, "die: [{id: small, most: 4}, {id: large, most: 12}]")
    assert dice_saved() == expected


def test_a_plain_die_is_the_one_that_the_game_rolls_and_is_never_guessed():
    plain = "print: {tokens: [{name: Die, as: die}]}"
    assert "Attack d20" in dice_for("let n = random(1 to 20) + random(1 to 6)", plain)
    assert not Path("out").exists()
    dice_for("let n = random(1 to 20) + random(1 to 3)", plain)
    assert dice_saved() == ["Die_20"]
