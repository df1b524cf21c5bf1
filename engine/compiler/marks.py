"""Notes on instructions, from which logs, traces and explanations are made."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from rulewright.dsl.model.manifest import Field
from rulewright.dsl.model.tree import Hook, Question, Routine, Template, Variable
from rulewright.dsl.model.types import Type
from rulewright.dsl.source import Span
from rulewright.engine.compiler.operands import Operand


@dataclass(eq=False)
class Label:
    """A place in the code. Its address is known once all is assembled."""

    address: int = -1


class Role(Enum):
    """What a register is for, where an edit elsewhere in the game can decide whether a rule needs it."""

    ARENA = auto()  # where the lists ended when its scope began
    OUT = auto()  # who had dropped out when a loop began
    ZONE = auto()
    REACTION = auto()
    ORDER = auto()
    # The effects that have yet to fire, of each form.
    INSTEAD = auto()
    STARTS = auto()
    BEFORE = auto()
    AFTER = auto()
    ENDS = auto()


# A sort of step and, for a loop or a choice, the type of its items.
StepSort = tuple[type, Type | None]


class Held(NamedTuple):
    """A frame's registers while it waits, so that a match can be carried to edited rules.

    `uses` has for each the sort of step that took it, and any role.
    """

    uses: tuple[tuple[StepSort | None, Role | None], ...]
    names: dict[Variable, Operand]


@dataclass(frozen=True)
class Mark:
    span: Span
    # Whether it is in an event that has no frame of its own.
    inlined: bool = field(default=False, kw_only=True)

    @property
    def reads(self) -> tuple[int, ...]:
        """The registers that must be kept for the mark's sake, traced or not."""
        return ()


@dataclass(frozen=True)
class Says(Mark):
    text: Template
    registers: dict[Variable, int]
    audience: int | None

    @property
    def reads(self) -> tuple[int, ...]:
        return (*self.registers.values(), *([] if self.audience is None else [self.audience]))


@dataclass(frozen=True)
class Starts(Mark):
    """An event or a card's steps begin."""

    routine: Routine
    arguments: Sequence[int]


@dataclass(frozen=True)
class Fires(Mark):
    hook: Hook


@dataclass(frozen=True)
class Sets(Mark):
    """With a `sign` of 1 or -1, the value is added to what the cell holds or taken from it."""

    field: Field
    holder: Operand | None
    index: Operand | None
    cell: Operand
    value: Operand
    sign: int


@dataclass(frozen=True)
class Moves(Mark):
    """`things` is a component, a list or a whole zone, and `zone` is a cell."""

    things: Operand
    several: bool
    zone: Operand
    shuffled: bool = False
    is_new: bool = False


@dataclass(frozen=True)
class Remakes(Mark):
    """A component becomes a copy of the model or, with no model, a list of them is destroyed."""

    things: Operand
    model: Operand | None = None


@dataclass(frozen=True)
class Computed(Mark):
    """A value's own answer, before any modifier."""

    routine: Routine
    value: int


@dataclass(frozen=True)
class Modifies(Mark):
    """`card` is given for a lasting effect, which shows even if the card that started it does not."""

    hook: Hook
    operand: Operand
    card: int | None


@dataclass(frozen=True)
class Answers(Mark):
    routine: Routine
    value: int


@dataclass(frozen=True)
class Site:
    """Where a question is asked. Its options can be built anew by jumping to `rebuild`.

    `registers` has the names that its prompt quotes. `readable` has the register and the veil, if any, of each of the
    asking rule's names that a bot may read, though a tidied position keeps only those that the rules go on to read.
    `veil` is a register with the seats that its prompt could tell a secret, such as which card is asking.
    """

    question: Question
    registers: dict[Variable, int]
    readable: dict[Variable, tuple[int, int | None]]
    chooser: Variable | None
    veil: int | None
    rebuild: Label

    @property
    def reads(self) -> tuple[int, ...]:
        return (*self.registers.values(), *([] if self.veil is None else [self.veil]))
