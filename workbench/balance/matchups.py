"""How each deck list fares against each other one."""

from dataclasses import asdict, dataclass

from rulewright.dsl.model.manifest import DECK_LIST
from rulewright.workbench.balance.cells import margin_cell
from rulewright.workbench.balance.estimates import Rate, rate_of, widening_for
from rulewright.workbench.balance.running import Run
from rulewright.workbench.balance.sections import Block, Cell, Paragraph, Row, Section, Tabulation
from rulewright.workbench.balance.sources import MATCHUP, SEATS, Source, wins_measure

TERMS = {"±": "The true rate is likely to be within so many points."}


@dataclass(frozen=True)
class Matchup:
    """The win rate of `deck`, in whichever seat, in the games where another seat has `against`."""

    deck: str
    against: str
    win: Rate
    # Whether it clearly wins more often than `against` does, allowing for how many are compared.
    favoured: bool


def matchups_of(run: Run) -> list[Matchup]:
    """Of each two different decks that have met, both ways round. There are none without deck lists."""
    if (MATCHUP, SEATS) not in run.tally.sums:
        return []
    names, measure = (
        list(run.setup.columns.of_player.groupings[DECK_LIST].labels),
        wins_measure(run.tally.win_together),
    )
    rates = {
        (deck, against): rate_of(sums)
        for row, deck in enumerate(names)
        for column, against in enumerate(names)
        if row != column and (sums := run.tally[Source(MATCHUP, measure, row * len(names) + column)]).m
    }
    widening = widening_for(max(1, len(rates) // 2), run.setup.runs)

    def is_favoured(win: Rate, other: Rate) -> bool:
        return win.rate - widening * (win.rate - win.low) > (win.rate + other.rate) / 2

    return [Matchup(*pair, win, is_favoured(win, rates[pair[::-1]])) for pair, win in rates.items()]


def matchup_section(run: Run) -> Section:
    """It shows nothing where there are no matchups."""
    found = {(each.deck, each.against): each for each in matchups_of(run)}
    if not found:
        return Section("Matchups", [], {"matchups": []})
    labels = run.setup.columns.of_player.groupings[DECK_LIST].labels
    decks = list(dict.fromkeys(deck for deck, _ in found))
    rows: list[Row] = [
        [
            labels[deck],
            *(margin_cell(met.win) if (met := found.get((deck, other))) else Cell("") for other in decks),
        ]
        for deck in decks
    ]
    table = Tabulation(["wins against", *(labels[deck] for deck in decks)], rows, terms=TERMS)
    edges = [f"{labels[each.deck]} over {labels[each.against]}" for each in found.values() if each.favoured]
    verdict = f"Clearly favoured: {', '.join(edges)}." if edges else "No deck clearly beats another."
    blocks: list[Block] = [table, *[Paragraph(verdict)] * (not run.tally.win_together)]
    return Section("Matchups", blocks, {"matchups": list(map(asdict, found.values()))})
