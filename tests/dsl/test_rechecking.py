"""A check that follows an edit reuses earlier work, and gives what a first check would."""

from dataclasses import replace

import pytest

from command_line import game_folder
from rulewright.dsl import ContentError, GameFiles, check_game, read_game_files
from rulewright.dsl.checking.warnings import find_warnings
from rulewright.dsl.source import SourceFile
from rulewright.engine import Game
from support import play_out, tiny_files

MANIFEST = """
players: 2
kinds:
  player: {fields: {score: number, luck: number}}
  card:
    starts_in: field
    active_in: [field]
    fields: {cost: {type: number, default: 1}, rival: {type: card, default: none}}
zones: {field: {holds: card, seen_by: everyone}}
"""
RULES = """
phase game:
  for player in players: gain(player, king.cost)
  end game "Done"
event gain(player, amount): player.score += amount
"""
CARDS = {
    "king": "{id: king, cost: 2}",
    "fan": "{id: fan, effect: 'after gain(player): player.score += idol.cost'}",
    "foe": "{id: foe, rival: idol, effect: 'after gain(player): player.score += this.rival.cost'}",
    "idol": "{id: idol, cost: 3}",
    "pawn": "{id: pawn, each: {cost: 1 to 2}, text: 'Costs {cost}.'}",
    "seer": '{id: seer, effect: "after gain(player):\\n  player chooses n from 1 to 3\\n  player.luck += n\\n'
    '  until game ends: forbid gain if this.cost > 5"}',
}
EDITS = [
    ("king", "{id: king, cost: 7}"),
    ("idol", "{id: idol, cost: 9}"),
    ("idol", "{id: idol, copies: 2}"),
    ("idol", "{id: renamed}"),
    ("idol", "{id: idol"),
    ("king", "{id: queen}"),
    ("pawn", "{id: fan}"),
    ("pawn", "{id: pawn, effect: forbid gian}"),
    ("pawn", "{id: pawn, cost: many}"),
    ("seer", "{id: seer}"),
]


def write(folder, name, card):
    (folder / f"cards/{name}.yaml").write_text(f"card:\n- {card}\n")


@pytest.fixture
def folder(tmp_path):
    game_folder(tmp_path, RULES, MANIFEST)
    for name, card in CARDS.items():
        write(tmp_path, name, card)
    return tmp_path


def afresh(files):
    """Copies with an empty house rule, so that checking them neither uses nor displaces what is kept."""
    own = {path: replace(file) for path, file in files.own.items()}
    return GameFiles(own, {"nothing": SourceFile("nothing.yaml", "")})


def result(files):
    try:
        game = check_game(files)
    except ContentError as error:
        return str(error)
    sizes = {name: len(table) for name, table in vars(game).items() if isinstance(table, list | set | dict)}
    match = play_out(Game(game).start(seed=1))
    return sizes, match.position(), match.whole_log(), list(map(str, find_warnings(game)))


@pytest.mark.parametrize(("name", "card"), EDITS)
def test_an_edit_and_its_undoing_give_what_a_first_check_does(folder, name, card):
    first = result(read_game_files(folder))
    assert not isinstance(first, str), first
    write(folder, name, card)
    edited = read_game_files(folder)
    assert result(edited) == result(edited) == result(afresh(edited)) != first
    write(folder, name, CARDS[name])
    assert result(read_game_files(folder)) == first


def test_only_the_edited_cards_and_those_that_name_them_are_checked_again(folder):
    before = check_game(read_game_files(folder))
    write(folder, "idol", "{id: idol, cost: 9}")
    after = check_game(read_game_files(folder))
    kept = {card.id for (card, _), writing in after.writings.items() if writing in before.writings.values()}
    assert kept == {"pawn-1", "pawn-2", "seer"}
    assert before.catalogue.cards["foe"].values["rival"].values["cost"] == 3


def test_an_edit_to_the_rules_reaches_every_card(folder):
    check_game(read_game_files(folder))
    (folder / "rules/game.rules").write_text(RULES.replace("gain", "earn"))
    with pytest.raises(ContentError, match="`gain`"):
        check_game(read_game_files(folder))


@pytest.mark.parametrize("edited", [0, 9, 19])
@pytest.mark.parametrize(
    "edit", ["", "{id: c#, effect: 'after gain: stop'}", "{id: c#, effect: forbid gian}"]
)
def test_an_edit_among_many_cards_keeps_the_others_and_their_order(folder, edited, edit):
    def written():
        return [(card.id, w) for (card, _), w in check_game(read_game_files(folder)).writings.items()]

    for number in range(20):
        write(folder, f"c{number}", f"{{id: c{number}, effect: forbid gain}}")
    before = written()
    write(folder, f"c{edited}", edit.replace("#", str(edited)) or "{id: other}")
    files = read_game_files(folder)
    assert result(files) == result(afresh(files))
    write(folder, f"c{edited}", f"{{id: c{edited}, effect: forbid gain}}")
    after = written()
    assert [id_ for id_, _ in after] == [id_ for id_, _ in before]
    assert {id_ for id_, _ in set(after) - set(before)} == {f"c{edited}"}


def test_wording_that_is_only_tried_leaves_suggestions_for_real_faults():
    rules = 'phase game: end game "Done"\nevent gain(player, amount) called "gain {amount}": stop'
    cards = "card:\n- {id: a, each: {cost: 1 to 400}, prize: 'gain(me.score)'}\n- {id: z, prize: gian(1)}"
    manifest = (
        "players: 2\nkinds: {player: {fields: {score: number}}, card: {fields: {cost: number, prize: steps}}}"
    )
    with pytest.raises(ContentError, match="Did you mean `gain`"):
        check_game(tiny_files(rules, manifest, cards))
