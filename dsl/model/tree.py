"""Checked rules: every name is resolved and every expression has a type.

`Expression` and `Statement` are closed unions. A pass that must handle them all ends its `match` with
`assert_never`, so that mypy names it when one is added.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from rulewright.dsl.model.built_ins import BuiltIn, Summary
from rulewright.dsl.model.manifest import Card, Field, Zone
from rulewright.dsl.model.types import NONE, Thing, Type
from rulewright.dsl.source import Span


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    type: Type
    changeable: bool = False


# Expressions


@dataclass(frozen=True, eq=False)
class ExpressionNode:
    type: Type
    span: Span


@dataclass(frozen=True, eq=False)
class Constant(ExpressionNode):
    value: int | str | Card | None


@dataclass(frozen=True, eq=False)
class Local(ExpressionNode):
    variable: Variable


@dataclass(frozen=True, eq=False)
class FieldOf(ExpressionNode):
    """A field of the holder, or of the game if there is none."""

    field: Field
    holder: Expression | None
    index: Expression | None = None


@dataclass(frozen=True, eq=False)
class ZoneOf(ExpressionNode):
    """A zone of the holder, or a shared one. As a value, it is the list of what the zone holds."""

    zone: Zone
    holder: Expression | None


@dataclass(frozen=True, eq=False)
class Call(ExpressionNode):
    """Reads a value or, as a step, raises an event."""

    routine: Routine
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Operation(ExpressionNode):
    """An operator or built-in function."""

    name: BuiltIn
    operands: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Roll(Operation):
    """`random`. It uses the stream of the roller, or of the roller's owner, or else the game's."""

    roller: Expression | None


@dataclass(frozen=True, eq=False)
class Can(ExpressionNode):
    """Whether an event could happen in full, or whether a player could do all of a field's steps."""

    deed: Call | Does


@dataclass(frozen=True, eq=False)
class Includes(ExpressionNode):
    """Whether the steps raise the event or, with no event, whether there are any."""

    steps: FieldOf
    event: Routine | None


@dataclass(frozen=True)
class Loop:
    """If it `skips_dropouts`, a player who drops out while it runs has no turn in it."""

    variable: Variable
    source: Expression
    skips_dropouts: bool = False


@dataclass(frozen=True, eq=False)
class Query(ExpressionNode):
    """Goes through its loops, and makes of the items a list or one answer."""

    mode: Summary
    loops: tuple[Loop, ...]
    item: Expression
    where: Expression | None = None
    key: Expression | None = None
    descending: bool = False


@dataclass(frozen=True, eq=False)
class Slot:
    """A `{...}` of a template. If it quotes a card's writing, the formula gives the card."""

    formula: Routine
    writing: Field | None = None
    signed: bool = False


@dataclass(frozen=True, eq=False)
class Template:
    pieces: tuple[str | Slot, ...]

    @property
    def slots(self) -> list[Slot]:
        return [piece for piece in self.pieces if isinstance(piece, Slot)]

    @property
    def variables(self) -> list[Variable]:
        """Those that its slots read."""
        return [name for piece in self.pieces if isinstance(piece, Slot) for name in piece.formula.parameters]


Expression = Constant | Local | FieldOf | ZoneOf | Call | Operation | Can | Includes | Query


# Steps


@dataclass(frozen=True, eq=False)
class StatementNode:
    span: Span


@dataclass(frozen=True, eq=False)
class Let(StatementNode):
    variable: Variable
    value: Expression


@dataclass(frozen=True, eq=False)
class Assign(StatementNode):
    """`operator` is `+` or `-` to change the target by the value, and None to set it.

    `whose` stands for the holder of the field, which a roll in the value may have as its roller.
    """

    target: Local | FieldOf
    operator: BuiltIn | None
    value: Expression
    whose: Variable | None = None


@dataclass(frozen=True, eq=False)
class If(StatementNode):
    condition: Expression
    then: Block
    otherwise: Block


