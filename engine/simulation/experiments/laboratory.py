"""Plays a simulation's games under orders, and hands back what was noted of each."""

from dataclasses import dataclass
from threading import local
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright.engine.bots.experimenting.notebook import CERTAIN as CERTAIN
from rulewright.engine.bots.experimenting.notebook import NOBODY, Note
from rulewright.engine.bots.experimenting.notebook import ROLL_PLACES as ROLL_PLACES
from rulewright.engine.bots.experimenting.notebook import CardNote as CardNote
from rulewright.engine.bots.experimenting.notebook import ChoiceNote as ChoiceNote
from rulewright.engine.bots.experimenting.notebook import MoveNote as MoveNote
from rulewright.engine.bots.experimenting.notebook import SeatNote as SeatNote
from rulewright.engine.bots.experimenting.notebook import Way as Way
from rulewright.engine.bots.learned.features import features_of
from rulewright.engine.bots.learned.networks import Player, networks_of
from rulewright.engine.bots.learned.spaces import NO_NETWORK, Ended
from rulewright.engine.bots.learned.weights import untrained
from rulewright.engine.faults import fault_error
from rulewright.engine.simulation.experiments.subjects import Subjects
from rulewright.engine.simulation.running import Simulation, SimulationFault
from rulewright.engine.vm.memory import FIRST_FAULT, IntArray, Status

Flags = NDArray[np.bool_]

ALL_SEATS = 2 * NOBODY - 1
# In microseconds. Effort is estimated from counts, and never by a clock, so that a seed fixes the figures.
A_GAME, A_WORD, A_DECISION, A_TOKEN, A_VALUE_STEP = 10.0, 0.015, 0.9, 0.011, 0.0027


@dataclass(frozen=True)
class Orders:
    """Each is for all the games, or has a row for each. Seats are given as bits.

    `ways` and `meddling` are by card, `ranks` by move, `careless` by choice, and `par` by seat.
    """

    ways: IntArray | int = Way.NOT
    meddling: NDArray[np.floating[Any]] | float = 0.0
    tested_seats: IntArray | int = ALL_SEATS
    bound_seats: IntArray | int = 0
    ranks: IntArray | int = 0
    careless: IntArray | int = 0
    par: NDArray[np.floating[Any]] | float = 0.5
    # Anything else that whoever reads the games needs to know of them.
    labels: IntArray | int = 0


@dataclass(frozen=True)
class Noted:
    """Each array has a row for each game. CardNote, MoveNote and ChoiceNote give the columns of those three.

    `rolls` are by seat and place in the rules: how far its rolls there came above the middle of their ranges.

    A game is `broken` if the rules failed with a card switched off, and `watchable` if its seed gives that very game.
    """

    run: int
    microseconds: float
    seeds: IntArray
    won: IntArray
    finished: Flags
    broken: Flags
    watchable: Flags
    cards: IntArray
    moves: IntArray
    choices: IntArray
    rolls: IntArray

    def by_seat(self, note: SeatNote) -> IntArray:
        """By game, card and seat."""
        return self.cards[..., CardNote.SEATS + note :: SeatNote.WORDS]

    @property
    def surprises(self) -> IntArray:
        return self.by_seat(SeatNote.SURPRISES)


class Laboratory:
    """Threads can share one. Only seats of the learned bot can be steered, since the others answer unseen."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self.players, learned = simulation, simulation.players, simulation.learned
        self._features = learned.features if learned else features_of(simulation.machine)
        self._networks = learned.networks if learned else networks_of(self._features, [untrained(0)])
        self.runs, self.survey = len(self._networks.row_of), self._features.survey
        self.can_steer = len(simulation.learners) == self.players
        self.subjects = Subjects(simulation.machine, self.survey)
        self._threads = local()

    def play(self, first: int, count: int, run: int, orders: Orders) -> Noted:
        """So many of the simulation's games from number `first`, all played by one run of the bot."""
        simulation, subjects = self.simulation, self.subjects
        notes = np.zeros((count, subjects.words), np.int64)
        cards, moves, choices, rolls = (
            notes[:, start:end].reshape(count, (end - start) // width, width)
            for start, end, width in (
                (subjects.first_card, subjects.first_move, subjects.card_width),
                (subjects.first_move, subjects.first_choice, len(MoveNote)),
                (subjects.first_choice, subjects.first_roll, len(ChoiceNote)),
                (subjects.first_roll, subjects.words, ROLL_PLACES),
            )
        )
        notes[:, Note.TESTED_SEATS], notes[:, Note.BOUND_SEATS] = orders.tested_seats, orders.bound_seats
        notes[:, Note.JUDGED : Note.JUDGED + self.players] = np.multiply(orders.par, CERTAIN)
        cards[..., CardNote.WAY], cards[..., CardNote.MEDDLING] = orders.ways, orders.meddling * CERTAIN
        moves[..., MoveNote.RANK], choices[..., ChoiceNote.CARELESS] = orders.ranks, orders.careless

        if not hasattr(self._threads, "player"):
            self._threads.player = Player(self._features, self._networks)
        player: Player = self._threads.player
        seats = range(len(subjects.program.layout.players))
        seating = np.array([run if seat in simulation.learners else NO_NETWORK for seat in seats], np.int64)
        seeds, parts, done = np.arange(count) + simulation.seed_of(first), [], 0
        is_untouched = (notes[:, Note.BOUND_SEATS] == 0) & (seeds % self.runs == run)
        steps_before = player.value_steps.sum()
        while done < count:
            parts.append(
                player.experiment(
                    simulation.start, seating, int(seeds[done]), subjects.code, subjects.lab, notes[done:]
                )
            )
            done += len(parts[-1])
            if (status := Status(parts[-1][-1, Ended.STATUS])) >= FIRST_FAULT:
                fault = fault_error(player.machine, status, f" That was with {self.players} seats.")
                if not cards[done - 1, :, CardNote.DEPRIVED].any():
                    is_watchable = is_untouched[done - 1] and not notes[done - 1, Note.MEDDLED]
                    raise SimulationFault.at_seed(fault, int(seeds[done - 1])) if is_watchable else fault
        ended = np.vstack(parts)
        broken = ended[:, Ended.STATUS] >= FIRST_FAULT
        finished = np.array([not unfinished for _, unfinished in simulation.endings])[ended[:, Ended.ENDING]]
        won = ended[:, Ended.WINNERS, None] >> np.arange(self.players) & 1
        watchable = is_untouched & (notes[:, Note.MEDDLED] == 0)
        effort = (
            count * (A_GAME + A_WORD * subjects.words)
            + A_DECISION * ended[:, Ended.DECISIONS].sum()
            + A_TOKEN * notes[:, Note.TOKENS].sum()
            + A_VALUE_STEP * (player.value_steps.sum() - steps_before)
        )
        return Noted(run, effort, seeds, won, finished, broken, watchable, cards, moves, choices, rolls)
