"""Finds the choices that are made while a roll is held in a name, before the players have been shown it.

A roll is shown once it is put, as it is, in a field that everyone sees, in a `say` to all or in the prompt.
What was read from a hidden zone counts as a roll if a shuffle follows, as no component is left out of place to show it.
"""

from collections.abc import Iterable

from rulewright.dsl.model import tree
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.tree import Block, Hook, Local, Question, Routine, Template, Variable, is_roll, walk

Names = frozenset[Variable]
NO_NAMES = Names()


def asked_before_a_roll_is_shown(game: CheckedGame, rollers: Iterable[Routine | Hook]) -> set[Question]:
    """Only rolls that are written in the `rollers` count."""
    follower = _Follower(game)
    for roller in rollers:
        follower.block(roller.body, NO_NAMES, NO_NAMES)
    return follower.found


class _Follower:
    """`hidden` are the names that depend on an unshown roll, and `later` those that may be read afterwards."""

    def __init__(self, game: CheckedGame) -> None:
        self.game = game
        self.found: set[Question] = set()
        self._followed: set[tuple[Routine, Names]] = set()

    def block(self, steps: Block, hidden: Names, later: Names) -> Names:
        for index, step in enumerate(steps):
            hidden = self._step(step, steps[index + 1 :], hidden, later | _read(steps[index + 1 :]))
        return hidden - {step.variable for step in steps if isinstance(step, tree.Let)}

    def _step(self, step: tree.Statement, rest: Block, hidden: Names, later: Names) -> Names:
        match step:
            case tree.Let(variable=name, value=value) | tree.Assign(target=Local(variable=name), value=value):
                is_rolled = _is_rolled(value, hidden) or _is_shuffled_away(value, rest)
                return hidden | {name} if is_rolled else hidden
            case tree.Draw(drawn=Variable() as name) if _is_shuffled_away(step.zone, rest):
                return hidden | {name}
            case tree.Assign(target=tree.FieldOf(field=field), value=Local(variable=name)):
                return hidden - {name} if field.seen_by == "everyone" else hidden
            case tree.Say(audience=None):
                return hidden - _shown(step.text)
            case tree.If():
                return self._branches(step, rest, hidden, later)
            case tree.For() | tree.RepeatTimes() | tree.RepeatUntil():
                return self._loop(step, hidden, later | _read(step))
            case tree.Ask():
                if (hidden - _shown(step.question.prompt)) & (later | _read(step)):
                    self.found |= self._asked(step) if step.question.window else {step.question}
                return self.block(step.body or (), hidden, later) | self.block(step.otherwise, hidden, later)
            case tree.Until() if any(hidden.intersection(hook.captured) for hook in step.hooks):
                self.found.update(self.game.questions)
            case tree.Raise():
                self._call(step.call, hidden)
        if hidden & later:
            self.found |= self._asked(step)
        return hidden

    def _branches(self, step: tree.If, rest: Block, hidden: Names, later: Names) -> Names:
        after = self.block(step.then, hidden, later) | self.block(step.otherwise, hidden, later)
        if not _is_rolled(step.condition, hidden):
            return after
        # Being asked shows which way it went, unless there is a choice either way.
        stops = any(isinstance(last, tree.Give) for last in step.then[-1:])
        one, other = self._asked(step.then), self._asked(step.otherwise + rest * stops)
        if one and other:
            self.found |= one | other
        return after | _changed(step)

    def _loop(
        self, step: tree.For | tree.RepeatTimes | tree.RepeatUntil, hidden: Names, later: Names
    ) -> Names:
        head = [part for part in tree.parts_of(step) if part is not step.body]
        # Each time round may pass a roll on to one more name.
        before = None
        while hidden != before:
            before = hidden
            if _is_rolled(tuple(head), hidden):
                self.found |= self._asked(step.body)
                hidden |= _changed(step)
            hidden |= self.block(step.body, hidden, later)
        return hidden

    def _call(self, call: tree.Call, hidden: Names) -> None:
        event, pairs = call.routine, zip(call.routine.parameters, call.arguments, strict=True)
        given = Names(parameter for parameter, argument in pairs if _is_rolled(argument, hidden))
        if given and (event, given) not in self._followed:
            self._followed.add((event, given))
            hooks = [hook for hook in self.game.hooks if hook.target is event]
            left = self.block(event.body, given, _read(tuple((h.condition, h.body) for h in hooks)))
            for hook in hooks:
                self.block(hook.body, left if hook.form == "after" else given, given)

    def _asked(self, steps: object) -> set[Question]:
        """The questions that these steps may lead to."""
        questions, pending, seen = set(), [steps], set()
        while pending:
            for part in walk(pending.pop()):
                match part:
                    case tree.Ask(question=Question(window="")):
                        questions.add(part.question)
                    case tree.Ask() | tree.Does():
                        return set(self.game.questions)
                    case tree.Raise(call=tree.Call(routine=event)) if event not in seen:
                        seen.add(event)
                        pending += [event.body, *(h.body for h in self.game.hooks if h.target is event)]
        return questions


def _read(node: object) -> Names:
    return Names(part.variable for part in walk(node) if isinstance(part, Local))


def _changed(step: tree.Statement) -> Names:
    targets = (part.target for part in walk(step) if isinstance(part, tree.Assign))
    return Names(target.variable for target in targets if isinstance(target, Local))


def _is_rolled(node: object, hidden: Names) -> bool:
    return bool(hidden & _read(node)) or any(map(is_roll, walk(node)))


def _is_shuffled_away(value: tree.Expression, rest: Block) -> bool:
    is_secret = any(isinstance(part, tree.ZoneOf) and part.zone.seen_by != "everyone" for part in walk(value))
    return is_secret and any(isinstance(part, tree.Move) and part.manner == "shuffled" for part in walk(rest))


def _shown(text: Template) -> Names:
    steps = (step for piece in text.pieces if isinstance(piece, tree.Slot) for step in piece.formula.body)
    return Names(s.value.variable for s in steps if isinstance(s, tree.Give) and isinstance(s.value, Local))
