"""Checks expressions: operators, calls, built-in functions and queries over lists."""

from collections.abc import Sequence
from dataclasses import replace

from rulewright.dsl.checking.names import holder_of, is_component, member_of, mistyped, resolve
from rulewright.dsl.checking.scope import Scope, invalid
from rulewright.dsl.diagnostics import Note
from rulewright.dsl.source import Span
from rulewright.dsl.syntax import Node
from rulewright.dsl.tree import (
    Call,
    Can,
    Constant,
    Does,
    Expression,
    FieldOf,
    Includes,
    Loop,
    Operation,
    Query,
    Routine,
    Variable,
    ZoneOf,
)
from rulewright.dsl.types import (
    LARGEST_NUMBER,
    NONE,
    NUMBER,
    PLAYER,
    STEPS,
    UNKNOWN,
    YES_NO,
    ListOf,
    Thing,
    Type,
    Words,
    fits,
    join,
    spoken,
)

QUERY_NODES = ("query", "filter", "sorted")
# What each way of summing up a list wants of its items, and what it gives (None for an item).
SUMMARIES: dict[str, tuple[Type, Type | None]] = {
    "count": (UNKNOWN, NUMBER),
    "sum": (NUMBER, NUMBER),
    "max": (NUMBER, NUMBER),
    "min": (NUMBER, NUMBER),
    "any": (YES_NO, YES_NO),
    "all": (YES_NO, YES_NO),
    "first": (UNKNOWN, None),
}
SIGNATURES: dict[str, tuple[tuple[Type, ...], Type]] = {
    "max": ((NUMBER, NUMBER), NUMBER),
    "min": ((NUMBER, NUMBER), NUMBER),
    "abs": ((NUMBER,), NUMBER),
    "clockwise": ((PLAYER,), ListOf(PLAYER)),
    "next_player": ((PLAYER,), PLAYER),
}
ON_BOARDS = ("distance", "reach", "path")
BUILT_IN_FUNCTIONS = {*SUMMARIES, *SIGNATURES, "rest", "random"}


def expression(node: Node, scope: Scope) -> Expression:
    """Any expression that has a value to compute with."""
    found = reference(node, scope)
    if isinstance(found, FieldOf) and found.field.is_writing:
        hint = (
            f"Write `player does {node.text}`." if found.type == STEPS else "It can only be quoted in text."
        )
        return scope.checker.fail("type", node.span, f"`{node.text}` is not a value to compute with.", hint)
    if isinstance(found, FieldOf) and found.field.per and not found.index:
        message = f"`{found.field.name}` is kept for each {found.field.per.name}."
        return scope.checker.fail(
            "type", node.span, message, f"Say which: `{node.text}[{found.field.per.members[0]}]`."
        )
    if isinstance(found, ZoneOf) and found.zone is scope.checker.game.box:
        hint = "Use `every KIND` to list components wherever they are."
        return scope.checker.fail("type", node.span, "The box can be moved to, but not looked through.", hint)
    return found


def expect(node: Node, wanted: Type, scope: Scope) -> Expression:
    return conform(expression(node, scope), wanted, scope)


def conform(value: Expression, wanted: Type, scope: Scope) -> Expression:
    if fits(value.type, wanted):
        return value
    text = value.span.text
    hint = ""
    if isinstance(value.type, ListOf) and wanted in (NUMBER, YES_NO):
        hint = (
            f"Did you mean `count({text})`?" if wanted == NUMBER else f"Did you mean `{text} is not empty`?"
        )
    elif wanted == YES_NO:
        hint = (
            f"Did you mean `{text} > 0`?" if value.type == NUMBER else f"Did you mean `{text} is not none`?"
        )
    elif wanted == NUMBER and value.type == YES_NO:
        hint = f"To count it, write `if {text} then 1 else 0`."
    elif isinstance(wanted, ListOf) and fits(value.type, wanted.item):
        hint = f"Did you mean `[{text}]`?"
    elif isinstance(wanted, Words):
        hint = f"It can be: {', '.join(wanted.members)}."
    actual = spoken(value.type)
    but = f"not {actual}" if actual == f"`{text}`" else f"but `{text}` is {actual}"
    message = f"This should be {spoken(wanted)}, {but}."
    if wanted == YES_NO:
        return scope.checker.fail("type", value.span, message, hint)
    return mistyped(value, value.span, message, hint, scope)


