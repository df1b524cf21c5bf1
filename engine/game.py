"""A game that is ready to play."""

import secrets
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from operator import index
from pathlib import Path

from rulewright.dsl.diagnostics import CallError
from rulewright.dsl.loading import check_game
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Card, Setting
from rulewright.dsl.reading.files import read_game_files
from rulewright.dsl.reading.settings import with_defaults
from rulewright.engine.compiler.program import lower
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.match.match import Match
from rulewright.engine.match.saves import Revision
from rulewright.engine.vm.memory import LARGEST_NUMBER, Head, Rec, Status, at

SEEDS = range(2**63)
MOST_OPENINGS = 32
Settings = Mapping[str, Setting]


def load_game(folder: str | Path, house_rules: Iterable[str | Path] = ()) -> "Game":
    """Raises a ContentError that holds every fault in the files."""
    return Game(check_game(read_game_files(Path(folder), house_rules)))


@dataclass(frozen=True)
class Opening:
    """A match that is laid out and ready to run, but has no seed yet."""

    snapshot: Snapshot
    settings: dict[str, Setting]
    players: int
    seats: int
    revision: Revision


class Game:
    def __init__(self, checked: CheckedGame) -> None:
        self.checked, self.program = checked, lower(checked)
        self.name = checked.manifest.name
        self.player_counts = checked.manifest.player_counts
        self._openings: dict[Hashable, Opening] = {}

    def start(
        self,
        players: int | None = None,
        seed: int | None = None,
        options: Settings | None = None,
        *,
        trace: bool = False,
    ) -> Match:
        """A match at its first decision. By default it has the most players allowed, and a secret seed."""
        seed = secrets.randbits(63) if seed is None else check_seed(seed)
        match = Match(self, self._opening(players, options), seed, trace)
        match.begin()
        return match

    def prepare(
        self,
        players: int | None,
        seed: int,
        options: Settings | None,
        *,
        trace: bool = False,
        muted: Collection[Card] = (),
    ) -> Match:
        """A strict match in which no rule has run yet. The effects of `muted` cards never become active."""
        seed = check_seed(seed)
        opening = self._new_opening(players, options, muted) if muted else self._opening(players, options)
        match = Match(self, opening, seed, trace)
        match.make_strict()
        return match

    def _opening(self, players: int | None, options: Settings | None) -> Opening:
        # As text, since True equals 1, and a value that is not allowed may have no hash.
        key = (players, repr(dict(options))) if options else players
        if (opening := self._openings.get(key)) is None:
            if len(self._openings) >= MOST_OPENINGS:
                self._openings.clear()
            opening = self._openings[key] = self._new_opening(players, options, ())
        return opening

    def _new_opening(self, players: int | None, options: Settings | None, muted: Collection[Card]) -> Opening:
        machine = self.laid_out(players, options, muted)
        machine.jump_to(self.program.play)
        revision = Revision(0, self.checked.files)
        counts = machine[Head.PLAYER_COUNT], len(machine.seats)
        return Opening(machine.snapshot(), dict(options or {}), *counts, revision)

    def laid_out(
        self, players: int | None, options: Settings | None, muted: Collection[Card] = ()
    ) -> Machine:
        """Every component in the zone that it starts in, and every rule in force."""
        layout, counts = self.program.layout, self.player_counts
        machine = Machine(self.program, self.program.first_state.copy())
        if players is not None and players not in counts:
            allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
            rules = " with these house rules" if self.checked.manifest.house_rules else ""
            places = "".join(
                f"\n  {span} says `players: {span.text}`."
                for span in self.checked.manifest.player_limits
                if rules
            )
            raise CallError(f"{self.name}{rules} is for {allowed} players, not {players}.{places}")
        machine[Head.PLAYER_COUNT] = players or counts[-1]
        for name, value in with_defaults(self.checked.manifest, options or {}).items():
            machine[at(layout.table.value) + layout.offsets[self.checked.manifest.options[name].field]] = (
                layout.encode(value)
            )
        for piece in (piece for card in muted for piece in layout.copies[card]):
            machine[at(piece.value) + Rec.DORMANT] = True
        machine.jump_to(self.program.prepare)
        machine[Head.FUEL] = (
            LARGEST_NUMBER  # This is no rule's doing, so the game's own limit does not apply.
        )
        if (status := machine.run()) != Status.HALTED:
            raise fault_error(machine, status)
        return machine


def check_seed(seed: int) -> int:
    if not 0 <= seed < SEEDS.stop:
        raise CallError(f"A seed is a whole number from 0 to {SEEDS.stop - 1}.")
    return index(seed)
