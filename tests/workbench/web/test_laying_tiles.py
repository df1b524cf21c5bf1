"""Laying a tile in Chromium."""

from pathlib import Path

from playwright.sync_api import expect

from browsing import PHONE, next_stamp
from rulewright.engine import load_match
from serving import Server

LANES = Path(__file__).parents[2] / "engine" / "games" / "lanes"
# The mark that is drawn nearest to each side of a tile, from the top and clockwise.
SIDES = """space => [[0.5, 0], [1, 0.5], [0.5, 1], [0, 0.5]].map(([x, y]) => {
  const box = space.getBoundingClientRect();
  const away = (mark) => ((at) => Math.hypot(
    at.x + at.width / 2 - box.x - x * box.width, at.y + at.height / 2 - box.y - y * box.height,
  ))(mark.getBoundingClientRect());
  return [...space.querySelectorAll(".edge-mark")].sort((one, other) => away(one) - away(other))[0].textContent;
}).join("")"""
EDGES = {"bend": "llff", "straight": "lflf", "fork": "lllf"}


def test_a_tile_is_tried_turned_and_laid_as_it_was_shown(open_page, tmp_path):
    with Server(LANES, tmp_path / "saves") as server:
        host = server.table("here", "link", seed="1")
        page = open_page(server.url(host.token), PHONE)
        stamp = next_stamp(page)
        (tile := page.locator(".own .face.offered").first).tap()
        printed = EDGES[tile.get_attribute("data-thing").partition("#")[0]]
        assert page.locator(".prompt .in-hand .tile-face").evaluate(SIDES) == printed
        first, second = (page.locator(f'.spot[data-thing="{id_}"]') for id_ in ("a1", "b2"))
        first.tap()
        second.tap()
        expect(first.locator(".tile-face")).to_have_count(0)
        assert second.evaluate(SIDES) == printed
        page.get_by_role("button", name="Turn").first.tap()
        assert second.evaluate(SIDES) == printed[-1] + printed[:-1]
        page.get_by_role("button", name="Lay it").tap()
        expect(page.locator(f'.prompt[data-stamp="{stamp}"]')).to_have_count(0)
        assert second.evaluate(SIDES) == printed[-1] + printed[:-1]
        picks = [
            step.pick for step in load_match(server.saves / "table-1.json").steps if hasattr(step, "pick")
        ]
        assert picks[0].endswith(", b2, 1)")
