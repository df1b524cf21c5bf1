"""Has Hypothesis cut a failing game down, by varying its choices and its luck."""

from contextlib import suppress
from functools import partial
from random import Random

from hypothesis import settings
from hypothesis.internal.conjecture.data import ConjectureData, ConjectureResult, Status
from hypothesis.internal.conjecture.engine import ConjectureRunner, RunIsComplete
from hypothesis.internal.escalation import InterestingOrigin

from rulewright.engine.bots.playtesting.games import BotGame, identity
from rulewright.engine.bots.playtesting.replaying import Replayed, replay

# Counted in steps and not in seconds, so that every machine comes to the same game.
MOST_STEPS = 40_000
STEPS_TO_SET_UP = 20
LATER_OPTIONS_TRIED = 5


class _Runner(ConjectureRunner):
    """Stops between two attempts once its steps are spent. One that broke off would be taken for a flaky test."""

    steps = 0

    def test_function(self, data: ConjectureData) -> None:
        if self.steps > MOST_STEPS:
            raise RunIsComplete
        super().test_function(data)


def shrunk(played: BotGame, original: Replayed) -> Replayed:
    """The shortest game found that fails in the same place."""
    assert original.fault
    wanted, best = identity(original.fault), original
    origin = InterestingOrigin.from_exception(AssertionError())

    def fork(data: ConjectureData, count: int, _natural: int) -> int:
        runner.steps += 1
        return data.draw_integer(0, count - 1)

    def attempt(data: ConjectureData) -> None:
        nonlocal best
        runner.steps += STEPS_TO_SET_UP
        tried = replay(played, partial(fork, data))
        if tried.fault and identity(tried.fault) == wanted:
            best = min(best, tried, key=lambda game: (len(game.ways), game.ways))
            data.mark_interesting(origin)

    runner = _Runner(attempt, settings=settings(database=None), random=Random(0), ignore_limits=True)
    with suppress(RunIsComplete):
        found = _failing(runner, original.ways)
        while found:
            runner.shrink(found, lambda result: result.status == Status.INTERESTING)
            found = _short_cut(runner, best.ways)
    return best


def _failing(runner: ConjectureRunner, ways: list[int]) -> ConjectureResult | None:
    result = runner.cached_test_function(ways)
    return result if isinstance(result, ConjectureResult) and result.status == Status.INTERESTING else None


def _short_cut(runner: ConjectureRunner, ways: list[int]) -> ConjectureResult | None:
    """Hypothesis only ever moves to earlier options, but a later one, such as a high roll, may get there sooner."""
    for step, way in enumerate(ways[:-1]):
        for later in range(way + 1, way + 1 + LATER_OPTIONS_TRIED):
            if found := _failing(runner, [*ways[:step], later, *ways[step + 1 :]][:-1]):
                return found
    return None