@dataclass(frozen=True, eq=False)
class For(StatementNode):
    loop: Loop
    where: Expression | None
    body: Block


@dataclass(frozen=True, eq=False)
class RepeatTimes(StatementNode):
    count: Expression
    body: Block


@dataclass(frozen=True, eq=False)
class RepeatUntil(StatementNode):
    condition: Expression
    body: Block


@dataclass(frozen=True, eq=False)
class Raise(StatementNode):
    """`answer` names what the event gives, for the step that follows."""

    call: Call
    answer: Variable | None = None


@dataclass(frozen=True, eq=False)
class Does(StatementNode):
    player: Expression
    steps: FieldOf


@dataclass(frozen=True, eq=False)
class Move(StatementNode):
    things: Expression
    zone: ZoneOf
    manner: Literal["bottom", "top", "shuffled"]


@dataclass(frozen=True, eq=False)
class Draw(StatementNode):
    """`drawn` is a list if there is a count, and one component or none if there is not."""

    count: Expression | None
    source: ZoneOf
    zone: ZoneOf
    on_top: bool
    drawn: Variable | None


@dataclass(frozen=True, eq=False)
class Create(StatementNode):
    """A `model` that names a card stands for its design. `made` is a list if there is a count.

    `owner` is whose they are in a zone that keeps owners.
    """

    count: Expression | None
    model: Expression
    zone: ZoneOf
    owner: Expression | None
    made: Variable | None = None


@dataclass(frozen=True, eq=False)
class Destroy(StatementNode):
    things: Expression


@dataclass(frozen=True, eq=False)
class Become(StatementNode):
    """With no model, it is again what it first was."""

    thing: Expression
    model: Expression | None


@dataclass(frozen=True, eq=False)
class Reveal(StatementNode):
    """Shows components, or what a name of any other type holds."""

    things: Expression
    audience: Expression | None


@dataclass(frozen=True, eq=False)
class SetOut(StatementNode):
    player: Expression
    out: bool


@dataclass(frozen=True, eq=False)
class Say(StatementNode):
    text: Template
    audience: Expression | None


@dataclass(frozen=True, eq=False)
class EndGame(StatementNode):
    reason: str
    winners: Expression | None
    unfinished: bool


@dataclass(frozen=True, eq=False)
class Give(StatementNode):
    """Leaves the present rule, with an answer if it is a value."""

    value: Expression | None


@dataclass(frozen=True, eq=False)
class Again(StatementNode):
    pass


@dataclass(frozen=True, eq=False)
class GoOn(StatementNode):
    changes: tuple[tuple[Variable, Expression], ...]


@dataclass(frozen=True, eq=False)
class Advice:
    """Scores one option of a choice. `shared` does not depend on the option, so runs once for all."""

    me: Variable
    inputs: tuple[Variable, ...]
    picked: Variable | None
    shared: Block
    body: Block


@dataclass(frozen=True, eq=False)
class Question:
    """A place where a player chooses. `name` is how advice, scenarios and saves refer to it.

    The options are the items of `source` if there is one, the actions of `window` if there is one,
    and otherwise a lone yes. `most` is None where there is no limit.
    """

    name: str
    span: Span
    prompt: Template
    least: Expression
    most: Expression | None
    item: Variable
    several: bool = False
    secret: bool = False
    source: Expression | None = None
    window: str = ""
    where: Expression | None = None
    preferring: Expression | None = None
    performing: Call | None = None
    advice: Advice | None = None
    # Whether everyone may learn from its being asked.
    openly: bool = False

    @property
    def takes_one(self) -> bool:
        """Whether it is for a single pick, as against a choice of several or a window that repeats."""
        return not self.several and isinstance(self.most, Constant) and self.most.value == 1


@dataclass(frozen=True, eq=False)
class Ask(StatementNode):
    """Asks one player or, if `chooser` is a loop, all of its players at once.

    The body runs for each who picked something. With no body, `answer` lasts to the end of the block.
    `otherwise` runs if a lone chooser picked nothing.
    """

    chooser: Expression | Loop
    question: Question
    answer: Variable
    body: Block | None
    otherwise: Block


