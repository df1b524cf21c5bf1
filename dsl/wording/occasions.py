"""Words for what an effect applies to, when it does, and when it ends."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Constant, Expression, Hook, Operation, Routine, Variable, ZoneOf
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, ListOf, Thing
from rulewright.dsl.model.walking import conjuncts
from rulewright.dsl.phrases import in_a_row, spaced
from rulewright.dsl.wording import english
from rulewright.dsl.wording.english import YOU, Clause, Noun, joined
from rulewright.dsl.wording.filling import Amount, Filling
from rulewright.dsl.wording.groups import ALL, EACH, ONE, Group
from rulewright.dsl.wording.mentions import Mention, is_name, is_own, names_in, without_not
from rulewright.dsl.wording.phrasebook import BeyondWords, doer, is_statement, quoted_names
from rulewright.dsl.wording.terms import Terms


class Occasions:
    def __init__(self, terms: Terms) -> None:
        self.terms, self.book = terms, terms.book

    def _tests(self, hook: Hook) -> list[Expression]:
        """Its own. The kind's `active_if` is a rule of the game, and not of the card."""
        guard = self.terms.card.kind.active_if
        tests = conjuncts(hook.condition)
        return [test for test in tests if not (guard and test.span.passage is guard.passage)]

    def arguments(
        self,
        hook: Hook,
        target: Routine,
        spoken: Sequence[Variable],
        quantity: str,
        singly: Sequence[Variable] = (),
    ) -> tuple[dict[Variable, Filling], list[Expression]]:
        """Says of each `spoken` parameter what the condition says of it, and gives the tests that are left.

        One that nothing is said of, and that goes without saying, is None.
        """
        terms, tests, given = self.terms, self._tests(hook), dict[Variable, Filling]()
        for parameter in target.parameters:
            name = "that much" if parameter.name == "amount" else f"the {spaced(parameter.name)}"
            terms.names[parameter] = Mention(None, parameter.name, parameter.type, Noun(name))
        if target.answer:
            terms.answered(target, target.answer)
        for parameter in spoken:
            others = set(target.parameters) - {parameter}
            own = [t for t in tests if parameter in (names := names_in(t)) and others.isdisjoint(names)]
            noun = next(
                iter(self.book.given(f"{target.name}.{parameter.name}")), terms.noun_for(parameter.type)
            )
            # Where a test compares two of them, `their` could mean either.
            is_compared = any(parameter in names_in(test) and test not in own for test in tests)
            how_many = EACH if parameter in singly else ONE if is_compared and quantity == ALL else quantity
            given[parameter], said = self._argument(parameter, own, how_many, noun)
            tests = [test for test in tests if test not in said]
        return given, tests

    def _argument(
        self, parameter: Variable, tests: list[Expression], quantity: str, noun: str
    ) -> tuple[Filling, list[Expression]]:
        terms = self.terms
        for test in tests:
            match test:
                case Operation(name=BuiltIn.IS, operands=(a, b)) if parameter.type != NUMBER and (
                    is_name(a, parameter) or is_name(b, parameter)
                ):
                    other = b if is_name(a, parameter) else a
                    if parameter not in names_in(other) and not (
                        isinstance(other, Constant) and other.value is None
                    ):
                        terms.names[parameter] = other
                        return other, [test]
                case Operation(name=BuiltIn.IN, operands=(thing, ZoneOf() as zone)) if is_own(thing, "this"):
                    if is_name(zone.holder, parameter) and parameter.type != PLAYER:
                        holder = self.book.zone(zone.zone, "holder") or f"the attached {noun}"
                        terms.names[parameter] = Mention(Noun(holder), noun, parameter.type)
                        return Noun(holder, about=holder), [test]
                case Operation(name=BuiltIn.IN, operands=(a, Operation(name=BuiltIn.LIST) as listed)):
                    if is_name(a, parameter):
                        either = in_a_row(
                            [terms.thing(item).text for item in listed.operands] or ["nothing"], "or"
                        )
                        return Amount(either) if parameter.type == NUMBER else Noun(either), [test]
            match without_not(test):
                case Operation(operands=(a, _)) as compared, holds if parameter.type == NUMBER and is_name(
                    a, parameter
                ):
                    if bound := terms.bound(compared, holds):
                        return Amount(bound), [test]
        if not isinstance(parameter.type, Thing | ListOf):
            return None, []
        group, said = Group(english.singular(noun)), []
        for test in tests if isinstance(parameter.type, Thing) else ():
            if narrower := terms.narrowed(group, parameter, test):
                group = narrower
                said.append(test)
        terms.introduce(parameter, group, ALL if isinstance(parameter.type, ListOf) else quantity)
        return tree.Local(parameter.type, self.terms.card.span, parameter), said

    def happening(self, hook: Hook, event: Routine, quantity: str) -> tuple[Clause, list[Expression]]:
        """The event as a statement, and the tests that it leaves out."""
        if not (phrase := self.book.event(event, as_order=False)):
            raise BeyondWords(hook.span, event.name)
        subject = None if is_statement(phrase) else doer(event, phrase)
        spoken = [p for p in event.parameters if p is subject or p.name in quoted_names(phrase)]
        given, tests = self.arguments(hook, event, spoken, quantity)
        used = names_in((hook.condition, hook.body))
        for parameter in spoken[1:]:
            # `cannot block` says as much as `cannot block cards`.
            before = phrase.partition(f" {{{parameter.name}}}")[0].rpartition(" ")[2]
            if parameter not in used and (quantity == ALL or before in english.PREPOSITIONS):
                is_subject = not is_statement(phrase) and not subject and before not in english.PREPOSITIONS
                given[parameter] = given[parameter] if is_subject or before == "to" else None
        fillings = {parameter.name: filling for parameter, filling in given.items()}
        clause = self.terms.spoken(phrase, fillings, hook.span, subject.name if subject else "")
        if subject and subject not in used and (passive := clause.passive()) and passive.subject == YOU:
            return passive, tests
        if clause.subject:
            return clause, tests
        if not (passive := clause.passive()):
            raise BeyondWords(hook.span, event.name)
        return passive, tests

    def moment(self, hook: Hook, phase: Routine) -> tuple[str, list[Expression]]:
        """`your turn`, or `each round`."""
        name, players = self.book.word(phase.name), [p for p in phase.parameters[:1] if p.type == PLAYER]
        given, tests = self.arguments(hook, phase, players, ONE if hook.once else EACH)
        name = joined("next" * hook.once, name)
        if phase.name == "game":
            return "the game", tests
        if not players or players[0] not in names_in((hook.condition, hook.body)):
            return f"{'the' if hook.once or english.is_plural(name) else 'each'} {name}", tests
        return self.terms.value_of(phase, name, given, hook.span), tests

    def conditions(self, word: str, tests: list[Expression]) -> str:
        return f"{word} {self.terms.test(*tests)}" if tests else ""

    def where(self, hook: Hook) -> tuple[str, Hook]:
        """Where the card must lie, which leads the sentence, and the hook without that test."""
        for test in (tests := self._tests(hook)):
            match test:
                case Operation(name=BuiltIn.IN, operands=(thing, ZoneOf(holder=holder))) if is_own(
                    thing, "this"
                ):
                    if holder is None or is_own(holder, "me"):
                        others = tuple(other for other in tests if other is not test)
                        rest = Operation(YES_NO, hook.span, BuiltIn.AND, others)
                        return f"while {self.terms.test(test)}", replace(hook, condition=rest)
        return "", hook

    def limit(self, hook: Hook) -> str:
        if not (limit := hook.limit):
            return ""
        return f"{english.so_many_times(limit.times)} per {self.book.word(limit.period.name)}"

    def ending(self, hook: Hook, times: int) -> str:
        event = hook.target
        assert isinstance(event, Routine)
        if event.form != "phase":
            clause, tests = self.happening(hook, event, ONE)
            text = joined("until", clause.stated(), english.so_many_times(times) * (times > 1))
        elif event.name == "game":
            text, tests = "for the rest of the game", []
        else:
            moment, tests = self.moment(hook, event)
            name = self.book.word(event.name)
            whose = "the" if moment == f"each {name}" else moment.removesuffix(f" {name}")
            whose = re.sub(r"^each other player's|^each opponent's", "an opponent's", whose)
            # The first end to come is that of the present one.
            ahead = times - (hook.form == "ends")
            if ahead > 1:
                text = (
                    f"until {whose} {name} has {'ended' if hook.form == 'ends' else 'started'} {times} times"
                )
            elif hook.form == "starts":
                text = f"until {whose} next {name}"
            elif ahead:
                text = f"until the end of {whose} next {name}"
            else:
                text = f"until end of {name}" if whose == "the" else f"until the end of {whose} {name}"
        if tests:
            raise BeyondWords(hook.span)
        return text
