"""Best play is worked out with everything face up. This finds where that may have given a seat too much.

It errs towards suspicion: a secret counts even if knowing it would not have helped.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from operator import or_

from rulewright.dsl.checking.unshown_rolls import asked_before_a_roll_is_shown
from rulewright.dsl.model.built_ins import BuiltIn, Summary
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Zone
from rulewright.dsl.model.tree import (
    Action,
    Ask,
    Draw,
    Expression,
    Hook,
    Loop,
    Move,
    Operation,
    Query,
    Routine,
    ZoneOf,
)
from rulewright.dsl.model.walking import walk
from rulewright.dsl.phrases import spaced
from rulewright.engine.machine import Machine
from rulewright.engine.odds.branching import Sighting, Workspace
from rulewright.engine.odds.packing import CHANGED
from rulewright.engine.odds.question import BEST, Question
from rulewright.engine.stepping import Picked
from rulewright.engine.view.wording import ALL_SEEING, Wording, viewer_of
from rulewright.engine.vm.memory import Rec, at


@dataclass(frozen=True)
class Peek:
    seat: int
    secret: str


def choosers_in(work: Workspace) -> list[int]:
    """The seats that had a real choice somewhere."""
    bits = reduce(or_, work.asked.tolist(), 0)
    return [seat for seat in range(1, bits.bit_length() + 1) if bits & viewer_of(seat)]


def find_peeks(question: Question, work: Workspace) -> list[Peek]:
    seats = [seat for seat in choosers_in(work) if question.plays[seat - 1] == BEST]
    finders = (_unseen_components, _secret_fields, partial(_secret_choices, question.earlier), _unshown_rolls)
    found = (
        Peek(s, secret)
        for s in seats
        for finder in finders
        for secret in finder(question.start.machine, work, s)
    )
    return list(dict.fromkeys(found))


def _unseen_components(start: Machine, work: Workspace, seat: int) -> Iterator[str]:
    wording, idle = Wording(start, ALL_SEEING), _idle_piles(start)
    for piece in start.layout.components:
        record, place = at(piece.value), wording.place_of(piece.value)
        if work.unseen[record + Sighting.ELSEWHERE] & viewer_of(seat):
            yield f"which {spaced(piece.kind.name)} has been dealt or moved out of sight"
        elif place and work.unseen[record + Sighting.AT_HOME] & viewer_of(seat):
            is_stored = place.zone is start.layout.game.box and not start[record + Rec.POOL]
            is_touched = CHANGED in work.notes[[record + Rec.ZONE, record + Rec.KNOWN]]
            if not is_stored and (is_touched or place.address not in idle):
                yield f"what lies where in {wording.place(place)}"


def _idle_piles(start: Machine) -> set[int]:
    """Shared piles that hide nothing until something leaves them: they lie as the game came, or go unread."""
    layout, read = start.layout, _zones_read(start.layout.game)
    return {
        place.address
        for place in layout.places_of(layout.game_piece)
        if place.zone not in read
        or start.contents(place.address) == [p.value for p in layout.components if p.starts_in is place.zone]
    }


@lru_cache(1)
def _zones_read(game: CheckedGame) -> set[Zone]:
    """Those whose cards have effects there, or that a rule does more with than count, shuffle, fill or draw from."""
    routines = [*game.events.values(), *game.values.values(), *game.probes.values(), *game.card_steps]
    clauses = [hook.target.clauses for hook in game.hooks if isinstance(hook.target, Action)]
    hooks = [(hook.condition, hook.body, hook.change) for hook in game.hooks]
    parts = list(walk((*((routine.body, routine.needs) for routine in routines), *clauses, *hooks)))
    blind: set[Expression] = set()
    for part in parts:
        match part:
            case (
                Operation(name=BuiltIn.EMPTY, operands=(zone,))
                | Query(mode=Summary.COUNT, loops=(Loop(source=zone),), where=None)
            ):
                blind.add(zone)
            case Draw():
                blind |= {part.source, part.zone}
            case Move():
                blind |= {part.zone, part.things}
    active = {zone for kind in game.manifest.kinds.values() for zone in kind.active_in}
    return active | {part.zone for part in parts if isinstance(part, ZoneOf) and part not in blind}


def _secret_fields(start: Machine, work: Workspace, seat: int) -> Iterator[str]:
    layout, wording = start.layout, Wording(start, viewer_of(seat))
    for piece in (layout.game_piece, *start.seats, *layout.components):
        for field in piece.kind.fields.values():
            if field.seen_by == "everyone":
                continue
            first = at(piece.value) + layout.offsets[field]
            cells = slice(first, first + (len(field.per.members) if field.per else 1))
            is_set = CHANGED in work.notes[cells] or any(
                start.state[cells] != start.program.first_state[cells]
            )
            changes_hands = work.notes[at(piece.value) + Rec.OWNER] == CHANGED
            if is_set and (changes_hands or not wording.sees(field, piece.value)):
                yield f"the secret field `{field.name}`"


def _secret_choices(earlier: Sequence[Picked], start: Machine, work: Workspace, seat: int) -> Iterator[str]:
    steps = walk(tuple(rule.body for rule in _under_way(start)))
    unfinished = {step.question.name for step in steps if isinstance(step, Ask)}
    answered = unfinished & {picked.choice for picked in earlier if picked.seat != seat}
    for site, seats in zip(start.program.sites, work.asked.tolist(), strict=True):
        name = site.question.name
        if (seats & ~viewer_of(seat) or name in answered) and (site.question.secret or site.chooser):
            yield f"what others pick at `{name}`"


def _unshown_rolls(start: Machine, work: Workspace, seat: int) -> Iterator[str]:
    program = start.program
    rollers = {rule for pc in work.stops.nonzero()[0] if (rule := program.instructions[pc].within)}
    blind = asked_before_a_roll_is_shown(start.layout.game, rollers | _under_way(start))
    for site, seats in zip(program.sites, work.asked.tolist(), strict=True):
        if seats & viewer_of(seat) and site.question in blind:
            yield f"a roll or draw that no `say` or field has shown before `{site.question.name}`"


def _under_way(start: Machine) -> set[Routine | Hook]:
    return {instruction.within for instruction in start.running() if instruction.within}
