"""Reads the `decks` section of game.yaml, and gives the game the names that go with it."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import PurePath

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.manifest import (
    ANY_DECK,
    DECK_LIST,
    DECK_SUFFIX,
    DeckPlan,
    Field,
    Kind,
    Manifest,
    Option,
    deck_option,
)
from rulewright.dsl.model.types import (
    EXPRESSION_WORDS,
    LARGEST_NUMBER,
    NUMBER,
    YES_NO,
    ListOf,
    Type,
    WordType,
)
from rulewright.dsl.reading.sheets.ids import romanised
from rulewright.dsl.source import Entry, GameFiles, SourceFile, Span

MOST_DECKS = 100
DECK_RULES = SourceFile(
    "(built in for decks)", f"report {DECK_LIST}(player) = player.{DECK_LIST}\n", is_built_in=True
)


def deck_name(text: str) -> str:
    """The word that rules and commands know a deck by: `Red Rush` is `red_rush`."""
    name = romanised(text)
    return name if name[:1].isalpha() else f"deck_{name}".rstrip("_")


def deck_files(files: GameFiles) -> list[SourceFile]:
    """The game's own, and then those that are given as house rules are."""
    added = (
        _named(name, file) for name, file in sorted(files.house_rules.items()) if name.endswith(DECK_SUFFIX)
    )
    return [*files.under("decks"), *added]


@lru_cache(maxsize=MOST_DECKS)
def _named(name: str, file: SourceFile) -> SourceFile:
    """A saved match gives its house rules other paths."""
    return file if file.path.lower().endswith(DECK_SUFFIX) else SourceFile(name, file.text)


def declare_decks(
    section: Entry,
    files: list[SourceFile],
    manifest: Manifest,
    faults: Faults,
    is_new: Callable[[Kind, Span], bool],
) -> None:
    zones = manifest.kinds["player"].zones
    if (zone := zones.get(section.text_of("zone"))) is None:
        faults.unknown(section["zone"].span, "zone of a player", zones)
    names = _names(section, files, faults)
    if not (zone and names and (kind := manifest.kinds.get(zone.holds))):
        manifest.unsure.update([DECK_LIST, *names])
        return
    per_card = section.get("most_copies")
    if per_card and not isinstance(per_card.data, int):
        _check_field(per_card.span, kind, "a number", lambda type_: type_ == NUMBER, faults)
    for name, _ in section.pairs_of("totals"):
        _check_field(name, kind, "a number or a yes/no", lambda type_: type_ in (NUMBER, YES_NO), faults)
    for name, _ in section.pairs_of("most_different"):
        _check_field(name, kind, "a word or a list of words", _holds_words, faults)
    columns = [deck_name(entry.text) for entry in section.list_of("columns")]
    manifest.decks = DeckPlan(section, zone.name, kind.name, names, columns, files)

    def named(name: str) -> Span:
        return SourceFile("(built in for decks)", name).whole()

    lists = manifest.types[DECK_LIST] = WordType(tuple(names), DECK_LIST)
    if is_new(player := manifest.kinds["player"], named(DECK_LIST)):
        player.fields[DECK_LIST] = Field(DECK_LIST, lists, "player", section.span, "deck list")
    for seat in range(1, manifest.player_counts[-1] + 1):
        if is_new(manifest.game, named(option := deck_option(seat))):
            choices, about = WordType((ANY_DECK, *names), option), f"The deck list of seat {seat}."
            field = manifest.game.fields[option] = Field(
                option, choices, "game", section.span, f"deck {seat}", about
            )
            manifest.options[option] = Option(field, ANY_DECK, -LARGEST_NUMBER, LARGEST_NUMBER)


def bounds(entry: Entry) -> range:
    """Of `40` or `40 to 60`."""
    numbers = [int(digits) for digits in re.findall("[0-9]+", entry.text)]
    return range(numbers[0], numbers[-1] + 1)


def _holds_words(type_: Type) -> bool:
    return isinstance(type_.item if isinstance(type_, ListOf) else type_, WordType)


def _check_field(name: Span, kind: Kind, wanted: str, fits: Callable[[Type], bool], faults: Faults) -> None:
    if (field := kind.fields.get(name.text)) is None:
        faults.unknown(name, f"field of {kind.name}", kind.fields)
    elif field.per or not fits(field.type):
        faults.add("type", name, f"This rule for decks needs a field that is {wanted}.")


def _names(section: Entry, files: list[SourceFile], faults: Faults) -> dict[str, Span]:
    listed = [(entry.text, entry.span) for entry in section.list_of("columns")]
    listed += [(PurePath(file.path).stem, file.whole().part(0, 0)) for file in files]
    names: dict[str, Span] = {}
    for text, span in listed[:MOST_DECKS]:
        if (name := deck_name(text)) in (ANY_DECK, *EXPRESSION_WORDS):
            faults.add("reserved", span, f"A deck cannot be called `{name}`.", "Choose another name.")
        elif names.setdefault(name, span) is not span:
            faults.repeated(span, names[name], name)
    if len(listed) > MOST_DECKS:
        faults.add("limit", listed[MOST_DECKS][1], f"A game has at most {MOST_DECKS} deck lists.")
    elif not listed:
        hint = "Add a file such as decks/starter.txt, with lines like `4 Card Name`, or name `columns` of a sheet."
        faults.add("deck", section.keys["zone"], "The game has no deck lists.", hint)
    return dict(sorted(names.items()))
