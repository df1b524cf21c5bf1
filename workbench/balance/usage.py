"""How cards and actions were used, and how the games were paced, as figures."""

from dataclasses import dataclass

from rulewright.engine.bots.counting import Counts
from rulewright.engine.compiler.program import Program
from rulewright.engine.vm.counters import WHOLE_WIN, ActionCount, CardCount, SeatCount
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


@dataclass(frozen=True)
class ActionUse:
    """`offered` and `taken` count decisions."""

    source: str
    name: str
    advised: bool
    offered: int
    taken: int

    @property
    def label(self) -> str:
        return self.name if self.source == self.name else f"{self.name} ({self.source})"


@dataclass(frozen=True)
class Pace:
    """Means for one seat. A wait is counted in the real choices that others make."""

    seat: int
    asked: float
    forced_share: float | None
    wait: float | None
    longest_wait: float


def card_uses(counts: Counts) -> list[CardUse]:
    uses = []
    for card, row in zip(counts.card_names, counts.cards.tolist(), strict=True):
        games, won = row[CardCount.APPEARED], row[CardCount.WON] * WHOLE_WIN
        wholes = games * WHOLE_WIN
        sums = Sums(wholes, wholes * WHOLE_WIN, row[CardCount.WON], won, row[CardCount.WON_SQUARED])
        figures = games, row[CardCount.HELD], row[CardCount.FIRED], row[CardCount.FIRINGS]
        uses.append(
            CardUse(card.id, card.kind, card.name, card.has_rules, *figures, rate_of(sums) if games else None)
        )
    return uses


def action_uses(counts: Counts) -> list[ActionUse]:
    return [
        ActionUse(
            action.source, action.name, action.advised, row[ActionCount.OFFERED], row[ActionCount.TAKEN]
        )
        for action, row in zip(counts.action_names, counts.actions.tolist(), strict=True)
    ]


def played_at_random(counts: Counts, program: Program) -> list[str]:
    """What a guided bot really had to choose about with no advice, under the names that advice would take."""
    offers = zip(counts.action_names, counts.actions[:, ActionCount.GUIDED], strict=True)
    questions = (site.question for site, met in zip(program.sites, counts.sites, strict=True) if met)
    names = {action.name for action, met in offers if met and not action.advised}
    return sorted(names | {asked.name for asked in questions if not (asked.advice or asked.window)})


def paces(counts: Counts) -> list[Pace]:
    return [
        Pace(
            seat,
            row[SeatCount.ASKED] / counts.games,
            row[SeatCount.FORCED] / row[SeatCount.ASKED] if row[SeatCount.ASKED] else None,
            row[SeatCount.WAITED] / row[SeatCount.WAITS] if row[SeatCount.WAITS] else None,
            row[SeatCount.LONGEST_WAITS] / counts.games,
        )
        for seat, row in enumerate(counts.seats.tolist(), 1)
    ]
