"""The ways in which a value can tell a secret, and what is known of them at each point of a rule."""

from dataclasses import dataclass, field
from enum import Flag, auto

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Expression, Hook, Routine, Variable
from rulewright.dsl.model.types import kinds_in


class Taint(Flag):
    NONE = 0
    SECRET = auto()  # worked out from something that a seat cannot see
    ROLLED = auto()  # from a roll, so nobody knows it until it is shown
    PLACED = auto()  # maybe an unseen component, got by where it lies, which a swap keeps right
    NAMED = auto()  # maybe an unseen component, got by which it is, so a swap would tell where it lies


UNKNOWN = Taint.SECRET | Taint.ROLLED
UNSWAPPABLE = UNKNOWN | Taint.NAMED


@dataclass
class Consequences:
    """What running something may do. One that `is_remembered` leaves a mark that no view shows."""

    waits: bool = False
    is_remembered: bool = False
    mixes: frozenset[str] = frozenset()

    def add(self, other: "Consequences") -> None:
        self.waits |= other.waits
        self.is_remembered |= other.is_remembered
        self.mixes |= other.mixes


@dataclass
class Point:
    """A point in a rule. `reasons` decided that it was reached, and `stale` names held a secret over a choice."""

    owner: Routine | Hook
    names: set[Variable] = field(default_factory=set)
    shown: set[Variable] = field(default_factory=set)
    mixed: set[Variable] = field(default_factory=set)
    stale: set[Variable] = field(default_factory=set)
    reasons: list[Expression | Variable | Taint] = field(default_factory=list)
    leaves: bool = False

    def branch(self, *reasons: Expression | Variable | Taint | None) -> "Point":
        sets = (self.names.copy(), self.shown.copy(), self.mixed.copy(), self.stale.copy())
        return Point(self.owner, *sets, self.reasons + [reason for reason in reasons if reason])

    def join(self, *branches: "Point") -> None:
        for branch in branches:
            self.shown &= branch.shown
            self.mixed |= branch.mixed
            self.stale |= branch.stale & self.names
            if branch.leaves:
                self.leaves, self.reasons = True, list(dict.fromkeys(self.reasons + branch.reasons))


def looked_at(taint: Taint) -> Taint:
    return taint & UNKNOWN | (Taint.SECRET if Taint.PLACED in taint else Taint.NONE)


def taint_of_operation(operation: tree.Operation, operands: Taint) -> Taint:
    match operation.name:
        case BuiltIn.RANDOM:
            return operands | (Taint.SECRET if operands & ~UNKNOWN else Taint.ROLLED)
        case BuiltIn.OWNER:
            return operands & UNKNOWN | (Taint.SECRET if Taint.NAMED in operands else Taint.NONE)
        case BuiltIn.EMPTY | BuiltIn.IS_KIND:
            return operands & UNKNOWN
        case BuiltIn.IS if any(isinstance(o, tree.Constant) and o.value is None for o in operation.operands):
            return operands & UNKNOWN
        case name if name is BuiltIn.IF or name.traits.passes_items:
            return operands
    return looked_at(operands) | (operands if kinds_in(operation.type) else Taint.NONE)
