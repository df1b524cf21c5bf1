"""A game that is ready to play."""

import secrets
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from rulewright.dsl.files import CallError, read_game_files
from rulewright.dsl.game import CheckedGame
from rulewright.dsl.loading import check_game
from rulewright.dsl.model import Card, Setting
from rulewright.dsl.settings import with_defaults
from rulewright.engine.faults import fault_error
from rulewright.engine.lowering.program import lower
from rulewright.engine.machine import Machine
from rulewright.engine.match import Match
from rulewright.engine.vm.chance import seed_match
from rulewright.engine.vm.memory import Head, Rec, Status, at

SEEDS = range(2**63)
Settings = Mapping[str, Setting]


def load_game(folder: str | Path, house_rules: Iterable[str | Path] = ()) -> "Game":
    """Raises a ContentError that holds every fault in the files."""
    return Game(check_game(read_game_files(Path(folder), house_rules)))


class Game:
    def __init__(self, checked: CheckedGame) -> None:
        self.checked, self.program = checked, lower(checked)
        self.name = checked.manifest.name
        self.player_counts = checked.manifest.player_counts

    def start(
        self,
        players: int | None = None,
        seed: int | None = None,
        options: Settings | None = None,
        *,
        trace: bool = False,
    ) -> Match:
        """A match at its first decision. By default it has the most players allowed, and a secret seed."""
        match = self.prepare(players, secrets.randbits(63) if seed is None else seed, options, trace=trace)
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
        check_seed(seed)
        machine = self.laid_out(players, options, muted)
        seed_match(machine.state, seed)
        return Match(self, machine, seed, dict(options or {}), trace)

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
        if (status := machine.run()) != Status.HALTED:
            raise fault_error(machine, status)
        return machine


def check_seed(seed: int) -> None:
    if not 0 <= seed < SEEDS.stop:
        raise CallError(f"A seed is a whole number from 0 to {SEEDS.stop - 1}.")
