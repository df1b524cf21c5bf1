"""The numbers that a card's text spells out, and whether its rules have the same."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import QUOTED_FIELD, Card
from rulewright.dsl.model.types import NUMBER
from rulewright.dsl.model.walking import walk
from rulewright.dsl.source import Entry, Span

NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMERAL = re.compile(
    rf"(?<!\w)(?<!\d[.,])(?:[0-9]{{1,9}}|{'|'.join(NUMBER_WORDS)})(?!\w|[.,]\d)", re.IGNORECASE
)
# Other ways to say a number.
UNSPELT = {
    1: re.compile(
        r"\b(an?|another|once|each|every|per|first|next|own|only|alone|single|last|top)\b", re.IGNORECASE
    ),
    2: re.compile(
        r"\b(twice|doubles?|doubled|half|halves?|halved|both|pairs?|second|next|even|odd)\b", re.IGNORECASE
    ),
    3: re.compile(r"\b(thrice|triples?|tripled|third)\b", re.IGNORECASE),
}
Numbered = tuple[int, Span]


def numbers_in(text: Span) -> list[Numbered]:
    """Without their signs. What is in braces is worked out, so it keeps up by itself."""
    spelt = QUOTED_FIELD.sub(lambda slot: " " * len(slot[0]), text.text)
    return [
        (
            int(found[0]) if found[0].isdigit() else NUMBER_WORDS.index(found[0].lower()),
            text.part(*found.span()),
        )
        for found in NUMERAL.finditer(spelt)
    ]


def disagreement(
    game: CheckedGame, card: Card, text: Span, rules: list[tree.Writing]
) -> tuple[Span, Numbered] | None:
    """A number in the text that the rules lack, with one in the rules that the text lacks.

    Either alone means little: texts leave numbers out, and tell of numbers that other rules have.
    """
    if not (said := numbers_in(text)):
        return None
    nodes = list(_nodes(part for w in rules for part in (w.steps.body if w.steps else w.hooks)))
    used = list(_numbers(nodes))
    spare = Counter(number for number, _ in said)
    spare.subtract(number for number, _ in used)
    own = {entry.span.passage for entry in card.values.values() if isinstance(entry, Entry)}
    unsaid = [
        (number, span)
        for number, span in used
        if spare[number] < 0
        and number
        and span.passage in own
        and not (number in UNSPELT and UNSPELT[number].search(text.text))
    ]
    if not unsaid or max(spare.values()) <= 0:
        return None
    known = {*_elsewhere(game, card, text.text, nodes)}
    for node in nodes:
        match node:
            # "3 or less" is `< 4`.
            case tree.Operation(
                name=BuiltIn.LESS | BuiltIn.GREATER, operands=(_, tree.Constant(value=int(bound)))
            ):
                known.add(abs(bound + (1 if node.name == BuiltIn.GREATER else -1)))
            case tree.Operation(name=BuiltIn.RANGE, operands=(_, tree.Constant(value=int(top)))):
                unsaid = [
                    (number, span) for number, span in unsaid if span not in (o.span for o in node.operands)
                ]
                known.update(range(min(top, 100)))
    stale = (span for number, span in reversed(said) if spare[number] > 0 and number not in known)
    return (found, unsaid[-1]) if unsaid and (found := next(stale, None)) else None


def _nodes(parts: Iterable[object]) -> Iterator[object]:
    """With those of the effects that they start."""
    for part in parts:
        if isinstance(part, tree.Hook):
            clauses = part.target.clauses if isinstance(part.target, tree.Action) else ()
            tests = [clause for clause in clauses if not isinstance(clause, tree.Can)]
            yield part
            yield from _nodes([*tests, part.condition, part.change, part.body])
        else:
            for node in walk(part):
                yield node
                yield from _nodes(node.hooks if isinstance(node, tree.Until) else ())


def _numbers(nodes: Iterable[object]) -> Iterator[Numbered]:
    """Each as often as it is written. A named effect may use one argument many times."""
    seen = set()
    for node in nodes:
        match node:
            case tree.Constant(value=int(number), span=span) if (
                node.type == NUMBER and span.text[-1:].isdigit()
            ):
                if (span.passage, span.start) not in seen:
                    seen.add((span.passage, span.start))
                    yield abs(number), span
            case tree.Hook(limit=tree.Limit(times=times)) if times > 1:
                yield times, node.span


def _elsewhere(game: CheckedGame, card: Card, text: str, nodes: list[object]) -> Iterator[int]:
    """Numbers that the text may tell of: in the events that it raises, and on the cards that it names."""
    routines = {node.routine for node in nodes if isinstance(node, tree.Call)}
    yield from (number for number, _ in _numbers(_nodes(r.body for r in routines)) if number > 1)
    yield from (
        times for node in nodes if isinstance(node, tree.Until) for _, times in node.endings if times > 1
    )
    lowered = text.lower()
    named = {node.value for node in nodes if isinstance(node, tree.Constant) and isinstance(node.value, Card)}
    named.update(c for c in game.catalogue.cards.values() if f" {c.name.lower()}" in f" {lowered}")
    for other in named - {card}:
        yield from (abs(value) for value in other.values.values() if type(value) is int)
    read = {node.field for node in nodes if isinstance(node, tree.FieldOf)}
    for name, field in card.kind.fields.items():
        if type(value := card.values.get(name)) is int:
            label = re.escape(field.label.lower())
            if field in read or re.search(rf"\b{value} {label}|{label}s? {value}\b", lowered):
                yield abs(value)
