"""Gathers the declarations of all rules files, and lets house rules replace and remove them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from rulewright.dsl.diagnostics import Faults, Note, suggest
from rulewright.dsl.source import Span
from rulewright.dsl.syntax import Node, declarations_in, parse

LEADING_NAMES = re.compile(r"(?:replace +)?(\w+)(?: +(\w+))?")
COMMENT_ABOVE = re.compile(r"(?:^#.*\n)+\Z", re.MULTILINE)


@dataclass(frozen=True)
class Declaration:
    node: Node
    note: str

    @property
    def name(self) -> Span:
        span: Span = self.node.parts[0].span
        return span


@dataclass
class Declarations:
    """By sort, then name. `broken` names failed to parse: using one of them is no further mistake."""

    sorts: dict[str, dict[str, Declaration]] = field(default_factory=dict)
    broken: set[str] = field(default_factory=set)
    # What house rules replaced or removed. Advice and actions that leant on it may now be left over.
    amended: dict[tuple[str, str], Span] = field(default_factory=dict)
    replaced: list[Declaration] = field(default_factory=list)
    cards_amended: set[str] = field(default_factory=set)

    def of(self, sort: str) -> dict[str, Declaration]:
        return self.sorts.setdefault("event" if sort == "phase" else sort, {})


def gather_declarations(base: Iterable[Span], overlays: Iterable[Span], faults: Faults) -> Declarations:
    gathered = Declarations()
    amendments = []
    for in_house_rule, texts in ((False, base), (True, overlays)):
        for span in (span for text in texts for span in declarations_in(text)):
            node = parse(span, "declaration", faults)
            if node is None:
                names = LEADING_NAMES.match(span.text.strip())
                gathered.broken.update(filter(None, names.groups() if names else ()))
            elif node.kind == "declaration" and not node.parts[0]:
                _add(gathered, Declaration(node.parts[1], _comment_above(span)), in_house_rule, faults)
            elif in_house_rule:
                amendments.append((node, _comment_above(span)))
            else:
                message = "Only a house rule can replace or remove a rule."
                faults.add("misplaced", node.parts[0].span, message, "Edit the rule itself.")
    for node, note in amendments:
        _amend(gathered, node, note, faults)
    return gathered


def _comment_above(span: Span) -> str:
    found = COMMENT_ABOVE.search(span.passage.text[max(0, span.start - 1000) : span.start])
    return " ".join(line.lstrip("# ") for line in found[0].splitlines()) if found else ""


def _name(node: Node) -> str:
    of_choice = node.kind == "advice" and node.parts[1]
    return f"{node.parts[0].text}.{node.parts[1].text}" if of_choice else str(node.parts[0].text)


def _add(gathered: Declarations, declaration: Declaration, in_house_rule: bool, faults: Faults) -> None:
    name = _name(declaration.node)
    earlier = gathered.of(declaration.node.kind).setdefault(name, declaration)
    if earlier is not declaration:
        replace = f"To use this one in its place, write `replace {declaration.node.kind} {name}`."
        faults.repeated(
            declaration.name, earlier.name, name, replace if in_house_rule else "Rename one of them."
        )


def _amend(gathered: Declarations, node: Node, note: str, faults: Faults) -> None:
    if node.kind == "removal":
        sort, name, span, replacement = node.parts[0].text, node.parts[1].text, node.parts[1].span, None
    else:
        replacement = Declaration(node.parts[1], note)
        sort, name, span = replacement.node.kind, _name(replacement.node), replacement.name
    known = gathered.of(sort)
    first = gathered.amended.setdefault(("event" if sort == "phase" else sort, name), span)
    if first is not span:
        message = f"Two house rules both change `{name}`."
        faults.add("clash", span, message, "Play with only one of them.", Note(first, "The other one:"))
    elif name not in known:
        if name not in gathered.broken:
            faults.add("unknown-name", span, f"The game has no {sort} called `{name}`.", suggest(name, known))
    else:
        gathered.replaced.append(known.pop(name))
        known |= {name: replacement} if replacement else {}
