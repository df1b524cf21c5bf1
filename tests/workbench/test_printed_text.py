"""Text that is made from rules, and counters and standees, as they leave the workbench."""

import json
from pathlib import Path

import pypdfium2
import pytest

from command_line import game_folder, run

RULES = 'phase game:\n  end game "Over"\nevent draw_cards(player, amount): stop'
MANIFEST = """\
players: 2
types: {sort: [creature, spell]}
kinds:
  card: {fields: {sort: sort, cost: number, power: {type: number, default: 0}, resolve: steps}}
"""
CARDS = """\
card:
  - {id: bear, sort: creature, cost: 2, power: 3}
  - {id: wall, sort: creature, cost: 1}
  - {id: study, sort: spell, cost: 0, resolve: draw_cards(2)}
  - {id: ponder, sort: spell, cost: 0, text: Think twice., resolve: draw_cards(2)}
"""

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "own_export_receipts")


def printed(more=""):
    game_folder(Path("game"), RULES, MANIFEST + more, CARDS)
    result = run("export", "game", "--to", "pdf", "--out", "out.pdf")
    assert result.exit_code == 0, result.output
    document = pypdfium2.PdfDocument(Path("out.pdf").read_bytes())
    return result.output, " ".join(" ".join(p.get_textpage().get_text_bounded().split()) for p in document)


@pytest.mark.parametrize("more", ["", "print: {kinds: {card: {show: [cost, power]}}}"])
def test_rules_print_as_words_and_only_creatures_have_power(more):
    _, words = printed(more)
    assert (words.count("Draw 2 cards."), words.count("Think twice."), "draw_cards" in words) == (1, 1, False)
    assert (words.count("POWER"), words.count("COST")) == (2, 4)


def test_a_standee_has_its_name_on_both_sides():
    told, words = printed("print: {kinds: {card: standee}, tokens: [{name: Hurt, size: 12, copies: 3}]}")
    assert "4 standees and 3 tokens" in told
    assert (words.count("Bear"), words.count("Hurt")) == (2, 3)


def test_describe_and_exports_have_the_words_but_a_csv_does_not_read_them_back():
    game = game_folder(Path("game"), RULES, MANIFEST, CARDS)
    assert "Draw 2 cards." in run("describe", game, "study").output
    cards = json.loads(run("export", game, "--to", "json").stdout)["cards"]
    assert {card["id"]: card["text from rules"] for card in cards if "text from rules" in card} == {
        "study": "Draw 2 cards."
    }
    sheet = run("export", game, "--to", "csv").stdout
    assert "Draw 2 cards." in sheet
    (game / "cards/cards.yaml").unlink()
    (game / "cards/cards.csv").write_text(sheet, encoding="utf-8")
    assert json.loads(run("export", game, "--to", "json").stdout)["cards"] == cards
