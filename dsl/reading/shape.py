"""Checks located YAML against a JSON Schema, in a designer's words."""

import json
import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NoReturn

import jsonschema_rs

from rulewright.dsl.diagnostics import Faults, closest, either, suggest
from rulewright.dsl.reading.yaml_errors import as_block
from rulewright.dsl.reading.yaml_tree import mapping, sequence, standing_for
from rulewright.dsl.source import Cell, Entry, Span

if TYPE_CHECKING:
    from jsonschema import ValidationError

Schema = dict[str, Any]

JSON_TYPES = {
    "integer": "a whole number",
    "boolean": "yes or no",
    "string": "text",
    "array": "a list",
    "object": "fields written as `name: value`",
}


@cache
def bundled_schema(name: str) -> Schema:
    schema: Schema = json.loads((files("rulewright.schemas") / f"{name}.schema.json").read_text("utf-8"))
    return schema


@cache
def _bundled_schemas() -> list[tuple[str, Schema]]:
    names = [path.name for path in files("rulewright.schemas").iterdir() if path.name.endswith(".json")]
    return [(name, bundled_schema(name.split(".")[0])) for name in names]


def quick_test(schema: Schema) -> Callable[[object], bool]:
    """Says only yes or no, but far sooner than the validator that can say why not."""
    return _compiled(json.dumps(schema))


@lru_cache(maxsize=256)
def _compiled(schema: str) -> Callable[[object], bool]:
    registry = jsonschema_rs.Registry(
        [(f"json-schema:///{name}", other) for name, other in _bundled_schemas()]
    )
    validator = jsonschema_rs.Draft202012Validator(
        json.loads(schema), registry=registry, retriever=_no_fetching
    )

    def accepts(data: object) -> bool:
        try:
            return validator.is_valid(data)
        except ValueError:  # It has no form for some text that YAML's escapes can make.
            return False

    return accepts


def _no_fetching(uri: str) -> NoReturn:
    raise LookupError(f"{uri} is not a bundled schema.")


def has_shape(entry: Entry, schema: Schema, faults: Faults) -> bool:
    """Reports every way in which the entry departs from the schema."""
    if quick_test(schema)(entry.data):
        return True
    errors = _errors(entry, schema)
    mistyped = {tuple(error.absolute_path) for error in errors if error.validator == "type"}
    for error in errors:
        if error.validator == "type" or tuple(error.absolute_path) not in mistyped:
            _report(error, *_follow(entry, error), faults)
    return not errors


def as_meant(entry: Entry, schema: Schema) -> Entry | None:
    """The entry with its unknown keys put right, if they are all that is wrong and nothing rests on a guess.

    A misspelt key is respelt. Any other is dropped only if it is a remark at the top level, such as `author`.
    """
    unknown = (error for error in _errors(entry, schema) if error.validator == "additionalProperties")
    schemas: dict[Entry, Any] = {_follow(entry, error)[0]: error.schema for error in unknown}

    def mended(old: Entry) -> Entry:
        if old.items:
            return sequence(old.span, map(mended, old.items))
        known = schemas[old].get("properties", {}) if old in schemas else old.values
        values, keys = {}, {}
        for name, value in old.values.items():
            meant = name if name in known else closest(name, known)
            if meant and meant != name and meant not in old.values and meant not in values:
                values[meant], keys[meant] = mended(value), standing_for(meant, old.keys[name]).span
            elif meant or old is not entry or value.values or value.items:
                values[name], keys[name] = mended(value), old.keys[name]
        return mapping(old.span, values, keys) if old.values else old

    result = mended(entry)
    return result if quick_test(schema)(result.data) else None


def _errors(entry: Entry, schema: Schema) -> list["ValidationError"]:
    from jsonschema import Draft202012Validator
    from referencing import Registry, Resource

    registry = Registry[Any]().with_resources(
        (name, Resource.from_contents(s)) for name, s in _bundled_schemas()
    )
    return list(Draft202012Validator(schema, registry=registry).iter_errors(entry.data))


def _follow(entry: Entry, error: "ValidationError") -> tuple[Entry, Span | None]:
    """The entry at fault, and the key that it stands under."""
    key = None
    for step in error.absolute_path:
        key = None if isinstance(step, int) else entry.keys[step]
        entry = entry.items[step] if isinstance(step, int) else entry[step]
    return entry, key


