"""For tools that set up a position by hand and watch what the rules make of it."""

from collections.abc import Sequence
from functools import cached_property

from rulewright.dsl.model.tree import Hook, Routine
from rulewright.engine.compiler.layout import Piece, Place
from rulewright.engine.compiler.marks import Fires, Modifies
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Answer, Machine
from rulewright.engine.view.decisions import Candidate, OpenQuestion
from rulewright.engine.view.wording import ALL_SEEING
from rulewright.engine.vm import knowledge, questions, zones
from rulewright.engine.vm.memory import THING, Opt, Rec, Status, at


def put_under(machine: Machine, piece: Piece, place: Place) -> bool:
    """Moves a component to the bottom of a zone, known only to those who see that zone. Says if it could."""
    status = zones.move(machine.state, machine.fixed, piece.value, THING + place.address, zones.DRAWN)
    machine[at(piece.value) + Rec.KNOWN] = knowledge.viewers(machine.state, machine.fixed, place.address)
    return status == Status.RUNNING


def box_for(machine: Machine, piece: Piece) -> Place:
    layout = machine.layout
    return layout.places[at(layout.table.value) + layout.boxes[piece.kind.name]]


def evaluate_watched(
    machine: Machine, routine: Routine, arguments: Sequence[int]
) -> tuple[Answer, set[Hook]]:
    """What a pure routine gives, and the modifiers and bans that applied on the way."""
    applied: set[Hook] = set()
    with machine.aside(routine, arguments, ALL_SEEING):
        while (status := machine.run(machine.program.traced_code)) == Status.TRAP:
            applied.update(m.hook for m in machine.instruction.marks if isinstance(m, Fires | Modifies))
        if status != Status.HALTED:
            raise fault_error(machine, status)
        return machine.answer(routine), applied


class UnmergedQuestion(OpenQuestion):
    """An open question that lists interchangeable copies one by one, so that a given copy can be picked."""

    @cached_property
    def candidates(self) -> list[Candidate]:
        # A choice of no things at all still lists its options.
        options = (
            self.all_options()
            if questions.next_open(self.machine.state, self.address, questions.DONE)
            else ()
        )
        unpicked = [self.candidate(o) for o in options if not self.machine[o + Opt.RANK]]
        may_finish = questions.may_finish(self.machine.state, self.address)
        return unpicked + [Candidate(questions.DONE, ())] * may_finish

    def offered_as(self, candidate: Candidate) -> int:
        """The address of the candidate that stands for this one among the merged options."""
        address = candidate.address
        while address and (twin := self.machine[address + Opt.TWIN]) and not self.machine[twin + Opt.RANK]:
            address = twin
        return address
