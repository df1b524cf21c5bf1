"""The lasting effects that are in force, each in words, with where it came from and when it ends."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.dsl.diagnostics import ContentError, printable
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Constant, Hook, Local, Operation, Routine, Until, Variable
from rulewright.dsl.model.types import NUMBER, PLAYER, Thing
from rulewright.dsl.model.walking import conjuncts
from rulewright.dsl.phrases import spaced
from rulewright.dsl.wording.cards import MISSING
from rulewright.engine.compiler.operands import as_word
from rulewright.engine.machine import Machine
from rulewright.engine.view.wording import UNSEEN, Wording
from rulewright.engine.vm.memory import LISTENER_WIDTH, Bound, Listener
from rulewright.engine.vm.seats import seat_of

ENDINGS = ("starts", "ends")


class Cause(NamedTuple):
    """The card that did something, if one did, and a bit for each seat that may be told that it happened."""

    card: Card | None
    seats: int


@dataclass(frozen=True)
class LastingEffect:
    """`seat` is that of the player whom it belongs to, and `source` the card or rule that started it.

    It has no source if only an event did, and `text` is what that is called.
    """

    seat: int | None
    text: str
    source: str
    ends: str

    @property
    def aside(self) -> str:
        return ", ".join(filter(None, (self.source, self.ends)))


class _Listening(NamedTuple):
    hook: Hook
    words: list[int]

    @property
    def values(self) -> dict[Variable, int]:
        kept = dict(zip(self.hook.captured, self.words[Listener.CAPTURED :], strict=False))
        return kept | {self.hook.me: self.words[Listener.ME], self.hook.this: self.words[Listener.THIS]}


def lasting_listeners(machine: Machine) -> list[_Listening]:
    last_slot = machine.bound(Bound.LAST_SLOT)
    listeners = machine.state[last_slot + 1 : machine[last_slot]].reshape(-1, LISTENER_WIDTH)
    lasting = listeners[listeners[:, Listener.GROUP] != 0].tolist()
    return [_Listening(machine.program.hooks[words[Listener.HOOK]], words) for words in lasting]


def lasting_effects(
    wording: Wording, cause_of: Callable[[int], Cause], but: Container[int] = ()
) -> Iterator[LastingEffect]:
    """Oldest first. One that keeps a secret from the viewer, or was started by one, is left out."""
    machine, groups = wording.machine, defaultdict(list)
    for listening in lasting_listeners(machine):
        if (ticket := listening.words[Listener.GROUP]) not in but:
            groups[ticket].append(listening)
    for ticket, group in sorted(groups.items()):
        if all(_is_seen(each, wording) for each in group) and wording.is_among(
            (cause := cause_of(ticket)).seats
        ):
            me, card, called = group[0].words[Listener.ME], cause.card, _called(group, wording)
            yield LastingEffect(
                seat_of(machine.fixed, me) + 1 if me else None,
                called or _text(group, card, wording),
                printable(card.name) if card else "" if called else wording.render(group[0].hook.label, {}),
                _end(group, wording),
            )


def ended_effects(before: Wording, after: Machine, cause_of: Callable[[int], Cause]) -> str:
    """Tells of those that the viewer knew of, and that the later position lacks."""
    going_on = {each.words[Listener.GROUP] for each in lasting_listeners(after)}
    ended: list[LastingEffect] = []
    # A fault in the old wording must not hold up the edit that mends it.
    with suppress(ContentError):
        ended += lasting_effects(before, cause_of, but=going_on)
    told = (f"{each.text.rstrip('.')}{f' ({each.source})' * bool(each.source)}" for each in ended)
    return " ".join(f"A lasting effect ends: {text}." for text in dict.fromkeys(told))


def _is_seen(listening: _Listening, wording: Wording) -> bool:
    words = listening.words
    kept = words[Listener.CAPTURED : Listener.VEIL]
    return wording.sees_through(words[Listener.VEIL]) and all(map(wording.knows, kept))


def _called(group: list[_Listening], wording: Wording) -> str:
    """What the event that started it is called, if that can still be worked out."""
    first = group[0]
    event = None if first.hook.card else wording.game.events.get(first.hook.source)
    if event and event.called:
        values = dict.fromkeys(
            [p for p in event.parameters if p.type == PLAYER][:1], first.words[Listener.ME]
        )
        values |= dict(pair for each in group for pair in _awaited(each.hook, wording.machine))
        values |= {name: word for each in group for name, word in each.values.items()}
        if values.keys() >= set(event.called.variables):
            return wording.render(event.called, values)
    return ""


def _awaited(hook: Hook, machine: Machine) -> Iterator[tuple[Variable, int]]:
    """Once `during next turn(rival)` has begun it no longer keeps `rival`, but that is the player of the turn."""
    waits = (wait for wait in machine.layout.game.lasting if wait.form == "starts" and wait.once)
    starter = next((w for w in waits if any(isinstance(s, Until) and hook in s.hooks for s in w.body)), None)
    for test in conjuncts(starter.condition if starter else None):
        match test:
            case Operation(name=BuiltIn.IS, operands=(Local(variable=parameter), Local(variable=name))) if (
                parameter.type == PLAYER and not machine.layout.veils.keys() & {parameter, name}
            ):
                if len(players := set(_values_of(parameter, machine))) == 1:
                    yield name, players.pop()


def _values_of(name: Variable, machine: Machine) -> Iterator[int]:
    """In each rule that is under way."""
    for pc, frame in machine.frames():
        if (held := machine.program.instructions[pc].held) and name in held.names:
            framed, address, plus = as_word(held.names[name])
            yield machine[(frame & framed) + address] + plus


def _text(group: list[_Listening], card: Card | None, wording: Wording) -> str:
    """Its card's text, or else what it bears on."""
    copies = (
        (p.value for p in wording.layout.may_be(card) if wording.card_of(p.value) is card) if card else ()
    )
    text = next((wording.writing(copy, "text") for copy in copies if wording.knows(copy)), "")
    if text not in ("", UNSEEN) and MISSING not in text:
        return text
    bearings = dict.fromkeys(_bearing(each) for each in group if each.hook.form not in ENDINGS)
    return ", ".join(bearings) or "yet to start"


