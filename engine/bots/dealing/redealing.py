"""Deals again all that one seat does not know, to give another match that it could not tell from this one.

Where every secret is which component lies where, permuting.py swaps them. Any other game is played again from the
start, by replays.py.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle
from random import Random

import numpy as np

from rulewright.dsl.diagnostics import CallError, ContentError
from rulewright.dsl.source import Span
from rulewright.engine.bots.dealing.plan import Plan, Shape
from rulewright.engine.bots.dealing.replays import replayed_deals
from rulewright.engine.bots.dealing.sightings import Trail, own_question
from rulewright.engine.bots.dealing.swappability import find_unswappable_secret
from rulewright.engine.compiler.program import Program
from rulewright.engine.compiler.workings import Workings
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine
from rulewright.engine.match.running import Moment
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm.chance import seed_chance
from rulewright.engine.vm.memory import (
    FIRST_FAULT,
    RECORD_WIDTH,
    ZONE_WIDTH,
    Head,
    IntArray,
    Seen,
    Status,
    at,
)


@lru_cache(maxsize=8)
def unswappable_secret(program: Program) -> Span | None:
    """Where the rules keep a secret that swapping components would not deal again."""
    return find_unswappable_secret(program.game)


def redeal(original: Machine, seat: int, seed: int, trail: Trail | None) -> tuple[Machine, list[Moment]]:
    """The new deal, with the moves that led to it if it was replayed."""
    if not unswappable_secret(original.program):
        machine = Machine.blank(original.program)
        _swap(original, machine, seat, seed)
        return machine, []
    if not (trail and (replayed := next(replayed_deals(original.program, trail, seed), None))):
        raise CallError(why_no_deal(original.program, trail))
    machine = Machine.blank(original.program)
    machine.restore(replayed[-1].snapshot)
    seed_chance(machine.words, seed % 2**63)
    machine[Head.BOT_KEY] = original[Head.BOT_KEY]
    return machine, replayed


def questions_dealt_again(
    asked: OpenQuestion, trail: Trail | None, luck: Random, tries: int
) -> Iterator[OpenQuestion]:
    """The question in one new deal after another, with the same options in the same order. There may be none.

    Each takes the place of the last. `tries` limits the moves of further replays, or the swaps that do not fit.
    """
    original, machine = asked.machine, Machine.blank(asked.machine.program)
    if unswappable_secret(original.program):
        replays = replayed_deals(original.program, trail, luck.getrandbits(63), tries) if trail else ()
        for snapshot in cycle(moments[-1].snapshot for moments in replays):
            machine.restore(snapshot)
            machine[Head.BOT_KEY] = original[Head.BOT_KEY]
            yield from filter(None, [own_question(machine, Status.CHOICE, asked.seat)])
        return
    offered = _as_seen(asked)
    while tries > 0:
        try:
            _swap(original, machine, asked.seat, luck.getrandbits(63))
        except ContentError:
            return
        if (own := own_question(machine, Status.CHOICE, asked.seat)) and _as_seen(own) == offered:
            yield own
        else:
            tries -= 1


def _as_seen(asked: OpenQuestion) -> list[object]:
    knows = Wording(asked.machine, viewer_of(asked.seat)).knows
    return [
        (
            knows(option.card) and (option.hook, option.card),
            [word if knows(word) else None for word, _ in option.arguments],
        )
        for option in asked.candidates
    ]


def why_no_deal(program: Program, trail: Trail | None) -> str:
    if not unswappable_secret(program):
        return "No new deal was found in which the seat has the same options."
    cause = (
        "none was found that fits all that the seat has seen" if trail else "this match was changed by hand"
    )
    return (
        "A new deal of this game has to be played from the start, because of the secret at "
        f"{unswappable_secret(program)}, and {cause}."
    )


def _swap(original: Machine, machine: Machine, seat: int, seed: int) -> None:
    from rulewright.engine.bots.dealing.permuting import (  # Importing it compiles it.
        MOST_DEALS,
        deal_again,
        new_desk,
    )

    program, plan = original.program, _plan_of(original.program)
    desk = new_desk(program.fixed, plan)
    status = deal_again(
        program.code, program.fixed, plan, original.state, machine.state, desk, viewer_of(seat), seed % 2**63
    )
    if status >= FIRST_FAULT:
        circumstance = f" That was so in {MOST_DEALS} new deals of what seat {seat} cannot see."
        raise fault_error(machine, Status(status), circumstance)


@lru_cache(maxsize=8)
def _plan_of(program: Program) -> IntArray:
    """The words that plan.py describes."""
    layout = program.layout
    kinds = {kind: number for number, kind in enumerate(program.game.manifest.kinds.values())}
    plan = [0] * layout.records_end
    for piece in (layout.game_piece, *layout.players, *layout.components):
        record, kind = at(piece.value), piece.kind
        zones = len(kind.zones) + len(layout.boxes) * (piece is layout.game_piece)
        fields, end = record + RECORD_WIDTH + ZONE_WIDTH * zones, record + layout.widths[kind]
        plan[record + Shape.KIND], plan[record + Shape.FIELDS], plan[record + Shape.END] = (
            kinds[kind],
            fields,
            end,
        )
        plan[fields:end] = [Seen.EVERYONE] * (end - fields)
        for secret in (field for field in kind.fields.values() if field.seen_by != "everyone"):
            first, cells = record + layout.offsets[secret], len(secret.per.members) if secret.per else 1
            plan[first : first + cells] = [Seen[secret.seen_by.upper()]] * cells
    plan[Plan.SEATS], plan[Plan.WIDEST_FRAME] = len(layout.players), program.widest_frame
    plan[Plan.SITES] = len(plan)
    return np.array(plan + _sites(program), dtype=np.int64)


def _sites(program: Program) -> list[int]:
    starts = [
        (mark.question, pc)
        for pc, instruction in enumerate(program.instructions)
        for mark in instruction.marks
        if isinstance(mark, Workings)
    ]
    rows = list[int]()
    for site in program.sites:
        own = (pc for question, pc in starts if question is site.question and pc <= site.rebuild.address)
        rows.append(max(own, default=site.rebuild.address))
    return rows
