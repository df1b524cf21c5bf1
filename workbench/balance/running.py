"""Plays a simulation into a tally, with a progress bar, until it is done or interrupted."""

import sys
import time
from dataclasses import dataclass

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from rulewright.engine import Simulation
from rulewright.workbench.balance.columns import Reports, reports_of
from rulewright.workbench.balance.tally import Tally, tally_of


@dataclass(frozen=True)
class Run:
    of_game: Reports
    of_player: Reports
    tally: Tally
    seconds: float
    interrupted: bool


def run_games(simulation: Simulation, games: int, workers: int) -> Run | None:
    """Ctrl-C keeps the games that were finished, and gives None if there were none."""
    program = simulation.game.program
    of_game, of_player = (reports_of(program.layout, per_player=each) for each in (False, True))
    tally, seconds = None, 0.0
    columns = "Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    progress = Progress(*columns, console=Console(stderr=True), transient=True)
    task = progress.add_task("", total=games)
    on_terminal = sys.stderr.isatty()
    try:
        if on_terminal:
            progress.start()
        began = time.perf_counter()
        for batch in simulation.run(games, workers):
            more = tally_of(batch, of_game, of_player, len(program.endings))
            # One assignment, so that an interruption never leaves a batch half counted.
            tally, seconds = tally + more if tally else more, time.perf_counter() - began
            progress.update(task, completed=tally.games)
    except KeyboardInterrupt:
        pass
    finally:
        if on_terminal:
            progress.stop()
    return Run(of_game, of_player, tally, seconds, tally.games < games) if tally else None
