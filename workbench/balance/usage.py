"""How each card was used, with the win rate that goes with it."""

from dataclasses import dataclass

from rulewright.engine.simulation.counts import CardTotals, Counts
from rulewright.workbench.balance.estimates import Rate, rate_of
from rulewright.workbench.balance.tally import Sums


@dataclass(frozen=True)
class CardUse:
    """`appeared`, `held` and `fired` count games. `win` goes with the card, and is no measure of its strength."""

    id: str
    kind: str
    name: str
    has_rules: bool
    appeared: int
    held: int
    fired: int
    firings: int
    win: Rate | None


def card_uses(counts: Counts) -> list[CardUse]:
    return [
        CardUse(c.id, c.kind, c.name, c.has_rules, use.appeared, use.held, use.fired, use.firings, _win(use))
        for c, use in zip(counts.card_names, counts.card_totals(), strict=True)
    ]


def _win(use: CardTotals) -> Rate | None:
    whole, wholes = use.whole_win, use.appeared * use.whole_win
    return (
        rate_of(Sums(wholes, wholes * whole, use.won, use.won * whole, use.won_squared)) if wholes else None
    )
