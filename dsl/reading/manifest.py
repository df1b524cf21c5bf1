"""Reads game.yaml, and what house rules add to it, into a manifest."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulewright.dsl.diagnostics import PLAY_WITH_ONE, Faults, Note, suggest
from rulewright.dsl.model.manifest import Field, Kind, Limits, Manifest, Option, Spreadsheets, Zone
from rulewright.dsl.model.mixed_types import mixed_type
from rulewright.dsl.model.types import (
    EFFECT,
    EXPRESSION_WORDS,
    LARGEST_NUMBER,
    NUMBER,
    STEPS,
    TEXT,
    UNKNOWN,
    YES_NO,
    ListOf,
    Thing,
    Type,
    WordType,
)
from rulewright.dsl.phrases import spaced
from rulewright.dsl.reading.boards import as_replaced, declare_board, declare_turning
from rulewright.dsl.reading.deck_plan import declare_decks
from rulewright.dsl.reading.settings import SWITCHES, as_setting, setting_fault
from rulewright.dsl.source import Entry, SourceFile, Span

MOST_PLAYERS = 16
MOST_SEATS = 20
SIMPLE_TYPES = {simple.name: simple for simple in (NUMBER, YES_NO, TEXT, STEPS, EFFECT)}
TAKEN_MEMBERS = {
    "game": (
        "players",
        "seats",
        "player_count",
        "start_player",
        "box",
        "me",
        "this",
        "restarts",
        *EXPRESSION_WORDS,
    ),
    "player": ("seat", "out", "owner"),
}
TAKEN_CARD_MEMBERS = ("id", "name", "text", "copies", "each", "origin", "starts_in", "effect", "owner")


def read_manifest(
    game: Entry,
    overlays: Sequence[Entry],
    faults: Faults,
    last: Sequence[Entry] = (),
    decks: Sequence[SourceFile] = (),
) -> Manifest:
    """The documents already have the shape of their schemas. The `last` only replace boards, and override."""
    player_counts, player_limits = _player_counts(game, overlays, faults)
    manifest = Manifest(
        game.text_of("name"),
        game.text_of("text"),
        game.keys["name"],
        player_counts,
        Limits(**game.data.get("limits", {})),
        {name: Kind(name, game.keys["name"]) for name in ("game", "player")},
        player_limits=player_limits,
    )
    reader = _Reader(manifest, faults, game, overlays, last)
    # Each pass may name what the passes before it declared, in whichever file.
    for declare in (reader.types_and_kinds, reader.zones, reader.members, reader.options):
        for document in (game, *overlays):
            declare(document)
    declare_turning(manifest, faults)
    for document in (game, *overlays):
        reader.table(document)
    for name, _ in (pair for document in last for pair in document.pairs_of("boards")):
        if name.text not in (*manifest.boards, *manifest.unsure):
            faults.unknown(name, "board", manifest.boards)
    if section := game.get("decks"):
        declare_decks(section, list(decks), manifest, faults, reader.is_new_member)
    elif decks:
        hint = "Say in game.yaml where a deck goes, as in `decks: {zone: deck}`."
        faults.add("deck", decks[0].whole().part(0, 0), "This game does not take deck lists.", hint)
    reader.apply_settings(overlays)
    for document in (game, *overlays):
        manifest.order_triggers = document.data.get("order_triggers", manifest.order_triggers)
    if section := game.get("spreadsheets"):
        manifest.spreadsheets = _spreadsheets(section, manifest, faults)
    referees = [entry.span for entry in game.list_of("referees")]
    manifest.referees = [name.text for name in referees if reader.is_new_member(manifest.game, name)]
    if manifest.player_counts[-1] + len(referees) > MOST_SEATS:
        faults.add("limit", referees[-1], f"A game has at most {MOST_SEATS} seats, counting its referees.")
    return manifest


def _player_counts(game: Entry, overlays: Sequence[Entry], faults: Faults) -> tuple[range, list[Span]]:
    least, most = 1, MOST_PLAYERS
    limits: list[tuple[range, Span]] = []
    for entry in filter(None, (document.get("players") for document in (game, *overlays))):
        numbers = [int(digits) for digits in re.findall("[0-9]+", entry.text)]
        if not 1 <= numbers[0] <= numbers[-1] <= MOST_PLAYERS:
            faults.add("shape", entry.span, f"Players go from fewest to most, within 1 to {MOST_PLAYERS}.")
        elif numbers[0] > most or numbers[-1] < least:
            earlier = (
                Note(span, "The other one:")
                for counts, span in limits
                if numbers[0] > counts[-1] or numbers[-1] < counts[0]
            )
            faults.add(
                "clash", entry.span, "No number of players suits both of these.", PLAY_WITH_ONE, *earlier
            )
        else:
            least, most = max(least, numbers[0]), min(most, numbers[-1])
            limits.append((range(numbers[0], numbers[-1] + 1), entry.span))
    return range(least, most + 1), [span for _, span in limits]


def _spreadsheets(section: Entry, manifest: Manifest, faults: Faults) -> Spreadsheets:
    sheets, columns = (
        {name.text.strip().casefold(): entry.span for name, entry in section.pairs_of(key)}
        for key in ("sheets", "columns")
    )
    kinds = ["none", *manifest.components]
    for name in (name for name in sheets.values() if name.text not in kinds):
        faults.unknown(name, "kind of component", kinds)
    return Spreadsheets(sheets, columns, section.data.get("plain_text", False))


def _label(name: Span, entry: Entry) -> str:
    return entry.text_of("label", spaced(name.text))


class _Reader:
    def __init__(
        self,
        manifest: Manifest,
        faults: Faults,
        game: Entry,
        overlays: Sequence[Entry],
        last: Sequence[Entry],
    ) -> None:
        self.manifest, self.faults = manifest, faults
        self.game, self.overlays, self.last = game, overlays, last
        self.type_spans: dict[str, Span] = {}

    def types_and_kinds(self, document: Entry) -> None:
        kinds = self.manifest.kinds
        for name, entry in document.pairs_of("types"):
            if self.is_new_type(name):
                self.manifest.types[name.text] = self.words(entry, name)
        for name, entry in document.pairs_of("kinds"):
            if name.text == "game":
                self.faults.add("reserved", name, "`game` is not a kind.", "List its fields under `fields`.")
            elif name.text not in kinds and self.is_new_type(name):
                part = bool(entry.data and entry.data.get("part"))
                kind = kinds[name.text] = Kind(name.text, name, part=part)
                kind.fields = {key: Field(key, TEXT, kind.name, name, key) for key in ("name", "text")}

    def words(self, listed: Entry, name: Span) -> WordType:
        for word in (word for word in listed.items if word.text in EXPRESSION_WORDS):
            hint = "Any field can already be `none`. " * (word.text == "none") + "Choose another word."
            self.faults.add("reserved", word.span, f"`{word.text}` is built in.", hint)
        return WordType(tuple(listed.data), name.text)

    def is_new_type(self, name: Span) -> bool:
        if name.text in (*SIMPLE_TYPES, "player", "game", "list"):
            self.faults.add("reserved", name, f"`{name.text}` is built in.", "Choose another name.")
        elif self.type_spans.setdefault(name.text, name) is not name:
            self.faults.repeated(name, self.type_spans[name.text], name.text)
        else:
            return True
        return False

    def zones(self, document: Entry) -> None:
        kinds, components = self.manifest.kinds, self.manifest.components
        for name, entry in document.pairs_of("boards"):
            if document is self.game:
                entry = as_replaced(name, entry, self.overlays, self.faults)
            elif name.text in self.game.data.get("boards", ()):
                continue
            if self.is_new_member(self.manifest.game, name):
                entry = as_replaced(name, entry, self.last, self.faults)
                declare_board(name, entry, self.manifest, self.faults)
                self.manifest.unsure |= {name.text} - self.manifest.boards.keys()
        for name, entry in document.pairs_of("zones"):
            holds, per, seen_by = entry.data["holds"], entry.data.get("per", "game"), entry.data["seen_by"]
            if holds not in components:
                self.faults.unknown(entry["holds"].span, "kind of component", components)
            if per not in ("game", "player", *components):
                self.faults.unknown(entry["per"].span, "kind", ["player", *components])
                self.manifest.unsure.add(name.text)
            elif self.is_new_member(kinds[per], name):
                self.check_audience(entry, per)
                item_label = entry["item_label"].span if entry.get("item_label") else None
                wording = _label(name, entry), entry.text_of("text"), item_label
                keeps_owner = entry.data.get("keeps_owner", False)
                kinds[per].zones[name.text] = Zone(
                    name.text, holds, per, seen_by, name, *wording, keeps_owner
                )

    def check_audience(self, entry: Entry, holder: str) -> None:
        if holder == "game" and entry.text_of("seen_by") == "owner":
            hint = "Use `everyone` or `nobody`, or give each player one: `per: player` for a zone."
            self.faults.add("shape", entry["seen_by"].span, "What is shared has no owner to see it.", hint)
        elif entry.text_of("seen_by") == "owner" and entry.data.get("keeps_owner"):
            hint = "Use `everyone` or `nobody`. A player still knows the cards that they put there."
            self.faults.add(
                "shape", entry["seen_by"].span, "What lies here has no one owner to see it.", hint
            )

    def is_new_member(self, kind: Kind, name: Span) -> bool:
        if name.text in TAKEN_MEMBERS.get(kind.name, TAKEN_CARD_MEMBERS):
            hint = "Every card already has it. Leave it out, or choose another name."
            hint = "Choose another name." if kind.name in TAKEN_MEMBERS else hint
            self.faults.add("reserved", name, f"`{name.text}` is built in.", hint)
        elif earlier := kind.fields.get(name.text) or kind.zones.get(name.text):
            self.faults.repeated(name, earlier.span, name.text)
        else:
            return True
        return False

    def members(self, document: Entry) -> None:
        self.fields(self.manifest.game, document)
        for name, entry in document.pairs_of("kinds"):
            if (kind := self.manifest.kinds.get(name.text)) and name.text != "game":
                self.fields(kind, entry)
                self.behaviour(kind, entry)

    def behaviour(self, kind: Kind, entry: Entry) -> None:
        for key in ("label", "text", "symbol", "active_if"):
            if key in entry.values:
                setattr(kind, key, entry[key].span)
        if not kind.is_component:
            for key in entry.values.keys() & {"starts_in", "active_in", "active_if"}:
                self.faults.add(
                    "shape",
                    entry.keys[key],
                    f"`{key}` is only for kinds that move between zones.",
                    "Remove it.",
                )
        if "written" in entry.values:
            kind.written = entry.text_of("written")
            for found in re.finditer(r"\{([^{}]*)\}", entry["written"].text):
                if found[1] not in kind.fields:
                    place = entry["written"].span.part(*found.span(1))
                    self.faults.unknown(place, f"field of {kind.name}", kind.fields)
                    self.manifest.unsure.add(kind.name)
        if start := entry.get("starts_in"):
            kind.starts_in = next(iter(self.zones_for(kind, start)), None)
            if kind.starts_in and kind.starts_in.per not in ("game", "player"):
                hint = "Leave this out, and deal them in a phase."
                self.faults.add("shape", start.span, "Components cannot start on other components.", hint)
        for name_entry in entry.list_of("active_in"):
            kind.active_in += (zones := self.zones_for(kind, name_entry))
            if any(zone.keeps_owner and zone.seen_by != "everyone" for zone in zones):
                message = "Effects cannot be active in a hidden zone that keeps owners."
                self.faults.add("shape", name_entry.span, message, "Give each player a zone for such cards.")
            kind.fields.setdefault("effect", Field("effect", EFFECT, kind.name, name_entry.span, "effect"))
        for field in kind.fields.values():
            if field.type == EFFECT and not kind.active_in and "active_in" not in entry.values:
                hint = f"Add `active_in: [zone]` to the kind `{kind.name}`."
                self.faults.add("never-active", field.span, "This effect would never be active.", hint)

    def zones_for(self, kind: Kind, name: Entry) -> list[Zone]:
        named = [zone for zone in self.manifest.zones if zone.name == name.text]
        found = [zone for zone in named if zone.holds == kind.name or zone.holds not in self.manifest.kinds]
        if not found and kind.is_component and name.text not in self.manifest.unsure:
            known = [zone.name for zone in self.manifest.zones if zone.holds == kind.name]
            self.faults.unknown(name.span, f"zone for {kind.name}", known)
        return found

    def fields(self, kind: Kind, holder: Entry) -> None:
        for name, entry in holder.pairs_of("fields"):
            if not self.is_new_member(kind, name):
                continue
            type_entry = entry.get("type") or entry
            per = None
            if per_entry := entry.get("per"):
                per = self.manifest.types.get(per_entry.text)
                if not per:
                    self.faults.unknown(per_entry.span, "type", self.manifest.types)
            self.check_audience(entry, kind.name)
            field = kind.fields[name.text] = Field(
                name.text,
                UNKNOWN if per_entry and not per else self.type(type_entry.span),
                kind.name,
                name,
                _label(name, entry),
                entry.text_of("text"),
                entry.get("default"),
                per,
                entry.data.get("seen_by", "everyone") if entry.values else "everyone",
            )
            printed_only = field.is_writing or isinstance(field.type, ListOf)
            if printed_only and (per or kind.name in ("game", "player")):
                hint = "Use a zone for a list that changes, and a value for one that is worked out."
                self.faults.add("shape", type_entry.span, "Only a card can have this type of field.", hint)
            elif (per or field.seen_by != "everyone") and (printed_only or kind.part):
                self.faults.add(
                    "shape",
                    name,
                    "This field is part of the print, so has no `per` or `seen_by`.",
                    "Remove that. To hide it, keep the whole card in a hidden zone.",
                )

    def type(self, span: Span) -> Type:
        name = " ".join(span.text.lower().split())
        item = name.removeprefix("list of ")
        if " or " in name and item == name:
            kinds = (span.part(*word.span()) for word in re.finditer(r"\S+", span.text) if word[0] != "or")
            return mixed_type(list(kinds), self.manifest, self.faults)
        found = SIMPLE_TYPES.get(item) or self.manifest.type_named(item)
        if found == UNKNOWN:
            known = {*SIMPLE_TYPES, *self.manifest.types, *self.manifest.kinds} - {"game"}
            self.faults.unknown(span, "type", known, item)
        elif item != name and not (found == NUMBER or isinstance(found, WordType | Thing)):
            hint = "To list words, declare them under `types`."
            self.faults.add("shape", span, "A list holds numbers, named choices or components.", hint)
            return UNKNOWN
        return found if item == name or found == UNKNOWN else ListOf(found)

    def options(self, document: Entry) -> None:
        for name, entry in document.pairs_of("options"):
            if not self.is_new_member(self.manifest.game, name):
                continue
            default = entry["default"]
            type_: Type = YES_NO if isinstance(default.data, bool) else NUMBER
            if "choices" in entry.values:
                type_ = self.words(entry["choices"], name)
            elif isinstance(default.data, str) and default.text.lower() not in SWITCHES:
                type_ = self.unlisted_word(name, default)
            elif isinstance(default.data, str):
                type_ = YES_NO
            field = Field(name.text, type_, "game", name, _label(name, entry), entry.text_of("text"))
            bounds = entry.data.get("min", -LARGEST_NUMBER), entry.data.get("max", LARGEST_NUMBER)
            self.manifest.game.fields[name.text] = field
            self.set(Option(field, 0, *bounds), default)

    def unlisted_word(self, name: Span, default: Entry) -> WordType:
        message = f"`{name.text}` should be a whole number, yes or no, unless it lists its choices."
        self.faults.add("shape", default.span, message, f"Add `choices: [{default.text}, ...]`.")
        return WordType((default.text.lower(),), name.text)

    def set(self, option: Option, entry: Entry) -> None:
        value = as_setting(option, entry)
        if fault := setting_fault(option, value):
            self.faults.add("shape", entry.span, fault, "", Note(option.field.span, "The option:"))
        self.manifest.options[option.field.name] = replace(option, default=value)

    def apply_settings(self, overlays: Sequence[Entry]) -> None:
        earlier: dict[str, Entry] = {}
        for name, entry in (pair for overlay in overlays for pair in overlay.pairs_of("set")):
            first = earlier.setdefault(name.text, entry)
            if name.text not in self.manifest.options:
                self.faults.unknown(name, "option", self.manifest.options)
            elif first.data != entry.data:
                message = f"Two house rules set `{name.text}` differently."
                self.faults.add(
                    "clash", entry.span, message, PLAY_WITH_ONE, Note(first.span, "The other one:")
                )
            else:
                self.set(self.manifest.options[name.text], entry)

    def table(self, document: Entry) -> None:
        if not (section := document.get("table")):
            return
        zones = [zone.name for zone in self.manifest.zones]
        fields = [name for kind in self.manifest.kinds.values() for name in kind.fields]
        lists = {
            "hide": ("hide", [*zones, *fields, "start_player"]),
            "detail": ("detail", zones),
            "show": ("show", None),
            "printed": ("show as printed", fields),
            "order": ("put in order", zones),
            "centre": ("put in the centre", zones),
            "piles": ("draw as a pile", zones),
            "dice": ("draw as a die", [*self.manifest.kinds, *fields]),
            "marks": ("mark with", None),
            "crossed_out": ("cross out by", None),
        }
        for total in section.list_of("totals"):
            self.manifest.table.totals.append({key.text: name.span for key, name in total.pairs()})
        for key, (purpose, known) in lists.items():
            for name in section.list_of(key):
                getattr(self.manifest.table, key)[name.text] = name.span
                if known is not None and name.text not in (*known, *self.manifest.unsure):
                    message = f"There is nothing called `{name.text}` to {purpose}."
                    self.faults.add("unknown-name", name.span, message, suggest(name.text, known))
