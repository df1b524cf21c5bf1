"""Words for effects: triggers, replacements, bans, modifiers, actions and `until`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Action, Constant, Expression, Hook, Operation, Routine, Variable, ZoneOf
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, ListOf, Thing
from rulewright.dsl.phrases import in_a_row, spaced
from rulewright.dsl.wording import english
from rulewright.dsl.wording.english import YOU, Clause, Noun, finished, joined
from rulewright.dsl.wording.filling import Amount, Filling, as_regards
from rulewright.dsl.wording.glossary import VALUE
from rulewright.dsl.wording.groups import ALL, EACH, ONE, Group
from rulewright.dsl.wording.mentions import Mention, is_name, is_own, names_in, without_not
from rulewright.dsl.wording.phrasebook import BeyondWords, doer, is_statement, quoted_names
from rulewright.dsl.wording.steps import Steps, optional, run, whole_steps
from rulewright.dsl.wording.terms import Terms

# It holds the place of a change, which is worded after the thing that is changed.
CHANGE = "\1"
OUTLASTING = ", even if you drop out"
CHANGES = {
    "set to": "{}",
    "multiply by": "multiplied by {}",
    "divide by": "divided by {}, rounded down",
    "at least": "at least {}",
    "at most": "at most {}",
}


def _bounds(hook: Hook, earlier: Hook) -> bool:
    """Whether it only sets a limit to the modifier before it."""
    verbs = [one.change[0] if one.change else "" for one in (earlier, hook)]
    first, second = ([test.span.text for test in tree.conjuncts(one.condition)] for one in (earlier, hook))
    is_limit = verbs[0] in ("add", "subtract") and verbs[1] in ("at least", "at most")
    return is_limit and hook.target is earlier.target and first == second


class Effects:
    def __init__(self, terms: Terms) -> None:
        self.terms, self.book = terms, terms.book
        self.steps = Steps(terms, self._lasting)

    def hooks(self, hooks: Sequence[Hook]) -> list[Clause]:
        clauses: list[Clause] = []
        for earlier, hook in zip((None, *hooks), hooks, strict=False):
            if earlier and hook.change and _bounds(hook, earlier):
                bound = "minimum" if hook.change[0] == "at least" else "maximum"
                aside = f"(to a {bound} of {self.terms.thing(hook.change[1]).text})"
                clauses[-1] = replace(clauses[-1], rest=joined(clauses[-1].rest, aside))
            else:
                clauses += self._hook(hook)
        return english.merged(clauses)

    def writing(self, writing: tree.Writing) -> list[Clause]:
        return (
            self.steps.block(whole_steps(writing.steps.body)) if writing.steps else self.hooks(writing.hooks)
        )

    def _hook(self, hook: Hook) -> list[Clause]:
        if not hook.captured:
            self.terms.start_afresh()
        if isinstance(target := hook.target, Action):
            return self._action(hook, target)
        match hook.form:
            case "before" | "after":
                return self._trigger(hook, target)
            case "instead":
                return self._replacement(hook, target)
            case "forbid":
                return [self._ban(hook, target)]
            case "modify":
                return [self._modifier(hook, target)]
            case "action" | "starts" | "ends":
                raise BeyondWords(hook.span)
            case _:
                assert_never(hook.form)

    # What an effect applies to

    def _tests(self, hook: Hook) -> list[Expression]:
        """Its own. The kind's `active_if` is a rule of the game, and not of the card."""
        guard = self.terms.card.kind.active_if
        tests = tree.conjuncts(hook.condition)
        return [test for test in tests if not (guard and test.span.passage is guard.passage)]

    def _arguments(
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

    def _happening(self, hook: Hook, event: Routine, quantity: str) -> tuple[Clause, list[Expression]]:
        """The event as a statement, and the tests that it leaves out."""
        if not (phrase := self.book.event(event, as_order=False)):
            raise BeyondWords(hook.span, event.name)
        subject = None if is_statement(phrase) else doer(event, phrase)
        spoken = [p for p in event.parameters if p is subject or p.name in quoted_names(phrase)]
        given, tests = self._arguments(hook, event, spoken, quantity)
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

    def _moment(self, hook: Hook, phase: Routine) -> tuple[str, list[Expression]]:
        """`your turn`, or `each round`."""
        name, players = self.book.word(phase.name), [p for p in phase.parameters[:1] if p.type == PLAYER]
        given, tests = self._arguments(hook, phase, players, ONE if hook.once else EACH)
        name = joined("next" * hook.once, name)
        if phase.name == "game":
            return "the game", tests
        if not players or players[0] not in names_in((hook.condition, hook.body)):
            return f"{'the' if hook.once or english.is_plural(name) else 'each'} {name}", tests
        return self.terms.value_of(phase, name, given, hook.span), tests

    def _conditions(self, word: str, tests: list[Expression]) -> str:
        return f"{word} {self.terms.test(*tests)}" if tests else ""

    def _where(self, hook: Hook) -> tuple[str, Hook]:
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

    def _limit(self, hook: Hook) -> str:
        if not (limit := hook.limit):
            return ""
        return f"{english.so_many_times(limit.times)} per {self.book.word(limit.period.name)}"

    def _led(self, leads: Sequence[str], clauses: list[Clause], hook: Hook) -> list[Clause]:
        """What a trigger does may run on into further sentences."""
        clauses = english.merged(clauses)
        plain = next(
            (n for n, c in enumerate(clauses) if n and not (c.verb and clauses[0].verb)), len(clauses)
        )
        first = (
            [finished(", ".join([*filter(None, leads), run(clauses[:plain], hook.span)]))] if clauses else []
        )
        return first + clauses[plain:]

    # The forms

    def _trigger(self, hook: Hook, event: Routine) -> list[Clause]:
        if not (body := whole_steps(hook.body)):
            return []
        where, hook = self._where(hook)
        is_stretch = event.form == "phase" or (event.name.endswith("ing") and not self.book.given(event.name))
        if is_stretch and not any("{" in phrase for phrase in self.book.given(event.name)):
            moment, tests = self._moment(hook, event)
            when = f"at the {'start' if hook.form == 'before' else 'end'} of {moment}"
        else:
            clause, tests = self._happening(hook, event, ONE)
            subject = next(iter(event.parameters), None)
            is_itself = subject and is_own(
                self.terms.meant(tree.Local(subject.type, hook.span, subject)), "this"
            )
            # What happens to a component often moves it, and then only `before` can answer that at all.
            is_before = hook.form == "before" and not (subject and subject.type != PLAYER)
            when = f"{'when' if is_itself else 'before' if is_before else 'whenever'} {clause.stated()}"
            when = f"the next time that {clause.stated()}" if hook.once else when
        leads = [where, self._limit(hook), when, self._conditions("if", tests)]
        return self._led(leads, self.steps.block(body), hook)

    def _ban(self, hook: Hook, event: Routine) -> Clause:
        where, hook = self._where(hook)
        if event.form == "phase" and not self.book.given(event.name):
            moment, tests = self._moment(hook, event)
            return Clause(None, "skip", moment, where, self._conditions("while", tests))
        clause, tests = self._happening(hook, event, ALL)
        return replace(clause.with_modal("cannot"), lead=where, tail=self._conditions("while", tests))

    def _replacement(self, hook: Hook, event: Routine) -> list[Clause]:
        body = whole_steps(hook.body)
        match body[-1:]:
            # An event that is replaced gives this answer anyway.
            case (tree.Assign(target=target, value=Constant(value=0 | None)),) if event.answer:
                body = body[:-1] if is_name(target, event.answer) else body
        if not (hook.limit or hook.once or body):
            return [self._ban(hook, event)]
        where, hook = self._where(hook)
        clause, tests = self._happening(hook, event, ONE)
        would = joined(
            "the next time that" if hook.once else "if",
            clause.with_modal("would").stated(),
            self._conditions("and", tests),
        )
        match body:
            case (*before, tree.GoOn(changes=changes)):
                clauses = [*self.steps.block(tuple(before)), *(self._changed(*change) for change in changes)]
                return self._led([where, self._limit(hook), would], clauses, hook)
            case (tree.Ask(otherwise=(tree.GoOn(changes=()),)) as offer,):
                body = (replace(offer, otherwise=()),)
        instead = f"{run(self.steps.block(body), hook.span)} instead" if body else "prevent that"
        return self._led([where, self._limit(hook), would], [finished(instead)], hook)

    def _changed(self, parameter: Variable, value: Expression) -> Clause:
        name = f"the {spaced(parameter.name)}"
        match value:
            case Operation(
                name=BuiltIn.MAX, operands=(Constant(value=0), inner) | (inner, Constant(value=0))
            ):
                return self._changed(parameter, inner)
            case Operation(name=BuiltIn.ADD | BuiltIn.SUBTRACT, operands=(old, by)) if is_name(
                old, parameter
            ):
                amount = self.terms.amount(by)
                verb = "increase" if value.name == BuiltIn.ADD else "reduce"
                return Clause(None, verb, joined(name, "by", amount.text, amount.each))
            case Operation(
                name=BuiltIn.MULTIPLY, operands=(old, Constant(value=2)) | (Constant(value=2), old)
            ):
                if is_name(old, parameter):
                    return Clause(None, "double", name)
        return Clause(None, "change", f"{name} to {self.terms.thing(value).text}")

    def _modifier(self, hook: Hook, value: Routine) -> Clause:
        where, hook = self._where(hook)
        assert hook.change
        verb, operand = hook.change
        statement = self.book.value(value, as_statement=True)
        if value.result == YES_NO and not statement:
            raise BeyondWords(hook.span, value.name)
        used = names_in((hook.condition, operand))
        phrase = statement or self.book.value(value) or ""
        owner, others = value.parameters[: value.has_subject], value.parameters[value.has_subject :]
        is_players = [parameter.type for parameter in owner] == [PLAYER]
        unsaid = [p for p in others if p in used or (is_players and isinstance(p.type, Thing))]
        implied = () if statement else (*owner, *unsaid)
        spoken = [p for p in value.parameters if p.name in quoted_names(phrase) or p in implied]
        # A thing is spoken of by itself where the change has more to say of it, or where it owns the value.
        is_got = statement or verb in ("add", "subtract", "include", "exclude")
        singly = [*names_in(operand), *([] if is_got else spoken[:1])]
        given, tests = self._arguments(hook, value, spoken, ALL, singly)
        if value.result == YES_NO:
            clause = self.terms.spoken(phrase, {p.name: filling for p, filling in given.items()}, hook.span)
            if any(given[p] is None for p in spoken):
                raise BeyondWords(hook.span)
            clause = clause if isinstance(operand, Constant) and operand.value else clause.negated()
        elif value.result == NUMBER:
            clause = self._number(hook, value, given, statement)
            if statement and clause.told() != clause.stated():  # It says how things are, and is no order.
                clause = english.finished(clause.stated())
        elif (
            verb in ("include", "exclude") and isinstance(operand, Operation) and operand.name == BuiltIn.LIST
        ):
            subject = self._owner(value, given, hook)
            items = in_a_row(self.terms.thing(item).text for item in operand.operands)
            clause = Clause(subject, "have" if verb == "include" else "lose", items)
        elif verb == "set to" and not isinstance(value.result, ListOf):
            subject = Noun(self.terms.value_of(value, phrase, given, hook.span))
            clause = Clause(subject, "be", self.terms.thing(operand).text)
        else:
            raise BeyondWords(hook.span)
        return replace(clause, lead=where, tail=self._conditions("while", tests))

    def _owner(self, value: Routine, given: dict[Variable, Filling], hook: Hook) -> Noun:
        if not (value.has_subject and list(given) == [value.parameters[0]]):
            raise BeyondWords(hook.span)
        return self.terms.noun(given[value.parameters[0]])

    def _number(
        self, hook: Hook, value: Routine, given: dict[Variable, Filling], statement: str | None
    ) -> Clause:
        assert hook.change
        terms, (verb, operand) = self.terms, hook.change
        name = self.book.value(value) or ""
        fixed = terms.printed(operand)
        is_step = verb in ("add", "subtract")
        is_up = (verb == "add") != (isinstance(fixed, Constant) and str(fixed.value).startswith("-"))
        first = value.parameters[0] if value.has_subject else None
        if (
            not statement
            and is_step
            and "{" not in name
            and first
            and (first.type != PLAYER or (is_up and len(given) == 1))
        ):
            subject, amount = terms.noun(given[first]), terms.amount(operand)
            regards = [
                as_regards(p, terms.noun(filling))
                for p, filling in given.items()
                if filling and p is not first
            ]
            if amount.is_worked_out:
                return Clause(subject, "gain" if verb == "add" else "lose", joined(amount.of(name), *regards))
            change = amount.signed("+" if verb == "add" else "-").of(name)
            return Clause(subject, "get", joined(change, *regards, amount.each))
        fillings: dict[str, Filling] = {p.name: filling for p, filling in given.items()}
        if statement:
            clause = terms.spoken(statement, fillings | {VALUE: Noun(CHANGE)}, hook.span)
        else:
            clause = Clause(
                Noun(terms.value_of(value, name, given, hook.span), english.is_plural(name)), "be", CHANGE
            )
        if CHANGE not in clause.rest or CHANGE in replace(clause, rest="").stated():
            raise BeyondWords(hook.span, value.name)
        each = ""
        if not is_step:
            change = "doubled" if (verb, getattr(fixed, "value", 0)) == ("multiply by", 2) else ""
            change = change or CHANGES[verb].format(terms.thing(operand).text)
            if statement and "by" in verb:
                return self._number(hook, value, given, None)
        elif (amount := terms.amount(operand)).is_worked_out:
            way = ("more" if is_up else "less") if statement else ("higher" if is_up else "lower")
            change, each = way, f"by {amount.text}"
        elif statement and "{+" in statement:
            change, each = amount.signed("+" if verb == "add" else "-").text, amount.each
        else:
            way = ("more" if is_up else "less") if statement else ("higher" if is_up else "lower")
            change, each = f"{amount.text.lstrip('-')} {way}", amount.each
        return replace(clause, rest=joined(clause.rest.replace(CHANGE, change), each))

    def _action(self, hook: Hook, action: Action) -> list[Clause]:
        terms, tests = self.terms, list[Expression]()
        loops: list[tuple[tree.Loop, list[Expression]]] = []
        for clause in action.clauses:
            if isinstance(clause, tree.Loop):
                loops.append((clause, []))
            elif not (isinstance(clause, tree.Can) and clause.deed in action.deeds):
                is_filter = loops and loops[-1][0].variable in names_in(clause)
                (loops[-1][1] if is_filter else tests).append(clause)
        window = next(iter(self.book.given(action.window)), None)
        usual = f"as {english.one(joined(spaced(action.window) * (len(terms.game.windows) > 1), 'action'))}"
        leads = [self._limit(hook), usual if window is None else window, self._conditions("if", tests)]
        mentions = [
            terms.introduce(loop.variable, terms.filtered(loop.variable, loop.source, *filters), ONE)
            for loop, filters in loops
        ]
        paid = [c.deed for c in action.clauses if isinstance(c, tree.Can) and c.span.text.startswith("costs")]
        is_cost = [isinstance(step, tree.Raise) and step.call in paid for step in hook.body]
        costs, gains = (
            self.steps.block(
                tuple(step for step, is_one in zip(hook.body, is_cost, strict=True) if is_one == wanted)
            )
            for wanted in (True, False)
        )
        if not all(mention.count for mention in mentions) or not costs + gains:
            raise BeyondWords(hook.span)
        if all(clause.is_yours for clause in costs + gains):
            offers = [optional(clauses, hook.span).rest for clauses in (costs, gains) if clauses]
            return self._led(leads, [Clause(YOU, "may", " to ".join(offers))], hook)
        offer, rest = (costs, gains) if costs else (gains[:1], gains[1:])
        return self._led(leads, [optional(offer, hook.span)], hook) + self.steps.if_done(YOU, rest, hook.span)

    # Lasting effects

    def _lasting(self, step: tree.Until) -> list[Clause]:
        if step.hooks and step.hooks[0].once:
            return self._next_time(step.hooks[0])
        ends = [self._ending(hook, times) for hook, times in step.endings]
        clauses = self.hooks(step.hooks)
        if step.anchor and not ends:
            ends = [f"until {Clause(self.terms.thing(step.anchor), 'leave', 'its place').stated()}"]
        until = " or ".join([ends[0], *(end.removeprefix("until ") for end in ends[1:])])
        return self._for_a_time(until + OUTLASTING * any(hook.outlasts for hook in step.hooks), step, clauses)

    def _next_time(self, hook: Hook) -> list[Clause]:
        """To wait for the end of the next one, or for all of it, the checker first waits for its start."""
        match hook.form, hook.body, hook.target:
            case "starts", (tree.Until(hooks=(Hook(once=True) as last,)),), _:
                clauses = self._hook(replace(hook, form="after", body=last.body))
            case "starts", (tree.Until() as inner,), Routine(form="phase") as phase:
                moment, tests = self._moment(hook, phase)
                during = joined("during", moment, self._conditions("if", tests))
                clauses = self._for_a_time(during, inner, self.hooks(inner.hooks))
            case _:
                clauses = self._hook(hook)
        return [
            replace(clause, tail=clause.tail + OUTLASTING * hook.outlasts) for clause in clauses[:1]
        ] + clauses[1:]

    def _for_a_time(self, until: str, step: tree.Until, clauses: list[Clause]) -> list[Clause]:
        if all(clause.verb and not (clause.lead or clause.tail) for clause in clauses):
            return [replace(c, tail=until) for c in clauses]
        if any(
            hook.form != "modify" and any(isinstance(s, tree.Until) for s in hook.body) for hook in step.hooks
        ):
            raise BeyondWords(step.span)
        return [finished(f"{until}, {run(clauses[:1], step.span)}"), *self._also(until, step, clauses[1:])]

    def _also(self, until: str, step: tree.Until, clauses: list[Clause]) -> list[Clause]:
        """Further sentences belong to a lone effect, or else each is an effect that lasts as long."""
        return clauses if len(step.hooks) == 1 else [finished(f"{until}, {c.told()}") for c in clauses]

    def _ending(self, hook: Hook, times: int) -> str:
        event = hook.target
        assert isinstance(event, Routine)
        if event.form != "phase":
            clause, tests = self._happening(hook, event, ONE)
            text = joined("until", clause.stated(), english.so_many_times(times) * (times > 1))
        elif event.name == "game":
            text, tests = "for the rest of the game", []
        else:
            moment, tests = self._moment(hook, event)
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
