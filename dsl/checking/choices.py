"""Checks the places where players choose, and the advice that bots follow there."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from rulewright.dsl.checking import statements
from rulewright.dsl.checking.calls import event_call
from rulewright.dsl.checking.conforming import conform, each_item, list_of
from rulewright.dsl.checking.expressions import as_list, condition, expect
from rulewright.dsl.checking.queries import loop_over, taking_turns
from rulewright.dsl.checking.scope import Names, Scope, plain
from rulewright.dsl.checking.templates import quoted
from rulewright.dsl.model.tree import (
    Advice,
    Ask,
    Block,
    Constant,
    Expression,
    Loop,
    Question,
    Statement,
    Variable,
)
from rulewright.dsl.model.types import NUMBER, PLAYER, UNKNOWN, YES_NO, ListOf, Thing, WordType
from rulewright.dsl.phrases import spaced
from rulewright.dsl.syntax.parsing import Node

Checked = TypeVar("Checked")


def ask(node: Node, scope: Scope) -> Statement:
    chooser: Expression | Loop
    outer, body, otherwise, openly = scope, None, None, None
    if node.kind == "together":
        name, source, even_if_out, asked, body = node.parts
        chooser, scope = loop_over(name, source, scope)
        conform(chooser.source, ListOf(PLAYER), scope)
        chooser = taking_turns(chooser, even_if_out, scope)
        secret = True
    else:
        if node.kind == "answered":
            node, body, otherwise = node.parts
        player, openly, secret, asked = node.parts
        chooser = expect(player, PLAYER, scope)

    reader = {"choice": _choice, "window": _window, "offer": _offer}[asked.kind]
    question, answer = reader(asked, body is not None, scope.reading_only("A list of options"))
    asking = asked.parts[-1]
    question = replace(
        question,
        secret=bool(secret),
        openly=bool(openly),
        prompt=quoted(asking, scope) if asking else question.prompt,
    )
    if not question.window:
        question = replace(question, advice=advice_on(question, answer, scope))
    scope.checker.added.questions.append(question)

    if question.window and isinstance(chooser, Loop):
        hint = "Let each choose a component, a number or a word, and act on that afterwards."
        scope.checker.faults.add("misplaced", asked.span, "Actions cannot be chosen all at once.", hint)
    if body is None and question.source:
        statements.declare(answer, asked.parts[2], outer)
    inner = scope.inner(answer) if question.source else scope
    steps = statements.block(body, inner) if body else None
    return Ask(node.span, chooser, question, answer, steps, statements.block(otherwise, scope))


def _bounds(verb: Node, amount: Node | None, scope: Scope) -> tuple[Expression, Expression | None]:
    zero, one = Constant(NUMBER, verb.span, 0), Constant(NUMBER, verb.span, 1)
    if amount is None:
        return (zero if verb.kind == "may_choose" else one), one
    if verb.kind == "may_choose":
        scope.checker.faults.add(
            "syntax", verb.span, "`may choose` is for one thing.", "Write `chooses up to`."
        )
    count = expect(amount.parts[0], NUMBER, scope) if amount.parts else zero
    if amount.kind == "between":
        most = expect(amount.parts[1], NUMBER, scope)
        match count, most:
            case Constant(value=int(low)), Constant(value=int(high)) if low > high:
                hint = f"Write `{high} to {low}`."
                scope.checker.faults.add("syntax", amount.span, "The smaller number comes first.", hint)
        return count, most
    return (zero if amount.kind == "up_to" else count), (
        count if amount.kind in ("exactly", "up_to") else None
    )


def _choice(node: Node, has_body: bool, scope: Scope) -> tuple[Question, Variable]:
    verb, amount, name, source_node, where, preferring, performing, _ = node.parts
    source = as_list(source_node, scope)
    type_ = each_item(source, scope)
    item = answer = Variable(name.text, type_)
    if amount:
        answer = Variable(name.text, list_of(type_))
        # The name is that of the whole pick, so each single item goes by what it is.
        is_one_kind = isinstance(type_, Thing) and not type_.is_mixed
        item = Variable(getattr(type_, "kind" if is_one_kind else "name", "") or "item", type_)
    elif (
        verb.kind == "may_choose"
        and not has_body
        and not (isinstance(type_, Thing | WordType) or type_ == UNKNOWN)
    ):
        hint = "End the line with `:`, and indent under it the steps for when one is chosen."
        scope.checker.faults.add("type", name.span, f"If none is chosen, `{name.text}` has no value.", hint)
    inner = scope.inner(item)
    if amount and type_ == UNKNOWN:
        # There is no telling what its items go by.
        where = preferring = performing = None
    elif amount:
        hint = f"`{name.text}` is the whole pick, which is not made yet. Call each one `{item.name}`."
        inner = inner.but(false_friends=((name.text, hint),))
    question = Question(
        f"{scope.source}.{name.text}",
        node.span,
        plain(f"Choose {spaced(name.text)}"),
        *_bounds(verb, amount, scope),
        item,
        several=bool(amount),
        source=source,
        where=condition(where, inner),
        preferring=condition(preferring, inner),
        performing=event_call(performing, inner) if performing else None,
    )
    return question, answer


def _window(node: Node, has_body: bool, scope: Scope) -> tuple[Question, Variable]:
    verb, amount, name, _ = node.parts
    taken = Variable("", YES_NO)
    prompt = plain(spaced(name.text).capitalize())
    least, most = _bounds(verb, amount, scope)
    return Question(name.text, node.span, prompt, least, most, taken, window=name.text), taken


def _offer(node: Node, has_body: bool, scope: Scope) -> tuple[Question, Variable]:
    """With no steps under it, the name is the event that the player may raise."""
    name, listed, _ = node.parts
    call = replace(node, kind="apply", span=replace(name.span, end=(listed or name).span.end))
    agreed = Variable("", YES_NO)
    question = Question(
        f"{scope.source}.{name.text}",
        node.span,
        plain(f"{spaced(name.text).capitalize()}?"),
        Constant(NUMBER, name.span, 0),
        Constant(NUMBER, name.span, 1),
        agreed,
        performing=event_call(call, scope) if listed or not has_body else None,
    )
    return question, agreed


def advice_for(name: str, scope: Scope, check: Callable[[Node, Scope], Checked]) -> Checked | None:
    """Checks the advice of that name, if there is any. The scope holds just what the advice may read."""
    checker = scope.checker
    declared = checker.advice(name)
    if declared is None:
        return None
    checker.added.advised.add(name)
    given: list[Expression] = []
    with checker.faults.set_aside() as faults:
        advice = check(declared.node.parts[-1], scope.but(pure="Advice", given=given, hook_form=""))
        statements.require_answer(declared.node.parts[-1], "Advice", scope)
        for score in given:
            conform(score, NUMBER, scope)
    # Advice that a house rule has made stale is dropped, so that the house rule need not restate it.
    if faults and checker.declarations.is_stale(declared):
        return None
    checker.faults.found += faults
    return advice


def advice_on(question: Question, answer: Variable, scope: Scope) -> Advice | None:
    me = Variable("me", PLAYER)
    picked = answer if question.several else None
    inputs = tuple(variable for variable in scope.inputs if variable.name != "me")
    visible = scope.but(names=Names()).inner(*inputs, me, answer, question.item)

    def check(node: Node, inner: Scope) -> Advice:
        shared: Block = ()
        body: Block = ()
        inner = inner.inner()
        with inner.checker.watching() as all_read:
            for part in node.parts if node.kind == "block" else [node]:
                with inner.checker.watching() as read:
                    checked = statements.statements([part], inner)
                if (
                    part.kind == "let"
                    and not body
                    and question.item not in read
                    and not _is_assigned(part, node)
                ):
                    shared += checked
                else:
                    body += checked
        used = tuple(variable for variable in inputs if variable in all_read)
        return Advice(me, used, picked if picked in all_read else None, shared, body)

    if question.several and question.item.type == UNKNOWN:
        scope.checker.added.advised.add(question.name)
        return None
    return advice_for(question.name, visible, check)


def _is_assigned(let: Node, within: Node) -> bool:
    if within.kind == "assign" and within.parts[0].text == let.parts[0].parts[0].text:
        return True
    return any(_is_assigned(let, part) for part in within.parts if part)
