"""Replays some of a run's games decision by decision, to see whether the game's invariants hold.

That is many times slower than playing, so it takes the games most likely to break one first.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from itertools import chain

from rulewright.dsl.phrases import counted
from rulewright.engine.simulation.playtesting.games import Lineup
from rulewright.engine.simulation.playtesting.playtester import Playtester
from rulewright.workbench.balance.running import Run
from rulewright.workbench.balance.sections import Block, Listing, Paragraph, Section

# A check is of one invariant at one decision.
MOST_CHECKS, MOST_GAMES = 60_000, 500


@dataclass(frozen=True)
class Breach:
    name: str
    place: str
    players: int
    decision: int
    command: str


@dataclass(frozen=True)
class Inspection:
    games: int
    broken: list[Breach]


def inspect(run: Run, moved: Iterable[int]) -> Inspection:
    """`moved` are seeds on which a change made a difference."""
    setup, simulation = run.setup, run.setup.simulation
    invariants = simulation.game.checked.invariants.values()
    if not invariants:
        return Inspection(0, [])
    bot = "random" if set(simulation.bots) == {"random"} else "guided"
    lineup = Lineup(simulation.game, simulation.players, setup.version.settings)
    extremes = sorted(seed for _, seed in run.notable.values())
    first = map(simulation.seed_of, range(min(run.tally.games, MOST_GAMES)))
    # Early seeds differ in every way that is common, so the latest to show something new are the rare cases.
    seeds = dict.fromkeys(chain(sorted({*moved, *extremes}, reverse=True), first))
    playtester, checks, games = Playtester(simulation.game), 0, 0
    broken: dict[str, Breach] = {}
    for seed in list(seeds)[:MOST_GAMES]:
        played = playtester.play(lineup, seed, bot, MOST_CHECKS // len(invariants))
        games, checks = games + 1, checks + len(played.picks) * len(invariants)
        for rule in invariants:
            if played.fault and played.fault.code == "invariant" and played.fault.span == rule.span:
                place, command = f"{rule.span.file.path}:{rule.span.line}", setup.play_command(seed, bot)
                breach = Breach(rule.name, place, simulation.players, len(played.picks) + 1, str(command))
                broken.setdefault(rule.name, breach)
        if checks >= MOST_CHECKS:
            break
    return Inspection(games, list(broken.values()))


def invariants_section(inspections: Sequence[tuple[str, Inspection]]) -> Section:
    """Each inspection comes with the name of its version."""
    broken = [(side, breach) for side, found in inspections for breach in found.broken]
    games = sum(found.games for _, found in inspections)
    data = {
        "broken_invariants": [{"version": side, **asdict(breach)} for side, breach in broken],
        "games_inspected": games,
    }
    if not broken:
        held = f"They held in the {counted(games, 'game')} replayed to check them. `check --play` tries more."
        return Section("Invariants", [Paragraph(held, "faint")] * bool(games), data)
    blocks: list[Block] = [
        Listing(
            f"The {side} version breaks `{b.name}` ({b.place}), at decision {b.decision:,} of:", b.command
        )
        for side, b in broken
    ]
    blocks.append(Paragraph("Unless that is meant, the figures below are those of a faulty game.", "strong"))
    return Section("An invariant is broken", blocks, data)
