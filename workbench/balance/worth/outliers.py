"""Sets each card's worth beside that of its peers, and says which stand clearly apart."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtri

from rulewright.dsl.model.manifest import Card
from rulewright.engine.simulation.experiments.laboratory import Flags, Way
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.estimates import Mean
from rulewright.workbench.balance.worth.bench import Bench, Reals
from rulewright.workbench.balance.worth.sums import Total, WorthSums

# The chance that any card is named in a game where none stands apart. In any other, the share that are named by luck.
RISK = 0.03
# The least gap that is worth a designer's time, in a game that is won half the time.
NOTABLE = 0.03
SUSPECT_ERRORS = 1.5
COST_NAMES = "cost", "price"
FEWEST_FOR_A_TREND = 6


@dataclass(frozen=True)
class CardWorth:
    """`worth` is None if it could not be measured. `typical` is that of its `peers`, at its cost if that matters.

    `standing` is 1 or -1 for a card that is clearly above or below them, by at least `notable`. `trials` is about how
    often the rarer of the two alternatives came up.
    """

    card: Card
    way: Way
    cost: int | None
    is_essential: bool = False
    worth: Mean | None = None
    error: float = 0.0
    trials: int = 0
    peers: int = 0
    typical: float = 0.0
    notable: float = NOTABLE
    standing: int = 0

    @property
    def gap(self) -> float:
        return self.worth.mean - self.typical if self.worth and self.peers > 1 else 0.0

    @property
    def is_suspect(self) -> bool:
        return not self.standing and abs(self.gap) > max(SUSPECT_ERRORS * self.error, self.notable / 2)


def notable_at(rate: float) -> float:
    """A point means more to a player who seldom wins, or seldom loses."""
    return NOTABLE * max(0.25, 4 * rate * (1 - rate))


def sure_errors(risk: float, looks: int) -> float:
    """How many standard errors from zero a figure must be, when so many are looked at."""
    return -float(ndtri(risk / 2 / max(1, looks)))


def costs_of(card: Card) -> dict[str, int]:
    """By the names of the fields. Where there are several, they are taken to add up."""
    named = {name: value for name, value in card.values.items() if name.rpartition("_")[2] in COST_NAMES}
    return {name: value for name, value in named.items() if type(value) is int}


def card_worths(
    bench: Bench, ways: IntArray, sums: WorthSums, par: Reals, essential: Flags | None = None
) -> list[CardWorth]:
    found = [CardWorth(c, Way(way), _cost_of(c)) for c, way in zip(bench.subjects.cards, ways, strict=True)]
    left_alone = np.zeros(len(found), bool) if essential is None else essential
    measured, exposure = np.flatnonzero(sums.is_measured & ~left_alone), sums[Total.SEATS :]
    groups: dict[object, list[int]] = defaultdict(list)
    for index in measured.tolist():
        # Seats with piles of their own draw each card in place of different others, and sides have different needs.
        is_apart = bench.has_teams or (ways[index] == Way.DRAWN and not bench.together)
        seats = (exposure[:, index] > 0).tobytes() if is_apart else b""
        groups[found[index].card.kind, ways[index], seats].append(index)
    worths, errors, by_run, weights = sums.worths, sums.errors, sums.by_run, sums[Total.WEIGHT]
    for group in groups.values():
        typical = _typical(worths[group], [found[index] for index in group])
        # A median is about a quarter less sure than a mean.
        doubt = 1.25 * float(np.median(errors[group])) / np.sqrt(len(group))
        copies = sum(found[index].card.copies for index in group)
        for index, usual in zip(group, typical.tolist(), strict=True):
            # A card that is most of its pile is no exception to it.
            is_staple = ways[index] == Way.DRAWN and 2 * found[index].card.copies > copies
            peers = 1 if is_staple else len(group)
            gap, error = float(worths[index] - usual), float(np.hypot(errors[index], doubt))
            notable = notable_at(float(exposure[:, index] @ par / exposure[:, index].sum()))
            dissent = np.count_nonzero((by_run[:, index] - usual) * gap <= 0)
            stands_out = peers > 1 and abs(gap) >= notable and dissent <= bench.runs // 4
            found[index] = replace(
                found[index],
                worth=sums.estimate(index),
                error=error,
                trials=round(weights[index]),
                peers=peers,
                typical=usual,
                notable=notable,
                standing=int(np.sign(gap)) * bool(stands_out),
            )
    sure = errors_to_stand_out(found)
    return [
        replace(card, is_essential=bool(flag), standing=card.standing * (abs(card.gap) >= sure * card.error))
        for card, flag in zip(found, left_alone, strict=True)
    ]


def errors_to_stand_out(cards: list[CardWorth]) -> float:
    """Benjamini and Hochberg's bar, which is Bonferroni's where no card stands out, and falls as more of them do."""
    clearest = np.sort([abs(card.gap) / card.error for card in cards if card.peers > 1])[::-1]
    bars = -ndtri(RISK / 2 * np.arange(1, len(clearest) + 1) / max(1, len(clearest)))
    return float(bars[clearest >= bars].min(initial=sure_errors(RISK, len(clearest))))


def _cost_of(card: Card) -> int | None:
    return sum(costs.values()) if (costs := costs_of(card)) else None


def _typical(worths: Reals, cards: list[CardWorth]) -> Reals:
    """A pick leaves out the saving up that a dear card took, so chosen cards are set beside others of their cost."""
    costs = np.array([card.cost or 0 for card in cards], float)
    slope = 0.0
    if cards[0].way == Way.CHOSEN and len(cards) >= FEWEST_FOR_A_TREND and len(set(costs)) > 2:
        from scipy.stats import theilslopes  # Slow to import, and seldom needed.

        slope = float(theilslopes(worths, costs).slope)
    typical: Reals = slope * costs + np.median(worths - slope * costs)
    return typical
