"""Words for steps."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import assert_never

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn, Summary
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import (
    Block,
    Constant,
    Expression,
    FieldOf,
    Local,
    Operation,
    Statement,
    ZoneOf,
)
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, ListOf, WordType
from rulewright.dsl.phrases import in_a_row, spaced
from rulewright.dsl.source import Span
from rulewright.dsl.wording import english
from rulewright.dsl.wording.english import YOU, Clause, Noun, finished, joined
from rulewright.dsl.wording.filling import Amount
from rulewright.dsl.wording.glossary import VALUE
from rulewright.dsl.wording.groups import EACH, ONE
from rulewright.dsl.wording.mentions import Mention, is_name, is_own, names_in, without_not
from rulewright.dsl.wording.phrasebook import BeyondWords
from rulewright.dsl.wording.terms import Terms

# Steps that come to one clause, in which a thing can be brought in.
SIMPLE = (tree.Raise, tree.Move, tree.Assign, tree.Until, tree.Reveal, tree.SetOut, tree.Draw)
MAKING = (tree.Create, tree.Destroy, tree.Become)
TAKING = ("put", "take", "gain", "return", "discard", "buy", "play", "steal", "reveal", "shuffle")


def run(clauses: list[Clause], span: Span) -> str:
    """In one sentence, so that a condition before them is plainly for them all."""
    clauses = english.merged(clauses)
    if not clauses or any(clause.lead or not clause.verb for clause in clauses[:-1] + clauses[1:]):
        raise BeyondWords(span)
    return english.in_turn([clause.told() for clause in clauses])


def optional(clauses: list[Clause], span: Span, who: Noun = YOU) -> Clause:
    """`you may`, and then the clauses."""
    if clauses and all(clause.is_yours and clause.verb not in english.MODALS for clause in clauses):
        orders = [joined(clause.verb, clause.rest, clause.tail) for clause in english.merged(clauses)]
        return Clause(who, "may", english.in_turn(orders))
    match english.merged(clauses):
        case [Clause(subject=Noun() as subject, lead="") as only] if only.verb not in ("", *english.MODALS):
            return Clause(who, "may", joined("have", subject.text, only.verb, only.rest, only.tail))
    raise BeyondWords(span)


def told_steps(block: Block) -> Block:
    return tuple(step for step in block if not isinstance(step, tree.Say))


def _from_where(clause: Clause) -> Clause:
    """A thing is chosen `in` a place, but taken `from` it."""
    if clause.verb not in TAKING:
        return clause
    return replace(clause, rest=re.sub(" in (?=your |the |that |their )", " from ", clause.rest, count=1))


def _only_stops(block: Block) -> bool:
    return [type(step) for step in told_steps(block)] == [tree.Give]


def whole_steps(block: Block) -> Block:
    """Those of a card or a trigger. At their very end, there is nothing left for a `stop` to stop."""
    steps = told_steps(block)
    match steps[-1:]:
        case (tree.Give(value=None),):
            return steps[:-1]
        case (tree.If(then=then, otherwise=()),) if _only_stops(then):
            return steps[:-1]
    return steps


def _may_pass(question: tree.Question) -> bool:
    return not question.several and isinstance(question.least, Constant) and not question.least.value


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
                if not _may_pass(step.question):
                    return clauses + self._ask(replace(step, body=rest))
                if (
                    len(rest) == 1
                    and isinstance(rest[0], tree.If)
                    and self._goes_without_saying(rest[0].condition)
                ):
                    return clauses + self._ask(replace(step, body=rest[0].then, otherwise=rest[0].otherwise))
            if isinstance(step, tree.If) and rest and _only_stops(step.then) and not step.otherwise:
                return clauses + self._if(replace(step, then=(), otherwise=rest))
            clauses += self._step(step, rest)
        return clauses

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
                return [_from_where(self._move(step))]
            case tree.Draw():
                return [self._draw(step)]
            case tree.Create():
                return [self._create(step)]
            case tree.Destroy(things=things):
                return [Clause(None, "remove", f"{terms.thing(things).text} from the game")]
            case tree.Become(thing=thing, model=model):
                return [Clause(terms.thing(thing), "become", self._made(model) if model else "itself again")]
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
        return [] if phrase == "" else [_from_where(self.terms.said(call.routine, phrase, call))]

    def _let(self, step: tree.Let, rest: Block) -> list[Clause]:
        terms, variable, value = self.terms, step.variable, step.value
        if any(isinstance(n, tree.Assign) and is_name(n.target, variable) for n in tree.walk(rest)):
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
            is_steady = names_in(rest).count(variable) < 2 or not any(map(tree.is_roll, tree.walk(value)))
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
        tests = [test for test in tree.conjuncts(step.condition) if not self._goes_without_saying(test)]
        then, otherwise = told_steps(step.then), told_steps(step.otherwise)
        if not (tests or otherwise):
            return self.block(then)
        if not then:
            lead = f"if {self.terms.test(step.condition, holds=False)}" if otherwise else ""
            return self.under(lead, otherwise, step.span)
        clauses = self.under(f"if {self.terms.test(*tests or [step.condition])}", then, step.span)
        match otherwise:
            case (tree.If() as chained,):
                first, *others = self._if(chained) or [finished("")]
                return [*clauses, finished(f"otherwise, {first.told()}"), *others] if first.rest else clauses
        return clauses + self.under("otherwise", otherwise, step.span)

    def _goes_without_saying(self, test: Expression) -> bool:
        """That there is such a thing as the steps go on to speak of."""
        match without_not(test):
            case Operation(name=BuiltIn.IS, operands=(thing, Constant(value=None))), False:
                return isinstance(thing, Local) or (
                    isinstance(thing, FieldOf) and is_own(thing.holder, "this")
                )
        return False

    def under(self, lead: str, block: Block, span: Span) -> list[Clause]:
        clauses = self.block(block)
        return [finished(f"{lead}, {run(clauses, span)}")] if clauses else []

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
        if len(body) == 1 and self._brings_in(body[0], variable):
            return self.block(body)
        each = terms.mentioned(mention)
        clauses = english.merged(self.block(body))
        match clauses:
            case [Clause(subject=Noun(about=about), lead="") as only] if about is mention:
                return [replace(only, subject=each)]
        return [finished(f"for {each.text}, {run(clauses, step.span)}")] if clauses else []

    def _brings_in(self, step: Statement, variable: tree.Variable) -> bool:
        """Whether the step's own clause can be the first to mention the variable."""
        if isinstance(step, tree.If) and getattr(step.condition, "name", None) == BuiltIn.IS_KIND:
            return self._brings_in(step.then[0], variable)
        if isinstance(step, tree.Until):
            return any(variable in hook.captured for hook in step.hooks)
        if isinstance(step, tree.Ask):
            return is_name(step.chooser if isinstance(step.chooser, Local) else None, variable)
        if isinstance(step, tree.Raise):
            is_given = any(is_name(argument, variable) for argument in step.call.arguments)
            return is_given and names_in(step).count(variable) == 1
        if isinstance(step, tree.Assign):
            holder = step.target.holder if isinstance(step.target, FieldOf) else None
            return is_name(holder, variable) or is_name(step.value, variable)
        if isinstance(step, tree.Draw):
            return is_name(step.zone.holder, variable)
        return isinstance(step, SIMPLE + MAKING) and any(
            is_name(part, variable) for part in vars(step).values()
        )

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

    def _move(self, step: tree.Move) -> Clause:
        terms, zone = self.terms, step.zone
        if step.manner == "shuffled" and isinstance(step.things, ZoneOf) and step.things.zone is zone.zone:
            return Clause(None, "shuffle", terms.zone(zone))
        is_yours = zone.holder is None or is_own(terms.meant(zone.holder), "me")
        if is_yours and step.manner == "bottom" and (phrase := terms.book.zone(zone.zone, "moving")):
            return terms.spoken(phrase, {zone.zone.holds: step.things}, step.span)
        things = terms.thing(step.things).text
        if zone.zone is terms.game.box:
            return Clause(None, "remove", f"{things} from the game")
        if step.manner == "shuffled":
            return Clause(None, "shuffle", f"{things} under {terms.zone(zone)}")
        return Clause(None, "put", f"{things} {self._destination(zone, step.manner == 'top', things)}")

    def _destination(self, zone: ZoneOf, on_top: bool, origin: str) -> str:
        """A player who was named with the origin is not named again."""
        if on_top or zone.zone.seen_by == "nobody":
            text = f"on {'top' if on_top else 'the bottom'} of {self.terms.zone(zone)}"
        else:
            text = re.sub("^in ", "into ", self.terms.place(zone))
        whose = re.search(r"\b(your|that) \w+'s", text)
        is_again = whose and zone.zone.per == "player" and whose[0] in origin and text.count("'s") == 1
        return text.replace(whose[0], "their") if whose and is_again else text

    def _draw(self, step: tree.Draw) -> Clause:
        terms, source, zone = self.terms, step.source, step.zone
        noun = english.plural(terms.noun_for(source.type))
        who = terms.thing(zone.holder) if zone.holder and self._is_plain_draw(source, zone) else None
        amount = terms.amount(step.count) if step.count else Amount("1")
        if who:
            clause = Clause(who, "draw", joined(amount.of(noun), amount.each))
        else:
            top = f"the top {english.singular(noun) if amount.text == '1' else amount.of(noun)} of"
            taken = f"{amount.of(noun)} from" if amount.is_worked_out else top
            pile = terms.zone(source)
            rest = joined(taken, pile, self._destination(zone, step.on_top, pile), amount.each)
            clause = Clause(None, "put", rest)
        if step.drawn:
            later = Noun("them", is_plural=True) if step.count else None
            terms.latest = terms.names[step.drawn] = Mention(
                None, english.singular(noun), step.drawn.type, later
            )
        return clause

    def _create(self, step: tree.Create) -> Clause:
        """Where they go is left out if it is where one's cards of that kind are first said to be active."""
        terms, zone = self.terms, step.zone
        amount = terms.amount(step.count) if step.count else Amount("1")
        usual = terms.game.manifest.kinds[zone.zone.holds].active_in[:1] if zone.zone.holds else []
        is_usual = zone.zone in usual and (zone.holder is None or is_own(terms.meant(zone.holder), "me"))
        made = self._made(step.model, amount)
        if step.made:
            later = Noun("them", is_plural=True) if step.count else None
            noun = terms.noun_for(step.model.type)
            terms.latest = terms.names[step.made] = Mention(None, noun, step.made.type, later)
        return Clause(None, "create", joined(made, "" if is_usual else terms.place(zone), amount.each))

    def _made(self, model: Expression, amount: Amount | None = None) -> str:
        terms, amount = self.terms, amount or Amount("1")
        if isinstance(named := terms.meant(model), Constant) and isinstance(named.value, Card):
            return amount.of(english.plural(named.value.name))
        return joined(amount.of("copies"), "of", terms.thing(model).text)

    def _is_plain_draw(self, source: ZoneOf, zone: ZoneOf) -> bool:
        """From the player's own face-down pile, or the only one, to the first place that they alone see."""
        alike = [other for other in self.terms.game.manifest.zones if other.holds == zone.zone.holds]
        piles = [other for other in alike if other.seen_by == "nobody"]
        own = [pile for pile in piles if pile.per == "player"] or piles
        holders = {node.holder.span.text for node in (source, zone) if node.holder}
        private = next((other for other in alike if other.seen_by == "owner"), None)
        return own == [source.zone] and zone.zone is private and len(holders) == 1

    def _ask(self, step: tree.Ask) -> list[Clause]:
        terms, question = self.terms, step.question
        if isinstance(step.chooser, tree.Loop):
            loop = step.chooser
            who = terms.mentioned(terms.introduce(loop.variable, terms.group(loop.source), EACH))
        else:
            who = terms.thing(step.chooser)
        if question.window or question.preferring:
            raise BeyondWords(step.span)
        body = told_steps(step.body or ())
        if question.performing and not question.several:
            body = (tree.Raise(step.span, question.performing), *body)
        if question.source is None:
            clauses = self._offer(step, who, body)
        elif branches := self._branches(step, body):
            return [branches]
        else:
            clauses = self._choice(step, question.source, who, body)
        lead = "if you do not" if who == YOU else "if they do not"
        return clauses + self.under(lead, step.otherwise, step.span)

    def _offer(self, step: tree.Ask, who: Noun, body: Block) -> list[Clause]:
        first, *others = self.block(body) or [finished("")]
        if who != YOU:
            if not (first.subject and first.subject.about == who.about):
                raise BeyondWords(step.span)
            first = replace(first, subject=None)
        if who == YOU and not step.question.performing and all(clause.is_yours for clause in others):
            return [optional([first, *others], step.span)]
        return [optional([first], step.span, who), *self.if_done(who, others, step.span)]

    def if_done(self, who: Noun, clauses: list[Clause], span: Span) -> list[Clause]:
        """Whatever follows the first clause plainly rests on it, so it may have sentences of its own."""
        plain = next((n for n, clause in enumerate(clauses) if n and not clause.verb), len(clauses))
        lead = "if you do" if who == YOU else "if they do"
        return [finished(f"{lead}, {run(clauses[:plain], span)}"), *clauses[plain:]] if clauses else []

    def _branches(self, step: tree.Ask, body: Block) -> Clause | None:
        """A choice of a word that only picks one of several sets of steps."""
        match step.question.source, step.answer.type, step.chooser:
            case Operation(name=BuiltIn.EVERY | BuiltIn.LIST), WordType(), Local() as who if is_own(
                who, "me"
            ):
                branches: list[Block] = []
            case _:
                return None
        while body:
            match body[0]:
                case tree.If(condition=Operation(name=BuiltIn.IS, operands=(left, Constant()))) as branch if (
                    is_name(left, step.answer) and not (branch.otherwise and body[1:])
                ):
                    branches.append(branch.then)
                    body = told_steps(branch.otherwise) or body[1:]
                    if branch.otherwise and not isinstance(body[0], tree.If):
                        branches.append(body)
                        break
                case _:
                    return None
        if len(branches) < 2 or step.answer in names_in(tuple(branches)) or step.otherwise:
            return None
        ways = [run(self.block(branch), step.span) for branch in branches]
        may = "you may " * _may_pass(step.question)
        return finished(f"{may}choose one: {', or '.join(ways)}")

    def _choice(self, step: tree.Ask, source: Expression, who: Noun, body: Block) -> list[Clause]:
        terms, question, answer = self.terms, step.question, step.answer
        if (
            isinstance(listed := terms.meant(source), Operation)
            and listed.name == BuiltIn.LIST
            and not question.where
        ):
            options = in_a_row([terms.thing(item).text for item in listed.operands] or ["nothing"], "or")
            mention = terms.names[answer] = Mention(Noun(options), terms.noun_for(answer.type), answer.type)
        else:
            group = terms.filtered(question.item, source, question.where)
            mention = terms.introduce(answer, group, self._quantity(question))
        if question.performing and question.several:
            terms.names[question.item] = mention
            body = (tree.Raise(step.span, question.performing), *body)
        is_optional = _may_pass(question)
        picked = question.item if question.performing else answer
        is_inline = who == YOU and answer.type != NUMBER and bool(body) and self._brings_in(body[0], picked)
        says_chosen = bool(mention.first and mention.first.text.startswith(("any ", "target ")))
        # In a lasting effect, `a unit` would be taken to mean whichever one it comes to.
        if is_inline and (says_chosen or not isinstance(body[0], tree.Until)):
            first, *others = self.block(body) or [finished("")]
            if not (mention.count and mention.first):
                raise BeyondWords(step.span)
            if first.subject and first.subject.text == mention.first.text and not says_chosen:
                # As the subject, it would not be seen to be chosen.
                others = [replace(first, subject=terms.mentioned(mention)), *others]
                first = Clause(None, "choose", mention.first.text)
            if is_optional:
                return [optional([first], step.span), *self.if_done(who, others, step.span)]
            return [first, *others]
        choosing = Clause(who, "choose", terms.mentioned(mention).text)
        clauses = self.block(body)
        if who != YOU and clauses and clauses[0].verb and not clauses[0].subject:
            # What is done with another player's pick, they do themselves.
            done, *clauses = clauses
            verb = done.predicate(is_plural=is_optional)
            choosing = replace(choosing, rest=joined(choosing.rest, "and", verb, done.tail))
        if is_optional:
            return [choosing.with_modal("may"), *self.if_done(who, clauses, step.span)]
        return [choosing, *clauses]

    def _quantity(self, question: tree.Question) -> str:
        if not question.several:
            return ONE
        least, most = (
            self.terms.amount(bound) if bound else None for bound in (question.least, question.most)
        )
        if not least or any(bound and (bound.is_worked_out or bound.each) for bound in (least, most)):
            raise BeyondWords(question.span)
        low = least.text.replace("much", "many")
        if most is None:
            return "any number of" if low == "0" else f"at least {low}"
        high = most.text.replace("much", "many")
        return low if low == high else f"up to {high}" if low == "0" else f"{low} to {high}"
