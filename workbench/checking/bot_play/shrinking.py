"""Has Hypothesis cut a failing game down, by varying its choices and its luck."""

from contextlib import suppress
from itertools import product
from math import ceil

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.database import InMemoryExampleDatabase
from platformdirs import user_cache_path

from rulewright.engine.simulation.playtesting.games import BotGame, identity
from rulewright.engine.simulation.playtesting.replaying import Fork, Replayed, replay

# Counted in steps and not in seconds, so that every machine comes to the same game.
MOST_STEPS = 40_000
STEPS_TO_SET_UP = 20
LATER_OPTIONS_TRIED = 5
MOST_WAYS_SKIPPED = 2


class _SameFault(Exception):
    pass


class _OutOfSteps(BaseException):
    """Hypothesis would take a plain Exception for one more failure to shrink."""


def shrunk(played: BotGame, original: Replayed) -> Replayed:
    """The shortest game found that fails in the same place."""
    # It would otherwise leave a folder wherever the command is run.
    set_hypothesis_home_dir(user_cache_path("rulewright") / "hypothesis")
    search = _Search(played, original)
    with suppress(_OutOfSteps):
        search.shrink()
        while search.take_short_cut():
            search.shrink()
    return search.best


class _Search:
    def __init__(self, played: BotGame, original: Replayed) -> None:
        assert original.fault
        self.played, self.wanted = played, identity(original.fault)
        self.best, self.steps = original, 0

    def fails(self, fork: Fork) -> bool:
        tried = replay(self.played, fork)
        self.steps += STEPS_TO_SET_UP + len(tried.ways)
        is_same = tried.fault is not None and identity(tried.fault) == self.wanted
        if is_same:
            self.best = min(self.best, tried, key=lambda game: (len(game.ways), game.ways))
        # Only between two attempts, since Hypothesis takes one that breaks off for a flaky test.
        if self.steps > MOST_STEPS:
            raise _OutOfSteps
        return is_same

    def shrink(self) -> None:
        """Hypothesis shrinks only the failures in its database, and `fuzz_one_input` is how to put one there."""

        # `seed` turns the database off, so the settings must be applied after it.
        @settings(
            database=InMemoryExampleDatabase(),
            phases=[Phase.reuse, Phase.shrink],
            derandomize=False,
            deadline=None,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        @seed(0)
        @given(st.data())
        def attempt(data: st.DataObject) -> None:
            # Numbers from 0 would be taken for branches of a strategy, each worth many more attempts.
            if self.fails(lambda count, _: data.draw(st.integers(1, count)) - 1):
                raise _SameFault

        try:
            attempt.hypothesis.fuzz_one_input(_as_bytes(self.played, self.best.ways))  # type: ignore[attr-defined]
        except _SameFault:
            with suppress(_SameFault):
                attempt()

    def take_short_cut(self) -> bool:
        """Hypothesis only ever moves to earlier options, but a later one, such as a high roll, may get there sooner."""
        ways = self.best.ways
        for skipped, step in product(range(MOST_WAYS_SKIPPED + 1), range(len(ways) - 1)):
            for later in range(ways[step] + 1, ways[step] + 1 + LATER_OPTIONS_TRIED):
                self.fails(_following([*ways[:step], later, *ways[step + 1 + skipped :]]))
                if len(self.best.ways) < len(ways):
                    return True
        return False


def _following(ways: list[int]) -> Fork:
    """It goes the first way wherever the given one is not there."""
    left = iter(ways)
    return lambda count, _: way if (way := next(left, 0)) < count else 0


def _as_bytes(played: BotGame, ways: list[int]) -> bytes:
    """Hypothesis reads a number from as few bytes as could hold the highest."""
    encoded, left = bytearray(), iter(ways)

    def fork(count: int, _: int) -> int:
        way = next(left)
        encoded.extend(way.to_bytes(ceil((count - 1).bit_length() / 8)))
        return way

    replay(played, fork)
    return bytes(encoded)
