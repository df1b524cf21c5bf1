"""Times every command, the language server and the browser table, on small and large games."""

import asyncio
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, PIPE, STDOUT

from large_games import EXAMS, write_expanded_exams, write_sprawl
from lsprotocol import types as lsp
from processes import RULEWRIGHT, WITH_PYC, megabytes, watched
from pygls.lsp.client import LanguageClient

sys.path.append(str(Path(__file__).parent.parent))
from serving import Server

TIMES = 10
CLICKS = 40
# A job is not repeated once it has taken this many seconds in all.
ENOUGH = 5
# A command is stopped after this many.
LONGEST = 40


@dataclass(frozen=True)
class Subject:
    """A game, with what the commands need to be told about it."""

    title: str
    folder: Path
    players: int
    games: int
    house_rule: str
    varied: str
    cards: str


def subjects(scratch, scale):
    small = scratch / "small"
    subprocess.run([*RULEWRIGHT, "new", small], check=True, capture_output=True, env=WITH_PYC)
    (small / "scenarios" / "odds.yaml").write_text(
        "- name: What does a turn earn?\n  steps:\n    - run: turn(p1)\n  odds: p1.coins\n"
    )
    yield Subject("The starter", small, 4, 200, "lucky-ones", "goal=11..13", "stalls.yaml")
    times = max(2, round(TIMES * scale))
    for title, folder in (
        ("Exams", shutil.copytree(EXAMS, scratch / "exams")),
        (f"Exams × {times}", write_expanded_exams(scratch / "expanded", times)),
    ):
        yield Subject(title, folder, 4, 200, "second-wind", "wound_limit=3..5", "enemies.yaml")
    sprawl = write_sprawl(scratch / "sprawl")
    yield Subject("Sprawl", sprawl, 16, 10, "short", "length=149..151", "wares.yaml")


def command(title, arguments, place):
    """Each job works in an empty folder, and gives the seconds and peak megabytes of its rows."""
    began = time.perf_counter()
    line = [*watched(place / "peak"), *RULEWRIGHT, *map(str, arguments)]
    with subprocess.Popen(
        line, cwd=place, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, text=True, env=WITH_PYC
    ) as process:
        try:
            output, _ = process.communicate(timeout=LONGEST)
        except subprocess.TimeoutExpired:
            process.terminate()
        else:
            if process.returncode:
                raise RuntimeError(f"`{title}` failed:\n{output}")
    seconds = time.perf_counter() - began
    return {title: (seconds, megabytes(place / "peak"))}


def playing(game, place):
    bots = "--seats", "guided", "--seed", 1, "--save", "match.json"
    played = command("play, a whole match of bots", ("play", game.folder, *bots), place)
    return played | command("replay", ("replay", "match.json"), place)


def editing(game, place):
    return asyncio.run(_editing(game, place))


async def _editing(game, place):
    client, published = LanguageClient("benchmark", "1"), asyncio.Queue()
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params.uri))
    path, began = game.folder / "cards" / game.cards, time.perf_counter()
    uri, text = path.as_uri(), path.read_text()

    async def answered(since):
        while await asyncio.wait_for(published.get(), 60) != uri:
            pass
        return time.perf_counter() - since

    await client.start_io(*watched(place / "peak"), *RULEWRIGHT, "lsp", env=WITH_PYC)
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "yaml", 1, text)))
    first, began = await answered(began), time.perf_counter()
    change = lsp.TextDocumentContentChangeWholeDocument(f"# Edited.\n{text}")
    client.text_document_did_change(
        lsp.DidChangeTextDocumentParams(lsp.VersionedTextDocumentIdentifier(2, uri), [change])
    )
    again = await answered(began)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return {
        "lsp, start to first diagnostics": (first, None),
        "lsp, after an edit": (again, megabytes(place / "peak")),
    }


class WatchedServer(Server):
    def start(self):
        self.command = [*watched(self.saves.with_name("peak")), *self.command]
        super().start()

    def kill(self):
        self.process.terminate()
        self.process.wait()


def is_asked(page):
    """Waits for the bots, until it is the person's turn or the match is over."""
    return page.until(lambda state: state["decision"] or state["view"]["result"])["decision"]


def serving(game, place):
    copy = shutil.copytree(game.folder, place / "game")
    cards, clicks, began = copy / "cards" / game.cards, [], time.perf_counter()
    with WatchedServer(copy, place / "saves") as server:
        page = server.table("here", *["guided"] * (game.players - 1), seed="1")
        first, until = time.perf_counter() - began, time.perf_counter() + ENOUGH
        while is_asked(page) and len(clicks) < CLICKS and time.perf_counter() < until:
            keys, began = page.do("hint", bot="guided")["keys"], time.perf_counter()
            page.choose(*keys)
            clicks.append(time.perf_counter() - began)
        began = time.perf_counter()
        cards.write_text(f"# Edited.\n{cards.read_text()}")
        page.until(lambda state: state["reloads"])
        reload = time.perf_counter() - began
    return {
        "serve, start to first table": (first, None),
        "serve, a click": (median(clicks), None),
        "serve, after an edit": (reload, megabytes(place / "peak")),
    }


def jobs_for(game):
    folder, games = game.folder, ("--games", game.games, "--workers", 2, "--bot", "guided")
    before = {
        "new --from": ("new", "copy", "--from", folder),
        "check": ("check", folder),
        "check --play 1": ("check", folder, "--play", 1),
        "describe": ("describe", folder),
        "test": ("test", folder),
    }
    after = {
        "sim": ("sim", folder, *games),
        "compare": ("compare", folder, "--with", game.house_rule, *games),
        "tune, three values": ("tune", folder, "--vary", game.varied, *games),
        "odds": ("odds", folder, "odds.yaml"),
    }
    for target in ("json", "csv", "pdf", "png", "tts"):
        out = "cards" if target in ("png", "tts") else f"cards.{target}"
        after[f"export --to {target}"] = ("export", folder, "--to", target, "--out", out)
    return [
        *(partial(command, *line) for line in before.items()),
        partial(playing, game),
        *(partial(command, *line) for line in after.items()),
        partial(editing, game),
        partial(serving, game),
    ]


def medians(job, repeats):
    runs, began = [], time.perf_counter()
    while len(runs) < repeats and time.perf_counter() - began < ENOUGH:
        with tempfile.TemporaryDirectory() as place:
            runs.append(job(Path(place)))
    return {title: _cell(*zip(*(run[title] for run in runs), strict=True)) for title in runs[0]}


def _cell(seconds, peaks):
    wait = median(seconds)
    shown = f"{1000 * wait:.0f} ms" if wait < 0.1 else f"{wait:.2f} s"
    shown = f"over {LONGEST} s" if wait > LONGEST else shown
    return f"{shown}, {median(peaks):.0f} MB" if peaks[0] else shown


def scaling_rows(repeats, scale):
    with tempfile.TemporaryDirectory() as scratch:
        games = list(subjects(Path(scratch), scale))
        yield "Command", *(game.title for game in games)
        for jobs in zip(*map(jobs_for, games), strict=True):
            medians(jobs[0], 1)  # The first run compiles, and writes the caches.
            columns = [medians(job, repeats) for job in jobs]
            for title in columns[0]:
                yield title, *(column[title] for column in columns)
