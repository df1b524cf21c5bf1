"""Keeps what checking made of the rules and of each card, so that an edit costs only what it touches.

Given the same manifest and declarations, a piece of checking depends only on the cards that it looks up.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from rulewright.dsl.checking.scope import Checker
from rulewright.dsl.model import Card

Lookups = dict[str, Card | None]
# A list, set or dict that checking adds to: by its name on the game or, failing that, on the checker.
Additions = dict[str, Any]
ADDED_TO_BY_CARDS = (
    "lasting",
    "questions",
    "formulas",
    "writings",
    "assigned",
    "shuffled",
    "advised",
    "windows_used",
)


@dataclass(frozen=True, slots=True)
class Result:
    lookups: Lookups
    additions: Additions


@dataclass
class Results:
    """Only those that had no faults. The cards' results refer to that of the rules, and fall with it."""

    of_rules: Result | None = None
    of_cards: dict[Card, Result] = field(default_factory=dict)


class _WatchedCards(dict[str, Card]):
    lookups: Lookups

    def get(self, id_: str, default: Any = None) -> Any:
        self.lookups[id_] = card = super().get(id_)
        return card or default

    def __contains__(self, id_: object) -> bool:
        return self.get(str(id_)) is not None


def check_reusing(
    earlier: Results,
    checker: Checker,
    check_rules: Callable[[Checker], None],
    check_card: Callable[[Card, Checker], None],
) -> Results:
    game, catalogue = checker.game, checker.game.catalogue
    tables = {name: table for name, table in vars(game).items() if isinstance(table, list | set | dict)}
    tables |= {"advised": checker.advised, "windows_used": checker.windows_used}
    watched = _WatchedCards(catalogue.cards)
    # A name that may be in a broken file is let pass without a fault.
    is_sure = catalogue.complete and not checker.declarations.broken

    def is_current(result: Result) -> bool:
        return not result.lookups or all(catalogue.cards.get(id_) is c for id_, c in result.lookups.items())

    def add(additions: Additions) -> None:
        for name, added in additions.items():
            table = tables[name]
            table.extend(added) if isinstance(table, list) else table.update(added)

    def attempt(check: Callable[..., None], names: tuple[str, ...], *subject: Card) -> Result | None:
        """Gives the check empty tables to add to, and then adds those to the game's own."""
        watched.lookups, faults_before = {}, len(checker.faults.found)
        fresh = {name: type(tables[name])() for name in names}
        _hand_over(fresh, checker)
        check(*subject, checker)
        additions = {name: added for name, added in fresh.items() if added}
        add(additions)
        is_sound = is_sure and len(checker.faults.found) == faults_before
        return Result(watched.lookups, additions) if is_sound else None

    game.catalogue = replace(catalogue, cards=watched)
    if earlier.of_rules and is_current(earlier.of_rules):
        results = Results(earlier.of_rules)
        add(earlier.of_rules.additions)
    else:
        earlier = Results()
        results = Results(attempt(check_rules, tuple(tables)))
    _hand_over(tables, checker)
    for card in (*catalogue.cards.values(), *catalogue.parts):
        if (result := earlier.of_cards.get(card)) and is_current(result):
            add(result.additions)
        else:
            result = attempt(check_card, ADDED_TO_BY_CARDS, card)
        if result:
            results.of_cards[card] = result
    _hand_over(tables, checker)
    game.catalogue = catalogue
    return results


def _hand_over(tables: Additions, checker: Checker) -> None:
    for name, table in tables.items():
        setattr(checker.game if hasattr(checker.game, name) else checker, name, table)
