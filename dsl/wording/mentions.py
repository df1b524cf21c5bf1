"""What each name in a card's rules stands for, and how it is spoken of the first time and after."""

from dataclasses import dataclass, replace

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.model.tree import Constant, Expression, FieldOf, Local, Operation, Routine, Variable
from rulewright.dsl.model.types import NUMBER, PLAYER, ListOf, Thing, Type, WordType
from rulewright.dsl.model.walking import uncast, walk
from rulewright.dsl.phrases import in_a_row, spaced
from rulewright.dsl.source import Span
from rulewright.dsl.wording import english
from rulewright.dsl.wording.english import YOU, Noun
from rulewright.dsl.wording.groups import ALL, Group
from rulewright.dsl.wording.phrasebook import (
    BeyondWords,
    Phrasebook,
)


@dataclass(eq=False)
class Mention:
    """What a name stands for. It is brought in as `first`, if it has not been yet, and is then `that` noun."""

    first: Noun | None
    noun: str
    type: Type
    later: Noun | None = None
    count: int = 0


def is_own(expression: Expression | None, name: str) -> bool:
    """Whether it is `me` or `this`, which no other name can be called."""
    return isinstance(node := expression and uncast(expression), Local) and node.variable.name == name


def names_in(node: object) -> list[Variable]:
    return [part.variable for part in walk(node) if isinstance(part, Local)]


def is_name(expression: Expression | None, variable: Variable) -> bool:
    return isinstance(node := expression and uncast(expression), Local) and node.variable is variable


def without_not(test: Expression) -> tuple[Expression, bool]:
    """The test within any `not`, and whether that must hold."""
    if isinstance(test, Operation) and test.name == BuiltIn.NOT:
        inner, holds = without_not(test.operands[0])
        return inner, not holds
    return test, True


class Mentions:
    """Speaks for one card. It remembers what it has mentioned, so ask for words in the order that they are read."""

    def __init__(self, book: Phrasebook, card: Card) -> None:
        self.game, self.card, self.book = book.game, card, book
        self.names: dict[Variable, Mention | Expression] = {}
        self.latest: object = None
        # The name of the phrase for each.
        self.answers: dict[Variable, str] = {}
        self._brought_in: list[Mention] = []
        self._quoted: dict[Field, Mention] = {}

    def meant(self, expression: Expression) -> Expression:
        """What it comes to, through any names for it and any checks of its kind."""
        match node := uncast(expression):
            case Local() if (meaning := self.names.get(node.variable)) and not isinstance(meaning, Mention):
                return self.meant(meaning)
            case Operation(name=BuiltIn.IF, operands=(Operation(name=BuiltIn.IS_KIND), first, _)):
                return self.meant(first)
        return node

    def noun_for(self, type_: Type) -> str:
        match type_:
            case Thing(is_mixed=True):
                return "target"
            case Thing(name) | WordType(name=name) if name:
                return english.singular(self.book.word(name))
            case ListOf(item):
                return self.noun_for(item)
        return "number" if type_ == NUMBER else "choice"

    def introduce(self, variable: Variable, group: Group, quantity: str) -> Mention:
        noun = self.noun_for(variable.type) if group.others else group.noun
        mention = self.names[variable] = Mention(group.some(quantity), noun, variable.type)
        if isinstance(variable.type, ListOf) or quantity == ALL:
            mention.later = Noun("them", is_plural=True)
        return mention

    def mentioned(self, mention: Mention, name: str = "") -> Noun:
        noun = self._next_mention(mention, name)
        return replace(noun, theirs=(f"that {mention.noun}'s",)) if mention.type == PLAYER else noun

    def _next_mention(self, mention: Mention, name: str) -> Noun:
        mention.count += 1
        was_latest = self.latest is mention
        if isinstance(mention.type, Thing) and mention.type != PLAYER:
            self.latest = mention
        if mention.first and mention.count == 1:
            self._brought_in.append(mention)
            return replace(mention.first, about=mention if not mention.first.is_plural else None)
        if mention.later:
            return mention.later
        alike = [other for other in self._brought_in if other.noun == mention.noun]
        if mention in alike[:2] and len(alike) == 2:
            return Noun(f"the {'second' if alike.index(mention) else 'first'} {mention.noun}", about=mention)
        if len(alike) > 1 and name:
            return Noun(f"the {spaced(name)}", about=mention)
        return Noun("it" if was_latest else f"that {mention.noun}", about=mention)

    def answered(self, event: Routine, answer: Variable) -> None:
        """Only a phrase can say what an event's yes or no means."""
        self.answers[answer] = name = f"{event.name}.answer"
        noun = Noun(next(iter(self.book.given(name)), "the result"))
        self.names[answer] = Mention(None, "result", answer.type, noun)

    def start_afresh(self) -> None:
        """Each of a card's effects is read by itself."""
        self.latest, self._brought_in = None, []

    def _named(self, node: Local) -> Noun:
        if is_own(node, "me"):
            return YOU
        if is_own(node, "this"):
            was_latest, self.latest = self.latest == "this", "this"
            owning = "" if was_latest else f"this {self.noun_for(Thing(self.card.kind.name))}'s"
            return Noun("it" if was_latest else "this", about="this", owning=owning)
        if not isinstance(mention := self.names.get(node.variable), Mention):
            raise BeyondWords(node.span)
        return self.mentioned(mention, node.variable.name)

    def _constant(self, value: object) -> str:
        match value:
            case Card():
                return value.name if value.copies == 1 else english.one(value.name)
            case str():
                return self.book.word(value)
            case tuple():
                return in_a_row(map(self._constant, value)) if value else ""
        return "nothing" if value is None else str(value)

    def printed(self, expression: Expression) -> Expression:
        """A field of this card or of a named one, if it never changes, as the constant that it is."""
        node = self.meant(expression)
        if isinstance(node, FieldOf) and node.holder and node.field not in self.game.assigned:
            card = self._card(node.holder)
            if card and isinstance(value := card.values.get(node.field.name), int | str | Card):
                return Constant(node.type, node.span, value)
        return node

    def _card(self, expression: Expression) -> Card | None:
        node = self.printed(expression)
        if isinstance(node, Constant) and isinstance(node.value, Card):
            return node.value
        return self.card if is_own(node, "this") else None

    def _printed_on(self, card: Card | None, name: str, span: Span) -> str:
        field = card.kind.fields.get(name) if card else None
        if not (card and field) or field.is_writing:
            raise BeyondWords(span)
        return self._constant(card.values.get(name))

    def _is_printed(self, filling: Expression | Noun) -> bool:
        return not isinstance(filling, Noun) and self._card(filling) is not None

    @property
    def _is_for_two(self) -> bool:
        return list(self.game.manifest.player_counts) == [2]
