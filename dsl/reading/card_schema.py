"""The JSON Schema that a kind's fields give to its cards."""

from rulewright.dsl.model.manifest import DECK_COLUMNS, ORIGINS, Field, Kind, Manifest, Zone
from rulewright.dsl.model.types import (
    LARGEST_NUMBER,
    NUMBER,
    TEXT,
    UNKNOWN,
    YES_NO,
    ListOf,
    Thing,
    Type,
    WordType,
    is_set_only_in_play,
)
from rulewright.dsl.reading.shape import Schema

MOST_COMPONENTS = 20_000
CARD_ID: Schema = {
    "type": "string",
    "pattern": "^[a-z][a-z0-9]*([-_][a-z0-9]+)*$",
    "description": "an id in small letters, digits and hyphens, such as `iron-sword`",
}


def card_schema(kind: Kind, manifest: Manifest) -> Schema:
    """The schema of one card of the kind. Parts are under `$defs`, as they may hold other parts."""
    parts = {part.name: _fields_schema(part, manifest) for part in manifest.kinds.values() if part.part}
    schema = _fields_schema(kind, manifest)
    schema["properties"] |= {
        "id": CARD_ID,
        "copies": {"type": "integer", "minimum": 0, "maximum": MOST_COMPONENTS},
        "origin": {"enum": list(ORIGINS)},
    }
    if (decks := manifest.decks) and decks.columns and decks.kind == kind.name:
        counts = dict.fromkeys(decks.columns, schema["properties"]["copies"])
        schema["properties"][DECK_COLUMNS] = {
            "type": "object",
            "additionalProperties": False,
            "properties": counts,
        }
    if not manifest.board_of(kind.name):
        schema["properties"]["starts_in"] = {"enum": [*starting_zones(kind, manifest), "box"]}
    return {**schema, "required": ["id", *schema["required"]], "$defs": parts}


def starting_zones(kind: Kind, manifest: Manifest) -> dict[str, Zone]:
    """Of a shared zone and a player's with one name, the shared one is meant."""
    zones = (zone for holder in ("player", "game") for zone in manifest.kinds[holder].zones.values())
    return {zone.name: zone for zone in zones if zone.holds == kind.name or zone.holds not in manifest.kinds}


def value_schema(type_: Type, manifest: Manifest) -> Schema:
    match type_:
        case ListOf(item):
            return {"type": "array", "items": value_schema(item, manifest)}
        case WordType(members):
            return {"enum": [*members, "none"]}
        case Thing(kind) if manifest.kinds[kind].part:
            return {"$ref": f"#/$defs/{kind}"}
        case _ if type_ == NUMBER:
            return {"type": "integer", "minimum": -LARGEST_NUMBER, "maximum": LARGEST_NUMBER}
        case _ if type_ == YES_NO:
            return {"type": "boolean"}
        case _ if type_ == TEXT:
            return {"type": ["string", "number", "boolean"]}
        case _:
            return {} if type_ == UNKNOWN else {"type": "string"}


def _fields_schema(kind: Kind, manifest: Manifest) -> Schema:
    given = [field for field in kind.fields.values() if not field.per and not is_set_only_in_play(field.type)]
    return {
        "type": ["object", "string"] if kind.written else "object",
        "additionalProperties": False,
        "properties": {field.name: value_schema(field.type, manifest) for field in given},
        "required": [field.name for field in given if is_required(field)],
    }


def is_required(field: Field) -> bool:
    has_blank = field.is_writing or field.type in (YES_NO, UNKNOWN) or isinstance(field.type, ListOf)
    return not (field.default or has_blank or field.per or is_set_only_in_play(field.type))
