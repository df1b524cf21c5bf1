"""A game's options as they have been worded so far, so that its matches need not word them again.

An option is worded once by `OpenQuestion.entry`, under watch. After that, vm/stepper.py finds it by looking at the
same things. So the table knows nothing of labels, and cannot be stale.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from struct import Struct
from threading import Lock
from typing import Any, cast

import numpy as np

from rulewright.engine.compiler.program import Program
from rulewright.engine.machine import direct
from rulewright.engine.match.watching import Look, Watched
from rulewright.engine.view.decisions import Offer, OpenQuestion
from rulewright.engine.view.options import Entry, Option, options_at, told_apart
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm.memo import (
    NODE_WIDTH,
    NUMBER_BITS,
    PROBE_BITS,
    Memo,
    Probe,
    branch_of,
    marked,
    root_of,
    trait,
    trait_count,
)
from rulewright.engine.vm.memory import IntArray
from rulewright.engine.vm.sheet import (
    FIRST_LINE,
    LINE_WIDTH,
    NOT_PLAIN,
    Heading,
    Line,
    addresses_in,
    sheet_length,
)

# A table that fills up gives way to an empty one, which is larger while it can be.
FEWEST_SLOTS = 1 << 15
MOST_SLOTS = 1 << 19
# Options and offers that are ready to hand out. Later ones are made each time, as replacing these would cost more.
MOST_KEPT = 30_000
COUNT, MOMENT = int(Heading.COUNT), int(Heading.MOMENT)

Sheet = memoryview
LeafReader = Callable[[Sheet], tuple[int, ...]]
# The options of one moment, by their leaves' numbers.
Page = dict[int, Option]
# For each report of a plain offer: how to read its leaves and their page or, if it is spelt, None and the options.
Readers = dict[int, tuple[LeafReader | None, Any]]


@cache
def _stepper() -> Callable[[Any, IntArray, IntArray, IntArray, IntArray, int], int]:
    from rulewright.engine.vm.stepper import step  # Importing it compiles it.

    return direct(step)


@lru_cache(maxsize=256)
def _leaf_reader(count: int) -> LeafReader:
    line = f"{8 * Line.LEAF}xq{8 * (LINE_WIDTH - Line.LEAF - 1)}x"
    return Struct(f"{8 * FIRST_LINE}x{line * count}").unpack_from


class OptionTable:
    """Threads can share one. `is_full` says when to go on with its `successor`."""

    def __init__(self, program: Program, slots: int = 0) -> None:
        self.program, self.step, self.sheet_length = program, _stepper(), sheet_length(program.fixed)
        self._slots = slots or FEWEST_SLOTS
        self.memo = np.zeros(NODE_WIDTH * (1 + self._slots), dtype=np.int64)
        self.memo[Memo.SLOT_MASK], self.memo[Memo.INVOKE] = self._slots - 1, program.invoke
        self.memo[Memo.WIDEST_FRAME] = program.widest_frame
        self._room, self.is_full, self._lock = self._slots // 2, False, Lock()
        self._entries: dict[int, Entry] = {}
        self._leaves: dict[Entry, int] = {}
        self._keys: dict[str, int] = {}
        self._labels: dict[str, int] = {}
        self.readers: Readers = {}
        self._pages: dict[int, Page] = {}
        self._kept = 0

    def successor(self) -> "OptionTable":
        return OptionTable(self.program, min(4 * self._slots, MOST_SLOTS))

    def known(self, sheet: Sheet, report: int) -> tuple[Option, ...]:
        """The options on the sheet, or none if any of them has yet to be worded."""
        moment, read = sheet[MOMENT], _leaf_reader(sheet[COUNT])
        leaves, entries = read(sheet), self._entries
        if report == NOT_PLAIN:
            return options_at(told_apart([entries[leaf] for leaf in leaves]), moment) if all(leaves) else ()
        if self._kept >= MOST_KEPT:
            return options_at([entries[leaf] for leaf in leaves], moment)
        page = self._pages.setdefault(moment, {})
        new = [leaf for leaf in leaves if leaf not in page]
        page.update(zip(new, options_at([entries[leaf] for leaf in new], moment), strict=True))
        options = tuple([page[leaf] for leaf in leaves])
        self._kept += len(new) + (report not in self.readers)
        self.readers[report] = (None, options) if sheet[Heading.IS_SPELT] else (read, page)
        return options

    def offer(self, asked: OpenQuestion, sheet: Sheet, report: int) -> Offer:
        """The options on the sheet. It words those that are new, and keeps them if it can."""
        count, moment = sheet[COUNT], sheet[MOMENT]
        lines = range(FIRST_LINE, FIRST_LINE + count * LINE_WIDTH, LINE_WIDTH)
        moves = sheet[FIRST_LINE + Line.MOVE : lines.stop : LINE_WIDTH].tolist()
        if options := self.known(sheet, report):
            return Offer(options, moves)
        entries, viewer = [], viewer_of(asked.seat)
        for line, move, leaf in zip(lines, moves, _leaf_reader(count)(sheet), strict=True):
            if leaf:
                entries.append(self._entries[leaf])
                continue
            _, option = addresses_in(asked.machine.state, asked.machine.fixed, move)
            candidate, watched = asked.candidate(option), Watched(asked.machine, viewer)
            wording = Wording(watched, viewer)
            if candidate.hidden_from(wording):
                # Its place among the options depends on where the others lie.
                return asked.offer()
            entries.append(asked.entry(candidate, sheet[line + Line.COPIES], wording))
            with self._lock:
                self._keep(asked, option, entries[-1], watched.looks)
        return Offer(options_at(told_apart(entries), moment), moves)

    def _keep(self, asked: OpenQuestion, option: int, entry: Entry, looks: Sequence[Look]) -> None:
        state, memo = asked.machine.words, cast(IntArray, self.memo.data)
        traits = [trait(state, option, number) for number in range(trait_count(state, option))]
        if len(traits) + len(looks) > self._room:
            self.is_full = True
            return
        node = root_of(state, asked.machine.fixed, asked.address, entry.copies, len(traits))
        # What the nodes between traits say is never done.
        probes = [Probe.READ.value] * (len(traits) - 1)
        probes += [look.operand << PROBE_BITS | look.kind for look in looks]
        probes.append(self._leaf(entry) << PROBE_BITS | Probe.LEAF)
        for seen, probe in zip([*traits, *(look.seen for look in looks)], probes, strict=True):
            parent, node = node, branch_of(memo, node, seen)
            if node < 0:
                node = -node
                self.memo[node : node + NODE_WIDTH] = parent, marked(seen), probe
                self._room -= 1

    def _leaf(self, entry: Entry) -> int:
        number = self._leaves.setdefault(entry, len(self._leaves) + 1)
        self._entries[number] = entry
        key = self._keys.setdefault(entry.key, len(self._keys))
        label = self._labels.setdefault(entry.label, len(self._labels))
        return (label << NUMBER_BITS | key) << NUMBER_BITS | number
