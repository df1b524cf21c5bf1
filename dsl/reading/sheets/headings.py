"""What the names of sheets and columns stand for."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from rulewright.dsl.model.manifest import DECK_COLUMNS, Kind, Manifest
from rulewright.dsl.model.types import NUMBER, ListOf, Thing, Type

# Fields, and places in lists that count from 1: `("tests", 2, "reward")`.
Path = tuple[str | int, ...]

DEEPEST_HEADING = 40
PLURALS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"), ("dice", "die"))
# Without spaces or punctuation, so that `CardID` and `card id` are one.
USUAL_HEADINGS = {
    heading: key
    for key, headings in {
        "id": "id cardid",
        "name": "name cardname title cardtitle nom nombre nome naam nazwa titre titel kartenname название имя"
        " наименование 名称 名稱 名字 卡名 名前 カード名 이름",
        "text": "text cardtext rulestext description texte texto текст описание 描述 テキスト",
        "copies": "copies quantity qty count cardcount duplication duplicates quantite anzahl cantidad quantidade"
        " quantita aantal количество колво 数量 數量 张数 張數 枚数 수량",
        "origin": "origin",
        "starts_in": "startsin",
    }.items()
    for heading in headings.split()
}
HOW_MANY = re.compile(
    "(?:#|no|nr|num|number|amount|qty|quantity|count|howmany)(?:of)?(?:cards|copies|(?:cards|copies)?(?:in|per)(?:the)?deck)"
    "|(?:card|deck)(?:qty|quantity|copies)|(?:copies|cards)(?:in|per)deck|#(?:of)?(?:qty|quantity|count)"
)
REMARKS = ("note", "notes", "comment", "comments")


def as_name(text: str) -> str:
    """`Coût (Or)` is `cout_or`. Letters with no form in a to z are dropped."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return "_".join(re.findall("[a-z0-9]+", re.sub("['’]", "", bare)))


def usual_meaning(heading: str) -> str | None:
    """What a heading stands for in any game. One that is set aside can only count copies, as `# of cards` does."""
    letters = as_name(heading).replace("_", "")
    usual = USUAL_HEADINGS.get(letters) or USUAL_HEADINGS.get(
        "".join(filter(str.isalnum, heading.casefold()))
    )
    if HOW_MANY.fullmatch("#" * heading.startswith("#") + letters) or letters == "ofcopies":
        return "copies"
    return None if is_set_aside(heading) and usual != "copies" else usual


def singulars(text: str) -> list[str]:
    return [text.removesuffix(plural) + singular for plural, singular in PLURALS if text.endswith(plural)]


def is_set_aside(name: str) -> bool:
    return name.startswith(("#", "_"))


def counts_something(heading: str) -> bool:
    """In `# of dice`, the sign is likely the word "number"."""
    return bool(re.match("# *of ", heading, re.IGNORECASE))


def kind_named(text: str, kinds: Iterable[Kind]) -> Kind | None:
    by_name = {as_name(kind.name): kind for kind in kinds}
    return next((by_name[form] for form in singulars(as_name(text)) if form in by_name), None)


def path_of(heading: str, kind: Kind, manifest: Manifest) -> Path | None:
    """Where a column's cells go in a card. The path is empty for a column to skip, and None for an unknown one."""
    stated = manifest.spreadsheets.columns.get(heading.casefold())
    if stated and stated.text == "none":
        return ()
    name = as_name(stated.text if stated else heading)
    usual = usual_meaning(stated.text if stated else heading)
    if is_set_aside(heading) and not stated and usual != "copies":
        return ()
    if (decks := manifest.decks) and decks.kind == kind.name:
        for deck in decks.columns:
            if re.fullmatch(f"(in_)?(deck_)?{deck}(_deck)?", name):
                return DECK_COLUMNS, deck
    if path := next(_paths(_words(name)[:DEEPEST_HEADING], kind, manifest), None):
        return path
    return (usual,) if usual else () if name in REMARKS else None


def type_at(path: Path, kind: Kind, manifest: Manifest) -> Type:
    if path[0] == DECK_COLUMNS and DECK_COLUMNS not in kind.fields:
        return NUMBER
    type_: Type = Thing(kind.name)
    for step in path:
        if isinstance(type_, ListOf):
            type_ = type_.item
        elif isinstance(type_, Thing):
            type_ = manifest.kinds[type_.kind].fields[str(step)].type
    return type_


def part_kind(type_: Type, manifest: Manifest) -> Kind | None:
    kind = manifest.kinds.get(type_.kind) if isinstance(type_, Thing) else None
    return kind if kind and kind.part else None


def _words(name: str) -> list[str]:
    return re.findall("[a-z]+|[0-9]+", name)


def _paths(words: list[str], kind: Kind, manifest: Manifest) -> Iterator[Path]:
    """The field with the longest name comes first."""
    for size in range(len(words), 0, -1):
        given, rest = "".join(words[:size]), words[size:]
        for name, field in kind.fields.items():
            joined, type_ = name.replace("_", ""), field.type
            if isinstance(type_, ListOf) and rest and rest[0].isdecimal() and given in singulars(joined):
                yield from _inside((name, int(rest[0][:9])), type_.item, rest[1:], manifest)
            elif given == joined:
                yield from _inside((name,), type_, rest, manifest)


def _inside(path: Path, type_: Type, rest: list[str], manifest: Manifest) -> Iterator[Path]:
    if not rest:
        yield path
    elif part := part_kind(type_, manifest):
        yield from ((*path, *inner) for inner in _paths(rest, part, manifest))
