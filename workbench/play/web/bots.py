"""Makes the bots' moves, slowly enough to follow, and without keeping anyone's click waiting."""

import asyncio
import time

from rulewright.dsl import CallError, ContentError
from rulewright.engine import Match
from rulewright.workbench.play.results import stopped_at_limit
from rulewright.workbench.play.seating import PERSON, searches
from rulewright.workbench.play.turns import choices_left, past_forced, unasked_pick, unattended
from rulewright.workbench.play.web.bot_process import BotProcess
from rulewright.workbench.play.web.learners import Learners
from rulewright.workbench.play.web.table import Table

MOST_PICKS_AT_ONCE = 100
LONGEST_REST = 0.1


class Bots:
    """The tables take turns to show their moves."""

    def __init__(self, pace: float, learners: Learners) -> None:
        self.pace, self.learners = pace, learners
        self.process = BotProcess()
        self._showing = asyncio.Lock()

    async def attend(self, table: Table) -> None:
        """Bots play only while someone has the table open."""
        table.watchers.add(changed := asyncio.Event())
        while True:
            changed.clear()
            try:
                if (
                    table.is_watched
                    and not (table.fault or table.is_stopped)
                    and unattended(table.match, table.seating.controllers)
                    and not self._awaits_training(table)
                ):
                    await self._move(table)
                    continue
            except (ContentError, CallError) as error:
                table.halt(table.fault or error)
                changed.clear()
            await changed.wait()

    def _awaits_training(self, table: Table) -> bool:
        """Bots alone wait for the learned bot, so that a seed gives the game that it does in a simulation."""
        if PERSON in table.seating.controllers or not table.needs_learning:
            return False
        return not self.learners.start(table.match).finished.is_set()

    async def _move(self, table: Table) -> None:
        began = time.monotonic()
        async with table.reloading:
            standing = table.match
        if self._awaits_training(table):
            return
        moved = await self._played_on(table, standing.clone())
        await asyncio.sleep(self.pace - (time.monotonic() - began))
        async with self._showing:
            # A move in the middle of a reload would make that start again.
            if table.match is standing and not (table.reloading.locked() or table.is_stopped):
                drawing = time.monotonic()
                table.adopt(moved, sync=False)
                await asyncio.sleep(0)
                # As long again is left free for clicks.
                await asyncio.sleep(min(time.monotonic() - drawing, LONGEST_REST))

    async def _played_on(self, table: Table, match: Match) -> Match:
        """Stops once there is something for everyone to read."""
        controllers, told = table.seating.controllers, len(match.log())
        if choices_left(match, controllers) <= 0:
            raise CallError(stopped_at_limit(match))
        learner = await self.learners.looked_up(match) if table.needs_learning else None
        for _ in range(MOST_PICKS_AT_ONCE):
            # A click that is waiting goes first.
            await asyncio.sleep(0)
            if not (seats := unattended(match, controllers)) or len(match.log()) > told:
                break
            playing = learner.playing(controllers) if learner else controllers
            bot = playing[seats[0] - 1]
            if learner and learner.bot and searches(bot) and seats[0] <= match.players:
                match.choose(await self.process.suggest(match, bot, seats[0]))
            else:
                match.choose(unasked_pick(match, seats[0], playing))
        return past_forced(match, controllers)
