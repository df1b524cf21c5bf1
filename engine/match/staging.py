"""For tools that set up a position by hand and watch what the rules make of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from rulewright.dsl.model.manifest import Card, Zone
from rulewright.dsl.model.tree import Hook, Routine
from rulewright.dsl.model.types import Type, includes_kind
from rulewright.engine.compiler.layout import Place
from rulewright.engine.compiler.marks import Fires, Modifies, Starts
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Answer, Machine
from rulewright.engine.match.editing import box_for, create_in_box
from rulewright.engine.match.progress import Progress
from rulewright.engine.match.running import Stop
from rulewright.engine.view.decisions import Candidate, OpenQuestion
from rulewright.engine.view.explanations import Explanation, explain
from rulewright.engine.view.wording import ALL_SEEING, Wording, stable_name
from rulewright.engine.vm import knowledge, listeners, questions, zones
from rulewright.engine.vm.memory import THING, Bound, Head, Listener, Opt, Rec, Status, at
from rulewright.engine.vm.opcodes import Op


@dataclass(frozen=True)
class Pause:
    """A position from which play can go on: at a choice, at a chance, or with no rule running."""

    machine: Machine
    status: Status


class Staging:
    """Sees everything in a match, and moves components with no rule running. A thing is known by its number.

    `applied` gathers the modifiers and bans that `holds` has met.
    """

    def __init__(self, match: Progress) -> None:
        self._match, self._machine, self._layout = match, match.machine, match.machine.layout
        self._wording = Wording(self._machine, ALL_SEEING)
        self.the_game = self._layout.game_piece.value
        self.players = {player.name: player.value for player in self._layout.players}
        self.applied: set[Hook] = set()

    def is_thing(self, word: int) -> bool:
        return word in self._layout.pieces

    def card_of(self, word: int) -> Card | None:
        return self._machine.card_of(word)

    def copies_of(self, card: Card) -> list[int]:
        pieces = self._machine.existing(self._layout.may_be(card))
        return [piece.value for piece in pieces if self.card_of(piece.value) is card]

    def create(self, card: Card) -> int | None:
        return create_in_box(self._machine, card)

    def things_of(self, type_: Type) -> list[int]:
        pieces = self._machine.existing(self._layout.pieces.values())
        return [piece.value for piece in pieces if includes_kind(type_, piece.kind.name)]

    def place_of(self, thing: int) -> tuple[Zone | None, int]:
        """Its zone and that zone's holder, or None and 0 if it lies in none."""
        place = self._wording.place_of(thing)
        return (place.zone, place.holder.value) if place else (None, 0)

    def is_in_fixed_order(self, site: str) -> bool:
        """Whether chance has no say in draws from the zone, which is named as in `Chance.site`."""
        return any(
            all(len(layer) == 1 for layer in self._machine.layers(place.address))
            for place in self._layout.places.values()
            if site == place.name
        )

    def fill(self, holder: int, zone: str, things: Sequence[int]) -> int | None:
        """Leaves just these in the zone, from the top down, and boxes the rest. Gives the first that cannot go in."""
        pieces = self._layout.pieces
        place = next(place for place in self._layout.places_of(pieces[holder]) if place.zone.name == zone)
        for thing in self._machine.contents(place.address):
            if thing not in things:
                self._put_under(thing, box_for(self._machine, pieces[thing]))
        for thing in things:
            if pieces[thing].kind.name != place.zone.holds or not self._put_under(thing, place):
                return thing
            self.set_owner(thing, self._machine[at(holder) + Rec.OWNER] or self.players["p1"])
        return None

    def _put_under(self, thing: int, place: Place) -> bool:
        """It is then known only to those who see that zone."""
        machine = self._machine
        status = zones.move(machine.words, machine.fixed, thing, THING + place.address, zones.DRAWN)
        machine[at(thing) + Rec.KNOWN] = knowledge.viewers(machine.words, machine.fixed, place.address)
        return status == Status.RUNNING

    def set_owner(self, thing: int, player: int) -> bool:
        """Says whether it could, which takes a zone that keeps owners."""
        words, fixed, (zone, _) = self._machine.words, self._machine.fixed, self.place_of(thing)
        if not (zone and zone.keeps_owner):
            return False
        words[at(thing) + Rec.OWNER] = player
        listeners.drop_listeners(words, fixed, Listener.ANCHOR, thing, False)
        listeners.wake(words, fixed, thing)
        zones.carry_contents(words, fixed, thing)
        return True

    def set_alias(self, thing: int, alias: str) -> None:
        self._machine.aliases[thing] = alias

    def id_of(self, word: int, type_: Type) -> str:
        return stable_name(self._machine, word, type_)

    def show(self, answer: Answer, type_: Type) -> str:
        return self._wording.show(answer, type_)

    def evaluate(self, formula: Routine, arguments: Sequence[int]) -> Answer | None:
        return self._wording.evaluate(formula, arguments)

    def explain(self, value: Routine, arguments: Sequence[int]) -> Explanation:
        return explain(self._machine, value, arguments, ALL_SEEING)

    def holds(self, test: Routine, arguments: Sequence[int]) -> bool:
        machine, applied = self._machine, set[Hook]()
        with machine.aside(test, arguments, ALL_SEEING):
            while (status := machine.run(machine.program.traced_code)) == Status.TRAP:
                applied.update(m.hook for m in machine.instruction.marks if isinstance(m, Fires | Modifies))
            if status != Status.HALTED:
                raise fault_error(machine, status)
            self.applied |= applied
            return bool(machine.answer(test))

    def stop_for(self, event: str, arguments: Sequence[int], *, at_end: bool) -> Stop:
        """The game must be compiled with no rewrites, so that every event has code of its own."""
        program = self._machine.program
        if not (routine := program.game.events.get(event)):
            return Stop(frozenset(), arguments)
        code = list(enumerate(program.instructions))[program.entries[routine] :]
        starts = (
            pc for pc, i in code if any(isinstance(m, Starts) and m.routine is routine for m in i.marks)
        )
        ends = (pc for pc, instruction in code if instruction.op == Op.RETURN)
        return Stop(frozenset([next(ends if at_end else starts)]), arguments)

    @property
    def is_stopped(self) -> bool:
        return self._match.status == Status.TRAP

    @contextmanager
    def interrupting(self) -> Iterator[None]:
        """Other steps can run inside it. Then what was under way is back, and any open choice is asked afresh."""
        match, machine = self._match, self._machine
        asked, status, match.status = match.question(), match.status, Status.HALTED
        stack = slice(machine.bound(Bound.STACK), machine[Head.ARENA_TOP])
        words, pc, frame = machine.state[stack].copy(), machine[Head.PC], machine[Head.FP]
        yield
        if not match.outcome:
            machine.state[stack], match.status = words, status
            machine.jump_to(asked.site.rebuild.address if asked else pc, frame)
            if asked:
                match.go_on()

    def pause(self, *, at_chance: bool = False) -> Pause:
        """`at_chance` is for a fate, which is called while the rules wait for an outcome."""
        if at_chance:
            return Pause(self._machine.copy(), Status.CHANCE)
        return Pause(self._machine, Status.CHOICE if self._match.waiting else Status.HALTED)


class UnmergedQuestion(OpenQuestion):
    """An open question that lists interchangeable copies one by one, so that a given copy can be picked."""

    @staticmethod
    def of(asked: OpenQuestion) -> "UnmergedQuestion":
        return UnmergedQuestion(asked.machine, asked.address)

    @cached_property
    def candidates(self) -> list[Candidate]:
        # A choice of no things at all still lists its options.
        options = (
            self.all_options()
            if questions.next_open(self.machine.words, self.address, questions.DONE)
            else ()
        )
        unpicked = [self.candidate(o) for o in options if not self.machine[o + Opt.RANK]]
        may_finish = questions.may_finish(self.machine.words, self.address)
        return unpicked + [Candidate(questions.DONE, ())] * may_finish

    def offered_as(self, candidate: Candidate) -> int:
        """The address of the candidate that stands for this one among the merged options."""
        address = candidate.address
        while address and (twin := self.machine[address + Opt.TWIN]) and not self.machine[twin + Opt.RANK]:
            address = twin
        return address
