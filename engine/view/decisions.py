"""The open questions of a match, as options in the game's words."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from rulewright.dsl.model import tree
from rulewright.dsl.model.tree import Action, Hook, Local, Move, Question, Routine, Variable
from rulewright.dsl.model.types import Thing, Type
from rulewright.dsl.model.walking import walk
from rulewright.dsl.phrases import as_call, spaced
from rulewright.engine.compiler.marks import Site
from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.view.options import DONE_KEY, Decision, Laying, Option, distinct_keys, told_apart
from rulewright.engine.view.tiles import laying_arguments
from rulewright.engine.view.wording import Wording, stable_name, viewer_of
from rulewright.engine.vm import questions
from rulewright.engine.vm.memory import (
    OPTION_WIDTH,
    PICKS_MADE,
    QUESTION_WIDTH,
    THING,
    Ask,
    Bound,
    Head,
    Listener,
    Opt,
    Rec,
    at,
)
from rulewright.engine.vm.questions import DONE
from rulewright.engine.vm.seats import seat_of


class Candidate(NamedTuple):
    """An option as the engine knows it, hidden components and all."""

    address: int
    arguments: tuple[tuple[int, Type], ...]
    hook: Hook | None = None
    listener: int = 0
    card: int = 0

    def known_things(self, wording: Wording) -> list[int]:
        things = [self.card, *(word for word, type_ in self.arguments if isinstance(type_, Thing))]
        return [thing for thing in things if thing and wording.knows(thing)]

    def hidden_from(self, wording: Wording) -> list[int]:
        words = [self.card] + [word for word, _ in self.arguments]
        return [word for word in words if word >= THING and not wording.knows(word)]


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
        return list(map(self.candidate, self.addresses))

    @property
    def addresses(self) -> list[int]:
        """Of what may be picked now, in order, and ending with DONE if that is allowed."""
        state = self.machine.words
        found = self._in_safe_order(self._open())
        return [*found, DONE] if questions.may_finish(state, self.address) else found

    def _open(self) -> list[int]:
        """All that `questions.next_open` would give in turn, which from Python costs microseconds for each."""
        state = self.machine.words
        if not questions.next_open(state, self.address, DONE):
            return []
        rows = zip(self.all_options(), self._column(Opt.RANK), self._column(Opt.TWIN), strict=True)
        return [option for option, rank, twin in rows if not rank and (not twin or state[twin + Opt.RANK])]

    def _in_safe_order(self, found: list[int]) -> list[int]:
        """Hidden components come last, by where they lie. The rules' own order could tell which is which."""
        wording, options, state = (
            Wording(self.machine, viewer_of(self.seat)),
            self.all_options(),
            self.machine.words,
        )
        mentioned = {word for word in state[options.start : options.stop].tolist() if word >= THING}
        mentioned.update(state[each + Listener.THIS] for each in set(self._column(Opt.LISTENER)) if each)
        if all(map(wording.knows, mentioned)):
            return found
        hidden = {option: self.candidate(option).hidden_from(wording) for option in found}
        places = {wording.place_of(thing) for things in hidden.values() for thing in things}
        zones = sorted(place.address for place in places if place)
        lying = {thing: n for n, thing in enumerate(t for zone in zones for t in self.machine.contents(zone))}
        return sorted(found, key=lambda option: [lying.get(thing, -1) for thing in hidden[option]])

    def all_options(self) -> range:
        return range(self.address + QUESTION_WIDTH, self.machine[self.address + Ask.END], OPTION_WIDTH)

    def picked(self) -> list[Candidate]:
        if not self.machine[self.address + Ask.PICKED]:
            return []
        ranked = sorted(zip(self._column(Opt.RANK), self.all_options(), strict=True))
        return [self.candidate(option) for rank, option in ranked if rank]

    def _column(self, column: Opt) -> list[int]:
        options = self.all_options()
        words: list[int] = self.machine.words[options.start + column : options.stop : OPTION_WIDTH].tolist()
        return words

    def candidate(self, option: int) -> Candidate:
        machine = self.machine
        if option == DONE:
            return Candidate(DONE, ())
        if not (listener := machine[option + Opt.LISTENER]):
            return Candidate(option, ((machine[option + Opt.ARGUMENTS], self.question.item.type),))
        hook = machine.program.hooks[machine[listener + Listener.HOOK]]
        arguments = [
            (machine[option + Opt.ARGUMENTS + n], p.type) for n, p in enumerate(_action(hook).parameters)
        ]
        return Candidate(option, tuple(arguments), hook, listener, machine[listener + Listener.THIS])

    def names(self) -> list[str]:
        """Each candidate's stable name."""
        return distinct_keys([self._name(candidate, None) for candidate in self.candidates])

    def name_of(self, option: int) -> str:
        """The stable name of the candidate with that address. Only one that has a namesake needs the others."""
        candidate, firsts = self.candidate(option), self._column(Opt.ARGUMENTS)
        if option == DONE or (not candidate.hook and firsts.count(candidate.arguments[0][0]) == 1):
            return self._name(candidate, None)
        return self.names()[[candidate.address for candidate in self.candidates].index(option)]

    def _name(self, candidate: Candidate, wording: Wording | None) -> str:
        """Given a wording, it goes by the viewer's ids, and what they do not know is called `hidden`."""

        def name(word: int, type_: Type) -> str:
            if wording is None:
                return stable_name(self.machine, word, type_)
            return wording.id_of(word, type_) if wording.knows(word) else "hidden"

        if candidate.address == DONE:
            return DONE_KEY
        text = ", ".join([name(*argument) for argument in candidate.arguments])
        if candidate.hook and wording and not wording.knows(candidate.card):
            text = "hidden"
        elif candidate.hook:
            card = f"{name(candidate.card, candidate.hook.this.type)}." if candidate.card else ""
            text = as_call(card + _action(candidate.hook).name, [text])
        return f"'{text}'" if text == DONE_KEY else text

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
                v: self.machine[candidate.listener + Listener.CAPTURED + n]
                for n, v in enumerate(hook.captured)
            }
            kept = filter(None, map(self.machine.layout.veils.get, (*hook.captured, hook.this)))
            values |= dict.fromkeys(kept, self.machine[candidate.listener + Listener.VEIL])
            return wording.render(action.label, values)
        shown = [wording.label(candidate.card)] if candidate.card else []
        shown += [wording.show(*argument) for argument in candidate.arguments]
        return f"{spaced(action.name).capitalize()}: {', '.join(shown)}".removesuffix(": ")

    def prompt(self, wording: Wording) -> str:
        values = {variable: self.machine.register(number) for variable, number in self.site.registers.items()}
        return wording.render(
            self.question.prompt, values | ({self.site.chooser: self.player} if self.site.chooser else {})
        )

    def may_quote_prompt(self, wording: Wording) -> bool:
        """To others, its very words may tell which card is asking, or how a test of a secret came out."""
        veil = 0 if self.site.veil is None else self.machine.register(self.site.veil)
        return wording.sees_through(veil & ~viewer_of(self.seat))

    def options(self) -> tuple[Option, ...]:
        wording, copies = Wording(self.machine, viewer_of(self.seat)), self._copies()
        moment = self.machine[at(self.player) + PICKS_MADE]
        options = [
            Option(
                self.seat,
                self._name(candidate, wording),
                self.label(candidate, wording),
                tuple(map(wording.id_of, candidate.known_things(wording))),
                copies.get(candidate.address, 1),
                moment,
                laying=_laying(candidate, wording),
            )
            for candidate in self.candidates
        ]
        return told_apart(options, [self._whereabouts(candidate, wording) for candidate in self.candidates])

    def decision(self, options: tuple[Option, ...]) -> Decision:
        wording = Wording(self.machine, viewer_of(self.seat))
        so_far = tuple(self.label(candidate, wording) for candidate in self.picked())
        prompt = self.prompt(wording)
        return Decision(
            self.seat,
            self.question.name,
            prompt,
            options,
            self.question.several,
            self.question.secret,
            self._picks_left(Ask.LEAST),
            self._picks_left(Ask.MOST),
            so_far,
            self.is_forced,
        )

    def _picks_left(self, bound: Ask) -> int:
        limit = min(len(self.all_options()), self.machine[self.address + bound])
        return max(0, limit - self.machine[self.address + Ask.PICKED])

    @property
    def is_forced(self) -> bool:
        takes_all = self.question.several and self.machine[self.address + Ask.LEAST] >= len(
            self.all_options()
        )
        return questions.count_open(self.machine.words, self.address) == 1 or (
            takes_all and not _order_matters(self.question, self.machine.instruction.within)
        )

    def _copies(self) -> Counter[int]:
        offered_as: dict[int, int] = {}
        for option in self.all_options():
            if not self.machine[option + Opt.RANK]:
                offered_as[option] = offered_as.get(self.machine[option + Opt.TWIN], option)
        return Counter(offered_as.values())

    def _whereabouts(self, candidate: Candidate, wording: Wording) -> str:
        things = [word for word, type_ in candidate.arguments if isinstance(type_, Thing)] or [candidate.card]
        told = []
        for thing in things:
            if place := wording.place_of(thing):
                told.append(place.zone.label if place.holder.value == self.player else wording.place(place))
                owner = (
                    place.zone.keeps_owner and wording.knows(thing) and wording.word(at(thing) + Rec.OWNER)
                )
                told += [f"{wording.label(owner)}'s"] if owner else []
        return ", ".join(told)