@dataclass(frozen=True, eq=False)
class Until(StatementNode):
    """Starts lasting effects. `endings` are hooks too: they count down `times` and then end them all."""

    hooks: tuple[Hook, ...]
    endings: tuple[tuple[Hook, int], ...]
    anchor: Expression | None
    this: Expression | None
    me: Expression | None


@dataclass(frozen=True, eq=False)
class Inserted(StatementNode):
    """A step that the compiler adds to a block, as the means to write its code. No checked game has one."""

    write: Callable[[], object]


Statement = (
    Let | Assign | If | For | RepeatTimes | RepeatUntil | Raise | Does | Move | Draw | Reveal | SetOut | Say
) | (EndGame | Give | Again | GoOn | Ask | Until | Inserted | Create | Destroy | Become)
Block = tuple[Statement, ...]
Looping = For | RepeatTimes | RepeatUntil


# Declarations


@dataclass(eq=False)
class Routine:
    """Anything with a body. Besides what is declared, a card's `steps` and any `formula` are routines."""

    form: Literal["phase", "event", "value", "invariant", "report", "aim", "steps", "formula"]
    name: str
    span: Span
    parameters: tuple[Variable, ...] = ()
    # A body names other routines, so printing it would print the whole game many times over.
    body: Block = field(default=(), repr=False)
    result: Type = NONE
    called: Template | None = None
    needs: Expression | None = None
    note: str = ""
    restarts: Variable | None = None
    # Of an event that gives one. There, `give` is checked as setting this and then leaving.
    answer: Variable | None = None

    @property
    def exchanged(self) -> tuple[Variable, ...]:
        """What passes between it and the step that raises it."""
        return (*self.parameters, self.answer) if self.answer else self.parameters

    @property
    def has_subject(self) -> bool:
        return bool(self.parameters) and isinstance(self.parameters[0].type, Thing)


@dataclass(frozen=True)
class Limit:
    times: int
    period: Routine
    each: Literal["card", "player", "game"]


@dataclass(frozen=True, eq=False)
class Action:
    """`clauses` run in written order: a loop gives a parameter, and an expression must hold.

    `deeds` are what it costs and performs.
    """

    name: str
    window: str
    label: Template | None
    clauses: tuple[Loop | Expression, ...]
    advice: Block | None
    deeds: tuple[Call, ...]

    @property
    def parameters(self) -> list[Variable]:
        return [clause.variable for clause in self.clauses if isinstance(clause, Loop)]


HookForm = Literal["forbid", "instead", "before", "after", "modify", "action", "starts", "ends"]


@dataclass(frozen=True, eq=False)
class Hook:
    """One effect on one event, value or window.

    `source` is the card's id or the rule's name, and `label` what players know it as. `captured` are the
    outer variables that a lasting effect takes along.
    """

    form: HookForm
    span: Span
    target: Routine | Action
    source: str
    label: Template
    this: Variable
    me: Variable
    card: Card | None = None
    captured: tuple[Variable, ...] = ()
    condition: Expression | None = None
    body: Block = ()
    priority: int = 0
    limit: Limit | None = None
    change: tuple[str, Expression] | None = None
    # Of a lasting effect: whether it ends as it first fires, and whether it goes on when its `me` drops out.
    once: bool = False
    outlasts: bool = False

    @property
    def heading(self) -> str:
        """As a designer starts it, such as `instead of heal`."""
        form = {"instead": "instead of", "starts": "during" if self.once else "starts"}.get(
            self.form, self.form
        )
        return f"{form}{' next' * self.once} {self.target.name}"


@dataclass(eq=False)
class Writing:
    """What one text, steps or effect field of a card came to, and how it reads to a player."""

    wording: Template
    steps: Routine | None = None
    hooks: list[Hook] = field(default_factory=list)
