"""A save of format 1 keeps the cards that its spreadsheets gave then. Release 0.1.0 made it, and listed these."""

from pathlib import Path

from rulewright.dsl import check_game
from rulewright.engine import load_match
from rulewright.engine.match.saves import read_record

SAVE = Path(__file__).parent / "saves/sheets-format-1.json"


def test_its_cards_keep_their_ids_copies_and_text():
    files = read_record(SAVE).revisions[-1].files
    cards = check_game(files).catalogue.cards
    assert [(id_, card.name, card.copies, card.values["cost"]) for id_, card in cards.items()] == [
        ("c-1", "火球", 1, 9),
        ("c-2", "冰箭", 1, 2),
        ("more-1", "More 1", 1, 5),
        ("more-2", "More 2", 1, 6),
        ("more-3", "More 3", 2, 0),
        ("plain", "Plain", 1, 1),
        ("r", "Ærø", 1, 1),
        ("strike", "Strike+", 1, 1),
        ("strike-2", "Strike", 1, 1),
        ("total-cards", "Total cards", 1, 8),
    ]
    assert [cards[id_].values["text"].text for id_ in ("c-1", "c-2")] == ["2-Jan", "#ЗНАЧ!"]
    assert cards["c-1"].values["rival"] is cards["r"]
    assert files.own["cards/plain.csv"].text == "Name,Cost\nPlain,1\n"


def test_it_plays_as_it_did_and_can_be_saved_again(tmp_path):
    load_match(SAVE).save(tmp_path / "again.json")
    for match in map(load_match, (SAVE, tmp_path / "again.json")):
        assert match.whole_log() == ("Player 1: Choose card → Strike", "Player 2: Choose card → Ærø")