def condition(node: Node | None, scope: Scope) -> Expression | None:
    return expect(node, YES_NO, scope.reading_only("A condition")) if node else None


def reference(node: Node, scope: Scope) -> Expression:
    """As `expression`, but it may also be the box, a card's writing or a whole `per` field."""
    span, checker = node.span, scope.checker
    match node.kind, node.parts:
        case "NAME", _:
            return resolve(span, scope)
        case "NUMBER", _:
            return Constant(NUMBER, span, number(node, scope))
        case (("YES" | "NO"), _):
            return Constant(YES_NO, span, node.kind == "YES")
        case "NONE", _:
            return Constant(NONE, span, None)
        case "member", (holder, name):
            return member_of(expression(holder, scope), name.span, span, scope)
        case "index", (indexed, index):
            return _index(reference(indexed, scope), index, span, scope)
        case "apply", (name, arguments):
            return _apply(name, [part for part in arguments.parts if part], span, scope)
        case "list", items:
            return _list([item for item in items if item], span, scope)
        case "range", bounds:
            return Operation(ListOf(NUMBER), span, "range", tuple(expect(b, NUMBER, scope) for b in bounds))
        case "every", (name,):
            item = checker.game.manifest.type_named(name.text)
            if item == UNKNOWN:
                return checker.unknown(
                    name.span, "kind or type", {*checker.game.manifest.kinds, *checker.game.manifest.types}
                )
            return Operation(ListOf(item), span, "seats" if item == PLAYER else "every", ())
        case "can", (deed,):
            return _can(deed, span, scope)
        case "includes", (steps, name):
            found, event = steps_field(steps, scope), event_named(name, scope)
            return Includes(YES_NO, span, found, event) if found and event else invalid(span)
        case kind, _ if kind in QUERY_NODES:
            return _query("list", node, span, scope)
        case _:
            return _operator(node, scope)


def number(node: Node, scope: Scope) -> int:
    if len(node.text.lstrip("0")) > len(str(LARGEST_NUMBER)):
        scope.checker.faults.add("limit", node.span, f"Numbers go up to {LARGEST_NUMBER:,}.")
        return 0
    return int(node.text.lstrip("0") or "0")


def _operator(node: Node, scope: Scope) -> Expression:
    span = node.span
    match node.kind, node.parts:
        case "or", (left, right) if left.kind == "is" and _is_bare(right, scope):
            hint = f"Write `{left.text} or {left.parts[0].text} is {right.text}`, or use `in [...]`."
            return scope.checker.fail("type", right.span, "Each side of `or` should be yes or no.", hint)
        case "arithmetic", _ if node.text in scope.checker.game.catalogue.cards:
            message = "In rules, a hyphen is a minus sign."
            return scope.checker.fail(
                "unknown-name", span, message, f"Write `{node.text.replace('-', '_')}`."
            )
        case (("and" | "or" | "not"), operands):
            return Operation(YES_NO, span, node.kind, tuple(expect(o, YES_NO, scope) for o in operands))
        case "negative", (_, operand):
            value = expect(operand, NUMBER, scope)
            if isinstance(value, Constant) and isinstance(value.value, int):
                return Constant(NUMBER, span, -value.value)
            return Operation(NUMBER, span, "-", (Constant(NUMBER, span, 0), value))
        case (("arithmetic" | "compare"), (left, sign, right)):
            sides = (expect(left, NUMBER, scope), expect(right, NUMBER, scope))
            return Operation(YES_NO if node.kind == "compare" else NUMBER, span, sign.text, sides)
        case "conditional", (test, then, otherwise):
            branches = [expression(then, scope), expression(otherwise, scope)]
            return Operation(
                common_type(branches, scope), span, "if", (expect(test, YES_NO, scope), *branches)
            )
        case "join", (left, sign, right):
            items, other = as_list(left, scope), expression(right, scope)
            if not isinstance(other.type, ListOf):
                other = Operation(list_of(other.type), other.span, "list", (other,))
            both = common_type([items, other], scope)
            return Operation(both if sign.text == "plus" else items.type, span, sign.text, (items, other))
        case _:
            test = _test(node, scope)
            return Operation(YES_NO, span, "not", (test,)) if "not" in node.kind else test


