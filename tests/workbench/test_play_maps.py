"""Maps in the terminal."""

import pytest

from rulewright.workbench.play.terminal.boards import board_lines
from rulewright.workbench.play.terminal.screen import Screen
from support import tiny_game

TILES = """
players: 1
types: {land: [wood, water, hill]}
kinds: {space: {}, tile: {starts_in: pile, fields: {edges: list of land}}}
zones: {pile: {holds: tile, seen_by: everyone}}
boards: {map: {holds: space, shape: hex, grows: yes, tiles: tile}}
"""
LAYING = """
phase game:
  peak.turned = 1
  move peak to middle.tiles
  start_player chooses action during laying
action lay during laying:
  with tile from pile
  with space from [e2]
  with turns from turnings(tile) where turns < 2
"""
CARDS = """
tile:
  - {id: peak, edges: [hill, wood, wood, wood, wood, water]}
  - {id: tarn, edges: [water, hill, hill, hill, hill, hill]}
"""
LINKS = """
players: 1
kinds: {town: {fields: {gold: {type: number, default: 0}}}, player: {fields: {at: town}}}
boards: {roads: {holds: town, links: {ash: [elm], elm: [yew]}, positions: {ash: [0, 0], elm: [1, 0], yew: [2, 0]}}}
"""


def drawn(monkeypatch, game, columns=80):
    monkeypatch.setenv("COLUMNS", str(columns))
    view = game.start(seed=1).view(1)
    return [line.plain.rstrip() for line in board_lines(Screen(), view.boards[0], view)]


def test_a_laid_tile_and_one_to_lay_are_drawn_as_they_are_turned(monkeypatch):
    lines = drawn(monkeypatch, tiny_game(LAYING, TILES, CARDS))
    words = [line.split() for line in lines if line]
    assert words[:5] == [["n1w1", "n1e1"], ["wowa"], ["w2", "wo", "hh", "e2"], ["wowo"], ["s1w1", "s1e1"]]
    assert lines[-6].strip() == "wo wood · wa water · h hill"
    assert words[-4:-1] == [["hhwa", "hhhh"], ["hh0", "hh", "hh1", "wa"], ["hhhh", "hhhh"]]


@pytest.mark.parametrize(("columns", "first"), [(80, ["Ash", "Elm", "1", "Yew"]), (16, ["Ash", "Elm"])])
def test_links_are_a_map_if_there_is_room_and_otherwise_a_list(monkeypatch, columns, first):
    rules = "phase game:\n  start_player.at = elm; yew.gold = 3\n  start_player chooses town from roads"
    lines = drawn(monkeypatch, tiny_game(rules, LINKS, "town: [{id: ash}, {id: elm}, {id: yew}]"), columns)
    assert lines[0].replace("·", " ").split() == first
    assert "Elm: Player 1 · Yew: gold 3" in " ".join(" ".join(lines).split())
