"""Finds which card was behind something, by making a match's moves again and stopping where it happened."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator
from functools import reduce
from operator import and_
from typing import Any, cast
from weakref import WeakKeyDictionary

from numpy.typing import NDArray

from rulewright.dsl.checking.covert_steps import is_covert
from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.model.tree import Hook
from rulewright.engine.compiler.assembler import Instruction
from rulewright.engine.compiler.marks import Sets
from rulewright.engine.compiler.program import Program
from rulewright.engine.machine import Machine
from rulewright.engine.match.history import History, Move
from rulewright.engine.view.lasting import Cause, lasting_listeners
from rulewright.engine.vm.knowledge import EVERYONE
from rulewright.engine.vm.memory import TICKET, Head, Listener, Rec, Status, at
from rulewright.engine.vm.opcodes import TRAP, Op

FURTHEST_BACK = 150
MOST_REMEMBERED = 4096
# Of lasting effects that each started the next.
LONGEST_CHAIN = 40

# By a match's seed and a lasting effect's ticket: the move that started it, its place among the moves, and the cause.
_FOUND = WeakKeyDictionary[Program, dict[Hashable, tuple[Move, int, Cause]]]()


class Watched(Machine):
    """Calls `look` before each of the instructions that it `stops_at`."""

    def __init__(
        self, program: Program, stops_at: Callable[[Instruction], bool], look: Callable[[Machine], None]
    ) -> None:
        super().__init__(program, Machine.blank(program).state)
        self._code, self._look = program.code.copy(), look
        self._code["op"][[pc for pc, i in enumerate(program.instructions) if stops_at(i)]] += TRAP

    def run(self, code: NDArray[Any] | None = None) -> Status:
        while (status := super().run(self._code)) == Status.TRAP:
            self._look(self)
        return status

    def make_again(self, history: History, move: int) -> None:
        history.restore(Machine(self.program, self.state), move)
        history.moves[move].make_again(self, None)


def cause_of_effect(history: History, seed: int, ticket: int, depth: int = 0) -> Cause:
    """Of the lasting effect that has this ticket. Every view asks, so the answer is kept while its move stands."""
    program, moves = history.program, history.moves
    if history.before and ticket <= history.before[1]:
        card, seats = cause_of_effect(history.before[0], seed, ticket, depth)
        return Cause(card and program.game.catalogue.cards.get(card.id, card), seats)
    found = _FOUND.setdefault(program, {})
    if (kept := found.get((seed, ticket))) and kept[1] < len(moves) and moves[kept[1]] is kept[0]:
        return kept[2]
    # If it cannot be traced, only a game in which all seats know the same can afford to show it.
    untraced = Cause(None, 0 if program.layout.secrecy.has_private_knowledge else EVERYONE)
    started: list[tuple[int, Hook, Cause]] = []

    def after(made: int) -> Machine:
        history.restore(machine := Machine.blank(program), made)
        return machine

    def causes_of_hook(hook: Hook) -> list[Cause]:
        older = (each.words[Listener.GROUP] for each in lasting_listeners(after(move)) if each.hook is hook)
        causes = [cause_of_effect(history, seed, other, depth + 1) for other in older]
        return causes + [cause for _, other, cause in started if other is hook] or [untraced]

    def look(machine: Machine) -> None:
        if details := [machine.register(number) for number in machine.instruction.also_reads]:
            hook = program.hooks[cast(int, machine.instruction.operands[1])]
            cause = _present_cause(machine, details[0], causes_of_hook)
            started.append((details[Listener.GROUP - Listener.THIS], hook, cause))

    move = bisect_left(range(len(moves)), ticket, key=lambda n: TICKET + after(n + 1)[Head.TICKETS])
    if move == len(moves) or depth > LONGEST_CHAIN:
        return untraced
    Watched(program, lambda instruction: instruction.op == Op.LISTEN, look).make_again(history, move)
    cause = next((cause for group, _, cause in reversed(started) if group == ticket), untraced)
    if len(found) >= MOST_REMEMBERED:
        found.clear()
    found[seed, ticket] = moves[move], move, cause
    return cause


def causes_of_number(history: History, holder: int, field: Field, now: int) -> Iterator[tuple[int, Cause]]:
    """What has been added to a field since it was last 0, newest first, and by what."""
    address, changes = at(holder) + history.program.layout.offsets[field], list[tuple[int, int, Cause]]()

    def settings(instruction: Instruction) -> list[Sets]:
        return [mark for mark in instruction.marks if isinstance(mark, Sets) and mark.field is field]

    def look(machine: Machine) -> None:
        for mark in settings(machine.instruction):
            if mark.holder is None or machine.register(mark.holder) == holder:
                old, value = machine[address], machine.register(mark.value)
                changes.append(
                    (old, old + mark.sign * value if mark.sign else value, _present_cause(machine))
                )

    watched = Watched(history.program, lambda instruction: bool(settings(instruction)), look)
    for move in range(len(history.moves))[: -FURTHEST_BACK - 1 : -1]:
        if not now or history.moves[move].edit:
            return
        watched.make_again(history, move)
        while changes and now:
            old, new, cause = changes.pop()
            # Any other was only tried out, as a cost is.
            if new == now:
                now = old
                yield new - old, cause


def _present_cause(
    machine: Machine, this: int = 0, causes_of_hook: Callable[[Hook], list[Cause]] | None = None
) -> Cause:
    """The innermost card whose steps are running. `this` is the very copy, if that is known.

    What a lasting effect does goes back to whatever started that.
    """
    game, card, seats = machine.program.game, None, EVERYONE
    for instruction in machine.running():
        within = instruction.within
        if not card and is_covert(game, instruction.span):
            seats = 0
        if causes_of_hook and isinstance(within, Hook) and within in game.lasting:
            cards, knowers = zip(*causes_of_hook(within), strict=True)
            card, seats = card or (cards[0] if len(set(cards)) == 1 else None), reduce(and_, knowers, seats)
            continue
        if isinstance(within, Hook):
            running = within.card
            is_public = within not in game.lasting and not machine.layout.secrecy.hidden_zones(within)
        else:
            written = game.writings.items() if within and within.form == "steps" else ()
            running, is_public = next((c for (c, _), w in written if w.steps is within), None), False
        if running:
            card = card or running.whole or running
            seats &= EVERYONE if is_public else _who_knows(machine, running, this)
    return Cause(card, seats)


def _who_knows(machine: Machine, card: Card, this: int) -> int:
    whole = card.whole or card
    possible = [piece.value for piece in machine.layout.may_be(whole)]
    copies = [thing for thing in possible if machine.card_of(thing) is whole] or possible
    return reduce(
        and_, (machine[at(copy) + Rec.KNOWN] for copy in ([this] if this in copies else copies)), EVERYONE
    )
