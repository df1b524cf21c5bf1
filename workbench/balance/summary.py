"""What a simulation found. Its fields are the keys of `sim --format json`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.dsl.model import ORIGINS, Setting
from rulewright.dsl.tree import Routine
from rulewright.dsl.types import YES_NO
from rulewright.dsl.unscripted import unscripted_cards
from rulewright.workbench.balance.columns import Reports
from rulewright.workbench.balance.estimates import Mean, Rate, deviation_of, mean_of, rate_of, wilson
from rulewright.workbench.balance.running import Run
from rulewright.workbench.balance.tally import Sums, Tally, Totals
from rulewright.workbench.balance.telling import ending_names

# A player's report of this name says who wins together.
SIDE = "side"


@dataclass(frozen=True)
class Spread(Mean):
    deviation: float | None
    lowest: int
    highest: int


@dataclass(frozen=True)
class Group:
    """Some seats of some games. `count` is of seats, or of games if a report of the whole game made the group."""

    id: str
    label: str
    count: int
    win: Rate
    reports: dict[str, Rate | Mean]


@dataclass(frozen=True)
class Ending:
    reason: str
    unfinished: bool
    games: int
    share: Rate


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


def summarise(run: Run) -> Summary:
    simulation = run.setup.simulation
    checked, tally, measures = simulation.game.checked, run.tally, run.of_player.measures
    endings = _endings(run)
    reports = {
        report.name: rate_of(Sums(*tally.of_games[0, n])) if report.result == YES_NO else _spread(tally, n)
        for n, report in enumerate(run.of_game.measures, 1)
    }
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
        decisions=Sums(*tally.of_games[0, 0]).y,
        unfinished=sum(ending.games for ending in endings if ending.unfinished),
        wins=[Sums(*seat[0]).y for seat in tally.by_seat],
        win_together=not tally.games_won_by_some_only,
        all_seats=_group("all", "All seats", tally.of_all_seats[0], measures),
        by_seat=[_group(f"p{n}", f"Seat {n}", sums, measures) for n, sums in enumerate(tally.by_seat, 1)],
        by_player_report=_groups(run.of_player, tally, measures, 1),
        by_game_report=_groups(run.of_game, tally, measures, simulation.players),
        length=_spread(tally, 0),
        reports=reports,
        endings=endings,
        origins={origin or "unmarked": origins[origin] for origin in (*ORIGINS, "")},
        not_simulated=[card.id for card in unscripted_cards(checked)],
    )


def _spread(tally: Tally, measure: int) -> Spread:
    sums = Sums(*tally.of_games[0, measure])
    mean, lowest, highest = mean_of(sums), int(tally.lowest[measure]), int(tally.highest[measure])
    return Spread(mean.mean, mean.low, mean.high, deviation_of(sums), lowest, highest)


def _group(id_: str, label: str, totals: Totals, measures: Sequence[Routine], counted_in: int = 1) -> Group:
    won, *others = (Sums(*row) for row in totals)
    reports = {
        report.name: rate_of(sums) if report.result == YES_NO else mean_of(sums)
        for report, sums in zip(measures, others, strict=True)
    }
    return Group(id_, label, won.m // counted_in, rate_of(won), reports)


def _groups(
    reports: Reports, tally: Tally, measures: Sequence[Routine], counted_in: int
) -> dict[str, list[Group]]:
    """In the game's own order and not by rank, so that two runs can be read side by side."""
    return {
        name: [
            _group(id_, label, totals, measures, counted_in)
            for (id_, label), totals in zip(grouping.labels.items(), tally.by_report[name], strict=True)
            if Sums(*totals[0]).m
        ]
        for name, grouping in reports.groupings.items()
    }


def _endings(run: Run) -> list[Ending]:
    ways, tally = ending_names(run.setup), run.tally
    return [
        Ending(reason, unfinished, games, wilson(games / tally.games, tally.games))
        for (reason, unfinished), games in sorted(zip(ways, tally.endings.tolist(), strict=True))
        if games
    ]
