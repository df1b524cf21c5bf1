"""What a game's rules and texts make use of, gathered in one pass."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from rulewright.dsl.checking.telltales import may_mark
from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Field, Zone
from rulewright.dsl.model.types import Thing
from rulewright.dsl.model.walking import conjuncts, parts_of

BRANCHING = (tree.StatementNode, tree.Loop, tree.Question, tree.Advice, tree.Action, tree.Template)


@dataclass
class Mentions:
    # Events that are raised and values that are read, by something other than themselves.
    called: set[tree.Routine] = field(default_factory=set)
    read: set[Field] = field(default_factory=set)
    filled: set[Zone] = field(default_factory=set)
    # The kinds that the rules look at one by one.
    handled: set[str] = field(default_factory=set)
    # Steps that always leave their rule, each with the step that follows it.
    dead_ends: list[tuple[tree.Statement, tree.Statement]] = field(default_factory=list)
    impossible: list[tree.Hook] = field(default_factory=list)
    loops: list[tree.Looping] = field(default_factory=list)
    # Blocks with a step that points a field at a component, or hides one that has a name.
    marking: list[tree.Block] = field(default_factory=list)


# Each of the fields of a `Mentions` that is not empty, by name.
Summary = tuple[tuple[str, tuple[object, ...]], ...]
Piece = tree.Routine | tree.Hook | tree.Writing


def find_mentions(game: CheckedGame) -> Mentions:
    pieces: set[Piece] = {*game.routines, *game.standing_hooks, *game.writings.values()}
    known = _last_summaries(game.files.own["game.yaml"].path)
    for piece in known.keys() - pieces:
        del known[piece]
    for piece in pieces.difference(known):
        known[piece] = _summary_of(piece)
    found = Mentions()
    _visit_texts([*game.labels.values(), *game.texts.values(), *game.symbols.values()], found)
    shown = [formula.body for line in game.table_lines for formula in line.formulas]
    _visit(shown, None, replace(found, handled=set()))
    for summary in dict(zip(map(id, known.values()), known.values(), strict=True)).values():
        _add(summary, found)
    return found


@lru_cache(maxsize=8)
def _last_summaries(path: str) -> dict[Piece, Summary]:
    """A large game has thousands of pieces, and an edit or a house rule leaves most of them as they were."""
    return {}


def _summary_of(piece: Piece) -> Summary:
    found = Mentions()
    match piece:
        case tree.Routine():
            _visit([piece.called, piece.needs, piece.body], piece, found)
        case tree.Hook():
            _visit(piece, None, found)
        case tree.Writing():
            _visit([piece.hooks, piece.steps and piece.steps.body], None, found)
            if tree.Slot in map(type, piece.wording.pieces):
                _visit_texts([piece.wording], found)
    return _summary(found)


def _summary(found: Mentions) -> Summary:
    return _shared(tuple([(name, tuple(mentioned)) for name, mentioned in vars(found).items() if mentioned]))


@lru_cache(maxsize=1024)
def _shared(summary: Summary) -> Summary:
    """Many cards mention just the same things, which then need adding only once."""
    return summary


def _add(summary: Summary, found: Mentions) -> None:
    for name, mentioned in summary:
        so_far = getattr(found, name)
        so_far.extend(mentioned) if isinstance(so_far, list) else so_far.update(mentioned)


def _visit_texts(texts: list[tree.Template], found: Mentions) -> None:
    """Text shows a card, which is not to handle it."""
    _visit([text.pieces for text in texts], None, replace(found, handled=set()))


def _visit(root: object, within: tree.Routine | None, found: Mentions) -> None:
    """`walk` would leave out hooks, advice and text."""
    pending = [root]
    while pending:
        if isinstance(node := pending.pop(), tree.ExpressionNode):
            pending += _note_expression(node, within, found)
            continue
        match node:
            case None | str():
                pass
            case tuple() | list():
                if node and isinstance(node[0], tree.StatementNode):
                    found.loops += [step for step in node if isinstance(step, tree.Looping)]
                    found.marking += [tuple(node)] * any(map(may_mark, node))
                    found.dead_ends += [pair for pair in pairwise(node) if _leaves(pair[0])][:1]
                pending += node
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
            case _ if isinstance(node, BRANCHING):
                if isinstance(node, tree.Move | tree.Draw | tree.Create):
                    found.filled.add(node.zone.zone)
                pending += parts_of(node)


def _note_expression(
    node: tree.ExpressionNode, within: tree.Routine | None, found: Mentions
) -> Sequence[object]:
    """Gives its parts."""
    if isinstance(node.type, Thing):
        found.handled.update(node.type.kinds)
    if isinstance(node, tree.Local):
        return ()
    if isinstance(node, tree.Operation) and not isinstance(node, tree.Roll):
        return node.operands
    if isinstance(node, tree.FieldOf):
        found.read.add(node.field)
        return (node.holder, node.index) if node.index else (node.holder,)
    if isinstance(node, tree.Call) and node.routine is not within:
        found.called.add(node.routine)
    return () if isinstance(node, tree.Constant) else parts_of(node)


def _leaves(step: tree.Statement) -> bool:
    if isinstance(step, tree.If):
        return any(map(_leaves, step.then)) and any(map(_leaves, step.otherwise))
    return isinstance(step, tree.EndGame | tree.Give | tree.Again | tree.GoOn)


def _is_impossible(condition: tree.Expression) -> bool:
    """Whether it asks one thing to be two different constants."""
    wanted: dict[object, object] = {}
    for test in conjuncts(condition):
        match test:
            case tree.Operation(
                name=BuiltIn.IS | BuiltIn.COPY_OF, operands=(subject, tree.Constant(value=value))
            ):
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
