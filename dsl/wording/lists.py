"""Words for lists, and for the filters on them."""

from abc import abstractmethod
from dataclasses import replace

from rulewright.dsl.model.built_ins import BuiltIn, Summary
from rulewright.dsl.model.tree import (
    Call,
    Constant,
    Expression,
    FieldOf,
    Local,
    Operation,
    Query,
    Variable,
    ZoneOf,
)
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, Thing
from rulewright.dsl.model.walking import conjuncts
from rulewright.dsl.phrases import in_a_row
from rulewright.dsl.wording import english
from rulewright.dsl.wording.english import Clause, Noun, joined
from rulewright.dsl.wording.groups import ALL, OTHER_PLAYERS, Group
from rulewright.dsl.wording.mentions import Mention, is_name, is_own, without_not
from rulewright.dsl.wording.phrasebook import (
    BeyondWords,
    quoted_names,
)
from rulewright.dsl.wording.things import Things

# It stands for the item while a filter is worded, so that what is said of it can follow its noun.
ITEM = Noun("\0", owning="whose")


class Lists(Things):
    @abstractmethod
    def clause(self, test: Expression, holds: bool = True) -> Clause: ...

    def group(self, things: Expression) -> Group:
        node = self.meant(things)
        plain = Group(self.noun_for(node.type))
        match node:
            case ZoneOf(zone=zone, holder=holder):
                if not (contents := self.book.zone(zone, "contents")):
                    return plain.followed_by(self.place(node))
                if holder and holder.type != PLAYER:
                    return _group_called(contents).followed_by(f"on {self.thing(holder).text}")
                return replace(_group_called(contents), owner=self.thing(holder) if holder else None)
            case FieldOf(holder=holder) if english.is_plural(label := self.book.field(node.field)):
                return replace(_group_called(label), owner=self.thing(holder) if holder else None)
            case Call():
                return self._listed_by(node)
            case Local():
                return replace(plain, after=(f"among {self.thing(node).text}",))
            case Query(mode=Summary.LIST, item=item, key=None) if is_name(item, node.loops[-1].variable):
                return self._searched(node)
            case Operation(name=BuiltIn.PLAYERS | BuiltIn.SEATS | BuiltIn.CLOCKWISE | BuiltIn.EVERY):
                return plain
            case Operation(name=BuiltIn.RANGE, operands=(low, high)):
                return plain.followed_by(f"from {self.thing(low).text} to {self.thing(high).text}")
            case Operation(name=BuiltIn.WITHOUT, operands=(whole, Operation(name=BuiltIn.LIST) as left_out)):
                group = self.group(whole)
                for item in left_out.operands:
                    group = self._other_than(group, item)
                return group
            case Operation(name=BuiltIn.PLUS, operands=(left, right)):
                return _both(self.group(left), self.group(right))
        raise BeyondWords(node.span)

    def _other_than(self, group: Group, item: Expression) -> Group:
        if group.others:
            player = self.noun_for(PLAYER)
            first, *others = (
                self._other_than(part, item) if (part.noun == player) == (item.type == PLAYER) else part
                for part in (replace(group, others=()), *group.others)
            )
            return replace(first, others=tuple(others))
        if is_own(self.meant(item), "me") and self._is_for_two and group == Group(group.noun):
            return Group("opponent")
        if is_own(self.meant(item), "me") or is_own(self.meant(item), "this"):
            return replace(group, other=True)
        return group.followed_by(f"other than {self.thing(item).text}")

    def _listed_by(self, call: Call) -> Group:
        value, phrase = call.routine, self.book.value(call.routine) or ""
        given = dict(zip(value.parameters, call.arguments, strict=True))
        left = [argument for p, argument in given.items() if p.name not in quoted_names(phrase)]
        is_told = self.book.given(value.name)
        if is_told or (english.is_plural(phrase) and [a.type for a in left] in ([], [PLAYER])):
            owner = self.thing(left[0]) if left and left[0].type == PLAYER else None
            text = joined(*self.filled(phrase, {p.name: a for p, a in given.items()}, call.span))
            return replace(_group_called(text), owner=owner)
        if len(left) == 1 and left[0].type == PLAYER and english.is_participle(phrase):
            owner, noun = self.thing(left[0]), self.noun_for(call.type)
            return Group(noun, before=() if phrase == "owned" else (phrase,), owner=owner)
        raise BeyondWords(call.span, value.name)

    def _searched(self, node: Query) -> Group:
        if len(node.loops) > 1:
            raise BeyondWords(node.span)
        return self.filtered(node.loops[0].variable, node.loops[0].source, node.where)

    def filtered(self, variable: Variable, source: Expression, *tests: Expression | None) -> Group:
        group = self.group(source)
        for test in (part for whole in tests for part in conjuncts(whole)):
            if not (narrower := self.narrowed(group, variable, test)):
                raise BeyondWords(test.span)
            group = narrower
        return group

    def narrowed(self, group: Group, variable: Variable, test: Expression) -> Group | None:
        """The group with the test said of its items, if English can do that."""
        if group.others:
            parts = [self.narrowed(g, variable, test) for g in (replace(group, others=()), *group.others)]
            first, *others = [part for part in parts if part] or [group]
            return replace(first, others=tuple(others)) if all(parts) else None
        # Within a description, `it` would be taken for the thing described.
        earlier, meaning, self.latest = self.latest, self.names.get(variable), None
        self.names[variable] = Mention(None, "", NUMBER, later=ITEM)
        try:
            found = self._classed(group, variable, *without_not(test)) or self._qualified(group, test)
        finally:
            self.latest = earlier
            self.names.pop(variable)
            self.names |= {variable: meaning} if meaning else {}
        return found if found and ITEM.text not in found.some(ALL).text else None

    def _classed(self, group: Group, variable: Variable, test: Expression, holds: bool) -> Group | None:
        def adjective(word: str) -> Group:
            if holds and english.is_plural(word):
                return replace(group, noun=english.singular(word))
            return group.led_by(word if holds else english.opposite(word))

        if test.type == YES_NO and isinstance(test, FieldOf) and is_name(test.holder, variable):
            return adjective(self.book.field(test.field))
        if (
            isinstance(test, Operation)
            and test.name == BuiltIn.CREATED
            and is_name(test.operands[0], variable)
        ):
            return adjective("token")
        if not isinstance(test, Operation) or len(test.operands) < 2:
            return None
        left, right = test.operands[0], self.printed(test.operands[1])
        quality, is_item = self._quality(left, variable), is_name(left, variable)
        match test.name, left, right:
            case BuiltIn.IS, Operation(name=BuiltIn.OWNER, operands=(owned,)), _ if is_name(owned, variable):
                if isinstance(variable.type, Thing) and variable.type.is_mixed:
                    raise BeyondWords(test.span)
                if isinstance(right, Constant):
                    return group.followed_by("with no owner" if holds else "that a player owns")
                if holds or is_own(right, "me"):
                    rival = Noun("your opponent") if self._is_for_two else OTHER_PLAYERS
                    return replace(group, owner=self.thing(right) if holds else rival)
            case BuiltIn.COPY_OF, _, _ if is_item:
                cards = [self._card(item) for item in test.operands[1:]]
                names = in_a_row((card.name for card in cards if card), "or") if all(cards) else ""
                if names:
                    return replace(group, noun=names) if holds else group.followed_by(f"other than {names}")
            case BuiltIn.IS, _, Constant(value=None) if is_item and not holds:
                return group
            case BuiltIn.IS, _, _ if is_item and not holds:
                return self._other_than(group, right)
            case BuiltIn.IS, _, Constant(value=str(word)) if quality:
                return adjective(self.book.word(word))
            case BuiltIn.IN, _, Operation(name=BuiltIn.LIST) if quality and holds:
                items = self._either(right.operands)
                return (
                    group.followed_by(f"with {quality} {items}") if left.type == NUMBER else adjective(items)
                )
            case BuiltIn.IN, _, Operation(name=BuiltIn.LIST):
                return None
            case BuiltIn.IN, _, _ if is_item and holds:
                within = self.group(right)
                noun = group.noun if within.noun == self.noun_for(variable.type) else within.noun
                before, after = (*group.before, *within.before), (*within.after, *group.after)
                owner, other = within.owner or group.owner, within.other or group.other
                return None if within.others else Group(noun, before, after, owner, other)
            case _ if quality and left.type == NUMBER and (bound := self.bound(test, holds)):
                return group.followed_by(f"with {quality} {bound}")
        return None

    def _qualified(self, group: Group, test: Expression) -> Group | None:
        clause = self.clause(test)
        if clause.subject == ITEM:
            if clause.verb == "have" or clause.rest.startswith("not have "):
                has = clause.verb == "have"
                return group.followed_by(
                    joined("with" if has else "without", clause.rest.removeprefix("not have "))
                )
            is_place = clause.verb == "be" and clause.rest.partition(" ")[0] in english.PREPOSITIONS
            return group.followed_by(clause.rest if is_place else clause)
        is_whose = clause.subject and clause.subject.text.startswith(f"{ITEM.owning} ")
        return group.followed_by(clause.stated()) if is_whose else None


def _group_called(phrase: str) -> Group:
    first, _, rest = phrase.partition(" ")
    article, noun = (first, rest) if first in english.DETERMINERS and rest else ("", phrase)
    if english.is_participle(first) and rest:
        return replace(_group_called(rest), before=(first,))
    head, after = english.split_at_preposition(noun)
    return Group(
        english.singular(head or noun), after=(after.strip(),) * bool(head and after), article=article
    )


def _both(left: Group, right: Group) -> Group:
    """`card in the row or the discard`, `unit or player`, or else the two in full."""
    match left.after, right.after:
        case (str(here),), (str(there),) if replace(left, after=()) == replace(right, after=()):
            return replace(left, after=(f"{here} or {there.removeprefix(here.split()[0] + ' ')}",))
    return replace(left, others=(*left.others, right))
