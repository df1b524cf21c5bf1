"""The open questions of a match, as options in the game's words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rulewright.dsl import tree
from rulewright.dsl.phrases import spaced
from rulewright.dsl.tree import Action, Hook, Local, Move, Variable, walk
from rulewright.dsl.types import Thing, Type
from rulewright.engine.lowering.marks import Site
from rulewright.engine.machine import Machine
from rulewright.engine.vm import questions
from rulewright.engine.vm.memory import (
    OPTION_WIDTH,
    PICKS_MADE,
    QUESTION_WIDTH,
    Ask,
    Bound,
    Ear,
    Head,
    Opt,
    at,
)
from rulewright.engine.vm.questions import DONE
from rulewright.engine.vm.seats import seat_of
from rulewright.engine.wording import Wording, stable_name, viewer_of

DONE_KEY = "done"


@dataclass(frozen=True)
class Option:
    """One thing that a seat can pick now. It holds nothing that the seat does not know.

    `key` names it whatever its label, and `things` are the ids of the players and components that it is about.
    `copies` counts the interchangeable components that it stands for. `moment` makes it go stale.
    """

    seat: int
    key: str
    label: str
    things: tuple[str, ...] = ()
    copies: int = 1
    moment: int = 0

    @property
    def is_done(self) -> bool:
        """Whether it passes, declines, or finishes a choice of several."""
        return self.key == DONE_KEY


@dataclass(frozen=True)
class Decision:
    """What one seat is asked. A choice of several comes back after each pick, with `picked` grown.

    It takes `least` to `most` more picks. It is `forced` if whatever the seat does comes to the same.
    """

    seat: int
    name: str
    prompt: str
    options: tuple[Option, ...]
    several: bool
    secret: bool
    least: int
    most: int
    picked: tuple[str, ...]
    forced: bool


@dataclass(frozen=True)
class Candidate:
    """An option as the engine knows it, hidden components and all."""

    address: int
    arguments: tuple[tuple[int, Type], ...]
    hook: Hook | None = None
    listener: int = 0
    card: int = 0


class OpenQuestion:
    def __init__(self, machine: Machine, address: int) -> None:
        self.machine, self.address = machine, address
        self.site: Site = machine.program.sites[machine[address + Ask.SITE]]
        self.question = self.site.question
        self.player = machine[address + Ask.SEAT]
        self.seat = seat_of(machine.fixed, self.player) + 1
        self.closed = bool(machine[address + Ask.CLOSED])

    @cached_property
    def candidates(self) -> list[Candidate]:
        """What may be picked now, in order, and ending with DONE if that is allowed."""
        state, found = self.machine.state, []
        option = DONE
        while option := questions.next_open(state, self.address, option):
            found.append(self._candidate(option))
        return self._in_safe_order(found) + [Candidate(DONE, ())] * questions.may_finish(state, self.address)

    def _in_safe_order(self, found: list[Candidate]) -> list[Candidate]:
        """Hidden components come last, by where they lie. The rules' own order could tell which is which."""
        wording = Wording(self.machine, viewer_of(self.seat))
        hidden = {
            c: [w for w in (c.card, *(word for word, _ in c.arguments)) if not wording.knows(w)]
            for c in found
        }
        places = {wording.place_of(thing) for things in hidden.values() for thing in things}
        zones = sorted(place.address for place in places if place)
        lying = {thing: n for n, thing in enumerate(t for zone in zones for t in self.machine.contents(zone))}
        return sorted(found, key=lambda candidate: [lying.get(thing, -1) for thing in hidden[candidate]])

    def all_options(self) -> range:
        return range(self.address + QUESTION_WIDTH, self.machine[self.address + Ask.END], OPTION_WIDTH)

    def picked(self) -> list[Candidate]:
        ranked = sorted((self.machine[option + Opt.RANK], option) for option in self.all_options())
        return [self._candidate(option) for rank, option in ranked if rank]

    def _candidate(self, option: int) -> Candidate:
        machine = self.machine
        if not (listener := machine[option + Opt.LISTENER]):
            return Candidate(option, ((machine[option + Opt.ARGUMENTS], self.question.item.type),))
        hook = machine.program.hooks[machine[listener + Ear.HOOK]]
        arguments = [
            (machine[option + Opt.ARGUMENTS + n], p.type) for n, p in enumerate(_action(hook).parameters)
        ]
        return Candidate(option, tuple(arguments), hook, listener, machine[listener + Ear.THIS])

    def names(self, wording: Wording | None = None) -> list[str]:
        """Each candidate's stable name. Given a wording, what its viewer does not know is called `hidden`."""

        def name(word: int, type_: Type) -> str:
            return "hidden" if wording and not wording.knows(word) else stable_name(self.machine, word, type_)

        names = []
        for candidate in self.candidates:
            arguments = ", ".join(name(*argument) for argument in candidate.arguments)
            text = arguments
            if candidate.hook and wording and not wording.knows(candidate.card):
                text = "hidden"
            elif candidate.hook:
                card = f"{name(candidate.card, candidate.hook.this.type)}." if candidate.card else ""
                text = f"{card}{_action(candidate.hook).name}({arguments})".removesuffix("()")
            names.append(DONE_KEY if candidate.address == DONE else f"'{text}'" if text == DONE_KEY else text)
        return _numbered(names, "{}/{}")

    def label(self, candidate: Candidate, wording: Wording) -> str:
        question = self.question
        if candidate.address == DONE:
            if not (question.source or question.window):
                return "No"
            return "Pass" if question.takes_one else "Done"
        if not candidate.hook:
            return wording.show(*candidate.arguments[0]) if question.source else "Yes"
        hook, action = candidate.hook, _action(candidate.hook)
        if candidate.card and not wording.knows(candidate.card):
            return f"Use {wording.label(candidate.card)}"
        if action.label:
            values: dict[Variable, int] = {hook.me: self.player, hook.this: candidate.card}
            values |= {p: word for p, (word, _) in zip(action.parameters, candidate.arguments, strict=True)}
            values |= {
                v: self.machine[candidate.listener + Ear.CAPTURED + n] for n, v in enumerate(hook.captured)
            }
            return wording.render(action.label, values)
        shown = [wording.label(candidate.card)] if candidate.card else []
        shown += [wording.show(*argument) for argument in candidate.arguments]
        return f"{spaced(action.name).capitalize()}: {', '.join(shown)}".removesuffix(": ")

    def prompt(self, wording: Wording) -> str:
        values = {variable: self.machine.register(number) for variable, number in self.site.registers.items()}
        return wording.render(
            self.question.prompt, values | ({self.site.chooser: self.player} if self.site.chooser else {})
        )

    def decision(self) -> Decision:
        machine, wording = self.machine, Wording(self.machine, viewer_of(self.seat))
        copies = self._copies()
        moment = machine[at(self.player) + PICKS_MADE]
        options = tuple(
            Option(
                self.seat,
                key,
                label,
                self._things(candidate, wording),
                copies.get(candidate.address, 1),
                moment,
            )
            for candidate, key, label in zip(
                self.candidates, self.names(wording), self._labels(wording), strict=True
            )
        )
        picked, left = self.picked(), sum(copies.values())
        least, most = (
            max(0, min(left, machine[self.address + bound] - len(picked))) for bound in (Ask.LEAST, Ask.MOST)
        )
        several = self.question.several
        forced = len(options) == 1 or (several and least == left and not self._order_matters())
        so_far = tuple(self.label(candidate, wording) for candidate in picked)
        prompt = self.prompt(wording)
        return Decision(
            self.seat,
            self.question.name,
            prompt,
            options,
            several,
            self.question.secret,
            least,
            most,
            so_far,
            forced,
        )

    def _order_matters(self) -> bool:
        """It does not if the picks are only ever shuffled, or added to a zone that someone can look through."""
        within = self.machine.instruction.within
        steps = list(walk(within.body if within else ()))
        answers = [
            step.answer for step in steps if isinstance(step, tree.Ask) and step.question is self.question
        ]
        moves = (step for step in steps if isinstance(step, Move) and step.manner != "top")
        unordered = [m.things for m in moves if m.manner == "shuffled" or m.zone.zone.seen_by != "nobody"]
        uses = (step for step in steps if isinstance(step, Local) and step.variable in answers)
        return bool(self.question.performing) or any(use not in unordered for use in uses)

    def _copies(self) -> Counter[int]:
        offered_as: dict[int, int] = {}
        for option in self.all_options():
            if not self.machine[option + Opt.RANK]:
                offered_as[option] = offered_as.get(self.machine[option + Opt.TWIN], option)
        return Counter(offered_as.values())

    def _things(self, candidate: Candidate, wording: Wording) -> tuple[str, ...]:
        things = [candidate.card, *(word for word, type_ in candidate.arguments if isinstance(type_, Thing))]
        return tuple(
            self.machine.layout.pieces[thing].name for thing in things if thing and wording.knows(thing)
        )

    def _labels(self, wording: Wording) -> list[str]:
        """Options that read the same are told apart by where their components are, or failing that by number."""
        labels = [self.label(candidate, wording) for candidate in self.candidates]
        places = [self._whereabouts(candidate, wording) for candidate in self.candidates]
        spread = Counter(label for label, _ in set(zip(labels, places, strict=True)))
        placed = [
            f"{label} ({place})" if place and spread[label] > 1 else label
            for label, place in zip(labels, places, strict=True)
        ]
        return _numbered(placed, "{} ({})")

    def _whereabouts(self, candidate: Candidate, wording: Wording) -> str:
        things = [word for word, type_ in candidate.arguments if isinstance(type_, Thing)] or [candidate.card]
        places = filter(None, (wording.place_of(thing) for thing in things))
        return ", ".join(p.zone.label if p.holder.value == self.player else wording.place(p) for p in places)


def questions_of(machine: Machine) -> Iterator[OpenQuestion]:
    """Only meaningful while the machine waits for a choice."""
    address = machine.bound(Bound.QUESTIONS)
    while address < machine[Head.QUESTIONS_TOP]:
        yield OpenQuestion(machine, address)
        address = machine[address + Ask.END]


def _action(hook: Hook) -> Action:
    assert isinstance(hook.target, Action)
    return hook.target


def _numbered(names: list[str], form: str) -> list[str]:
    """The names made distinct. The first of each keeps its name."""
    taken, seen, distinct = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and form.format(name, seen[name]) in taken:
            seen[name] += 1
        distinct.append(name if seen[name] == 1 else form.format(name, seen[name]))
    return distinct
