"""What a game's rules and texts make use of, gathered in one pass."""

from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from rulewright.dsl import tree
from rulewright.dsl.game import CheckedGame
from rulewright.dsl.model import Field, Zone
from rulewright.dsl.source import Span
from rulewright.dsl.types import Simple, Thing, Words

BRANCHING = (
    tree.Expression,
    tree.Statement,
    tree.Loop,
    tree.Question,
    tree.Advice,
    tree.Action,
    tree.Template,
)


LEAVES = (Span, str, int, Simple, Thing, Words, tree.Variable)


@dataclass
class Mentions:
    # Events that are raised and values that are read, by something other than themselves.
    called: set[tree.Routine] = field(default_factory=set)
    read: set[Field] = field(default_factory=set)
    filled: set[Zone] = field(default_factory=set)
    # The kinds that the rules look at one by one.
    handled: set[str] = field(default_factory=set)
    blocks: list[tree.Block] = field(default_factory=list)
    impossible: list[tree.Hook] = field(default_factory=list)


def find_mentions(game: CheckedGame) -> Mentions:
    found = Mentions()
    for table in (game.events, game.values, game.estimates, game.invariants, game.reports):
        for routine in table.values():
            _visit([routine.called, routine.needs, routine.body], routine, found)
    _visit([*game.rules.values(), *game.actions.values()], None, found)
    _visit_texts([*game.labels.values(), *game.texts.values(), *game.symbols.values()], found)
    for writing in game.writings.values():
        if writing.hooks or writing.steps or tree.Slot in map(type, writing.wording.pieces):
            for name, mentioned in _OF_WRITINGS.get(writing) or _mentions_of(writing):
                table = getattr(found, name)
                table.extend(mentioned) if isinstance(table, list) else table.update(mentioned)
    return found


# A large game has thousands of writings, and an edit leaves most of them as they were.
_OF_WRITINGS: WeakKeyDictionary[tree.Writing, list[tuple[str, tuple[object, ...]]]] = WeakKeyDictionary()


def _mentions_of(writing: tree.Writing) -> list[tuple[str, tuple[object, ...]]]:
    found = Mentions()
    _visit([writing.hooks, writing.steps and writing.steps.body], None, found)
    _visit_texts([writing.wording], found)
    return _OF_WRITINGS.setdefault(writing, [(name, tuple(of)) for name, of in vars(found).items() if of])


def _visit_texts(texts: list[tree.Template], found: Mentions) -> None:
    """Text shows a card, which is not to handle it."""
    _visit([text.pieces for text in texts], None, replace(found, handled=set()))


def _visit(root: object, within: tree.Routine | None, found: Mentions) -> None:
    """`tree.walk` would leave out hooks, advice and text."""
    pending = [root]
    while pending:
        if (node := pending.pop()) is None or isinstance(node, LEAVES):
            continue
        match node:
            case tuple() | list():
                if len(node) > 1 and isinstance(node[0], tree.Statement):
                    found.blocks.append(tuple(node))
                pending += node
                continue
            case tree.Hook():
                action = node.target if isinstance(node.target, tree.Action) else None
                pending += [action, node.condition, node.change, node.body]
                if node.condition and _is_impossible(node.condition):
                    found.impossible.append(node)
            case tree.Slot():
                found.read.update(filter(None, [node.writing]))
                pending.append(node.formula.body)
            case tree.Assign(target=tree.FieldOf() as target):
                pending += [target.holder, target.index, node.value]
                continue
            case tree.Call() if node.routine is not within:
                found.called.add(node.routine)
            case tree.FieldOf():
                found.read.add(node.field)
            case tree.Move() | tree.Draw():
                found.filled.add(node.zone.zone)
        if isinstance(node, tree.Expression) and isinstance(node.type, Thing):
            found.handled.add(node.type.kind)
        if isinstance(node, BRANCHING):
            pending += vars(node).values()


def _is_impossible(condition: tree.Expression) -> bool:
    """Whether it asks one thing to be two different constants."""
    wanted: dict[object, object] = {}
    for test in tree.conjuncts(condition):
        match test:
            case tree.Operation(name="is" | "copy of", operands=(subject, tree.Constant(value=value))):
                if wanted.setdefault(_identity(subject), value) != value:
                    return True
    return False


def _identity(subject: tree.Expression | None) -> object:
    """Equal for two mentions of one name or field."""
    match subject:
        case tree.Local():
            return subject.variable
        case tree.FieldOf(index=None):
            return subject.field, _identity(subject.holder)
    return subject
