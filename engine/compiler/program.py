"""Compiles a whole game, and holds the result."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright.dsl.checking.secrecy import names_read
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Field, Zone
from rulewright.dsl.model.tree import Call, Can, Hook, Raise, Routine, Say
from rulewright.dsl.model.types import YES_NO, kinds_in
from rulewright.engine.compiler.analysis import may_wait
from rulewright.engine.compiler.assembler import Assembler, Instruction
from rulewright.engine.compiler.conditions import branch
from rulewright.engine.compiler.decks import give_decks
from rulewright.engine.compiler.dispatch import run_body
from rulewright.engine.compiler.events import compile_event, compile_permission
from rulewright.engine.compiler.fixed_data import FixedData
from rulewright.engine.compiler.frame import Frame, Output
from rulewright.engine.compiler.frame import Rewrite as Rewrite
from rulewright.engine.compiler.layout import Layout, Piece
from rulewright.engine.compiler.loops import stepping
from rulewright.engine.compiler.marks import Label, Mark, Moves, Says, Site, Starts
from rulewright.engine.compiler.operands import NONE, YES, constant, shared
from rulewright.engine.compiler.rewrites.constants import CONSTANTS
from rulewright.engine.compiler.rewrites.field_tests import FIELD_TESTS, FUSED_ARITHMETIC
from rulewright.engine.compiler.rewrites.inlined_events import INLINED_EVENTS
from rulewright.engine.compiler.rewrites.inlined_values import INLINED_VALUES
from rulewright.engine.compiler.rewrites.jumps import SHORT_CUT_JUMPS
from rulewright.engine.compiler.rewrites.offers import HOISTED_TESTS, UNROLLED_OFFERS
from rulewright.engine.compiler.rewrites.printed_values import PRINTED_VALUES
from rulewright.engine.compiler.rewrites.sweeps import SWEEPS
from rulewright.engine.compiler.values import compile_value
from rulewright.engine.compiler.windows import compile_window, rehearse
from rulewright.engine.vm.memory import GAME, LISTENER_WIDTH, Head, IntArray, Listener, Status
from rulewright.engine.vm.opcodes import TRAP, Op
from rulewright.engine.vm.zones import DRAWN

# Where several could apply, the first is taken.
REWRITES = (
    CONSTANTS,
    PRINTED_VALUES,
    FIELD_TESTS,
    FUSED_ARITHMETIC,
    INLINED_VALUES,
    INLINED_EVENTS,
    UNROLLED_OFFERS,
    HOISTED_TESTS,
    SWEEPS,
    SHORT_CUT_JUMPS,
)


@dataclass(frozen=True, eq=False, repr=False)
class Program:
    game: CheckedGame
    layout: Layout
    code: NDArray[Any]
    fixed: IntArray
    first_state: IntArray
    instructions: list[Instruction]
    sites: list[Site]
    # Each way to end, with whether it leaves the game unfinished. The state counts them from 1.
    endings: list[tuple[str, bool]]
    hooks: dict[int, Hook]
    entries: dict[Routine, int]
    # For each kind of tile whose distances the rules use, the address of its row in `fixed`.
    boards: dict[str, int]
    widest_frame: int
    # How much of `code` and of `fixed` play needs. The rest is for the table's lines.
    for_play: tuple[int, int]
    # Code that Python starts directly: laying out the components, the game, the reports, and a call of anything.
    prepare: int
    play: int
    report: int
    invoke: int

    @cached_property
    def narrated_code(self) -> NDArray[Any]:
        return self._trapping(Says)

    @cached_property
    def traced_code(self) -> NDArray[Any]:
        return self._trapping(Mark)

    @cached_property
    def recapped_code(self) -> NDArray[Any]:
        return self._trapping(Says, Moves)

    def _trapping(self, *sort: type[Mark]) -> NDArray[Any]:
        code = self.code.copy()
        marked = {pc for pc, i in enumerate(self.instructions) for mark in i.marks if isinstance(mark, sort)}
        code["op"][list(marked)] += TRAP
        return code


def compile_game(game: CheckedGame, rewrites: Sequence[Rewrite] = REWRITES) -> Program:
    layout = Layout(game)
    fixed = FixedData(layout)
    output = Output(fixed, rewrites)
    starts = [_prepare(output), _play(output), _report(output), _invoke(output)]

    counters = layout.counters()
    for event in game.events.values():
        compile_event(event, counters.get(event, []), output)
        if fixed.can_refuse(event):
            compile_permission(event, output)
    for window in (target for target, _ in fixed.slots if isinstance(target, str)):
        compile_window(window, output)
    probes = game.probes.values()
    values = [*game.values.values(), *game.invariants.values(), *game.reports.values(), *game.formulas]
    for routine in (
        *values,
        *game.aims.values(),
        *(probe for probe in probes if probe.form == "formula"),
    ):
        compile_value(routine, output)
    written = [(w.steps, field) for (_, field), w in game.writings.items() if w.steps]
    for routine in (*(steps for steps, _ in written), *(p for p in probes if p.form == "steps")):
        _compile_steps(routine, output)
    fixed_for_play, for_table = len(fixed.words), _compile_table_lines(output)
    _compile_tests(written, output)
    for check in () if output.can_drop_out else output.dropout_checks:
        check.op = None

    tidying = [rewrite.tidy for rewrite in rewrites if rewrite.tidy]
    code, instructions = output.assembler.assemble(tidying)
    for_play = len(code), fixed_for_play
    more_code, more_instructions = for_table.assemble(tidying, len(code))
    code, instructions = np.concatenate([code, more_code]), instructions + more_instructions
    words = fixed.finish(output.widest_frame, rehearses=output.rehearses)
    entries = {key: label.address for key, label in fixed.labels.items() if isinstance(key, Routine)}
    hooks = {row: hook for hook, row in fixed.rows.items()}
    parts = instructions, output.sites, output.endings, hooks, entries, fixed.boards, output.widest_frame
    return Program(
        game, layout, code, words, fixed.first_state(), *parts, for_play, *(label.address for label in starts)
    )


def _compile_table_lines(output: Output) -> Assembler:
    """They are kept apart, so that an edit to them leaves the code of play, and so a learned bot, as it was."""
    for_play, output.assembler = output.assembler, Assembler()
    for line in output.fixed.game.table_lines:
        for formula in line.formulas:
            compile_value(formula, output)
    for_table, output.assembler = output.assembler, for_play
    return for_table


def _start(output: Output) -> tuple[Frame, Label]:
    entry = Label()
    return Frame(output, entry, None, output.fixed.game.manifest.span, pure=False), entry


def _prepare(output: Output) -> Label:
    frame, entry = _start(output)
    game, layout = output.fixed.game, output.fixed.layout
    first = frame.take(LISTENER_WIDTH - Listener.THIS)
    for register in range(first, frame.top):
        frame.emit(Op.COPY, register, NONE)
    for hook in game.standing_hooks:
        frame.emit(Op.LISTEN, first, frame.fixed.rows[hook])
    for hook in frame.fixed.stand_ins:
        for owner in (NONE, *(constant(player.value) for player in layout.players)):
            frame.emit(Op.COPY, first + Listener.ME - Listener.THIS, owner)
            frame.emit(Op.LISTEN, first, frame.fixed.rows[hook])
    for name, box in layout.boxes.items():
        by_start: dict[Zone | None, list[Piece]] = {}
        for piece in (piece for piece in layout.all_of(name) if piece.card in layout.copies):
            by_start.setdefault(piece.starts_in, []).append(piece)
        for start, pieces in by_start.items():
            offset = layout.offsets[start] if start and start.per == "game" else box
            _lay_out(pieces, GAME + offset, frame)
            if start and start.per == "player":
                _give_each_a_set(pieces, start, frame)
    give_decks(frame, by_chance=False)
    for rewrite in frame.rewrites:
        if rewrite.prepare:
            rewrite.prepare(frame)
    frame.emit(Op.HALT, first)
    return entry


def _lay_out(pieces: list[Piece], zone: int, frame: Frame) -> None:
    things = constant(frame.fixed.list_of(piece.value for piece in pieces))
    frame.emit(Op.MOVE_ALL, things, constant(zone), DRAWN)


def _give_each_a_set(pieces: list[Piece], zone: Zone, frame: Frame) -> None:
    """There are copies for the most players allowed. Those of empty seats stay in the box."""
    layout, done = frame.layout, Label()
    most = layout.game.manifest.player_counts[-1]
    for seat, player in enumerate(layout.players[:most]):
        frame.emit(Op.IF_EQUAL, shared(Head.PLAYER_COUNT), constant(seat), done)
        own = [piece for piece in pieces if piece.copy % most == seat]
        _lay_out(own, player.value + layout.offsets[zone], frame)
    frame.place(done)


def _play(output: Output) -> Label:
    frame, entry = _start(output)
    game = output.fixed.game.events["game"]
    frame.span = game.span
    give_decks(frame, by_chance=True)
    frame.call(frame.take(), frame.fixed.labels[game], [])
    frame.emit(Op.FAULT, Status.NO_ENDING)
    return entry


def _report(output: Output) -> Label:
    """Lists each report of the game once, and each report of a player once for every seat."""
    frame, entry = _start(output)
    frame.emit(Op.PLAYERS, seats := frame.take(), constant(frame.layout.players[0].value), True)
    results, cursor, base = frame.holding(NONE), frame.take(), frame.take(2)
    for report in output.fixed.game.reports.values():
        frame.emit(Op.COPY, cursor, seats)
        with stepping(base + 1, cursor, frame) if report.parameters else nullcontext():
            frame.call(base, frame.fixed.labels[report], [base + 1] * len(report.parameters))
            # A report of a component is of its design.
            frame.emit(Op.FACE if frame.layout.faces.keys() & kinds_in(report.result) else None, base, base)
            frame.emit(Op.APPEND, results, base)
    frame.emit(Op.HALT, results)
    return entry


def _invoke(output: Output) -> Label:
    """Calls the routine whose address is in RESULT, with the arguments that Python put in the registers."""
    frame, entry = _start(output)
    base = frame.take()
    frame.emit(Op.COPY, base, shared(Head.RESULT))
    frame.call_at(base, base, 0)
    frame.emit(Op.HALT, base)
    return entry


def _compile_steps(steps: Routine, output: Output) -> None:
    frame = Frame(output, output.fixed.labels[steps], steps, steps.span, pure=False)
    frame.bind(*steps.parameters)
    frame.place(Starts(steps.span, steps, range(len(steps.parameters))))
    run_body(steps.body, None, frame)
    frame.emit(Op.RETURN, NONE)


def _compile_tests(written: list[tuple[Routine, Field]], output: Output) -> None:
    """Whether a player can do a card's steps: whether the events that they raise outright can happen in turn."""
    labels = output.fixed.labels
    while due := [(steps, field) for steps, field in written if field in output.tested]:
        written = [pair for pair in written if pair[1] not in output.tested]
        for steps, _ in due:
            frame = Frame(output, labels[steps, "can"], steps, steps.span, pure=True)
            frame.bind(*steps.parameters)
            refused = Label()
            runs: list[list[Call]] = [[]]
            for step in steps.body:
                if isinstance(step, Raise) and _is_settled(step, steps):
                    branch(Can(YES_NO, step.span, step.call), False, refused, frame)
                    runs[-1].append(step.call)
                elif not isinstance(step, Say):
                    runs.append([])
            for run in runs:
                rehearse(run, refused, frame)
            frame.emit(Op.RETURN, YES)
            frame.place(refused)
            frame.emit(Op.RETURN, NONE)
    frame, _ = _start(output)
    for label in (labels[None], labels[None, "can"], *(labels[steps, "can"] for steps, _ in written)):
        frame.place(label)
    frame.emit(Op.RETURN, YES)


def _is_settled(step: Raise, steps: Routine) -> bool:
    """Whether the event's arguments are known before any of the steps have run."""
    return names_read(step) <= set(steps.parameters) and not may_wait(step.call)
