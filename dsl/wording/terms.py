"""Words for tests. With those for things and lists, which a test is made of, that is every expression."""

import re
from dataclasses import replace

from rulewright.dsl.model.built_ins import BuiltIn, Summary
from rulewright.dsl.model.tree import (
    Call,
    Can,
    Constant,
    Expression,
    FieldOf,
    Local,
    Operation,
    Query,
    ZoneOf,
)
from rulewright.dsl.model.types import NUMBER, PLAYER, WordType
from rulewright.dsl.phrases import in_a_row
from rulewright.dsl.wording import english
from rulewright.dsl.wording.english import YOU, Clause, Noun, finished, joined
from rulewright.dsl.wording.filling import Amount
from rulewright.dsl.wording.groups import ONE, Group
from rulewright.dsl.wording.lists import Lists
from rulewright.dsl.wording.mentions import without_not
from rulewright.dsl.wording.phrasebook import (
    BeyondWords,
)


class Terms(Lists):
    def test(self, *tests: Expression, holds: bool = True) -> str:
        clauses = english.merged([self.clause(test, holds) for test in tests])
        return in_a_row(clause.stated() for clause in clauses)

    def clause(self, test: Expression, holds: bool = True) -> Clause:
        node, is_plain = without_not(self.meant(test))
        holds = holds == is_plain
        match node:
            case Local(variable=variable) if variable in self.answers:
                if not (meanings := self.book.given(self.answers[variable])[not holds :]):
                    raise BeyondWords(node.span, self.answers[variable])
                return finished(meanings[0])
            case Operation(name=BuiltIn.AND | BuiltIn.OR, operands=sides):
                if any(
                    isinstance(s, Operation) and s.name in {BuiltIn.AND, BuiltIn.OR} - {node.name}
                    for s in sides
                ):
                    raise BeyondWords(node.span)
                word = "and" if (node.name == BuiltIn.AND) == holds else "or"
                return finished(f" {word} ".join(self.clause(side, holds).stated() for side in sides))
            case Operation(name=BuiltIn.EMPTY, operands=(things,)):
                zone = self.meant(things)
                if isinstance(zone, ZoneOf) and not self._is_listed(zone):
                    return Clause(Noun(self.zone(zone)), "be", "empty" if holds else "not empty")
                return self._there_are("no" if holds else ONE, self.group(things))
            case Query(mode=Summary.ANY, loops=(loop,)):
                group = self.filtered(loop.variable, loop.source, node.where, node.item)
                return self._there_are(ONE if holds else "no", group)
            case Operation(name=name, operands=(left, _)) if left.type == NUMBER and name != BuiltIn.IN:
                return self._compared(node, holds)
        said = self._asserted(node)
        return said if holds else said.negated()

    def _there_are(self, quantity: str, group: Group) -> Clause:
        things = replace(group, owner=None).some(quantity)
        if group.owner:
            return Clause(group.owner, "have", things.text)
        return Clause(Noun("there", things.is_plural), "be", things.text)

    def _compared(self, node: Operation, holds: bool) -> Clause:
        match left := self.meant(node.operands[0]):
            case Query(mode=Summary.COUNT):
                group = self._searched(left)
                bound = self.bound(node, holds).replace("less", "fewer").replace("equal to", "as many as")
                exact = "no" if bound == "0" else f"exactly {bound}"
                return self._there_are(exact if bound.isdigit() else bound, group)
            case FieldOf(holder=holder, index=None | Constant()) if holder and holder.type == PLAYER:
                player, bound = self.thing(holder), self.bound(node, holds)
                label = joined(self.thing(left.index).text if left.index else "", self.book.field(left.field))
                if english.is_participle(label):
                    return Clause(player, "have", f"not {label}" if bound == "0" else f"{label} {bound}")
                if re.fullmatch(r"(\w+ than )?-?\d+( or \w+)?", bound):
                    bound = {"0": "no", "more than 0": "any"}.get(bound, bound)
                    return Clause(player, "have", Amount(bound).of(label))
                return Clause(Noun(player.own(label), english.is_plural(label)), "be", bound)
        return Clause(replace(self.thing(left), is_plural=False), "be", self.bound(node, holds))

    def _asserted(self, node: Expression) -> Clause:
        match node:
            case Call(routine=value):
                return self.said(value, self.book.value(value), node)
            case Can(deed=Call(routine=event) as call):
                return self.said(event, self.book.event(event, as_order=True), call).with_modal("can")
            case FieldOf(holder=holder, index=None) if holder:
                return Clause(self.thing(holder), "be", self.book.field(node.field))
            case Operation(name=BuiltIn.CREATED | BuiltIn.DESTROYED, operands=(thing,)):
                return Clause(self.thing(thing), "be", "a token" if node.name == BuiltIn.CREATED else "gone")
            case Operation(name=BuiltIn.SAME_DESIGN, operands=(thing, other)):
                return Clause(self.thing(thing), "have", f"the same name as {self.thing(other).text}")
            case Operation(name=BuiltIn.OUT, operands=(player,)):
                return Clause(self.thing(player), "be", "out of the game")
            case Operation(name=BuiltIn.IS, operands=(thing, Constant(value=None))):
                if isinstance(field := self.meant(thing), FieldOf) and field.holder:
                    return Clause(self.thing(field.holder), "have", f"no {self.book.field(field.field)}")
            case Operation(name=BuiltIn.IS, operands=(FieldOf(holder=holder), Constant(value=str(word)))) if (
                holder
            ):
                subject, word = self.thing(holder), self.book.word(word)
                return Clause(
                    subject, "be", english.one(english.singular(word)) if english.is_plural(word) else word
                )
            case Operation(name=BuiltIn.IS, operands=(Operation(name=BuiltIn.OWNER) as owner, player)):
                owned, whose = self.thing(owner.operands[0]), self.thing(player)
                return Clause(owned, "be", "yours" if whose == YOU else whose.possessive)
            case Operation(name=BuiltIn.IS | BuiltIn.COPY_OF, operands=(thing, *others)):
                return Clause(self.thing(thing), "be", self._either(others))
            case Operation(name=BuiltIn.IN, operands=(item, things)):
                return self._among(item, self.meant(things))
        raise BeyondWords(node.span)

    def _among(self, item: Expression, things: Expression) -> Clause:
        match things:
            case FieldOf(holder=holder) if holder and isinstance(item.type, WordType):
                return Clause(self.thing(holder), "have", self.thing(item).text)
            case Operation(name=BuiltIn.LIST):
                return Clause(self.thing(item), "be", self._either(things.operands))
            case ZoneOf(zone=zone) if not english.is_plural(zone.label) and (
                self.book.zone(zone, "place") or not self.book.of_member(zone)
            ):
                return Clause(self.thing(item), "be", self.place(things))
        return Clause(self.thing(item), "be", self.group(things).some(ONE).text)
