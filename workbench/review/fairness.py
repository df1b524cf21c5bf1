"""Seats, sides, characters and decks that win too often or too seldom, at each number of players."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rulewright.dsl.phrases import spaced
from rulewright.workbench.balance import terms
from rulewright.workbench.balance.cells import percent, rate_cells
from rulewright.workbench.balance.estimates import Rate, Z
from rulewright.workbench.balance.figures import figures_of
from rulewright.workbench.balance.running import Run
from rulewright.workbench.balance.sources import SIDE
from rulewright.workbench.balance.summary import Group, Summary, summarise
from rulewright.workbench.balance.worth.outliers import NOTABLE, notable_at, sure_errors
from rulewright.workbench.review.readings import Fault, Reading, command, watching, with_players

RISK = 0.025
FEWEST_SEATS = 50
# Every game has some edge, and it mostly follows from cards, which are what a designer can change. So it takes a
# wider gap to be a finding, and counts for less.
BAR, SEVERITY = 1.5, 0.3
# Beyond these, players who win together can hardly lose, or hardly win.
TOO_EASY, TOO_HARD = 0.9, 0.1
GAMES_TO_PICK_FROM = 40


@dataclass(frozen=True)
class Standing:
    """One group's win rate at one number of players, beside the `fair` one. `remark` goes into the evidence."""

    run: Run
    split: str
    group: Group
    win: Rate
    fair: float
    remark: str = ""

    @property
    def gap(self) -> float:
        return self.win.rate - self.fair

    @property
    def error(self) -> float:
        return (self.win.rate - self.win.low if self.gap > 0 else self.win.high - self.win.rate) / Z

    @property
    def subject(self) -> str:
        return f"{self.split}.{self.group.id}" if self.split else "players"


def fairness_readings(runs: Sequence[Run], named_cards: Collection[str]) -> Iterator[Reading]:
    """A character that is among the cards named already is not named again."""
    standings = [standing for run in runs for standing in _standings(run, summarise(run))]
    sure = sure_errors(RISK, len(standings))

    def is_off(standing: Standing) -> bool:
        least = BAR * notable_at(standing.fair) if standing.split else 0.0
        return abs(standing.gap) >= max(least, sure * standing.error)

    # Characters belong to sides, so they win and lose with theirs.
    tilted = {id(standing.run) for standing in standings if standing.split == SIDE and is_off(standing)}
    by_subject: dict[tuple[str, str], list[Standing]] = defaultdict(list)
    for standing in standings:
        if standing.split == SIDE or (
            id(standing.run) not in tilted and standing.group.id not in named_cards
        ):
            by_subject[_kind(standing), standing.subject].append(standing)
    for (kind, subject), found in by_subject.items():
        off = list(filter(is_off, found))
        worst = max(off or found, key=lambda standing: abs(standing.gap))
        yield Reading(
            kind, subject, abs(worst.gap), worst.error, _fault(worst, off, len(runs)) if off else None
        )


def _kind(standing: Standing) -> str:
    if standing.split:
        return f"unfair-{standing.split.replace('_', '-')}"
    return "too-easy" if standing.fair == TOO_EASY else "too-hard"


def _standings(run: Run, summary: Summary) -> Iterator[Standing]:
    if summary.win_together and (win := summary.all_seats.win) and not TOO_HARD <= win.rate <= TOO_EASY:
        yield Standing(run, "", summary.all_seats, win, TOO_EASY if win.rate > TOO_EASY else TOO_HARD)
    splits = dict(summary.by_player_report)
    # A report that goes by seat tells the seats' gap in the game's own words.
    by_seat = [split for split, groups in splits.items() if _rates(groups) == _rates(summary.by_seat)]
    if not (summary.win_together or by_seat or SIDE in splits):
        splits["seat"] = summary.by_seat
    for split, groups in splits.items():
        rated = [(group, group.win) for group in groups if group.win and group.count >= FEWEST_SEATS]
        if len(rated) < 2:
            continue
        rates = [win.rate for _, win in rated]
        fair = float(np.mean(rates) if split in ("seat", SIDE) else np.median(rates))
        remark = " It always has the same seat, so the seat may be the cause." * (split in by_seat)
        # Of two, the one that is behind is the same finding again.
        for group, win in rated if len(rated) > 2 else [max(rated, key=lambda pair: pair[1].rate)]:
            yield Standing(run, split, group, win, fair, remark * (split != SIDE))


def _rates(groups: Sequence[Group]) -> list[tuple[int, float]]:
    return sorted((group.count, group.win.rate if group.win else 0) for group in groups)


def _fault(worst: Standing, off: Sequence[Standing], counts: int) -> Fault:
    setup, rate = worst.run.setup, percent(worst.win.rate)
    numbers = [str(standing.run.setup.simulation.players) for standing in off if standing.gap * worst.gap > 0]
    where = with_players(numbers) * (counts > 1)
    wins = f"{'up' if worst.gap > 0 else 'down'} to " * (len(numbers) > 1) + rate
    if worst.split:
        name = (
            worst.group.label if worst.split == "seat" else f"The {spaced(worst.split)} {worst.group.label}"
        )
        often = "often" if worst.gap > 0 else "seldom"
        message = f"{name} wins too {often}{where}: {wins}, where {percent(worst.fair)} would be fair."
    else:
        message = (
            f"The game is too {'easy' if worst.gap > 0 else 'hard'}{where}: the bot wins {wins} of games."
        )
    evidence = " ".join(
        f"With {standing.run.setup.simulation.players}: {percent(standing.win.rate)}"
        f" ({rate_cells(standing.win)[1].text}), in {standing.run.tally.games:,} games."
        for standing in off
    )
    every = ",".join(str(standing.run.setup.simulation.players) for standing in off)
    return Fault(
        message,
        f"wins {rate}",
        1 if worst.gap > 0 else -1,
        SEVERITY * abs(worst.gap) * NOTABLE / notable_at(worst.fair),
        evidence + worst.remark,
        watching(setup, _telling_seed(worst), f"Watch it {'win' if worst.gap > 0 else 'lose'}:"),
        ("See how those games go:", command(setup, "sim", *("--players", every) * (counts > 1))),
    )


def _telling_seed(standing: Standing) -> int | None:
    setup = standing.run.setup
    batch = setup.simulation.play(0, GAMES_TO_PICK_FROM)
    figure = figures_of(setup)[f"{standing.subject}.win" if standing.split else "win"]
    source = figure.source(standing.run.tally.win_together)
    weights, totals = terms.by_game(terms.terms_of(batch, setup.columns), source)
    seeds = batch.seeds[(weights > 0) & ((totals > 0) == (standing.gap > 0))]
    return int(seeds[0]) if len(seeds) else None
