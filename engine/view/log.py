"""A match's log, which each seat reads as far as it may, and its trace, which is for the designer."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from rulewright.dsl.diagnostics import ContentError, Diagnostic, printable
from rulewright.dsl.model.tree import Hook, Routine
from rulewright.dsl.phrases import as_call, spaced, times
from rulewright.dsl.source import Span
from rulewright.engine.compiler.assembler import Instruction
from rulewright.engine.compiler.marks import Fires, Mark, Modifies, Moves, Remakes, Says, Sets, Starts
from rulewright.engine.faults import describe
from rulewright.engine.machine import Machine
from rulewright.engine.view.decisions import Candidate, OpenQuestion
from rulewright.engine.view.wording import ALL_SEEING, SPECTATOR, Wording, viewer_of
from rulewright.engine.vm.memory import THING, WHOLE_ZONE, at
from rulewright.engine.vm.seats import seat_of


@dataclass(frozen=True)
class LogEntry:
    """`public` is what anyone reads, unless their seat is in `private`. Either may be nothing.

    One with `faults` could not be worded, and reading it raises them.
    """

    public: str | None
    private: dict[int, str | None] = field(default_factory=dict)
    faults: Sequence[Diagnostic] = ()

    def for_seat(self, seat: int | None) -> str | None:
        if self.faults:
            raise ContentError(self.faults)
        return self.private.get(seat or 0, self.public)

    def in_full(self) -> list[str]:
        """What seats were told beyond the public line, or else that line."""
        told = [line for line in dict.fromkeys(self.private.values()) if line not in (None, self.public)]
        return [line for line in told or (self.for_seat(None),) if line is not None]


@dataclass(frozen=True)
class TraceLine:
    """One thing that happened, secrets and all. `cause` is set where a card's steps or any effect ran."""

    text: str
    span: Span
    depth: int
    cause: Routine | Hook | None = None

    def __str__(self) -> str:
        return f"{'  ' * self.depth}{self.text}  [{self.span.file.path}:{self.span.line}]"


def _entry(machine: Machine, write: Callable[[Wording], str | None], only: int | None) -> LogEntry:
    if only is not None:
        return LogEntry(None, {only: write(Wording(machine, viewer_of(only)))})
    public = write(wording := Wording(machine, SPECTATOR))
    seats = range(1, len(machine.seats) + 1) if wording.withheld or machine.layout.hides_effects else ()
    return LogEntry(public, {seat: write(Wording(machine, viewer_of(seat))) for seat in seats})


def _said(mark: Says, wording: Wording) -> str:
    values = {variable: wording.machine.register(number) for variable, number in mark.registers.items()}
    return wording.render(mark.text, values)


def log_saying(machine: Machine, mark: Says) -> LogEntry:
    player = None if mark.audience is None else machine.register(mark.audience)
    if player == 0:
        return LogEntry(None)
    return _entry(
        machine, lambda wording: _said(mark, wording), player and seat_of(machine.fixed, player) + 1
    )


def _picks_in_words(asked: OpenQuestion, picked: list[Candidate], wording: Wording) -> str | None:
    """Whoever cannot see what was picked is told nothing, and so cannot tell it from a pass."""
    each = [asked.label(candidate, wording) for candidate in picked]
    if wording.withheld:
        return None
    labels = each[0] if len(each) == 1 else ", ".join(times(n, label) for label, n in Counter(each).items())
    who = wording.label(asked.player)
    if asked.question.window:
        return f"{who}: {labels}"
    # A prompt that quotes a secret must not take a public answer out of the log with it.
    prompt = asked.prompt(wording)
    if not asked.may_quote_prompt(wording) or wording.withheld:
        return f"{who}: {labels}"
    # A second arrow would blur where the answer starts.
    return f"{who}: {prompt} {f'({labels})' if '→' in labels else f'→ {labels}'}"


