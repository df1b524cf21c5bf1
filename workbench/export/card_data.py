"""Cards as JSON and CSV, with series, defaults and house rules applied."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping

from rulewright.dsl import CheckedGame
from rulewright.dsl.model.manifest import QUOTED_FIELD, Card, Field, FieldValue, Manifest, Setting
from rulewright.dsl.model.types import is_set_only_in_play
from rulewright.dsl.reading.sheets.guarding import guarded
from rulewright.dsl.source import Entry
from rulewright.dsl.wording.cards import texts_of
from rulewright.workbench.console.spelling import spelled
from rulewright.workbench.export.quantities import listed_copies

FORMAT = 1
ONE_WORD = re.compile(r"[^\s,;]+")
Cells = Iterator[tuple[str, str | int]]


def listed_cards(game: CheckedGame, settings: Mapping[str, Setting]) -> dict[Card, int]:
    """With their copies, by kind and then id. The spaces of a grid are left out, as game.yaml draws those."""
    manifest = game.manifest
    drawn = {board.zone.holds for board in manifest.boards.values() if board.is_grid}
    order = {name: place for place, name in enumerate(manifest.kinds)}
    copies = listed_copies(game, settings)
    cards = (card for card in game.catalogue.cards.values() if card in copies and card.kind.name not in drawn)
    return {card: copies[card] for card in sorted(cards, key=lambda card: order[card.kind.name])}


def as_json(game: CheckedGame, listed: Mapping[Card, int]) -> bytes:
    cards = [
        {
            "id": card.id,
            _kind_heading(game.manifest): card.kind.name,
            "name": card.name,
            "copies": copies,
        }
        | ({"origin": card.origin} if card.origin else {})
        | card.own_start
        | _plain_fields(card, game.manifest)
        | _made_text(game, card, "text from rules")
        for card, copies in listed.items()
    ]
    document = {"format": FORMAT, "game": game.manifest.name, "cards": cards}
    return (json.dumps(document, indent=2) + "\n").encode()


def as_csv(game: CheckedGame, listed: Mapping[Card, int]) -> bytes:
    """A card file that reads back as the same cards."""
    rows = [
        dict(_row(card, copies, game)) | _made_text(game, card, "# text from rules")
        for card, copies in listed.items()
    ]
    first = ["id", _kind_heading(game.manifest), "name", "copies"]
    headings = dict.fromkeys([*first, *(heading for row in rows for heading in row)])
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot find a formula in the middle of a text.
    writer = csv.DictWriter(text, list(headings), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    # Without a byte-order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def _made_text(game: CheckedGame, card: Card, key: str) -> dict[str, str]:
    """Under a key that no field can have. Were it read back as the card's own text, it would go stale."""
    made = texts_of(game).without_match(card, card.kind.fields["text"], with_usual=False)
    return {key: guarded(made) if key.startswith("#") else made} if made else {}


def _kind_heading(manifest: Manifest) -> str:
    return "of kind" if any("kind" in kind.fields for kind in manifest.kinds.values()) else "kind"


def _given(card: Card, manifest: Manifest) -> Iterator[tuple[Field, FieldValue]]:
    """The fields that a card file can give."""
    for name, field in card.kind.fields.items():
        linked = name == "neighbours" and manifest.board_of(card.kind.name)
        if not (
            field.per or is_set_only_in_play(field.type) or linked or (name == "name" and not card.whole)
        ):
            yield field, card.values[name]


def _plain_fields(card: Card, manifest: Manifest) -> dict[str, object]:
    return {
        field.name: "" if field.is_writing and value is None else _plain(value, manifest)
        for field, value in _given(card, manifest)
        if not (card.whole and field.name in ("name", "text") and value is None)
    }


def _plain(value: FieldValue, manifest: Manifest) -> object:
    match value:
        case Entry():
            return value.text.strip()
        case Card():
            return _plain_fields(value, manifest) if value.whole else value.id
        case tuple():
            return [_plain(item, manifest) for item in value]
        case _:
            return value


def _row(card: Card, copies: int, game: CheckedGame) -> Cells:
    start, manifest = card.starts_in, game.manifest
    sets = manifest.player_counts[-1] if start and start.per == "player" else 1
    yield from {"id": card.id, _kind_heading(manifest): card.kind.name, "name": guarded(card.name)}.items()
    yield "copies", copies // sets
    if card.origin:
        yield "origin", card.origin
    yield from card.own_start.items()
    yield from _field_cells(card, "", manifest)
    for name in manifest.decks.columns if manifest.decks else ():
        yield f"in {name}", game.catalogue.decks[name].get(card, "")


def _field_cells(card: Card, prefix: str, manifest: Manifest) -> Cells:
    for field, value in _given(card, manifest):
        if value is not None or not field.is_writing:
            yield from _cells(value, prefix + field.name, manifest)


def _cells(value: FieldValue, heading: str, manifest: Manifest) -> Cells:
    if isinstance(value, int) and not isinstance(value, bool):
        yield heading, value
    elif (text := _in_one_cell(value, manifest)) is not None:
        yield heading, guarded(text)
    elif isinstance(value, Card):
        yield from _field_cells(value, f"{heading} ", manifest)
    elif isinstance(value, tuple):
        for number, item in enumerate(value, 1):
            yield from _cells(item, f"{heading} {number}", manifest)


def _in_one_cell(value: FieldValue, manifest: Manifest) -> str | None:
    match value:
        case Entry():
            return value.text.strip()
        case Card():
            return _short_form(value, manifest) if value.whole else value.id
        case tuple():
            items = [_in_one_cell(item, manifest) for item in value]
            return None if None in items else ", ".join(filter(None, items)) or "none"
        case _:
            return spelled(value)


def _short_form(part: Card, manifest: Manifest) -> str | None:
    """None if the part has no short form, or holds more than that would say."""
    written = part.kind.written
    words = {name: _in_one_cell(part.values[name], manifest) or "" for name in QUOTED_FIELD.findall(written)}
    says_all = all(
        field.name in words or (not value and not field.default) for field, value in _given(part, manifest)
    )
    if not (written and says_all and all(map(ONE_WORD.fullmatch, words.values()))) or set(written) & {*",;"}:
        return None
    return QUOTED_FIELD.sub(lambda found: words[found[1]], written)


# These go to standard output when there is no `--out`.
FORMATS = {"csv": as_csv, "json": as_json}
