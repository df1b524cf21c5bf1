"""Fills the slots of a phrase, so that its words agree."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rulewright.dsl.model.manifest import QUOTED_FIELD
from rulewright.dsl.model.tree import (
    Call,
    Constant,
    Expression,
    Routine,
    Variable,
)
from rulewright.dsl.model.types import NUMBER, WordType
from rulewright.dsl.source import Span
from rulewright.dsl.wording import english
from rulewright.dsl.wording.english import YOU, Clause, Noun, joined
from rulewright.dsl.wording.mentions import Mentions
from rulewright.dsl.wording.phrasebook import (
    OPPOSED,
    BeyondWords,
    doer,
    is_statement,
    quoted_names,
)


@dataclass(frozen=True)
class Amount:
    """`text` can stand before a noun, unless the amount `is_worked_out`. It is given for `each` of something."""

    text: str
    each: str = ""
    is_worked_out: bool = False

    def of(self, noun: str) -> str:
        if self.is_worked_out:
            return f"{noun} equal to {self.text}" if noun else self.text
        if self.text == "that much" and english.is_plural(noun):
            return f"that many {noun}"
        if self.text == "1" and english.is_plural(noun):
            return english.one(english.singular(noun))
        return joined(self.text, english.singular(noun) if self.text.lstrip("+-") == "1" else noun)

    def signed(self, sign: str = "+") -> "Amount":
        if self.text.startswith("-"):
            return replace(self, text=("-" if sign == "+" else "+") + self.text[1:])
        return replace(self, text=sign + self.text) if self.text[:1].isdigit() else self


Filling = Expression | Amount | Noun | None


def as_regards(parameter: Variable, noun: Noun) -> str:
    return f"{'against' if parameter.name in OPPOSED else 'for'} {noun.text}"


class Filler(Mentions, ABC):
    @abstractmethod
    def thing(self, expression: Expression) -> Noun: ...

    @abstractmethod
    def amount(self, expression: Expression) -> Amount: ...

    def noun(self, filling: Filling) -> Noun:
        if isinstance(filling, Amount):
            return Noun(joined(filling.text, filling.each))
        return filling if isinstance(filling, Noun) else self.thing(filling) if filling else Noun("")

    def said(self, routine: Routine, phrase: str | None, call: Call) -> Clause:
        if phrase is None:
            raise BeyondWords(call.span, routine.name)
        given = {p.name: argument for p, argument in zip(routine.parameters, call.arguments, strict=True)}
        subject = doer(routine, phrase)
        return self.spoken(phrase, given, call.span, subject.name if subject else "")

    def spoken(self, phrase: str, given: Mapping[str, Filling], span: Span, subject: str = "") -> Clause:
        """An order or a statement, with its slots filled. An order is for the `subject`, if there is one."""
        if is_statement(phrase):
            subject, phrase = quoted_names(phrase)[0], phrase.partition(" ")[2]
            verb, _, rest = phrase.partition(" ")
            phrase = joined(english.base_form(verb), rest)
        if subject and subject not in given:
            raise BeyondWords(span)
        who = self.noun(given[subject]) if subject else None
        text, each = self.filled(
            phrase if who in (None, YOU) else re.sub(r"\byour\b", "their", phrase), given, span
        )
        verb, _, rest = text.partition(" ")
        return Clause(who, verb, joined(rest, each))

    def filled(self, phrase: str, given: Mapping[str, Filling], span: Span) -> tuple[str, str]:
        """The phrase, and the `for each` of its amount, which goes at the end."""
        text, *pieces = QUOTED_FIELD.split(phrase)
        amounts: list[tuple[int, Amount]] = []
        for slot, following in zip(pieces[::2], pieces[1::2], strict=True):
            name, _, member = slot.strip("+ ").partition(".")
            if name not in given:
                raise BeyondWords(span)
            filling = given[name]
            if not isinstance(filling, Amount | Noun | None) and filling.type == NUMBER:
                filling = self.amount(filling)
            if isinstance(filling, Amount):
                amounts.append((len(text), filling.signed() if slot.startswith("+") else filling))
                text += following
            elif filling is None or (member and not self._is_printed(filling)):
                text = re.sub(rf"\b({'|'.join(english.PREPOSITIONS)}) $", "", text) + following.lstrip("/")
            elif member and not isinstance(filling, Noun):
                text += self._printed_on(self._card(filling), member, span) + following
            else:
                is_counted = bool(amounts) and text[amounts[-1][0] :] == " "
                text = self._with_noun(text, filling, following, span, is_counted)
        for start, amount in reversed(amounts):
            counted, rest = english.split_at_preposition(text[start:])
            is_before_noun = counted.startswith(" ")
            words = amount.of(" ".join(counted.split())) if is_before_noun else amount.of("") + counted
            text = text[:start] + words + rest
        text = re.sub(r"\ba (\S+)", lambda found: english.one(found[1]), " ".join(text.split()))
        return text, joined(*(amount.each for _, amount in amounts))

    def _with_noun(
        self, text: str, filling: Expression | Noun, following: str, span: Span, is_counted: bool
    ) -> str:
        noun = self.noun(filling)
        if following.startswith("'s "):
            return text + noun.possessive + following[2:]
        is_adjective = english.split_at_preposition(following)[0].strip()[:1].isalpha()
        is_word = not isinstance(filling, Noun) and isinstance(filling.type, WordType)
        if (
            is_adjective
            and is_word
            and not (isinstance(filling, Noun) or isinstance(self.printed(filling), Constant))
        ):
            raise BeyondWords(span)
        if is_word and is_counted and noun.text.partition(" ")[0] in english.DETERMINERS:
            return f"{text}of {noun.text}{following}"
        # As in `a {card.rank} {card}`, where the phrase has an article of its own.
        has_article = re.search(r"\ban? ([^a-z ]\S* )*$", text)
        return text + (re.sub("^an? ", "", noun.text) if has_article else noun.text) + following

    def value_of(self, value: Routine, phrase: str, given: Mapping[Variable, Filling], span: Span) -> str:
        """Of the arguments that the phrase leaves out, the first owns it, and it is `for` the others."""
        left = {p: self.noun(a) for p, a in given.items() if a and p.name not in quoted_names(phrase)}
        text = joined(*self.filled(phrase, {p.name: a for p, a in given.items()}, span))
        if "{" not in phrase and phrase.partition(" ")[0] not in english.DETERMINERS:
            owner = left.pop(value.parameters[0], None) if value.has_subject else None
            text = owner.own(text) if owner else f"the {text}"
        return joined(text, *(as_regards(parameter, noun) for parameter, noun in left.items()))
