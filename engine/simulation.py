"""Many games between bots, on several threads, handed over in batches so that memory stays flat."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from rulewright.dsl.diagnostics import ContentError
from rulewright.dsl.files import CallError
from rulewright.engine.faults import fault_error
from rulewright.engine.game import SEEDS, Game, Settings, check_seed
from rulewright.engine.machine import Machine
from rulewright.engine.match import bot_named
from rulewright.engine.vm.memory import BOT, Head, Status, Words, at

SEED_SPACING = 1_000_000_000
# Compiled code cannot be interrupted, so a batch is sized to take about this long.
BATCH_SECONDS = 0.05
LARGEST_BATCH = 20_000


@dataclass(frozen=True)
class Batch:
    """One entry for each game. A player's report, like `won`, has a column for each seat.

    An ending counts from 1 in `Game.program.endings`. It is 0 for a game stopped at the limit of decisions.
    """

    seeds: Words
    endings: Words
    won: Words
    decisions: Words
    reports: dict[str, Words]


class SimulationFault(ContentError):
    """The rules failed in a simulated game. The same bots meet the same fault in a match with this seed."""

    seed: int


class Simulation:
    """Game number `n` of a run is the match that `Game.start` gives for `seed_of(n)`, on any number of workers."""

    def __init__(
        self,
        game: Game,
        players: int | None = None,
        bots: str | Sequence[str] = "guided",
        seed: int = 0,
        options: Settings | None = None,
    ) -> None:
        from rulewright.engine.vm import batch  # Importing it compiles it.

        check_seed(seed)
        self.game, self.seed, self._batch = game, seed, batch
        self._machine = machine = game.laid_out(players, options)
        self.players = machine[Head.PLAYER_COUNT]
        self.bots = [bots] * self.players if isinstance(bots, str) else list(bots)
        if len(self.bots) == self.players:
            self.bots += self.bots[:1] * (len(machine.seats) - self.players)
        if len(self.bots) != len(machine.seats):
            raise CallError(f"Name one bot for all seats, or one for each of the {self.players}.")
        for player, bot in zip(machine.layout.players, self.bots, strict=False):
            machine[at(player.value) + BOT] = bot_named(bot)
        machine[Head.DECISION_LIMIT] = game.checked.manifest.limits.decisions
        machine.jump_to(game.program.play)
        self._start = machine.state[: machine.spans_in_use()[0][1]]
        self._columns = {
            name: self.players if r.parameters else 1 for name, r in game.checked.reports.items()
        }

    def seed_of(self, number: int) -> int:
        return self.seed * SEED_SPACING % (SEEDS.stop - SEED_SPACING) + number

    def run(self, games: int, workers: int = 1, first: int = 0) -> Iterator[Batch]:
        """Yields the games in order, from number `first`. A fault in the rules raises a SimulationFault."""
        pending: deque[Future[tuple[Batch, float]]] = deque()
        started, size = 0, 1
        with ThreadPoolExecutor(workers) as pool:
            try:
                while started < games or pending:
                    while started < games and len(pending) < 2 * workers:
                        count = min(size, -(-(games - started) // workers))
                        pending.append(pool.submit(self._play, first + started, count))
                        started += count
                    batch, seconds = pending.popleft().result()
                    fitting = int(len(batch.seeds) * BATCH_SECONDS / max(seconds, 1e-6))
                    size = max(1, min(fitting, 8 * size, LARGEST_BATCH))
                    yield batch
            finally:
                pool.shutdown(cancel_futures=True)

    def _play(self, first: int, count: int) -> tuple[Batch, float]:
        began, program, row = time.perf_counter(), self.game.program, self._batch.Row
        machine = Machine(program, np.zeros_like(program.first_state))
        seeds = np.arange(count, dtype=np.int64) + self.seed_of(first)
        rows = np.zeros((count, row.REPORTS + sum(self._columns.values())), dtype=np.int64)
        played = self._batch.play_games(
            program.code, program.fixed, self._start, machine.state, seeds, program.report, rows.ravel()
        )
        if played < count:
            circumstance = f" The seed was {seeds[played]}, with {self.players} seats."
            fault = SimulationFault(
                fault_error(machine, Status(machine[Head.RESULT]), circumstance).diagnostics
            )
            fault.seed = int(seeds[played])
            raise fault
        reports, column = {}, int(row.REPORTS)
        for name, width in self._columns.items():
            per_seat = bool(self.game.checked.reports[name].parameters)
            reports[name] = rows[:, column : column + width] if per_seat else rows[:, column]
            column += width
        won = rows[:, row.WINNERS, None] >> np.arange(self.players) & 1
        return Batch(
            seeds, rows[:, row.ENDING], won, rows[:, row.DECISIONS], reports
        ), time.perf_counter() - began
