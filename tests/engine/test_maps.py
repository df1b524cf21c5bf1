"""Hexes, maps that grow and turned tiles. Expected values are counted on the drawings."""

from functools import cache
from itertools import combinations
from math import dist

import pytest

from support import learned_chances, tiny_game

HEXES = """
players: 1
kinds: {space: {}}
boards:
  field:
    holds: space
    shape: hex
    legend: {".": {}, "#": wall, _: gap}
    grid: |
      _ . .
       . # .
      . . . .
"""
MAP = """
players: 1 to 2
types: {land: [wood, water, ford]}
kinds:
  player: {fields: {score: number}}
  space: {fields: {burnt: yes/no}}
  tile: {starts_in: bag, fields: {edges: list of land}}
zones:
  bag: {holds: tile, seen_by: nobody}
  hand: {holds: tile, per: player, seen_by: owner}
boards:
  map: {holds: space, shape: %s, grows: yes, tiles: tile}
"""
TILES = """
tile:
  - {id: shore, edges: [wood, wood, wood, water, water, water]}
  - {id: cove, edges: [water, wood, wood, wood, wood, wood]}
  - {id: river, edges: [water, wood, wood, water, wood, wood]}
  - {id: lake, edges: [water, water, water, water, water, water]}
  - {id: crossing, edges: [ford, ford, ford, ford, ford, ford]}
"""
# The shore has wood to the east. The cove lies there, with its one water edge turned from upper right to right.
TWO_LAID = "move shore to middle.tiles; cove.turned = 1; move cove to e2.tiles"


def said(expressions, manifest, cards="", first="", more="", house_rules=None):
    lines = "".join(f'  say "{{{expression}}}"\n' for expression in expressions)
    rules = f'phase game:\n  {first}\n{lines}  end game "Done"\n{more}'
    log = tiny_game(rules, manifest, cards, house_rules).start(seed=1).log()
    return dict(zip(expressions, log[-len(expressions) - 1 :], strict=False))


def holds(expected, *args, **kwargs):
    assert said(list(expected), *args, **kwargs) == expected


def test_hexes_have_six_sides():
    expected = {
        "count(field)": "8",
        "b2.neighbours": "c1, a3, c3",
        "b2.beyond": "c1, none, c3, a3, none, none",
        "distance(c1, e3)": "3",
        "path(a3, e1, [])": "b2, c1, e1",
    }
    holds(expected, HEXES)


def test_an_empty_map_opens_at_its_middle_and_reaches_fifteen_each_way():
    expected = {
        "open_spaces": "middle",
        "middle.beyond": "n1e1, e2, s1e1, s1w1, w2, n1w1",
        "[n1e3.row, n1e3.column]": "-1, 3",
        # The centred hexagonal number, 3n(n + 1) + 1.
        "count(map)": "721",
        "[e30.beyond[2], n15e15.beyond[1], s15w15.beyond[1]]": "none, none, s14w14",
    }
    holds(expected, MAP % "hex", TILES)


def test_edges_are_read_as_tiles_are_turned():
    expected = {
        "[edge(cove, side) for side in [1 to 6]]": "wood, water, wood, wood, wood, wood",
        "open_spaces": "n1w1, n1e1, n1e3, w2, e4, s1w1, s1e1, s1e3",
        "[space_of(cove), space_of(lake)]": "e2, none",
        "touching(n1e1)": "3, 4",
        "[edge_beyond(e4, 5), edge_beyond(n1e1, 4)]": "water, wood",
        "[count(turnings(tile)) for tile in [shore, river, lake]]": "6, 3, 1",
        # Both neighbours of n1e1 show it wood, on its sides 3 and 4. The river has water on 1 and 4.
        "[matches(river, n1e1, turns) for turns in [0 to 2]]": "1, 2, 1",
        "[fits(river, n1e1, turns) for turns in [0 to 2]]": "no, yes, no",
        "[fits(lake, w2, 0), fits(lake, e2, 0), fits(crossing, w2, 0)]": "yes, no, no",
        "area(e2, wood)": "e2, middle",
        "area(e2, water)": "e2",
        "area(w2, water) plus area(e2, ford)": "nothing",
        "[open_edges(middle, wood), open_edges(middle, water)]": "6, 3",
    }
    holds(expected, MAP % "hex", TILES, TWO_LAID)


def test_a_rule_can_change_what_matches():
    wild = "rule fords:\n  modify edges_agree(one, other) if ford in [one, other]: set to yes"
    expected = {"fits(crossing, n1e1, 0)": "yes", "area(e2, water)": "e2, e4"}
    holds(expected, MAP % "hex", TILES, f"{TWO_LAID}; move crossing to e4.tiles", wild)


def test_an_area_can_fill_the_whole_map_and_is_then_closed():
    first = "for space in map: draw from bag to space.tiles"
    cards = "tile: [{id: lake, copies: 961, edges: [water, water, water, water]}]"
    expected = {
        "count(area(n15w15, water))": "961",
        "open_edges(middle, water)": "0",
        "open_spaces": "nothing",
    }
    holds(expected, MAP % "square", cards, first)


