"""A game's JSON Schemas as editors need them: in draft 7, and for YAML 1.2, where `yes` is only text."""

import json
from pathlib import PurePath
from typing import Any

from rulewright.dsl.model.manifest import Kind, Manifest
from rulewright.dsl.model.types import written
from rulewright.dsl.reading.card_schema import card_schema
from rulewright.dsl.reading.shape import Schema, bundled_schema
from rulewright.dsl.reading.yaml_tree import TRUTHS
from rulewright.workbench.scenarios.rows import BLANK

SCHEMA_FOLDER = PurePath(".rulewright")
SIGNATURE = "Made by `rulewright schemas`, which will overwrite any changes."
MODELINE = "# yaml-language-server: $schema="
SCHEMA_FOR = {"game.yaml": "game", "cards": "cards", "house-rules": "house-rule", "scenarios": "scenario"}
YES_OR_NO = [True, False, *(form for word in TRUTHS for form in (word, word.title(), word.upper()))]
# In these, the keys are a designer's names and not keywords.
NAMED_SCHEMAS = ("properties", "patternProperties", "$defs")


def schema_files(manifest: Manifest | None) -> dict[PurePath, bytes]:
    """By path in the game's folder. With no manifest, nothing is known of the cards."""
    schemas = {name: bundled_schema(name) for name in SCHEMA_FOR.values() if name != "cards"}
    schemas["cards"] = _cards_schema(manifest) if manifest else {}
    schemas = {name: _in_draft_7(schema) for name, schema in schemas.items()}
    schemas["scenario"] = _with_blanks(schemas["scenario"])
    header = {"$schema": "http://json-schema.org/draft-07/schema#", "$comment": SIGNATURE}
    return {
        SCHEMA_FOLDER / f"{name}.schema.json": (json.dumps(header | schema, indent=2) + "\n").encode()
        for name, schema in schemas.items()
    }


def modeline(path: PurePath) -> str:
    """The comment that names the schema of a file in the game's folder, if it has one."""
    name = SCHEMA_FOR.get(path.parts[0]) if path.suffix.lower() in (".yaml", ".yml") else None
    return f"{MODELINE}{'../' * (len(path.parts) - 1)}{SCHEMA_FOLDER}/{name}.schema.json" if name else ""


def _cards_schema(manifest: Manifest) -> Schema:
    lists, parts = {}, {}
    for kind in manifest.components.values():
        card = _described(card_schema(kind, manifest), kind)
        parts = {name: _described(part, manifest.kinds[name]) for name, part in card.pop("$defs").items()}
        card["properties"]["each"] = {"type": "object", "description": "Makes a card for every combination."}
        # A series takes its id and some of its fields from `each`.
        card |= {"if": {"required": ["each"]}, "else": {"required": card.pop("required")}}
        lists[kind.name] = {"type": ["array", "null"], "items": card}
    return {
        "title": f"Cards of {manifest.name}",
        "type": ["object", "null"],
        "additionalProperties": False,
        "properties": lists,
        "$defs": parts,
    }


def _described(schema: Schema, kind: Kind) -> Schema:
    notes = {name: {"description": field.text or written(field.type)} for name, field in kind.fields.items()}
    return schema | {
        "properties": {name: notes.get(name, {}) | s for name, s in schema["properties"].items()}
    }


def _with_blanks(schema: Schema) -> Schema:
    """`test` checks a scenario once a row has filled its blanks. An editor sees them, as any key or value."""
    blank = {"type": "string", "pattern": f"^{BLANK.pattern}$"}

    def loosened(part: Schema) -> Schema:
        if "properties" not in part:
            return part
        values = {
            name: {"description": value.get("description", ""), "if": blank, "else": loosened(value)}
            for name, value in part["properties"].items()
        }
        keys = part.get("patternProperties", {}) | {BLANK.pattern: {}}
        return part | {"properties": values, "patternProperties": keys}

    parts = schema["$defs"]
    return schema | {"$defs": parts | {name: loosened(parts[name]) for name in ("scenario", "step")}}


def _in_draft_7(schema: Any) -> Any:
    if isinstance(schema, list):
        return list(map(_in_draft_7, schema))
    if not isinstance(schema, dict):
        return schema
    made = {
        key: {name: _in_draft_7(s) for name, s in value.items()}
        if key in NAMED_SCHEMAS
        else _in_draft_7(value)
        for key, value in schema.items()
        if key not in ("$id", "$schema")
    }
    if made.get("type") == "boolean":
        del made["type"]
        made["enum"] = YES_OR_NO
    if "$ref" in made and len(made) > 1:
        # Draft 7 ignores whatever stands beside a reference.
        made["allOf"] = [*made.get("allOf", ()), {"$ref": made.pop("$ref")}]
    return made
