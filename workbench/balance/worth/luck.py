"""How much of each result the luck of the game explains: the cards that came, and how the dice fell.

All of that luck has a mean of 0 whatever else happens. So taking it out of a result removes noise, and adds no bias.
"""

from dataclasses import dataclass, replace

import numpy as np

from rulewright.engine.simulation.experiments.laboratory import CERTAIN, ROLL_PLACES, Flags, Way
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.worth.bench import Played, Reals

# Holds down the coefficients of what seldom came up, and of cards that always come in place of each other.
RIDGE = 20.0


@dataclass(frozen=True)
class Luck:
    """Of a batch. `surprises` are by game, card and seat.

    `results` are by game and party, beside its par. `own` and `others` are by game, party and cause.
    The causes are the regression's cards, the rolls and a constant.
    """

    surprises: Reals
    results: Reals
    own: Reals
    others: Reals


@dataclass(frozen=True)
class Regression:
    """Of a party's result on its own luck, and on that of the others. `parties` is by seat and party."""

    cards: IntArray
    parties: Flags
    seat_par: Reals
    products: Reals
    with_result: Reals

    @staticmethod
    def on(cards: IntArray, parties: Flags, seat_par: Reals) -> "Regression":
        size = len(cards) + ROLL_PLACES + 1
        return Regression(cards, parties, seat_par, np.zeros((size, size)), np.zeros((size, 2)))

    def __add__(self, other: "Regression") -> "Regression":
        products, with_result = self.products + other.products, self.with_result + other.with_result
        return replace(self, products=products, with_result=with_result)

    @property
    def par(self) -> Reals:
        """By party."""
        par: Reals = self.seat_par @ self.parties / self.parties.sum(axis=0)
        return par

    @property
    def mean_result(self) -> float:
        """Beside par."""
        return float(self.with_result[-1, 0] / max(1, self.products[-1, -1]))

    def luck_in(self, played: Played) -> Luck:
        noted, (seats, parties), members = played.noted, self.parties.shape, self.parties.astype(np.float32)
        surprises = noted.surprises[..., :seats].astype(np.float32) / CERTAIN
        own = np.ones((len(surprises), parties, len(self.products)), np.float32)
        own[..., : len(self.cards)] = members.T @ surprises[:, self.cards].transpose(0, 2, 1)
        own[..., len(self.cards) : -1] = members.T @ (noted.rolls[:, :seats] / CERTAIN).astype(np.float32)
        others = own.sum(axis=1, keepdims=True) - own
        others[..., -1] = 0
        results = played.results @ members / members.sum(axis=0) - self.par
        return Luck(surprises, results, own, others)

    def of(self, luck: Luck) -> "Regression":
        """The sums of that batch alone."""
        own, others = (part.reshape(luck.results.size, -1) for part in (luck.own, luck.others))
        results = luck.results.ravel().astype(np.float32)
        with_result = np.stack([results @ own, results @ others], axis=1)
        return replace(self, products=(own.T @ own).astype(float), with_result=with_result.astype(float))

    def coefficients(self) -> Reals:
        """For a party's own luck, and for the others'. Theirs is like its own, so one set of products serves both."""
        found = np.linalg.solve(self.products + RIDGE * np.eye(len(self.products)), self.with_result)
        return np.array([found[:, 0], found[:, 1] / max(1, self.parties.shape[1] - 1)], np.float32)


def explained_by(luck: Luck, coefficients: Reals) -> Reals:
    """By game, party and cause. The coefficients must come from earlier games."""
    shares: Reals = luck.own * coefficients[0] + luck.others * coefficients[1]
    return shares


def explained_apart_from(cards: IntArray, ways: IntArray, shares: Reals) -> Reals:
    """By game, card and party: what all luck but that card's explains. `cards` are the regression's.

    A card that is drawn or chosen comes in place of another, so the luck of all such cards counts as its own.
    """
    of_cards = shares[..., : len(cards)].transpose(0, 2, 1)
    own = np.zeros((len(shares), len(ways), shares.shape[1]), np.float32)
    own[:, cards] = of_cards
    for way in (Way.DRAWN, Way.CHOSEN):
        own[:, ways == way] = of_cards[:, ways[cards] == way].sum(axis=1, keepdims=True)
    rest: Reals = shares[..., :-1].sum(axis=2)[:, None] - own
    return rest
