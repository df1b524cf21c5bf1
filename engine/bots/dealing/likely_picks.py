"""Which picks and outcomes of chance are likely to fit what a seat went on to see. They only save time."""

from collections import Counter
from itertools import chain

from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Zone
from rulewright.dsl.model.tree import Draw
from rulewright.dsl.model.walking import walk
from rulewright.engine.bots.dealing.sightings import Holding, Trail, card_id
from rulewright.engine.compiler.marks import Moves, Sets
from rulewright.engine.machine import Machine
from rulewright.engine.stepping import Chance
from rulewright.engine.view.decisions import Candidate, OpenQuestion
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm.knowledge import viewers
from rulewright.engine.vm.memory import Head, at
from rulewright.engine.vm.questions import DONE

UNLIKELY = 1e-6
EMPTY = Holding((), 0)


def _known(zones: dict[int, Holding]) -> Counter[str]:
    return Counter(card for held in zones.values() for card in held.known)


def _zones_drawn_to(game: CheckedGame) -> set[Zone]:
    return {step.zone.zone for step in walk(game.bodies) if isinstance(step, Draw)}


class Likelihoods:
    """Each method gives weights, for a move that leads up to the sighting with the index `due`."""

    def __init__(self, trail: Trail, machine: Machine) -> None:
        self._trail, self._machine, self._viewer = trail, machine, viewer_of(trail.seat)
        # For each sighting, the cards that came to light, each with the zones that it may have come from.
        self._newly_seen: list[list[tuple[str, set[int]]]] = []
        drawn_to, places = _zones_drawn_to(machine.layout.game), machine.layout.places
        before, asked = dict[int, Holding](), tuple[int, ...]()
        for sighting in trail.sightings:
            new = _known(sighting.zones) - _known(before)
            shrunk = {z for z, held in before.items() if sighting.zones.get(z, EMPTY).hidden < held.hidden}
            hands = {z for z, held in before.items() if held.hidden and places[z].holder.value in asked}
            # A hand that is discarded and drawn again has not shrunk, while its deck has.
            hands = {z for z in hands if places[z].zone.seen_by == "owner"} or hands
            self._newly_seen.append([])
            for zone, held in sighting.zones.items():
                arrived = (Counter(held.known) - Counter(before.get(zone, EMPTY).known)) & new
                sources = shrunk if places[zone].zone in drawn_to else hands & shrunk or hands or shrunk
                # What comes to light in a zone that hides fewer than before was shown where it lay.
                sources = {zone} if zone in shrunk else sources
                self._newly_seen[-1] += [(card, sources) for card in arrived.elements()]
            before, asked = sighting.zones, sighting.asked

    def of_picks(self, picks: list[tuple[OpenQuestion, Candidate]], due: int) -> list[float]:
        wording, told = Wording(self._machine, self._viewer), "\n".join(self._trail.sightings[due].lines)

        newly_seen = dict(self._newly_seen[due])

        def fits(asked: OpenQuestion, pick: Candidate) -> bool:
            if any(card_id(self._machine, thing) in newly_seen for thing in pick.hidden_from(wording)):
                return True
            # Closing a window leaves no line, though the cards that were not played may then come to light.
            if pick.address == DONE and asked.question.window:
                return True
            return not asked.question.secret and asked.label(pick, wording) in told

        return [1.0 if fits(*pick) else UNLIKELY for pick in picks]

    def of_chance(self, chance: Chance, due: int) -> list[float]:
        machine, pc = self._machine, self._machine[Head.PC]
        following = machine.program.instructions[pc + 1 : pc + 2 + chance.is_draw]
        for mark in (mark for instruction in following for mark in instruction.marks):
            if chance.is_draw and isinstance(mark, Moves):
                return self._of_draw(chance, at(machine.register(mark.zone)), due)
            if isinstance(mark, Sets) and not mark.sign and mark.value == machine.instruction.operands[0]:
                seen = self._trail.sightings[due].cells.get(at(machine.register(mark.cell)))
                return [1.0 if outcome == seen else UNLIKELY for outcome in chance.outcomes]
        return [1.0] * len(chance.outcomes)

    def _of_draw(self, chance: Chance, zone: int, due: int) -> list[float]:
        machine = self._machine
        if zone not in machine.layout.places:
            return [1.0] * len(chance.outcomes)
        cards = [card_id(machine, thing) for thing in chance.outcomes]
        there = Counter(card_id(machine, thing) for thing in machine.contents(zone))
        if viewers(machine.words, machine.fixed, zone) & self._viewer:
            for card in self._trail.sightings[due].zones.get(zone, EMPTY).known:
                there[card] -= 1
                if there[card] < 0 and card in cards:
                    return [1.0 if other == card else UNLIKELY for other in cards]
            return [1.0 if card in dict(self._newly_seen[due]) else UNLIKELY for card in cards]
        owed, elsewhere = [], Counter[str]()
        for card, sources in chain.from_iterable(self._newly_seen[due:]):
            if sources == {zone}:
                owed.append(card)
            else:
                elsewhere[card] += 1
        for card in owed:
            there[card] -= 1
            if there[card] < 0 and card in cards:
                return [1.0 if other == card else UNLIKELY for other in cards]
        copies = Counter(cards)
        return [max(UNLIKELY, 1 - elsewhere[card] / copies[card]) for card in cards]