def _report(error: "ValidationError", entry: Entry, key: Span | None, faults: Faults) -> None:
    schema: Any = error.schema
    wanted: Any = error.validator_value
    subject = f"`{key.text}`" if key else "This"
    is_block = entry.values or (entry.items and entry.text.startswith("-"))
    is_missing = entry.data is None and not isinstance(entry.span.file, Cell)
    span = key if key and (is_missing or is_block) else entry.span
    if "propertyNames" in error.absolute_schema_path:
        subject, span = "This", entry.keys[str(error.instance)]
    match error.validator:
        case "additionalProperties":
            _unknown_fields(entry, schema, faults)
        case "required":
            _missing_fields(entry, schema, subject, key or next(iter(entry.keys.values()), span), faults)
        case "type":
            found = " but is empty" if entry.data is None else ""
            span = entry.span if entry.text.startswith("{") else span
            message = f"{subject} should be {_expected(schema, entry)}{found}."
            faults.add("shape", span, message, _type_hint(entry, key, schema))
        case "enum":
            choices = [choice for choice in wanted if isinstance(choice, str)]
            found = "is empty" if entry.data is None else f"cannot be `{entry.text}`"
            faults.add("shape", span, f"{subject} {found}.", suggest(entry.text, choices))
        case "const":
            hint = "A file in a newer format needs a newer Rulewright."
            hint = "Write it with no quotes." if entry.text == str(wanted) else hint
            faults.add("shape", span, f"{subject} should be {either([wanted])}.", hint)
        case "pattern":
            hint = _respelt(str(error.instance), wanted)
            faults.add("shape", span, f"{subject} should be {schema['description']}.", hint)
        case "minimum" | "maximum":
            bound = "least" if error.validator == "minimum" else "most"
            faults.add("shape", span, f"{subject} should be at {bound} {wanted:,}.")
        case "minItems" | "minProperties":
            faults.add("shape", span, f"{subject} cannot be empty.")
        case "uniqueItems":
            seen: dict[str, Entry] = {}
            for item in entry.items:
                if (name := repr(item.data)) in seen:
                    faults.repeated(item.span, seen[name].span, item.text, "Keep only one.")
                seen.setdefault(name, item)
        case _:
            faults.add(
                "shape", span, f"{subject} should be {schema.get('description', 'written another way')}."
            )


def _unknown_fields(entry: Entry, schema: Schema, faults: Faults) -> None:
    known = schema.get("properties", {})
    for name in entry.values.keys() - known.keys():
        key = entry.keys[name]
        if entry.text.startswith("{") and entry[name].data is None:
            message = "Inside `{...}`, a comma starts another field."
            faults.add("yaml", key, message, "Put the text that holds the comma in quotes.")
        elif name == "effect" and "copies" in known:
            hint = "In game.yaml, give its kind `active_in`: the zones where its effects apply."
            faults.add("unknown-name", key, "A card of this kind cannot have an `effect`.", hint)
        else:
            faults.unknown(key, "field", known)


def _missing_fields(entry: Entry, schema: Schema, subject: str, span: Span, faults: Faults) -> None:
    known = schema.get("properties", {})
    # A misspelt field is one mistake, and is reported as unknown.
    meant = {closest(name, known) for name in entry.values if name not in known}
    if missing := [name for name in schema["required"] if name not in entry.values and name not in meant]:
        hint = _missing_hint(missing[0], known.get(missing[0], {}))
        if "copies" in known and missing[0] != "id":
            hint += " Or, in game.yaml, give that field a `default`, so that cards can leave it out."
        faults.add("missing-field", span, f"{subject} needs {either(missing, 'and')}.", hint)


def _missing_hint(name: str, schema: Schema) -> str:
    if schema.get("$ref", "").startswith("#/$defs/"):
        schema = bundled_schema("game")["$defs"].get(schema["$ref"].split("/")[-1], {})
    choices = f", with {either(schema['enum'])}" if "enum" in schema else ""
    return f"Add a line `{name}: {schema.get('const', '...')}`{choices}."


def _types(schema: Schema) -> list[str]:
    return [schema["type"]] if isinstance(schema["type"], str) else schema["type"]


def _expected(schema: Schema, entry: Entry) -> str:
    if "pattern" in schema and not isinstance(entry.data, bool):
        return str(schema["description"])
    types = _types(schema)
    return "text" if "number" in types else " or ".join(JSON_TYPES[t] for t in types if t in JSON_TYPES)


def _type_hint(entry: Entry, key: Span | None, schema: Schema) -> str:
    types, text = _types(schema), entry.text.strip()
    required = schema.get("required", [])
    if entry.data is None:
        return "Fill it in, or remove it."
    if "pattern" in schema:
        return (
            f"`{text}` is read as yes or no, so choose another word." if isinstance(entry.data, bool) else ""
        )
    if "string" in types and text[:1] in ("{", "["):
        return f'Text that starts with a bracket needs quotes: "{text}"'
    if "string" in types and (entry.values or entry.items):
        first = (entry.items[0].text if entry.items else text).partition("\n")[0]
        return as_block(key.text, first) if key else "If this is text with a `:` in it, put it in quotes."
    if "array" in types and not entry.values:
        return f"Put it in square brackets: `[{text}]`."
    if "integer" in types and re.fullmatch("[-+−–]?[0-9]+", text):
        return (
            "Write it with no quotes." if text.isascii() else f"Write it with a plain minus: `-{text[1:]}`."
        )
    if "integer" in types and re.fullmatch("[1-9][0-9]{0,2}([.,'’][0-9]{3})+", text):
        return f"If it is in thousands, write `{re.sub('[^0-9]', '', text)}`."
    if required == ["type"] and isinstance(entry.data, int):
        type_ = "yes/no" if isinstance(entry.data, bool) else "number"
        return f"To give it a first value, write `{{type: {type_}, default: {text}}}`."
    if required and not entry.items:
        return f"Did you mean `{'- ' * (key is None)}{required[0]}: {text}`?"
    return ""


def _respelt(text: str, pattern: str) -> str:
    words = re.findall(r"[^\W_]+", text.lower())
    spellings = [joined for sign in "-_" if re.search(pattern, joined := sign.join(words))]
    return f"Did you mean `{spellings[0]}`?" if spellings else ""