class Offer:
    """An open question's options. It keeps the position, so that they can be worded after the match has moved on."""

    def __init__(self, asked: OpenQuestion) -> None:
        self.question, self.addresses, self._program = asked.address, asked.addresses, asked.machine.program
        self._held: Snapshot | tuple[Option, ...] = asked.machine.snapshot()

    def worded(self) -> tuple[Option, ...]:
        if isinstance(held := self._held, Snapshot):
            held = self._held = OpenQuestion(Machine.restored(self._program, held), self.question).options()
        return held


def questions_of(machine: Machine) -> Iterator[OpenQuestion]:
    """Only meaningful while the machine waits for a choice."""
    address = machine.bound(Bound.QUESTIONS)
    while address < machine[Head.QUESTIONS_TOP]:
        yield OpenQuestion(machine, address)
        address = machine[address + Ask.END]


@lru_cache(maxsize=256)
def _order_matters(question: Question, within: Routine | Hook | None) -> bool:
    """It does not if the picks are only ever shuffled, or added to a zone that someone can look through."""
    steps = list(walk(within.body if within else ()))
    answers = [step.answer for step in steps if isinstance(step, tree.Ask) and step.question is question]
    moves = (step for step in steps if isinstance(step, Move) and step.manner != "top")
    unordered = [m.things for m in moves if m.manner == "shuffled" or m.zone.zone.seen_by != "nobody"]
    uses = (step for step in steps if isinstance(step, Local) and step.variable in answers)
    return bool(question.performing) or any(use not in unordered for use in uses)


def _laying(candidate: Candidate, wording: Wording) -> Laying | None:
    places = candidate.hook and laying_arguments(_action(candidate.hook), wording.game.manifest)
    if not places or candidate.hidden_from(wording):
        return None
    tile, space, turns = (candidate.arguments[place][0] for place in places)
    return Laying(wording.id_of(tile), wording.id_of(space), turns) if tile and space else None


def _action(hook: Hook) -> Action:
    assert isinstance(hook.target, Action)
    return hook.target
