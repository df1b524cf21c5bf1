"""One routine's registers while its code is being written."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from rulewright.dsl.model.manifest import Field
from rulewright.dsl.model.tree import Call, Expression, GoOn, Hook, Loop, Query, Routine, Variable
from rulewright.dsl.source import Span
from rulewright.engine.compiler.assembler import Assembler, Instruction, Item
from rulewright.engine.compiler.fixed_data import FixedData
from rulewright.engine.compiler.marks import Held, Label, Mark, Role, Site, StepSort
from rulewright.engine.compiler.operands import ARENA_TOP, NONE, Operand
from rulewright.engine.vm.opcodes import Op

Tests = Sequence[Expression]
# The code inside it runs for each item. It yields the label that skips to the next.
Looping = AbstractContextManager[Label]


@dataclass(frozen=True)
class Rewrite:
    """An optimisation, as the places where the emitter asks it first. To decline, it writes nothing and gives None.

    Each takes and gives what the emitter's function does that is named beside it.
    """

    name: str
    prepare: Callable[["Frame"], None] | None = None  # Runs once, as the components are laid out.
    known: Callable[[Expression, "Frame"], int | None] | None = None  # expressions.known
    compute: Callable[[int, Expression, "Frame"], Operand | None] | None = None  # expressions.found
    branch: Callable[[Expression, bool, Label, "Frame"], Literal[True] | None] | None = (
        None  # conditions.branch
    )
    query: Callable[[int, Query, "Frame"], Operand | None] | None = None  # queries.query
    looping: Callable[[Loop, Tests, "Frame"], Looping | None] | None = None  # loops.looping
    passing: Callable[[Variable, int, Expression, "Frame"], Looping | None] | None = None  # loops.passing
    offer: Callable[[Loop, Tests, Label | None, "Frame"], bool | None] | None = None  # offers.offer_from
    raising: Callable[[Call, "Frame"], Literal[True] | None] | None = None  # calls.raise_event
    tidy: Callable[[list[Item]], list[Item]] | None = None  # Runs once, on all the code.


@dataclass
class Output:
    """What all routines write to."""

    fixed: FixedData
    rewrites: Sequence[Rewrite]
    assembler: Assembler = field(default_factory=Assembler)
    sites: list[Site] = field(default_factory=list)
    endings: list[tuple[str, bool]] = field(default_factory=list)
    # The steps fields that a `can` asks about, and whose cards so need code to answer it.
    tested: set[Field] = field(default_factory=set)
    # They are left out of a game in which nobody can drop out.
    dropout_checks: list[Instruction] = field(default_factory=list)
    can_drop_out: bool = False
    rehearses: bool = False
    widest_frame: int = 8


class _Scope:
    """Gives back the registers and names that are taken inside it. Every step has some, and a generator costs more."""

    def __init__(self, frame: "Frame", span: Span) -> None:
        self.frame, self.span = frame, span

    def __enter__(self) -> None:
        frame = self.frame
        self.outer = frame.top, frame.registers, frame.span
        frame.registers, frame.span = frame.registers.copy(), self.span

    def __exit__(self, *_: object) -> None:
        self.frame.top, self.frame.registers, self.frame.span = self.outer


class Frame:
    """Registers are taken and given back like a stack, so a callee's can start at the first free one."""

    def __init__(
        self, output: Output, entry: Label, within: Routine | Hook | None, span: Span, *, pure: bool
    ) -> None:
        self.output, self.fixed, self.layout = output, output.fixed, output.fixed.layout
        self.rewrites, self.within, self.span = output.rewrites, within, span
        # Pure code cannot disturb a zone that it walks. It may run as advice, so it checks what it looks at.
        self.pure = pure
        # Whether it is pure only for the present expression, to note who could have worked that out.
        self.is_noting = False
        self.top = 0
        # The step that is being written, and what took each register.
        self.step: StepSort | None = None
        self._uses: list[tuple[StepSort | None, Role | None]] = []
        # A parameter of an inlined value, or the item of an unrolled loop, may be any operand.
        self.registers: dict[Variable, Operand] = {}
        self.used: set[Variable] = set()
        self.inlining: list[Routine] = []
        self.raised_by: Instruction | None = None
        self.lists_made = self.early_exits = 0
        # How `give` or `stop`, `again` and `go on` leave the code that is being written.
        self.leave: Callable[[Expression | None], None] = lambda value: None
        self.restart: Callable[[], None] = lambda: None
        self.go_on: Callable[[GoOn], None] = lambda step: None
        self.place(entry)

    def emit(self, op: Op | None, *operands: Operand | Label, also_reads: Iterable[int] = ()) -> Instruction:
        instruction = Instruction(
            op, operands, self.span, self.within, tuple(also_reads), raised_by=self.raised_by
        )
        self.output.assembler.items.append(instruction)
        return instruction

    def place(self, label: Label | Mark) -> None:
        if self.raised_by and isinstance(label, Mark):
            label = replace(label, inlined=True)
        self.output.assembler.items.append(label)

    def here(self) -> Label:
        self.place(label := Label())
        return label

    def take(self, count: int = 1, role: Role | None = None) -> int:
        self._uses[self.top :] = [(self.step, role)] * count
        self.top += count
        self.output.widest_frame = max(self.output.widest_frame, self.top)
        return self.top - count

    def holding(self, operand: Operand, role: Role | None = None) -> int:
        """A new register that starts as the operand."""
        self.emit(Op.COPY, register := self.take(role=role), operand)
        return register

    def copy(self, target: int, operand: Operand) -> None:
        if operand != target:
            self.emit(Op.COPY, target, operand)

    def bind(self, *variables: Variable) -> int:
        """Gives each variable the next free register, and returns the first."""
        first = self.take(len(variables))
        self.registers |= {variable: first + index for index, variable in enumerate(variables)}
        return first

    def operand(self, variable: Variable) -> Operand:
        self.used.add(variable)
        return self.registers[variable]

    def register(self, variable: Variable) -> int:
        register = self.operand(variable)
        assert isinstance(register, int)
        return register

    def scope(self, span: Span | None = None) -> "_Scope":
        return _Scope(self, span or self.span)

    @contextmanager
    def freeing_lists(self, span: Span | None = None) -> Iterator[None]:
        """A scope whose lists are freed at its end. It costs nothing if it makes none."""
        with self.scope(span):
            mark = self.take(role=Role.ARENA)
            reminder = self.emit(None, mark, ARENA_TOP)
            lists_made, early_exits = self.lists_made, self.early_exits
            yield
            if self.lists_made > lists_made:
                reminder.op = Op.COPY
                self.emit(Op.COPY, ARENA_TOP, mark)
                # What leaves early skips this, so then the scope around must free them too.
                if self.early_exits == early_exits:
                    self.lists_made = lists_made

    @contextmanager
    def aside(self, entry: Label, back: Label) -> Iterator[None]:
        """Code that lies out of the way of what usually runs, and that jumps back at its end."""
        assembler = self.output.assembler
        usual, assembler.items = assembler.items, [entry]
        yield
        self.emit(Op.JUMP, back)
        assembler.asides += assembler.items
        assembler.items = usual

    def exit_to(self, label: Label) -> None:
        self.early_exits += 1
        self.emit(Op.JUMP, label)

    def call(self, base: int, entry: Label, arguments: Sequence[Operand]) -> None:
        """The call itself takes the first two arguments to their registers, which lie above the base."""
        later = range(base + 3, base + 1 + len(arguments))
        for register, argument in zip(later, arguments[2:], strict=True):
            self.copy(register, argument)
        self._calling(self.emit(Op.CALL, base, *(*arguments, NONE, NONE)[:2], entry, also_reads=later))

    def call_at(self, base: int, entry: int, arguments: int) -> None:
        """`entry` is a register that holds an address, and the arguments are in their registers already."""
        self._calling(self.emit(Op.CALL_AT, base, entry, also_reads=range(base + 1, base + 1 + arguments)))

    def _calling(self, call: Instruction) -> None:
        """What a rule calls outside its steps is only a test."""
        if not self.pure and (self.step or not self.within):
            call.held = self.held()

    def held(self) -> Held:
        return Held(tuple(self._uses[: self.top]), self.registers.copy())
