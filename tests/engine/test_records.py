import json
from pathlib import Path

import pytest

from rulewright.engine import CallError, RecordError, carry_on, load_game, load_match
from support import HEADER, play_out, tiny_game

FORMAT_1 = Path(__file__).parent / "saves" / "format-1.json"
MANIFEST = """players: 2
options: {bonus: {default: 0}}
kinds:
  player: {fields: {score: number}}
  card: {starts_in: deck, fields: {rank: number}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
"""
CARDS = "card: [{id: low, rank: 1, copies: 3}, {id: high, rank: 5, copies: 3}]\n"
RULES = """phase game:
  shuffle deck
  for player in players: draw 2 from deck to player.hand
  for player in players:
    player chooses card from player.hand
    player.score = card.rank + random(1 to 6) + bonus
  end game "Counted" won by first(player in players by highest player.score)
"""


def scores(match):
    return [player.fields[0].value for player in match.view().players]


def begun(game=None):
    match = (game or tiny_game(RULES, MANIFEST, CARDS)).start(seed=3, options={"bonus": 100})
    match.choose(match.options()[0])
    return match


def test_a_save_of_format_1_opens_with_the_outcomes_that_it_names():
    match = load_match(FORMAT_1)
    assert scores(match) == [5 + 6 + 100, 0]
    assert [match.true_id(option.key, 2) for option in match.options(2)] == ["low#1", "high#3"]


def test_a_whole_number_may_be_written_with_a_point(tmp_path):
    saved = json.loads(FORMAT_1.read_text())
    (tmp_path / "saved.json").write_text(json.dumps(saved | {"players": float(saved["players"])}))
    assert load_match(tmp_path / "saved.json").steps == load_match(FORMAT_1).steps


def test_a_save_opens_after_the_cards_have_changed(tmp_path):
    files = {"game.yaml": HEADER + MANIFEST, "rules/game.rules": RULES, "cards/cards.yaml": CARDS}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    match = begun(load_game(tmp_path))
    match.save(tmp_path / "saved.json")
    (tmp_path / "cards/cards.yaml").write_text("card: [{id: other, rank: 9}]")
    assert play_out(load_match(tmp_path / "saved.json")).view(1) == play_out(match).view(1)


def test_carrying_on_keeps_the_deal_and_the_rolls_under_new_cards(tmp_path):
    cards = "card: [{id: added, rank: 0}, {id: low, rank: 1, copies: 3}, {id: high, rank: 50, copies: 3}]"
    match = carry_on(load_match(FORMAT_1), tiny_game(RULES, MANIFEST, cards))
    assert scores(match) == [50 + 6 + 100, 0]
    match.save(tmp_path / "saved.json")
    opened = load_match(tmp_path / "saved.json")
    assert scores(opened) == scores(match)
    assert [revision.from_step for revision in opened.revisions] == [0, 6]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1 to 6", "1 to 5", "Step 6 .* `6` cannot come up"),
        ("from player.hand", "from player.hand where card.rank is 1", "Step 5 .* `high#1` is not on offer"),
        ("  shuffle deck\n", "", "Step 1 .* do not call for chance"),
        ("player chooses", "seats[2] chooses", "Step 5 .* seat 1 is not asked"),
    ],
)
def test_carrying_on_names_the_first_step_that_no_longer_fits(old, new, message):
    with pytest.raises(RecordError, match=message):
        carry_on(load_match(FORMAT_1), tiny_game(RULES.replace(old, new), MANIFEST, CARDS))


@pytest.mark.parametrize(
    "change",
    [
        {"format": 3},
        {"type": "something else"},
        {"seed": "9" * 19},
        {"players": 7},
        {"options": {"unheard_of": 1}},
        {"revisions": []},
        {"steps": [{"seat": 1}]},
        {"steps": [{"seat": 9, "choice": "game.card", "pick": "low#1"}]},
    ],
    ids=str,
)
def test_a_save_with_wrong_contents_is_refused(change, tmp_path):
    (tmp_path / "saved.json").write_text(json.dumps(json.loads(FORMAT_1.read_text()) | change))
    with pytest.raises(RecordError):
        load_match(tmp_path / "saved.json")


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"\xff\xfe\xfa", b"[" * 100_000, b"1" * 5000, FORMAT_1.read_bytes()[:300]],
    ids=["empty", "list", "binary", "deep", "long number", "cut short"],
)
def test_a_file_that_is_no_save_is_refused(data, tmp_path):
    (tmp_path / "saved.json").write_bytes(data)
    with pytest.raises(RecordError, match="not a saved match"):
        load_match(tmp_path / "saved.json")


def test_saving_replaces_only_an_earlier_save(tmp_path):
    match = begun()
    match.save(tmp_path / "saved.json")
    play_out(match).save(tmp_path / "saved.json")
    assert load_match(tmp_path / "saved.json").outcome
    (tmp_path / "notes.json").write_text("mine")
    for path in (tmp_path / "notes.json", tmp_path, tmp_path / "no" / "folder.json", ""):
        with pytest.raises(CallError):
            match.save(path)
    assert (tmp_path / "notes.json").read_text() == "mine"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.json", "saved.json"]
