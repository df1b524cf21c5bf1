"""Checks located YAML against a JSON Schema, in a designer's words."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry, Resource

from rulewright.dsl.diagnostics import Faults, either, suggest
from rulewright.dsl.source import Span
from rulewright.dsl.yaml_tree import Entry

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
def _registry() -> Registry[Any]:
    names = [path.name for path in files("rulewright.schemas").iterdir() if path.name.endswith(".json")]
    resources = [Resource.from_contents(bundled_schema(name.split(".")[0])) for name in names]
    return Registry[Any]().with_resources(zip(names, resources, strict=True))


def has_shape(entry: Entry, schema: Schema, faults: Faults) -> bool:
    """Reports every way in which the entry departs from the schema."""
    errors = list(Draft202012Validator(schema, registry=_registry()).iter_errors(entry.data))
    mistyped = {tuple(error.absolute_path) for error in errors if error.validator == "type"}
    for error in errors:
        if error.validator == "type" or tuple(error.absolute_path) not in mistyped:
            _report(error, *_follow(entry, error), faults)
    return not errors


def _follow(entry: Entry, error: ValidationError) -> tuple[Entry, Span | None]:
    """The entry at fault, and the key that it stands under."""
    key = None
    for step in error.absolute_path:
        key = None if isinstance(step, int) else entry.keys[step]
        entry = entry.items[step] if isinstance(step, int) else entry[step]
    return entry, key


def _report(error: ValidationError, entry: Entry, key: Span | None, faults: Faults) -> None:
    schema: Any = error.schema
    wanted: Any = error.validator_value
    subject = f"`{key.text}`" if key else "This"
    span = key if key and (entry.data is None or entry.values) else entry.span
    if "propertyNames" in error.absolute_schema_path:
        subject, span = "This", entry.keys[str(error.instance)]
    known = schema.get("properties", {})
    match error.validator:
        case "additionalProperties":
            for name in entry.values.keys() - known.keys():
                if entry.text.startswith("{") and entry[name].data is None:
                    message = "Inside `{...}`, a comma starts another field."
                    faults.add(
                        "yaml", entry.keys[name], message, "Put the text that holds the comma in quotes."
                    )
                else:
                    faults.unknown(entry.keys[name], "field", known)
        case "required":
            # A misspelt field is one mistake, and is reported as unknown.
            meant = {suggest(name, known) for name in entry.values if name not in known}
            for name in wanted:
                if name not in entry.values and f"Did you mean `{name}`?" not in meant:
                    hint = _missing_hint(name, known.get(name, {}))
                    faults.add("missing-field", span, f"{subject} needs `{name}`.", hint)
        case "type":
            names = [
                JSON_TYPES[n] for n in ([wanted] if isinstance(wanted, str) else wanted) if n in JSON_TYPES
            ]
            textual = "string" in wanted
            expected = "text" if "number" in wanted else " or ".join(names)
            found = " but is empty" if entry.data is None else ""
            faults.add("shape", span, f"{subject} should be {expected}{found}.", _type_hint(entry, textual))
        case "enum":
            choices = [choice for choice in wanted if isinstance(choice, str)]
            faults.add("shape", span, f"{subject} cannot be `{entry.text}`.", suggest(entry.text, choices))
        case "const":
            hint = "A file in a newer format needs a newer Rulewright."
            faults.add("shape", span, f"{subject} should be {either([wanted])}.", hint)
        case "pattern":
            faults.add("shape", span, f"{subject} should be {schema['description']}.")
        case "minimum" | "maximum":
            bound = "least" if error.validator == "minimum" else "most"
            faults.add("shape", span, f"{subject} should be at {bound} {wanted:,}.")
        case "minItems" | "minProperties":
            faults.add("shape", span, f"{subject} cannot be empty.")
        case "uniqueItems":
            faults.add("duplicate", span, f"{subject} lists something twice.")
        case _:
            faults.add(
                "shape", span, f"{subject} should be {schema.get('description', 'written another way')}."
            )


def _missing_hint(name: str, schema: Schema) -> str:
    if schema.get("$ref", "").startswith("#/$defs/"):
        schema = bundled_schema("game")["$defs"].get(schema["$ref"].split("/")[-1], {})
    choices = f", with {either(schema['enum'])}" if "enum" in schema else ""
    return f"Add a line `{name}: ...`{choices}."


def _type_hint(entry: Entry, textual: bool) -> str:
    if textual and entry.text[:1] in ("{", "["):
        return f'Text that starts with a bracket needs quotes: "{entry.text}"'
    if textual and entry.values:
        return "If this is text with a `:` in it, put it in quotes, or after `|` on a line of its own."
    return ""
