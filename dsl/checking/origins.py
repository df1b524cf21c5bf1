"""Where the component that an expression stands for may have been taken from."""

from collections import defaultdict
from functools import cached_property

from rulewright.dsl.model import tree
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Field, Zone
from rulewright.dsl.model.types import Thing
from rulewright.dsl.model.walking import walk

# A zone that it lay in, or a field that pointed at it.
Origin = Zone | Field


class Origins:
    def __init__(self, game: CheckedGame) -> None:
        self.game = game

    @cached_property
    def _sources(self) -> dict[tree.Variable, list[object]]:
        game, found = self.game, defaultdict[tree.Variable, list[object]](list)
        bodies = [
            routine.body for routine in (*game.events.values(), *game.values.values(), *game.card_steps)
        ]
        loops = [c for h in game.hooks if isinstance(h.target, tree.Action) for c in h.target.clauses]
        for hook in game.hooks:
            if isinstance(hook.this.type, Thing):
                found[hook.this] += game.manifest.kinds[hook.this.type.kind].active_in
        for node in (*loops, *walk((*bodies, *(hook.body for hook in game.hooks)))):
            match node:
                case tree.Loop(variable, source) | tree.For(loop=tree.Loop(variable, source)):
                    found[variable].append(source)
                case tree.Let(variable=variable) | tree.Assign(target=tree.Local(variable=variable)):
                    found[variable].append(node.value)
                case tree.Draw(drawn=tree.Variable() as drawn) | tree.Create(made=tree.Variable() as drawn):
                    found[drawn].append(node.zone)
                case tree.Ask():
                    for variable in (node.answer, node.question.item):
                        found[variable].append(node.question.source)
                case tree.Raise(answer=tree.Variable() as answer):
                    found[answer].append(node.call.routine.answer)
                case tree.Call():
                    for parameter, argument in zip(node.routine.parameters, node.arguments, strict=True):
                        found[parameter].append(argument)
        return found

    def of(self, thing: tree.Expression | tree.Variable) -> set[Origin]:
        seen, pending = set[object](), list[object]([thing])
        while pending:
            if (node := pending.pop()) in seen:
                continue
            seen.add(node)
            match node:
                case tree.ZoneOf(zone=named) | tree.FieldOf(field=named) | tree.Local(variable=named):
                    pending.append(named)
                case tree.Variable():
                    pending += self._sources[node]
                case tree.Query():
                    pending += [node.item, *(loop.source for loop in node.loops)]
                case tree.Call():
                    pending += [s.value for s in walk(node.routine.body) if isinstance(s, tree.Give)]
                case tree.Operation():
                    pending += node.operands
        return {node for node in seen if isinstance(node, Origin)}
