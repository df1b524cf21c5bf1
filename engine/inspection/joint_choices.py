"""Finds which steps of a simultaneous choice do the same for a player, whatever the others have answered.

The block runs for each player in turn, so a step counts only if it reads nothing that another's run could change.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Field
from rulewright.dsl.model.tree import Expression, FieldOf, Local, Routine, Statement, Variable
from rulewright.dsl.model.walking import walk
from rulewright.dsl.source import Span

MOVING = (tree.Move, tree.Draw)
# Any other step could end the game, leave the block or change what the rules are.
TRACEABLE = (
    tree.Let,
    tree.Assign,
    tree.If,
    tree.Looping,
    tree.Raise,
    tree.Give,
    tree.Reveal,
    tree.Say,
    *MOVING,
)


@dataclass(frozen=True)
class OwnSteps:
    """Where they are written, from the start of the choice, and the lines of the log that only they write."""

    span: Span
    lines: frozenset[tree.Template]

    def cover(self, other: Span) -> bool:
        return other.passage is self.span.passage and self.span.start <= other.start < self.span.end


class _Part(NamedTuple):
    """Something that a step runs, with the names that stand for the player there."""

    node: Expression | Statement
    player: frozenset[Variable]

    def is_own(self, field: FieldOf) -> bool:
        return isinstance(field.holder, Local) and field.holder.variable in self.player


def own_steps(ask: tree.Ask, game: CheckedGame, *, trusts_names: bool) -> OwnSteps | None:
    """The leading ones, if there are any. Unless it `trusts_names`, they use none from outside the block."""
    assert isinstance(ask.chooser, tree.Loop)
    performed, player = ask.question.performing, frozenset([ask.chooser.variable])
    steps = [*([tree.Raise(performed.span, performed)] if performed else []), *(ask.body or ())]
    runs = [list(_parts(step, player, set())) for step in steps]
    changes = _Changes([part for run in runs for part in run], game)
    if changes.are_untraceable or any(isinstance(part, tree.Give) for part in walk(ask.body)):
        return None
    changes.names -= changes.declared
    if not trusts_names:
        read = {part.node.variable for run in runs for part in run if isinstance(part.node, Local)}
        changes.names |= read - changes.declared - player - {ask.answer, ask.question.item}
    count = next((n for n, run in enumerate(runs) if any(map(changes.could_alter, run))), len(steps))
    if not count:
        return None
    end = steps[count].span.start if steps[count:] else max(part.span.end for part in walk(tuple(steps)))
    lines = _lines(runs[:count]) - _lines(runs[count:])
    return OwnSteps(Span(ask.span.passage, ask.span.start, end), lines)


def _lines(runs: list[list[_Part]]) -> frozenset[tree.Template]:
    return frozenset(part.node.text for run in runs for part in run if isinstance(part.node, tree.Say))


def _parts(
    node: object, player: frozenset[Variable], followed: set[tuple[Routine, frozenset[Variable]]]
) -> Iterator[_Part]:
    """Those of the events, values and texts that it uses too."""
    for part in walk(node):
        yield _Part(part, player)
        if isinstance(part, tree.Say):
            yield from _parts(tuple(slot.formula.body for slot in part.text.slots), player, followed)
        elif isinstance(part, tree.Call):
            given = zip(part.routine.parameters, part.arguments, strict=False)
            same = (name for name, it in given if isinstance(it, Local) and it.variable in player)
            inside = frozenset(name for name in same if not name.changeable)
            if (part.routine, inside) not in followed:
                followed.add((part.routine, inside))
                yield from _parts((part.routine.needs, part.routine.body), inside, followed)


class _Changes:
    """What the block may change when it runs for somebody else."""

    def __init__(self, parts: list[_Part], game: CheckedGame) -> None:
        self._hooked = {hook.target for hook in game.hooks}
        self._moves = any(isinstance(part.node, MOVING) for part in parts)
        self._destinations = {part.node.zone for part in parts if isinstance(part.node, tree.Move)}
        self._their_own, self._anyones = set[Field](), set[Field]()
        self.names, self.declared = set[Variable](), set[Variable]()
        self.are_untraceable = False
        for part in parts:
            self._note(part)

    def _note(self, part: _Part) -> None:
        match node := part.node:
            case tree.Assign(target=FieldOf() as target, whose=whose):
                self.declared.update([whose] if whose else [])
                (self._their_own if part.is_own(target) else self._anyones).add(target.field)
            case tree.Assign(target=Local(variable=name)):
                self.names.add(name)
            case tree.Let(variable=name) | tree.For(loop=tree.Loop(variable=name)):
                self.declared.add(name)
            case tree.Raise(answer=Variable() as name) | tree.Draw(drawn=Variable() as name):
                self.declared.add(name)
            case tree.Query():
                self.declared.update(loop.variable for loop in node.loops)
            case tree.Call(routine=routine):
                self.declared.update(routine.exchanged)
                self.are_untraceable |= routine.form != "value" and routine in self._hooked
            case tree.StatementNode() if not isinstance(node, TRACEABLE):
                self.are_untraceable = True

    def could_alter(self, part: _Part) -> bool:
        match node := part.node:
            case FieldOf(field=field):
                return field in self._anyones or (field in self._their_own and not part.is_own(node))
            case Local():
                return node.variable in self.names
            case tree.ZoneOf():
                return self._moves and node not in self._destinations
            case tree.Operation(name=built_in):
                is_on_board = built_in.traits.written_as == "board function"
                return is_on_board or (self._moves and built_in is BuiltIn.OWNER)
            case tree.Call():
                return node.routine in self._hooked
        return isinstance(node, tree.Can | tree.Includes)
