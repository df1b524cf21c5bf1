"""The lasting effects that are in force, each in words, with where it came from and when it ends."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Constant, Hook, Local, Operation, Routine, Variable, conjuncts
from rulewright.dsl.model.types import NUMBER, PLAYER, Thing
from rulewright.dsl.phrases import spaced
from rulewright.dsl.wording.cards import MISSING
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
    """`seat` is that of the player whom it belongs to, and `source` the card or rule that started it."""

    seat: int | None
    text: str
    source: str
    ends: str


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


def lasting_effects(wording: Wording, cause_of: Callable[[int], Cause]) -> Iterator[LastingEffect]:
    """Oldest first. One that keeps a secret from the viewer, or was started by one, is left out."""
    machine, groups = wording.machine, defaultdict(list)
    for listening in lasting_listeners(machine):
        groups[listening.words[Listener.GROUP]].append(listening)
    for ticket, group in sorted(groups.items()):
        if all(_is_seen(each, wording) for each in group) and wording.is_among(
            (cause := cause_of(ticket)).seats
        ):
            me, card = group[0].words[Listener.ME], cause.card
            yield LastingEffect(
                seat_of(machine.fixed, me) + 1 if me else None,
                _text(group, card, wording),
                printable(card.name) if card else wording.render(group[0].hook.label, {}),
                _end(group, wording),
            )


def _is_seen(listening: _Listening, wording: Wording) -> bool:
    words = listening.words
    kept = words[Listener.CAPTURED : Listener.VEIL]
    return wording.sees_through(words[Listener.VEIL]) and all(map(wording.knows, kept))


def _text(group: list[_Listening], card: Card | None, wording: Wording) -> str:
    """What the event that started it is called, or else its card's text, or else what it bears on."""
    first = group[0]
    event = None if first.hook.card else wording.game.events.get(first.hook.source)
    if event and event.called:
        values = dict.fromkeys(
            [p for p in event.parameters if p.type == PLAYER][:1], first.words[Listener.ME]
        )
        values |= {name: word for each in group for name, word in each.values.items()}
        if values.keys() >= set(event.called.variables):
            return wording.render(event.called, values)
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
