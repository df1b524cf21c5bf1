"""Networks at work on one game, with the space that one thread needs to play them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright.engine.bots.learned.features import Features
from rulewright.engine.bots.learned.plan import Plan
from rulewright.engine.bots.learned.rows import WIDTH, Rows, new_rows
from rulewright.engine.bots.learned.spaces import (
    ANSWERS,
    DENSE_ROWS,
    LESSON_WIDTH,
    Ended,
    Met,
    Reals,
    Work,
)
from rulewright.engine.bots.learned.weights import Weights
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine
from rulewright.engine.vm.memory import FIRST_FAULT, Head, IntArray, Status

# More than an observation takes on average. A game that runs out of room is stopped there.
USUAL_WORDS = 600
NO_STARTS = np.zeros((0, 0), np.int64)
NO_EXPERIMENT = np.zeros(0, np.int64), np.zeros((1, 0), np.int64)
# An option is left out if its chance is less than this share of the best one's. Training keeps every option
# a little likely, and that is no way to play. A bluff is rare on purpose, so there the bar is lower.
CUT, BLUFFING_CUT = 0.3, 0.04


@dataclass(frozen=True)
class Networks:
    """For each network, the row of each feature or 0, and the rows."""

    row_of: IntArray
    weights: Rows


def networks_of(features: Features, learnt: Sequence[Weights]) -> Networks:
    size = DENSE_ROWS + max(len(weights.keys) for weights in learnt)
    row_of = np.zeros((len(learnt), len(features.keys)), np.int64)
    rows = new_rows(len(learnt) * size).reshape(len(learnt), size, WIDTH)
    for number, weights in enumerate(learnt):
        weights.unpack(features.keys, row_of[number], rows[number])
    return Networks(row_of, rows)


class Lessons:
    """Room for decisions to be written down: their observations, and a row of `Lesson` for each."""

    def __init__(self, seen: IntArray, table: Reals, wanted: int) -> None:
        self.seen, self.table, self.wanted = seen, table, wanted

    @staticmethod
    def room_for(features: Features, count: int, wanted: int) -> "Lessons":
        seen = np.zeros(features.most_words + count * USUAL_WORDS, np.int64)
        return Lessons(seen, np.zeros((count, LESSON_WIDTH)), wanted)


class Player:
    """It serves one thread. A seating has each seat's network, or NO_NETWORK."""

    def __init__(self, features: Features, networks: Networks) -> None:
        self.features, self.networks, program = features, networks, features.program
        count, tokens = len(networks.row_of), features.plan[Plan.TOKENS]
        self.cut = BLUFFING_CUT if features.survey.has_bluffing else CUT
        self.slip = 0.0
        self.machine = Machine.blank(program)
        self.desk = np.zeros(ANSWERS + 2 * features.plan[Plan.STEPS], np.int64)
        self._met = np.zeros((count, Met.ROWS + 2 * tokens + 1), np.int64)
        self._work = new_rows(count * (Work.TOKENS + tokens + 1)).reshape(count, -1, WIDTH)
        self._rows = np.zeros(features.most_words, np.int64)
        self._options = np.zeros((2, features.most_options))
        self._unrecorded = Lessons.room_for(features, 0, 0)

    @property
    def chances(self) -> Reals:
        """It starts with the chance of each option at the latest decision, in the order of `nth_open`."""
        chances: Reals = self._options[1]
        return chances

    def use(self, networks: Networks) -> None:
        tokens = self.features.plan[Plan.TOKENS]
        for met in self._met:
            met[Met.ROWS + met[Met.ROWS + tokens + 1 :][: met[Met.COUNT]]] = met[Met.COUNT] = 0
        self.networks = networks

    def play_games(
        self, starts: IntArray, seating: IntArray, seed: int, games: int, lessons: Lessons | None = None
    ) -> IntArray:
        """A row of `Ended` for each game. With lessons it plays as in training, and stops once it has enough."""
        machine = self.machine
        ended = self._play(
            machine, machine.program.code, machine.fixed, seating, starts, seed, games, lessons
        )
        if (status := Status(ended[-1, Ended.STATUS])) >= FIRST_FAULT:
            raise fault_error(machine, status, " The learned bot met that as it played against itself.")
        return ended

    def play_on(
        self,
        machine: Machine,
        seating: IntArray,
        lessons: Lessons | None = None,
        code: NDArray[Any] | None = None,
        fixed: IntArray | None = None,
    ) -> IntArray:
        """Carries on with a match until it stops, and gives its row of `Ended`. It may run code that counts."""
        code, fixed = (
            machine.program.code if code is None else code,
            machine.fixed if fixed is None else fixed,
        )
        row: IntArray = self._play(machine, code, fixed, seating, NO_STARTS, 0, 1, lessons)[0]
        return row

    def experiment(
        self,
        start: IntArray,
        seating: IntArray,
        seed: int,
        code: NDArray[Any],
        lab: IntArray,
        notes: IntArray,
    ) -> IntArray:
        """A row of `Ended` for each row of notes, up to the first game with a fault."""
        machine = self.machine
        return self._play(
            machine, code, machine.fixed, seating, start[None], seed, len(notes), None, (lab, notes)
        )

    @property
    def value_steps(self) -> IntArray:
        """For each step of the plan, the interpreter's steps that it has taken so far."""
        return self.desk[ANSWERS + 1 :: 2]

    def pick_in(self, trial: Machine, seating: IntArray) -> int:
        """The address of the option that it picks. `trial` must be set to stop after one decision."""
        if (status := Status(self.play_on(trial, seating)[Ended.STATUS])) >= FIRST_FAULT:
            raise fault_error(trial, status)
        return trial[Head.LAST_PICK]

    def _play(
        self,
        machine: Machine,
        code: NDArray[Any],
        fixed: IntArray,
        seating: IntArray,
        starts: IntArray,
        seed: int,
        games: int,
        lessons: Lessons | None,
        experiment: tuple[IntArray, IntArray] = NO_EXPERIMENT,
    ) -> IntArray:
        from rulewright.engine.bots.learned.playing import play  # Importing it compiles it.

        ended = np.zeros((games, Ended.SEATS + 2 * len(machine.layout.players)), np.int64)
        record, networks, (lab, notes) = lessons or self._unrecorded, self.networks, experiment
        played = play(
            *(code, machine.program.code, fixed, machine.state, self.features.plan, seating),
            *(self.desk, self._rows, record.seen, lab, notes, starts, ended),
            *(networks.row_of, self._met, record.table, self._options, networks.weights, self._work),
            *(seed, record.wanted, self.cut, self.slip),
        )
        return ended[:played]
