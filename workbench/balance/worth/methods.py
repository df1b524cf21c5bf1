"""Finds how each card comes to a player, and so how its worth can be measured."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from rulewright.engine.simulation.experiments.laboratory import CardNote, Orders, Way
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.worth.bench import Bench, Played, Reals

# So that the pilot meets the cards that the bot would never pick, and all that comes with them.
PILOT_REDIRECTION = 0.6
# Where so much of a pile is drawn in every game, a draw settles only when a card comes, and not whether.
MOST_OF_A_PILE = 0.8
# A card that goes so often to someone other than the seat that it was drawn for is drawn for the table.
OFTEN_ASTRAY = 0.25


class Seen(NamedTuple):
    """Sums over the pilot's games, by card. Those that end in `_in` count games."""

    draws: IntArray
    # The most draws that there could have been of it.
    drawable: IntArray
    picks: IntArray
    supply_picks: IntArray
    gains: IntArray
    holders: IntArray
    at_work_in: IntArray
    drawn_in: IntArray
    owned_in: IntArray
    astray_in: IntArray


@dataclass(frozen=True)
class Methods:
    """By card. `chances` is how often in a game it can be meddled with, and `met` how often it comes to anyone."""

    ways: IntArray
    chances: Reals
    met: Reals


def find_methods(bench: Bench, games: int) -> Methods:
    orders = Orders(ways=Way.DRAWN | Way.CHOSEN, meddling=PILOT_REDIRECTION)
    batches = bench.play(games, [lambda _, __: orders], partial(_seen_in, bench))
    totals = np.sum([found for _, found in batches], axis=0)
    cards, seen = bench.subjects.cards, Seen(*totals)
    has_rules = np.array([card in bench.subjects.with_rules for card in cards], bool)
    ways, kinds = np.zeros(len(cards), np.int64), np.array([card.kind.name for card in cards])
    for kind in set(kinds):
        ways[kinds == kind] = _ways_of_kind(Seen(*totals[:, kinds == kind]), has_rules[kinds == kind])
    chances = np.where(ways == Way.CHOSEN, seen.gains, seen.holders) / games
    return Methods(
        ways, chances, np.where(ways == Way.DRAWN, seen.draws / games, chances) * (ways != Way.NOT)
    )


def _seen_in(bench: Bench, played: Played) -> Seen:
    notes = played.noted.cards
    surprises, holders = played.noted.surprises, notes[..., CardNote.HOLDERS]
    drawers = 1 if bench.together else (surprises != 0).sum(axis=2)
    # Among rivals, a card that is in force for all favours no one in particular.
    owners = holders if bench.together else holders & (1 << bench.players) - 1
    drawn_for = (surprises != 0) @ (1 << np.arange(surprises.shape[2]))
    is_drawn = notes[..., CardNote.DRAWS] > 0
    by_game = (
        notes[..., CardNote.DRAWS],
        notes[..., CardNote.COPIES] * drawers,
        *(notes[..., column] for column in (CardNote.PICKS, CardNote.SUPPLY_PICKS, CardNote.GAINS)),
        np.bitwise_count(holders),
        notes[..., CardNote.AT_WORK],
        is_drawn,
        owners > 0,
        is_drawn & (owners > 0) & (owners & drawn_for == 0) & (not bench.together),
    )
    return Seen(*(part.sum(axis=0, dtype=np.int64) for part in by_game))


def _ways_of_kind(seen: Seen, has_rules: IntArray) -> IntArray:
    chosen = (seen.gains > 0) & (2 * seen.gains >= seen.supply_picks) & (seen.drawable > 0)
    chosen &= chosen.sum() > 1
    drawn = ~chosen & (seen.drawable > 0) & seen.draws.any()
    drawn &= seen.astray_in[drawn].sum() <= OFTEN_ASTRAY * seen.owned_in[drawn].sum()
    is_all_drawn = seen.draws[drawn].sum() > MOST_OF_A_PILE * seen.drawable[drawn].sum()
    if is_all_drawn and 2 * seen.at_work_in[drawn & has_rules].sum() > seen.drawn_in[drawn & has_rules].sum():
        drawn &= ~has_rules | (seen.owned_in == 0)
    used = ~chosen & ~drawn & (seen.owned_in > 0) & (has_rules | (seen.picks > seen.supply_picks))
    ways: IntArray = Way.CHOSEN * chosen + Way.DRAWN * drawn + Way.USED * used
    # One that is too rare to have been met goes the way of its kind.
    unmet = (ways == Way.NOT) & (seen.holders == 0) & (seen.at_work_in == 0) & (seen.draws == 0)
    usual = Counter(ways[ways != Way.NOT].tolist()).most_common(1)
    ways[unmet] = usual[0][0] if usual else np.where(has_rules[unmet], Way.USED, Way.DRAWN)
    return ways
