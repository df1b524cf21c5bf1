"""The names that could stand at a place in a file. Completion lists them, and hover and definition pick one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files

from rulewright.dsl.model.built_ins import (
    BUILT_IN_FUNCTIONS,
    BUILT_IN_NAMES,
    COMPONENT_MEMBERS,
    ON_BOARDS,
    PLAYER_MEMBERS,
)
from rulewright.dsl.model.manifest import Kind
from rulewright.dsl.model.types import PLAYER, UNKNOWN, written
from rulewright.dsl.source import Span
from rulewright.workbench.describe.terms import Term
from rulewright.workbench.language_server.surroundings import PATH, Surroundings

# After these words, only these sorts of name make sense.
SORTS_AFTER = {
    r"before|after|instead of|next|forbid|can|performs|performing|costs|includes|per|replace (event|phase)": (
        "event",
        "phase",
    ),
    r"modify|replace value": ("value",),
    r"during": ("window",),
    r"every": ("kind", "type"),
    r"(remove|replace) rule": ("rule",),
    r"(remove|replace) action": ("action",),
}
IN_STEPS = ("value", "event", "phase", "effect", "option", "referee", "card")
GRAMMAR = (files("rulewright.dsl.syntax") / "grammar.lark").read_text("utf-8")
KEYWORDS = sorted({*re.findall(r'"([a-z]{2,})"', GRAMMAR), "starts", "ends", "leaves", "next"})
HOLDER = re.compile(rf"(?:(?<![\w.])({PATH.pattern}))?\.$")


@dataclass(frozen=True)
class Meaning:
    name: str
    sort: str
    headline: str = ""
    note: str = ""
    source: str = ""
    # A span in the game, or a line and column in the present file.
    place: Span | tuple[int, int] | None = None


def offered(before: str, here: Surroundings, terms: list[Term]) -> list[Meaning]:
    """`before` is the line up to the start of the name. The nearest meaning of a name comes first."""
    kinds = here.game.manifest.kinds
    if holder := HOLDER.search(before):
        type_ = here.type_of(holder[1] or "")
        others = [kind for kind in kinds.values() if kind.name != "game" and type_ == UNKNOWN]
        return [member for kind in here.kinds_of(type_) or others for member in _members(kind, terms)]
    for words, sorts in SORTS_AFTER.items():
        if re.search(rf"\b({words}) +$", before):
            return _of_sorts(sorts, terms)
    functions = (*BUILT_IN_FUNCTIONS, *(ON_BOARDS if here.game.manifest.boards else ()))
    return [
        *(
            Meaning(
                name,
                "name",
                name if local.type == UNKNOWN else f"{name}: {written(local.type)}",
                place=local.place,
            )
            for name, local in here.names.items()
        ),
        *(_members(here.kind, terms) if here.kind and here.in_card_text else ()),
        *_members(kinds["game"], terms),
        *_of_sorts(IN_STEPS, terms),
        *(_meaning(term, word, "word") for term in terms for word in _words_of(term)),
        *(Meaning(name, "built-in", f"{name}: {written(type_)}") for name, type_ in BUILT_IN_NAMES.items()),
        *(
            Meaning(name, "built-in")
            for name in (*sorted(functions), "box", "start_player", "drop_out", "rejoin")
        ),
        *(Meaning(word, "keyword") for word in KEYWORDS),
    ]


def meanings_of(name: str, before: str, here: Surroundings, terms: list[Term]) -> list[Meaning]:
    """Several only where the text does not tell which is meant."""
    name = name.replace("-", "_")
    if here.in_rules:
        near = [meaning for meaning in offered(before, here, terms) if meaning.name == name]
        if before.endswith("."):
            return near
    else:
        near = (
            [meaning for meaning in _members(here.kind, terms) if meaning.name == name] if here.kind else []
        )
    if near and near[0].sort != "keyword":
        return near[:1] if near[0].headline else []
    every = (term for term in terms if term.sort != "house rule")
    return [_meaning(t) for t in every if name in (t.name.replace("-", "_"), *t.aliases) and not near]


def _meaning(term: Term, name: str = "", sort: str = "") -> Meaning:
    name = name or term.name.replace("-", "_")
    return Meaning(name, sort or term.sort, f"{term.sort} {term.headline}", term.note, term.source, term.span)


def _words_of(term: Term) -> tuple[str, ...]:
    """A type's words, or an option's choices."""
    words = term.facts.get("words") or term.facts.get("choices")
    return words if isinstance(words, tuple) else ()


def _of_sorts(sorts: Iterable[str], terms: list[Term]) -> list[Meaning]:
    return [_meaning(t) for sort in sorts for t in terms if t.sort == sort]


def _members(kind: Kind, terms: list[Term]) -> Iterator[Meaning]:
    for term in terms:
        if term.sort in ("field", "zone") and term.facts.get("kind", term.facts.get("per")) == kind.name:
            yield _meaning(term, term.aliases[0])
    if kind.name != "game":
        given = {"owner": PLAYER} | (PLAYER_MEMBERS if kind.name == "player" else {})
        given |= {n: t for n, t in COMPONENT_MEMBERS.items() if kind.is_component and n not in kind.fields}
        yield from (Meaning(name, "field", f"{name}: {written(type_)}") for name, type_ in given.items())
