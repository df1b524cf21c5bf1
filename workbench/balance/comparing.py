"""Plays two versions of a game on the same seeds, until the main figure is settled."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rulewright.engine import Batch
from rulewright.workbench.balance.coaching import Coach
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.figures import Figure, asked_figure, figures_of, usual_figure
from rulewright.workbench.balance.invariants import Inspection, inspect
from rulewright.workbench.balance.pairs import Pairs, pairs_of
from rulewright.workbench.balance.running import Run, progress_bar, with_batch
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.sources import Source
from rulewright.workbench.balance.stopping import Look, planned_looks
from rulewright.workbench.balance.terms import by_game, terms_of
from rulewright.workbench.balance.workers import Runner
from rulewright.workbench.balance.worth.one_card import Weighing, games_for, weigh

# Ctrl-C loses the stretch in progress, so one takes about this long, or is this small a part of a long run.
STRETCH_SECONDS, STRETCHES = 1.5, 20
MOST_TERMS = 2_000_000
# For a card's worth: the usual effort of a version on one core, and the most pairs for the other figures.
WEIGHING_SECONDS, BESIDE_A_WORTH = 15, 2000

# A figure's id, and its source in whichever version has it.
Reading = tuple[str, Source]


@dataclass(frozen=True)
class Comparison:
    """Until the end it is not known whether the players win together, so wins and draws are read both ways."""

    base: Run
    changed: Run
    own: Sequence[dict[str, Figure]]
    readings: dict[Reading, Pairs]
    asked: Figure | None
    look: Look
    seconds: float
    interrupted: bool = False
    inspections: Sequence[Inspection] = ()
    # Of each version, if the main figure is a card's worth.
    weighings: Sequence[Weighing] = ()

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return self.own[0] | self.own[1]

    @property
    def games(self) -> int:
        return self.base.tally.games

    @cached_property
    def win_together(self) -> bool:
        return self.base.tally.win_together and self.changed.tally.win_together

    @property
    def main(self) -> Figure:
        return self.asked or usual_figure(self.figures, self.win_together)

    def pairs(self, figure: Figure) -> Pairs:
        return self.readings[figure.id, figure.source(self.win_together)]


def compare_games(
    setups: tuple[Setup, Setup],
    measure: str | None,
    games: int | None,
    runner: Runner,
    coach: Coach,
    comparisons: int = 1,
    workers: int | None = None,
) -> Comparison | None:
    """Ctrl-C keeps the pairs that were finished, and gives None if there were none."""
    own = [figures_of(setup) for setup in setups]
    figures = own[0] | own[1]
    versions = (setup.version.checked for setup in setups)
    asked = None if measure is None else asked_figure(figures, measure, *versions)
    card = asked.card if asked else ""
    plain_games = min(games or BESIDE_A_WORTH, BESIDE_A_WORTH) if card else games
    looks = planned_looks(plain_games, asked is None or asked.unit != "number", comparisons)
    ways = {(id_, f.source(together)): together for id_, f in figures.items() for together in (False, True)}
    sources = [[o[id_].source(way) if id_ in o else None for (id_, _), way in ways.items()] for o in own]
    try:
        setups, weighings = coach.equally_adapted(*setups), []
        if card:
            with progress_bar(len(setups), "Weighing the card") as advance:
                effort = games or games_for(WEIGHING_SECONDS, setups[0])
                for setup in setups:
                    weighings.append(weigh(setup, card, effort, workers))
                    advance(1)
    except KeyboardInterrupt:
        return None
    found, done, size, began = None, 0, 4, time.perf_counter()
    with suppress(KeyboardInterrupt), progress_bar(looks[-1].games, "Comparing") as advance:
        for look in looks:
            while done < look.games:
                count, started = min(size, look.games - done), time.perf_counter()
                runs = (found.base, found.changed) if found else (None, None)
                (base, before), (changed, after) = (
                    _played(run, setup, runner(setup, count, done), wanted)
                    for run, setup, wanted in zip(runs, setups, sources, strict=True)
                )
                seed = setups[0].simulation.seed_of(done)
                readings = {
                    key: pairs_of(old, new, seed, setups[0].runs)
                    for key, old, new in zip(ways, before, after, strict=True)
                }
                if found:
                    readings = {key: found.readings[key] + pairs for key, pairs in readings.items()}
                found = Comparison(
                    base,
                    changed,
                    own,
                    readings,
                    asked,
                    look,
                    time.perf_counter() - began,
                    weighings=weighings,
                )
                done += count
                advance(count)
                fitting = int(count * STRETCH_SECONDS / max(time.perf_counter() - started, 1e-6))
                size = max(1, min(max(fitting, done // STRETCHES), 8 * size, MOST_TERMS // len(ways)))
            if found and not card and look.settles(found.pairs(found.main), found.main.unit != "number"):
                break
        assert found
        moved = [seed for pairs in found.readings.values() for seed in pairs.first_moved.values()]
        return replace(found, inspections=[inspect(run, moved) for run in (found.base, found.changed)])
    return found and replace(found, interrupted=True)


def _played(
    run: Run | None, setup: Setup, batches: Iterable[Batch], sources: Sequence[Source | None]
) -> tuple[Run, IntArray]:
    """Gives terms by source, weight or total, and game. A figure that this version lacks counts for nothing."""
    parts = []
    for batch in batches:
        terms, nothing = terms_of(batch, setup.columns), (np.zeros_like(batch.seeds),) * 2
        run = with_batch(run, setup, batch, terms)
        parts.append(np.array([by_game(terms, source) if source else nothing for source in sources]))
    assert run
    return run, np.concatenate(parts, axis=-1)
