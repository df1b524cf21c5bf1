"""Which steps of a block are worth words, and what they can say."""

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import (
    Block,
    Constant,
    FieldOf,
    Local,
    Statement,
)
from rulewright.dsl.wording.mentions import is_name, names_in

# Steps that come to one clause, in which a thing can be brought in.
SIMPLE = (tree.Raise, tree.Move, tree.Assign, tree.Until, tree.Reveal, tree.SetOut, tree.Draw)
MAKING = (tree.Create, tree.Destroy, tree.Become)


def told_steps(block: Block) -> Block:
    return tuple(step for step in block if not isinstance(step, tree.Say))


def only_stops(block: Block) -> bool:
    return [type(step) for step in told_steps(block)] == [tree.Give]


def whole_steps(block: Block) -> Block:
    """Those of a card or a trigger. At their very end, there is nothing left for a `stop` to stop."""
    steps = told_steps(block)
    match steps[-1:]:
        case (tree.Give(value=None),):
            return steps[:-1]
        case (tree.If(then=then, otherwise=()),) if only_stops(then):
            return steps[:-1]
    return steps


def may_pass(question: tree.Question) -> bool:
    return not question.several and isinstance(question.least, Constant) and not question.least.value


def brings_in(step: Statement, variable: tree.Variable) -> bool:
    """Whether the step's own clause can be the first to mention the variable."""
    if isinstance(step, tree.If) and getattr(step.condition, "name", None) == BuiltIn.IS_KIND:
        return brings_in(step.then[0], variable)
    if isinstance(step, tree.Until):
        return any(variable in hook.captured for hook in step.hooks)
    if isinstance(step, tree.Ask):
        return is_name(step.chooser if isinstance(step.chooser, Local) else None, variable)
    if isinstance(step, tree.Raise):
        is_given = any(is_name(argument, variable) for argument in step.call.arguments)
        return is_given and names_in(step).count(variable) == 1
    if isinstance(step, tree.Assign):
        holder = step.target.holder if isinstance(step.target, FieldOf) else None
        return is_name(holder, variable) or is_name(step.value, variable)
    if isinstance(step, tree.Draw):
        return is_name(step.zone.holder, variable)
    return isinstance(step, SIMPLE + MAKING) and any(is_name(part, variable) for part in vars(step).values())
