"""Checks lists that are written out, and queries over lists."""

from dataclasses import replace

from rulewright.dsl.checking import expressions
from rulewright.dsl.checking.conforming import common_type, each_item, item_type, list_of
from rulewright.dsl.checking.scope import Scope
from rulewright.dsl.model.built_ins import BuiltIn, Summary
from rulewright.dsl.model.tree import Expression, Local, Loop, Operation, Query, Variable
from rulewright.dsl.model.types import NUMBER, PLAYER, UNKNOWN, YES_NO, ListOf, fits, spoken
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.parsing import Node

QUERY_NODES = ("query", "filter", "sorted")


def listed(nodes: list[Node], span: Span, scope: Scope) -> Expression:
    if len(nodes) == 1 and nodes[0].kind in (*QUERY_NODES, "range"):
        return expressions.expression(nodes[0], scope)
    items = [_single(expressions.expression(node, scope), scope) for node in nodes]
    return Operation(
        list_of(common_type(items, scope)) if items else ListOf(UNKNOWN), span, BuiltIn.LIST, tuple(items)
    )


def _single(item: Expression, scope: Scope) -> Expression:
    if isinstance(item.type, ListOf):
        hint = "Join lists with `plus`, or with a second `for`."
        return scope.checker.fail("type", item.span, "A list cannot hold other lists.", hint)
    return item


def loop_over(name: Node, source: Node, scope: Scope) -> tuple[Loop, Scope]:
    items = expressions.as_list(source, scope)
    scope.checker.refuse_reserved(name)
    variable = Variable(name.text, each_item(items, scope))
    return Loop(variable, items), scope.inner(variable).rolling_for(variable).but(ahead=None)


def taking_turns(loop: Loop, even_if_out: Node | None, scope: Scope) -> Loop:
    """The loop of a `for` or an `each`, whose steps may put a player out."""
    if even_if_out and not fits(loop.variable.type, PLAYER):
        message = "`even if out` is for going through players."
        scope.checker.faults.add("misplaced", even_if_out.span, message, "Remove it.")
    skips = loop.variable.type == PLAYER and not even_if_out and not _is_of_seats(loop.source)
    return replace(loop, skips_dropouts=skips)


def _is_of_seats(players: Expression) -> bool:
    """Whether the list is written as all or some of `seats`, which is to say whether they are in or out."""
    match players:
        case Operation(name=BuiltIn.WITHOUT | BuiltIn.REST | BuiltIn.PLUS):
            return _is_of_seats(players.operands[0])
        case Query(item=Local(variable=item)):
            return any(loop.variable is item and _is_of_seats(loop.source) for loop in players.loops)
    return isinstance(players, Operation) and players.name == BuiltIn.SEATS


def filtered(
    loops: list[Loop], item: Expression, where: Node | None, order: Node | None, scope: Scope
) -> Query:
    key = expressions.expect(order.parts[1], NUMBER, scope.reading_only("An order")) if order else None
    descending = bool(order and order.parts[0].text == "highest")
    return Query(
        list_of(item.type),
        item.span,
        Summary.LIST,
        tuple(loops),
        item,
        expressions.condition(where, scope),
        key,
        descending,
    )


def query_of(mode: Summary, node: Node, span: Span, scope: Scope) -> Expression:
    head, loops, where, order = node, None, None, None
    match node.kind, node.parts:
        case "query", (head, loops, where, order):
            pass
        case "filter", (head, where, order):
            pass
        case "sorted", (head, order):
            pass
    bound = []
    if loops:
        for name, source in zip(loops.parts[::2], loops.parts[1::2], strict=True):
            loop, scope = loop_over(name, source, scope)
            bound.append(loop)
        item = _single(expressions.expression(head, scope), scope)
    elif node.kind not in QUERY_NODES:
        items = expressions.as_list(node, scope)
        bound.append(
            Loop(Variable("", each_item(items, scope) if mode is Summary.FIRST else item_type(items)), items)
        )
        item = scope.read(bound[0].variable, node.span)
    elif head.kind == "in" and head.parts[0].kind == "NAME":
        loop, scope = loop_over(head.parts[0], head.parts[1], scope)
        bound.append(loop)
        item = scope.read(loop.variable, head.parts[0].span)
    else:
        hint = f"Give each item a name: `item in {head.text} where ...`."
        return scope.checker.fail("syntax", head.span, "This does not say what to call each item.", hint)

    query = replace(filtered(bound, item, where, order, scope), span=span)
    if mode is Summary.LIST:
        return query
    if mode in (Summary.ANY, Summary.ALL) and not loops and query.where:
        return replace(query, type=YES_NO, mode=mode, item=query.where, where=None)
    if mode is Summary.COUNT and loops and item.type == YES_NO:
        hint = f"Write `count({loops.text.removeprefix('for').strip()} where {head.text})`."
        return scope.checker.fail("type", head.span, "This would count every item, yes or no.", hint)
    wanted = mode.wanted
    if not fits(item.type, wanted):
        message = f"`{mode}` needs each item to be {spoken(wanted)}, not {spoken(item.type)}."
        example = "... for item in LIST" if wanted == NUMBER else "item in LIST where ..."
        return scope.checker.fail("type", node.span, message, f"Write `{mode}({example})`.")
    return replace(query, type=mode.result or item.type, mode=mode)
