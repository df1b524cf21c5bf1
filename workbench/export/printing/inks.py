"""The shades that colours have on paper."""

from rulewright.dsl.model.manifest import Manifest
from rulewright.workbench.looks import Looks

INKS = {
    "red": "#b93a32",
    "orange": "#c96a1b",
    "yellow": "#e3b72f",
    "green": "#2f7d4b",
    "teal": "#1f7a80",
    "blue": "#2f62a8",
    "purple": "#71479e",
    "pink": "#cf5c8f",
    "brown": "#7d5637",
    "grey": "#69707a",
    "black": "#26282e",
    "white": "#e9e6dd",
}
FOR_KINDS = ("teal", "brown", "blue", "orange", "grey", "green", "purple", "red")


def ink(colour: str) -> str:
    return INKS.get(colour, colour)


def ink_of_kind(manifest: Manifest, kind: str) -> str:
    """Nothing is printed without a colour, so kinds that have none take turns."""
    turn = list(manifest.components).index(kind)
    return ink(Looks(manifest.table).colour(kind) or FOR_KINDS[turn % len(FOR_KINDS)])


def inks_of_words(manifest: Manifest) -> dict[str, str]:
    """The game's words that name colours, which a card's text prints in those colours."""
    words = {word for type_ in manifest.types.values() for word in type_.members}
    return {word: ink(Looks(manifest.table).colour(word)) for word in INKS if word in words}
