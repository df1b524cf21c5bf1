"""Names, counts and lists as they read in a sentence."""

from collections.abc import Iterable, Sequence

# A label that ends so names a moment or a place, and 0 is none.
LEADING_TO_A_MOMENT = (" at", " in")


def spaced(name: str) -> str:
    return name.replace("_", " ")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def counted_cards(copies: Sequence[int]) -> str:
    """`24 cards of 9 designs`, from how many copies each design has."""
    cards = counted(sum(copies), "card")
    return cards if all(count == 1 for count in copies) else f"{cards} of {counted(len(copies), 'design')}"


def times(count: int, label: str) -> str:
    return label if count == 1 else f"{count} × {label}"


def in_a_row(items: Iterable[str], word: str = "and") -> str:
    """`a, b and c`, of at least one item."""
    *most, last = items
    return f"{', '.join(most)} {word} {last}" if most else last


def as_call(name: str, arguments: Iterable[str]) -> str:
    """`heal(player, amount)`, or the bare name."""
    return f"{name}({', '.join(arguments)})".removesuffix("()")
