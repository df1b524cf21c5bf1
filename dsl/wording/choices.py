"""Words for steps that ask a player something."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import (
    Block,
    Constant,
    Expression,
    Local,
    Operation,
)
from rulewright.dsl.model.types import NUMBER, WordType
from rulewright.dsl.phrases import in_a_row
from rulewright.dsl.wording.blocks import brings_in, may_pass, told_steps
from rulewright.dsl.wording.english import YOU, Clause, Noun, finished, joined
from rulewright.dsl.wording.groups import EACH, ONE
from rulewright.dsl.wording.mentions import Mention, is_name, is_own, names_in
from rulewright.dsl.wording.phrasebook import BeyondWords
from rulewright.dsl.wording.sentences import if_done, optional, run, under
from rulewright.dsl.wording.terms import Terms


@dataclass(frozen=True)
class Choices:
    """`block` words the steps that follow from an answer."""

    terms: Terms
    block: Callable[[Block], list[Clause]]

    def asking(self, step: tree.Ask) -> list[Clause]:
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
        return clauses + under(lead, self.block(step.otherwise), step.span)

    def _offer(self, step: tree.Ask, who: Noun, body: Block) -> list[Clause]:
        first, *others = self.block(body) or [finished("")]
        if who != YOU:
            if not (first.subject and first.subject.about == who.about):
                raise BeyondWords(step.span)
            first = replace(first, subject=None)
        if who == YOU and not step.question.performing and all(clause.is_yours for clause in others):
            return [optional([first, *others], step.span)]
        return [optional([first], step.span, who), *if_done(who, others, step.span)]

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
        may = "you may " * may_pass(step.question)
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
        is_optional = may_pass(question)
        picked = question.item if question.performing else answer
        is_inline = who == YOU and answer.type != NUMBER and bool(body) and brings_in(body[0], picked)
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
                return [optional([first], step.span), *if_done(who, others, step.span)]
            return [first, *others]
        choosing = Clause(who, "choose", terms.mentioned(mention).text)
        clauses = self.block(body)
        if who != YOU and clauses and clauses[0].verb and not clauses[0].subject:
            # What is done with another player's pick, they do themselves.
            done, *clauses = clauses
            verb = done.predicate(is_plural=is_optional)
            choosing = replace(choosing, rest=joined(choosing.rest, "and", verb, done.tail))
        if is_optional:
            return [choosing.with_modal("may"), *if_done(who, clauses, step.span)]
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
