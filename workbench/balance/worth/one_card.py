"""One card's worth as a figure, which `compare` and `tune` measure in each version of a game."""

from dataclasses import dataclass

from rulewright.workbench.balance.estimates import Difference, Mean, difference_apart
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.tally import Sums
from rulewright.workbench.balance.worth.bench import Bench
from rulewright.workbench.balance.worth.report import worth_meaning
from rulewright.workbench.balance.worth.study import study_cards

FEWEST_GAMES, MOST_GAMES = 2000, 100_000
UNMEASURED = (
    "A card has a worth only if it often comes up, and is drawn, chosen or has rules."
    " A chosen one needs the learned bot in every seat."
)


@dataclass(frozen=True)
class Weighing:
    """`meaning` says what the card was set against. There is no worth if that could not be measured."""

    games: int
    worth: Mean | None = None
    sums: Sums | None = None
    meaning: str = ""


def games_for(seconds: float, setup: Setup) -> int:
    """About as many as one core plays in that time."""
    return min(MOST_GAMES, max(FEWEST_GAMES, round(Bench(setup, 1).games_in(seconds), -3)))


def weigh(setup: Setup, card_id: str, games: int, workers: int | None, *, afresh: bool = False) -> Weighing:
    """Every version meets the same seeds. `afresh` takes others, which none of them met."""
    bench = Bench(setup, workers)
    bench.games = afresh * (2 * games + MOST_GAMES)
    study = study_cards(bench, games, focus=card_id)
    for index, card in enumerate(study.cards):
        if card.card.id == card_id and card.worth and study.sums:
            return Weighing(games, card.worth, study.sums.of(index), worth_meaning(study, card))
    return Weighing(games)


def change_in_worth(base: Weighing, changed: Weighing, risk: float) -> Difference | None:
    """None unless both were measured, and against the same alternative."""
    if base.sums and changed.sums and base.meaning == changed.meaning:
        return difference_apart(base.sums, changed.sums, risk)
    return None
