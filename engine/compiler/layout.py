"""Gives every player, component, field and zone its address."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, groupby

from rulewright.dsl.checking.secrecy import secrecy_of
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Card, Field, Kind, Zone
from rulewright.dsl.model.tree import Hook, Routine, Variable
from rulewright.dsl.model.types import EFFECT, NUMBER, PLAYER, TEXT, Thing, Type, kinds_in
from rulewright.engine.vm.memory import (
    HEADER_WIDTH,
    PRINT_WIDTH,
    RECORD_WIDTH,
    START_PLAYER,
    THING,
    ZONE_WIDTH,
    at,
)


@dataclass(frozen=True, eq=False)
class Piece:
    """The game itself, a player, or one copy of a card or part. Saves know it by `name`.

    In a kind that is created or copied, `card` is only how it is laid out: ask `Layout.card_of` what it is now.
    """

    name: str
    kind: Kind
    value: int
    card: Card | None = None
    copy: int = 0

    @property
    def starts_in(self) -> Zone | None:
        return self.card.starts_in if self.card else None


@dataclass(frozen=True, eq=False)
class Place:
    """One zone of one holder. The box is kept as one place for each kind."""

    zone: Zone
    holder: Piece
    address: int

    @property
    def name(self) -> str:
        """As saves and scenarios have it: `deck` or `p1.hand`."""
        return self.zone.name if self.zone.per == "game" else f"{self.holder.name}.{self.zone.name}"


def is_pinned(type_: Type) -> bool:
    """Whether a field of this type counts towards the PINS of what it holds. Players have no copies to differ from."""
    return isinstance(type_, Thing) and type_ != PLAYER


class Layout:
    def __init__(self, game: CheckedGame) -> None:
        self.game = game
        manifest = game.manifest
        names = sorted(manifest.words)
        self.words = {name: number for number, name in enumerate(names, 1)}
        self.word_names = dict(enumerate(names, 1))

        self.secrecy, self.mortal = secrecy_of(game), game.mortal
        self.hideable = self.secrecy.hideable
        # For each name that has one, the name that stands for its veil. See veils.py.
        self.veils = {variable: Variable("", NUMBER) for variable in self.secrecy.shown}
        kinds = manifest.kinds.values()
        self.hides_effects = any(zone.seen_by != "everyone" for kind in kinds for zone in kind.active_in)
        # The kinds whose copies a secret field can tell apart. Whether two of them merge would give it away.
        secrets = [field for kind in kinds for field in kind.fields.values() if field.seen_by != "everyone"]
        self.secretly_marked = {field.kind for field in secrets}
        self.secretly_marked |= {kind for field in secrets for kind in kinds_in(field.type)}

        self.offsets: dict[Field | Zone | Hook, int] = {game.start_player: START_PLAYER}
        self.changing: set[Field] = {game.start_player}
        self.boxes: dict[str, int] = {}
        self.fields_end: dict[Kind, int] = {}
        # For each kind whose design can change, the offset of the word that says what it is.
        self.faces: dict[str, int] = {}
        # For any other whose components are compared, that of a printed word that copies share.
        self.designs: dict[str, int] = {}
        self.widths = {kind: self._lay_out(kind) for kind in manifest.kinds.values()}

        self.pieces: dict[int, Piece] = {}
        self.copies: dict[Card, list[Piece]] = {}
        self._next = HEADER_WIDTH
        self.game_piece = self._add("game", manifest.game)
        seats = range(manifest.player_counts[-1] + len(manifest.referees))
        self.players = [self._add(f"p{seat + 1}", manifest.kinds["player"]) for seat in seats]
        self.components = self._add_copies(list(game.catalogue.cards.values()))
        self.spares = {kind.name: self._add_spares(kind) for kind in kinds if kind.name in game.created}
        self.components += chain(*self.spares.values())
        self.records_end = self._next
        self._add_copies(game.catalogue.parts)
        faced = (card for card in game.catalogue.cards.values() if card.kind.name in self.faces)
        self.patterns = {card: self._take(card.id, card.kind, card) for card in faced}
        self._designs_at = {at(pattern.value): card for card, pattern in self.patterns.items()}
        self.fixed_end = self._next

        self.places = {
            place.address: place
            for piece in (self.game_piece, *self.players, *self.components)
            for place in self.places_of(piece)
        }
        for offset in self.boxes.values():
            self.places[HEADER_WIDTH + offset] = Place(game.box, self.game_piece, HEADER_WIDTH + offset)

    def places_of(self, holder: Piece) -> list[Place]:
        return [
            Place(zone, holder, at(holder.value) + self.offsets[zone]) for zone in holder.kind.zones.values()
        ]

    def card_of(self, thing: int, read: Callable[[int], int], *, original: bool = False) -> Card | None:
        """What it is now, or what it was before it became a copy. `read` gives the words of a state."""
        if (piece := self.pieces.get(thing)) is None:
            return self._designs_at.get(at(thing)) if thing >= THING else None
        face = self.faces.get(piece.kind.name)
        return self._designs_at.get(read(at(thing) + face + original)) if face else piece.card

    def all_of(self, kind: str) -> list[Piece]:
        """With any spares, and so with some that may not exist."""
        return [piece for piece in self.pieces.values() if piece.kind.name == kind]

    def may_be(self, card: Card) -> list[Piece]:
        """All that can ever be of this design."""
        return self.all_of(card.kind.name) if self.game.can_multiply(card) else self.copies[card]

    @cached_property
    def varying(self) -> set[Field]:
        """The fields whose reading, or a test of what they name, can come out differently as play goes on."""
        fields = (field for kind in self.game.manifest.kinds.values() for field in kind.fields.values())
        return self.changing | {f for f in fields if self.faces.keys() & {f.kind, *kinds_in(f.type)}}

    def is_component(self, type_: Type) -> bool:
        """Whether it may be one, or a list of them."""
        return any(self.game.manifest.kinds[kind].is_component for kind in kinds_in(type_))

    def may_be_part(self, type_: Type) -> bool:
        return any(self.game.manifest.kinds[kind].part for kind in kinds_in(type_))

    def runs_of(self, type_: Type) -> list[range]:
        """The stretches of records that are of any of its kinds."""
        kinds = kinds_in(type_)
        runs = groupby(self.pieces.values(), lambda piece: piece.kind.name in kinds)
        found = ([piece.value for piece in run] for is_wanted, run in runs if is_wanted)
        return [range(run[0], run[-1] + 1) for run in found]

    def is_renumbered(self, piece: Piece) -> bool:
        """Whether its design can change, or it is, or is on, one of several hideable copies. See view/copies.py."""
        if piece.kind.name in self.faces:
            return True
        whole = piece.card and (piece.card.whole or piece.card)
        return bool(whole and whole.copies > 1 and whole.kind.name in self.hideable)

    def encode(self, value: int | str | Card | None) -> int:
        if isinstance(value, Card):
            return self.copies[value][0].value
        return self.words[value] if isinstance(value, str) else int(value or 0)

    def counters(self) -> dict[Routine, list[int]]:
        """The addresses of the use counts that each phase or event resets."""
        cells: dict[Routine, list[int]] = defaultdict(list)
        for hook in self.game.hooks:
            if hook.limit:
                cells[hook.limit.period] += [at(p.value) + self.offsets[hook] for p in self.counting(hook)]
        return cells

    def counting(self, hook: Hook) -> list[Piece]:
        """Those on which a limited effect's uses are counted."""
        assert hook.limit
        whole = hook.card and (hook.card.whole or hook.card)
        holders = {
            "game": [self.game_piece],
            "player": self.players,
            "card": self.may_be(whole) if whole else [],
        }
        return holders[hook.limit.each]

    def _lay_out(self, kind: Kind) -> int:
        """Zones, changing fields and use counts go in the state. Other fields fit around them in `fixed`."""
        offset = RECORD_WIDTH
        for zone in kind.zones.values():
            self.offsets[zone], offset = offset, offset + ZONE_WIDTH
        if kind.name == "game":
            for name in self.game.manifest.components:
                self.boxes[name], offset = offset, offset + ZONE_WIDTH
            veiled = (len(self.veils.keys() & event.exchanged) for event in self.game.events.values())
            self.handover, offset = offset, offset + max(veiled, default=0)
        if kind.name in self.game.created | self.game.reprinted:
            self.faces[kind.name], offset = offset, offset + 2
        free = chain(range(PRINT_WIDTH, RECORD_WIDTH), count(offset))
        width = PRINT_WIDTH
        for field in kind.fields.values():
            changes = field in self.game.assigned or field.per or field.seen_by != "everyone"
            if changes or kind.name in ("game", "player"):
                self.changing.add(field)
                self.offsets[field], offset = offset, offset + (len(field.per.members) if field.per else 1)
            elif field.type not in (TEXT, EFFECT):
                self.offsets[field] = next(free)
                width = self.offsets[field] + 1
        if kind.name in self.game.likened and kind.name not in self.faces:
            self.designs[kind.name] = next(free)
            width = self.designs[kind.name] + 1
        # Each card counts its own limits from the same offset, so many cards do not widen the record.
        # That will not do where one card can become another.
        taken: Counter[Card | None] = Counter()
        for hook in self.game.hooks if not kind.part else ():
            if not hook.limit:
                continue
            whole = hook.card and (hook.card.whole or hook.card) if hook.limit.each == "card" else None
            if (whole.kind.name if whole else hook.limit.each) == kind.name:
                sharing = None if kind.name in self.faces else whole
                self.offsets[hook] = offset + taken[sharing]
                taken[sharing] += 1
        self.fields_end[kind] = offset + max(taken.values(), default=0)
        return width if kind.part else max(width, self.fields_end[kind])

    def _take(self, name: str, kind: Kind, card: Card | None = None, copy: int = 0) -> Piece:
        piece = Piece(name, kind, THING + self._next, card, copy)
        self._next += self.widths[kind]
        return piece

    def _add(self, name: str, kind: Kind, card: Card | None = None, copy: int = 0) -> Piece:
        piece = self._take(name, kind, card, copy)
        self.pieces[piece.value] = piece
        return piece

    def _add_spares(self, kind: Kind) -> list[Piece]:
        """No card's id has an underscore."""
        blank = Card(f"new_{kind.name}", kind, kind.span, copies=self.game.manifest.limits.created)
        return [self._add(f"{blank.id}#{n + 1}", kind, blank, n) for n in range(blank.copies)]

    def _add_copies(self, cards: list[Card]) -> list[Piece]:
        for card in cards:
            copies = (card.whole or card).copies
            names = [f"{card.id}#{copy + 1}" if copies > 1 else card.id for copy in range(copies)]
            self.copies[card] = [self._add(name, card.kind, card, copy) for copy, name in enumerate(names)]
        return [piece for card in cards for piece in self.copies[card]]
