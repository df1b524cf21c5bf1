"""Finds out whether a secret can be kept anywhere but in the places of unseen components while someone chooses.

If none can, swapping those components is a sound new deal. The answer rests on the rules alone, so it tells nothing
about a match. Any doubt counts as a yes, which costs only time.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import assert_never

from rulewright.dsl.checking.secrecy import names_quoted, names_read, secrecy_of
from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Field
from rulewright.dsl.model.tree import Expression, Hook, Local, Routine, Variable
from rulewright.dsl.model.types import Type, kinds_in
from rulewright.dsl.model.walking import parts_of, uncast, walk
from rulewright.dsl.source import Span
from rulewright.engine.bots.dealing.taints import (
    UNKNOWN,
    UNSWAPPABLE,
    Consequences,
    Point,
    Taint,
    looked_at,
    taint_of_operation,
)
from rulewright.engine.compiler.workings import workings_of

Bearer = Variable | Routine | Field


class Unswappable(Exception):
    pass


def find_unswappable_secret(game: CheckedGame) -> Span | None:
    """A place in the rules where one may be kept."""
    for kind in game.manifest.kinds.values():
        for secret in (f for f in kind.fields.values() if f.seen_by != "everyone"):
            return secret.span
    for zone in (zone for zone in game.manifest.zones if zone.seen_by != "everyone"):
        if zone.keeps_owner or zone.per in game.mortal:
            return zone.span
    try:
        _Follower(game).follow()
    except Unswappable as found:
        span: Span = found.args[0]
        return span
    return None


def _kind(type_: Type) -> str:
    """Of what is moved, which is always of one kind."""
    return next(iter(kinds_in(type_)), "")


def _slots(text: tree.Template) -> list[Routine]:
    return [piece.formula for piece in text.pieces if isinstance(piece, tree.Slot)]


def _layered_kinds(bodies: tuple[tree.Block, ...]) -> set[str]:
    """The kinds that are shuffled other than as one shared pile."""
    piles = defaultdict[str, set[object]](set)
    for step in walk(bodies):
        if isinstance(step, tree.Move) and step.manner == "shuffled":
            is_shared = isinstance(step.things, tree.ZoneOf) and not step.things.holder
            piles[_kind(step.things.type)].add(getattr(step.things, "zone", None) if is_shared else None)
    return {kind for kind, shuffled in piles.items() if len(shuffled) > 1 or None in shuffled}


class _Follower:
    def __init__(self, game: CheckedGame) -> None:
        self.game = game
        self.hideable, self.is_hideable = secrecy_of(game).hideable, secrecy_of(game).is_hideable
        self.taints = defaultdict[Bearer, Taint](lambda: Taint.NONE)
        self.consequences = defaultdict[Routine | Hook, Consequences](Consequences)
        # A value that uses itself gets the worst that it can give.
        self.under_way: dict[Routine, Taint] = {}
        self.answers: dict[tuple[Routine, tuple[Taint, ...]], Taint] = {}
        # The parameters that each event is sure to show to everyone.
        self.shows = defaultdict[Routine, set[Variable]](set)
        self.hooks, self.steps = (
            defaultdict[object, list[Hook]](list),
            defaultdict[Field, list[Routine]](list),
        )
        for hook in game.hooks:
            self.hooks[getattr(hook.target, "window", hook.target)].append(hook)
        for (_, written), writing in game.writings.items():
            self.steps[written] += [writing.steps] if writing.steps else []

        self.routines = [*game.events.values(), *game.values.values()]
        self.routines += [routine for written in self.steps.values() for routine in written]
        self.layered = _layered_kinds(game.bodies)

    def follow(self) -> None:
        for event in self.game.events.values():
            self._note_shows(event)
        before = None
        while before != (
            now := (dict(self.taints), [tuple(vars(d).values()) for d in self.consequences.values()])
        ):
            before, self.answers = now, {}
            for routine in self.routines:
                self._routine(routine)
            for window in self.game.windows:
                for hook in self.hooks[window]:
                    self._hook(hook, Point(hook))

    def _note_shows(self, event: Routine) -> None:
        if any(hook.form in ("instead", "forbid") for hook in self.hooks[event]):
            return
        for step in event.body:
            if any(isinstance(part, tree.Give) for part in walk(step)):
                return
            self.shows[event].update(self._shown_by(step))

    def _shown_by(self, step: tree.Statement) -> list[Variable]:
        things: Iterable[Expression] = ()
        match step:
            case tree.Move() if step.zone.zone.seen_by == "everyone":
                things = [step.things]
            case tree.Reveal(audience=None):
                things = [step.things]
            case tree.Assign(target=tree.FieldOf()) if not self.is_hideable(step.value.type):
                things = [step.value]
            case tree.Say(audience=None):
                return self._quoted(step.text)
            case tree.Raise(call=call):
                pairs = zip(call.routine.parameters, call.arguments, strict=True)
                things = [given for parameter, given in pairs if parameter in self.shows[call.routine]]
        return [thing.variable for thing in map(uncast, things) if isinstance(thing, Local)]

    def _quoted(self, text: tree.Template) -> list[Variable]:
        """Text shows a roll, but never a secret."""
        return [name for name in names_quoted(text) if self.taints[name] in Taint.ROLLED]

    # Rules

    def _routine(self, routine: Routine) -> None:
        hooks, consequences = self.hooks[routine], self.consequences[routine]
        start = Point(routine, set(routine.parameters))
        is_ordered = routine in self.game.trigger_choices
        consequences.waits |= is_ordered
        if is_ordered or any(self.consequences[hook].waits for hook in hooks if hook.form != "after"):
            self._wait(start)
        self.taints[routine] |= self._of(routine.needs, start)
        self._block(routine.body, end := start.branch())
        if consequences.waits:
            self._wait(end)
        for hook in hooks:
            point = (end if hook.form == "after" else start).branch()
            point.owner, point.reasons = hook, []
            point.shown &= self.shows[routine]
            self._hook(hook, point)
            consequences.add(self.consequences[hook])
            if routine.answer and hook.form == "after" and (is_ordered or self.consequences[hook].waits):
                self._refuse(self.taints[routine.answer] & UNSWAPPABLE, hook.span)

    def _hook(self, hook: Hook, point: Point) -> None:
        point.names |= {hook.this, hook.me, *hook.captured}
        # What a lasting effect takes along was checked where it started.
        point.shown |= {name for name in hook.captured if Taint.PLACED not in self.taints[name]}
        kind = self.game.manifest.kinds.get(_kind(hook.this.type))
        if kind and any(zone.seen_by != "everyone" for zone in kind.active_in):
            self.taints[hook.this] |= Taint.PLACED
            point.reasons += [] if hook in self.game.lasting else [hook.this]
        if isinstance(hook.target, tree.Action):
            for clause in hook.target.clauses:
                if isinstance(clause, tree.Loop):
                    self._name(clause.variable, self._of(clause.source, point) & ~UNKNOWN, point)
                    point.reasons.append(clause.variable)
            asking = (question for question in self.game.questions if question.window == hook.target.window)
            point.reasons += [Taint.SECRET] if any(question.secret for question in asking) else []
        elif hook.condition:
            self._of(hook.condition, point)
            point.reasons.append(hook.condition)
        if hook.limit or hook.once or hook.form in ("starts", "ends"):
            self._do(Consequences(is_remembered=True), hook.span, point)
        if isinstance(hook.target, Routine) and hook.form in ("modify", "forbid", "instead"):
            self.taints[hook.target] |= self._control(point) | self._of(hook.change and hook.change[1], point)
            self._refuse(self._control(point) and self.consequences[hook.target].waits, hook.span)
        self._block(hook.body, point)

    # Steps

    def _block(self, steps: tree.Block, point: Point) -> None:
        workings = workings_of(steps)
        for index, step in enumerate(steps):
            if ask := workings.get(index):
                match ask.chooser:
                    case tree.Loop(source=tree.Operation(name=BuiltIn.PLAYERS | BuiltIn.SEATS)):
                        point.shown.update(self._quoted(ask.question.prompt))
                self._do(Consequences(waits=True), ask.span, point)
            self._step(step, point)
            point.shown.update(shown := self._shown_by(step))
            if not isinstance(step, tree.Raise):
                point.mixed.difference_update(shown)

    def _step(self, step: tree.Statement, point: Point) -> None:
        match step:
            case tree.Let():
                self._name(step.variable, self._of(step.value, point), point)
            case tree.Assign(target=target):
                if isinstance(target, Local):
                    self._of(target if step.operator else None, point)
                    self.taints[target.variable] |= self._of(step.value, point) | self._control(point)
                    point.shown.discard(target.variable)
                else:
                    self._set_field(target, self._of((step.value, target.index), point), point)
            case tree.If():
                self._of(step.condition, point)
                self._block(step.then, then := point.branch(step.condition))
                self._block(step.otherwise, otherwise := point.branch(step.condition))
                point.join(then, otherwise)
            case tree.For():
                items = self._of(step.loop.source, point)
                self._loop(step.body, step.where, items, step.loop.variable, point)
            case tree.RepeatTimes():
                self._of(step.count, point)
                self._loop(step.body, step.count, Taint.NONE, None, point)
            case tree.RepeatUntil():
                self._loop(step.body, step.condition, Taint.NONE, None, point)
            case tree.Raise():
                self._of(step.call, point)
                self._do(self.consequences[event := step.call.routine], step.span, point)
                if step.answer and event.answer:
                    self._name(step.answer, self.taints[event.answer] | self.taints[event] & UNKNOWN, point)
            case tree.Does():
                which = self._of(step.steps, point) & UNKNOWN
                for routine in self.steps[step.steps.field]:
                    self._pass(routine, (step.player, step.steps.holder), point)
                    consequences = self.consequences[routine]
                    self._refuse(which and (consequences.waits or consequences.is_remembered), step.span)
                for routine in self.steps[step.steps.field]:
                    self._do(self.consequences[routine], step.span, point)
            case tree.Move():
                self._of((step.things, step.zone), point)
                if step.zone.zone.seen_by != "everyone":
                    self._move_out_of_sight(step, point)
            case tree.Draw():
                self._of((step.count, step.source, step.zone), point)
                is_seen = step.zone.zone.seen_by == "everyone"
                if step.drawn:
                    self._name(step.drawn, Taint.NONE if is_seen else Taint.PLACED, point)
            case tree.Create():
                self._of((step.count, step.zone, step.owner), point)
                self._remake((step.model,), step.span, point)
                if step.made:
                    self._name(step.made, Taint.NONE, point)
            case tree.Destroy():
                self._remake((step.things,), step.span, point)
            case tree.Become():
                self._remake((step.thing, step.model), step.span, point)
            case tree.Ask():
                self._ask(step, point)
            case tree.Until():
                self._until(step, point)
            case tree.Say():
                self._of((step.audience, *(slot.body for slot in _slots(step.text))), point)
            case tree.Give() | tree.Again() | tree.GoOn():
                self._leave(step, point)
            case tree.Reveal() | tree.SetOut() | tree.EndGame():
                self._of(tuple(parts_of(step)), point)
            case tree.Inserted():
                pass
            case _:
                assert_never(step)

    def _set_field(self, target: tree.FieldOf, value: Taint, point: Point) -> None:
        """Everyone sees the field, unless they cannot see its holder."""
        holder = self._of(target.holder, point)
        self._refuse(Taint.PLACED in holder, target.span)
        self._refuse(Taint.NAMED in holder and (holder | value | self._control(point)) & UNKNOWN, target.span)
        self._refuse(self.is_hideable(target.type) and value & ~Taint.NAMED, target.span)

    def _remake(self, things: tuple[Expression | None, ...], span: Span, point: Point) -> None:
        """A swap would not change which unseen one was destroyed, copied or changed."""
        self._refuse(Taint.PLACED in self._of(things, point), span)

    def _move_out_of_sight(self, step: tree.Move, point: Point) -> None:
        if step.manner == "shuffled" or self._of(step.things, point):
            # A swap would leave it plain which shuffle the moved one came from.
            is_picked = step.manner != "shuffled" and not isinstance(step.things, tree.ZoneOf)
            self._refuse(is_picked and _kind(step.things.type) in self.layered, step.span)
            self._do(Consequences(mixes=frozenset([_kind(step.things.type)])), step.span, point)
            if step.manner != "shuffled" and isinstance(step.things, Local):
                point.mixed.discard(step.things.variable)

    def _loop(
        self, body: tree.Block, test: Expression | None, items: Taint, name: Variable | None, point: Point
    ) -> None:
        """The second time round follows on from the first."""
        inside = point.branch(test, items & UNKNOWN)
        for _ in range(2):
            if name:
                # The items that are yet to come are held as the present one is.
                self._refuse(name in inside.stale and Taint.NAMED in items, body[0].span)
                self._name(name, items, inside)
            self._of(test, inside)
            self._block(body, inside)
        point.join(inside)

    def _ask(self, step: tree.Ask, point: Point) -> None:
        question, inside = step.question, point.branch()
        if isinstance(step.chooser, tree.Loop):
            self._name(step.chooser.variable, Taint.NONE, inside)
        self._of(getattr(step.chooser, "source", step.chooser), inside)
        picked = self._of(question.source, inside) & ~UNKNOWN
        self._name(question.item, picked, inside)
        asked = (question.least, question.most, question.where, question.preferring)
        self._of((*asked, *(slot.body for slot in _slots(question.prompt))), inside)
        is_blind = isinstance(question.source, tree.ZoneOf) and picked == Taint.PLACED
        if question.secret and not (is_blind and step.body):
            picked |= Taint.SECRET
        self._name(question.item, picked, inside)
        self._name(step.answer, picked, inside)
        inside.reasons += [step.answer, Taint.SECRET if question.secret else Taint.NONE]
        if question.window:
            self._refuse(question.secret and not question.takes_one, step.span)
            for hook in self.hooks[question.window]:
                self._do(self.consequences[hook], step.span, inside)
        otherwise = inside.branch()
        performed = (tree.Raise(step.span, question.performing),) if question.performing else ()
        self._block((*performed, *(step.body or ())), inside)
        self._block(step.otherwise, otherwise)
        point.join(inside, otherwise)
        if step.body is None:
            self._name(step.answer, picked, point)
            point.mixed |= inside.mixed
            point.stale |= inside.stale

    def _until(self, step: tree.Until, point: Point) -> None:
        self._do(Consequences(is_remembered=True), step.span, point)
        hooks = (*step.hooks, *(hook for hook, _ in step.endings))
        kept = self._of((step.anchor, step.this, step.me), point)
        for name in (name for hook in hooks for name in hook.captured):
            kept |= self._read(name, step.span, point)
        self._refuse(kept, step.span)

    def _leave(self, step: tree.Give | tree.Again | tree.GoOn, point: Point) -> None:
        point.leaves = True
        routine = point.owner.target if isinstance(point.owner, Hook) else point.owner
        if isinstance(step, tree.Give) and step.value and isinstance(routine, Routine):
            self.taints[routine] |= self._of(step.value, point) | self._control(point)
        elif not isinstance(step, tree.Give) and isinstance(routine, Routine):
            self._refuse(self._control(point) and self.consequences[routine].waits, step.span)
            for name, value in getattr(step, "changes", ()):
                self.taints[name] |= self._of(value, point) | self._control(point)

    def _do(self, consequences: Consequences, span: Span, point: Point) -> None:
        self._refuse((consequences.waits or consequences.is_remembered) and self._control(point), span)
        self.consequences[point.owner].add(consequences)
        point.mixed |= {name for name in point.names if consequences.mixes.intersection(kinds_in(name.type))}
        if consequences.waits:
            self._wait(point)

    def _wait(self, point: Point) -> None:
        point.stale |= {name for name in point.names if self._held(name, point) & UNSWAPPABLE}

    def _name(self, name: Variable, taint: Taint, point: Point) -> None:
        self.taints[name] |= taint
        point.names.add(name)
        for names in (point.shown, point.mixed, point.stale):
            names.discard(name)

    def _refuse(self, is_unswappable: object, span: Span) -> None:
        if is_unswappable:
            raise Unswappable(span)

    def _control(self, point: Point) -> Taint:
        """Whether having come this way is itself a secret."""
        found, unchecked = Taint.NONE, point.branch()
        unchecked.stale.clear()
        for reason in point.reasons:
            match reason:
                case Variable():
                    found |= Taint.SECRET if self._held(reason, point) & ~Taint.NAMED else Taint.NONE
                case Taint():
                    found |= reason
                case _:
                    found |= self._of(reason, unchecked) & UNKNOWN
        return found

    # Expressions

    def _held(self, name: Variable, point: Point) -> Taint:
        taint = Taint.NONE if name in point.shown else self.taints[name]
        return taint | Taint.NAMED if name in point.mixed else taint

    def _read(self, name: Variable, span: Span, point: Point) -> Taint:
        self._refuse(name in point.stale, span)
        return self._held(name, point)

    def _pass(self, routine: Routine, arguments: Iterable[Expression | None], point: Point) -> None:
        for parameter, given in zip(routine.parameters, arguments, strict=False):
            self.taints[parameter] |= self._of(given, point)

    def _answer(self, call: tree.Call, point: Point) -> Taint:
        """A value may be asked about an unseen card in one place, and yet tell no secret in another."""
        routine, given = call.routine, tuple(self._of(argument, point) for argument in call.arguments)
        if routine in self.under_way:
            return self.under_way[routine]
        is_worst = given == tuple(self.taints[parameter] for parameter in routine.parameters)
        if routine.form != "value" or is_worst or not self.taints[routine]:
            return self.taints[routine]
        if (routine, given) not in self.answers:
            self.under_way[routine] = self.taints[routine]
            own: list[Bearer] = [routine, *routine.parameters, *names_read(routine.body)]
            worst, before = {name: self.taints.pop(name, Taint.NONE) for name in dict.fromkeys(own)}, None
            self.taints.update(zip(routine.parameters, given, strict=True))
            while before != (now := [self.taints[name] for name in own]):
                before = now
                self._routine(routine)
            self.answers[routine, given] = self.taints[routine]
            del self.under_way[routine]
            self.taints.update({name: taint | self.taints[name] for name, taint in worst.items()})
        return self.answers[routine, given]

    def _of(self, node: object, point: Point) -> Taint:
        """Of an expression, or of all that are in a tuple."""
        match node:
            case None:
                return Taint.NONE
            case Local():
                return self._read(node.variable, node.span, point)
            case tree.Constant() | tree.Operation(name=BuiltIn.EVERY):
                is_named = self.is_hideable(node.type) and getattr(node, "value", True) is not None
                return Taint.NAMED if is_named else Taint.NONE
            case tree.ZoneOf():
                holder = self._of(node.holder, point)
                contents = Taint.NONE if node.zone.seen_by == "everyone" else Taint.PLACED
                return contents | (Taint.SECRET if holder & ~UNKNOWN else holder)
            case tree.FieldOf():
                named = Taint.NAMED if self.is_hideable(node.type) else Taint.NONE
                return looked_at(self._of((node.holder, node.index), point)) | named
            case tree.Call():
                self._pass(node.routine, node.arguments, point)
                return self._answer(node, point) | self._of(node.arguments, point) & UNKNOWN
            case tree.Can(deed=tree.Does() as deed):
                return self._of(deed.steps, point) | (Taint.SECRET if self.hideable else Taint.NONE)
            case tree.Query():
                return self._query(node, point)
            case tree.Operation():
                return taint_of_operation(node, self._of(node.operands, point))
        found = Taint.NONE
        for part in node if isinstance(node, tuple) else parts_of(node):
            found |= self._of(part, point)
        return found

    def _query(self, query: tree.Query, point: Point) -> Taint:
        found = Taint.NONE
        for loop in query.loops:
            items = self._of(loop.source, point)
            self.taints[loop.variable] |= items
            found |= items & UNKNOWN
        found |= self._of((query.where, query.key), point) & UNKNOWN
        item = self._of(query.item, point)
        return found | (item if kinds_in(query.type) else item & UNKNOWN)
