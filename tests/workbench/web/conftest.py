import os

import pytest
from playwright.sync_api import sync_playwright

from browsing import DESKTOP, find_chromium, launch, new_page
from command_line import game_folder
from serving import Server

NO_BROWSER = (
    "No browser was found. Install Chromium (on Debian, `apt-get install chromium`), "
    "or set RULEWRIGHT_CHROMIUM to the path of a Chrome or Chromium."
)
MARKET = """
    players: 2
    kinds:
      player:
        fields: {coins: number}
      ware:
        starts_in: stall
        active_in: [stall]
        fields: {worth: number}
    zones:
      stall: {holds: ware, seen_by: everyone}
      cart: {holds: ware, per: player, seen_by: everyone}
    table:
      show: [wealth]
"""
RULES = """
    phase game:
      repeat 20 times:
        for player in players:
          player may choose ware from stall asking "Take a ware": take(player, ware)
      end game "Closed"

    event take(player, ware):
      move ware to player.cart
      player.coins += ware.worth

    value wealth(player) = player.coins

    rule windfall:
      modify wealth(player): add 10
"""
WARES = """
    ware:
      - {id: apple, worth: 1, text: "<img src=x onerror=alert(1)><b>Crisp</b>"}
      - {id: bread, worth: 2, text: Warm.}
      - {id: cloth, worth: 3, text: Soft.}
      - {id: egg, worth: 4, text: Fresh., copies: 3}
"""


@pytest.fixture(scope="session")
def hearts(tmp_path_factory):
    with Server("hearts", tmp_path_factory.mktemp("hearts") / "saves") as server:
        yield server


@pytest.fixture(scope="session")
def market_server(tmp_path_factory):
    folder = game_folder(tmp_path_factory.mktemp("market") / "game", RULES, MARKET, WARES)
    with Server(folder, folder.parent / "saves") as server:
        server.folder = folder
        yield server


@pytest.fixture
def market(market_server):
    """A tiny game whose files a test may edit."""
    yield market_server
    market_server.sockets.close()
    game_folder(market_server.folder, RULES, MARKET, WARES)


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("RULEWRIGHT_NEEDS_BROWSER") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def open_page(browser):
    """Opens pages, none of which may throw an error or ask for anything from elsewhere."""
    pages, mishaps = [], []

    def opened(url, size=DESKTOP):
        pages.append(page := new_page(browser, size))
        page.on("pageerror", mishaps.append)
        page.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or mishaps.append(r.url))
        page.goto(url)
        return page

    yield opened
    for page in pages:
        page.context.close()
    assert mishaps == []
