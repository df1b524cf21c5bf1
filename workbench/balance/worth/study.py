"""One run that measures every card: it watches, finds each card's method, and then experiments in rounds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from rulewright.engine.simulation.experiments.laboratory import Flags, Orders, Way
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.running import progress_bar
from rulewright.workbench.balance.worth.bench import Bench, Planner, Played, Reals
from rulewright.workbench.balance.worth.luck import Regression, explained_apart_from, explained_by
from rulewright.workbench.balance.worth.methods import Methods, find_methods
from rulewright.workbench.balance.worth.observing import Observed, observe
from rulewright.workbench.balance.worth.outliers import CardWorth, card_worths
from rulewright.workbench.balance.worth.pairs import Pair, PairSums
from rulewright.workbench.balance.worth.sums import Total, WorthSums, sums_of
from rulewright.workbench.balance.worth.ties import ties_among

# The usual effort is so many seconds of one core, or so many games.
USUAL_SECONDS, MOST_GAMES = 72, 400_000
# It stops sooner once every error is this small, or this small a share of the card's worth.
SMALL_ERROR, SMALL_SHARE = 0.006, 0.05
ROUNDS = 10
# Pairs and the regression grow as the square of the cards, so they take only those that come up most.
MOST_PAIRED = 200
FEWEST_WATCHED, MOST_WATCHED, PILOT_SHARE = 200, 4000, 4
# For each seat in a game: the cards that are switched off, and the picks of each kind that are redirected.
SWITCHED_OFF, REDIRECTED = 1.0, 0.75
LEAST_CHANCE, EVEN_CHANCE = 0.02, 0.5
# Switching one card off costs its holder no more win rate than this, over all games. A large worth shows soon anyway.
MOST_HARM = 0.03
# Where each could have so many games to itself, one card of one seat is meddled with at a time.
GAMES_ALONE = 50_000
# A card that may be an outlier or in a strong pair, but is not yet sure to be, is switched off so many times as often.
SUSPICION = 4
# A card is left alone if the rules fail in this share of the games in which it is switched off.
ESSENTIAL = 0.2


@dataclass(frozen=True)
class Study:
    """`cards` are in the game's own order. `is_gentle` if no two things were meddled with in one game.

    `win_rate` is the average seat's in the games that were meddled with.
    """

    bench: Bench
    observed: Observed
    regression: Regression
    games: int
    cards: list[CardWorth]
    pairs: list[Pair]
    is_gentle: bool
    sums: WorthSums | None = None
    win_rate: float = 0.0


def usual_games(bench: Bench) -> int:
    return min(MOST_GAMES, max(1000, round(bench.games_in(USUAL_SECONDS), -3)))


def study_cards(
    bench: Bench, games: int | None = None, *, with_pairs: bool = False, focus: str = ""
) -> Study:
    """It plays so many games of experiments, and a few more to prepare them.

    With a `focus`, it runs only the experiment that measures the card of that id.
    """
    wanted = games or usual_games(bench)
    watched = min(MOST_WATCHED, max(FEWEST_WATCHED, wanted // 20))
    observed = observe(bench, watched)
    if not bench.subjects.cards:
        return Study(
            bench, observed, Regression.on(np.arange(0), observed.parties, observed.par), 0, [], [], True
        )
    methods = find_methods(bench, max(FEWEST_WATCHED, watched // PILOT_SHARE))
    arms = list(_arms(bench, methods.ways))
    is_gentle = len(arms) * bench.players * GAMES_ALONE <= bench.games_in(USUAL_SECONDS)
    if focus:
        wanted_card = np.array([card.id == focus for card in bench.subjects.cards])
        arms, is_gentle = [arm for arm in arms if arm[wanted_card].any()], True
    sums = WorthSums.empty(bench.runs, bench.players, len(methods.ways))
    cards, played = card_worths(bench, methods.ways, sums, observed.par), 0
    most_met = np.argsort(-methods.met, kind="stable")[: min(MOST_PAIRED, np.count_nonzero(methods.met))]
    regression = Regression.on(np.sort(most_met), observed.parties, observed.par)
    paired = regression.cards if with_pairs and len(most_met) > 1 else most_met[:0]
    tied = ties_among(bench.setup.version.checked, [bench.subjects.cards[card] for card in paired])
    pairs = PairSums.among(paired, tied, observed.parties)
    last_second = bench.seconds + USUAL_SECONDS * (1 - 0.5 / ROUNDS)
    for size in np.diff(np.arange(ROUNDS + 1) * wanted // ROUNDS).tolist() if arms else ():
        orders = Orders(methods.ways, _meddling(bench, methods, cards, sums, pairs), par=observed.par)
        planners: list[Planner] = [partial(_alone, orders, arm, bench.players) for arm in arms * is_gentle]
        # No pair shows unless both its cards are in doubt in one game.
        if not is_gentle or (len(pairs.cards) and len(arms) > 1):
            planners.append(partial(_together, orders))
        read, each = _reader(methods.ways, sums, regression, pairs), -(-size // len(planners))
        for number, (more, more_luck, more_pairs) in bench.play(each, planners, read) if each else ():
            sums = sums if is_gentle and number == len(arms) else sums + more
            regression, pairs = regression + more_luck, pairs + more_pairs
        played += each * len(planners)
        par = observed.par + regression.mean_result
        cards = card_worths(bench, methods.ways, sums, par, _is_essential(sums))
        needed = np.maximum(SMALL_ERROR, SMALL_SHARE * np.abs(sums.worths))
        is_clear = played > 2 * size and (sums.errors < needed)[sums[Total.WEIGHT] > 0].all()
        # Games that are meddled with can last longer than those from which the usual number was reckoned.
        if not games and (is_clear or bench.seconds > last_second):
            break
    win_rate = float(observed.par.mean()) + regression.mean_result
    return Study(bench, observed, regression, played, cards, pairs.estimates(), is_gentle, sums, win_rate)


def shown_study(bench: Bench, games: int | None) -> Study:
    with progress_bar(games or usual_games(bench), "Weighing cards") as bench.advance:
        return study_cards(bench, games)


def _reader(
    ways: IntArray, sums: WorthSums, regression: Regression, pairs: PairSums
) -> Callable[[Played], tuple[WorthSums, Regression, PairSums]]:
    """It gives a batch's own sums, with as much noise taken out as the sums so far allow."""
    coefficients, corrections = regression.coefficients(), sums.corrections()

    def read(played: Played) -> tuple[WorthSums, Regression, PairSums]:
        luck = regression.luck_in(played)
        shares = explained_by(luck, coefficients)
        others = explained_apart_from(regression.cards, ways, shares) @ regression.parties.T
        other_luck = (luck.surprises * others).sum(axis=2)
        more = sums_of(played, luck.surprises, other_luck, regression.seat_par, corrections, len(sums.totals))
        # Until single cards have their share, one that comes with another would pass for a pair.
        if not (len(pairs.cards) and coefficients.any()):
            return more, regression.of(luck), replace(pairs, totals=np.zeros_like(pairs.totals))
        return more, regression.of(luck), pairs.of(played.noted, luck, regression, shares.sum(axis=2))

    return read


