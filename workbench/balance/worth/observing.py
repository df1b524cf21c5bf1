"""What happens in games that are left alone: who wins, what is picked, and some games that can be watched."""

from dataclasses import dataclass

import numpy as np

from rulewright.engine.simulation.experiments.laboratory import (
    CardNote,
    ChoiceNote,
    Flags,
    MoveNote,
    Orders,
    Way,
)
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.worth.bench import Bench, Played, Reals

# Seats whose results are the same so often are taken to be on one side.
ALLIED = 0.95


@dataclass(frozen=True)
class Observed:
    """Sums over `games`. Those of cards count games, and those of moves have a row for each run of the bot.

    `parties` is by seat and party: the seats that win together, whatever the game's luck. The rest have a row for each
    game that can be watched. `had` is by game, card and seat.
    """

    games: int
    parties: Flags
    results: Reals
    card_offers: IntArray
    card_picks: IntArray
    move_offers: IntArray
    move_picks: IntArray
    decisions: IntArray
    forced: IntArray
    seeds: IntArray
    won: Flags
    had: Flags
    offered_cards: Flags
    offered_moves: Flags
    asked: Flags

    @property
    def par(self) -> Reals:
        """Each seat's mean result."""
        return self.results / self.games

    def game_with(self, cards: list[int], *, won: bool, is_shared: bool) -> tuple[int, int] | None:
        """A seed, and the seat from 1 that had all these cards in it, or whose party did, and won or did not."""
        had = self.had[:, cards] @ self.parties @ self.parties.T if is_shared else self.had[:, cards]
        games, seats = np.nonzero(had.all(axis=1) & (self.won == won))
        return (int(self.seeds[games[0]]), int(seats[0]) + 1) if len(games) else None

    def first_seed(self, where: Flags) -> int | None:
        return int(self.seeds[where][0]) if where.any() else None


def observe(bench: Bench, games: int) -> Observed:
    def read(played: Played) -> tuple[object, ...]:
        noted, seats = played.noted, np.arange(bench.players)
        shown, by_run = noted.cards[noted.watchable], np.arange(bench.runs)[:, None] == noted.run
        holders = shown[..., CardNote.HOLDERS, None]
        # A card that lies in a seat's own pile is not yet had.
        drawn = noted.surprises[noted.watchable, :, : bench.players] > 0
        had = np.where(shown[..., CardNote.COPIES, None] > 0, drawn, holders >> seats & 1 > 0)
        had |= holders >> bench.players > 0
        return (
            (played.results[:, None] == played.results[..., None]).sum(axis=0),
            played.results.sum(axis=0),
            *((noted.cards[..., column] > 0).sum(axis=0) for column in (CardNote.OFFERS, CardNote.PICKS)),
            *(by_run * noted.moves[..., column].sum(axis=0) for column in (MoveNote.OFFERS, MoveNote.PICKS)),
            *(noted.choices[..., column].sum(axis=0) for column in (ChoiceNote.DECISIONS, ChoiceNote.FORCED)),
            noted.seeds[noted.watchable],
            played.results[noted.watchable] == 1,
            had,
            shown[..., CardNote.OFFERS] > 0,
            noted.moves[noted.watchable, :, MoveNote.OFFERS] > 0,
            noted.choices[noted.watchable].any(axis=2),
        )

    batches = [found for _, found in bench.play(games, [lambda _, __: Orders(ways=Way.DRAWN)], read)]
    parts = list(zip(*batches, strict=True))
    agreements, *sums = (np.sum(part, axis=0) for part in parts[:8])
    return Observed(games, _parties(bench, agreements / games), *sums, *map(np.concatenate, parts[8:]))


def _parties(bench: Bench, agreement: Reals) -> Flags:
    """Where sides are dealt at random, each seat is a party of its own."""
    allied = (agreement >= ALLIED) & bench.has_teams | bench.together | np.eye(bench.players, dtype=bool)
    leaders = allied.argmax(axis=1)
    # If nearly all games are drawn, agreement shows no sides.
    if not bench.together and not leaders.any():
        leaders = np.arange(bench.players)
    parties: Flags = leaders[:, None] == np.unique(leaders)
    return parties
