"""Ids for rows that have none typed. They come from names in any script, whatever the order of the rows."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from zlib import crc32

from rulewright.dsl.model.manifest import SEAT_ID
from rulewright.dsl.reading.sheets.headings import as_name


def romanised(text: str) -> str:
    """As `as_name`, but `Меч` is `mech` and `火球` is `huo_qiu`. Symbols count only where they are all there is."""
    if text.isascii():
        return as_name(text)
    from anyascii import anyascii

    def spelt(character: str) -> str:
        if as_name(character) or unicodedata.category(character)[0] not in "LMN":
            return character
        is_word = unicodedata.name(character, "").startswith("CJK")
        return f" {anyascii(character)} " if is_word else anyascii(character)

    return as_name("".join(map(spelt, unicodedata.normalize("NFC", text)))) or as_name(anyascii(text))


def as_id(text: str, kind: str) -> str:
    """Empty if the text has nothing that an id can hold."""
    id_ = romanised(text)
    return (f"{kind}_{id_}" if id_[:1].isdigit() or SEAT_ID.fullmatch(id_) else id_).replace("_", "-")


def spelling(name: str) -> str:
    """Equal for names that differ only in case and spacing."""
    return "-".join(unicodedata.normalize("NFC", name).casefold().split())


def ids_of_names(names: Iterable[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """From kinds and names, to ids by kind and spelling. Names that would share an id get marks of their own."""
    stems = {(kind, spelling(name)): as_id(name, kind) for kind, name in names}
    sharers = defaultdict(set)
    for (_, spelt), stem in stems.items():
        sharers[stem].add(spelt)
    return {
        (kind, spelt): stem
        if stem and (stem == spelt or len(sharers[stem]) == 1)
        else f"{stem or as_id(kind, '')}-{crc32(spelt.encode(errors='replace')) % 16**5:05x}"
        for (kind, spelt), stem in stems.items()
    }


def numbered(stems: list[str], typed: Iterable[str]) -> list[str]:
    """A stem that is taken gets the next number that no other row has a claim to."""
    uses = Counter(set(typed))
    taken, ids = {*uses, *stems}, []
    for stem in stems:
        uses[stem] += 1
        while uses[stem] > 1 and f"{stem}-{uses[stem]}" in taken:
            uses[stem] += 1
        ids.append(f"{stem}-{uses[stem]}" if uses[stem] > 1 else stem)
    return ids
