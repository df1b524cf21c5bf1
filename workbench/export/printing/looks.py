"""Chooses colours and icons for print from the game's `table` section."""

from collections.abc import Iterable

from rulewright.dsl.model.manifest import Manifest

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


class Looks:
    """Each method takes the names that a thing goes by, the most particular first."""

    def __init__(self, manifest: Manifest) -> None:
        self.table = manifest.table
        words = {word for type_ in manifest.types.values() for word in type_.members}
        self.colour_words = {word: ink(self.table.colours.get(word, word)) for word in INKS if word in words}
        self.kinds = [name for name, kind in manifest.kinds.items() if kind.is_component]

    def colour(self, names: Iterable[str]) -> str:
        found = (self.table.colours.get(name) or self.colour_words.get(name) for name in names)
        return ink(next(filter(None, found), ""))

    def icon(self, names: Iterable[str]) -> str:
        return next(filter(None, map(self.table.icons.get, names)), "")

    def colour_of_kind(self, kind: str) -> str:
        return self.colour([kind]) or ink(FOR_KINDS[self.kinds.index(kind) % len(FOR_KINDS)])
