"""Deck lists, from their files to the matchup table."""

import csv
import io
import json

import pytest

from command_line import run
from rulewright.engine import ContentError, load_game, load_match
from rulewright.engine.bots.learned.bot import fingerprints
from rulewright.workbench.play.in_force import changed_options, house_rules_of
from rulewright.workbench.play.web.live_game import LiveGame

MANIFEST = """\
format: 1
name: Tiny
players: 2
types: {colour: [red, blue, green]}
kinds:
  card:
    fields:
      power: {type: number, default: 0}
      colour: {type: colour, default: none}
      limit: {type: number, default: 4}
zones:
  deck: {holds: card, per: player, seen_by: nobody}
decks: {zone: deck, %s}
"""
# The deck with the most power wins, and so every matchup is certain.
RULES = """\
value might(player) = sum(card.power for card in player.deck)
phase game:
  start_player chooses n from [1, 2]
  end game "Done" won by [player for player in players where might(player) >= might(next_player(player))]
"""
CARDS = """\
Name,Power,Colour,Limit,Copies
Spark,1,red,,
Éclair d'Or,2,blue,,
Room 101,3,green,1,
Rat,0,,,0
"""


def write_game(folder, decks, rules="", cards=CARDS):
    files = {"game.yaml": MANIFEST % rules, "rules/game.rules": RULES, "cards/cards.csv": cards}
    for path, text in (files | {f"decks/{name}.txt": text for name, text in decks.items()}).items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def decks_of(folder, *house_rules):
    decks = load_game(folder, house_rules).checked.catalogue.decks
    return {name: {card.id: count for card, count in deck.items()} for name, deck in decks.items()}


@pytest.mark.parametrize(
    "text",
    [
        "4 Spark\n1 Éclair d'Or\n1 Room 101",
        "\ufeff# Fast\r\n\r\n4x SPARK  // the best\r\n  eclair d’or\r\nroom 101\r\n",
        "Spells:\nSpark x4\nÉclair d'Or (1)\nRoom 101 x 1",
        "- 2 × Sparks\n- 2\tspark\n- 1, eclair-dor\n- room_101\n\nSideboard (15)\n3 Anything",
        "Spark 4\n1xÉclair d'Or\nRoom 101: 1\n0 Rat",
        "Deck\n-----\n4 Spark\nÉclair d'Or\nRoom 101\nTotal: 6\nSB: 2 Spark\n// Sideboard\n1 Spark",
        "Side deck:\n1 Spark\nMain (6)\n# maybe\n4 Spark\n# Sideboard to come\nÉclair d'Or\nRoom 101\n6 cards",
        "Burn it all\n\n4 Spark (M21) 159\n1 Éclair d'Or (znr) 7a *F*\n1 Room 101 (PLST) ZNR-12",
        "Red Rush\n4 [M21] Spark\nÉclair d'Or [2X2:17]\nRoom 101 (DOM) x1",
        "Burn - 6 cards\nCreatures (5)\n4 Spark SVI 62\n1 Éclair d'Or\n\nPlaces: 1\n1 Room 101",
        "Reds (4)\nSpark (4)\nOther:\nÉclair d'Or (1)\nGreen\nRoom 101 (1)",
        "\uff14　Spark\n\uff11　Éclair d'Or\nRoom 101 ×\uff11",
        "== Cheap ==\n4 Spark\n[Dear]\n2 Cards\n1 Éclair d'Or\n1 Room 101",
    ],
)
def test_a_list_is_read_as_people_type_it(tmp_path, text):
    assert decks_of(write_game(tmp_path, {"Red Rush": text})) == {
        "red_rush": {"spark": 4, "eclair-dor": 1, "room-101": 1}
    }


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_list_is_read_as_notepad_saves_it(tmp_path, encoding):
    (write_game(tmp_path, {"mine": ""}) / "decks/mine.txt").write_text("2 Éclair d’Or", encoding=encoding)
    assert decks_of(tmp_path) == {"mine": {"eclair-dor": 2}}


def test_a_list_in_another_encoding_says_how_it_was_read_until_that_is_named(tmp_path):
    write_game(tmp_path, {"plain": "Żółć"}, cards="Name\nŻółć\n")
    (mine := tmp_path / "mine.txt").write_text("2 Żółć", encoding="cp1250")
    with pytest.raises(ContentError, match="not Unicode, and is read as Windows-125"):
        decks_of(tmp_path, mine)
    (tmp_path / "game.yaml").write_text(MANIFEST % "" + "spreadsheets: {encoding: cp1250}")
    assert decks_of(tmp_path, mine)["mine"] == {"zolc": 2}


