"""Words for one thing, place or amount."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from rulewright.dsl.model.built_ins import BuiltIn, Summary
from rulewright.dsl.model.manifest import QUOTED_FIELD
from rulewright.dsl.model.tree import (
    Call,
    Can,
    Constant,
    Expression,
    FieldOf,
    Includes,
    Local,
    Operation,
    Query,
    Variable,
    ZoneOf,
)
from rulewright.dsl.model.types import PLAYER, YES_NO, ListOf, Thing
from rulewright.dsl.phrases import in_a_row
from rulewright.dsl.wording import english
from rulewright.dsl.wording.english import YOU, Clause, Noun, joined
from rulewright.dsl.wording.filling import Amount, Filler
from rulewright.dsl.wording.groups import ALL, EACH, ONE, Group
from rulewright.dsl.wording.mentions import Mention, is_name, is_own
from rulewright.dsl.wording.phrasebook import (
    BeyondWords,
)

OPPOSITES = {
    BuiltIn.LESS: BuiltIn.AT_LEAST,
    BuiltIn.AT_LEAST: BuiltIn.LESS,
    BuiltIn.GREATER: BuiltIn.AT_MOST,
    BuiltIn.AT_MOST: BuiltIn.GREATER,
}


BOUNDS = {
    BuiltIn.LESS: "less than",
    BuiltIn.GREATER: "more than",
    BuiltIn.AT_MOST: "at most",
    BuiltIn.AT_LEAST: "at least",
}


ARITHMETIC = {BuiltIn.ADD: "plus", BuiltIn.SUBTRACT: "minus", BuiltIn.MULTIPLY: "times"}


def _as_player(noun: Noun, node: Expression) -> Noun:
    return replace(noun, theirs=(noun.possessive,)) if node.type == PLAYER and noun != YOU else noun


class Things(Filler):
    @abstractmethod
    def group(self, things: Expression) -> Group: ...

    @abstractmethod
    def _searched(self, node: Query) -> Group: ...

    def thing(self, expression: Expression) -> Noun:
        match node := self.meant(expression):
            case Local():
                return self._named(node)
            case Constant(value=value):
                return Noun(self._constant(value))
            case ZoneOf():
                return self.all_of(node) if self._is_listed(node) else Noun(self.zone(node))
            case FieldOf():
                return self._field(node)
            case Call() | Operation() | Query() if isinstance(node.type, ListOf):
                return self.all_of(node)
            case Call():
                return _as_player(Noun(self._value(node), about=node.span.text), node)
            case Operation():
                return _as_player(self._operation(node), node)
            case Query():
                return self._summary(node)
            case Can() | Includes():
                raise BeyondWords(node.span)
            case _:
                assert_never(node)

    def all_of(self, things: Expression) -> Noun:
        group = self.group(things)
        whole = group.some(ALL)
        return whole if group.owner else replace(whole, text=f"all {whole.text}")

    def _field(self, node: FieldOf) -> Noun:
        if (constant := self.printed(node)) is not node:
            return self.thing(constant)
        field, label = node.field, self.book.field(node.field)
        if label.endswith("ing") and isinstance(field.type, Thing) and not self.book.of_member(field):
            raise BeyondWords(node.span, f"{field.kind}.{field.name}")
        if node.holder is None:
            return Noun(f"the {label}")
        if isinstance(field.type, Thing) and is_own(self.meant(node.holder), "this"):
            if field not in self._quoted:
                phrase = next(iter(self.book.of_member(field)), f"the {label}")
                text = QUOTED_FIELD.sub(lambda s: self._printed_on(self.card, s[1], node.span), phrase)
                later = Noun(f"the {field.label}", about=field) if field.type == PLAYER else None
                self._quoted[field] = Mention(Noun(text), field.label, field.type, later)
            return self.mentioned(self._quoted[field])
        label = joined(self.thing(node.index).text if node.index else "", label)
        return Noun(self.thing(node.holder).own(label), english.is_plural(label), about=node.span.text)

    def _value(self, call: Call) -> str:
        """`your score`, or as its phrase has it."""
        phrase = self.book.value(call.routine) or ""
        given = dict(zip(call.routine.parameters, call.arguments, strict=True))
        is_plain = len(given) < 2 or (len(given) == 2 and call.arguments[0].type == PLAYER)
        if not (is_plain or self.book.given(call.routine.name)):
            raise BeyondWords(call.span, call.routine.name)
        return self.value_of(call.routine, phrase, given, call.span)

    def _operation(self, node: Operation) -> Noun:
        match node.name, node.operands:
            case BuiltIn.OWNER, (thing,):
                return YOU if is_own(self.meant(thing), "this") else Noun(self.thing(thing).own("owner"))
            case BuiltIn.NEXT_PLAYER, (player,):
                if is_own(self.meant(player), "me"):
                    return Noun("your opponent" if self._is_for_two else "the next player")
                return Noun(f"the player after {self.thing(player).text}")
            case BuiltIn.PLAYER_COUNT, _:
                return Noun("the number of players")
            case BuiltIn.RANDOM, (Operation(name=BuiltIn.RANGE, operands=(low, high)),):
                return Noun(f"a random number from {self.thing(low).text} to {self.thing(high).text}")
            case BuiltIn.RANDOM, (Operation(name=BuiltIn.LIST, operands=items),):
                return Noun(f"{self._either(items)} at random")
            case BuiltIn.RANDOM, (items,):
                group = self.group(items)
                if group.owner:
                    return Noun(f"{group.some(ONE).text} at random")
                return group.led_by("random").some(ONE)
            case BuiltIn.DISTANCE, (start, goal):
                return Noun(f"the distance from {self.thing(start).text} to {self.thing(goal).text}")
            case BuiltIn.MAX, (Constant(value=0), amount) | (amount, Constant(value=0)):
                return self.thing(amount)
            case BuiltIn.MULTIPLY, (Constant(value=2), amount) | (amount, Constant(value=2)):
                return Noun(f"twice {self._operand(amount)}")
            case BuiltIn.DIVIDE, (amount, Constant(value=2)):
                return Noun(f"half {self._operand(amount)} (rounded down)")
            case BuiltIn.MIN | BuiltIn.MAX, (Constant(value=bound), amount) | (amount, Constant(value=bound)):
                limit = "at most" if node.name == BuiltIn.MIN else "at least"
                return Noun(f"{self.thing(amount).text} ({limit} {bound})")
            case name, (left, right) if name in ARITHMETIC:
                return Noun(f"{self._operand(left)} {ARITHMETIC[name]} {self._operand(right)}")
        raise BeyondWords(node.span)

    def _operand(self, node: Expression) -> str:
        """English has no brackets."""
        if isinstance(inner := self.meant(node), Operation) and inner.name in (*ARITHMETIC, BuiltIn.DIVIDE):
            raise BeyondWords(node.span)
        return self.thing(node).text

    def _either(self, items: Iterable[Expression]) -> str:
        return in_a_row([self.thing(item).text for item in items] or ["nothing"], "or")

    def _summary(self, node: Query) -> Noun:
        group, variable = self._searched(node), node.loops[0].variable
        if node.mode == Summary.COUNT:
            return Noun(f"the number of {group.some(ALL).text}")
        if node.mode == Summary.FIRST and is_name(node.item, variable):
            if not node.key:
                return group.some(ONE)
            extreme = (
                f"with the {'highest' if node.descending else 'lowest'} {self._measure(node.key, variable)}"
            )
            whole = group.followed_by(extreme)
            return whole.some(ONE) if group.owner else Noun(f"the {whole.bare(many=False)}")
        total = {Summary.SUM: "total {} of", Summary.MAX: "highest {} among", Summary.MIN: "lowest {} among"}
        if node.mode not in total:
            raise BeyondWords(node.span)
        return Noun(
            f"the {total[node.mode].format(self._measure(node.item, variable))} {group.some(ALL).text}"
        )

    def _measure(self, node: Expression, variable: Variable) -> str:
        if name := self._quality(node, variable):
            return name
        raise BeyondWords(node.span)

    def _quality(self, node: Expression, variable: Variable) -> str:
        """The name of the field or value, if the node is just that of the variable."""
        match node:
            case FieldOf(index=None) if is_name(node.holder, variable):
                return self.book.field(node.field)
            case Call(arguments=(argument,)) if is_name(argument, variable) and node.type != YES_NO:
                phrase = self.book.value(node.routine) or ""
                return "" if "{" in phrase else phrase
        return ""

    def _is_listed(self, node: ZoneOf) -> bool:
        """Whether it is spoken of by what is in it, as `your units` are and `your hand` is not."""
        is_named = self.book.zone(node.zone, "contents") or self.book.zone(node.zone, "place")
        return bool(is_named) or node.zone.per not in ("game", "player")

    def zone(self, node: ZoneOf) -> str:
        label = node.zone.label
        label = self.book.zone(node.zone, "contents") if english.is_participle(label) else label
        return self.thing(node.holder).own(label) if node.holder else f"the {label}"

    def place(self, node: ZoneOf) -> str:
        """`in your hand`. A place that the game names is taken to be your own."""
        named, holder = self.book.zone(node.zone, "place"), node.holder and self.meant(node.holder)
        if named and (holder is None or is_own(holder, "me")):
            return named
        if holder and holder.type != PLAYER:
            return f"on {self.thing(holder).text}"
        name = self.zone(node)
        return f"among {name}" if english.is_plural(name) else f"in {name}"

    def amount(self, expression: Expression) -> Amount:
        match node := self.printed(expression):
            case Constant(value=value):
                return Amount(str(value))
            case Query(mode=Summary.COUNT, loops=(loop,), where=None) if isinstance(loop.source, Local):
                return Amount("that much")
            case Query(mode=Summary.COUNT):
                return Amount("1", f"for {self._searched(node).some(EACH).text}")
            case Operation(name=BuiltIn.MULTIPLY, operands=factors):
                for factor, count in (factors, factors[::-1]):
                    fixed, is_count = self.printed(factor), getattr(count, "mode", None) == Summary.COUNT
                    if isinstance(fixed, Constant) and is_count and (each := self.amount(count).each):
                        return Amount(str(fixed.value), each)
            case FieldOf(holder=holder, index=None) if holder and holder.type == PLAYER:
                if english.is_plural(label := self.book.field(node.field)):
                    has = Clause(self.thing(holder), "have").stated()
                    return Amount("1", f"for each {english.singular(label)} that {has}")
        text = self.thing(node).text
        return Amount(text, is_worked_out=text not in ("that much", "X"))

    def bound(self, test: Operation, holds: bool = True) -> str:
        """What a comparison says of its left side, such as `2 or less`."""
        if test.name not in (BuiltIn.IS, *OPPOSITES):
            return ""
        name = test.name if holds else OPPOSITES.get(test.name, BuiltIn.NOT)
        limit = self.thing(test.operands[1]).text
        is_plain = limit.lstrip("-").isdigit()
        if name in (BuiltIn.IS, BuiltIn.NOT):
            return joined("other than" if name == BuiltIn.NOT else "" if is_plain else "equal to", limit)
        if is_plain and name in (BuiltIn.AT_MOST, BuiltIn.AT_LEAST):
            return f"{limit} or {'less' if name == BuiltIn.AT_MOST else 'more'}"
        return f"{BOUNDS[name]} {limit}"
