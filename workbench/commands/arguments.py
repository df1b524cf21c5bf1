"""The arguments and options that commands share."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from rulewright.dsl import CallError
from rulewright.dsl.model.manifest import DECK_SUFFIX, deck_option
from rulewright.dsl.reading.settings import card_settings, is_same_deck
from rulewright.workbench.games import find_game

WANTS_JSON = "rulewright.json"


def wants_json(context: click.Context) -> bool:
    return bool(context.meta.get(WANTS_JSON))


def _note_format(context: click.Context, _: click.Parameter, name: str) -> bool:
    context.meta[WANTS_JSON] = name == "json"
    return name == "json"


def _folder(_context: click.Context, _: click.Parameter, name: str) -> Path:
    return find_game(name)


def named_values(_context: click.Context, _: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    values: dict[str, str] = {}
    for text in given:
        if "=" not in text:
            raise click.BadParameter(f"`{text}` should be written as NAME=VALUE.")
        name, value = map(str.strip, text.split("=", 1))
        if values.setdefault(name, value) != value:
            raise click.BadParameter(f"`{name}` is set to both `{values[name]}` and `{value}`. Keep one.")
    return values


game_argument = click.argument("folder", metavar="GAME", callback=_folder)
with_option = click.option(
    "--with",
    "house_rules",
    multiple=True,
    metavar="HOUSE_RULE",
    help="Add a house rule, by name or path. Repeatable.",
)
_values_option = click.option(
    "--set",
    "given_settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=named_values,
    help="Change an option, or a card's field with CARD.FIELD=VALUE. Repeatable.",
)

_deck_option = click.option(
    "--deck",
    "decks",
    multiple=True,
    metavar="DECK[,DECK...]",
    help="Give the seats deck lists, in order, each by name or path. The rest get one at random. Repeatable.",
)


def values_option(command: Callable[..., None]) -> Callable[..., None]:
    """`--set` and `--deck`, for a command that takes `--with`. A deck is an option, and its file a house rule."""

    @wraps(command)
    def with_decks(decks: tuple[str, ...], **given: Any) -> None:
        # A comparison gives them to both of its versions.
        rules, settings = (
            ("base_with", "base_set") if "base_set" in given else ("house_rules", "given_settings")
        )
        listed = (
            deck.strip() for text in decks for deck in ([text] if os.path.isfile(text) else text.split(","))
        )
        for seat, deck in enumerate(listed, 1):
            if deck.lower().endswith(DECK_SUFFIX):
                if not os.path.isfile(path := Path(deck)):
                    raise CallError(f"There is no file called `{deck}`.")
                is_own = any((game / "decks").resolve() in path.resolve().parents for game in _games(given))
                given[rules], deck = (*given[rules], *[deck] * (not is_own)), path.stem
            if not is_same_deck(other := given[settings].setdefault(deck_option(seat), deck), deck):
                raise CallError(
                    f"Seat {seat} is given two decks: `{deck}` by --deck, and `{other}` by "
                    f"{'--base-set' if settings == 'base_set' else '--set'} {deck_option(seat)}. Keep one."
                )
        command(**given)

    return _values_option(_deck_option(with_decks))


def _games(given: dict[str, Any]) -> list[Path]:
    """Those that a command was given. `check` takes several `names`, and `play` may have no `game`."""
    if "folder" in given:
        return [given["folder"]]
    return [find_game(name) for name in given.get("names", [given.get("game")]) if name]


def set_option(command: Callable[..., None]) -> Callable[..., None]:
    """`--set`, for a command that takes `--with`. Cards' fields reach it as one more house rule."""

    @wraps(command)
    def with_card_settings(**given: Any) -> None:
        house_rules = (*given["house_rules"], *card_settings(given["given_settings"]))
        command(**given | {"house_rules": house_rules})

    return values_option(with_card_settings)


players_option = click.option(
    "--players", type=int, metavar="N", help="How many play. The default is the most allowed."
)
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**63 - 1), metavar="S", help="Fix the luck, to repeat a run."
)
format_option = click.option(
    "--format",
    "as_json",
    type=click.Choice(["text", "json"]),
    default="text",
    callback=_note_format,
    help="How to print.",
)
