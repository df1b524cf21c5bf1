"""One run of training by self-play.

While the learner studies one batch of decisions, the next is played by the weights as they were before. A batch is
always played in the same shares, so the outcome does not depend on how many threads there are.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from math import pow, sqrt

import numpy as np

from rulewright.engine.bots.learned.arena import Arena
from rulewright.engine.bots.learned.networks import Lessons, Networks, Player
from rulewright.engine.bots.learned.plan import Plan
from rulewright.engine.bots.learned.rows import WIDTH, new_rows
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

    def copied(self) -> Networks:
        """`row_of` only gains rows beyond the copy, which count for nothing, so it can be shared."""
        copy = new_rows(self.tally[Tally.ROWS])
        copy[:] = self.weights[: len(copy)]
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


def train_run(
    arena: Arena,
    schedule: Schedule,
    seed: int,
    decisions: int,
    start: Weights | None,
    threads: Executor,
    report: Callable[[int], None],
) -> Run:
    """`report` is told of each batch's decisions, and may raise an exception to stop the run."""
    learner, luck = _Learner(arena, start or untrained(seed)), np.random.default_rng(seed)
    players = [Player(arena.features, learner.copied()) for _ in range(SHARES)]
    batches = deque(_Batch(arena, schedule.batch) for _ in range(2))
    # A game of few players has few decisions, so it is played more often.
    most = arena.player_counts[-1]
    counts = [count for count in arena.player_counts for _ in range(round(2 * sqrt(most / count)))]
    starts, seating = arena.starts(counts), arena.seating(0)
    done, halfway, latest, studying, length = 0, None, deque[IntArray](maxlen=8), None, 0.0

    def play_share(player: Player, lessons: Lessons, networks: Networks, seed: int) -> IntArray:
        player.use(networks)
        player.cut, player.slip = 0.0, schedule.slips / (length + 10)
        return player.play_games(starts, seating, seed, lessons.wanted, lessons)

    networks = learner.copied()
    while done < decisions:
        batches.rotate()
        seeds = FIRST_SEED + luck.integers(FIRST_SEED // 2, size=SHARES)
        shares = threads.map(play_share, players, batches[0].shares, [networks] * SHARES, seeds)
        ended, lessons = batches[0].gathered(list(shares))
        if studying:
            studying.result()
        if not halfway and 2 * done >= decisions:
            halfway = learner.packed()
        along = schedule.joined_at + (1 - schedule.joined_at) * done / decisions
        rates = _prepare(arena, learner, ended, lessons, along, schedule)
        networks = learner.copied()
        if done > (1 - schedule.averaged) * decisions:
            learner.add_to_average()
        order = luck.permutation(len(lessons))
        studying = threads.submit(
            learner.study, batches[0].seen.ravel(), lessons, order, schedule.step, rates
        )
        if len(finished := ended[~arena.unfinished(ended), Ended.DECISIONS]):
            length = max(0.9 * length, finished.mean())
            starts[:, Head.DECISION_LIMIT] = min(arena.longest, 200 + int(schedule.patience * length))
        latest.append(ended)
        # A game with nothing to choose gives no lessons, and must still come to the end of its training.
        report(count := max(schedule.batch, len(lessons)))
        done += count
    if studying:
        studying.result()
    last, weights = np.concatenate(latest), learner.packed()
    return Run(
        weights,
        halfway or weights,
        float((last[:, Ended.WINNERS] != 0).mean()),
        float(arena.unfinished(last).mean()),
    )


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