def _arms(bench: Bench, ways: IntArray) -> Iterator[IntArray]:
    """The sets of cards that one experiment measures with no effect on each other's figures."""
    kinds = np.array([card.kind.name for card in bench.subjects.cards])
    if (ways == Way.DRAWN).any():
        yield ways == Way.DRAWN
    yield from ((ways == Way.CHOSEN) & (kinds == kind) for kind in sorted(set(kinds[ways == Way.CHOSEN])))
    yield from (np.arange(len(ways)) == card for card in np.flatnonzero(ways == Way.USED))


def _together(orders: Orders, _luck: np.random.Generator, _games: int) -> Orders:
    return orders


def _alone(orders: Orders, arm: IntArray, players: int, luck: np.random.Generator, games: int) -> Orders:
    ways = orders.ways * arm
    meddling = np.where((ways == Way.USED) & (orders.meddling > 0), EVEN_CHANCE, orders.meddling)
    # Every bit above the seats' own stays set, for the cards that are nobody's.
    tested = 1 << luck.integers(players, size=games) | -1 << players
    return replace(orders, ways=ways, meddling=meddling, tested_seats=tested)


def _is_essential(sums: WorthSums) -> Flags:
    """The rules fail without it. A card that is only switched off beside such a one fails far less often."""
    failing = sums[Total.BROKEN] / np.maximum(sums[Total.DEPRIVED], 1)
    return failing > max(ESSENTIAL, failing.max() / 2)


def _meddling(
    bench: Bench, methods: Methods, cards: list[CardWorth], sums: WorthSums, pairs: PairSums
) -> Reals:
    meddling, kinds = np.zeros(len(cards)), np.array([card.card.kind.name for card in cards])
    for kind in set(kinds):
        chosen = (methods.ways == Way.CHOSEN) & (kinds == kind)
        meddling[chosen] = REDIRECTED / max(1.0, methods.chances[chosen].sum() / bench.players)
    used = (methods.ways == Way.USED) & ~_is_essential(sums)
    is_suspect = np.array([card.is_suspect for card in cards])
    is_suspect[pairs.suspects()] = True
    # Rare cards are switched off more often, so that all are measured about as well.
    needs = np.where(is_suspect, SUSPICION, 1) / (methods.chances + 0.01)
    scales = np.geomspace(1e-4, 10, 200)[:, None]
    most = np.minimum(EVEN_CHANCE, MOST_HARM / np.maximum(np.abs(sums.worths) - sums.errors, 1e-9))
    chances = np.clip(scales * needs[used], LEAST_CHANCE, most[used])
    within = np.count_nonzero(chances @ methods.chances[used] <= SWITCHED_OFF * bench.players)
    meddling[used] = chances[max(0, within - 1)]
    return meddling