def _bearing(listening: _Listening) -> str:
    hook = listening.hook
    name = spaced(hook.target.name)
    match hook.change:
        case (("add" | "subtract") as verb, Constant(value=int(amount))):
            return f"{name} {amount if verb == 'add' else -amount:+}"
        case (("add" | "subtract") as verb, Local(variable=kept)) if (
            kept in hook.captured and kept.type == NUMBER
        ):
            return f"{name} {listening.values[kept] * (1 if verb == 'add' else -1):+}"
    forms = {"forbid": "no {}", "action": "may {}", "modify": "changes {}", "instead": "changes {}"}
    return forms.get(hook.form, f"acts {hook.form} {{}}").format(name)


def _end(group: list[_Listening], wording: Wording) -> str:
    ends = [each for each in group if each.hook.form in ENDINGS and not each.hook.once]
    moments = [_moment(each, wording) for each in ends]
    if anchor := group[0].words[Listener.ANCHOR]:
        moments.append(f"{wording.label(anchor)} leaves")
    if moments:
        return f"until {' or '.join(moments)}"
    return "waiting for {} next {}{}".format(*_occasion(group[0], wording))


def _moment(ending: _Listening, wording: Wording) -> str:
    """Such as `Ann's turn ends`."""
    (whose, name, proviso), times = _occasion(ending, wording), ending.words[Listener.COUNTER]
    return f"{whose} {name} {ending.hook.form}{f' {times} more times' if times > 1 else ''}{proviso}"


def _occasion(waiting: _Listening, wording: Wording) -> tuple[str, str, str]:
    """Whose event or phase it waits for, the name of that, and a proviso if it has other tests."""
    hook, values, whose, proviso = waiting.hook, waiting.values, "the", ""
    assert isinstance(hook.target, Routine)
    for test in conjuncts(hook.condition):
        operands = test.operands if isinstance(test, Operation) and test.name == BuiltIn.IS else ()
        names = [p.variable for p in operands if isinstance(p, Local) and isinstance(p.type, Thing)]
        if len(names) == 2 and (kept := [values[name] for name in names if values.get(name)]):
            whose = f"{wording.label(kept[0])}'s"
        else:
            proviso = ", at the earliest"
    return whose, plain_name(hook.target), proviso


def plain_name(routine: Routine) -> str:
    """What it is `called`, if that quotes nothing."""
    if routine.called and not routine.called.slots:
        return printable("".join(map(str, routine.called.pieces)))
    return spaced(routine.name)
