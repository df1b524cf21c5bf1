"""Finds how each card comes to a player, and so how its worth can be measured."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from rulewright.engine.simulation.experiments.laboratory import CardNote, Orders, Way
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.worth.bench import Bench, Played, Reals

# So that the pilot meets the cards that the bot would never pick, and all that comes with them.
PILOT_REDIRECTION = 0.6
# Where so much of a pile is drawn in every game, a draw settles only when a card comes, and not whether.
MOST_OF_A_PILE = 0.8
TOTALS = CardNote.DRAWS, CardNote.PICKS, CardNote.SUPPLY_PICKS, CardNote.GAINS, CardNote.AT_WORK


@dataclass(frozen=True)
class Methods:
    """By card. `chances` is how often in a game it can be meddled with, and `met` how often it comes to anyone."""

    ways: IntArray
    chances: Reals
    met: Reals


def find_methods(bench: Bench, games: int) -> Methods:
    def read(played: Played) -> IntArray:
        notes = played.noted.cards
        drawers = 1 if bench.together else (notes[..., CardNote.SURPRISES :] != 0).sum(axis=2)
        more = notes[..., CardNote.COPIES] * drawers, np.bitwise_count(notes[..., CardNote.HOLDERS])
        drawn_in = notes[..., CardNote.DRAWS] > 0
        return np.array([part.sum(axis=0) for part in (*(notes[..., c] for c in TOTALS), *more, drawn_in)])

    orders = Orders(ways=Way.DRAWN | Way.CHOSEN, meddling=PILOT_REDIRECTION)
    totals = np.sum([found for _, found in bench.play(games, [lambda _, __: orders], read)], axis=0)
    cards = bench.subjects.cards
    has_rules = np.array([card in bench.subjects.with_rules for card in cards], bool)
    ways, kinds = np.zeros(len(cards), np.int64), np.array([card.kind.name for card in cards])
    for kind in set(kinds):
        ways[kinds == kind] = _ways_of_kind(totals[:, kinds == kind], has_rules[kinds == kind])
    draws, _, _, gains, _, _, holders, _ = totals / games
    chances = np.where(ways == Way.CHOSEN, gains, holders)
    return Methods(ways, chances, np.where(ways == Way.DRAWN, draws, chances) * (ways != Way.NOT))


def _ways_of_kind(totals: IntArray, has_rules: IntArray) -> IntArray:
    draws, picks, supply_picks, gains, at_work, drawable, holders, drawn_in = totals
    chosen = (gains > 0) & (2 * gains >= supply_picks) & (drawable > 0)
    chosen &= chosen.sum() > 1
    drawn = ~chosen & (drawable > 0) & draws.any()
    is_all_drawn = draws[drawn].sum() > MOST_OF_A_PILE * drawable[drawn].sum()
    if is_all_drawn and 2 * at_work[drawn & has_rules].sum() > drawn_in[drawn & has_rules].sum():
        drawn &= ~has_rules
    is_held = (holders > 0) | (at_work > 0)
    used = ~chosen & ~drawn & is_held & (has_rules | (picks > supply_picks))
    ways: IntArray = Way.CHOSEN * chosen + Way.DRAWN * drawn + Way.USED * used
    # One that is too rare to have been met goes the way of its kind.
    unmet = (ways == Way.NOT) & ~is_held
    usual = Counter(ways[ways != Way.NOT].tolist()).most_common(1)
    ways[unmet] = usual[0][0] if usual else np.where(has_rules[unmet], Way.USED, Way.DRAWN)
    return ways
