"""Follows the rolls that are held in names, to the choices that are made before they have been shown.

A roll is shown by whatever reveals a secret, and by a text that quotes it as it is.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, assert_never

from rulewright.dsl.checking.secrecy import names_changed, names_quoted, names_read, secrecy_of
from rulewright.dsl.model import tree
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.tree import Block, Hook, Local, Question, Routine, Variable
from rulewright.dsl.model.walking import is_roll, parts_of, walk


class Unshown(NamedTuple):
    """A name that depends on a roll. `but_to` names a player who has been shown it in private."""

    name: Variable
    but_to: Variable | None = None


Hidden = frozenset[Unshown]
Names = frozenset[Variable]


def asked_before_a_roll_is_shown(game: CheckedGame, rollers: Iterable[Routine | Hook]) -> set[Question]:
    """Those where it matters later. Only rolls that are written in the `rollers` count.

    So does what is read from a hidden zone before a shuffle, as no component is left out of place to show it.
    """
    return _Follower(game, (roller.body for roller in rollers), counts_shuffles=True).blind


@lru_cache(maxsize=8)
def unshown_rolls(game: CheckedGame) -> dict[Question, set[Variable]]:
    """The names at each question that may hold a roll which its chooser has not been shown."""
    bodies = (*game.bodies, *(probe.body for probe in game.probes.values()))
    return _Follower(game, (body for body in bodies if any(map(is_roll, walk(body))))).unshown


class _Follower:
    """Throughout, `later` are the names that may be read after the step."""

    def __init__(self, game: CheckedGame, bodies: Iterable[Block], counts_shuffles: bool = False) -> None:
        self._game, self._secrecy, self._counts_shuffles = game, secrecy_of(game), counts_shuffles
        self.blind: set[Question] = set()
        self.unshown = defaultdict[Question, set[Variable]](set)
        self._left_by: dict[tuple[Routine, Hidden], Hidden] = {}
        self._rolled_answers: dict[Routine, bool] = {}
        # An answer may be a roll that is written elsewhere.
        answered = filter(_reads_an_answer, game.bodies) if self._secrecy.answers else ()
        for body in dict.fromkeys((*bodies, *answered)):
            self._block(body, Hidden(), Names())

    def _block(self, steps: Block, hidden: Hidden, later: Names) -> Hidden:
        for index, step in enumerate(steps):
            rest = steps[index + 1 :]
            hidden = self._step(step, rest, self._less_shown(step, hidden), later | names_read(rest))
        return _without(hidden, {step.variable for step in steps if isinstance(step, tree.Let)})

    def _less_shown(self, step: tree.Statement, hidden: Hidden) -> Hidden:
        secrecy = self._secrecy
        audience: tree.Expression | None = None
        shown = {name for name in secrecy.shown_by(step) if not secrecy.may_be_unseen(name)}
        match step:
            case tree.Say(audience=audience):
                shown = names_quoted(step.text) - secrecy.names
            case tree.Reveal(things=Local(variable=name), audience=audience):
                shown = {name}
            case tree.Move(things=Local(variable=name), zone=to) if to.zone.seen_by == "everyone":
                shown.add(name)
            case tree.Move(things=Local(variable=name), zone=tree.ZoneOf(holder=Local() as holder) as to):
                if to.zone.seen_by == "owner":
                    hidden, shown, audience = _without(hidden, shown), {name}, holder
        if audience is None:
            return _without(hidden, shown)
        told = audience.variable if isinstance(audience, Local) else None
        return Hidden(Unshown(held.name, told) if held.name in shown else held for held in hidden)

    def _step(self, step: tree.Statement, rest: Block, hidden: Hidden, later: Names) -> Hidden:
        match step:
            case tree.Let(variable=name, value=value) | tree.Assign(target=Local(variable=name), value=value):
                is_shuffled_away = self._is_shuffled_away(value, rest)
                return hidden | ({Unshown(name)} if is_shuffled_away else _made_of(name, value, hidden))
            case tree.Draw(drawn=Variable() as name) if self._is_shuffled_away(step.zone, rest):
                return hidden | {Unshown(name)}
            case tree.If():
                return self._branches(step, rest, hidden, later)
            case tree.For() | tree.RepeatTimes() | tree.RepeatUntil():
                return self._loop(step, hidden, later | names_read(step))
            case tree.Ask():
                return self._ask(step, hidden, later)
            case tree.Until():
                for hook in (hook for hook in step.hooks if _names(hidden).intersection(hook.captured)):
                    self.blind.update(self._game.questions)
                    self._block(hook.body, hidden, Names())
            case tree.GoOn(changes=[(changed, _), *_]):
                event = next(event for event in self._game.events.values() if changed in event.parameters)
                self._enter(event, step.changes, hidden)
            case tree.Raise(call=call):
                if _names(hidden) & later:
                    self.blind |= self._asked(step)
                is_rolled = step.answer and (_is_rolled(call, hidden) or self._gives_a_roll(call.routine))
                return self._call(call, hidden) | (
                    {Unshown(step.answer)} if step.answer and is_rolled else set()
                )
            case tree.Does():
                if _names(hidden) & later:
                    self.blind |= self._asked(step)
            case tree.Assign() | tree.Draw() | tree.Move() | tree.Reveal() | tree.SetOut() | tree.Say():
                pass
            case tree.Create() | tree.Destroy() | tree.Become():
                pass
            case tree.EndGame() | tree.Give() | tree.Again() | tree.GoOn() | tree.Inserted():
                pass
            case _:
                assert_never(step)
        return hidden

    def _ask(self, step: tree.Ask, hidden: Hidden, later: Names) -> Hidden:
        question, chooser = step.question, step.chooser
        unquoted = _without(hidden, names_quoted(question.prompt) - self._secrecy.names)
        if _names(unquoted) & (later | names_read(step)):
            self.blind |= self._asked(step) if question.window else {question}
        asked = chooser.variable if isinstance(chooser, Local | tree.Loop) else None
        self.unshown[question] |= {name for name, but_to in unquoted if not but_to or but_to is not asked}
        if question.performing:
            self._call(question.performing, hidden)
        return self._block(step.body or (), hidden, later) | self._block(step.otherwise, hidden, later)

    def _branches(self, step: tree.If, rest: Block, hidden: Hidden, later: Names) -> Hidden:
        after = self._block(step.then, hidden, later) | self._block(step.otherwise, hidden, later)
        if not _is_rolled(step.condition, hidden):
            return after
        # Being asked shows which way it went, unless there is a choice either way.
        stops = any(isinstance(last, tree.Give) for last in step.then[-1:])
        one, other = self._asked(step.then), self._asked(step.otherwise + rest * stops)
        if one and other:
            self.blind |= one | other
        return after.union(map(Unshown, names_changed(step)))

    def _loop(
        self, step: tree.For | tree.RepeatTimes | tree.RepeatUntil, hidden: Hidden, later: Names
    ) -> Hidden:
        head = tuple(part for part in parts_of(step) if part is not step.body)
        # Each time round may pass a roll on to one more name.
        before = None
        while hidden != before:
            before = hidden
            if _is_rolled(head, hidden):
                self.blind |= self._asked(step.body)
                hidden = hidden.union(map(Unshown, names_changed(step)))
            if isinstance(step, tree.For):
                hidden |= _made_of(step.loop.variable, step.loop.source, hidden)
            hidden |= self._block(step.body, hidden, later)
        return hidden

    def _gives_a_roll(self, event: Routine) -> bool:
        if event not in self._rolled_answers:
            self._rolled_answers[event] = True  # Which is safe to assume while it raises itself.
            bodies = (event.body, *(hook.body for hook in self._game.hooks if hook.target is event))
            left = (self._block(body, Hidden(), Names()) for body in bodies)
            self._rolled_answers[event] = any(event.answer in _names(hidden) for hidden in left)
        return self._rolled_answers[event]

    def _call(self, call: tree.Call, hidden: Hidden) -> Hidden:
        """The event may show what it is given."""
        given = list(zip(call.routine.parameters, call.arguments, strict=True))
        unshown = _names(self._enter(call.routine, given, hidden))
        shown = (value for parameter, value in given if parameter not in unshown)
        return _without(hidden, {value.variable for value in shown if isinstance(value, Local)})

    def _enter(
        self, event: Routine, given: Iterable[tuple[Variable, tree.Expression]], hidden: Hidden
    ) -> Hidden:
        """Gives the parameters that the event may leave unshown."""
        renamed = {value.variable: parameter for parameter, value in given if isinstance(value, Local)}
        passed = (held for parameter, value in given for held in _made_of(parameter, value, hidden))
        start = Hidden(Unshown(name, but_to and renamed.get(but_to)) for name, but_to in passed)
        if start and (event, start) not in self._left_by:
            self._left_by[event, start] = start
            hooks = [hook for hook in self._game.hooks if hook.target is event]
            left = self._block(event.body, start, names_read(tuple((h.condition, h.body) for h in hooks)))
            if ordering := self._game.trigger_choices.get(event):
                self._ask(ordering, start, _names(start))
            for hook in hooks:
                self._block(hook.body, left if hook.form == "after" else start, _names(start))
            may_stop = any(isinstance(part, tree.Give) for part in walk(event.body))
            if not (may_stop or any(hook.form in ("instead", "forbid") for hook in hooks)):
                self._left_by[event, start] = left
        return self._left_by.get((event, start), start)

    def _asked(self, steps: object) -> set[Question]:
        """The questions that these steps may lead to."""
        questions, pending, seen = set(), [steps], set()
        while pending:
            for part in walk(pending.pop()):
                match part:
                    case tree.Ask(question=Question(window="")):
                        questions.add(part.question)
                    case tree.Ask() | tree.Does():
                        return set(self._game.questions)
                    case tree.Raise(call=tree.Call(routine=event)) if event not in seen:
                        seen.add(event)
                        pending.append(self._game.trigger_choices.get(event))
                        pending += [event.body, *(h.body for h in self._game.hooks if h.target is event)]
        return questions

    def _is_shuffled_away(self, value: tree.Expression, rest: Block) -> bool:
        return (
            self._counts_shuffles
            and any(isinstance(part, tree.ZoneOf) and part.zone.seen_by != "everyone" for part in walk(value))
            and any(isinstance(part, tree.Move) and part.manner == "shuffled" for part in walk(rest))
        )


def _reads_an_answer(body: Block) -> bool:
    return any(isinstance(step, tree.Raise) and step.answer for step in walk(body))


def _names(hidden: Hidden) -> Names:
    return Names(held.name for held in hidden)


def _without(hidden: Hidden, names: set[Variable]) -> Hidden:
    return Hidden(held for held in hidden if held.name not in names)


def _made_of(name: Variable, value: object, hidden: Hidden) -> set[Unshown]:
    read = names_read(value)
    passed_on = {Unshown(name, held.but_to) for held in hidden if held.name in read}
    return {Unshown(name)} if any(map(is_roll, walk(value))) else passed_on


def _is_rolled(node: object, hidden: Hidden) -> bool:
    return bool(_names(hidden) & names_read(node)) or any(map(is_roll, walk(node)))
