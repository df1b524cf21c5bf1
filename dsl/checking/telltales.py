"""Finds rules that give a secret away, where the engine cannot hide it without changing what they do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from rulewright.dsl.checking.origins import Origin, Origins
from rulewright.dsl.checking.reactions import opening_questions
from rulewright.dsl.checking.secrecy import names_quoted, secrecy_of
from rulewright.dsl.diagnostics import Diagnostic, Note
from rulewright.dsl.model import tree
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Zone
from rulewright.dsl.model.types import PLAYER, Thing, Type, fits, includes_kind
from rulewright.dsl.model.walking import walk
from rulewright.dsl.source import Span

MARKS = "marks one of several like copies, so players can tell when that very copy comes back out of `{}`."


def counted_questions(game: CheckedGame, loops: Iterable[tree.Looping]) -> Iterator[Diagnostic]:
    """A loop that only asks goes round a secret number of times. No number of passes is sure to cover that."""
    for loop in loops:
        ask = _lone_question(loop.body)
        if (
            ask
            and (rounds := _rounds(loop, ask))
            and opening_questions((ask,))
            and secrecy_of(game).causes(rounds)
        ):
            message = (
                "This secret decides how often a player is asked, and the others can count the questions."
            )
            hint = (
                "Go through something that everyone can count, and test the secret inside, as in "
                "`for n in [1 to 3] where n <= SECRET:`. If they may know, write `openly` in the question."
            )
            note = Note(ask.question.span, "The question:")
            yield Diagnostic("leak", message, rounds.span, hint, (note,))


def _lone_question(steps: tree.Block, raising: tuple[tree.Routine, ...] = ()) -> tree.Ask | None:
    """The question that is all that the steps do, apart from keeping count."""
    match [step for step in steps if not _is_bookkeeping(step)]:
        case [tree.Ask() as ask]:
            return ask
        case [tree.If(then=then, otherwise=())]:
            return _lone_question(then, raising)
        case [tree.Raise(call=tree.Call(routine=event))] if event not in raising:
            return _lone_question(event.body, (*raising, event))
    return None


def _is_bookkeeping(step: tree.Statement) -> bool:
    return (
        isinstance(step.target, tree.Local) if isinstance(step, tree.Assign) else isinstance(step, tree.Let)
    )


def _rounds(loop: tree.Looping, ask: tree.Ask) -> tree.Expression | None:
    """What decides how often one player is asked."""
    if isinstance(loop, tree.RepeatTimes):
        return loop.count
    if isinstance(loop, tree.RepeatUntil):
        # If declining may end it, each round before that was an answer in the open.
        return None if ask.otherwise and not ask.question.secret else loop.condition
    items = loop.loop.source
    is_only_sorted = isinstance(items, tree.Query) and not items.where
    return None if is_only_sorted or loop.loop.variable.type == PLAYER else items


def marked_copies(game: CheckedGame, blocks: Iterable[tree.Block]) -> Iterator[Diagnostic]:
    """A field or a quoted name points at one copy of a card, while that goes through a hidden zone."""
    copied = {Thing(card.kind.name) for card in game.catalogue.cards.values() if card.copies > 1}
    copied.update(map(Thing, game.created))
    routes = _Routes(game)
    for block in blocks:
        for index, step in enumerate(block):
            match step:
                case tree.Assign(target=tree.FieldOf() as target) if any(
                    fits(kind, target.type) for kind in copied
                ):
                    yield from _marking_field(target, step.value, block[:index], routes)
                case _ if (put := _placed_by(step)) and put[0].type in copied and _is_hidden(put[1]):
                    yield from _marking_name(*put, step.span, block[index + 1 :], routes)


def may_mark(step: tree.Statement) -> bool:
    if isinstance(step, tree.Assign) and isinstance(step.target, tree.FieldOf):
        return isinstance(step.target.type, Thing)
    return bool((put := _placed_by(step)) and _is_hidden(put[1]))


def _placed_by(step: tree.Statement) -> tuple[tree.Variable, Zone] | None:
    """The name whose component the step moves, and where to."""
    match step:
        case tree.Move(things=tree.Local(variable=name)) | tree.Draw(drawn=tree.Variable() as name):
            return name, step.zone.zone
    return None


def _is_hidden(zone: Zone) -> bool:
    return zone.seen_by != "everyone"


def _marking_field(
    target: tree.FieldOf, value: tree.Expression, earlier: tree.Block, routes: "_Routes"
) -> Iterator[Diagnostic]:
    if target.field.seen_by == "nobody" or isinstance(value, tree.Constant):
        return
    places = dict(filter(None, map(_placed_by, earlier)))
    placed = places.get(value.variable) if isinstance(value, tree.Local) else None
    starts: set[Origin] = {target.field, *([placed] if placed else routes.origins.of(value))}
    if zone := routes.hidden_zone_ahead(starts, target.type):
        hint = (
            "Keep what matters of the card instead, such as its suit, in a field of that type. If this field is "
            "always cleared before the card is hidden, or is meant to mark it, add `# allow leak`."
        )
        yield Diagnostic("leak", f"`{target.span.text}` {MARKS.format(zone.name)}", target.span, hint)


def _marking_name(
    name: tree.Variable, zone: Zone, hidden_at: Span, later: tree.Block, routes: "_Routes"
) -> Iterator[Diagnostic]:
    is_stirred = False
    for step in (part for part in walk(later) if isinstance(part, tree.StatementNode)):
        text = (
            step.text
            if isinstance(step, tree.Say)
            else step.question.prompt
            if isinstance(step, tree.Ask)
            else None
        )
        if is_stirred and text and name in names_quoted(text):
            hint = (
                f"Say this before anything leaves `{zone.name}`, or leave `{{{name.name}}}` out of the text."
            )
            note = Note(hidden_at, "It is hidden here:")
            yield Diagnostic("leak", f"`{name.name}` {MARKS.format(zone.name)}", step.span, hint, (note,))
            return
        if isinstance(step, tree.Move | tree.Reveal) and getattr(step.things, "variable", None) is name:
            return
        is_stirred = is_stirred or routes.takes_from(zone, step)


class _Routes:
    """Where the rules may move components, in whatever order they run."""

    def __init__(self, game: CheckedGame) -> None:
        self.game, self.origins = game, Origins(game)

    @cached_property
    def _onward(self) -> dict[Origin, set[Zone]]:
        onward = defaultdict[Origin, set[Zone]](set)
        for step in walk(self.game.bodies):
            if isinstance(step, tree.Move | tree.Draw):
                for origin in self._taken_from(step):
                    onward[origin].add(step.zone.zone)
        return onward

    def _taken_from(self, step: tree.Move | tree.Draw | tree.Reveal) -> set[Origin]:
        return self.origins.of(step.source if isinstance(step, tree.Draw) else step.things)

    def hidden_zone_ahead(self, starts: set[Origin], held: Type) -> Zone | None:
        """One that it may be in or get to, and that something is taken out of."""
        reached, fresh = set[Origin](), starts
        while fresh:
            reached |= fresh
            fresh = set[Origin]().union(*(self._onward[origin] for origin in fresh)) - reached
        hidden = (
            z
            for z in self.game.manifest.zones
            if z in reached and includes_kind(held, z.holds) and _is_hidden(z)
        )
        return next((zone for zone in hidden if self._onward[zone] - {zone}), None)

    def takes_from(self, zone: Zone, step: object, raising: tuple[tree.Routine, ...] = ()) -> bool:
        """Whether the step itself, or an event or action that it leads to, may move or show something there."""
        match step:
            case tree.Move() | tree.Draw() | tree.Reveal():
                return zone in self._taken_from(step)
            case tree.Raise(call=tree.Call(routine=event)) if event not in raising:
                return any(self.takes_from(zone, part, (*raising, event)) for part in walk(event.body))
            case tree.Ask(question=question):
                return bool(question.window and self._onward[zone])
        return False
