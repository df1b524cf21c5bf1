"""Plants cards and pairs of a known size in the main games, and counts how many a review names.

A planted card gains a chance of tilting the result, for its side or against, and a planted pair gains one together.
Play goes on as it would have, and only the winners change. So a plant's size can be worked out from games without it,
and its chance is set to put it the wanted distance from its peers.
"""

import json
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from rulewright.engine.bots.learned.files import read_bot
from rulewright.engine.simulation.experiments.laboratory import CERTAIN, CardNote, Way
from rulewright.workbench.balance.setups import CoachedBot, Seating, Setup, load_version
from rulewright.workbench.balance.worth.bench import Bench
from rulewright.workbench.balance.worth.study import study_cards, usual_games
from rulewright.workbench.games import find_game
from rulewright.workbench.review.cards import card_readings

SINGLES, PAIRS = (0.05, 0.05, -0.05, -0.05), (0.05, 0.15)
RULES, CALIBRATING_REVIEWS, MOST_TRIES = 5, 2, 500
# Lower seeds were used in building the review.
FIRST_SEED = 100
# The kinds to plant in, the moment at which a plant acts, and how `tilt` settles the game. It is for the first seat.
GAMES = {
    "exams": (
        ("examiner", "character", "skill"),
        "after challenge",
        """
  modify winners if tilt < 0: set to seats without seats
  before check_hope if tilt > 0 and count(player in seats where hopeful(player)) < licences_needed:
    end game "Planted" won by seats
""",
    ),
    "hunted": (
        ("figure", "ability", "form"),
        "before round",
        """
  modify winners if tilt > 0: set to team(innocents)
  modify winners if tilt < 0: set to team(hunters)
""",
    ),
}


class RecordingBench(Bench):
    """It keeps the results and the cards' notes of a study's experiments."""

    def __init__(self, *given):
        super().__init__(*given)
        self.kept = {}

    def play(self, games, planners, read):
        def recorded(played):
            notes, seats = played.noted.cards, np.arange(self.players)
            if np.ndim(played.orders.ways):
                self.kept[played.noted.seeds[0]] = (
                    played.results[:, 0],
                    (played.noted.surprises[..., seats] / CERTAIN).astype(np.float32),
                    notes[..., CardNote.HOLDERS, None] >> seats & 1 > 0,
                    *(notes[..., note] > 0 for note in (CardNote.AT_WORK, CardNote.DEPRIVED)),
                )
            return read(played)

        return super().play(games, planners, recorded)


def seated(game, house_rules, seed, bench=Bench):
    """With the bundled bot, which has no need to adapt: no play can bring a plant on."""
    version = load_version(find_game(game), house_rules, {})
    bot = CoachedBot(read_bot(version.folder / "learned.bot"))
    return bench(Setup(version, Seating(None, ("learned",), seed), bot), None)


@dataclass(frozen=True)
class Plant:
    """`size` is a card's gap from its peers, or a pair's extra."""

    cards: tuple[int, ...]
    size: float


