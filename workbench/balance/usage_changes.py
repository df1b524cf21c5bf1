"""The sections of a comparison on cards, actions and pacing."""

from collections.abc import Sequence
from dataclasses import asdict
from math import sqrt

from scipy.special import ndtri

from rulewright.engine.simulation.counts import ActionUse, Counts, Pace
from rulewright.workbench.balance.estimates import UPPER_QUANTILE
from rulewright.workbench.balance.glossary import explained
from rulewright.workbench.balance.sections import Block, Cell, Paragraph, Section, Tabulation
from rulewright.workbench.balance.usage import CardUse, card_uses
from rulewright.workbench.balance.usage_report import (
    PACE_HEADER,
    PACE_TERMS,
    card_cells,
    idle_actions,
    naming,
    number_cell,
    pace_cells,
)

Use = CardUse | ActionUse | Pace
SIDES = "base", "changed"
UNJUDGED = Paragraph("These are plain means, with no verdict.", "faint")


def usage_changes(
    base: Counts | None, changed: Counts | None, *, is_guided: bool, is_learned: bool
) -> list[Section]:
    if base is None or changed is None:
        return []
    return [_pacing(base, changed), _actions(base, changed, is_guided), _cards(base, changed, is_learned)]


def _both(base: Sequence[Use], changed: Sequence[Use]) -> dict[str, object]:
    return {side: list(map(asdict, found)) for side, found in zip(SIDES, (base, changed), strict=True)}


def _pacing(base: Counts, changed: Counts) -> Section:
    before, after = base.paces(), changed.paces()
    rows: list[list[str | Cell]] = [
        [f"Seat {pace.seat}, {side}", *pace_cells(pace)]
        for pair in zip(before, after, strict=True)
        for side, pace in zip(SIDES, pair, strict=True)
    ]
    blocks: list[Block] = [Tabulation(["", *PACE_HEADER], rows, terms=PACE_TERMS), UNJUDGED]
    return Section("Pacing", blocks * (before != after), {"pacing": _both(before, after)})


def _actions(base: Counts, changed: Counts, is_guided: bool) -> Section:
    before, after = base.action_uses(), changed.action_uses()
    taken = [{action.label: action.taken / base.games for action in actions} for actions in (before, after)]
    rows: list[list[str | Cell]] = [
        [label, *(number_cell(side.get(label)) for side in taken)]
        for label in taken[0] | taken[1]
        if taken[0].get(label) != taken[1].get(label)
    ]
    blocks: list[Block] = [Tabulation(["taken a game", *SIDES], rows), UNJUDGED] * bool(rows)
    return Section("Actions", blocks + idle_actions(after, is_guided), {"actions": _both(before, after)})


def _cards(base: Counts, changed: Counts, is_learned: bool) -> Section:
    before, after = card_uses(base), card_uses(changed)
    old, games = {card.id: card for card in before}, base.games
    # Two figures of every card are tested at once, so the bar is raised until all of them hold together.
    bar = float(ndtri(1 - (1 - UPPER_QUANTILE) / max(1, 2 * len(after))))
    rows: list[list[str | Cell]] = [
        [card.name, *(cell for use in (old.get(card.id), card) for cell in _card_cells(use, games))]
        for card in after
        if card.id not in old or _has_moved(old[card.id], card, games, bar)
    ]
    header = ["", *(f"{what}, {side}" for side in SIDES for what in ("appears", "fires"))]
    about = "Cards that are new, or that appear or fire in a clearly different share of games."
    if is_learned:
        about = (
            "Cards that are new, or that the two versions' bots use differently."
            " These are plain shares, with no verdict: the luck of training can move them too."
        )
    table = Tabulation(header, rows, terms=explained("appears", "fires"))
    blocks: list[Block] = [Paragraph(about, "faint"), table] * bool(rows)
    kept = {card.id for card in after}
    blocks += naming("Removed", [card.name for card in before if card.id not in kept])
    return Section("Cards", blocks, {"cards": _both(before, after)})


def _card_cells(card: CardUse | None, games: int) -> list[Cell]:
    return card_cells(card, games) if card else [Cell("")] * 2


def _has_moved(old: CardUse, new: CardUse, games: int, bar: float) -> bool:
    """It takes the two runs as unrelated. Shared seeds make them more alike, so that errs towards no."""
    shares = (old.appeared, games, new.appeared, games), (old.fired, old.appeared, new.fired, new.appeared)
    return any(
        abs(one * of_other - other * of_one)
        > bar
        * sqrt((one + other) * (of_one + of_other - one - other) * of_one * of_other / (of_one + of_other))
        for one, of_one, other, of_other in shares
        if of_one and of_other
    )
