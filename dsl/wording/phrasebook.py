"""How a game's own names read: what its `phrases` say, or else what the names suggest."""

import re
from collections.abc import Iterator

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import QUOTED_FIELD, Field, Zone
from rulewright.dsl.model.tree import Assign, FieldOf, Local, Operation, Routine, Say, Slot, Variable
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, ListOf, Thing, WordType
from rulewright.dsl.model.walking import walk
from rulewright.dsl.phrases import spaced
from rulewright.dsl.source import Span
from rulewright.dsl.wording import english
from rulewright.dsl.wording.glossary import VALUE

# A parameter that is named so has the thing done to it.
OPPOSED = ("target", "victim", "defender", "attacker", "opponent")


class BeyondWords(Exception):
    """There is no good English for what is written there. A phrase for `name`, if any, would help."""

    def __init__(self, span: Span, name: str = "") -> None:
        self.span, self.name = span, name


def is_statement(phrase: str) -> bool:
    """It starts with who or what it is about."""
    return bool(re.match(r"\{\w+\} ", phrase))


def quoted_names(phrase: str) -> list[str]:
    return [slot.strip("+ ").partition(".")[0] for slot in QUOTED_FIELD.findall(phrase)]


def doer(routine: Routine, phrase: str) -> Variable | None:
    """The first parameter, if it is a player that the phrase leaves unsaid."""
    first = next(iter(routine.parameters), None)
    is_unsaid = first and first.type == PLAYER and first.name not in quoted_names(phrase)
    return first if is_unsaid and first and (phrase or first.name not in OPPOSED) else None


class Phrasebook:
    def __init__(self, game: CheckedGame) -> None:
        self.game = game
        self._entries = {name.text: entry.items or (entry,) for name, entry in game.manifest.phrases}

    def given(self, name: str) -> list[str]:
        return [" ".join(entry.text.split()) for entry in self._entries.get(name, ())]

    def word(self, name: str) -> str:
        """For a named choice, a kind, a type or a window."""
        return next(iter(self.given(name)), spaced(name))

    def of_member(self, member: Field | Zone) -> list[str]:
        """An event or value that has the same name has first claim to the bare name."""
        kind = member.kind if isinstance(member, Field) else member.per
        is_taken = member.name in self.game.events or member.name in self.game.values
        return self.given(f"{kind}.{member.name}") or ([] if is_taken else self.given(member.name))

    def field(self, field: Field) -> str:
        """A label such as `at` or `facing` suits the table, but is no noun."""
        label = field.label.removeprefix("is ") if field.type == YES_NO else field.label
        is_noun = label not in english.PREPOSITIONS and not (
            isinstance(field.type, Thing) and label.endswith("ing")
        )
        plain = (phrase for phrase in self.of_member(field) if "{" not in phrase)
        return next(plain, label if is_noun else spaced(field.name))

    def zone(self, zone: Zone, sense: str) -> str:
        """Its phrase for `moving` there, for the `place`, for its `holder` or for its `contents`, if it has one."""
        guesses = []
        if english.is_participle(zone.label):
            guesses.append(f"{zone.label} {english.plural(self.word(zone.holds))}")
        elif zone.label.startswith("discard"):
            guesses.append(f"discard {{{zone.holds}}}")
        elif english.is_plural(zone.label) and zone.per in ("game", "player"):
            guesses.append(zone.label)
        return next((phrase for phrase in (*self.of_member(zone), *guesses) if _sense(phrase) == sense), "")

    def event(self, event: Routine, as_order: bool) -> str | None:
        phrases = self.given(event.name) or [*self._guesses(event, as_order)]
        return next((p for p in phrases if is_statement(p) != as_order), next(iter(phrases), None))

    def value(self, value: Routine, as_statement: bool = False) -> str | None:
        """A number's statement, which says how it changes, is never guessed."""
        phrases = self.given(value.name)
        if value.result == YES_NO:
            return next(iter(phrases), None) or _guessed_test(value)
        fitting = (phrase for phrase in phrases if (VALUE in quoted_names(phrase)) == as_statement)
        return next(fitting, None if as_statement else spaced(value.name))

    def _guesses(self, event: Routine, as_order: bool) -> Iterator[str]:
        verb, _, noun = spaced(event.name).partition(" ")
        if as_order and (change := self._as_change(event)):
            yield change
        if (called := _as_written(event)).startswith(f"{verb} "):
            yield called
        if as_order and verb.endswith("ing") and len(verb) > len("bring"):
            return
        has_doer = doer(event, "") is not None
        others = event.parameters[has_doer:]
        things = [p for p in others if isinstance(p.type, Thing | ListOf)]
        words = " ".join(f"{{{p.name}}}" for p in others if isinstance(p.type, WordType))
        amount, *more = [f"{{{p.name}}}" for p in others if p.type == NUMBER] or [""]
        if (
            more
            or len(things) > (1 if has_doer else 2 if as_order else 3)
            or (things and words)
            or _hides_its_meaning(event)
        ):
            return
        if things:
            yield from _about_things(verb, noun, things, f"for {amount}" if amount else "", has_doer)
        elif has_doer and english.base_form(verb) != verb:
            yield english.joined(f"{{{event.parameters[0].name}}}", verb, amount, words, noun)
        else:
            is_bare = noun and not (amount or english.is_plural(noun)) and noun.split()[0] not in _NO_NOUNS
            yield english.joined(verb, amount or "a" * bool(is_bare), words, noun)

    def _as_change(self, event: Routine) -> str:
        """An event that starts by changing its player's field by its amount is read as that change."""
        match event.parameters, next((step for step in event.body if not isinstance(step, Say)), None):
            case (player, amount), Assign(
                target=FieldOf(holder=Local(variable=whose), index=None, field=field),
                operator=BuiltIn.ADD | BuiltIn.SUBTRACT as sign,
                value=Local(variable=by),
            ) if whose is player and by is amount and player.type == PLAYER:
                verb = "gain" if sign == BuiltIn.ADD else "pay" if event.needs else "lose"
                return f"{verb} {{{amount.name}}} {self.field(field)}"
        return ""


