"""Times the browser table on loopback: a click while many tables are busy, and a reload after an edit."""

import random
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles

from rulewright.engine.bots.names import BOTS
from rulewright.workbench.games import bundled_games

sys.path.append(str(Path(__file__).parent.parent))
from serving import Server

TABLES = 50
USUAL_PACE = 0.7
# A brisk player's seconds between being asked and clicking.
THINKING = (0.5, 1.5)
# The players sit down over this many seconds.
ARRIVING = 3
CLICKS_BEFORE_AN_EDIT = 10
MAIN_GAMES = {"exams": 0, "hunted": 1}


def clicking_rows(seconds):
    for game, referees in MAIN_GAMES.items():
        for bot in (bot for bot in BOTS if bot != "random"):
            with (
                tempfile.TemporaryDirectory() as folder,
                Server(game, Path(folder) / "saves", pace=USUAL_PACE) as server,
            ):
                controllers = ["here", *[bot] * 3, *["guided"] * referees]
                pages = [server.table(*controllers, seed=str(seed)) for seed in range(TABLES)]
                before = sum(len(page.received) for page in pages)
                with ThreadPoolExecutor(TABLES) as pool:
                    played = pool.map(_play, pages, range(TABLES), [time.monotonic() + seconds] * TABLES)
                    waits = [wait for waits in played for wait in waits]
                # Each click brings a state and a reply.
                moves = sum(len(page.received) for page in pages) - before - 2 * len(waits)
            figures = median(waits), quantiles(waits, n=20)[-1], max(waits)
            yield game, bot, f"{len(waits):,}", f"{moves:,}", *(f"{1000 * wait:.0f} ms" for wait in figures)


def _play(page, seed, until):
    """Each wait runs from sending a choice to having the saved position and the acknowledgement."""
    luck, waits = random.Random(seed), []
    time.sleep(luck.uniform(0, ARRIVING))
    while (left := until - time.monotonic()) > 0:
        if not (decision := page.state["decision"]):
            with suppress(TimeoutError):
                page.receive(left)
            continue
        time.sleep(luck.uniform(*THINKING))
        picks, began = _any_answer(decision, luck), time.perf_counter()
        page.choose(*picks)
        waits.append(time.perf_counter() - began)
    return waits


def _any_answer(decision, luck):
    keys = [option["key"] for option in decision["options"] for _ in range(option["copies"])]
    return luck.sample(keys, decision["several"]["most"] if decision["several"] else 1)


def reloading_rows(repeats):
    """A few rounds into a match."""
    for game, referees in MAIN_GAMES.items():
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copytree(bundled_games()[game], Path(folder) / game)
            cards = min((copy / "cards").glob("*.yaml"))
            with Server(copy, Path(folder) / "saves") as server:
                host, waits = server.table("here", *["guided"] * (3 + referees), seed="1"), []
                for seed in range(CLICKS_BEFORE_AN_EDIT):
                    decision = host.until(lambda state: state["decision"])["decision"]
                    host.choose(*_any_answer(decision, random.Random(seed)))
                for edits in range(1, repeats + 1):
                    began = time.perf_counter()
                    cards.write_text(f"{cards.read_text()}# Edited.\n")
                    host.until(lambda state, edits=edits: state["reloads"] == edits)
                    waits.append(time.perf_counter() - began)
                yield game, f"{host.state['host']['depth']:,}", f"{median(waits):.2f} s"
