"""Reads card files, and what house rules add, change and remove, into cards."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from rulewright.dsl.diagnostics import PLAY_WITH_ONE, Faults, Note, either
from rulewright.dsl.model.catalogue import Catalogue, as_id
from rulewright.dsl.model.manifest import QUOTED_FIELD, SEAT_ID, Card, Field, FieldValue, Kind, Manifest, Zone
from rulewright.dsl.model.types import (
    NUMBER,
    YES_NO,
    ListOf,
    Thing,
    Type,
    WordType,
    is_set_only_in_play,
)
from rulewright.dsl.reading.boards import count_edges, join_spaces
from rulewright.dsl.reading.card_schema import MOST_COMPONENTS, card_schema, starting_zones, value_schema
from rulewright.dsl.reading.deck_lists import check_decks, copies_needed, read_deck_lists
from rulewright.dsl.reading.grids import space_entries
from rulewright.dsl.reading.series import expand
from rulewright.dsl.reading.shape import Schema, has_shape, quick_test
from rulewright.dsl.reading.yaml_tree import mapping, scalar, standing_for
from rulewright.dsl.reuse.cards import KeptCard, KeptCards, kept_card
from rulewright.dsl.source import Entry, Span

RENAME = "Rename one of them."
BLANKS: dict[Type, FieldValue] = {NUMBER: 0, YES_NO: False}


def read_cards(
    manifest: Manifest,
    documents: Sequence[Entry],
    overlays: Sequence[Entry],
    faults: Faults,
    complete: bool,
    overriding: Sequence[Entry],
    kept: KeptCards,
) -> Catalogue:
    """`overriding` are some of the overlays. Their changes replace the others', and so never clash."""
    reader = _Reader(manifest, faults, complete, kept)
    for document in documents:
        reader.collect(document)
    for document in filter(None, (overlay.get("cards") for overlay in overlays)):
        reader.collect(document, "To alter the game's own card, list it under `change`.")
    for board in manifest.boards.values():
        for space in space_entries(board, manifest, faults):
            reader.add(manifest.kinds[board.zone.holds], space)
    before_removals = dict(reader.entries)
    reader.amend(overlays, overriding)
    plan, entries = manifest.decks, before_removals | reader.entries
    decks = (
        read_deck_lists(plan, manifest.kinds[plan.kind], entries, reader.catalogue, faults) if plan else {}
    )
    reader.provide(copies_needed(decks, manifest.player_counts[-1]))
    catalogue = reader.resolve()
    if plan:
        check_decks(plan, decks, catalogue, faults)
    for board in manifest.boards.values():
        join_spaces(board, catalogue.cards, faults)
    count_edges(manifest, catalogue.cards, faults)
    return catalogue


