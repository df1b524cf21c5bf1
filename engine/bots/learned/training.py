"""One run of training by self-play.

While the learner studies one batch of decisions, the next is played by the weights as they were before. A batch is
always played in the same shares, so the outcome does not depend on how many threads there are.
"""

import json
from collections import deque
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from math import pow, sqrt

import numpy as np

from rulewright.dsl.interrupts import stop_if_pressed
from rulewright.engine.bots.learned.arena import Arena
from rulewright.engine.bots.learned.cache import Arrays, under, within
from rulewright.engine.bots.learned.networks import Lessons, Networks, Player
from rulewright.engine.bots.learned.plan import Plan
from rulewright.engine.bots.learned.rows import WIDTH, Rows, new_rows
from rulewright.engine.bots.learned.schedule import Schedule
from rulewright.engine.bots.learned.spaces import (
    DENSE_ROWS,
    LESSON_WIDTH,
    MATRICES,
    TALLY_WIDTH,
    Dense,
    Ended,
    Lesson,
    Met,
    Rate,
    Reals,
    Tally,
    Work,
)
from rulewright.engine.bots.learned.weights import Weights, packed, untrained
from rulewright.engine.vm.memory import Head, IntArray

SHARES = 3
# Far above the seeds of any simulation, so that a bot is never measured on a game that it was trained on.
FIRST_SEED = 1 << 62


@dataclass(frozen=True)
class Run:
    weights: Weights
    halfway: Weights
    # Of the last games of training, the shares that someone won and that did not finish.
    won: float
    unfinished: float


