"""Plants cards and pairs of a known size in the main games, and counts how many a review names.

A planted card gains a chance of ending the game at once, for its holder or against. That chance is set from experiments
on the game as it is, so that the card comes to lie the wanted distance from its peers. One that is measured by being
switched off loses its own rules, since their worth is known less well than the plant's.
"""

import json
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np

from rulewright.engine.bots.learned.files import read_bot
from rulewright.engine.simulation.experiments.laboratory import CardNote, Way
from rulewright.workbench.balance.setups import CoachedBot, Seating, Setup, load_version
from rulewright.workbench.balance.worth.bench import Bench
from rulewright.workbench.balance.worth.study import study_cards
from rulewright.workbench.balance.worth.sums import surprises_of
from rulewright.workbench.games import find_game
from rulewright.workbench.review.cards import card_readings

SIZE, RULES, CALIBRATING_GAMES, MOST_TRIES = 0.05, 4, 3000, 200
# Lower seeds were used in building the review.
FIRST_SEED = 10
# The kinds to plant in, the moment at which a plant acts, and how it ends the game for its holder and against.
GAMES = {
    "exams": (("examiner", "character", "skill"), "after challenge", ("won by seats", "")),
    "hunted": (
        ("figure", "ability", "form"),
        "before round",
        ("won by team(me.side)", "won by seats without team(me.side)"),
    ),
}


def seated(game, house_rules, seed):
    """With the bundled bot, which has no need to adapt: no play can bring a plant on."""
    version = load_version(find_game(game), house_rules, {})
    bot = CoachedBot(read_bot(version.folder / "learned.bot"))
    return Bench(Setup(version, Seating(None, ("learned",), seed), bot), None)