def _is_bare(node: Node, scope: Scope) -> bool:
    return node.kind == "NUMBER" or (node.text in scope.checker.words and node.text not in scope.names)


def _test(node: Node, scope: Scope) -> Expression:
    if "empty" in node.kind:
        return Operation(YES_NO, node.span, "empty", (as_list(node.parts[0], scope),))
    left = expression(node.parts[0], scope)
    if node.kind in ("in", "not_in"):
        in_box = node.parts[1].text == "box"
        right = reference(node.parts[1], scope) if in_box else as_list(node.parts[1], scope)
        other = item_type(right)
        if in_box and not is_component(left.type, scope):
            return scope.checker.fail("type", left.span, "Only a component can be in the box.")
    else:
        right = expression(node.parts[1], scope)
        other = right.type
    if isinstance(left.type, ListOf) or isinstance(other, ListOf):
        hint = "Use `in`, `is empty` or `count(...)`."
        return scope.checker.fail("type", node.span, "Lists cannot be compared as a whole.", hint)
    if not (fits(left.type, other) or fits(other, left.type)):
        message = f"This compares {spoken(left.type)} with {spoken(other)}, which are never the same."
        hint = (
            f"`{left.span.text}` can be: {', '.join(left.type.members)}."
            if isinstance(left.type, Words)
            else ""
        )
        return mistyped(left, node.span, message, hint, scope)
    return Operation(YES_NO, node.span, "in" if node.kind.endswith("in") else "is", (left, right))


def common_type(values: Sequence[Expression], scope: Scope) -> Type:
    common: Type = UNKNOWN
    for value in values:
        joined = join(common, value.type)
        if joined is None:
            conform(value, common, scope)
        common = joined or common
    unsure = common in (NONE, ListOf(UNKNOWN)) and any(value.type == UNKNOWN for value in values)
    return UNKNOWN if unsure else common


def as_list(node: Node, scope: Scope) -> Expression:
    found = expression(node, scope)
    if isinstance(found.type, ListOf) or found.type == UNKNOWN:
        return found
    hint = f"To count up to it, write `1 to {node.text}`." if found.type == NUMBER else ""
    return scope.checker.fail(
        "type", node.span, f"This should be a list, but it is {spoken(found.type)}.", hint
    )


def item_type(items: Expression) -> Type:
    return items.type.item if isinstance(items.type, ListOf) else UNKNOWN


def each_item(items: Expression, scope: Scope) -> Type:
    """The type of the items, where something is to be done with them."""
    if items.type == ListOf(UNKNOWN):
        message = "This list is always empty here, so I cannot tell what it holds."
        scope.checker.fail("type", items.span, message, "Give it a type: `let found: list of KIND = []`.")
    return item_type(items)


def list_of(item: Type) -> Type:
    """Only a list that is written as `[]` has unknown items. With a fault in them, the whole is unknown."""
    return UNKNOWN if item == UNKNOWN else ListOf(item)


def _list(nodes: list[Node], span: Span, scope: Scope) -> Expression:
    if len(nodes) == 1 and nodes[0].kind in (*QUERY_NODES, "range"):
        return expression(nodes[0], scope)
    items = [_single(expression(node, scope), scope) for node in nodes]
    return Operation(
        list_of(common_type(items, scope)) if items else ListOf(UNKNOWN), span, "list", tuple(items)
    )


def _single(item: Expression, scope: Scope) -> Expression:
    if isinstance(item.type, ListOf):
        hint = "Join lists with `plus`, or with a second `for`."
        return scope.checker.fail("type", item.span, "A list cannot hold other lists.", hint)
    return item


def _index(indexed: Expression, index: Node, span: Span, scope: Scope) -> Expression:
    if isinstance(indexed, FieldOf) and indexed.field.per and not indexed.index:
        return replace(indexed, span=span, index=expect(index, indexed.field.per, scope))
    if isinstance(indexed.type, ListOf) and indexed.type.item != UNKNOWN:
        return Operation(indexed.type.item, span, "item", (indexed, expect(index, NUMBER, scope)))
    if indexed.type != UNKNOWN:
        scope.checker.faults.add(
            "type", span, f"`{indexed.span.text}` has no items to pick from with `[...]`."
        )
    return invalid(span)