class _Learner:
    def __init__(self, arena: Arena, start: Weights) -> None:
        self.features = features = arena.features
        rows, tokens = DENSE_ROWS + len(features.keys), features.plan[Plan.TOKENS]
        self.row_of, self.weights = np.zeros(len(features.keys), np.int64), new_rows(rows)
        self.tally = np.zeros(Tally.EACH + TALLY_WIDTH * rows, np.int64)
        self.tally[Tally.ROWS] = start.unpack(features.keys, self.row_of, self.weights)
        self.progress_unit = start.progress_unit
        self._average, self._averaged = new_rows(rows), 0
        self._words = (
            np.zeros(Met.ROWS + 2 * tokens + 1, np.int64),
            self.tally,
            np.zeros(features.most_words, np.int64),
        )
        self._options = np.zeros((2, features.most_options))
        work, matrices = Work.TOKENS + tokens + 1, MATRICES * WIDTH
        self._space = [new_rows(size) for size in (matrices, work, rows, work, 3 * rows, matrices)]

    def _lasting(self, used: int) -> Arrays:
        """Views of all that one step of learning leaves for the next."""
        *_, moments, _ = self._space
        return {
            "row_of": self.row_of,
            "tally": self.tally[: Tally.EACH + TALLY_WIDTH * used],
            "weights": self.weights[:used],
            "average": self._average[:used],
            "moments": moments[: 3 * used],
        }

    def state(self) -> Arrays:
        numbers = {"averaged": np.array(self._averaged), "progress_unit": np.array(self.progress_unit)}
        return {**self._lasting(self.tally[Tally.ROWS]), **numbers}

    def restore(self, state: Arrays) -> None:
        for name, view in self._lasting(len(state["weights"])).items():
            view[:] = state[name]
        self._averaged, self.progress_unit = int(state["averaged"]), float(state["progress_unit"])

    def copied(self, weights: Rows | None = None) -> Networks:
        """`row_of` only gains rows beyond the copy, which count for nothing, so it can be shared."""
        weights = self.weights[: self.tally[Tally.ROWS]] if weights is None else weights
        copy = new_rows(len(weights))
        copy[:] = weights
        return Networks(self.row_of[None], copy[None])

    def add_to_average(self) -> None:
        self._averaged, used = self._averaged + 1, self.tally[Tally.ROWS]
        self._average[:used] += (self.weights[:used] - self._average[:used]) / self._averaged

    def packed(self) -> Weights:
        weights = self._average if self._averaged else self.weights
        return packed(self.features.keys, self.row_of, weights, self.progress_unit)

    def study(self, seen: IntArray, lessons: Reals, order: IntArray, step: int, rates: Reals) -> None:
        from rulewright.engine.bots.learned.learning import learn  # Importing it compiles it.

        for few in np.array_split(order, max(1, len(order) // step)):
            given = self.features.plan, self.row_of, *self._words, seen, few, lessons, self._options, rates
            learn(*given, self.weights, *self._space)


class _Batch:
    """Each share writes its lessons in its own part."""

    def __init__(self, arena: Arena, size: int) -> None:
        wanted = -(-size // SHARES)
        room = Lessons.room_for(arena.features, wanted + arena.longest, wanted)
        self.seen = np.zeros((SHARES, len(room.seen)), np.int64)
        self.shares = [Lessons(seen, np.zeros((len(room.table), LESSON_WIDTH)), wanted) for seen in self.seen]

    def gathered(self, shares: list[IntArray]) -> tuple[IntArray, Reals]:
        tables, count = [], 0
        for number, (ended, share) in enumerate(zip(shares, self.shares, strict=True)):
            tables.append(share.table[: ended[-1, Ended.LESSONS_END]])
            tables[-1][:, Lesson.START] += number * self.seen.shape[1]
            ended[:, Ended.LESSONS_END] += count
            count += len(tables[-1])
        return np.concatenate(shares), np.concatenate(tables)


class Training:
    """One run. Between two batches, another can take its `state` and come to the very same end."""

    def __init__(
        self, arena: Arena, schedule: Schedule, seed: int, decisions: int, start: Weights | None
    ) -> None:
        self.arena, self.schedule, self.decisions, self.done = arena, schedule, decisions, 0
        self._learner, self._luck = _Learner(arena, start or untrained(seed)), np.random.default_rng(seed)
        self._networks, self._seeds = self._learner.copied(), self._next_seeds()
        self._players = [Player(arena.features, self._networks) for _ in range(SHARES)]
        self._batches = deque(_Batch(arena, schedule.batch) for _ in range(2))
        # A game of few players has few decisions, so it is played more often.
        most = arena.player_counts[-1]
        counts = [count for count in arena.player_counts for _ in range(round(2 * sqrt(most / count)))]
        self._starts, self._seating = arena.starts(counts), arena.seating(0)
        self._latest, self._length = deque[IntArray](maxlen=8), 0.0
        self._halfway: Weights | None = None
        self._studying: Future[None] | None = None

    def take_batch(self, threads: Executor) -> int:
        """Gives the number of decisions. If its games are interrupted, the state is as it was."""
        self._batches.rotate()
        batch, learner, schedule = self._batches[0], self._learner, self.schedule
        shares = threads.map(self._play_share, self._players, batch.shares, self._seeds)
        ended, lessons = batch.gathered(list(shares))
        stop_if_pressed()
        self._await_study()
        if not self._halfway and 2 * self.done >= self.decisions:
            self._halfway = learner.packed()
        along = schedule.joined_at + (1 - schedule.joined_at) * self.done / self.decisions
        rates = _prepare(self.arena, learner, ended, lessons, along, schedule)
        self._networks = learner.copied()
        if self.done > (1 - schedule.averaged) * self.decisions:
            learner.add_to_average()
        order, self._seeds = self._luck.permutation(len(lessons)), self._next_seeds()
        self._studying = threads.submit(
            learner.study, batch.seen.ravel(), lessons, order, schedule.step, rates
        )
        if len(finished := ended[~self.arena.unfinished(ended), Ended.DECISIONS]):
            self._length = max(0.9 * self._length, finished.mean())
            limit = min(self.arena.longest, 200 + int(schedule.patience * self._length))
            self._starts[:, Head.DECISION_LIMIT] = limit
        self._latest.append(ended)
        # A game with nothing to choose gives no lessons, and must still come to the end of its training.
        self.done += (count := max(schedule.batch, len(lessons)))
        return count

    def finished(self) -> Run:
        self._await_study()
        last, weights = np.concatenate(self._latest), self._learner.packed()
        won, unfinished = (last[:, Ended.WINNERS] != 0).mean(), self.arena.unfinished(last).mean()
        return Run(weights, self._halfway or weights, float(won), float(unfinished))

    def state(self) -> Arrays:
        self._await_study()
        return {
            **under("learner", self._learner.state()),
            **under("halfway", self._halfway.as_arrays() if self._halfway else {}),
            **under("latest", {str(number): ended for number, ended in enumerate(self._latest)}),
            "playing": self._networks.weights[0],
            "seeds": self._seeds,
            "luck": np.array(json.dumps(self._luck.bit_generator.state)),
            "limits": self._starts[:, Head.DECISION_LIMIT],
            "length": np.array(self._length),
            "done": np.array(self.done),
        }

    def restore(self, state: Arrays) -> None:
        self._learner.restore(within("learner", state))
        self._halfway = Weights.from_arrays(halfway) if (halfway := within("halfway", state)) else None
        self._latest.extend(within("latest", state).values())
        self._networks, self._seeds = self._learner.copied(state["playing"]), state["seeds"]
        self._luck.bit_generator.state = json.loads(str(state["luck"]))
        self._starts[:, Head.DECISION_LIMIT] = state["limits"]
        self._length, self.done = float(state["length"]), int(state["done"])

    def _next_seeds(self) -> IntArray:
        return FIRST_SEED + self._luck.integers(FIRST_SEED // 2, size=SHARES)

    def _play_share(self, player: Player, lessons: Lessons, seed: int) -> IntArray:
        player.use(self._networks)
        player.cut, player.slip = 0.0, self.schedule.slips / (self._length + 10)
        return player.play_games(self._starts, self._seating, seed, lessons.wanted, lessons)

    def _await_study(self) -> None:
        if self._studying:
            self._studying.result()


def _prepare(
    arena: Arena, learner: _Learner, ended: IntArray, lessons: Reals, along: float, schedule: Schedule
) -> Reals:
    """Fills in each lesson's targets and advantage, and gives the rates to learn them at."""
    from rulewright.engine.bots.learned.learning import set_targets

    def now(pair: tuple[float, float]) -> float:
        return pair[1] + (pair[0] - pair[1]) * pow(1 - along, schedule.curve)

    finals, rates = np.zeros((len(ended), arena.seats, 3)), np.zeros(len(Rate))
    if not len(lessons):
        return rates
    finals[..., 0], finals[..., 1] = arena.results(ended), ended[:, Ended.SEATS + 1 :: 2]
    unit = learner.progress_unit
    set_targets(lessons, ended[:, Ended.LESSONS_END].copy(), finals, unit, schedule.trace)
    advantage = lessons[:, Lesson.RESULT_TARGET] - lessons[:, Lesson.RESULT]
    if arena.has_progress:
        gains = lessons[:, Lesson.PROGRESS_TARGET] - lessons[:, Lesson.PROGRESS]
        advantage += _weight_of_progress(arena, ended, along) * gains
        usual = (np.abs(finals[..., 1]).sum(axis=1) / ended[:, Ended.PLAYERS]).mean()
        learner.progress_unit = max(unit, 0.9 * unit + 0.1 * usual)
        learner.weights[Dense.PROGRESS_HEAD] *= unit / learner.progress_unit
        lessons[:, Lesson.PROGRESS_TARGET] *= unit / learner.progress_unit
    spread = max(advantage.std(), schedule.least_spread)
    lessons[:, Lesson.ADVANTAGE] = (advantage - advantage.mean()) / spread
    for rate, value in {
        Rate.FEATURES: now(schedule.rate),
        Rate.DENSE: now(schedule.rate) * schedule.dense_share,
        Rate.ENTROPY: now(schedule.entropy),
        Rate.EVENNESS: now(schedule.entropy) * schedule.evenness,
        Rate.RESULT: schedule.judging / spread,
        Rate.PROGRESS: schedule.judging / spread * arena.has_progress,
        Rate.CLIP: schedule.clip,
        Rate.FLOOR: schedule.floor,
        Rate.MOMENTUM: schedule.momentum,
        Rate.MEMORY: schedule.memory,
        Rate.SLIPS: schedule.slip_weight,
        Rate.TETHER: schedule.tether,
    }.items():
        rates[rate] = value
    return rates


def _weight_of_progress(arena: Arena, ended: IntArray, along: float) -> float:
    """A rival who chases progress loses to one who plays to win, so it fades by halfway if games are being won."""
    if arena.features.survey.is_cooperative or arena.player_counts[-1] == 1:
        return 1.0
    return max(1 - 2 * along, float((ended[:, Ended.WINNERS] == 0).mean()))