def log_picks(asked: OpenQuestion) -> LogEntry:
    if not (picked := asked.picked()):
        return LogEntry(None)
    write = partial(_picks_in_words, asked, picked)
    return _entry(asked.machine, write, asked.seat if asked.question.secret else None)


def trace_picks(asked: OpenQuestion) -> TraceLine | None:
    picked = asked.picked()
    text = _picks_in_words(asked, picked, Wording(asked.machine, ALL_SEEING)) if picked else None
    return trace_line(asked.machine, text, asked.question.span) if text else None


def trace_line(
    machine: Machine, text: str, span: Span, cause: Routine | Hook | None = None, *, inlined: bool = False
) -> TraceLine:
    # A mark may ride on the first instruction of an inlined event or the first after one, so it speaks for itself.
    calls = sum(map(_indents, machine.running())) - bool(machine.instruction.raised_by) + inlined
    return TraceLine(text, span, max(0, calls - 2), cause)


def _indents(running: Instruction) -> bool:
    """Reading a value does not, so a trace is the same whether or not the value was inlined."""
    return not (isinstance(running.within, Routine) and running.within.form == "value")


def trace_mark(machine: Machine, mark: Mark) -> TraceLine | None:
    wording, register = Wording(machine, ALL_SEEING), machine.register
    cause: Routine | Hook | None = None
    match mark:
        case Says():
            text = f'"{_said(mark, wording)}"'
        case Starts(routine=routine):
            shown = [
                wording.show(register(n), parameter.type)
                for n, parameter in zip(mark.arguments, routine.parameters, strict=True)
            ]
            text, cause = as_call(routine.name, () if routine.form == "steps" else shown), routine
        case Fires(hook=hook) | Modifies(hook=hook):
            ends = hook.form in ("starts", "ends")
            text, cause = f"an effect of {hook.label.pieces[0]} ends" if ends else describe(hook), hook
        case Sets() if mark.holder is None or register(mark.holder):
            text = _setting(mark, wording)
        case Moves() if (
            register(mark.zone) >= THING and (things := things_moved(mark, machine)) and all(things)
        ):
            zone = at(register(mark.zone))
            place = wording.place(machine.layout.places[zone])
            text = f"{', '.join(map(wording.label, things))} → {place}"
            if mark.is_new:
                text = f"create {text}"
            if mark.shuffled:
                text = (
                    f"shuffle {place}"
                    if sorted(things) == sorted(machine.contents(zone))
                    else f"shuffle {text}"
                )
        case Remakes(model=None) if all(things := machine.items(register(mark.things))) and things:
            text = f"destroy {', '.join(map(wording.label, things))}"
        case Remakes() if mark.model is not None and register(mark.things) and (word := register(mark.model)):
            model = machine.card_of(word) or machine.card_of(register(mark.things), original=True)
            if model is None or model is machine.card_of(register(mark.things)):
                return None
            text = f"{wording.label(register(mark.things))} becomes {printable(model.name)}"
        case _:
            return None
    return trace_line(machine, text, mark.span, cause, inlined=mark.inlined)


def _setting(mark: Sets, wording: Wording) -> str:
    machine, changed, register = wording.machine, mark.field, wording.machine.register
    holder = "" if mark.holder is None else f"{wording.label(register(mark.holder))}: "
    index = (
        f" [{wording.show(register(mark.index), changed.per)}]"
        if changed.per and mark.index is not None
        else ""
    )
    new = register(mark.value)
    if mark.sign:
        new = machine[at(register(mark.cell))] + mark.sign * new
    return f"{holder}{spaced(changed.name)}{index} = {wording.show(new, changed.type)}"


def things_moved(mark: Moves, machine: Machine) -> list[int]:
    things = machine.register(mark.things)
    if not mark.several:
        return [things]
    return (
        machine.contents(at(things))
        if things >= THING
        else []
        if things & WHOLE_ZONE
        else machine.items(things)
    )