def _apply(name: Node, nodes: list[Node], span: Span, scope: Scope) -> Expression:
    checker, called = scope.checker, name.text
    if routine := checker.game.values.get(called):
        given = arguments(routine.parameters, nodes, span, scope, routine)
        return Call(checker.result_of(routine), span, routine, given)
    if called in SUMMARIES and len(nodes) == 1:
        return _query(called, nodes[0], span, scope)
    if called in ON_BOARDS and checker.game.manifest.boards:
        return _on_board(called, nodes, span, scope)
    if called in SIGNATURES:
        wanted, result = SIGNATURES[called]
        parameters = [Variable(spoken(type_).split()[-1], type_) for type_ in wanted]
        return Operation(result, span, called, arguments(parameters, nodes, span, scope))
    if called in BUILT_IN_FUNCTIONS and len(nodes) != 1:
        hint = "Write `random(1 to 6)`." if called == "random" else ""
        return checker.fail("arguments", span, f"`{called}` takes one list.", hint)
    if called in BUILT_IN_FUNCTIONS:
        items = as_list(nodes[0], scope)
        if called == "random" and scope.pure:
            hint = "Roll in an event, and keep the result in a field or with `let`."
            return checker.fail("impure", span, f"{scope.pure} cannot depend on chance.", hint)
        return Operation(items.type if called == "rest" else each_item(items, scope), span, called, (items,))
    if called in checker.game.events:
        return resolve(name.span, replace(scope, names=type(scope.names)()))
    if (holder := holder_of(called, scope)) and len(nodes) == 1:
        hint = f"Write `{called}`." if holder == "game" else f"Write `{nodes[0].text}.{called}`."
        return checker.fail("unknown-name", name.span, f"`{called}` is a field or zone, not a value.", hint)
    return checker.unknown(name.span, "value", [*checker.game.values, *BUILT_IN_FUNCTIONS])


def _on_board(name: str, nodes: list[Node], span: Span, scope: Scope) -> Expression:
    """The first argument says which board is meant."""
    tiles = [Thing(board.zone.holds) for board in scope.checker.game.manifest.boards.values()]
    with scope.checker.faults.set_aside():
        given = expression(nodes[0], scope).type if nodes else UNKNOWN
    tile = given if given in tiles else tiles[0]
    second = Variable("steps", NUMBER) if name == "reach" else Variable("goal", tile)
    parameters = [Variable("start", tile), second] + [Variable("blocked", ListOf(tile))] * (
        name != "distance"
    )
    origin, *others = arguments(parameters, nodes, span, scope)
    return Operation(
        NUMBER if name == "distance" else ListOf(tile), span, name, (replace(origin, type=tile), *others)
    )


def arguments(
    parameters: Sequence[Variable],
    nodes: Sequence[Node],
    span: Span,
    scope: Scope,
    routine: Routine | None = None,
) -> tuple[Expression, ...]:
    name = span.text.partition("(")[0]
    takes = "1 argument" if len(parameters) == 1 else f"{len(parameters) or 'no'} arguments"
    message = f"`{name}` takes {takes}, not {len(nodes)}."
    if len(nodes) == len(parameters):
        pairs = list(zip([expression(node, scope) for node in nodes], parameters, strict=True))
        wrong = [(value.type, wanted.type) for value, wanted in pairs if not fits(value.type, wanted.type)]
        if not (len(wrong) == 2 and fits(wrong[0][0], wrong[1][1]) and fits(wrong[1][0], wrong[0][1])):
            return tuple(conform(value, wanted.type, scope) for value, wanted in pairs)
        message = f"The arguments of `{name}` are in the wrong order."
    form = f"{name}({', '.join(parameter.name for parameter in parameters)})" if parameters else name
    notes = [Note(routine.span, "It is declared here:")] if routine else []
    scope.checker.faults.add("arguments", span, message, f"Write `{form}`.", *notes)
    return tuple(invalid(span) for _ in parameters)


