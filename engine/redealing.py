"""Deals again all that one seat does not know, to give another match that it could not tell from this one."""

from functools import lru_cache

import numpy as np

from rulewright.engine.faults import fault_error
from rulewright.engine.lowering.marks import Starts
from rulewright.engine.lowering.program import Program
from rulewright.engine.machine import Machine
from rulewright.engine.vm.memory import FIRST_FAULT, RECORD_WIDTH, ZONE_WIDTH, Seen, Status, Words, at
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.vm.plan import Plan, Shape
from rulewright.engine.wording import viewer_of


def redeal(original: Machine, seat: int, seed: int) -> Machine:
    from rulewright.engine.vm.dealing import MOST_DEALS, deal_again, new_desk  # Importing it compiles it.

    program, plan = original.program, plan_of(original.program)
    machine, desk = Machine(program, np.zeros_like(original.state)), new_desk(program.fixed, plan)
    status = deal_again(
        program.code, program.fixed, plan, original.state, machine.state, desk, viewer_of(seat), seed % 2**63
    )
    if status >= FIRST_FAULT:
        circumstance = f" That was so in {MOST_DEALS} new deals of what seat {seat} cannot see."
        raise fault_error(machine, Status(status), circumstance)
    return machine


@lru_cache(maxsize=8)
def plan_of(program: Program) -> Words:
    """The words that vm/plan.py describes."""
    layout = program.layout
    kinds = {kind: number for number, kind in enumerate(program.game.manifest.kinds.values())}
    secrets = {
        kind: [
            (
                number,
                layout.offsets[field],
                len(field.per.members) if field.per else 1,
                Seen[field.seen_by.upper()],
            )
            for field in kind.fields.values()
            if field.seen_by != "everyone"
        ]
        for kind, number in kinds.items()
    }
    plan = [0] * layout.records_end
    for piece in (layout.table, *layout.players, *layout.components):
        record, kind = at(piece.value), piece.kind
        zones = len(kind.zones) + len(layout.boxes) * (piece is layout.table)
        fields, end = record + RECORD_WIDTH + ZONE_WIDTH * zones, record + layout.widths[kind]
        plan[record + Shape.KIND], plan[record + Shape.FIELDS], plan[record + Shape.END] = (
            kinds[kind],
            fields,
            end,
        )
        plan[fields:end] = [Seen.EVERYONE] * (end - fields)
        for _, offset, cells, seen_by in secrets[kind]:
            plan[record + offset : record + offset + cells] = [seen_by] * cells
    plan[Plan.SEATS], plan[Plan.WIDEST_FRAME] = len(layout.players), program.widest_frame
    plan[Plan.INVOKE] = program.invoke
    has_secrets = (
        layout.hideable or any(secrets.values()) or any(site.question.secret for site in program.sites)
    )
    plan[Plan.IS_OPEN] = not (has_secrets or np.isin(program.code["op"], (Op.DRAW, Op.RANDOM)).any())
    for start, words in {
        Plan.SECRETS: [word for rows in secrets.values() for row in rows for word in row],
        Plan.SITES: [word for site in program.sites for word in (site.rebuild.address, site.question.secret)],
        Plan.ESTIMATES: _estimates(program),
    }.items():
        plan[start] = len(plan)
        plan += words
    return np.array(plan, dtype=np.int64)


def _estimates(program: Program) -> list[int]:
    """It is empty for a game that has none."""
    game = program.game
    entries = {game.events[name]: program.entries[estimate] for name, estimate in game.estimates.items()}
    return [
        max(
            (entries.get(mark.routine, 0) for mark in instruction.marks if isinstance(mark, Starts)),
            default=0,
        )
        for instruction in (program.instructions if entries else ())
    ]
