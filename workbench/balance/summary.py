"""What a simulation found. Its fields are the keys of `sim --format json`."""

from collections import Counter
from dataclasses import astuple, dataclass

from rulewright.dsl.checking.unscripted import unscripted_cards
from rulewright.dsl.model.manifest import ORIGINS, Setting
from rulewright.dsl.model.types import YES_NO
from rulewright.workbench.balance import sources
from rulewright.workbench.balance.columns import Reports
from rulewright.workbench.balance.estimates import RISK, Mean, Rate, deviation_of, mean_of, rate_of
from rulewright.workbench.balance.figures import Figure
from rulewright.workbench.balance.running import Run
from rulewright.workbench.balance.sources import ALL_SEATS, EACH_SEAT, WHOLE_GAME, Source
from rulewright.workbench.balance.tally import Tally


@dataclass(frozen=True)
class Spread(Mean):
    deviation: float | None
    lowest: int
    highest: int


@dataclass(frozen=True)
class Group:
    """Some seats of some games. `count` is of seats, or of games if a report of the whole game made the group.

    There is no win rate if none of its games was decided.
    """

    id: str
    label: str
    count: int
    win: Rate | None
    reports: dict[str, Rate | Mean]


@dataclass(frozen=True)
class Ending:
    reason: str
    unfinished: bool
    games: int
    share: Rate


@dataclass(frozen=True)
class Undecided:
    """How many of some games no win rate counts."""

    games: int
    draws: int
    unfinished: int


@dataclass(frozen=True)
class Summary:
    game: str
    house_rules: list[str]
    options: dict[str, Setting]
    players: int
    bots: list[str]
    seed: int
    games: int
    interrupted: bool
    seconds: float
    decisions: int
    unfinished: int
    draws: int
    wins: list[int]
    win_together: bool
    all_seats: Group
    by_seat: list[Group]
    by_player_report: dict[str, list[Group]]
    by_game_report: dict[str, list[Group]]
    length: Spread
    reports: dict[str, Rate | Spread]
    endings: list[Ending]
    origins: dict[str, int]
    not_simulated: list[str]
    text_ignored: list[str]
    played_at_random: list[str]


def summarise(run: Run) -> Summary:
    simulation = run.setup.simulation
    checked, tally, columns = simulation.game.checked, run.tally, run.setup.columns
    reports = {
        r.name: rate_of(tally[Source(WHOLE_GAME, r.name)])
        if r.result == YES_NO
        else spread_of(tally, Source(WHOLE_GAME, r.name))
        for r in columns.of_game.measures
    }
    seats, unscripted = range(simulation.players), unscripted_cards(checked)
    won = [tally[Source(EACH_SEAT, sources.FINISHED_WINS, seat)] for seat in seats]
    left = undecided(tally, tally.win_together)
    origins = Counter(card.origin for card in checked.catalogue.cards.values() if card.copies)
    return Summary(
        game=simulation.game.name,
        house_rules=checked.manifest.house_rules,
        options=run.setup.version.settings,
        players=simulation.players,
        bots=simulation.bots,
        seed=simulation.seed,
        games=tally.games,
        interrupted=run.interrupted,
        seconds=run.seconds,
        decisions=tally[Source(WHOLE_GAME, sources.DECISIONS)].y,
        unfinished=left.unfinished,
        draws=left.draws,
        wins=[sums.y * (left.games - left.unfinished) // sums.m if sums.m else 0 for sums in won],
        win_together=tally.win_together,
        all_seats=_group(run, "all", "All seats", ALL_SEATS),
        by_seat=[_group(run, f"p{seat + 1}", f"Seat {seat + 1}", EACH_SEAT, seat) for seat in seats],
        by_player_report=_groups(run, columns.of_player, 1),
        by_game_report=_groups(run, columns.of_game, simulation.players),
        length=spread_of(tally, Source(WHOLE_GAME, sources.DECISIONS)),
        reports=reports,
        endings=_endings(run),
        origins={origin or "unmarked": origins[origin] for origin in (*ORIGINS, "")},
        not_simulated=[card.id for card in unscripted.idle],
        text_ignored=[card.id for card in unscripted.others],
        played_at_random=run.counts.played_at_random() if run.counts else [],
    )


def undecided(tally: Tally, together: bool) -> Undecided:
    measures = sources.draws_measure(together), sources.UNFINISHED
    return Undecided(tally.games, *(tally[Source(WHOLE_GAME, measure)].y for measure in measures))


def spread_of(tally: Tally, source: Source) -> Spread:
    (least, most), mean = tally.extent(source), estimate_of(tally, source)
    return Spread(mean.mean, mean.low, mean.high, deviation_of(tally[source]), int(least), int(most))


def estimate_of(tally: Tally, source: Source, risk: float = RISK) -> Mean:
    return mean_of(tally[source], tally.extent(source), risk)


def figure_in(tally: Tally, figure: Figure, together: bool, risk: float = RISK) -> Mean | None:
    """None if it never came up."""
    if not (sums := tally[source := figure.source(together)]).m:
        return None
    return (
        estimate_of(tally, source, risk) if figure.unit == "number" else Mean(*astuple(rate_of(sums, risk)))
    )


def _group(run: Run, id_: str, label: str, split: str, place: int = 0, counted_in: int = 1) -> Group:
    tally = run.tally
    won = tally[Source(split, sources.wins_measure(tally.win_together), place)]
    reports = {
        report.name: rate_of(tally[source]) if report.result == YES_NO else estimate_of(tally, source)
        for report in run.setup.columns.of_player.measures
        for source in [Source(split, report.name, place)]
    }
    count = tally[Source(split, sources.SEATS, place)].m // counted_in
    return Group(id_, label, count, rate_of(won) if won.m else None, reports)


def _groups(run: Run, reports: Reports, counted_in: int) -> dict[str, list[Group]]:
    """In the game's own order and not by rank, so that two runs can be read side by side."""
    return {
        name: [
            _group(run, id_, label, name, place, counted_in)
            for place, (id_, label) in enumerate(grouping.labels.items())
            if run.tally[Source(name, sources.SEATS, place)].m
        ]
        for name, grouping in reports.groupings.items()
    }


def _endings(run: Run) -> list[Ending]:
    ways = sorted((way, run.tally.ending(number)) for number, way in enumerate(run.setup.columns.endings))
    return [
        Ending(reason, unfinished, sums.y, rate_of(sums)) for (reason, unfinished), sums in ways if sums.y
    ]
