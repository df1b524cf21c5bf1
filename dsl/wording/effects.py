"""Words for effects: triggers, replacements, bans, actions and `until`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Action, Constant, Expression, Hook, Operation, Routine, Variable
from rulewright.dsl.model.types import PLAYER
from rulewright.dsl.phrases import spaced
from rulewright.dsl.wording import english
from rulewright.dsl.wording.blocks import whole_steps
from rulewright.dsl.wording.english import YOU, Clause, finished, joined
from rulewright.dsl.wording.groups import ALL, ONE
from rulewright.dsl.wording.mentions import is_name, is_own, names_in
from rulewright.dsl.wording.modifiers import Modifiers, only_bounds
from rulewright.dsl.wording.occasions import Occasions
from rulewright.dsl.wording.phrasebook import BeyondWords
from rulewright.dsl.wording.sentences import if_done, optional, run
from rulewright.dsl.wording.steps import Steps
from rulewright.dsl.wording.terms import Terms

OUTLASTING = ", even if you drop out"


class Effects:
    def __init__(self, terms: Terms) -> None:
        self.terms, self.book = terms, terms.book
        self.occasions, self.modifiers = Occasions(terms), Modifiers(terms)
        self.steps = Steps(terms, self._lasting)

    def hooks(self, hooks: Sequence[Hook]) -> list[Clause]:
        clauses: list[Clause] = []
        for earlier, hook in zip((None, *hooks), hooks, strict=False):
            if earlier and hook.change and only_bounds(hook, earlier):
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
                return [self.modifiers.modifier(hook, target)]
            case "action" | "starts" | "ends":
                raise BeyondWords(hook.span)
            case _:
                assert_never(hook.form)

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
        where, hook = self.occasions.where(hook)
        is_stretch = event.form == "phase" or (event.name.endswith("ing") and not self.book.given(event.name))
        if is_stretch and not any("{" in phrase for phrase in self.book.given(event.name)):
            moment, tests = self.occasions.moment(hook, event)
            when = f"at the {'start' if hook.form == 'before' else 'end'} of {moment}"
        else:
            clause, tests = self.occasions.happening(hook, event, ONE)
            subject = next(iter(event.parameters), None)
            is_itself = subject and is_own(
                self.terms.meant(tree.Local(subject.type, hook.span, subject)), "this"
            )
            # What happens to a component often moves it, and then only `before` can answer that at all.
            is_before = hook.form == "before" and not (subject and subject.type != PLAYER)
            when = f"{'when' if is_itself else 'before' if is_before else 'whenever'} {clause.stated()}"
            when = f"the next time that {clause.stated()}" if hook.once else when
        leads = [where, self.occasions.limit(hook), when, self.occasions.conditions("if", tests)]
        return self._led(leads, self.steps.block(body), hook)

    def _ban(self, hook: Hook, event: Routine) -> Clause:
        where, hook = self.occasions.where(hook)
        if event.form == "phase" and not self.book.given(event.name):
            moment, tests = self.occasions.moment(hook, event)
            return Clause(None, "skip", moment, where, self.occasions.conditions("while", tests))
        clause, tests = self.occasions.happening(hook, event, ALL)
        return replace(
            clause.with_modal("cannot"), lead=where, tail=self.occasions.conditions("while", tests)
        )

    def _replacement(self, hook: Hook, event: Routine) -> list[Clause]:
        body = whole_steps(hook.body)
        match body[-1:]:
            # An event that is replaced gives this answer anyway.
            case (tree.Assign(target=target, value=Constant(value=0 | None)),) if event.answer:
                body = body[:-1] if is_name(target, event.answer) else body
        if not (hook.limit or hook.once or body):
            return [self._ban(hook, event)]
        where, hook = self.occasions.where(hook)
        clause, tests = self.occasions.happening(hook, event, ONE)
        would = joined(
            "the next time that" if hook.once else "if",
            clause.with_modal("would").stated(),
            self.occasions.conditions("and", tests),
        )
        match body:
            case (*before, tree.GoOn(changes=changes)):
                clauses = [*self.steps.block(tuple(before)), *(self._changed(*change) for change in changes)]
                return self._led([where, self.occasions.limit(hook), would], clauses, hook)
            case (tree.Ask(otherwise=(tree.GoOn(changes=()),)) as offer,):
                body = (replace(offer, otherwise=()),)
        instead = f"{run(self.steps.block(body), hook.span)} instead" if body else "prevent that"
        return self._led([where, self.occasions.limit(hook), would], [finished(instead)], hook)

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
        leads = [
            self.occasions.limit(hook),
            usual if window is None else window,
            self.occasions.conditions("if", tests),
        ]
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
        return self._led(leads, [optional(offer, hook.span)], hook) + if_done(YOU, rest, hook.span)

    # Lasting effects

    def _lasting(self, step: tree.Until) -> list[Clause]:
        if step.hooks and step.hooks[0].once:
            return self._next_time(step.hooks[0])
        ends = [self.occasions.ending(hook, times) for hook, times in step.endings]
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
                moment, tests = self.occasions.moment(hook, phase)
                during = joined("during", moment, self.occasions.conditions("if", tests))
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
