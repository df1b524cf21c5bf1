"""Works out what type each value gives, and each event that gives an answer."""

from collections.abc import Iterator

from rulewright.dsl.checking import statements
from rulewright.dsl.checking.conforming import common_type
from rulewright.dsl.checking.declarations import Declaration
from rulewright.dsl.checking.scope import Checker, Scope, plain
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Call, Expression, Give, Operation, Routine, Variable
from rulewright.dsl.model.types import UNKNOWN, Type
from rulewright.dsl.model.walking import walk
from rulewright.dsl.phrases import spaced
from rulewright.dsl.syntax.parsing import Node

MOST_ROUNDS = 20


def scope_of(routine: Routine, checker: Checker) -> Scope:
    scope = Scope(
        checker,
        routine.name,
        plain(spaced(routine.name)),
        inputs=routine.parameters,
        rollers=routine.parameters,
        answer=routine.answer,
    )
    return scope.inner(*routine.parameters)


class Inference:
    """Tries a value on first use. Values that use each other are tried again until their types settle."""

    def __init__(self, checker: Checker, bodies: dict[Routine, Declaration]) -> None:
        self.checker, self.bodies = checker, bodies
        self.known: dict[Routine, Type] = {}
        self.unsettled: list[Routine] = []
        self.under_way: set[Routine] = set()
        self.met_circle = False

    def result_of(self, routine: Routine) -> Type:
        if routine not in self.bodies:  # An earlier check made it.
            return routine.result
        self.met_circle |= routine in self.under_way
        if routine not in self.known:
            outermost = not self.unsettled
            self.known[routine] = UNKNOWN
            self.unsettled.append(routine)
            try:
                self.attempt(routine)
                if outermost and self.met_circle:
                    self.settle()
            finally:
                if outermost:
                    self.unsettled, self.under_way, self.met_circle = [], set(), False
        return self.known[routine]

    def declare_answers(self) -> None:
        """Before any body is checked, since the steps and effects that use an answer need its type."""
        events = [r for r, declared in self.bodies.items() if r.restarts and _gives(declared.node.parts[-1])]
        for event in events:
            event.answer = Variable("answer", UNKNOWN, changeable=True)
        for event in events:
            event.result = self.result_of(event)
            event.answer = Variable("answer", event.result, changeable=True)

    def attempt(self, routine: Routine) -> bool:
        """Whether the value's type changed."""
        self.under_way.add(routine)
        with self.checker.faults.trial():
            scope, body = scope_of(routine, self.checker), self.bodies[routine].node.parts[-1]
            if routine.answer:
                statements.block(body, scope.but(given=(given := list[Expression]())))
            else:
                _, given = statements.answering(body, scope, "A value")
            found = self.checker.widened(common_type(given, scope))
        self.under_way.remove(routine)
        before, self.known[routine] = self.known[routine], found
        return found != before

    def settle(self) -> None:
        for _ in range(MOST_ROUNDS):
            if not sum(self.attempt(routine) for routine in self.unsettled[::-1]):
                return


def _gives(node: Node) -> bool:
    """A `give` in a lasting effect is that effect's."""
    inside = () if node.kind in ("until", "next_time", "during_next") else node.parts
    return node.kind == "give" or any(_gives(part) for part in inside if part)


def report_circles(checker: Checker) -> None:
    """A value whose type is still unknown either rests on another fault or is only made of itself."""
    routines = (*checker.game.values.values(), *checker.game.events.values())
    unknown = [value for value in routines if value.result == UNKNOWN]
    circles = {value: circle for value in unknown if value in (circle := _only_calls(value))}
    if not circles and not checker.faults.found:
        circles = dict.fromkeys(unknown, frozenset(unknown))
    for value, circle in circles.items():
        hint = "Give it a case that answers without using itself."
        checker.fail(
            "circular", value.span, f"`{value.name}` is only ever worked out from itself.", hint, circle
        )


def _only_calls(value: Routine) -> frozenset[Routine]:
    """The values that it passes the question on to, or none if any of them may answer it."""
    reached: dict[Routine, None] = {}
    waiting = [value]
    while waiting:
        gives = (step.value for step in walk(waiting.pop().body) if isinstance(step, Give) and step.value)
        for answer in (answer for given in gives for answer in _branches(given)):
            if not isinstance(answer, Call):
                return frozenset()
            waiting += [answer.routine] * (answer.routine not in reached)
            reached[answer.routine] = None
    return frozenset(reached)


def _branches(value: Expression) -> Iterator[Expression]:
    if isinstance(value, Operation) and value.name == BuiltIn.IF:
        for branch in value.operands[1:]:
            yield from _branches(branch)
    else:
        yield value