def test_decks_can_be_columns_and_are_exported_as_such(tmp_path):
    cards = "Name,Power,In Fast,Slow deck\nSpark,1,3,\nBoulder,2,1,2\n"
    write_game(tmp_path, {"mine": "Boulder"}, "columns: [fast, slow]", cards)
    wanted = {"fast": {"spark": 3, "boulder": 1}, "slow": {"boulder": 2}, "mine": {"boulder": 1}}
    assert decks_of(tmp_path) == wanted
    run("export", tmp_path, "--to", "csv", "--out", tmp_path / "again.csv")
    (tmp_path / "again.csv").replace(tmp_path / "cards/cards.csv")
    assert decks_of(tmp_path) == wanted


@pytest.mark.parametrize(
    ("text", "rules", "place", "said"),
    [
        ("2 Spark\n2 Sparc", "", "Sparc", "Did you mean `Spark`?"),
        ("2 Spark\nCreatures\n2 Spark", "", "Creatures", "End a heading with `:`"),
        ("Sparc\n2 Spark", "", "Sparc", "Did you mean `Spark`? If this line is the deck's title"),
        ("Burn\nSpark", "", "Burn", "the deck's title"),
        ("Spark\n\n2 Spark", "", "Spark", "title, or one more card"),
        ("Creatures (3)\n2 Spark", "", "Creatures", "it has 2 cards under it"),
        ("Sparc (2)\n2 Spark", "", "Sparc", "Did you mean `Spark`?"),
        ("Wolf (2)\nSpark (2)", "", "Wolf", "no card called"),
        ("Wolf x2\n2 Spark", "", "Wolf", "no card called"),
        ("2 Sparc (M21) 159", "", "Sparc", "Did you mean `Spark`?"),
        ("2 Spark (Upgraded)", "", "Spark (Upgraded)", "no card called"),
        ("Spark (M21) 4", "", "Spark (M21)", "Start the line with the count"),
        ("# Nothing yet", "", "", "has no cards"),
        ("2 Spark", "size: 3 to 5", "", "has 2 cards, and should have 3 to 5"),
        ("2 Spark\nSpark", "most_copies: 2", "Spark", "has 3 of Spark, and may have at most 2"),
        ("4 Spark\n2 Room 101", "most_copies: limit", "2 Room 101", "may have at most 1"),
        ("Spark\nRoom 101", "most_different: {colour: 1}", "Room 101", "mixes `green` and `red`"),
        ("4 Spark\nRoom 101", "totals: {power: 0 to 6}", "", "total `power` of 7"),
        ("2 Rat", "", "2 Rat", "no `copies`"),
    ],
)
def test_a_faulty_list_is_refused_at_its_line(tmp_path, text, rules, place, said):
    with pytest.raises(ContentError) as caught:
        load_game(write_game(tmp_path, {"mine": text}, rules))
    (fault,) = caught.value.diagnostics
    assert fault.span.file.path.endswith("mine.txt") and fault.span.text == place and said in str(fault)


def test_a_deck_goes_without_a_card_that_a_house_rule_removes(tmp_path):
    write_game(tmp_path, {"mine": "2 Spark\nRoom 101"}, "size: 3")
    (tmp_path / "ban.yaml").write_text("remove: [room-101]")
    assert decks_of(tmp_path, tmp_path / "ban.yaml") == {"mine": {"spark": 2}}


@pytest.fixture
def folder(tmp_path):
    return write_game(tmp_path, {"weak": "2 Spark", "fair": "Spark\n2 Éclair d'Or", "strong": "3 Room 101"})


def dealt(match):
    view = match.view()
    return [
        (player.fields[0].value, sorted(t.label for t in player.zones[0].things)) for player in view.players
    ]


def test_a_seat_takes_its_deck_or_one_at_random_and_a_save_keeps_it(folder):
    game = load_game(folder)
    assert dealt(game.start(options={"deck_1": "weak", "deck_2": "weak"})) == [("weak", ["Spark"] * 2)] * 2
    matches = [game.start(seed=seed, options={"deck_2": "strong"}) for seed in range(12)]
    assert {dealt(match)[0][0] for match in matches} == {"weak", "fair", "strong"}
    assert all(dealt(match)[1] == ("strong", ["Room 101"] * 3) for match in matches)
    matches[0].save(folder / "saved.json")
    assert dealt(load_match(folder / "saved.json")) == dealt(matches[0])
    assert fingerprints(game.program, {"deck_1": "weak"}) == fingerprints(game.program, None)


