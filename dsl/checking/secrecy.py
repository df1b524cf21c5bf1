"""Finds the names and expressions that may carry a secret.

A secret starts at a hidden zone, a secret field or a secret choice. It passes into whatever is worked out from it,
and into a name that is changed under a test of it. This says only where one may be: who knows it is settled in play.

It reads a finished game and changes nothing, so `dsl.reuse` keeps none of it, and `check` never pays for it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import assert_never

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn, Summary
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Field, Zone
from rulewright.dsl.model.tree import Expression, Routine, Variable
from rulewright.dsl.model.types import ListOf, Type, kinds_in
from rulewright.dsl.model.walking import parts_of, uncast, walk


@dataclass(frozen=True)
class Unseen:
    """That a name holds a component which not everyone has seen."""

    variable: Variable


# What may make something secret: a name, a value or `can` that looks at a secret, a field that names an unseen
# component or whose steps are done for one, or a hidden thing itself.
Cause = Variable | Unseen | Routine | Field | None
HIDDEN = None


class Secrecy:
    """`names` may carry a secret. For a name of a component, the secret is which one was picked out.

    `shown` are those of them that can reach a text, a question, advice, a bot or a lasting modifier.
    """

    def __init__(self, game: CheckedGame) -> None:
        self._game, self._lasting, zones = game, set(game.lasting), game.manifest.zones
        self.hideable = {zone.holds for zone in zones if zone.seen_by != "everyone"}
        self.secret_windows = {question.window for question in game.questions if question.secret}
        self._leads_to: dict[Cause, set[Cause]] = defaultdict(set)
        self._rests_on: dict[Cause, set[Cause]] = defaultdict(set)
        self._quoted: set[Cause] = set()
        # The names that are changed after they are made, and what each `let` starts as.
        self.changed: set[Variable] = set()
        self.definitions: dict[Variable, Expression] = {}
        self.answers = {event.answer for event in game.events.values() if event.answer}
        # So that the steps which hang on an answer are not taken for secret once the event has revealed it.
        self._told = {
            read for e in game.events.values() if e.answer for read in self._read_after_reveal(e.body)
        }
        fields = [field for kind in game.manifest.kinds.values() for field in kind.fields.values()]
        has_secret_field = any(field.seen_by != "everyone" for field in fields)
        audiences = {field.seen_by for field in fields} | {zone.seen_by for zone in zones}
        # Whether one seat can know what another does not.
        self.has_private_knowledge = "owner" in audiences or bool(self.secret_windows)
        self.is_open = not (self.hideable or self.secret_windows or has_secret_field)
        # Reading the game needs none of it: all that it adds are further causes of what is secret anyway.
        self._secret: set[Cause] = set()
        if not self.is_open:
            self._read_game()
        self._secret = _reached({HIDDEN}, self._leads_to)
        self.names = {cause for cause in self._secret if isinstance(cause, Variable)}
        self.shown = self.names & _reached(self._quoted, self._rests_on)

    def causes(self, expression: Expression) -> list[Cause]:
        """What may make a name for the expression secret, in written order. It is empty if nothing can."""
        return [cause for cause in dict.fromkeys(self._picked(expression)) if cause in self._secret]

    def may_be_unseen(self, variable: Variable) -> bool:
        return Unseen(variable) in self._secret

    def is_left_to_component(self, variable: Variable) -> bool:
        """Whether an unseen component may keep the name's secret. That it holds one is then secret too."""
        return (
            variable in self._secret
            and self.may_be_unseen(variable)
            and not isinstance(variable.type, ListOf)
        )

    def is_hideable(self, type_: Type) -> bool:
        return not self.hideable.isdisjoint(kinds_in(type_))

    def hidden_zones(self, hook: tree.Hook) -> list[Zone]:
        """Where a card's own effect is in force without everyone seeing it."""
        zones = [zone for zone in hook.card.kind.active_in if zone.seen_by != "everyone"] if hook.card else []
        return zones if zones and hook not in self._lasting else []

    def shown_by(self, step: tree.Statement) -> list[Variable]:
        """The names whose secret everyone can tell from seeing the step done."""
        shown: tuple[object, ...] = ()
        match step:
            case tree.Ask(chooser=player) | tree.SetOut(player=player):
                shown = (player,)
            case tree.Move():
                shown = step.things, step.zone.holder
            case tree.Create():
                shown = step.model, step.zone.holder
            case tree.Destroy():
                shown = (step.things,)
            case tree.Become():
                shown = step.thing, step.model
            case tree.Draw():
                shown = step.source.holder, step.zone.holder
            case tree.Assign(target=tree.FieldOf(field=field, holder=holder)) if field.seen_by == "everyone":
                shown = () if holder and self.is_hideable(holder.type) else (holder, step.value)
        named = (uncast(part) for part in shown if isinstance(part, tree.Operation | tree.Local))
        return [part.variable for part in named if isinstance(part, tree.Local)]

    def _read_after_reveal(self, steps: tree.Block) -> Iterator[tree.Local]:
        """Each reading of a name, other than a component's, that is sure to have been revealed to all as it stands."""
        for index, step in enumerate(steps):
            match step:
                case tree.Reveal(things=tree.Local(variable=name), audience=None) if not self.is_hideable(
                    name.type
                ):
                    later = steps[index + 1 :]
                    if not any(name in names_changed(each) for each in later):
                        yield from (
                            n for n in walk(later) if isinstance(n, tree.Local) and n.variable is name
                        )
                case tree.If(then=inner, otherwise=other) | tree.Ask(body=inner, otherwise=other):
                    yield from (*self._read_after_reveal(inner or ()), *self._read_after_reveal(other))
                case tree.For() | tree.RepeatTimes() | tree.RepeatUntil():
                    yield from self._read_after_reveal(step.body)

    def _looked_at(self, node: object) -> Iterator[Cause]:
        match node:
            case tree.Local(variable=variable):
                yield from (variable, Unseen(variable)) if node not in self._told else ()
                return
            case (
                tree.Query(mode=Summary.COUNT, loops=(tree.Loop(source=whole),), where=None)
                | tree.Operation(name=BuiltIn.EMPTY, operands=(whole,))
                | tree.Operation(
                    name=BuiltIn.IS | BuiltIn.IS_KIND, operands=(whole, tree.Constant(value=None))
                )
            ):
                for cause in self._picked(whole):
                    yield cause
                    if isinstance(cause, Variable) and self.is_left_to_component(cause):
                        yield Unseen(cause)
                return
            case tree.Operation(name=BuiltIn.IS | BuiltIn.COPY_OF, operands=operands):
                yield from self._looked_at(tuple(o for o in operands if not isinstance(o, tree.Constant)))
                return
            case tree.Operation(name=BuiltIn.RANDOM, operands=operands):
                yield from self._looked_at(operands)
                return
            case tree.ZoneOf(zone=zone) if zone.seen_by != "everyone":
                yield HIDDEN
            case tree.FieldOf(field=field) if field.seen_by != "everyone":
                yield HIDDEN
            case tree.FieldOf(field=field):
                yield field
            case tree.Constant() | tree.Operation(name=BuiltIn.EVERY) if self.is_hideable(node.type):
                yield HIDDEN
            case tree.Call(routine=routine):
                yield routine
        for part in node if isinstance(node, tuple) else parts_of(node) if node else ():
            yield from self._looked_at(part)

    def _picked(self, expression: Expression) -> Iterator[Cause]:
        """A component keeps its own secret wherever it goes, so only how it was picked out counts."""
        expression = uncast(expression)
        match expression if self.is_hideable(expression.type) else None:
            case tree.Local(variable=variable):
                yield variable
            case tree.ZoneOf(holder=holder):
                yield from self._looked_at(holder)
            case tree.Constant() | tree.Operation(name=BuiltIn.EVERY):
                pass
            case tree.Operation(name=name, operands=operands) if name.traits.passes_items:
                for operand in operands:
                    yield from self._picked(operand)
            case _:
                yield from self._looked_at(expression)

    def _flow(self, causes: Iterable[Cause], effect: Cause) -> None:
        for cause in causes:
            self._leads_to[cause].add(effect)
            if isinstance(cause, Variable):
                self._rests_on[effect].add(cause)

    def _bind(self, variable: Variable, value: Expression) -> None:
        self._flow(self._picked(value), variable)
        self._may_hold(variable, value)

    def _may_hold(self, variable: Variable, value: Expression) -> None:
        if self.is_hideable(variable.type):
            self._flow(self._unseen_in(value), Unseen(variable))

    def _unseen_in(self, value: Expression) -> Iterator[Cause]:
        """Picking a component out in secret does not hide the component itself."""
        return (cause for cause in self._looked_at(value) if not isinstance(cause, Variable))

    def _read_game(self) -> None:
        game = self._game
        for value in game.values.values():
            self._flow(self._looked_at(value.body), value)
        for event in game.events.values():
            self._flow(self._looked_at(event.needs), event)
        for routine in (*game.events.values(), *game.probes.values()):
            self._read_rule(routine.body, routine.parameters)
        for (_, field), writing in game.writings.items():
            if writing.steps:
                for parameter in writing.steps.parameters:
                    self._flow([field] * self.is_hideable(parameter.type), Unseen(parameter))
                self._read_rule(writing.steps.body)
        for hook in game.hooks:
            self._read_hook(hook)

    def _read_hook(self, hook: tree.Hook) -> None:
        hidden: list[Cause] = [HIDDEN] if self.hidden_zones(hook) else []
        self._flow(hidden, Unseen(hook.this))
        if hook in self._lasting:
            self._quoted.update(hook.captured)
        if isinstance(action := hook.target, tree.Action):
            self._quote(action.label)
            for loop in (clause for clause in action.clauses if isinstance(clause, tree.Loop)):
                self._may_hold(loop.variable, loop.source)
                self._flow([HIDDEN] * (action.window in self.secret_windows), loop.variable)
        elif hook.form in ("modify", "forbid"):
            self._flow([*hidden, *self._looked_at((hook.condition, hook.change and hook.change[1]))], action)
            self._quoted.update((hook.me, hook.this))
        self._read_rule(hook.body)
        self._test(hook.condition, hook.body)

    def _quote(self, text: tree.Template | None) -> None:
        self._quoted.update(text.variables if text else ())

    def _test(self, test: object, steps: tree.Block) -> None:
        """A question shows that the test which led to it passed."""
        if any(isinstance(part, tree.Ask | tree.Raise) for part in walk(steps)):
            self._quoted.update(self._looked_at(test))

    def _read_rule(self, body: tree.Block, given: tuple[Variable, ...] = ()) -> None:
        """A bot may read the names that are in scope at a question. A component has its own record of who knows it."""
        if any(isinstance(part, tree.Ask) for part in walk(body)):
            self._quoted.update(
                name for name in (*given, *names_read(body)) if not self.is_hideable(name.type)
            )
        self._read(body, ())

    def _read(self, steps: tree.Block, tests: tuple[Cause, ...]) -> None:
        """`tests` decide whether these steps run."""
        for step in steps:
            match step:
                case tree.Let():
                    self.definitions[step.variable] = step.value
                    self._bind(step.variable, step.value)
                case tree.Assign(target=tree.Local(variable=variable)):
                    self.changed.add(variable)
                    self._bind(variable, step.value)
                    self._flow(tests, variable)
                case tree.Assign(target=tree.FieldOf(field=field)) if self.is_hideable(field.type):
                    self._flow(self._unseen_in(step.value), field)
                case tree.If():
                    self._test(step.condition, step.then + step.otherwise)
                    self._read(step.then + step.otherwise, (*tests, *self._looked_at(step.condition)))
                case tree.For(loop=loop):
                    self._bind(loop.variable, loop.source)
                    self._test((loop.source, step.where), step.body)
                    self._read(step.body, (*tests, *self._picked(loop.source), *self._looked_at(step.where)))
                case tree.RepeatTimes(count=test) | tree.RepeatUntil(condition=test):
                    self._test(test, step.body)
                    self._read(step.body, (*tests, *self._looked_at(test)))
                case tree.Raise():
                    self._pass(step.call)
                    if step.answer and (answer := step.call.routine.answer):
                        self._bind(step.answer, tree.Local(answer.type, step.span, answer))
                case tree.Does():
                    self._flow(self._looked_at(step.steps.holder), step.steps.field)
                case tree.Draw(drawn=Variable() as drawn) if step.zone.zone.seen_by != "everyone":
                    self._flow([HIDDEN], Unseen(drawn))
                case tree.Create(made=Variable() as made):
                    self._flow([HIDDEN] * (step.zone.zone.seen_by != "everyone"), Unseen(made))
                case tree.Say():
                    self._quote(step.text)
                case tree.GoOn():
                    for parameter, new in step.changes:
                        self.changed.add(parameter)
                        self._bind(parameter, new)
                case tree.Ask():
                    self._read_ask(step, tests)
                case tree.Until():
                    for hook in (*step.hooks, *(ending for ending, _ in step.endings)):
                        for variable, given in ((hook.me, step.me), (hook.this, step.this)):
                            if given:
                                self._bind(variable, given)
                case tree.Assign() | tree.Draw() | tree.Move() | tree.Reveal() | tree.SetOut():
                    pass
                case tree.Create() | tree.Destroy() | tree.Become():
                    pass
                case tree.EndGame() | tree.Give() | tree.Again() | tree.Inserted():
                    pass
                case _:
                    assert_never(step)

    def _pass(self, call: tree.Call) -> None:
        for parameter, argument in zip(call.routine.parameters, call.arguments, strict=True):
            self._bind(parameter, argument)
            if isinstance(named := uncast(argument), tree.Local):
                # The event may reveal it.
                self._rests_on[named.variable].add(parameter)

    def _read_ask(self, step: tree.Ask, tests: tuple[Cause, ...]) -> None:
        question = step.question
        secret: list[Cause] = [HIDDEN] if question.secret else []
        for variable in (step.answer, question.item):
            self._flow(secret, variable)
            if question.source:
                self._may_hold(variable, question.source)
        self._quote(question.prompt)
        self._quoted.update(question.advice.inputs if question.advice else ())
        if question.performing:
            self._pass(question.performing)
        self._read((step.body or ()) + step.otherwise, (*tests, *secret * is_optional(question)))


def is_optional(question: tree.Question) -> bool:
    return not (isinstance(question.least, tree.Constant) and question.least.value)


def names_read(node: object) -> frozenset[Variable]:
    return frozenset(part.variable for part in walk(node) if isinstance(part, tree.Local))


def names_changed(step: tree.Statement) -> list[Variable]:
    targets = (part.target for part in walk(step) if isinstance(part, tree.Assign))
    return list(dict.fromkeys(target.variable for target in targets if isinstance(target, tree.Local)))


def names_quoted(text: tree.Template) -> set[Variable]:
    """Those that the text shows as they are."""
    steps = (step for slot in text.slots for step in slot.formula.body)
    return {s.value.variable for s in steps if isinstance(s, tree.Give) and isinstance(s.value, tree.Local)}


def _reached(starts: set[Cause], edges: dict[Cause, set[Cause]]) -> set[Cause]:
    found, pending = set(starts), list(starts)
    while pending:
        new = edges.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found


@lru_cache(maxsize=8)
def secrecy_of(game: CheckedGame) -> Secrecy:
    return Secrecy(game)
