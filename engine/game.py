"""A game that is ready to play."""

import secrets
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from operator import index, itemgetter
from pathlib import Path
from typing import Any

from rulewright.dsl.diagnostics import CallError
from rulewright.dsl.loading import check_game
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Card, Setting
from rulewright.dsl.reading.files import read_game_files
from rulewright.dsl.reading.settings import with_defaults
from rulewright.engine.compiler.program import Program, lower
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine
from rulewright.engine.match.history import Checkpoint
from rulewright.engine.match.match import Match
from rulewright.engine.match.option_table import OptionTable
from rulewright.engine.match.saves import Revision
from rulewright.engine.view.views import Outcome, outcome_of
from rulewright.engine.vm.chance import seed_match
from rulewright.engine.vm.memory import LARGEST_NUMBER, Head, Rec, Status, at

SEEDS = range(2**63)
MOST_OPENINGS = 32
ENDING_WORDS = itemgetter(Head.ENDING, Head.WINNERS, Head.PLAYER_COUNT)
Settings = Mapping[str, Setting]


def load_game(folder: str | Path, house_rules: Iterable[str | Path] = ()) -> "Game":
    """Raises a ContentError that holds every fault in the files."""
    return Game(check_game(read_game_files(Path(folder), house_rules)))


@dataclass(frozen=True)
class Opening:
    """A match that is laid out and ready to run, but has no seed yet."""

    program: Program
    checkpoint: Checkpoint
    settings: dict[str, Setting]
    players: int
    seats: int
    revision: Revision

    def machine(self) -> Machine:
        machine = Machine.blank(self.program)
        machine.restore(self.checkpoint.snapshot)
        return machine


class Game:
    def __init__(self, checked: CheckedGame) -> None:
        self.checked, self.program = checked, lower(checked)
        self.name = checked.manifest.name
        self.player_counts = checked.manifest.player_counts
        self._openings: dict[Hashable, Opening] = {}
        self._outcomes: dict[tuple[int, ...], Outcome | None] = {}
        self._table: OptionTable | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_table": None}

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
        if trace:
            match = self.prepare(players, seed, options, trace=True)
        else:
            match = Match(self, self._opening(players, options), seed, False)
        match.go_quickly()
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
        """A match in which no rule has run yet. The effects of `muted` cards never become active."""
        seed = check_seed(seed)
        opening = self._new_opening(players, options, muted) if muted else self._opening(players, options)
        match = Match(self, opening, seed, trace)
        seed_match(match.machine.state, seed)
        return match

    def option_table(self) -> OptionTable:
        table = self._table
        if table is None or table.is_full:
            table = self._table = table.successor() if table else OptionTable(self.program)
        return table

    def outcome_of(self, machine: Machine) -> Outcome | None:
        key = ENDING_WORDS(machine.words)
        if key not in self._outcomes:
            self._outcomes[key] = outcome_of(machine)
        return self._outcomes[key]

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
        checkpoint = Checkpoint(0, machine.snapshot(), Status.HALTED)
        revision = Revision(0, self.checked.files)
        counts = machine[Head.PLAYER_COUNT], len(machine.seats)
        return Opening(self.program, checkpoint, dict(options or {}), *counts, revision)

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