def name_and_arguments(node: Node) -> tuple[Node, list[Node]]:
    """Takes apart `name`, or a node whose parts are a name and its arguments."""
    name, listed = node.parts[:2] if node.parts else (node, None)
    return name, [part for part in listed.parts if part] if listed else []


def event_named(name: Node, scope: Scope, others: Sequence[str] = ()) -> Routine | None:
    checker = scope.checker
    if name.text in checker.game.events:
        return checker.game.events[name.text]
    if name.text in checker.game.values:
        hint = f"To change what it gives, write `modify {name.text}`."
        checker.faults.add("type", name.span, f"`{name.text}` is a value, not an event.", hint)
    elif name.text in checker.game.effects:
        hint = "To make it last from here on, put it in an `until` block."
        checker.faults.add("type", name.span, f"`{name.text}` is an effect, not an event.", hint)
    else:
        checker.unknown(name.span, "event or phase", [*checker.game.events, *others])
    return None


def event_call(node: Node, scope: Scope, others: Sequence[str] = ()) -> Call | None:
    """Where there is a `me`, an event's first argument may be left out if it is a player."""
    if node.kind in ("member", "index"):
        hint = "To change it, go on with `=`, `+=` or `-=`. To run a card's steps, write `player does ...`."
        scope.checker.faults.add("syntax", node.span, "This names something, but does nothing with it.", hint)
        return None
    name, nodes = name_and_arguments(node)
    if not (event := event_named(name, scope, others)):
        for argument in nodes:
            expression(argument, scope)
        return None
    wanted, span = event.parameters, node.span
    one_short = len(nodes) == len(wanted) - 1 and wanted[0].type == PLAYER and "me" in scope.names
    # In `heal(me)`, it is the last argument that is missing.
    if one_short and (not nodes or nodes[0].text != "me" or wanted[1].type == PLAYER):
        rest = arguments(wanted[1:], nodes, span, scope, event)
        return Call(NONE, span, event, (resolve(span, scope, "me"), *rest))
    return Call(NONE, span, event, arguments(wanted, nodes, span, scope, event))


def steps_field(node: Node, scope: Scope) -> FieldOf | None:
    found = reference(node, scope)
    if isinstance(found, FieldOf) and found.type == STEPS:
        return found
    conform(found, STEPS, scope)
    return None


def _can(node: Node, span: Span, scope: Scope) -> Expression:
    if node.kind == "does":
        player, steps = expect(node.parts[0], PLAYER, scope), steps_field(node.parts[1], scope)
        return Can(YES_NO, span, Does(span, player, steps)) if steps else invalid(span)
    call = event_call(node, scope.reading_only("A condition"))
    return Can(YES_NO, span, call) if call else invalid(span)


def loop_over(name: Node, source: Node, scope: Scope) -> tuple[Loop, Scope]:
    items = as_list(source, scope)
    scope.checker.refuse_reserved(name)
    variable = Variable(name.text, each_item(items, scope))
    return Loop(variable, items), scope.inner(variable)


def filtered(
    loops: list[Loop], item: Expression, where: Node | None, order: Node | None, scope: Scope
) -> Query:
    key = expect(order.parts[1], NUMBER, scope.reading_only("An order")) if order else None
    descending = bool(order and order.parts[0].text == "highest")
    return Query(
        list_of(item.type), item.span, "list", tuple(loops), item, condition(where, scope), key, descending
    )


def _query(mode: str, node: Node, span: Span, scope: Scope) -> Expression:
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
        item = _single(expression(head, scope), scope)
    elif node.kind not in QUERY_NODES:
        items = as_list(node, scope)
        bound.append(
            Loop(Variable("", each_item(items, scope) if mode == "first" else item_type(items)), items)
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
    if mode == "list":
        return query
    if mode in ("any", "all") and not loops and query.where:
        return replace(query, type=YES_NO, mode=mode, item=query.where, where=None)
    wanted, result = SUMMARIES[mode]
    if not fits(item.type, wanted):
        message = f"`{mode}` needs each item to be {spoken(wanted)}, not {spoken(item.type)}."
        example = "... for item in LIST" if wanted == NUMBER else "item in LIST where ..."
        return scope.checker.fail("type", node.span, message, f"Write `{mode}({example})`.")
    return replace(query, type=result or item.type, mode=mode)
