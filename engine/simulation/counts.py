"""What cards, actions and seats did over many games."""

from dataclasses import dataclass, replace

from rulewright.engine.vm.counters import WHOLE_WIN, ActionCount, CardCount, SeatCount
from rulewright.engine.vm.memory import IntArray


@dataclass(frozen=True)
class CountedCard:
    id: str
    kind: str
    name: str
    has_rules: bool


@dataclass(frozen=True)
class CountedAction:
    """`source` is the card or rule that offers it, or its own name if it stands alone."""

    source: str
    name: str
    advised: bool


@dataclass(frozen=True)
class CardTotals:
    """`appeared`, `held` and `fired` count games. `won` sums its holders' shares of each `whole_win`."""

    appeared: int
    fired: int
    firings: int
    held: int
    won: int
    won_squared: int
    whole_win: int = WHOLE_WIN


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


@dataclass(frozen=True)
class Counts:
    """Sums over some games, with a row for each name. CardCount, ActionCount and SeatCount give the columns.

    `sites` has the real choices that guided bots made at each of the program's sites, and `unadvised` the name of
    the choice there, unless it has advice or offers actions.
    """

    games: int
    card_names: tuple[CountedCard, ...]
    action_names: tuple[CountedAction, ...]
    unadvised: tuple[str | None, ...]
    cards: IntArray
    actions: IntArray
    seats: IntArray
    sites: IntArray

    def __add__(self, other: "Counts") -> "Counts":
        summed = ("games", "cards", "actions", "seats", "sites")
        return replace(self, **{name: getattr(self, name) + getattr(other, name) for name in summed})

    def card_totals(self) -> list[CardTotals]:
        return [
            CardTotals(**{CardCount(column).name.lower(): total for column, total in enumerate(row)})
            for row in self.cards.tolist()
        ]

    def action_uses(self) -> list[ActionUse]:
        return [
            ActionUse(a.source, a.name, a.advised, row[ActionCount.OFFERED], row[ActionCount.TAKEN])
            for a, row in zip(self.action_names, self.actions.tolist(), strict=True)
        ]

    def paces(self) -> list[Pace]:
        return [
            Pace(
                seat,
                row[SeatCount.ASKED] / self.games,
                row[SeatCount.FORCED] / row[SeatCount.ASKED] if row[SeatCount.ASKED] else None,
                row[SeatCount.WAITED] / row[SeatCount.WAITS] if row[SeatCount.WAITS] else None,
                row[SeatCount.LONGEST_WAITS] / self.games,
            )
            for seat, row in enumerate(self.seats.tolist(), 1)
        ]

    def played_at_random(self) -> list[str]:
        """What a guided bot really had to choose about with no advice, under the names that advice would take."""
        offers = zip(self.action_names, self.actions[:, ActionCount.GUIDED], strict=True)
        choices = zip(self.unadvised, self.sites, strict=True)
        names = {action.name for action, met in offers if met and not action.advised}
        return sorted(names | {name for name, met in choices if met and name is not None})