class Planter:
    """Its arrays are by game and card. Results and surprises are from the first seat's side."""

    def __init__(self, game):
        self.kinds, self.moment, self.settling = GAMES[game]
        bench = seated(game, (), 1000, RecordingBench)
        study = study_cards(bench, CALIBRATING_REVIEWS * usual_games(bench))
        self.cards, signs = study.cards, np.where(study.observed.parties[:, 0], 1, -1)
        kept = zip(*(bench.kept[seed] for seed in sorted(bench.kept)), strict=True)
        self.results, surprises, holders, self.at_work, deprived = map(np.concatenate, kept)
        self.surprises, self.held = surprises @ signs, holders.any(axis=2)
        self.fires, self.sides = self.at_work & ~deprived, np.where(holders.sum(axis=0) @ signs < 0, -1, 1)
        self.is_used = np.array([card.way == Way.USED for card in self.cards])
        common = [
            n
            for n, card in enumerate(self.cards)
            if card.card.kind.name in self.kinds and card.worth and self.at_work[:, n].mean() > 0.2
        ]
        self.pairs = [pair for pair in combinations(common, 2) if self._can_pair(*pair)]
        self.ordinary = [n for n in common if abs(self.cards[n].gap) < 0.03 and self.cards[n].peers > 2]

    def _can_pair(self, one, other):
        """A character and its own ability never come apart, so they make no pair."""
        first, second = self.fires[:, one], self.fires[:, other]
        apart = min((first & ~second).mean(), (second & ~first).mean())
        return self.sides[one] == self.sides[other] and (first & second).mean() > 0.1 and apart > 0.02

    def house_rule(self, luck):
        """Its text, and its plants. Cards that cannot carry theirs are drawn again."""
        for _ in range(MOST_TRIES):
            pairs = [self.pairs[n] for n in luck.integers(len(self.pairs), size=len(PAIRS))]
            singles = luck.choice(self.ordinary, len(SINGLES), replace=False).tolist()
            plants = [*map(Plant, zip(singles), SINGLES), *map(Plant, pairs, PAIRS)]
            numbers = [n for plant in plants for n in plant.cards]
            if len(set(numbers)) == len(numbers) and (chances := self._chances(plants)) is not None:
                return self._written(plants, chances), plants
        raise AssertionError("No cards of this game can carry such plants.")

    def _chances(self, plants):
        """One that is below 0 tilts the game against the card's side."""
        chances, wanted = np.zeros(len(plants)), np.array([plant.size for plant in plants])
        for _ in range(10):
            misses = np.zeros(len(plants))
            for n, nudge in enumerate(np.eye(len(plants)) * np.copysign(0.01, wanted)):
                size, nudged = (self._size(plants, tried, n) for tried in (chances, chances + nudge))
                misses[n] = wanted[n] - size
                chances[n] += misses[n] / max((nudged - size) / nudge[n], 1e-3)
                if abs(chances[n]) > 0.95:
                    return None
            if np.abs(misses).max() < 0.002:
                return chances
        return None

    def _change(self, plants, chances, fires):
        """What the plants can be expected to add to each game's result."""
        tilts = np.zeros((2 * len(plants) + 1, len(self.results)), np.float32)
        tilts[len(plants)] = 1
        for plant, chance, fired in zip(plants, chances, fires, strict=True):
            step = int(np.sign(chance)) * self.sides[plant.cards[0]]
            tilts += np.float32(abs(chance)) * fired * (np.roll(tilts, step, axis=0) - tilts)
        won, lost = tilts[len(plants) + 1 :].sum(axis=0), tilts[: len(plants)].sum(axis=0)
        return won * (1 - self.results) - lost * self.results

    def _size(self, plants, chances, number):
        cards, fires = (
            list(plants[number].cards),
            [self.fires[:, plant.cards].all(axis=1) for plant in plants],
        )
        if len(cards) == 1:
            change, peers = self._change(plants, chances, fires), self._peers(cards[0])
            surprises = self.surprises[:, peers]
            worths = (change - change.mean()) @ surprises / (surprises**2).sum(axis=0)
            worths += [self.cards[n].worth.mean for n in peers]
            return worths[peers.index(cards[0])] - np.median(worths)
        # Two used cards are seldom both off, so what the pair adds is taken where they are held, as if both were on.
        is_used, side = self.is_used[cards], self.sides[cards[0]]
        factors = np.where(is_used, self.held[:, cards], side * self.surprises[:, cards]).prod(axis=1)
        armed = np.where(is_used, self.at_work[:, cards], self.fires[:, cards]).all(axis=1)
        on, off = (
            self._change(plants, chances, [*fires[:number], fired, *fires[number + 1 :]])
            for fired in (armed, False)
        )
        # One draw gives one card, which makes the product of two surprises lean below 0.
        leaning = 0 if is_used.any() else factors.mean()
        return side * ((factors - leaning) @ (on - off)) / (factors @ factors)

    def _peers(self, number):
        groups = [(card.card.kind, card.way, side) for card, side in zip(self.cards, self.sides, strict=True)]
        return [n for n, group in enumerate(groups) if group == groups[number] and self.cards[n].worth]

    def _written(self, plants, chances):
        changes, fields = {}, {"tilt": "number"}
        for number, (plant, chance) in enumerate(zip(plants, chances, strict=True)):
            sign = "+-"[int(chance * self.sides[plant.cards[0]] < 0)]
            steps = f"random(1 to 1000) <= {round(1000 * abs(chance))}: tilt {sign}= 1"
            if len(plant.cards) > 1:
                fields[f"met_{number}"] = "number"
                steps = f"met_{number} += 1\n  if met_{number} is 2 and {steps}"
            for n in plant.cards:
                own = self.cards[n].card.values.get("effect")
                added = f"{self.moment} once per game:\n  {'if ' * (len(plant.cards) == 1)}{steps}"
                changes[self.cards[n].card.id] = {"effect": f"{own.text.rstrip()}\n{added}" if own else added}
        return json.dumps(
            {"fields": fields, "change": changes, "rules": f"rule planted:{self.settling}"}, indent=1
        )

    def told(self, plant):
        """Its kind of finding, its subject, and its sort."""
        subject = "+".join(sorted(self.cards[n].card.id for n in plant.cards))
        how = "used" if self.is_used[list(plant.cards)].any() else "drawn or chosen"
        if len(plant.cards) > 1:
            return "strong-pair", subject, f"A pair with a {how} card, {100 * plant.size:.0f} points"
        return "strong-card" if plant.size > 0 else "weak-card", subject, f"A {how} card, 5 points"


def planted_rows(scale, first_seed=FIRST_SEED):
    yield "Game", "Plant", "Named", "Mean size as measured", "Mean standard error"
    for game in GAMES:
        planter, found = Planter(game), defaultdict(list)
        for seed in range(first_seed, first_seed + max(1, round(RULES * scale))):
            text, plants = planter.house_rule(np.random.default_rng(seed))
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder, "planted.yaml")).write_text(text, encoding="utf-8")
                study = study_cards(seated(game, (str(path),), seed), with_pairs=True)
            readings = {(r.kind, r.subject): r for r in card_readings(study, None, None)}
            for kind, subject, sort in map(planter.told, plants):
                found[sort].append(readings.get((kind, subject)))
        for sort, readings in sorted(found.items()):
            measured = np.array([(r.size, r.error) for r in readings if r]).reshape(-1, 2)
            named = sum(bool(reading and reading.fault) for reading in readings)
            yield (
                game,
                sort,
                f"{named} of {len(readings)}",
                *(f"{100 * x:.1f}" for x in measured.mean(axis=0)),
            )
