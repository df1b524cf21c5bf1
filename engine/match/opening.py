"""A match before any rule has run."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rulewright.dsl.diagnostics import CallError
from rulewright.dsl.model.manifest import Card, Setting
from rulewright.dsl.reading.settings import with_defaults
from rulewright.engine.compiler.program import Program
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.vm.memory import LARGEST_NUMBER, Head, Rec, Status, at

Settings = Mapping[str, Setting]


@dataclass(frozen=True)
class Opening:
    """A match that is laid out and ready to run, but has no seed yet."""

    snapshot: Snapshot
    settings: dict[str, Setting]
    players: int
    seats: int


def opening_of(
    program: Program, players: int | None, options: Settings | None, muted: Collection[Card] = ()
) -> Opening:
    machine = laid_out(program, players, options, muted)
    machine.jump_to(program.play)
    return Opening(machine.snapshot(), dict(options or {}), machine[Head.PLAYER_COUNT], len(machine.seats))


def laid_out(
    program: Program, players: int | None, options: Settings | None, muted: Collection[Card] = ()
) -> Machine:
    """Every component in the zone that it starts in, and every rule in force."""
    layout, manifest = program.layout, program.game.manifest
    counts = manifest.player_counts
    machine = Machine(program, program.first_state.copy())
    if players is not None and players not in counts:
        allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
        rules = " with these house rules" if manifest.house_rules else ""
        places = "".join(
            f"\n  {span} says `players: {span.text}`." for span in manifest.player_limits if rules
        )
        raise CallError(f"{manifest.name}{rules} is for {allowed} players, not {players}.{places}")
    machine[Head.PLAYER_COUNT] = players or counts[-1]
    for name, value in with_defaults(manifest, options or {}).items():
        machine[at(layout.game_piece.value) + layout.offsets[manifest.options[name].field]] = layout.encode(
            value
        )
    for piece in (piece for card in muted for piece in layout.copies[card]):
        machine[at(piece.value) + Rec.DORMANT] = True
    machine.jump_to(program.prepare)
    # This is no rule's doing, so the game's own limit does not apply.
    machine[Head.FUEL] = LARGEST_NUMBER
    if (status := machine.run()) != Status.HALTED:
        raise fault_error(machine, status)
    return machine
