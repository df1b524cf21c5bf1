"""What is asked of a position, and who makes the choices that are left."""

from dataclasses import dataclass

import numpy as np

from rulewright.dsl.checking.secrecy import names_read
from rulewright.dsl.model.tree import Routine
from rulewright.dsl.model.types import NUMBER
from rulewright.engine.machine import Machine
from rulewright.engine.match.staging import Pause
from rulewright.engine.odds.branching import Plan
from rulewright.engine.stepping import Picked
from rulewright.engine.vm.memory import IntArray, Print, Rec, at, has_record

BEST = "best"
PLAYS = (BEST, "guided", "random")


@dataclass(frozen=True)
class Formula:
    """A test or a number, worked out once the run is over."""

    routine: Routine
    arguments: tuple[int, ...]


@dataclass(frozen=True)
class Wins:
    """Whether all these seats have won or, if there are none, whether nobody has."""

    seats: frozenset[int]


@dataclass(frozen=True)
class Question:
    """`plays` has one of PLAYS for each seat.

    Under best play, the seats in `hoping` want a yes or a high number, and all others want the opposite.
    `earlier` are the choices that led up to it.
    """

    start: Pause
    subject: Formula | Wins
    plays: tuple[str, ...]
    hoping: frozenset[int]
    earlier: tuple[Picked, ...]

    @property
    def is_number(self) -> bool:
        return isinstance(self.subject, Formula) and self.subject.routine.result == NUMBER

    def playing(self, play: str) -> int:
        return bits_of(frozenset(seat for seat, name in enumerate(self.plays, 1) if name == play))

    def value_of(self, result: int) -> int:
        """The number, or 1 for yes and 0 for no."""
        if isinstance(self.subject, Formula):
            return result
        wanted = bits_of(self.subject.seats)
        return int(result & wanted == wanted if wanted else not result)

    def first_position(self) -> Machine:
        """A copy, in which no new component can take the record of a created one that the question is about."""
        machine = self.start.machine.copy()
        spares = {spare.value for spares in machine.layout.spares.values() for spare in spares}
        for thing in spares.intersection(self.subject.arguments if isinstance(self.subject, Formula) else ()):
            machine[at(thing) + Rec.PINS] += 1
        return machine

    def plan(self) -> IntArray:
        program, fixed = self.start.machine.program, self.start.machine.fixed
        plan = [0] * Plan.ARGUMENTS
        plan[Plan.WIDEST_FRAME], plan[Plan.INVOKE] = program.widest_frame, program.invoke
        plan[Plan.GUIDED], plan[Plan.BEST] = self.playing("guided"), self.playing(BEST)
        if isinstance(self.subject, Formula):
            routine = self.subject.routine
            read = names_read(routine.body)
            pairs = zip(routine.parameters, self.subject.arguments, strict=True)
            arguments = [word if parameter in read else 0 for parameter, word in pairs]
            plan[Plan.FORMULA] = program.entries[routine]
            plan[Plan.ABOUT_A_COPY] = any(
                has_record(fixed, word) and fixed[at(word) + Print.DESIGN] for word in arguments
            )
            plan += arguments
        return np.array(plan, dtype=np.int64)


def bits_of(seats: frozenset[int]) -> int:
    return sum(1 << (seat - 1) for seat in seats)
