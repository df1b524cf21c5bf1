"""Finds a card's effects on the very event that brings it into play, or takes it out, which can never apply."""

from collections.abc import Iterator

from rulewright.dsl.checking.origins import Origins
from rulewright.dsl.diagnostics import Diagnostic, Note
from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.walking import conjuncts, walk


def missed_moments(game: CheckedGame) -> Iterator[Diagnostic]:
    origins = Origins(game)
    for (card, _), writing in game.writings.items():
        for hook in writing.hooks:
            event, active = hook.target, (card.whole or card).kind.active_in
            if (
                not isinstance(event, tree.Routine)
                or card.whole
                or not (moved := _own_parameter(hook, event))
            ):
                continue
            is_after, moves = hook.form == "after", list(_moves_of(moved, event.body))
            arrival = next((move for move in moves if move.zone.zone in active), None)
            # A phase's `after` triggers are listed when it ends.
            if arrival and not (is_after and event.form == "phase") and origins.of(moved).isdisjoint(active):
                yield _too_early(hook, event, arrival)
            elif (
                is_after
                and not arrival
                and (leaving := next(_moves_of(moved, event.body, surely=True), None))
            ):
                yield _too_late(hook, event, leaving)


def _too_early(hook: tree.Hook, event: tree.Routine, arrival: tree.Move) -> Diagnostic:
    message = (
        f"This never applies to the card's own arrival. The effects on `{event.name}` are listed when it starts, "
        "and the card is not in play until its steps have moved it."
    )
    names = ", ".join(parameter.name for parameter in event.parameters)
    hint = (
        f"Declare `event arrives({names}): stop`, raise `arrives({names})` after the move, "
        f"and write `after arrives` in place of `{hook.span.text.partition(event.name)[0]}{event.name}`."
    )
    if hook.form in ("forbid", "instead"):
        hint = "Write it in a `rule`, which is always in force, and test for this card by its name there."
    return Diagnostic(
        "dead-effect", message, hook.span, hint, (Note(arrival.span, "It comes into play here:"),)
    )


def _too_late(hook: tree.Hook, event: tree.Routine, leaving: tree.Move) -> Diagnostic:
    message = f"This never applies. By the end of `{event.name}` the card has left play, so its effects have stopped."
    note = Note(leaving.span, "It leaves play here:")
    return Diagnostic("dead-effect", message, hook.span, f"Write `before {event.name}`.", (note,))


def _own_parameter(hook: tree.Hook, event: tree.Routine) -> tree.Variable | None:
    """The event's parameter that has to be the hook's own card for it to do anything."""
    tests = conjuncts(hook.condition)
    match hook.body:
        case (tree.If(otherwise=()) as whole,):
            tests += conjuncts(whole.condition)
    for test in tests:
        if isinstance(test, tree.Operation) and test.name == BuiltIn.IS:
            for one, other in (test.operands, test.operands[::-1]):
                is_own = _names(other, hook.this) or (
                    isinstance(other, tree.Constant) and other.value is hook.card
                )
                if is_own and isinstance(one, tree.Local) and one.variable in event.parameters:
                    return one.variable
    return None


def _names(expression: tree.Expression, variable: tree.Variable) -> bool:
    return isinstance(expression, tree.Local) and expression.variable is variable


def _moves_of(
    card: tree.Variable, steps: tree.Block, *, surely: bool = False, within: tuple[tree.Routine, ...] = ()
) -> Iterator[tree.Move]:
    """The steps that move the card, here or in events that it is passed to: all, or those that are sure to run."""
    for step in steps if surely else walk(steps):
        if isinstance(step, tree.Move) and _names(step.things, card):
            yield step
        elif isinstance(step, tree.Raise) and (event := step.call.routine) not in within and not surely:
            for parameter, argument in zip(event.parameters, step.call.arguments, strict=True):
                if _names(argument, card):
                    yield from _moves_of(parameter, event.body, within=(*within, event))
        elif surely and any(isinstance(part, tree.Give) for part in walk(step)):
            return
