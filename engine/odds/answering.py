"""Answers a question exactly if it can, or else between exact bounds, or else by sampling."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from rulewright.engine.odds.bounding import ANY_CHANCE, ANY_MEAN, Bounds, Spread, bound_chance, bound_mean
from rulewright.engine.odds.equations import Allowance, TooTangled
from rulewright.engine.odds.exploring import Explorer
from rulewright.engine.odds.fairness import Peek, choosers_in, find_peeks
from rulewright.engine.odds.question import BEST, Question
from rulewright.engine.odds.sampling import sample

# Positions that are less likely than one in two to this power wait, in case the rest settle the matter.
FIRST_BITS = 24.0
GROWTH = 1.5
# So few positions cost nothing, so the search goes a little further in the hope of an exact answer.
FEW_POSITIONS, FAR_BITS = 2000, 60
CLOSE_CHANCE, CLOSE_MEAN = Fraction(1, 10**9), Fraction(1, 10**4)
BETTER_THAN_SAMPLING = Fraction(1, 100)
# A mean can leave out what is so unlikely, as samples would most likely miss it too.
RARER_THAN_SAMPLES = Fraction(1, 10**5)
ARITHMETIC_A_POSITION = 10


@dataclass(frozen=True)
class Worked:
    """`bounds` hold the chance or the mean, unless it is the mean of play that never ends.

    `spread` is for a number, if it is known. `choosers` are the seats that had a real choice.
    `peeks` are the secrets that keep the bounds apart. `is_cut_short` says that some positions were not listed.
    """

    bounds: Bounds | None
    spread: Spread | None
    positions: int
    is_cut_short: bool
    choosers: list[int]
    peeks: list[Peek]

    @property
    def gap(self) -> Fraction:
        return self.bounds.gap if self.bounds else Fraction(0)


@dataclass(frozen=True)
class Sampled:
    """Samples that are not in `values` never ended. `plays` has the bot that sat in each seat."""

    values: Counter[int]
    samples: int
    plays: tuple[str, ...]
    budget: int


def answer(question: Question, budget: int, samples: int, seed: int) -> Worked | Sampled:
    """Raises a ContentError if the rules fail in any position that it comes to."""
    if worked := work_out(question, budget):
        return worked
    plays = _guiding(question, set(range(1, len(question.plays) + 1))).plays
    return Sampled(sample(question, plays, samples, seed), samples, plays, budget)


def work_out(question: Question, budget: int) -> Worked | None:
    """None if that takes more positions than the budget."""
    worked = _face_up(question, budget)
    return _kept_fair(worked, question, budget) if worked and worked.peeks else worked


def _kept_fair(face_up: Worked, question: Question, budget: int) -> Worked:
    """A side does no better than if it saw everything, and no worse than the guided bot, which sees no secret."""
    widest, peekers = ANY_MEAN if question.is_number else ANY_CHANCE, {peek.seat for peek in face_up.peeks}
    hoping = set(question.hoping)
    opposing = set(range(1, len(question.plays) + 1)) - hoping
    sides = [side for side in (hoping, opposing) if side & peekers]
    lower, upper = (
        _face_up(_guiding(question, side), budget) if side in sides else face_up
        for side in (hoping, opposing)
    )
    # A mean that leaves out endless play is a bound on nothing.
    low, high = (
        found.bounds if found and found.bounds and not (found.spread and found.spread.endless) else widest
        for found in (lower, upper)
    )
    unsettled = replace(face_up, bounds=Bounds(low.low, high.high), spread=None)
    if unsettled.gap and not (face_up.is_cut_short and _is_close(unsettled, question)):
        return unsettled
    # The secrets make no difference. If only one side could see any, the bot's play for it is best play.
    guided = lower if hoping in sides else upper
    return replace(unsettled, peeks=[], spread=guided.spread if guided and len(sides) == 1 else None)


def _guiding(question: Question, seats: set[int]) -> Question:
    plays = (
        "guided" if play == BEST and seat in seats else play for seat, play in enumerate(question.plays, 1)
    )
    return replace(question, plays=tuple(plays))


def _face_up(question: Question, budget: int) -> Worked | None:
    explorer, bits = Explorer(question), FIRST_BITS
    best_yet = None
    with suppress(TooTangled):
        while True:
            explorer.explore(bits, budget)
            size = len(explorer.graph)
            is_last = not explorer.waiting or size >= budget
            # Solving costs as much as listing, so it waits until the list has doubled.
            is_due = size >= 2 * best_yet.positions if best_yet else size >= FEW_POSITIONS or bits >= FAR_BITS
            if is_last or is_due:
                best_yet = _solved(explorer, Allowance(budget * ARITHMETIC_A_POSITION))
                if is_last or _is_close(best_yet, question):
                    break
            bits *= GROWTH
    return best_yet if best_yet and _beats_sampling(best_yet, question) else None


def _is_close(worked: Worked, question: Question) -> bool:
    return worked.gap < (CLOSE_MEAN if question.is_number else CLOSE_CHANCE)


def _beats_sampling(worked: Worked, question: Question) -> bool:
    if not worked.is_cut_short or worked.gap < BETTER_THAN_SAMPLING:
        return True
    # Best play could turn on whatever is left out, however unlikely that seems.
    has_best_play = any(question.plays[seat - 1] == BEST for seat in worked.choosers)
    return bool(worked.spread and worked.spread.doubt < RARER_THAN_SAMPLES and not has_best_play)


def _solved(explorer: Explorer, allowance: Allowance) -> Worked:
    question, graph, work = explorer.question, explorer.graph, explorer.work
    bounds, spread = (
        bound_mean(graph, allowance) if question.is_number else (bound_chance(graph, allowance), None)
    )
    if bounds and bounds.gap and spread and not spread.doubt:
        # These chances would pass for exact, though it is not settled that this is best play.
        spread = None
    return Worked(
        bounds, spread, len(graph), bool(explorer.waiting), choosers_in(work), find_peeks(question, work)
    )
