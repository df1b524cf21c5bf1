"""Times Rulewright through its command line. `make bench` runs every part; name some to run only those."""

import json
import os
import platform
import subprocess
import tempfile
import time
from dataclasses import dataclass
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import click
from adapting import adapting_rows
from checking import checking_rows
from clicking import clicking_rows, reloading_rows
from comparing import comparing_rows, coverage_rows
from engine_rates import compile_rows, engine_rows, stepping_rows
from environments import batched_rows, pettingzoo_rows
from goal_edges import edge_rows
from learning_speed import CONTESTS, learning_rows
from planting import planted_rows
from playouts import playout_rows
from processes import RULEWRIGHT, WITH_PYC, megabytes, watched
from reviewing import coverage_rows as worth_coverage_rows
from reviewing import false_alarm_rows, growth_rows
from scaling import scaling_rows
from searching import margin_rows, peer_rows
from strength import strength_rows
from training_luck import EFFORT, FILES, synthetic_rows, trained_rows
from unseen_games import unseen_rows
from waiting import waiting_rows

MORE_GAMES = 4


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    peak_megabytes: float

    @property
    def result(self):
        return json.loads(self.output)


def rulewright(*arguments):
    """Runs a command in a new process. The wall time includes about 0.02 s for the one that measures it."""
    with tempfile.TemporaryDirectory() as folder:
        peak, words, began = Path(folder, "peak"), list(map(str, arguments)), time.perf_counter()
        command = [*watched(peak), *RULEWRIGHT, *words]
        done = subprocess.run(command, capture_output=True, text=True, env=WITH_PYC, check=False)
        seconds = time.perf_counter() - began
        if done.returncode:
            raise click.ClickException(f"`{' '.join(words)}` failed:\n{done.stdout}{done.stderr}")
        return Run(done.stdout, seconds, megabytes(peak))


def sim(game, games, bot, workers, *more):
    return rulewright(
        "sim", game, "--games", games, "--bot", bot, "--workers", workers, "--format", "json", *more
    )