@lru_cache(maxsize=2 * MOST_COMPONENTS)
def _natural(id_: str) -> tuple[str, str]:
    """Sorts `clubs-9` before `clubs-10`."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(10), id_), id_


class _Reader:
    def __init__(self, manifest: Manifest, faults: Faults, complete: bool, kept: KeptCards) -> None:
        self.manifest, self.faults, self.kept = manifest, faults, kept
        self.lists: dict[Entry, dict[str, Entry]] = {}
        self.entries: dict[str, tuple[Kind, Entry]] = {}
        self.catalogue = Catalogue(complete)
        self.tests: dict[Kind, tuple[Schema, Callable[[object], bool]]] = {}

    def collect(self, document: Entry, if_taken: str = RENAME) -> None:
        kinds = self.manifest.components
        if document.data is not None and not isinstance(document.data, dict):
            hint = f"Start the file with the line {either(f'{name}:' for name in kinds or ['card'])}."
            self.faults.add("shape", document.span, "Cards are listed under the name of their kind.", hint)
            self.catalogue.complete = False
        for name, listed in document.pairs():
            if name.text not in kinds:
                self.faults.unknown(name, "kind of component", kinds)
                self.catalogue.complete = False
            elif listed.data is not None and not isinstance(listed.data, list):
                self.faults.add("shape", name, "This should be a list of cards.", "Start each with `- id:`.")
                self.catalogue.complete = False
            else:
                self.add_all(kinds[name.text], listed, if_taken)

    def add_all(self, kind: Kind, listed: Entry, if_taken: str) -> None:
        kept = self.kept.lists.get(listed)
        if kept and self.entries.keys().isdisjoint(kept):
            self.entries |= {id_: (kind, entry) for id_, entry in kept.items()}
            self.lists[listed] = kept
            return
        faults_before, added = len(self.faults.found), dict[str, Entry]()
        for entry in listed.items:
            series = expand(entry, self.faults) if "each" in entry.values else (entry,)
            self.catalogue.complete &= series is not None
            added |= {self.add(kind, card, if_taken): card for card in series or ()}
        if len(self.faults.found) == faults_before:
            self.lists[listed] = added

    def has_shape(self, kind: Kind, entry: Entry) -> bool:
        if kind not in self.tests:
            schema = card_schema(kind, self.manifest)
            schema |= schema["$defs"][kind.name] if kind.part else {}
            self.tests[kind] = schema, quick_test(schema)
        schema, accepts = self.tests[kind]
        return accepts(entry.data) or has_shape(entry, schema, self.faults)

    def add(self, kind: Kind, entry: Entry, if_taken: str = RENAME) -> str:
        """Gives its id."""
        id_ = as_id(entry.text_of("id"))
        if SEAT_ID.fullmatch(id_):
            self.faults.add("reserved", entry["id"].span, f"`{id_}` is the id of a seat.", "Choose another.")
        if not id_:
            self.has_shape(kind, entry)
            self.catalogue.complete = False
        elif id_ in self.entries:
            self.faults.repeated(entry["id"].span, self.entries[id_][1]["id"].span, id_, if_taken)
        else:
            self.entries[id_] = kind, entry
        return id_

    def amend(self, overlays: Sequence[Entry], overriding: Sequence[Entry]) -> None:
        changed: dict[str, dict[str, Entry]] = {}
        last = set(map(id, overriding))
        for overlay in sorted(overlays, key=lambda overlay: id(overlay) in last):
            for name, changes in overlay.pairs_of("change"):
                if id_ := self.known_id(name):
                    if id(overlay) in last:
                        changed[id_] = changed.get(id_, {}) | changes.values
                    self.change(id_, changes, changed.setdefault(id_, {}))
        removals = [
            (entry.span, self.known_id(entry.span)) for o in overlays for entry in o.list_of("remove")
        ]
        for span, id_ in removals:
            if changed.get(id_):
                note = Note(next(iter(changed[id_].values())).span, "It is changed here:")
                self.faults.add("clash", span, f"`{id_}` is both removed and changed.", PLAY_WITH_ONE, note)
            if self.entries.pop(id_, None):
                self.catalogue.removed[id_] = span

    def change(self, id_: str, changes: Entry, earlier: dict[str, Entry]) -> None:
        for key, value in changes.pairs():
            first = earlier.setdefault(key.text, value)
            if key.text == "id":
                self.faults.add("shape", key, "A card's id cannot change.", "Remove it and add another.")
            elif first.data != value.data:
                message = f"Two house rules change `{key.text}` of `{id_}` differently."
                self.faults.add(
                    "clash", value.span, message, PLAY_WITH_ONE, Note(first.span, "The other one:")
                )
        kind, entry = self.entries[id_]
        values = entry.values | changes.values | {"id": entry["id"]}
        self.entries[id_] = kind, mapping(entry.span, values, entry.keys | changes.keys)

    def provide(self, needed: dict[str, int]) -> None:
        """Gives cards more copies, unless they are to have none."""
        for id_ in needed.keys() & self.entries.keys():
            kind, entry = self.entries[id_]
            if isinstance(given := entry.data.get("copies", 1), int) and 0 < given < needed[id_]:
                copies = {"copies": standing_for(str(min(needed[id_], MOST_COMPONENTS)), entry["id"].span)}
                self.entries[id_] = (
                    kind,
                    mapping(entry.span, entry.values | copies, {"copies": entry.span} | entry.keys),
                )

    def known_id(self, name: Span, kind: str = "") -> str:
        id_ = as_id(name.text)
        if id_ in self.entries and kind in ("", self.entries[id_][0].name):
            return id_
        if self.catalogue.complete and not self.catalogue.report_removed(name, self.faults):
            known = (other for other, (of, _) in self.entries.items() if kind in ("", of.name))
            self.faults.unknown(name, kind or "card", known)
        return ""

    def resolve(self) -> Catalogue:
        cards, unchanged = self.catalogue.cards, self.kept.unchanged(self.entries)
        for id_ in sorted(self.entries, key=_natural):
            kind, entry = self.entries[id_]
            cards[id_] = unchanged[id_].card if id_ in unchanged else Card(id_, kind, entry["id"].span)
        before = len(self.faults.found)
        for kind in self.manifest.kinds.values():
            for declared in kind.fields.values():
                self.catalogue.defaults[declared] = self.default(declared)
        is_sure = self.catalogue.complete and len(self.faults.found) == before
        total = 0
        for id_, card in cards.items():
            if id_ in unchanged:
                self.catalogue.parts += unchanged[id_].parts
            elif kept := self.read(card):
                unchanged[id_] = kept
            if total <= MOST_COMPONENTS < (total := total + card.copies):
                self.faults.add("limit", card.span, f"A game has at most {MOST_COMPONENTS:,} components.")
        if is_sure:
            self.kept.cards, self.kept.lists = unchanged, self.lists
        return self.catalogue

    def read(self, card: Card) -> KeptCard | None:
        """Fills the card in. It is not kept if it has a fault, or is a tile, whose neighbours may change."""
        entry = self.entries[card.id][1]
        faults_before, parts_before = len(self.faults.found), len(self.catalogue.parts)
        if self.has_shape(card.kind, entry):
            card.copies, card.origin = entry.data.get("copies", 1), entry.text_of("origin")
        card.starts_in = self.start_of(card.kind, entry)
        if card.starts_in and card.starts_in.per == "player":
            card.copies *= self.manifest.player_counts[-1]
        self.fill(card, entry)
        if len(self.faults.found) > faults_before or self.manifest.board_of(card.kind.name):
            return None
        return kept_card(entry, card, self.catalogue.parts[parts_before:])

    def start_of(self, kind: Kind, entry: Entry) -> Zone | None:
        if "starts_in" not in entry.values:
            return kind.starts_in
        return starting_zones(kind, self.manifest).get(entry.text_of("starts_in"))

    def default(self, declared: Field) -> FieldValue:
        entry, type_ = declared.default, declared.type
        if entry is None or (entry.text == "none" and isinstance(type_, Thing)):
            return () if isinstance(type_, ListOf) else BLANKS.get(type_)
        if is_set_only_in_play(type_) or (isinstance(type_, Thing) and self.manifest.kinds[type_.kind].part):
            self.faults.add(
                "shape",
                entry.span,
                "The only default that this field can have is `none`.",
                "Set it in a phase, or on each card.",
            )
        elif has_shape(entry, value_schema(type_, self.manifest), self.faults):
            return entry if declared.is_writing else self.value(type_, entry, None, "")
        return None

    def fill(self, card: Card, entry: Entry) -> None:
        """Reads what it can even of a card of the wrong shape, so that its rules are checked too."""
        card.name = entry.text_of("name") or card.id.replace("-", " ").capitalize()
        for name, declared in card.kind.fields.items():
            given = entry.get(name)
            if given is None:
                card.values[name] = self.catalogue.defaults[declared]
            elif not declared.is_writing:
                card.values[name] = self.value(declared.type, given, card, f"{card.id}/{name}")
            else:
                card.values[name] = given if isinstance(given.data, str | int) else None

    def value(self, type_: Type, entry: Entry, holder: Card | None, path: str) -> FieldValue:
        match type_:
            case ListOf(item):
                for none in (e for e in entry.items if e.data == "none" and item != NUMBER):
                    self.faults.add("shape", none.span, "A list cannot hold `none`.", "Leave it out.")
                return tuple(self.value(item, e, holder, f"{path}/{n}") for n, e in enumerate(entry.items, 1))
            case WordType() | Thing() if entry.data == "none":
                return None
            case Thing(is_mixed=True):
                return None
            case Thing(kind) if self.manifest.kinds[kind].part and holder:
                return self.part(self.manifest.kinds[kind], entry, holder, path)
            case Thing(kind):
                return self.reference(kind, entry)
            case _:
                plain: FieldValue = entry.data
                return plain

    def reference(self, kind: str, entry: Entry) -> Card | None:
        id_ = self.known_id(entry.span, kind) if isinstance(entry.data, str) else ""
        start = self.start_of(*self.entries[id_]) if id_ else None
        if id_ and (self.entries[id_][1].data.get("copies", 1) != 1 or (start and start.per == "player")):
            self.faults.add(
                "shape",
                entry.span,
                f"A field can only name a card with one copy, unlike `{id_}`.",
                "Name another card, or give each copy an id of its own.",
            )
        return self.catalogue.cards.get(id_)

    def part(self, kind: Kind, entry: Entry, holder: Card, path: str) -> Card:
        part = Card(path, kind, entry.span, whole=holder.whole or holder)
        self.catalogue.parts.append(part)
        if isinstance(entry.data, str) and kind.written and kind.name not in self.manifest.unsure:
            entry = self.spelled_out(kind, entry)
        self.fill(part, entry)
        return part

    def spelled_out(self, kind: Kind, entry: Entry) -> Entry:
        """The fields of a part that is written in short, such as `green 3`."""
        pieces = QUOTED_FIELD.split(kind.written)
        gaps = [r"\s*".join(map(re.escape, gap.split())) for gap in pieces[::2]]
        inner = [rf"\s*{gap}\s*" if gap else r"\s+" for gap in gaps[1:-1]]
        found = re.fullmatch(r"(\S+?)".join([gaps[0], *inner, gaps[-1]]), entry.text.strip())
        if found:
            spans = {name: entry.span.part(*found.span(n)) for n, name in enumerate(pieces[1::2], 1)}
            fields = mapping(entry.span, {name: scalar(span) for name, span in spans.items()}, spans)
            with self.faults.set_aside() as faults:
                self.has_shape(kind, fields)
            # With several pieces wrong, it is more likely their order that is.
            if len(faults) < 2:
                self.faults.found += faults
                return fields
        self.faults.add("shape", entry.span, f"This {kind.name} should be written as `{kind.written}`.")
        return mapping(entry.span, {}, {})
