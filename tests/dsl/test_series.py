import pytest

from rulewright.dsl import ContentError, check_game
from support import tiny_files

MANIFEST = """
players: 2
types: {suit: [cups, coins]}
kinds:
  card:
    fields: {suit: suit, rank: number}
"""


def cards_of(text):
    return check_game(tiny_files('phase game: end game "Done"', MANIFEST, text)).catalogue.cards


def test_a_card_for_each_combination_in_natural_order():
    cards = cards_of("card:\n  - each: {suit: [cups, coins], rank: 9 to 10}\n    copies: 2")
    found = [(id_, card.values["suit"], card.values["rank"], card.copies) for id_, card in cards.items()]
    assert found == [
        ("coins-9", "coins", 9, 2),
        ("coins-10", "coins", 10, 2),
        ("cups-9", "cups", 9, 2),
        ("cups-10", "cups", 10, 2),
    ]


def test_an_id_starts_each_name():
    assert list(cards_of("card: [{id: gold, suit: coins, each: {rank: [-1, 5]}}]")) == [
        "gold-5",
        "gold-minus1",
    ]


@pytest.mark.parametrize(
    ("each", "words"),
    [
        ("{suit: [cups, coin], rank: 1 to 9}", "Did you mean `coins`?"),
        ("{suit: [cups], rank: 9 to 1}", "a range such as"),
        ("{suit: [cups], rank: 1 to 999999999}", "at most 20,000"),
        ("cups", "should list fields"),
    ],
)
def test_one_mistake_in_a_series_is_one_fault(each, words):
    with pytest.raises(ContentError) as raised:
        cards_of(f"card:\n  - each: {each}")
    (fault,) = raised.value.diagnostics
    assert words in str(fault)
    assert fault.span.line == 2
