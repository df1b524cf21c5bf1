"""The encodings of one game's words, zones and designs, and the components that can stand on its map."""

from functools import cached_property

from rulewright.dsl.model.manifest import Card, Field, Kind
from rulewright.dsl.model.types import Thing, WordType
from rulewright.engine.bots.learned import encodings
from rulewright.engine.bots.learned.encodings import Encoding, Facts, number_facts, one_of, pairs
from rulewright.engine.bots.learned.plan import MOST_SORTS, RELATIONS, Relation
from rulewright.engine.bots.learned.survey import survey
from rulewright.engine.compiler.analysis import printed_field_of
from rulewright.engine.machine import Machine
from rulewright.engine.vm.boards import Map
from rulewright.engine.vm.memory import Head, Print, Status, at

RELATION_NAMES = tuple(relation.name.lower() for relation in Relation)
MOST_LANDMARKS = 8


class Catalogue:
    """`machine` is laid out, for any number of players."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self.program, self.layout = machine, machine.program, machine.layout
        self.game = game = self.program.game
        self.survey = survey(game)
        self.cards: dict[str, list[Card]] = {name: [] for name in game.manifest.kinds}
        for card in self.layout.copies:
            self.cards[card.kind.name].append(card)
        self.modified = {hook.target for hook in game.hooks if hook.form == "modify"}
        # The values that follow from what is printed on one component, with its kind.
        self.printed = {
            value: about.kind
            for value in self.survey.values
            for about in (parameter.type for parameter in value.parameters)
            if isinstance(about, Thing)
            and value not in self.modified
            and printed_field_of(value, self.layout.varying)
        }
        self._zones = [game.box, *game.manifest.zones]
        self.words = one_of("none", *self.layout.words)
        self.places = pairs(["nowhere", *(f"{zone.per}.{zone.name}" for zone in self._zones)], RELATION_NAMES)
        self._designs: dict[str, Encoding] = {}
        self._by_design: dict[tuple[str, ...], Encoding] = {}

    def is_open(self, field: Field) -> bool:
        return field in self.layout.changing and field.seen_by == "everyone" and not field.per

    def is_printed(self, field: Field) -> bool:
        return field in self.layout.offsets and field not in self.layout.changing

    def numbering(self) -> list[int]:
        """At a record's or a pattern's address, the token of its design. At a zone's, its place in `places`."""
        numbers = [0] * self.layout.fixed_end
        for cards in self.cards.values():
            for number, card in enumerate(cards, 1):
                for piece in filter(None, (*self.layout.copies[card], self.layout.patterns.get(card))):
                    numbers[at(piece.value)] = number
        zones = {zone: number for number, zone in enumerate(self._zones, 1)}
        for address, place in self.layout.places.items():
            numbers[address] = zones[place.zone]
        return numbers

    def designs(self, kind: Kind) -> Encoding:
        if kind.name not in self._designs:
            facts = {card: self._value_facts(card) | self._map_facts(card) for card in self.cards[kind.name]}
            self._designs[kind.name] = encodings.designs(self.game, facts, self.layout.changing)
        return self._designs[kind.name]

    def by_design(self, kind: Kind, values: tuple[str, ...]) -> Encoding:
        if (key := (kind.name, *values)) not in self._by_design:
            self._by_design[key] = pairs(["(unseen)", *(card.id for card in self.cards[kind.name])], values)
        return self._by_design[key]

    @cached_property
    def standing(self) -> dict[str, list[list[int]]]:
        """For each kind that can be on the map, a `Stander` for each of its components."""
        kinds, found = self.game.manifest.kinds, dict[str, list[list[int]]]()
        for tile, board in list(self.program.boards.items())[:1]:
            held = {zone.holds for zone in kinds[tile].zones.values()}
            for kind in (kind for kind in kinds.values() if kind.is_component and kind.name != tile):
                naming = [self.layout.offsets[f] for f in kind.fields_naming(kinds[tile]) if self.is_open(f)]
                if (naming or kind.name in held) and (len(found) + 1) * RELATIONS <= MOST_SORTS:
                    pieces = (piece for piece in self.layout.components if piece.kind is kind)
                    found[kind.name] = [[p.value, next(iter(naming), 0), len(found), board] for p in pieces]
        return found

    def is_map(self, kind: Kind) -> bool:
        """Whether these are the tiles of the first board whose distances the rules use, with pieces on it."""
        return bool(self.standing) and kind.name == next(iter(self.program.boards))

    def _value_facts(self, card: Card) -> Facts:
        facts, machine = Facts(), self._machine
        for value in (value for value, kind in self.printed.items() if kind == card.kind.name):
            with machine.aside(value, [self.layout.copies[card][0].value], 0):
                answer = machine[Head.RESULT] if machine.run() == Status.HALTED else 0
            if isinstance(value.result, WordType):
                facts[f"{value.name}={self.layout.word_names.get(answer)}"] = 1.0
            else:
                facts |= number_facts(answer, value.name)
        return facts

    def _map_facts(self, card: Card) -> Facts:
        """How far a tile is from each that the rules name."""
        facts, fixed = Facts(), self.program.fixed
        if board := self.program.boards.get(card.kind.name):
            number = fixed[at(self.layout.copies[card][0].value) + Print.NUMBER] - 1
            row = board + Map.DISTANCES + number * fixed[board + Map.TILES]
            for column, landmark in self._landmarks[card.kind.name]:
                facts |= number_facts(int(fixed[row + column]), f"from {landmark.id}")
        return facts

    @cached_property
    def _landmarks(self) -> dict[str, list[tuple[int, Card]]]:
        return {
            kind: [pair for pair in enumerate(self.cards[kind]) if pair[1] in self.survey.named][
                :MOST_LANDMARKS
            ]
            for kind in self.program.boards
        }