_NO_NOUNS = english.PREPOSITIONS | english.DETERMINERS | {"up", "down", "out", "off", "away", "back"}


def _sense(phrase: str) -> str:
    first = phrase.partition(" ")[0]
    if "{" in phrase:
        return "moving"
    return "place" if first in english.PREPOSITIONS else "holder" if first == "the" else "contents"


def _about_things(verb: str, noun: str, things: list[Variable], amount: str, has_doer: bool) -> Iterator[str]:
    first, *others = (f"{{{thing.name}}}" for thing in things)
    objects = " with ".join(others)
    kind = getattr(getattr(things[0].type, "item", things[0].type), "kind", "")
    if english.singular(noun) in (things[0].name, spaced(kind)):
        noun = ""
    if english.base_form(verb) != verb:
        if not has_doer:
            yield english.joined(first, verb, noun, objects, amount)
    elif noun and noun.split()[0] not in _NO_NOUNS:
        if has_doer and isinstance(things[0].type, Thing):
            yield english.joined(verb, noun if english.is_plural(noun) else f"a {noun}", "on", first, amount)
    elif not others:
        yield english.joined(verb, noun, first, amount)
        if not (has_doer or amount or things[0].name in OPPOSED):
            yield english.joined(first, english.with_s(verb), noun)
    elif not amount:
        # With an amount, there is no telling which of them does it to which.
        yield english.joined(first, english.with_s(verb), noun, objects)


def _hides_its_meaning(event: Routine) -> bool:
    """Its number is a code to look something up by, or is for whatever its component points at."""
    numbers = [parameter for parameter in event.parameters if parameter.type == NUMBER]
    for node in walk(event.body) if numbers else ():
        match node:
            case Operation(name=BuiltIn.IS, operands=(FieldOf(), Local(variable=number))) if (
                number in numbers
            ):
                return True
            case Assign(
                target=FieldOf(holder=FieldOf(holder=Local(variable=thing))), value=Local(variable=number)
            ):
                if number in numbers and thing is event.parameters[0] and thing.type != PLAYER:
                    return True
    return False


def _as_written(event: Routine) -> str:
    """What it is `called`, if that quotes nothing but its parameters."""
    pieces = []
    for piece in event.called.pieces if event.called else ():
        if not isinstance(piece, Slot):
            pieces.append(piece)
        elif (name := piece.formula.span.text) in (parameter.name for parameter in event.parameters):
            pieces.append(f"{{{'+' * piece.signed}{name}}}")
        else:
            return ""
    return "".join(pieces)


def _guessed_test(value: Routine) -> str | None:
    """`has_wings(unit)` is `{unit} has wings`, and `at_home(unit)` is `{unit} is at home`."""
    verb, _, rest = spaced(value.name).partition(" ")
    slots = [f"{{{parameter.name}}}" for parameter in value.parameters]
    if not (value.has_subject and len(slots) <= 2):
        return None
    if verb in english.PREPOSITIONS or (verb.endswith(("ed", "ing", "ble")) and len(slots) == 1):
        verb, rest = "is", spaced(value.name)
    is_verb = verb in english.MODALS or english.base_form(verb) != verb
    return english.joined(slots[0], verb, rest, *slots[1:]) if is_verb else None
