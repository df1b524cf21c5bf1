"""Cards' worths as the tables and charts of a report."""

from collections import defaultdict

import numpy as np

from rulewright.dsl.phrases import counted, spaced
from rulewright.engine.simulation.experiments.laboratory import Way
from rulewright.workbench.balance.glossary import LIKELY_RANGE, VERDICT, explained
from rulewright.workbench.balance.sections import (
    Block,
    Cell,
    Chart,
    Paragraph,
    Point,
    Row,
    Scatter,
    Section,
    Tabulation,
    Verdict,
)
from rulewright.workbench.balance.worth.outliers import CardWorth
from rulewright.workbench.balance.worth.study import Study
from rulewright.workbench.console.spelling import spelled

ENDS = 4
METHODS = {Way.DRAWN: "drawn", Way.CHOSEN: "chosen", Way.USED: "used"}
ALTERNATIVES = {
    Way.DRAWN: "drawing it next, against drawing another card from that pile",
    Way.CHOSEN: "taking it, against taking another of the cards on offer",
    Way.USED: "having the use of it, against holding it with its rules off and never picking it",
}
VERDICTS = {1: "too strong", 0: "", -1: "too weak"}


def points(share: float) -> str:
    return f"{100 * share:+z.1f}"


def span_of(low: float | None, high: float | None) -> str:
    return "" if low is None or high is None else f"{points(low)} to {points(high)}"


def verdict_on(study: Study, card: CardWorth) -> str:
    """What players who win together draw, and do not pay for, may be a hazard. One that helps them is not strong."""
    if study.bench.together and card.way == Way.DRAWN and card.cost is None:
        return {1: "too generous", 0: "", -1: "too harsh"}[card.standing]
    return VERDICTS[card.standing]


def whose_chance(study: Study) -> str:
    if study.bench.together and study.bench.players > 1:
        return "the players' chance of winning"
    return "a player's chance of winning"


def worth_meaning(study: Study, card: CardWorth) -> str:
    return f"What {ALTERNATIVES[card.way]}, adds to {whose_chance(study)}, in points."


def card_json(card: CardWorth) -> dict[str, object]:
    worth = card.worth
    return {
        "id": card.card.id,
        "name": card.card.name,
        "kind": card.card.kind.name,
        "cost": card.cost,
        "method": METHODS.get(card.way) if worth else None,
        "alternative": ALTERNATIVES.get(card.way) if worth else None,
        "effect": worth and worth.mean,
        "low": worth and worth.low,
        "high": worth and worth.high,
        "typical": card.typical if card.peers > 1 else None,
        "trials": card.trials,
        "verdict": VERDICTS[card.standing] or None,
    }


def worth_sections(study: Study) -> list[Section]:
    """One for each kind of card and way of measuring it."""
    groups: dict[tuple[str, Way], list[CardWorth]] = defaultdict(list)
    for card in study.cards:
        if card.worth:
            groups[card.card.kind.name, card.way].append(card)
    return [
        Section(f"What each {spaced(kind)} is worth, when {METHODS[way]}", _blocks(study, cards))
        for (kind, way), cards in groups.items()
    ]


def _cell(card: CardWorth) -> Cell:
    assert card.worth
    return Cell(points(card.worth.mean), card.worth.mean, card.worth.low, card.worth.high)


def _blocks(study: Study, cards: list[CardWorth]) -> list[Block]:
    cards = sorted(cards, key=lambda card: -(card.worth.mean if card.worth else 0))
    cells = list(map(_cell, cards))
    has_costs = any(card.cost is not None for card in cards)
    rows: list[Row] = [
        [
            card.card.name,
            *[Cell(spelled(card.cost), card.cost)] * has_costs,
            cell,
            Cell(span_of(cell.low, cell.high)),
            Verdict(verdict_on(study, card), card.standing),
        ]
        for card, cell in zip(cards, cells, strict=True)
    ]
    first, typical = cards[0], float(np.median([card.typical for card in cards]))
    terms = {
        "worth": worth_meaning(study, first),
        **explained("points", LIKELY_RANGE),
    }
    chart = Chart(1 + has_costs, "Worth, in points", "points", typical, "a typical one")
    blocks: list[Block] = [
        Tabulation(["", *["cost"] * has_costs, "worth", LIKELY_RANGE, VERDICT], rows, chart, ENDS, terms)
    ]
    priced = [(card, cell) for card, cell in zip(cards, cells, strict=True) if card.cost is not None]
    costs = [card.cost or 0 for card, _ in priced]
    if len(set(costs)) > 1:
        slope, height = np.polyfit(costs, [card.typical for card, _ in priced], 1).tolist()
        dots = [Point(card.card.name, card.cost or 0, cell, card.standing) for card, cell in priced]
        blocks.append(Scatter("Cost", "Worth, in points", dots, "points", (height, slope), "a typical one"))
    return blocks


def unmeasured_notes(study: Study) -> list[tuple[str, list[str]]]:
    """Each reason for which some cards have no worth, with their ids."""
    found: dict[str, list[str]] = defaultdict(list)
    for card in study.cards:
        if card.is_essential:
            found["Cards without which the rules fail"].append(card.card.id)
        elif card.way == Way.NOT:
            found["Cards that no player draws, chooses from among others, or has the use of"].append(
                card.card.id
            )
        elif not card.worth:
            found["Cards that came up too seldom, or never in place of another"].append(card.card.id)
    return list(found.items())


def method_note(study: Study) -> Paragraph:
    text = f"Worth comes from experiments in {counted(study.games, 'game')}."
    if not study.is_gentle:
        text += " Each had a few cards switched off or picked at random."
        if study.bench.together:
            text += f" The players won {study.win_rate:.0%} of those, and {study.observed.par[0]:.0%} of plain games."
    return Paragraph(text, "faint")
