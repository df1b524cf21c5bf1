"""Saves the jump at the end of a loop or a routine."""

from dataclasses import replace

from rulewright.engine.compiler.assembler import Instruction, Item, jumps_to_next
from rulewright.engine.compiler.frame import Rewrite
from rulewright.engine.compiler.marks import Label, Mark
from rulewright.engine.vm.opcodes import DEAD_ENDS, Op

WORTH_COPYING = {Op.JUMP, Op.RETURN, Op.NEXT, Op.SEEK, Op.SCAN, Op.FIRE, Op.COUNT_DOWN, Op.CONSIDER}
WORTH_COPYING |= {Op.IF_EQUAL, Op.IF_UNEQUAL, Op.IF_LESS, Op.IF_NOT_LESS}


def _short_cut_jumps(items: list[Item]) -> list[Item]:
    """A jump to a return, or to the test at the foot of a loop, becomes a copy of that instruction."""
    landings: dict[object, int] = {}
    waiting: list[Label] = []
    for index, item in enumerate(items):
        if isinstance(item, Instruction) and item.op in WORTH_COPYING:
            landings |= dict.fromkeys(waiting, index)
        waiting = [*waiting, item] if isinstance(item, Label) else []

    beyond = {index: Label() for index in landings.values()}
    result: list[Item] = []
    for index, item in enumerate(items):
        if isinstance(item, Label) and item in landings and isinstance(items[index - 1], Mark):
            # The mark needs an instruction of its own, which had better do something.
            result += [*_copy_of(landings[item], items, beyond), item]
        elif (
            isinstance(item, Instruction)
            and item.op == Op.JUMP
            and item.operands[0] in landings
            and not jumps_to_next(item, items, index)
        ):
            result += _copy_of(landings[item.operands[0]], items, beyond)
        else:
            result += [item, beyond[index]] if index in beyond else [item]
    return result


def _copy_of(index: int, items: list[Item], beyond: dict[int, Label]) -> list[Item]:
    landing = items[index]
    assert isinstance(landing, Instruction)
    onwards = Instruction(Op.JUMP, (beyond[index],), landing.span, landing.within)
    return [replace(landing)] if landing.op in DEAD_ENDS else [replace(landing), onwards]


SHORT_CUT_JUMPS = Rewrite("short-cut jumps", tidy=_short_cut_jumps)
