"""Plays two versions of a game on the same seeds, until the main figure is settled."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from rulewright.engine import Batch
from rulewright.workbench.balance.crews import Crew
from rulewright.workbench.balance.figures import Figure, figures_of, find_figure, usual_figure
from rulewright.workbench.balance.pairs import products_of, terms_of
from rulewright.workbench.balance.running import Run, progress_bar, with_batch
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.stopping import Look
from rulewright.workbench.balance.tally import Totals

# Ctrl-C loses the stretch in progress, so one takes about this long, or is this small a part of a long run.
STRETCH_SECONDS, STRETCHES = 1.5, 20
MOST_TERMS = 2_000_000


@dataclass(frozen=True)
class Comparison:
    """`turned` has, for each figure and way (1 or -1), the first seed on which the change moved it that way."""

    base: Run
    changed: Run
    figures: dict[str, Figure]
    products: Totals
    turned: dict[tuple[str, int], int]
    asked: Figure | None
    look: Look
    seconds: float
    interrupted: bool = False

    @property
    def games(self) -> int:
        return self.base.tally.games

    @property
    def win_together(self) -> bool:
        return not (self.base.tally.games_won_by_some_only or self.changed.tally.games_won_by_some_only)

    @property
    def main(self) -> Figure:
        return self.asked or usual_figure(self.figures, self.win_together)

    @property
    def products_by_id(self) -> dict[str, Totals]:
        return dict(zip(self.figures, self.products, strict=True))


def compare_games(
    setups: tuple[Setup, Setup], measure: str | None, looks: Sequence[Look], crew: Crew
) -> Comparison | None:
    """Ctrl-C keeps the pairs that were finished, and gives None if there were none."""
    own = [figures_of(setup) for setup in setups]
    figures = own[0] | own[1]
    asked = None if measure is None else find_figure(figures, measure)
    found, done, size, began = None, 0, 4, time.perf_counter()
    with suppress(KeyboardInterrupt), progress_bar(looks[-1].games, "Comparing") as advance:
        for look in looks:
            while done < look.games:
                count, started = min(size, look.games - done), time.perf_counter()
                played = [list(crew(setup, count, done)) for setup in setups]
                before, after = (terms_of(map(o.get, figures), b) for o, b in zip(own, played, strict=True))
                products = products_of(before, after)
                turned = _turned(figures, before, after, setups[0].simulation.seed_of(done))
                found = Comparison(
                    _with_batches(found.base if found else None, setups[0], played[0]),
                    _with_batches(found.changed if found else None, setups[1], played[1]),
                    figures,
                    found.products + products if found else products,
                    turned | found.turned if found else turned,
                    asked,
                    look,
                    time.perf_counter() - began,
                )
                done += count
                advance(count)
                fitting = int(count * STRETCH_SECONDS / max(time.perf_counter() - started, 1e-6))
                size = max(1, min(max(fitting, done // STRETCHES), 8 * size, MOST_TERMS // len(figures)))
            if found and look.settles(found.products_by_id[found.main.id], found.main.unit != "number"):
                break
        return found
    return found and replace(found, interrupted=True)


def _with_batches(run: Run | None, setup: Setup, batches: Sequence[Batch]) -> Run:
    return reduce(
        lambda run, batch: with_batch(run, setup, batch), batches[1:], with_batch(run, setup, batches[0])
    )


def _turned(
    figures: dict[str, Figure], before: Totals, after: Totals, seed: int
) -> dict[tuple[str, int], int]:
    ways = np.sign(after[:, 1] - before[:, 1]) * (before[:, 0] * after[:, 0] > 0)
    return {
        (id_, way): seed + int(moved.argmax())
        for way in (1, -1)
        for id_, moved in zip(figures, ways == way, strict=True)
        if moved.any()
    }
