"""The text that a card gets from its rules."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property
from weakref import WeakKeyDictionary, proxy

from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import QUOTED_FIELD, Card, Field
from rulewright.dsl.model.tree import Slot, Template
from rulewright.dsl.model.types import STEPS, TEXT, ListOf
from rulewright.dsl.wording.english import capitalised, finished, sentences
from rulewright.dsl.wording.phrasebook import BeyondWords, Phrasebook

# Players should know that the card does something, even so.
MISSING = "(Its rules have no text yet.)"
# In words. Nobody could follow a longer one.
LONGEST_SENTENCE = 36
TIMES = ("when", "whenever", "on", "at", "after", "before", "if", "while", "once", "each", "as", "during")


class CardTexts:
    """Each is made when it is first asked for, so a game whose cards have their own pays nothing."""

    def __init__(self, game: CheckedGame) -> None:
        self.game = game
        self._texts: dict[Card, Template] = {}
        self._worded: dict[tuple[Card, Field], str | BeyondWords] = {}

    @cached_property
    def book(self) -> Phrasebook:
        return Phrasebook(self.game)

    def template(self, card: Card, field: Field) -> Template | None:
        """The words for a text, steps or effect field. Steps and effects keep what they are `called`."""
        writing = self.game.writings.get((card, field))
        if writing and (field.type == TEXT or writing.wording.pieces):
            return writing.wording
        if field.name != "text":
            return Template((self.english(card, field),)) if writing else None
        if card not in self._texts:
            self._texts[card] = self.text(card)
        return self._texts[card]

    def text(self, card: Card, with_usual: bool = True, apart: Collection[Field] = ()) -> Template:
        """Its own. With none, its kind's `usual` text and then its rules, but for those that are told `apart`."""
        if own := self.game.writings.get((card, card.kind.fields["text"])):
            return own.wording
        usual = self.game.texts.get(card.kind, Template(())) if with_usual else Template(())
        fields = [field for field in self.unspoken(card, with_usual) if field not in apart]
        rules = self.rules(card, fields).pieces
        if not rules:
            return usual
        gap = ". " if _ends_in_list(usual) else " " * bool(usual.pieces)
        return Template((*usual.pieces, gap, *rules))

    def in_halves(self, card: Card) -> tuple[Template, Template]:
        """The text that the designer wrote, for the card or its kind, and the rules that are added after it."""
        own = self.game.writings.get((card, card.kind.fields["text"]))
        written = own.wording if own else self.game.texts.get(card.kind, Template(()))
        return written, self.rules(card, self.unspoken(card))

    def without_match(self, card: Card, field: Field, with_usual: bool = True) -> str:
        """The words for a steps or effect field, or for the rules that a text stands in for, with no formula."""
        fields = self.unspoken(card, with_usual) if field.name == "text" else [field]
        if field.name != "text" and (card, field) not in self.game.writings:
            return ""
        plain = not any(self.game.writings[card, one].wording.slots for one in fields)
        pieces = self.rules(card, fields, as_called=plain, leads=field.name == "text").pieces
        return "".join(piece for piece in pieces if isinstance(piece, str))

    def unspoken(self, card: Card, with_usual: bool = True) -> list[Field]:
        """The steps and effects of a card with no text, but for those that its kind's text or label quotes."""
        kind = card.kind
        if (card, kind.fields["text"]) in self.game.writings:
            return []
        quoted = {
            slot.strip().removeprefix("this.")
            for span in (kind.text if with_usual else None, kind.label)
            for slot in QUOTED_FIELD.findall(span.text if span else "")
        }
        fields = (f for f in kind.fields.values() if f.type != TEXT and f.name not in quoted)
        written = (field for field in fields if (card, field) in self.game.writings)
        # Words that say when a field applies would seem to cover whatever came after it.
        return sorted(written, key=lambda field: (bool(self._lead(field)), field.type != STEPS))

    def rules(
        self, card: Card, fields: Sequence[Field], as_called: bool = True, leads: bool = True
    ) -> Template:
        """Those fields one after another, each with whatever says when it applies."""
        pieces: list[str | Slot] = []
        for field in fields:
            called = self.game.writings[card, field].wording.pieces if as_called else ()
            lead, text = self._lead(field) * leads, "" if called else self.english(card, field)
            if lead.endswith(", ") and not text.startswith(self._proper_nouns):
                text = text[:1].lower() + text[1:]
            if lead.endswith(" this, "):
                text = re.sub(r"^this (?!\S+'s)", "it ", text)
            is_open = called and field is not fields[-1] and not str(called[-1]).endswith(".")
            pieces += filter(None, [" " * bool(pieces), lead, *called, text, "." * bool(is_open)])
        return Template(tuple(pieces))

    @cached_property
    def _proper_nouns(self) -> tuple[str, ...]:
        return ("X ", *(f"{card.name} " for card in self.game.catalogue.cards.values()))

    def _lead(self, field: Field) -> str:
        if given := self.book.of_member(field):
            mark = "," if given[0].lower().partition(" ")[0] in TIMES else ":"
            return f"{capitalised(given[0])}{mark} " if given[0] else ""
        alike = [f for f in self.game.manifest.kinds[field.kind].fields.values() if f.type == field.type]
        is_needed = field.name != "effect" and (field.label.partition(" ")[0] in TIMES or len(alike) > 1)
        return f"{capitalised(field.label)}: " if is_needed else ""

    def english(self, card: Card, field: Field) -> str:
        worded = self.worded(card, field)
        return MISSING if isinstance(worded, BeyondWords) else worded

    def worded(self, card: Card, field: Field) -> str | BeyondWords:
        if (card, field) not in self._worded:
            # Loading these would slow the start of every command, and many games never need them.
            from rulewright.dsl.wording.effects import Effects
            from rulewright.dsl.wording.terms import Terms

            writing, effects = self.game.writings[card, field], Effects(Terms(self.book, card))
            try:
                clauses = effects.writing(writing)
                if any(len(clause.told().split()) > LONGEST_SENTENCE for clause in clauses):
                    raise BeyondWords(writing.steps.span if writing.steps else writing.hooks[0].span)
                self._worded[card, field] = sentences(clauses or [finished("nothing happens")])
            except BeyondWords as beyond:
                self._worded[card, field] = BeyondWords(beyond.span, beyond.name)
        return self._worded[card, field]


def _ends_in_list(template: Template) -> bool:
    last = next(filter(None, reversed(template.pieces)), None)
    return isinstance(last, Slot) and isinstance(last.formula.result, ListOf)


_TEXTS: WeakKeyDictionary[CheckedGame, CardTexts] = WeakKeyDictionary()


def texts_of(game: CheckedGame) -> CardTexts:
    """They are kept as long as the game is, and so must not keep it themselves."""
    if (texts := _TEXTS.get(game)) is None:
        texts = _TEXTS[game] = CardTexts(proxy(game))
    return texts
