"""Values for a game's options, and for single fields of its cards."""

import json
import re
import shlex
from collections.abc import Mapping

from rulewright.dsl.diagnostics import CallError, either, suggest
from rulewright.dsl.model.manifest import ANY_DECK, DECK_SUFFIX, Manifest, Option, Setting
from rulewright.dsl.model.types import LARGEST_NUMBER, YES_NO, WordType
from rulewright.dsl.reading.deck_plan import deck_name
from rulewright.dsl.reading.files import UnsavedRule
from rulewright.dsl.reading.yaml_tree import scalar
from rulewright.dsl.source import Entry, SourceFile

SWITCHES = {"on": True, "off": False}
# The house rule that holds the cards' fields given on a command line is named by those arguments,
# so its name starts with this. It overrides all others.
SET_RULE = "--set"
PLAIN_VALUE = re.compile(r"[-+]?\w[\w -]*|\[.*\]")


def setting_fault(option: Option, value: object) -> str:
    """Why the option cannot have this value, or nothing if it can."""
    name, type_ = option.field.name, option.field.type
    if isinstance(type_, WordType):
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
    value: Setting = text if isinstance(option.field.type, WordType) else SWITCHES.get(text, entry.data)
    return value


def read_setting(manifest: Manifest, name: str, text: str) -> Setting:
    """A value as it is typed on a command line."""
    option = _option(manifest, name)
    if not (manifest.decks and manifest.is_deck(name)):
        return as_setting(option, scalar(SourceFile("", text).whole()))
    if setting_fault(option, deck := deck_name(text)):
        hint = suggest(deck, [ANY_DECK, *manifest.decks.names])
        if not hint.endswith("?"):
            hint += f" Put commas between decks. A list's file ends in `{DECK_SUFFIX}`."
        raise CallError(f"There is no deck called `{text}`. {hint.strip()}")
    return deck


def is_same_deck(one: str, other: str) -> bool:
    return deck_name(one) == deck_name(other)


def with_defaults(manifest: Manifest, given: Mapping[str, Setting]) -> dict[str, Setting]:
    """Every option's value. Raises a CallError if one of those given is not allowed."""
    for name, value in given.items():
        if fault := setting_fault(_option(manifest, name), value):
            raise CallError(fault)
    return {name: option.default for name, option in manifest.options.items()} | dict(given)


def card_settings(given: Mapping[str, str]) -> tuple[UnsavedRule, ...]:
    """Those that are written `card.field`, as a house rule, so that they are checked and saved like any other."""
    changes = {name: text for name, text in given.items() if "." in name}
    if not changes:
        return ()
    rule = UnsavedRule(shlex.join(word for pair in changes.items() for word in (SET_RULE, "=".join(pair))))
    rule.shown_as = SET_RULE
    title = ", ".join(f"{name}={text}" for name, text in changes.items())
    rule.text = f"name: {_as_yaml(title)}\n{as_house_rule(changes)}"
    return (rule,)


def as_house_rule(given: Mapping[str, str]) -> str:
    """The `set` and `change` of a house rule that gives these options and cards' fields their values."""
    options, cards = "", dict[str, str]()
    for name, text in given.items():
        card, dot, field = name.partition(".")
        if dot:
            cards[card] = cards.get(card, "") + f"    {_as_yaml(field)}: {_as_yaml(text)}\n"
        else:
            options += f"  {name}: {_as_yaml(text)}\n"
    changes = "".join(f"  {_as_yaml(card)}:\n{fields}" for card, fields in cards.items())
    return "".join(f"{key}:\n{lines}" for key, lines in (("set", options), ("change", changes)) if lines)


def _as_yaml(text: str) -> str:
    return text if PLAIN_VALUE.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def _option(manifest: Manifest, name: str) -> Option:
    if name not in manifest.options and (seat := re.fullmatch("deck_([0-9]+)", name)):
        raise CallError(
            f"There is no seat {seat[1]} to take a deck."
            if manifest.decks
            else "This game has no deck lists."
        )
    if name not in manifest.options:
        raise CallError(f"There is no option called `{name}`. {suggest(name, manifest.options)}".strip())
    return manifest.options[name]


def for_any_deck(manifest: Manifest, given: Mapping[str, Setting] | None) -> dict[str, Setting]:
    """Without the seats' decks. One bot learns them all, by playing with decks that are drawn at random."""
    return {name: value for name, value in (given or {}).items() if not manifest.is_deck(name)}