def test_a_house_rule_replaces_a_board_and_keeps_its_legend():
    wider = {"wider": 'boards: {field: {legend: {"~": wall}, grid: ". . ~ ."}}'}
    holds({"count(field)": "8"}, HEXES)
    holds({"field": "a1, c1, g1", "a1.neighbours": "c1"}, HEXES, house_rules=wider)


def test_a_house_rule_gives_a_growing_map_borders():
    island = {"island": 'boards: {map: {legend: {".": {}}, grid: ". . ."}}'}
    first = "move shore to a1.tiles"
    holds({"open_spaces": "c1", "fits(lake, c1, 0)": "no"}, MAP % "hex", TILES, first, house_rules=island)


@cache
def laying_game():
    rules = f"""
        phase game:
          {TWO_LAID}; s9e1.burnt = yes
          shuffle bag
          for player in players: draw from bag to player.hand
          start_player chooses action during laying
          end game "Done" won by [player for player in players where player.score > 0]
        action lay during laying:
          with space from open_spaces
          with tile from me.hand
          with turns from turnings(tile)
          me.score = matches(tile, space, turns)
          tile.turned = turns
          move tile to space.tiles
    """
    return tiny_game(rules, MAP % "hex", TILES)


def test_a_view_holds_only_the_spaces_in_play_with_their_turned_edges():
    view = laying_game().start(2, seed=1).view(2)
    spots = {spot.name: spot for spot in view.boards[0].spots}
    around = ["n1w1", "n1e1", "n1e3", "w2", "e4", "s1w1", "s1e1", "s1e3"]
    assert sorted(spots) == sorted(["middle", "e2", "s9e1", *around])
    assert {thing.id for zone in view.zones if zone.name == "map" for thing in zone.things} == set(spots)
    assert [edge.value for edge in spots["e2"].square.laid.edges] == ["wood", "water", *["wood"] * 4]
    for name in ("n1e1", "e2", "s1w1"):
        assert dist((spots[name].x, spots[name].y), (0, 0)) == pytest.approx(1)


def test_a_tile_that_is_created_or_becomes_a_copy_shows_its_present_edges():
    rules = """
        phase game:
          create lake in middle.tiles
          move shore to e2.tiles
          shore becomes a copy of crossing
          end game "Done"
    """
    (board,) = tiny_game(rules, MAP % "hex", TILES).start(seed=1).view().boards
    laid = {s.name: {edge.value for edge in s.square.laid.edges} for s in board.spots if s.square.laid}
    assert laid == {"middle": {"water"}, "e2": {"ford"}}


def test_an_option_says_what_it_lays():
    match = laying_game().start(2, seed=1)
    option = match.options()[-1]
    assert option.key == f"lay({option.laying.space}, {option.laying.tile}, {option.laying.turns})"
    match.choose(option)
    laid = {spot.name: spot.square.laid for spot in match.view().boards[0].spots}
    assert laid[option.laying.space].id == option.laying.tile


def test_a_rivals_hidden_tile_changes_nothing_that_a_seat_gets():
    match = laying_game().start(2, seed=1)
    others = [
        other for n in range(6) if (other := match.redealt(1, n)).view(2).players != match.view(2).players
    ]
    assert others
    for other in others:
        assert other.view(1) == match.view(1)
        assert learned_chances(other, 1) == learned_chances(match, 1)


LINKS = "players: 1\nkinds: {town: }\nboards:\n  roads: {holds: town, %s}"
TOWNS = "town: [{id: a}, {id: b}, {id: c}, {id: d}, {id: e}]"


def places(keys):
    game = tiny_game('phase game: end game "Done"', LINKS % keys, TOWNS)
    (board,) = game.start(seed=1).view().boards
    return {spot.square.tile: (spot.x, spot.y) for spot in board.spots}, board.links


def test_a_ring_of_links_is_drawn_as_a_regular_polygon():
    at, links = places("links: {a: [b, e], c: [b, d], d: [e]}")
    assert sorted(links) == [(0, 1), (0, 4), (1, 2), (2, 3), (3, 4)]
    for one, other in ("ac", "bd", "ce"):
        assert dist(at[one], at[other]) / dist(at["a"], at["b"]) == pytest.approx(1.618, abs=0.03)


@pytest.mark.parametrize("links", ["{a: [b, c, d, e]}", "{a: [b], c: [d]}", "{}"])
def test_linked_spaces_never_overlap(links):
    at, _ = places(f"links: {links}")
    assert min(dist(*pair) for pair in combinations(at.values(), 2)) > 1


def test_positions_keep_their_proportions():
    at, _ = places("links: {}, positions: {a: [0, 0], b: [10, 0], c: [30, 0], d: [0, 20], e: [-10, 0]}")
    unit = dist(at["a"], at["b"])
    assert (at["c"][0] - at["e"][0], at["d"][1]) == pytest.approx((4 * unit, 2 * unit), abs=0.02)
