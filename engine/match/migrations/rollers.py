"""In format 1, a name from `let`, `draw` or a choice could decide whose stream of chance a roll used."""

from rulewright.dsl.checking.calls import roller_among
from rulewright.dsl.loading import check_as_far_as_possible, read_content
from rulewright.dsl.model import tree
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.types import Thing
from rulewright.dsl.model.walking import is_roll, parts_of, walk
from rulewright.dsl.source import GameFiles
from rulewright.engine.match.migrations.rewriting import TextChange, before, indent_of, rewritten

Names = tuple[tree.Variable, ...]


def name_rollers(files: GameFiles) -> GameFiles:
    """A named effect can lack the name that a roll went by. Then only luck that is yet to come will differ."""
    game, faults = check_as_far_as_possible(read_content(files))
    named = rewritten(files, _Rolls(game).rewrites)
    _, new_faults = check_as_far_as_possible(read_content(named))
    return named if len(new_faults.found) <= len(faults.found) else files


class _Rolls:
    """Goes through the rules with the names that format 1 chose the roller among."""

    def __init__(self, game: CheckedGame) -> None:
        self.rewrites: list[TextChange] = []
        # For a name that no rule can use: how else to write it, and what that needs first.
        self.stand_ins: dict[tree.Variable, tuple[str, list[TextChange]]] = {}
        for routine in (*game.events.values(), *game.card_steps):
            self.visit(routine.body, routine.parameters)
        for hook in game.hooks:
            own = (hook.this, *hook.captured)
            if isinstance(hook.target, tree.Action):
                self.visit(hook.body, (hook.me, *hook.target.parameters, *own))
            else:
                self.visit(hook.body, (*hook.target.parameters, *own, *[hook.me] * bool(hook.card)))

    def visit(self, node: object, names: Names) -> Names:
        """Gives the names for the step that follows."""
        match node:
            case tuple():
                inner = names
                for part in node:
                    inner = self.visit(part, inner)
            case tree.Roll():
                self.visit(node.operands, names)
                self.name_roller(node, roller_among(names))
            case tree.Loop():
                self.visit(node.source, names)
                return (*names, node.variable)
            case tree.Query():
                self.visit((*node.loops, node.item), names)
            case tree.For():
                self.visit((node.loop, node.body), names)
            case tree.Assign(target=tree.FieldOf(holder=tree.ExpressionNode() as holder) as target) if (
                node.whose
            ):
                self.visit(holder, names)
                if not any(map(is_roll, walk(holder))):
                    self.stand_ins[node.whose] = holder.span.text, []
                self.visit((target.index, node.value), (*names, node.whose))
            case tree.Ask():
                self.visit(node.body, (*self.visit(node.chooser, names), node.answer))
                names = (*names, self.outliving(node, node.body[0]) if node.body else node.answer)
                self.visit(node.otherwise, names)
            case tree.Let():
                self.visit(node.value, names)
                return (*names, node.variable)
            case tree.ExpressionNode() | tree.StatementNode():
                self.visit(tuple(parts_of(node)), names)
                return (*names, node.drawn) if isinstance(node, tree.Draw) and node.drawn else names
        return names

    def outliving(self, choice: tree.Ask, first_step: tree.Statement) -> tree.Variable:
        """The answer of a choice counted even after its block, so a `let` has to carry it out of there."""
        answer, step = choice.answer, first_step.span
        carried = tree.Variable(f"last_{answer.name}_{choice.span.start}", answer.type)
        if isinstance(answer.type, Thing):
            ending = "; " if indent_of(step).strip() else f"\n{indent_of(step)}"
            declaration = f"let {carried.name}: {answer.type.kind} = none\n{indent_of(choice.span)}"
            carrying = [
                before(choice.span, declaration),
                before(step, f"{carried.name} = {answer.name}{ending}"),
            ]
            self.stand_ins[carried] = carried.name, carrying
        return carried

    def name_roller(self, roll: tree.Roll, old: tree.Variable | None) -> None:
        if old is None or (isinstance(roll.roller, tree.Local) and roll.roller.variable is old):
            return
        name, needed = self.stand_ins.get(old, (old.name, []))
        end = len(roll.span.text) - 1
        self.rewrites += [*needed, before(roll.span.part(end, end), f", {name}")] if name else []
