"""Words for steps."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import assert_never

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn, Summary
from rulewright.dsl.model.tree import (
    Block,
    Constant,
    Expression,
    FieldOf,
    Local,
    Operation,
    Statement,
)
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, ListOf
from rulewright.dsl.model.walking import conjuncts, is_roll, walk
from rulewright.dsl.phrases import spaced
from rulewright.dsl.wording import english
from rulewright.dsl.wording.blocks import brings_in, may_pass, only_stops, told_steps
from rulewright.dsl.wording.choices import Choices
from rulewright.dsl.wording.english import Clause, Noun, finished, joined
from rulewright.dsl.wording.glossary import VALUE
from rulewright.dsl.wording.groups import EACH
from rulewright.dsl.wording.mentions import Mention, is_name, is_own, names_in, without_not
from rulewright.dsl.wording.moves import copies_of, creating, drawing, from_where, moving
from rulewright.dsl.wording.phrasebook import BeyondWords
from rulewright.dsl.wording.sentences import run, under
from rulewright.dsl.wording.terms import Terms


@dataclass(frozen=True)
class Steps:
    """`lasting` words an `until`, whose effects have steps in their turn."""

    terms: Terms
    lasting: Callable[[tree.Until], list[Clause]]

    def block(self, block: Block) -> list[Clause]:
        steps, clauses = told_steps(block), list[Clause]()
        for place, step in enumerate(steps):
            rest = steps[place + 1 :]
            if isinstance(step, tree.Ask) and step.body is None and step.question.source and rest:
                if not may_pass(step.question):
                    return clauses + self._ask(replace(step, body=rest))
                if (
                    len(rest) == 1
                    and isinstance(rest[0], tree.If)
                    and self._goes_without_saying(rest[0].condition)
                ):
                    return clauses + self._ask(replace(step, body=rest[0].then, otherwise=rest[0].otherwise))
            if isinstance(step, tree.If) and rest and only_stops(step.then) and not step.otherwise:
                return clauses + self._if(replace(step, then=(), otherwise=rest))
            clauses += self._step(step, rest)
        return clauses

    def _ask(self, step: tree.Ask) -> list[Clause]:
        return Choices(self.terms, self.block).asking(step)

    def _step(self, step: Statement, rest: Block) -> list[Clause]:
        terms = self.terms
        match step:
            case tree.Raise(call=call, answer=answer):
                if answer:
                    terms.answered(call.routine, answer)
                return self.raised(call)
            case tree.Let():
                return self._let(step, rest)
            case tree.Assign():
                return [self._assign(step)]
            case tree.If():
                return self._if(step)
            case tree.For():
                return self._for(step)
            case tree.RepeatTimes():
                return self._repeat(step)
            case tree.RepeatUntil():
                body = run(self.block(step.body), step.span)
                return [finished(f"{body} until {terms.test(step.condition)}")]
            case tree.Move():
                return [from_where(moving(terms, step))]
            case tree.Draw():
                return [drawing(terms, step)]
            case tree.Create():
                return [creating(terms, step)]
            case tree.Destroy(things=things):
                return [Clause(None, "remove", f"{terms.thing(things).text} from the game")]
            case tree.Become(thing=thing, model=model):
                return [
                    Clause(terms.thing(thing), "become", copies_of(terms, model) if model else "itself again")
                ]
            case tree.Reveal(things=things, audience=audience):
                shown = terms.thing(things).text
                return [
                    Clause(
                        None, "reveal", joined(shown, f"to {terms.thing(audience).text}" if audience else "")
                    )
                ]
            case tree.SetOut(player=player, out=out):
                return [Clause(terms.thing(player), "be", "out of the game" if out else "back in the game")]
            case tree.EndGame(winners=winners):
                if winners:
                    return [Clause(terms.thing(winners), "win", "the game")]
                return [Clause(Noun("the game"), "end")]
            case tree.Does(player=player, steps=FieldOf(holder=holder, field=field)):
                who = terms.thing(player)
                what = f"the “{field.label}” text of {terms.thing(holder).text}" if holder else field.label
                return [Clause(who, "follow", what)]
            case tree.Ask():
                return self._ask(step)
            case tree.Until():
                return self.lasting(step)
            case tree.Again():
                return [Clause(Noun("that"), "happen", "again")]
            case tree.Say():
                return []
            case tree.Give() | tree.GoOn() | tree.Inserted():
                raise BeyondWords(step.span)
            case _:
                assert_never(step)

    def raised(self, call: tree.Call) -> list[Clause]:
        phrase = self.terms.book.event(call.routine, as_order=True)
        if call.routine.form == "phase" and not self.terms.book.given(call.routine.name):
            if [parameter.type for parameter in call.routine.parameters] != [PLAYER]:
                raise BeyondWords(call.span, call.routine.name)
            phrase = f"take an extra {spaced(call.routine.name)}"
        return [] if phrase == "" else [from_where(self.terms.said(call.routine, phrase, call))]

    def _let(self, step: tree.Let, rest: Block) -> list[Clause]:
        terms, variable, value = self.terms, step.variable, step.value
        if any(isinstance(n, tree.Assign) and is_name(n.target, variable) for n in walk(rest)):
            raise BeyondWords(step.span)
        match value:
            case tree.Roll(
                operands=(Operation(name=BuiltIn.RANGE, operands=(Constant(value=1), Constant() as top)),)
            ):
                terms.names[variable] = Mention(None, "result", NUMBER, Noun("the result"))
                return [
                    Clause(None, "roll", "a die" if top.value == 6 else english.one(f"{top.value}-sided die"))
                ]
            case Local() | Constant() | FieldOf() if variable.type != NUMBER or isinstance(value, Constant):
                terms.names[variable] = value
                return []
        if variable.type in (NUMBER, YES_NO):
            # What it is worked out from may have changed by the time that a later step uses it.
            is_steady = names_in(rest).count(variable) < 2 or not any(map(is_roll, walk(value)))
            if variable not in names_in(told_steps(rest)[1:]) and is_steady:
                terms.names[variable] = value
                return []
            if variable.type == YES_NO or any(getattr(m, "noun", "") == "X" for m in terms.names.values()):
                raise BeyondWords(step.span)
            terms.names[variable] = Mention(None, "X", NUMBER, Noun("X"))
            return [Clause(None, "let", f"X be {terms.thing(value).text}")]
        later = Noun("them", is_plural=True) if isinstance(variable.type, ListOf) else None
        terms.names[variable] = Mention(
            terms.thing(value), terms.noun_for(variable.type), variable.type, later
        )
        return []

    def _assign(self, step: tree.Assign) -> Clause:
        terms, target, value = self.terms, step.target, step.value
        if not isinstance(target, FieldOf):
            raise BeyondWords(step.span)
        field, label = target.field, terms.book.field(target.field)
        is_undone = step.operator == BuiltIn.SUBTRACT or (isinstance(value, Constant) and not value.value)
        phrases = [p for p in terms.book.of_member(field) if f"{{{field.kind}}}" in p]
        if phrase := phrases[is_undone : is_undone + 1]:
            change = terms.amount(value) if field.type == NUMBER else value
            return terms.spoken(phrase[0], {field.kind: target.holder, VALUE: change}, step.span)
        if field.type == YES_NO:
            if not (target.holder and isinstance(value, Constant) and english.is_participle(label)):
                raise BeyondWords(step.span, f"{field.kind}.{field.name}")
            return Clause(
                terms.thing(target.holder), "become", english.opposite(label) if is_undone else label
            )
        if not step.operator:
            return Clause(None, "set", f"{terms.thing(target).text} to {terms.thing(value).text}")
        holder = terms.thing(target.holder) if target.holder else None
        label = joined(terms.thing(target.index).text if target.index else "", label)
        amount, is_gain = terms.amount(value), step.operator == BuiltIn.ADD
        if amount.text.startswith("-"):
            amount, is_gain = replace(amount, text=amount.text[1:]), not is_gain
        if holder is None:
            rest = joined(f"the {label} by {amount.text}", amount.each)
            return Clause(None, "increase" if is_gain else "reduce", rest)
        return Clause(holder, "gain" if is_gain else "lose", joined(amount.of(label), amount.each))

    def _if(self, step: tree.If) -> list[Clause]:
        if isinstance(step.condition, Operation) and step.condition.name == BuiltIn.IS_KIND:
            return self.block(step.then)
        tests = [test for test in conjuncts(step.condition) if not self._goes_without_saying(test)]
        then, otherwise = told_steps(step.then), told_steps(step.otherwise)
        if not (tests or otherwise):
            return self.block(then)
        if not then:
            lead = f"if {self.terms.test(step.condition, holds=False)}" if otherwise else ""
            return under(lead, self.block(otherwise), step.span)
        clauses = under(f"if {self.terms.test(*tests or [step.condition])}", self.block(then), step.span)
        match otherwise:
            case (tree.If() as chained,):
                first, *others = self._if(chained) or [finished("")]
                return [*clauses, finished(f"otherwise, {first.told()}"), *others] if first.rest else clauses
        return clauses + under("otherwise", self.block(otherwise), step.span)

    def _goes_without_saying(self, test: Expression) -> bool:
        """That there is such a thing as the steps go on to speak of."""
        match without_not(test):
            case Operation(name=BuiltIn.IS, operands=(thing, Constant(value=None))), False:
                return isinstance(thing, Local) or (
                    isinstance(thing, FieldOf) and is_own(thing.holder, "this")
                )
        return False

    def _for(self, step: tree.For) -> list[Clause]:
        terms, variable, body = self.terms, step.loop.variable, told_steps(step.body)
        source, tests = terms.meant(step.loop.source), [step.where]
        if isinstance(source, tree.Query) and source.mode == Summary.LIST and source.key:
            source = replace(source, key=None)
        if isinstance(source, Local) and not step.where:
            mention = terms.names[variable] = Mention(
                Noun("each of them"), terms.noun_for(variable.type), variable.type
            )
        else:
            mention = terms.introduce(variable, terms.filtered(variable, source, *tests), EACH)
        if len(body) == 1 and brings_in(body[0], variable):
            return self.block(body)
        each = terms.mentioned(mention)
        clauses = english.merged(self.block(body))
        match clauses:
            case [Clause(subject=Noun(about=about), lead="") as only] if about is mention:
                return [replace(only, subject=each)]
        return [finished(f"for {each.text}, {run(clauses, step.span)}")] if clauses else []

    def _repeat(self, step: tree.RepeatTimes) -> list[Clause]:
        clauses, amount = self.block(step.body), self.terms.amount(step.count)
        match clauses:
            case []:
                return []
            case [Clause(lead="", tail="") as only] if found := re.match(
                "an? (.*)", only.rest if only.verb else ""
            ):
                # Doing something to a thing that is chosen each time is not doing it to several at once.
                if isinstance(told_steps(step.body)[0], tree.Raise | tree.Draw | tree.Create):
                    return [replace(only, rest=joined(amount.of(english.plural(found[1])), amount.each))]
        if amount.is_worked_out:
            times = f"as many times as {amount.text}"
        elif amount.text.isdigit():
            times = joined(english.so_many_times(int(amount.text)), amount.each)
        else:
            times = amount.of("times")
        if len(clauses) == 1 and clauses[0].verb and not clauses[0].tail:
            return [replace(clauses[0], tail=times)]
        return [finished(f"do this {times}: {run(clauses, step.span)}")]