class Planter:
    def __init__(self, game):
        self.kinds, self.moment, self.endings = GAMES[game]
        self.bench = bench = seated(game, (), 1000)
        study = study_cards(bench)
        self.cards, orders = study.cards, study.orders

        def read(played):
            notes = played.noted.cards
            at_work = (notes[..., CardNote.AT_WORK] > 0) & (notes[..., CardNote.DEPRIVED] == 0)
            holders = notes[..., CardNote.HOLDERS]
            seats = np.bitwise_count((holders & -holders) - 1) % bench.players
            return surprises_of(played).astype(np.float32), played.results, at_work, seats

        batches = [found for _, found in bench.play(CALIBRATING_GAMES, [lambda *_: orders], read)]
        self.surprises, self.results, self.at_work, self.seats = map(
            np.concatenate, zip(*batches, strict=True)
        )
        common = [
            n
            for n, card in enumerate(self.cards)
            if card.card.kind.name in self.kinds and card.worth and self.at_work[:, n].mean() > 0.2
        ]
        self.pairs = [pair for pair in combinations(common, 2) if self._together(*pair).mean() > 0.1]
        self.ordinary = [n for n in common if self._is_ordinary(self.cards[n])]

    @staticmethod
    def _is_ordinary(card):
        """One that is to lose its rules must be worth little, or the whole game would change with it."""
        if card.way != Way.USED:
            return abs(card.gap) < 0.03
        return abs(card.worth.mean) < 0.035 and not any(map(card.card.values.get, ("reward", "keeps")))

    def _together(self, one, other):
        same_seat = (self.seats[:, one] == self.seats[:, other]) | self.bench.together
        return self.at_work[:, one] & self.at_work[:, other] & same_seat

    def house_rule(self, luck, pair_size):
        """Its text, and each plant's kind of finding, subject and method. Plants that fall short are drawn again."""
        ways = 1, 1, -1, -1
        for _ in range(MOST_TRIES):
            pair = self.pairs[luck.integers(len(self.pairs))]
            singles = luck.choice(
                [n for n in self.ordinary if n not in pair], len(ways), replace=False
            ).tolist()
            moves = [way * SIZE - self._gap_unplanted(n) for n, way in zip(singles, ways, strict=True)] + [
                pair_size
            ]
            plants = list(zip([*((n,) for n in singles), pair], np.sign(moves), strict=True))
            if (chances := self._chances(plants, self._together(*pair), np.abs(moves))) is not None:
                return self._written(plants, chances, (*ways, 1))
        raise AssertionError("No cards of this game can carry such plants.")

    def _gap_unplanted(self, number):
        card = self.cards[number]
        return -card.typical if card.way == Way.USED else card.gap

    def _chances(self, plants, together, wanted):
        fired = np.array([self.at_work[:, cards[0]] for cards, _ in plants[:-1]] + [together])
        allied = [
            (np.arange(self.bench.players) - self.seats[:, cards[0], None]) % 2 == 0 for cards, _ in plants
        ]
        outcomes = np.array(
            [(side | self.bench.together) == (way > 0) for side, (_, way) in zip(allied, plants, strict=True)]
        )
        both = self.surprises[:, plants[-1][0]]
        both = (both.sum(axis=2, keepdims=True) if self.bench.together else both).prod(axis=1)
        weights = np.maximum((self.surprises**2).sum(axis=(0, 2)), 1)
        groups = [(card.card.kind, card.way) if card.worth else None for card in self.cards]
        peers = [[group == groups[cards[0]] for group in groups] for cards, _ in plants[:-1]]
        chances = np.full(len(plants), 0.1)
        for _ in range(10):
            each = fired * chances[:, None]
            shares = each / np.maximum(each.sum(axis=0), 1e-9) * (1 - np.prod(1 - each, axis=0))
            moved = (shares[..., None] * (outcomes - self.results)).sum(axis=0)
            moved -= moved.mean(axis=0)
            worths = np.einsum("gcs,gs->c", self.surprises, moved) / weights
            sizes = [
                way * (worths[n] - np.median(worths[like]))
                for ((n,), way), like in zip(plants, peers, strict=False)
            ]
            sizes.append((both * moved[:, : both.shape[1]]).sum() / (both**2).sum())
            chances = np.clip(chances * wanted / np.maximum(sizes, 0.005), 0.001, 1)
        return chances if np.allclose(sizes, wanted, atol=0.003) and chances.max() < 0.9 else None

    def _written(self, plants, chances, standings):
        changes, expected = {}, []
        for (cards, way), chance, standing in zip(plants, chances, standings, strict=True):
            *partners, card = (self.cards[n].card for n in cards)
            ending = f'if random(1 to 1000) <= {round(1000 * chance)}: end game "Planted" {self.endings[int(way < 0)]}'
            test = (" if partnered > 0" if self.bench.together else " if partnered is me.seat") * bool(
                partners
            )
            changes[card] = f"{self.moment}{test} once per game:\n  {ending}"
            for partner in partners:
                changes[partner] = (
                    f"{self.moment} priority 1: partnered = {1 if self.bench.together else 'me.seat'}"
                )
            kind = "strong-pair" if partners else "strong-card" if standing > 0 else "weak-card"
            expected.append(
                (kind, "+".join(sorted(c.id for c in (*partners, card))), self.cards[cards[0]].way.name)
            )
        blanked = {
            self.cards[cards[0]].card for cards, _ in plants[:-1] if self.cards[cards[0]].way == Way.USED
        }
        own = {card: card.values.get("effect") for card in changes.keys() - blanked}
        written = {
            card.id: {"effect": f"{own[card].text.rstrip()}\n{more}" if own.get(card) else more}
            for card, more in changes.items()
        }
        return json.dumps({"fields": {"partnered": "number"}, "change": written}, indent=1), expected


def planted_rows(scale):
    yield "Game", "Plant", "Named", "Mean size as measured"
    for game in GAMES:
        planter, found, sizes = Planter(game), Counter(), {}
        for seed in range(FIRST_SEED, FIRST_SEED + max(1, round(RULES * scale))):
            pair_size = SIZE * (1, 3)[seed % 2]
            text, expected = planter.house_rule(np.random.default_rng(seed), pair_size)
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder, "planted.yaml")).write_text(text, encoding="utf-8")
                study = study_cards(seated(game, (str(path),), seed), with_pairs=True)
            readings = {(r.kind, r.subject): r for r in card_readings(study, None, None)}
            for kind, subject, method in expected:
                reading = readings.get((kind, subject))
                sort = (
                    f"A pair, {100 * pair_size:.0f} points"
                    if "pair" in kind
                    else f"A {method.lower()} card, 5 points"
                )
                found[sort] += bool(reading and reading.fault)
                sizes.setdefault(sort, []).append(reading.size if reading else np.nan)
        for sort, measured in sorted(sizes.items()):
            yield game, sort, f"{found[sort]} of {len(measured)}", f"{100 * np.nanmean(measured):.1f}"
