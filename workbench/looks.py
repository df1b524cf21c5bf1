"""Chooses colours and icons from the game's `table` section, for the browser and for print."""

from collections.abc import Iterable, Mapping

from rulewright.dsl.model.manifest import COLOURS, ScreenLayout


class Looks:
    """Each method takes the names that a thing goes by, the most particular first, and may find nothing."""

    def __init__(self, table: ScreenLayout) -> None:
        self._colours, self._icons = {name: name for name in COLOURS} | table.colours, table.icons

    def colour(self, *names: str) -> str:
        """One of COLOURS, or a code."""
        return _first(self._colours, names)

    def icon(self, *names: str) -> str:
        return _first(self._icons, names)


def name_of_value(field: str, value: object) -> str:
    """How the `table` section names a value: by its word, by its field, or by its field and number."""
    return value if isinstance(value, str) else field if value is True else f"{field} {value}"


def traits(fields: Iterable[tuple[str, object]]) -> list[str]:
    """The words and cards that fields hold, and the names of those that are yes."""
    return [name_of_value(name, value) for name, value in fields if isinstance(value, str) or value is True]


def _first(looks: Mapping[str, str], names: Iterable[str]) -> str:
    return next(filter(None, map(looks.get, names)), "")
