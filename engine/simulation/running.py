"""Many games between bots, on several threads, handed over in batches so that memory stays flat."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event, Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright.dsl.diagnostics import ContentError
from rulewright.dsl.model.tree import Routine
from rulewright.dsl.model.types import Thing, WordType
from rulewright.dsl.phrases import spaced
from rulewright.engine.bots.dealing.redealing import unswappable_secret
from rulewright.engine.bots.learned.spaces import Ended
from rulewright.engine.bots.names import bot_named, for_each_seat, suggestion
from rulewright.engine.faults import fault_error
from rulewright.engine.game import SEEDS, Game, Match, Settings, check_seed
from rulewright.engine.machine import Machine
from rulewright.engine.simulation.counting import Counter
from rulewright.engine.simulation.counts import Counts
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.vm.memory import BOT, FIRST_FAULT, Head, IntArray, Status, at
from rulewright.engine.vm.questions import first_unanswered, pick

SEED_SPACING = 1_000_000_000
# Compiled code cannot be interrupted, so a batch is sized to take about this long.
BATCH_SECONDS = 0.05
LARGEST_BATCH = 20_000
# The matches of one game share its kept options and views, which are not for several threads at once.
REPLAYING = Lock()
NOTHING = np.zeros(0, dtype=np.int64)


@dataclass(frozen=True)
class Batch:
    """One entry for each game. A player's report, like `won`, has a column for each seat.

    An ending counts from 1 in `Game.program.endings`. It is 0 for a game stopped at the limit of decisions.
    `counts` sums over the batch's games, if the simulation is counting. Then `events` has a column for each of
    the game's events and phases, with the times that it began.
    """

    seeds: IntArray
    endings: IntArray
    won: IntArray
    decisions: IntArray
    reports: dict[str, IntArray]
    counts: Counts | None = None
    events: IntArray | None = None


class SimulationFault(ContentError):
    """The rules failed in a simulated game. The same bots meet the same fault in a match with this seed."""

    seed: int

    @classmethod
    def at_seed(cls, error: ContentError, seed: int) -> "SimulationFault":
        fault = cls(error.diagnostics)
        fault.seed = seed
        return fault


class Simulation:
    """Game number `n` of a run is the match that `Game.start` gives for `seed_of(n)`, on any number of workers."""

    def __init__(
        self,
        game: Game,
        players: int | None = None,
        bots: str | Sequence[str] = "guided",
        seed: int = 0,
        options: Settings | None = None,
        *,
        counting: bool = False,
    ) -> None:
        from rulewright.engine.simulation import batch  # Importing it compiles it.

        check_seed(seed)
        self.game, self.seed, self._batch = game, seed, batch
        self._options = options
        self.machine = machine = game.laid_out(players, options)
        self.players = machine[Head.PLAYER_COUNT]
        self.bots = for_each_seat(bots, self.players, len(machine.seats))
        self._named = [bot_named(bot) for bot in self.bots]
        for player, bot in zip(machine.seats, self._named, strict=True):
            machine[at(player.value) + BOT] = bot.in_interpreter
        self.learners = [seat for seat, bot in enumerate(self._named) if bot.is_learned]
        self.learned = game.seated(options) if any(bot.uses_learned for bot in self._named) else None
        self._counter = Counter(machine) if counting else None
        machine[Head.DECISION_LIMIT] = game.checked.manifest.limits.decisions
        machine.jump_to(game.program.play)
        self.start = machine.state[: machine.spans_in_use()[0][1]]
        self._columns = {
            name: self.players if r.parameters else 1 for name, r in game.checked.reports.items()
        }

    @property
    def endings(self) -> list[tuple[str, bool]]:
        """For each number in `Batch.endings`, the reason and whether it leaves the game unfinished."""
        stopped = f"Stopped at the limit of {self.game.checked.manifest.limits.decisions:,} decisions"
        return [(stopped, True), *self.game.program.endings]

    def answers_of(self, report: Routine) -> dict[int, tuple[str, str]]:
        """The id and the label of each number in `Batch.reports`, for a report of a word, a player or a card."""
        layout, answers = self.game.program.layout, {}
        match report.result:
            case WordType(members):
                answers = {layout.words[word]: (word, spaced(word)) for word in members}
            case Thing(kinds=kinds):
                players = layout.players if "player" in kinds else []
                answers = {p.value: (p.name, f"Seat {n}") for n, p in enumerate(players, 1)}
                printed = (piece for piece in layout.pieces.values() if piece.kind.name not in layout.faces)
                pieces = (
                    piece for piece in (*printed, *layout.patterns.values()) if piece.kind.name in kinds
                )
                answers |= {piece.value: (piece.card.id, piece.card.name) for piece in pieces if piece.card}
        return answers | {0: ("none", "none")}

    def seed_of(self, number: int) -> int:
        return self.seed * SEED_SPACING % (SEEDS.stop - SEED_SPACING) + number

    def run(self, games: int, workers: int = 1, first: int = 0) -> Iterator[Batch]:
        """Yields the games in order, from number `first`. A fault in the rules raises a SimulationFault."""
        pending: deque[Future[tuple[Batch, float]]] = deque()
        started, size, cancelled = 0, 1, Event()

        def timed(first: int, count: int) -> tuple[Batch, float]:
            began = time.perf_counter()
            return self.play(first, count, cancelled), time.perf_counter() - began

        with ThreadPoolExecutor(workers) as pool:
            try:
                while started < games or pending:
                    while started < games and len(pending) < 2 * workers:
                        count = min(size, -(-(games - started) // workers))
                        pending.append(pool.submit(timed, first + started, count))
                        started += count
                    batch, seconds = pending.popleft().result()
                    fitting = int(len(batch.seeds) * BATCH_SECONDS / max(seconds, 1e-6))
                    size = max(1, min(fitting, 8 * size, LARGEST_BATCH))
                    yield batch
            finally:
                cancelled.set()
                pool.shutdown(cancel_futures=True)

    def play(self, first: int, count: int, cancelled: Event | None = None) -> Batch:
        """One batch, on this thread."""
        program, row, counter = self.game.program, self._batch.Row, self._counter
        machine = Machine(
            program, np.zeros(len(program.first_state) + (counter.words if counter else 0), np.int64)
        )
        seeds = np.arange(count, dtype=np.int64) + self.seed_of(first)
        events = len(counter.event_rows) if counter else 0
        rows = np.zeros((count, row.REPORTS + sum(self._columns.values()) + events), dtype=np.int64)
        code, fixed = (counter.code, counter.fixed) if counter else (program.code, program.fixed)
        played, start, shadows = 0, self.start, dict[int, Match]()
        while played < count:
            end = played + 1 if self.learned else count
            played += self._batch.play_games(
                code,
                program.code,
                fixed,
                start,
                machine.state,
                seeds[played:end],
                program.report,
                rows[played:end].ravel(),
            )
            start = self.start if played == end else NOTHING
            if played < end:
                self._go_on(machine, code, fixed, int(seeds[played]), shadows, cancelled)
        reports, column = {}, int(row.REPORTS)
        for name, width in self._columns.items():
            per_seat = bool(self.game.checked.reports[name].parameters)
            reports[name] = rows[:, column : column + width] if per_seat else rows[:, column]
            column += width
        won = rows[:, row.WINNERS, None] >> np.arange(self.players) & 1
        counted = counter.read(machine.state, count, self.players) if counter else None
        return Batch(
            seeds,
            rows[:, row.ENDING],
            won,
            rows[:, row.DECISIONS],
            reports,
            counted,
            rows[:, column:] if counter else None,
        )

    def _go_on(
        self,
        machine: Machine,
        code: NDArray[Any],
        fixed: IntArray,
        seed: int,
        shadows: dict[int, Match],
        cancelled: Event | None,
    ) -> None:
        """Makes the picks that a game has stopped for, or raises its fault."""
        status = Status(machine[Head.RESULT])
        if self.learned and self.learners and status == Status.CHOICE:
            seating = self.learned.seating(seed, self.learners)
            status = Status(self.learned.player().play_on(machine, seating, None, code, fixed)[Ended.STATUS])
        try:
            if status >= FIRST_FAULT:
                raise fault_error(machine, status, f" The seed was {seed}, with {self.players} seats.")
            if status == Status.CHOICE:
                asked = OpenQuestion(machine, first_unanswered(machine.state, machine.fixed))
                pick(machine.state, asked.address, self._searched(asked, seed, shadows, cancelled))
        except ContentError as error:
            raise SimulationFault.at_seed(error, seed) from None

    def _searched(
        self, asked: OpenQuestion, seed: int, shadows: dict[int, Match], cancelled: Event | None
    ) -> int:
        if not unswappable_secret(self.game.program):
            return suggestion(self._named[asked.seat - 1], asked, seed, self.learned, None, cancelled)
        # A simulated game has no past to replay, so the same match is played beside it, up to search's next pick.
        with REPLAYING:
            if seed not in shadows:
                shadows.clear()
                shadows[seed] = self.game.start(self.players, seed, self._options)
            while due := shadows[seed].question():
                option = shadows[seed].bots_pick(self.bots[due.seat - 1], due, cancelled)
                shadows[seed].pick(due, due.addresses.index(option))
                if self._named[due.seat - 1].effort:
                    return option
        raise AssertionError("The match ended before the simulated game did.")
