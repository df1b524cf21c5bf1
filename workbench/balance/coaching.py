"""Gives each setup its learned bot. Versions that are to be compared get equally adapted ones."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rulewright.dsl import ContentError
from rulewright.engine.bots.learned.arena import probe
from rulewright.engine.bots.learned.bot import LearnedBot, fingerprints, train, usual_effort
from rulewright.engine.bots.learned.cache import cache_path
from rulewright.engine.bots.learned.keeping import BotFinder, identity, keep, kept
from rulewright.workbench.balance.setups import CoachedBot, Setup, Version
from rulewright.workbench.training.trainers import quiet_trainer, shown_trainer

# Brief adapting has this small a part of the usual effort of adapting.
BRIEF_SHARE = 8
GAMES_TO_MEET_A_FAULT = 2000


class Coach:
    """`play` is a runner of games. It trains on so many threads, or on the cluster of this Dask client."""

    def __init__(
        self, play: Callable[[Setup, int, int], Iterator[object]], workers: int | None, client: Any
    ) -> None:
        self._play, self._workers, self._client = play, workers, client
        self._usual: dict[Version, LearnedBot] = {}

    def with_usual_bot(self, setup: Setup) -> Setup:
        """The bot that `play` finds too."""
        if not setup.needs_learner:
            return setup
        if not _have_choices([setup]):
            return setup.with_stand_in("guided")
        return setup.with_learner(CoachedBot(self.usual_bot(setup)))

    def equally_adapted(self, base: Setup, changed: Setup) -> tuple[Setup, Setup]:
        """The base trains on too, or else the change would get the credit for the extra training."""
        if not base.needs_learner:
            return base, changed
        if not _have_choices([base, changed]):
            return base.with_stand_in("guided"), changed.with_stand_in("guided")
        start = base.with_learner(CoachedBot(self.usual_bot(base)))
        return self.adapted(base, start, "the base version"), self.adapted(
            changed, start, "the changed version"
        )

    def usual_bot(self, setup: Setup) -> LearnedBot:
        if (version := setup.version) not in self._usual:
            finder = BotFinder(version.lowered().program, version.folder)
            with self._watchable_faults(setup):
                bot = finder.find_or_train(version.settings, shown_trainer(self._workers, self._client))
            self._usual[version] = bot
        return self._usual[version]

    def adapted(self, setup: Setup, start: Setup, to: str = "", *, briefly: bool = False) -> Setup:
        """Each run goes on from the same run of the start's bot. The effort and seed depend on the start alone."""
        if start.learner is None:
            return Setup(setup.version, start.seating)
        old, program, settings = start.learner.bot, setup.version.lowered().program, setup.version.settings
        found = probe(start.version.lowered().program, start.version.settings, old.left_out, old.payoff_unit)
        effort = max(1, usual_effort(found, is_adapting=True) // (BRIEF_SHARE if briefly else 1))
        path = cache_path(fingerprints(program, settings)[0], identity(old), effort)
        # In a folder of their own, many trials cannot push a game's usual bot out of the cache.
        path = path.parent / "adapted" / path.name
        if (bot := kept(path)) is None:
            trainer = (
                quiet_trainer(self._workers, self._client)
                if briefly
                else shown_trainer(self._workers, self._client, to=to)
            )
            seed, runs = int(identity(old)[:6], 16) + effort, len(old.runs)
            with self._watchable_faults(setup):
                bot = train(
                    program, settings, decisions=effort, seed=seed, runs=runs, start=old, trainer=trainer
                )
            keep(bot, path)
        file = path if path.is_file() else None
        return setup.with_learner(CoachedBot(bot, effort, file, old.assessment.is_still_improving))

    @contextmanager
    def _watchable_faults(self, setup: Setup) -> Iterator[None]:
        """A game of training cannot be watched, so if the rules fail in one, random play looks for one that can."""
        try:
            yield
        except ContentError:
            at_random = Setup(setup.version, replace(setup.seating, bots=("random",)))
            for _ in self._play(at_random, GAMES_TO_MEET_A_FAULT, 0):
                pass
            raise


def _have_choices(setups: Sequence[Setup]) -> bool:
    return any(setup.version.checked.questions for setup in setups)
