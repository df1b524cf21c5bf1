"""Lists the positions that can follow from a question, each once, and the likelier ones first."""

from collections import deque
from math import log2

import numpy as np

from rulewright.engine.compiler.liveness import register_ceilings
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine
from rulewright.engine.odds.branching import FINISHED, NO_ROOM, Plan, Workspace, compiled_branch, judge
from rulewright.engine.odds.packing import CHANGED, INCIDENTAL, MOST_BYTES_A_WORD, pack
from rulewright.engine.odds.question import BEST, Question, bits_of
from rulewright.engine.odds.solving import HIGHEST, LOWEST, LUCK, Graph
from rulewright.engine.positions import incidental_words, tidy_copy
from rulewright.engine.vm.listeners import listeners_end
from rulewright.engine.vm.memory import FIRST_FAULT, Bound, Head, IntArray, Pile, Rec, Status, at
from rulewright.engine.vm.opcodes import TRAP, Op


class Explorer:
    """`waiting` has the positions that are yet to be opened, each with how unlikely it was when found, in bits."""

    def __init__(self, question: Question) -> None:
        self.question, self.graph = question, Graph()
        self.machine = machine = tidy_copy(question.first_position())
        self.waiting: deque[tuple[int, bytes, float]] = deque()
        self._nodes: dict[bytes | int, int] = {}
        program, state = machine.program, machine.state
        machine[Head.WATCH_CHANCE], machine[Head.FORCED], machine[Head.DECISION_LIMIT] = True, 0, -1
        machine[Head.FUEL] = machine.bound(Bound.STEP_LIMIT)
        base = state[: listeners_end(state, machine.fixed)].copy()
        self.work = work = Workspace(
            machine.fixed,
            state,
            base,
            notes=np.zeros(len(base) + 1, dtype=np.int64),
            ceilings=register_ceilings(program),
            zones=np.zeros(0, dtype=np.int64),
            plan=question.plan(),
            unseen=np.zeros_like(base),
            asked=np.zeros(len(program.sites), dtype=np.int64),
            stops=np.zeros(len(program.instructions), dtype=np.int64),
            scratch=np.zeros_like(state),
            moves=np.zeros(len(state) + len(machine.fixed), dtype=np.int64),
            branches=np.zeros(2 * (len(state) + len(machine.fixed)), dtype=np.int64),
        )
        work.notes[incidental_words(program)] = INCIDENTAL
        self._links, self._changes = _zones_by_link(machine, len(work.notes)), 0
        self._out = np.zeros(2 * MOST_BYTES_A_WORD * len(state), dtype=np.uint8)
        self._scoring_code = program.code.copy()
        self._scoring_code["op"][program.code["op"] == Op.SCORE] += TRAP

        if question.start.status in (Status.CHOICE, Status.CHANCE):
            end = pack(work.fixed, state, base, work.notes, program.widest_frame, self._out, 0)
            self._add(self._out[:end].tobytes(), 0)
        elif (status := judge(program.code, work.fixed, state, work.plan)) >= FIRST_FAULT:
            raise fault_error(machine, Status(status))
        else:
            self._add(machine[Head.RESULT], 0)

    def explore(self, most_bits: float, budget: int) -> None:
        """Opens positions until all that are left are less likely than that, or the budget is spent."""
        graph, nodes, later = self.graph, self._nodes, []
        best, hoping = self.question.playing(BEST), bits_of(self.question.hoping)
        while self.waiting and len(graph) < budget:
            node, packed, bits = waiting = self.waiting.popleft()
            if bits > most_bits:
                later.append(waiting)
                continue
            keys = self._branches(packed)
            chooser = int(self.work.plan[Plan.CHOOSER])
            if chooser & best and len(keys) > 1:
                graph.aims[node] = HIGHEST if chooser & hoping else LOWEST
            else:
                bits += log2(len(set(keys)))
            graph.following[node] = tuple([nodes[k] if k in nodes else self._add(k, bits) for k in keys])
        self.waiting.extend(later)

    def _branches(self, packed: bytes) -> list[bytes | int]:
        """What can come next: a packed position, or the result of the formula."""
        arguments = self.machine.program.code, self._scoring_code, self.work, np.frombuffer(packed, np.uint8)
        while (count := compiled_branch()(*arguments, self._out)) == NO_ROOM:
            self._out = np.zeros(2 * len(self._out), dtype=np.uint8)
        if count < 0:
            raise fault_error(self.machine, Status(-count))
        if self.work.notes.item(-1) > self._changes and self._add_stirred_zones():
            return self._branches(packed)
        words, out = self.work.branches[: 2 * count].tolist(), self._out.data
        return [
            end if start == FINISHED else out[start:end].tobytes()
            for start, end in zip(words[::2], words[1::2], strict=True)
        ]

    def _add_stirred_zones(self) -> bool:
        """Most zones of a large game never stir, and need no tidying. Says if one that was left untidied has."""
        work = self.work
        zones = np.setdiff1d(self._links[work.notes == CHANGED], [0])
        self.work, self._changes = work._replace(zones=zones), work.notes.item(-1)
        return len(zones) > len(work.zones)

    def _add(self, key: bytes | int, bits: float) -> int:
        node = self._nodes[key] = len(self.graph)
        self.graph.following.append(())
        self.graph.aims.append(LUCK)
        if isinstance(key, bytes):
            self.waiting.append((node, key, bits))
        else:
            self.graph.endings[node] = self.question.value_of(key)
        return node


def _zones_by_link(machine: Machine, size: int) -> IntArray:
    """At each word that says how a zone's contents lie, that zone's address."""
    zones = np.zeros(size, dtype=np.int64)
    for zone in machine.layout.places:
        links = [at(thing) + link for thing in machine.contents(zone) for link in (Rec.NEXT, Rec.TIED)]
        zones[[zone + Pile.TOP, *links]] = zone
    return zones