def test_a_list_from_elsewhere_is_played_and_saved(folder, tmp_path_factory):
    (outside := tmp_path_factory.mktemp("mine") / "My Deck.txt").write_text("4 Éclair d'Or", encoding="utf-8")
    result = run(
        "sim", folder, "--deck", f"{outside},fair", "--bot", "random", "--games", 9, "--format", "json"
    )
    assert json.loads(result.stdout)["wins"] == [9, 0]
    load_game(folder, [outside]).start(options={"deck_1": "my_deck"}).save(folder / "saved.json")
    assert dealt(load_match(folder / "saved.json"))[0] == ("my_deck", ["Éclair d'Or"] * 4)


@pytest.fixture
def outside(tmp_path_factory):
    (path := tmp_path_factory.mktemp("elsewhere") / "mine.txt").write_text("4 Room 101")
    return path


def test_play_and_check_take_decks_by_path(folder, outside):
    decks = "--deck", f"{outside},{folder / 'decks/strong.txt'}"
    assert "Player 1 wins!" in run("play", folder, *decks, "--seats", "random,random").stdout
    assert "no faults" in run("check", folder, *decks).stdout


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("sim --deck weak --set deck_1=fair", "`weak` by --deck, and `fair` by --set deck_1"),
        ("compare --deck weak,weak --base-set deck_2=fair --set spark.power=2", "Seat 2 is given two decks"),
        ("describe --set deck_1=weak --set deck_1=fair", "both `weak` and `fair`"),
    ],
)
def test_two_decks_for_one_seat_are_refused(folder, call, said):
    command, *words = call.split()
    result = run(command, folder, *words, columns=200)
    assert result.exit_code == 2 and said in result.output


def test_deck_and_set_go_together_if_they_agree(folder):
    assert (
        run("describe", folder, "--deck", "Weak", "--set", "deck_1=weak", "--set", "deck_2=fair").exit_code
        == 0
    )


def test_too_long_a_name_for_a_file_is_refused(folder):
    assert run("describe", "a" * 300).exit_code == run("describe", folder, "--with", "a" * 300).exit_code == 2
    for name in ("a" * 300, "a" * 300 + ".txt"):
        assert run("describe", folder, "--deck", name).exit_code == 2


@pytest.mark.parametrize("has_rule", [False, True])
def test_a_review_does_not_take_a_deck_for_a_house_rule(folder, outside, has_rule):
    (rule := folder / "sparks.yaml").write_text("change: {spark: {power: 2}}")
    options = "--deck", outside, *("--with", rule) * has_rule, "--bot", "random", "--games", 20
    found = json.loads(run("review", folder, *options, "--format", "json").stdout)
    assert found["options"]["deck_1"] == "mine" and ("mended" in found) == has_rule


def test_the_table_shows_a_deck_as_an_option_and_notices_an_edit_to_one(folder, outside):
    match = load_game(folder, [outside]).start(options={"deck_1": "mine"})
    assert house_rules_of(match) == [] and [each.title for each in changed_options(match)] == ["Deck 1: mine"]
    live_game = LiveGame(folder, [])
    (folder / "decks/weak.txt").write_text("3 Spark\n")
    assert live_game.has_changed()


def test_sim_gives_the_matchups(folder):
    found = json.loads(run("sim", folder, "--bot", "random", "--games", 300, "--format", "json").stdout)
    order = ["weak", "fair", "strong"]
    assert {(m["deck"], m["against"]): (m["win"]["rate"], m["favoured"]) for m in found["matchups"]} == {
        (one, other): (order.index(one) > order.index(other),) * 2
        for one in order
        for other in order
        if one != other
    }


def test_export_gives_one_deck(folder):
    rows = csv.DictReader(io.StringIO(run("export", folder, "--to", "csv", "--deck", "Fair").stdout))
    assert {row["name"]: row["copies"] for row in rows} == {"Éclair d'Or": "2", "Spark": "1"}


@pytest.mark.parametrize(
    ("deck", "said"),
    [("strnog", "Did you mean `strong`?"), ("weak or fair", "Put commas"), ("mine.csv", "ends in `.txt`")],
)
def test_an_unknown_deck_is_named_as_it_was_typed(folder, deck, said):
    result = run("describe", folder, "--deck", deck, columns=200)
    assert result.exit_code == 2 and f"no deck called `{deck}`" in result.output and said in result.output


def test_a_card_that_is_named_like_a_heading_is_a_card(tmp_path):
    write_game(tmp_path, {"mine": "2 Side Deck\nMain\nMaybe 3"}, cards="Name\nSide Deck\nMain\nMaybe\n")
    assert decks_of(tmp_path) == {"mine": {"side-deck": 2, "main": 1, "maybe": 3}}