def heading(title, *columns):
    click.echo(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    click.echo(f"| {' | '.join(cells)} |")


def tabulate(title, rows):
    """The first row is the header. Each is printed as soon as it is measured."""
    heading(title, *next(rows))
    for cells in rows:
        row(*cells)


def balance(repeats, scale):
    games = max(1, round(10_000 * scale))
    heading(
        f"{games:,} guided games of four players on two workers",
        *("Game", "Whole command", "Playing", "Decisions a game", "Peak memory"),
        f"Peak memory for {MORE_GAMES * games:,} games",
    )
    for game in ("exams", "hunted"):
        sim(game, 1, "guided", 1)  # The first run compiles the interpreter.
        runs = [sim(game, games, "guided", 2, "--players", 4) for _ in range(repeats)]
        longer = sim(game, MORE_GAMES * games, "guided", 2, "--players", 4)
        row(
            game,
            f"{median(run.seconds for run in runs):.2f} s",
            f"{median(run.result['seconds'] for run in runs):.2f} s",
            f"{runs[0].result['decisions'] / games:,.0f}",
            f"{median(run.peak_megabytes for run in runs):.0f} MB",
            f"{longer.peak_megabytes:.0f} MB",
        )


def playouts(repeats, scale):
    tabulate("Whole random playouts a second on one core", playout_rows(sim, repeats, scale))


def commands(repeats, _scale):
    tabulate(
        "From typing a command to its answer, just after an edit to a card", waiting_rows(rulewright, repeats)
    )


def checking(repeats, scale):
    tabulate(
        f"CPU time to check cards in 20 files, and check-jsonschema {version('check-jsonschema')}",
        checking_rows(repeats, scale),
    )


def comparing(_repeats, scale):
    tabulate("Comparisons of four guided players on two workers", comparing_rows(rulewright, scale))


def coverage(_repeats, scale):
    tabulate("How often the interval of `compare` holds the true difference", coverage_rows(scale))


def strength(repeats, scale):
    tabulate("The learned bot, trained from nothing on two threads", strength_rows(repeats, scale))


def adapting(_repeats, scale):
    tabulate("Wins with four players after a change", adapting_rows(scale))


def goals(_repeats, scale):
    tabulate("Goals that are on their edge, or missed", edge_rows(scale, FILES, EFFORT))


def training_luck(_repeats, scale):
    tabulate("Intervals over made-up runs whose true rate is a half", synthetic_rows(scale))
    tabulate("A house rule that only disturbs luck, with really trained bots", trained_rows(scale))


def reviewing(_repeats, scale):
    tabulate(
        "How often the interval of a card's worth holds what brute force gives", worth_coverage_rows(scale)
    )
    tabulate("Reviews of a game whose cards are all alike", false_alarm_rows(scale))
    tabulate("A review of that game as it grows", growth_rows(rulewright, scale))


def plants(_repeats, scale):
    tabulate("Planted cards and pairs that a review names", planted_rows(scale))


def table(repeats, scale):
    heading(
        "From a click to its answer, with 50 tables open and three bots at each",
        *("Game", "Bots", "Clicks", "Bots' moves shown", "Median", "95th percentile", "Slowest"),
    )
    for cells in clicking_rows(30 * scale):
        row(*cells)
    heading("From saving a card file to seeing the match go on", "Game", "Choices so far", "Wall time")
    for cells in reloading_rows(repeats):
        row(*cells)


def search(_repeats, scale):
    tabulate("The search bot beside the learned bot, on the same seeds", margin_rows(scale))


def search_peers(_repeats, scale):
    title = f"The search bot against OpenSpiel {version('open_spiel')}, at equal CPU time a move"
    tabulate(title, peer_rows(scale))


def learning_peers(repeats, scale):
    if not find_spec("sb3_contrib"):
        click.echo("\nSkipped learning-peers. It needs `pip install -c constraints.txt -e '.[peers]'`.")
        return
    for contest in CONTESTS:
        title = f"Learning {contest.name} on one thread: wins against its advice"
        tabulate(title, learning_rows(contest, repeats, scale))


def unseen_games(repeats, scale):
    tabulate("Wins of one learned seat among 2 / 3 / 4 players", unseen_rows(repeats, scale))


def stepping(repeats, scale):
    tabulate("Decisions a second of CPU time, stepped from Python", stepping_rows(repeats, scale))


def environments(repeats, scale):
    tabulate("Decisions with observations a second of CPU time", batched_rows(repeats, scale))
    tabulate("CPU time of PettingZoo's observations", pettingzoo_rows(scale))


def engine(repeats, scale):
    tabulate("The engine through the Python API", engine_rows(repeats, scale))
    tabulate("The one-time compile, part by part", compile_rows())


def scaling(repeats, scale):
    tabulate("Wall time and peak memory of every command, as games grow", scaling_rows(repeats, scale))


PARTS = {
    "strength": strength,
    "adapting": adapting,
    "engine": engine,
    "stepping": stepping,
    "environments": environments,
    "search": search,
    "search-peers": search_peers,
    "learning-peers": learning_peers,
    "unseen-games": unseen_games,
    "table": table,
    "comparing": comparing,
    "coverage": coverage,
    "reviewing": reviewing,
    "plants": plants,
    "training-luck": training_luck,
    "goals": goals,
    "checking": checking,
    "balance": balance,
    "playouts": playouts,
    "commands": commands,
    "scaling": scaling,
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--repeats", type=click.IntRange(1), default=3, help="How many timings make each median.")
@click.option(
    "--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Multiplies the numbers of games."
)
def main(parts, repeats, scale):
    click.echo(
        f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, "
        f"Python {platform.python_version()}, Numba {version('numba')}. Medians of {repeats}."
    )
    for part in parts or PARTS:
        PARTS[part](repeats, scale)


if __name__ == "__main__":
    main()
