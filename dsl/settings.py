"""Values for a game's options."""

from collections.abc import Mapping

from rulewright.dsl.diagnostics import either, suggest
from rulewright.dsl.files import CallError
from rulewright.dsl.model import Manifest, Option, Setting
from rulewright.dsl.source import SourceFile
from rulewright.dsl.types import LARGEST_NUMBER, YES_NO, Words
from rulewright.dsl.yaml_tree import Entry, scalar

SWITCHES = {"on": True, "off": False}


def setting_fault(option: Option, value: object) -> str:
    """Why the option cannot have this value, or nothing if it can."""
    name, type_ = option.field.name, option.field.type
    if isinstance(type_, Words):
        return "" if value in type_.members else f"`{name}` should be {either(type_.members)}."
    if type_ == YES_NO:
        return "" if isinstance(value, bool) else f"`{name}` should be yes or no."
    if not isinstance(value, int) or isinstance(value, bool):
        return f"`{name}` should be a whole number."
    if option.least <= value <= option.most:
        return ""
    if LARGEST_NUMBER in (-option.least, option.most):
        bound = f"least {option.least:,}" if value < option.least else f"most {option.most:,}"
        return f"`{name}` should be at {bound}."
    return f"`{name}` should be from {option.least:,} to {option.most:,}."


def as_setting(option: Option, entry: Entry) -> Setting:
    text = entry.text.lower()
    value: Setting = text if isinstance(option.field.type, Words) else SWITCHES.get(text, entry.data)
    return value


def read_setting(manifest: Manifest, name: str, text: str) -> Setting:
    """A value as it is typed on a command line."""
    return as_setting(_option(manifest, name), scalar(SourceFile("", text).whole()))


def with_defaults(manifest: Manifest, given: Mapping[str, Setting]) -> dict[str, Setting]:
    """Every option's value. Raises a CallError if one of those given is not allowed."""
    for name, value in given.items():
        if fault := setting_fault(_option(manifest, name), value):
            raise CallError(fault)
    return {name: option.default for name, option in manifest.options.items()} | dict(given)


def _option(manifest: Manifest, name: str) -> Option:
    if name not in manifest.options:
        raise CallError(f"There is no option called `{name}`. {suggest(name, manifest.options)}".strip())
    return manifest.options[name]
