"""Gathers the declarations of all rules files, and lets house rules replace and remove them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache

from rulewright.dsl.diagnostics import Diagnostic, Faults, Note, closest, read_once, suggest
from rulewright.dsl.source import SourceFile, Span
from rulewright.dsl.syntax.grammar import DECLARATION_WORDS
from rulewright.dsl.syntax.parsing import Node, declarations_in, parse

# What text that cannot be parsed seems to declare, and the windows that it may open.
DECLARED_NAMES = re.compile(
    rf"(?:\A\s*(?:replace +)?(?:\w+ +)?|\b(?:{'|'.join(DECLARATION_WORDS)}|during) +)(\w+(?:[- ]\w+(?=[:(]))?)"
)
SORTS = tuple(word for word in DECLARATION_WORDS if word != "phase")
OPENING_WORDS = (*DECLARATION_WORDS, "replace", "remove")
COMMENT_ABOVE = re.compile(r"(?:^#.*\n)+\Z", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Declaration:
    node: Node
    note: str

    @property
    def name(self) -> Span:
        first, second = self.node.parts[:2]
        return _dotted(first, second if self.node.kind == "advice" else None)

    @property
    def key(self) -> str:
        """Its name as it is looked up."""
        return _name(self.name)


# A stretch of text, its tree unless it is at fault, and what it declares unless it is a removal.
Parsed = tuple[Span, Node | None, Declaration | None]


@dataclass
class Declarations:
    """By sort, then name. `broken` names failed to parse: using one of them is no further mistake."""

    sorts: dict[str, dict[str, Declaration]] = field(default_factory=lambda: {sort: {} for sort in SORTS})
    broken: set[str] = field(default_factory=set)
    # What house rules replaced or removed. Advice and actions that leant on it may now be left over.
    amended: dict[tuple[str, str], Span] = field(default_factory=dict)
    cards_amended: set[str] = field(default_factory=set)
    estimates: list[Span] = field(default_factory=list)

    def of(self, sort: str) -> dict[str, Declaration]:
        return self.sorts["event" if sort == "phase" else sort]

    def is_stale(self, advice: Declaration) -> bool:
        """Whether a house rule, other than the advice's own, changed the rule or card that it is about."""
        about = advice.node.parts[0].text
        changes = (span for (sort, name), span in self.amended.items() if name == about and sort != "advice")
        return about in self.cards_amended or any(span.file is not advice.name.file for span in changes)


def gather_declarations(base: Iterable[SourceFile], overlays: Iterable[Span], faults: Faults) -> Declarations:
    plain, found = _of_the_game(tuple(base))
    faults.found += found
    gathered = Declarations({sort: dict(named) for sort, named in plain.sorts.items()}, set(plain.broken))
    gathered.estimates += plain.estimates
    for node, replacement in _gather(overlays, True, gathered, faults):
        _amend(gathered, node, replacement, faults)
    return gathered


@lru_cache(maxsize=4)
def _of_the_game(files: tuple[SourceFile, ...]) -> tuple[Declarations, list[Diagnostic]]:
    """Every set of house rules starts from a copy of these."""
    gathered, faults = Declarations(), Faults()
    _gather([file.whole() for file in files], False, gathered, faults)
    return gathered, faults.found


def _gather(
    texts: Iterable[Span], in_house_rule: bool, gathered: Declarations, faults: Faults
) -> list[tuple[Node, Declaration | None]]:
    """Adds what is new, and gives what replaces or removes."""
    amendments = []
    for span, node, declared in (parsed for text in texts for parsed in _read(text, faults)):
        if node is None:
            gathered.broken.update(re.sub("[- ]", "_", name) for name in DECLARED_NAMES.findall(span.text))
        elif (declared.node.kind if declared else node.parts[0].text) == "estimate":
            gathered.estimates.append(declared.name if declared else node.parts[1].span)
        elif declared and not node.parts[0]:
            _add(gathered, declared, in_house_rule, faults)
        elif in_house_rule:
            amendments.append((node, declared))
        else:
            message = "Only a house rule can replace or remove a rule."
            faults.add("misplaced", node.parts[0].span, message, "Edit the rule itself.")
    return amendments


def _read(text: Span, faults: Faults) -> list[Parsed]:
    """A file holds just one text of rules, and gives the same objects to every game that it is part of."""
    return read_once(text.file, "declarations", lambda own: list(_parsed(text, own)), faults)


def _parsed(text: Span, faults: Faults) -> Iterator[Parsed]:
    after_error = False
    for span in declarations_in(text):
        first_word = re.split(r"\W", span.text.lstrip(), maxsplit=1)[0]
        # Lines that have lost their indent belong to the error above them.
        if not after_error or get_close_matches(first_word, OPENING_WORDS, cutoff=0.7):
            node = parse(span, "declaration", faults)
            after_error = node is None
            declares = node and node.kind == "declaration"
            yield span, node, Declaration(node.parts[1], _comment_above(span)) if node and declares else None


def _comment_above(span: Span) -> str:
    found = COMMENT_ABOVE.search(span.passage.text[max(0, span.start - 1000) : span.start])
    return " ".join(line.lstrip("#").strip() for line in found[0].splitlines()) if found else ""


def _dotted(first: Node, second: Node | None) -> Span:
    return Span(first.span.passage, first.span.start, (second or first).span.end)


def _name(span: Span) -> str:
    return "".join(span.text.split())


def _add(gathered: Declarations, declaration: Declaration, in_house_rule: bool, faults: Faults) -> None:
    name = declaration.key
    earlier = gathered.of(declaration.node.kind).setdefault(name, declaration)
    if earlier is not declaration:
        hint = f"To use this one in its place, write `replace {declaration.node.kind} {name}`."
        faults.repeated(
            declaration.name, earlier.name, name, hint if in_house_rule else "Rename one of them."
        )


def _amend(gathered: Declarations, node: Node, replacement: Declaration | None, faults: Faults) -> None:
    if replacement:
        sort, span = replacement.node.kind, replacement.name
    else:
        sort, span = node.parts[0].text, _dotted(*node.parts[1:])
    known, name = gathered.of(sort), _name(span)
    first = gathered.amended.setdefault(("event" if sort == "phase" else sort, name), span)
    if first is span and name in known:
        del known[name]
        known |= {name: replacement} if replacement else {}
    elif first is span and name not in gathered.broken:
        others = [declared[name].node.kind for declared in gathered.sorts.values() if name in declared]
        verb = "replace" if replacement else "remove"
        hint = f"Did you mean `{verb} {others[0]} {name}`?" if others else suggest(name, known)
        near = known.get(closest(name, known))
        notes = [Note(near.name, "The game has this one:")] if near and not others else []
        faults.add("unknown-name", span, f"The game has no {sort} called `{name}`.", hint, *notes)
    elif first is not span and (replacement or name in known):
        message = f"Two house rules both change `{name}`."
        faults.add("clash", span, message, "Play with only one of them.", Note(first, "The other one:"))
