"""Runs a machine from one decision to the next, and writes down what happens on the way if given a journal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, ParamSpec

from numpy.typing import NDArray

from rulewright.dsl.diagnostics import ContentError
from rulewright.engine.compiler.marks import Label, Mark, Says
from rulewright.engine.compiler.program import Program
from rulewright.engine.faults import fault_error, name_of
from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.stepping import Chance, Fate, Happened, Picked, Step, as_sampled
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.view.log import (
    LogEntry,
    TraceLine,
    log_picks,
    log_saying,
    trace_line,
    trace_mark,
    trace_picks,
)
from rulewright.engine.view.wording import ALL_SEEING, Wording, stable_name
from rulewright.engine.vm import lists, questions
from rulewright.engine.vm.memory import FIRST_FAULT, Ask, Head, Status, at
from rulewright.engine.vm.opcodes import TRAP, Op

# Past this many lines between two decisions, the rest goes unwritten, so that a runaway loop is found fast.
MOST_LINES = 20_000


Parts = ParamSpec("Parts")
# Of a journal's steps, log and trace.
Lengths = tuple[int, int, int]
# The addresses of a question and of one of its options.
Pick = tuple[int, int]


class Moment(NamedTuple):
    """A pick, or None for the start of play, with the match that it left and what it wrote in the log."""

    pick: Pick | None
    snapshot: Snapshot
    status: Status
    log: Sequence[LogEntry]


class Stop(NamedTuple):
    """Play pauses before any of these instructions, if the first registers there hold the `arguments`."""

    addresses: frozenset[int]
    arguments: Sequence[int]

    def trapping(self, code: NDArray[Any]) -> NDArray[Any]:
        code = code.copy()
        code["op"][list(self.addresses)] |= TRAP
        return code

    def is_reached(self, machine: Machine) -> bool:
        given = (machine.register(number) == word for number, word in enumerate(self.arguments))
        return machine[Head.PC] in self.addresses and all(given)


@dataclass
class Journal:
    """Unless it `is_strict`, a log line that cannot be worded is kept as a fault for whoever reads the log."""

    steps: list[Step] = field(default_factory=list)
    log: list[LogEntry] = field(default_factory=list)
    trace: list[TraceLine] = field(default_factory=list)
    is_traced: bool = False
    is_strict: bool = False

    def tell(self, write: Callable[Parts, LogEntry], *parts: Parts.args, **named: Parts.kwargs) -> None:
        # Nobody can read past a fault, and the next line could take as long to fail.
        if self.log and self.log[-1].faults:
            return
        try:
            self.log.append(write(*parts, **named))
        except ContentError as error:
            if self.is_strict:
                raise
            self.log.append(LogEntry(None, faults=error.diagnostics))

    def code(self, program: Program) -> NDArray[Any]:
        """With traps at the marks that it notes."""
        return program.traced_code if self.is_traced else program.narrated_code

    def note(self, machine: Machine, mark: Mark) -> None:
        if isinstance(mark, Says):
            self.tell(log_saying, machine, mark)
        if self.is_traced and (line := trace_mark(machine, mark)):
            self.trace.append(line)

    def cut(self, lengths: Lengths) -> None:
        del self.steps[lengths[0] :], self.log[lengths[1] :], self.trace[lengths[2] :]

    def extend(self, more: "Journal", after: Lengths) -> Lengths:
        self.cut(after)
        self.steps += more.steps
        self.log += more.log
        self.trace += more.trace
        return len(self.steps), len(self.log), len(self.trace)

    def copy(self) -> "Journal":
        return Journal(self.steps.copy(), self.log.copy(), self.trace.copy())


def answer(machine: Machine, pick: Pick, journal: Journal | None) -> None:
    if journal is None:
        questions.pick(machine.words, *pick)
        return
    asked = OpenQuestion(machine, pick[0])
    journal.steps.append(Picked(asked.seat, asked.question.name, asked.name_of(pick[1])))
    questions.pick(machine.words, *pick)
    if machine[asked.address + Ask.CLOSED]:
        journal.tell(log_picks, asked)
        if journal.is_traced and (line := trace_picks(asked)):
            journal.trace.append(line)


def advance(machine: Machine, journal: Journal | None, fate: Fate, stop: Stop | None = None) -> Status:
    """Returns at a choice, at the stop, at the end of the game, or when the routine that was called is done."""
    program, lines = machine.program, 0
    code = journal.code(program) if journal else program.code
    code = stop.trapping(code) if stop else code
    machine[Head.WATCH_CHANCE] = journal is not None or fate is not as_sampled
    while (status := machine.run(code)) in (Status.TRAP, Status.CHANCE):
        if status == Status.CHANCE:
            _settle(machine, journal, fate)
            continue
        if journal and machine.instruction.marks:
            for mark in machine.instruction.marks:
                journal.note(machine, mark)
            lines += 1
        if stop and stop.is_reached(machine):
            break
        if journal and lines == MOST_LINES:
            journal.log.append(LogEntry("(Too much happens here to write it all down.)"))
            code, lines = stop.trapping(program.code) if stop else program.code, lines + 1
    if status >= FIRST_FAULT:
        raise fault_error(machine, status)
    return status


def _settle(machine: Machine, journal: Journal | None, fate: Fate) -> None:
    instruction = machine.instruction
    target, origin = instruction.operands[:2]
    assert instruction.outcome and isinstance(target, int) and not isinstance(origin, Label)
    source, sampled = machine.register(origin), machine[Head.SAMPLED]
    if is_draw := instruction.op == Op.DRAW:
        place = machine.layout.places[source := at(source)]
        site, sample = place.name, machine.register(target)
    else:
        site, sample = name_of(instruction.within), lists.item(machine.state, machine.fixed, source, sampled)

    def outcomes() -> list[int]:
        return machine.layers(source)[0] if is_draw else machine.items(source)

    chance = Chance(site, is_draw, outcomes, instruction.outcome, sampled, sample, instruction.span)
    index = fate(chance)
    machine[Head.FORCED] = index + 1
    if journal is None:
        return
    outcome = sample if index == sampled else chance.outcomes[index]
    journal.steps.append(Happened(site, stable_name(machine, outcome, instruction.outcome)))
    if journal.is_traced and not is_draw and len(journal.trace) < MOST_LINES:
        shown = Wording(machine, ALL_SEEING).show(outcome, instruction.outcome)
        journal.trace.append(trace_line(machine, f"chance gives {shown}", instruction.span))
