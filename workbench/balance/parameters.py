"""Reads what `tune` is to vary, and what it is to aim at."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.dsl import CallError, CheckedGame
from rulewright.dsl.diagnostics import suggest
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.types import LARGEST_NUMBER, NUMBER, YES_NO, Type, WordType
from rulewright.workbench.balance.setups import Version
from rulewright.workbench.console.spelling import spelled

NUMBERS = re.compile(r"(-?[0-9]{1,9}) *(?:\.\.|to|-) *(-?[0-9]{1,9})(?: *by *([1-9][0-9]{0,8}))?")
TARGET = re.compile(r"(.*?)[ =]+([-+]?[0-9]{1,12}(?:\.[0-9]+)?) *(%|points?|)")


@dataclass(frozen=True)
class Parameter:
    """An option or a card's field. `present` is its value before tuning."""

    name: str
    values: range | Sequence[str]
    present: str
    card: Card | None

    @property
    def field(self) -> str:
        return self.name.rpartition(".")[2]


@dataclass(frozen=True)
class Target:
    figure: str
    value: float
    unit: str


def read_parameters(texts: Sequence[str], version: Version) -> list[Parameter]:
    parameters = [_parameter(text, version) for text in texts]
    names = [parameter.name for parameter in parameters]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise CallError(f"`{repeated[0]}` is varied twice.")
    for parameter in parameters:
        # The ends of a range vouch for all between them. This finds a bad value before any game is played.
        for value in (
            {parameter.values[0], parameter.values[-1]}
            if isinstance(parameter.values, range)
            else parameter.values
        ):
            version.with_values({parameter.name: str(value)})
    return parameters


def _parameter(text: str, version: Version) -> Parameter:
    name, _, written = (part.strip() for part in text.partition("="))
    options, card, bounds = version.checked.manifest.options, None, None
    if "." in name:
        card, field = _card_field(name, version.checked)
        name, value = f"{card.id}.{field}", card.copies if field == "copies" else card.values[field]
        type_ = NUMBER if field == "copies" else card.kind.fields[field].type
        plain = value.id if isinstance(value, Card) else value
        present = spelled(plain) if plain is None or isinstance(plain, int | str) else ""
    elif option := options.get(name):
        type_, present = option.field.type, spelled(version.settings.get(name, option.default))
        if LARGEST_NUMBER not in (-option.least, option.most):
            bounds = range(option.least, option.most + 1)
    else:
        hint = suggest(name, options) or "For a card's field, write CARD.FIELD."
        raise CallError(f"There is no option called `{name}`. {hint}")
    return Parameter(
        name, _listed(name, written) if written else bounds or _all_of(name, type_), present, card
    )


def _card_field(name: str, game: CheckedGame) -> tuple[Card, str]:
    id_, _, field = name.partition(".")
    cards = game.catalogue.cards
    if not (card := cards.get(id_) or cards.get(id_.replace("_", "-"))):
        raise CallError(f"There is no card called `{id_}`. {suggest(id_, cards)}".strip())
    if field not in (fields := [*card.values, "copies"]):
        raise CallError(f"`{id_}` has no field called `{field}`. {suggest(field, fields)}".strip())
    return card, field


def _listed(name: str, written: str) -> range | list[str]:
    values: range | list[str]
    if found := NUMBERS.fullmatch(written):
        values = range(int(found[1]), int(found[2]) + 1, int(found[3] or 1))
    else:
        values = list(dict.fromkeys(filter(None, map(str.strip, written.split(",")))))
    if not values:
        raise CallError(f"`{name}={written}` has no values. Write a range from low to high, such as 4..7.")
    return values


def _all_of(name: str, type_: Type) -> list[str]:
    if isinstance(type_, WordType):
        return list(type_.members)
    if type_ == YES_NO:
        return ["no", "yes"]
    raise CallError(f"Say which values to try, as in `{name}=4..7` or `{name}=2,4,8`.")


def read_target(text: str) -> Target:
    if not (found := TARGET.fullmatch(text.strip())) or not found[1]:
        raise CallError(
            f"`{text}` is not a target. Write a figure and its value, such as `p1=50%` or `decisions=40`."
        )
    return Target(found[1], float(found[2]), found[3])
