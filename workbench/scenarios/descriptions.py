"""Understands a scenario's names for things: `2 green dice with face 3`, `bribe(guard)`, `p2`."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from typing import Literal

from rulewright.dsl.diagnostics import Faults, suggest
from rulewright.dsl.loading import Content
from rulewright.dsl.model.built_ins import BUILT_IN_NAMES
from rulewright.dsl.model.game import Probe
from rulewright.dsl.model.manifest import Card, Kind, Manifest
from rulewright.dsl.model.types import PLAYER, YES_NO, Thing, Type
from rulewright.dsl.reading.sheets.headings import singulars
from rulewright.dsl.source import Span
from rulewright.workbench.scenarios.script import Description, Pick
from rulewright.workbench.scenarios.splicing import splice, substitute, trimmed

DESCRIPTION = re.compile(
    r"(?:(?P<count>[0-9]{1,5})\s+|an?\s+)?(?P<head>.+?)(?:\s+with\s+(?P<with>.+?))?"
    r"(?:\s+in\s+(?P<in>\S+))?(?:\s+as\s+(?P<as>\S+))?",
    re.DOTALL,
)
CONDITION = re.compile(r"(?:^|\s+and\s+)(?P<field>\S+)(?:\s+(?!and\b)(?P<value>\S+))?")
ACTION_CALL = re.compile(r"(?P<name>\w+)\((?P<arguments>.*)\)")
HYPHENATED = re.compile(r"\b[a-z]\w*(-\w+)+")


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    return "-".join(text.casefold().replace("_", " ").split())


def seats_by_name(manifest: Manifest, players: int) -> dict[str, int]:
    names = [*(f"p{seat}" for seat in range(1, players + 1)), *manifest.referees]
    return {name: seat for seat, name in enumerate(names, 1)}


class Vocabulary:
    """What a game calls its components."""

    def __init__(self, content: Content) -> None:
        self.manifest, self.cards = content.manifest, content.catalogue.cards
        self.kinds = {slug(name): kind for name, kind in self.manifest.components.items()}
        self.by_name: dict[str, list[Card]] = {}
        for card in self.cards.values():
            self.by_name.setdefault(slug(card.name), []).append(card)
        shared = self.manifest.game
        self.taken = {
            *self.manifest.words,
            *shared.fields,
            *shared.zones,
            *BUILT_IN_NAMES,
            *self.manifest.referees,
        }
        self.taken |= {*content.declarations.of("value"), "me", "this", "box", "yes", "no", "none", "any"}
        # Scenarios describe the same few things over and over.
        self.card, self.kind, self.cards_with = cache(self._card), cache(self._kind), cache(self._cards_with)

    def _card(self, text: str) -> Card | None:
        for form in singulars(slug(text)):
            if form in self.cards:
                return self.cards[form]
            if form in self.kinds:
                break
            if len(self.by_name.get(form, ())) == 1:
                return self.by_name[form][0]
        return None

    def _kind(self, text: str) -> tuple[Kind, tuple[str, ...]] | None:
        """The kind that the text ends with, and the words before it."""
        words = text.casefold().split()
        for start in range(len(words)):
            for form in singulars(slug(" ".join(words[start:]))):
                if form in self.kinds:
                    return self.kinds[form], tuple(map(slug, words[:start]))
        return None

    def _cards_with(self, kind: Kind, words: tuple[str, ...]) -> tuple[Card, ...]:
        return tuple(
            card for card in self.cards.values() if card.kind is kind and adjectives(card).issuperset(words)
        )


def adjectives(card: Card) -> set[str]:
    """The named choices and the other cards that are printed on it."""
    return {slug(v.id if isinstance(v, Card) else v) for v in card.held if isinstance(v, str | Card)}


class Describer:
    """Reads the names in one scenario, in order, and keeps its aliases, probes and cards."""

    def __init__(self, vocabulary: Vocabulary, players: int, faults: Faults) -> None:
        self.vocabulary, self.faults = vocabulary, faults
        self.variables: dict[str, Type] = {f"p{seat}": PLAYER for seat in range(1, players + 1)}
        self.probes: list[Probe] = []
        self.named: set[Card] = set()
        self.action_calls: list[Pick] = []

    def probe(
        self,
        span: Span,
        form: Literal["steps", "formula"],
        result: Type | None = None,
        this: Kind | None = None,
    ) -> Probe:
        def as_name(id_: Span) -> str:
            return id_.text.replace("-", "_") if id_.text in self.vocabulary.cards else id_.text

        parameters = self.variables | ({"this": Thing(this.name)} if this else {})
        self.probes.append(Probe(substitute(span, HYPHENATED, as_name), form, parameters, result))
        return self.probes[-1]

    def pick(self, span: Span, *, may_alias: bool = False) -> Pick:
        span = whole = trimmed(span)
        if loose := span.text.partition(" ")[0] == "any":
            span = trimmed(span.part(len("any"), len(span.text)))
        if call := ACTION_CALL.fullmatch(span.text):
            inside = span.part(*call.span("arguments"))
            arguments = [self.pick(inside.part(*part.span())) for part in re.finditer("[^,]+", inside.text)]
            loose = loose or any(argument.loose for argument in arguments)
            self.action_calls.append(Pick(whole, call["name"], loose, None, tuple(arguments)))
            return self.action_calls[-1]
        # On a wide grid, `p2` is a tile as well as a seat. The bare word fits whichever is offered.
        if self.variables.get(span.text) == PLAYER:
            return Pick(whole, span.text, loose, None)
        # What describes no component may yet be a label, which only play can tell.
        return Pick(whole, span.text, loose, self._described(span, may_alias, placing=False, insist=False))

    def description(self, span: Span, *, placing: bool) -> Description | None:
        return self._described(trimmed(span), placing, placing=placing, insist=True)

    def _described(self, span: Span, may_alias: bool, *, placing: bool, insist: bool) -> Description | None:
        found = DESCRIPTION.fullmatch(span.text)
        if not found or self.vocabulary.card(span.text):
            return self._head(span, insist)
        if not (head := self._head(span.part(*found.span("head")), insist)):
            return None
        part = {name: span.part(*found.span(name)) for name in ("with", "in", "as") if found[name]}
        count, kind = int(found["count"] or 1), head.kind
        conditions = self._conditions(part["with"], kind) if "with" in part else []
        tests = [splice(("this.", f.part(0, 1)), f, (" is ", f), value) for f, value in conditions]
        if "in" in part:
            tests.append(splice(("this in ", part["in"].part(0, 1)), part["in"]))
        settings = [splice(("this.", f.part(0, 1)), f, (" = ", f), v) for f, v in conditions if placing]
        return replace(
            head,
            span=span,
            count=count,
            tests=tuple(self.probe(test, "formula", YES_NO, kind) for test in tests),
            settings=tuple(self.probe(setting, "steps", None, kind) for setting in settings),
            alias=self._alias(part["as"], kind, count, may_alias) if "as" in part else "",
        )

    def _head(self, span: Span, insist: bool) -> Description | None:
        vocabulary = self.vocabulary
        if isinstance(type_ := self.variables.get(span.text), Thing) and type_ != PLAYER:
            return Description(span, vocabulary.manifest.kinds[type_.kind], (), known_as=span.text)
        if card := vocabulary.card(span.text):
            self.named.add(card)
            return Description(span, card.kind, (card,))
        if not (found := vocabulary.kind(span.text)):
            if insist:
                known = [*vocabulary.cards, *vocabulary.kinds, *self.variables]
                hint = suggest(slug(span.text), known) or "Write a card's id, or a kind with words before it."
                self.faults.add("unknown-name", span, f"There is no card or kind called `{span.text}`.", hint)
            return None
        kind, words = found
        cards = vocabulary.cards_with(kind, words)
        if not cards and insist:
            usable = set().union(*map(adjectives, vocabulary.cards_with(kind, ())))
            hint = next((suggest(word, usable) for word in words if word not in usable), "")
            self.faults.add("unknown-name", span, f"No {kind.name} fits `{span.text}`.", hint)
        self.named.update(cards if len(cards) == 1 else ())
        return Description(span, kind, cards) if cards else None

    def _conditions(self, span: Span, kind: Kind) -> list[tuple[Span, Span]]:
        found = list(CONDITION.finditer(span.text))
        if "".join(part[0] for part in found) != span.text or not all(part["value"] for part in found):
            hint = "Write `with FIELD VALUE`, and `and FIELD VALUE` for each further field."
            self.faults.add("syntax", span, f"I cannot tell what this says of the {kind.name}.", hint)
            return []
        return [(span.part(*part.span("field")), span.part(*part.span("value"))) for part in found]

    def _alias(self, name: Span, kind: Kind, count: int, allowed: bool) -> str:
        if not allowed:
            self.faults.add("misplaced", name, "An alias can only be made in `given` or `choose`.")
        elif count != 1:
            self.faults.add("shape", name, "An alias names one component.", "List them one by one.")
        elif not re.fullmatch("[a-z][a-z0-9_]*", name.text):
            self.faults.add("shape", name, "An alias is a name in small letters, digits and underscores.")
        elif (
            name.text in (*self.variables, *self.vocabulary.taken) or slug(name.text) in self.vocabulary.cards
        ):
            self.faults.add(
                "duplicate", name, f"`{name.text}` already means something.", "Choose another name."
            )
        else:
            self.variables[name.text] = Thing(kind.name)
            return name.text
        return ""
