"""Words for effects that change a value."""

from dataclasses import replace

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Constant, Hook, Operation, Routine, Variable
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, ListOf, Thing
from rulewright.dsl.model.walking import conjuncts
from rulewright.dsl.phrases import in_a_row
from rulewright.dsl.wording import english
from rulewright.dsl.wording.english import Clause, Noun, joined
from rulewright.dsl.wording.filling import Filling, as_regards
from rulewright.dsl.wording.glossary import VALUE
from rulewright.dsl.wording.groups import ALL
from rulewright.dsl.wording.mentions import names_in
from rulewright.dsl.wording.occasions import Occasions
from rulewright.dsl.wording.phrasebook import BeyondWords, quoted_names
from rulewright.dsl.wording.terms import Terms

# It holds the place of a change, which is worded after the thing that is changed.
CHANGE = "\1"
CHANGES = {
    "set to": "{}",
    "multiply by": "multiplied by {}",
    "divide by": "divided by {}, rounded down",
    "at least": "at least {}",
    "at most": "at most {}",
}


def only_bounds(hook: Hook, earlier: Hook) -> bool:
    """Whether it only sets a limit to the modifier before it."""
    verbs = [one.change[0] if one.change else "" for one in (earlier, hook)]
    first, second = ([test.span.text for test in conjuncts(one.condition)] for one in (earlier, hook))
    is_limit = verbs[0] in ("add", "subtract") and verbs[1] in ("at least", "at most")
    return is_limit and hook.target is earlier.target and first == second


class Modifiers:
    def __init__(self, terms: Terms) -> None:
        self.terms, self.book, self.occasions = terms, terms.book, Occasions(terms)

    def modifier(self, hook: Hook, value: Routine) -> Clause:
        where, hook = self.occasions.where(hook)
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
        given, tests = self.occasions.arguments(hook, value, spoken, ALL, singly)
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
        return replace(clause, lead=where, tail=self.occasions.conditions("while", tests))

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
