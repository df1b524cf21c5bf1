"""Boards and referees. Expected distances are counted on the drawings."""

import pytest

from rulewright.engine import Simulation
from support import tiny_game

GRID = """
players: 1 to 2
referees: [game_master]
types: {ground: [floor, pit]}
kinds:
  player:
    fields: {tile: tile}
  tile:
    fields: {ground: {type: ground, default: floor}}
  crate:
    symbol: c
zones:
  stack: {holds: crate, per: tile, seen_by: everyone}
boards:
  yard:
    holds: tile
    legend: {".": {}, "#": wall, O: {ground: pit}}
    grid: |
      . . . # .
      . # . # #
      . . O
"""
LINKS = """
players: 1
kinds: {town: }
boards:
  roads:
    holds: town
    links: {ash: [birch], birch: [cedar, dale], cedar: [elm], dale: [elm]}
"""
TOWNS = "town: [{id: ash}, {id: birch}, {id: cedar}, {id: dale}, {id: elm}]"


def said(expression, manifest=GRID, cards=""):
    game = tiny_game(f'phase game:\n  say "{{{expression}}}"\n  end game "Done"', manifest, cards)
    return game.start(seed=1).log()[0]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("distance(a1, a1)", "0"),
        ("distance(b1, b3)", "4"),
        ("distance(a1, e1)", "9999"),
        ("a1.neighbours", "b1, a2"),
        ("c3.ground", "pit"),
        ("[c2.row, c2.column]", "2, 3"),
        ("count(yard)", "9"),
        ("reach(a1, 0, [])", "a1"),
        ("reach(a1, 2, [])", "a1, b1, a2, c1, a3"),
        ("reach(a1, 3, [a1, b1])", "a1, a2, a3, b3"),
        ("path(a1, c1, [])", "b1, c1"),
        ("path(a1, c1, [b1, c1])", "a2, a3, b3, c3, c2, c1"),
        ("path(a1, c1, [b1, c2])", "nothing"),
        ("path(a1, a1, [])", "nothing"),
    ],
)
def test_grid(expression, expected):
    assert said(expression) == expected


def test_diagonal_steps():
    assert said("distance(b1, b3)", GRID + "    diagonal: yes") == "2"


def test_links_go_both_ways():
    assert said("distance(elm, ash)", LINKS, TOWNS) == "3"
    assert said("path(elm, ash, [cedar])", LINKS, TOWNS) == "Dale, Birch, Ash"


PLACING = """
phase game:
  for player in players: player.tile = a1
  game_master chooses tile from yard
  move box_one to tile.stack
  say "{players} and {game_master}"
  end game "Done" won by players
"""


@pytest.mark.parametrize("players", [1, 2])
def test_a_referee_chooses_from_the_seat_after_the_players(players):
    match = tiny_game(PLACING, GRID, "crate: [{id: box-one}]").start(players, seed=1)
    assert match.waiting == (players + 1,)
    match.choose(next(option for option in match.options() if option.key == "c2"))
    names = ", ".join(f"Player {seat + 1}" for seat in range(players))
    assert match.log()[-1] == f"{names} and Game master"
    assert match.outcome.winners == tuple(range(1, players + 1))


def test_the_view_draws_what_stands_on_each_square():
    match = tiny_game(PLACING, GRID, "crate: [{id: box-one}]").start(1, seed=1)
    match.choose(next(option for option in match.options() if option.key == "c2"))
    rows = match.view().boards[0].rows
    drawn = ["".join(s.occupants[0].symbol if s.occupants else s.symbol for s in row) for row in rows]
    assert drawn == ["1..#.", ".#c##", "..O"]


def test_a_bot_fills_the_referees_seat():
    (batch,) = Simulation(tiny_game(PLACING, GRID, "crate: [{id: box-one}]"), 2).run(1)
    assert batch.won.tolist() == [[1, 1]]
    assert batch.decisions.tolist() == [1]
