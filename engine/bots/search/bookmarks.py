"""Copies of the match at the search tree's nodes, for games in which the picks alone tell the position.

With them a playout goes down the tree without running any rules. They lie in `tree`, after the room for nodes.
"""

from rulewright.engine.bots.dealing.plan import Plan
from rulewright.engine.bots.search.tree import Node, Tree
from rulewright.engine.vm.arrays import copy
from rulewright.engine.vm.jit import apart
from rulewright.engine.vm.memory import Head, IntArray, bump, get, part, put
from rulewright.engine.vm.spans import SPANS, span_in_use


@apart
def add_bookmark(state: IntArray, fixed: IntArray, plan: IntArray, tree: IntArray, node: int) -> None:
    """Each span is kept as its start, its size and its words. If there is no room, the node goes without."""
    first = address = get(tree, Tree.BOOKMARKS_TOP)
    for number in range(SPANS):
        start, end = span_in_use(state, fixed, get(plan, Plan.WIDEST_FRAME), number)
        size = end - start
        if address + 2 + size > len(tree):
            return
        put(tree, address, start)
        put(tree, address + 1, size)
        copy(part(state, start, size), part(tree, address + 2, size), 0, size)
        address += 2 + size
    bump(tree, Tree.BOOKMARKS_TOP, address - first)
    put(tree, node + Node.BOOKMARK, first)


@apart
def go_to_bookmark(state: IntArray, tree: IntArray, node: int) -> None:
    """The bots keep the luck of the present playout."""
    address, luck = get(tree, node + Node.BOOKMARK), get(state, Head.BOT_KEY)
    for _ in range(SPANS):
        start, size = get(tree, address), get(tree, address + 1)
        copy(part(tree, address + 2, size), part(state, start, size), 0, size)
        address += 2 + size
    put(state, Head.BOT_KEY, luck)
