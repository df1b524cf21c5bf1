"""Makes the bots' moves, slowly enough to follow, and without keeping anyone's click waiting."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from rulewright.dsl import CallError, ContentError
from rulewright.engine import Match
from rulewright.workbench.table.table import Table
from rulewright.workbench.terminal.results import stopped_at_limit
from rulewright.workbench.terminal.seating import PERSON

MOST_PICKS_AT_ONCE = 100
# Left free for clicks after each move has been drawn.
BREATH = 0.005


class Bots:
    """All tables share one thread to think in, and take turns to show their moves."""

    def __init__(self, pace: float) -> None:
        self.pace = pace
        self.thinker = ThreadPoolExecutor(1, "bots")
        self._floor = asyncio.Lock()

    async def attend(self, table: Table) -> None:
        """Bots play only while someone has the table open."""
        table.watchers.add(changed := asyncio.Event())
        while True:
            changed.clear()
            try:
                if len(table.watchers) > 1 and not table.fault and table.unattended(table.match):
                    await self._move(table)
                    continue
            except (ContentError, CallError) as error:
                table.halt(table.fault or error)
                changed.clear()
            await changed.wait()

    async def _move(self, table: Table) -> None:
        async with table.reloading:
            standing = table.match
        thought = asyncio.get_running_loop().run_in_executor(
            self.thinker, _played_on, table, standing.clone()
        )
        moved, _ = await asyncio.gather(thought, asyncio.sleep(self.pace))
        async with self._floor:
            # A move in the middle of a reload would make that start again.
            if table.match is standing and not table.reloading.locked():
                table.adopt(moved, sync=False)
                await asyncio.sleep(0)
                await asyncio.sleep(BREATH)


def _played_on(table: Table, match: Match) -> Match:
    """Stops once there is something for everyone to read."""
    sitters, told = table.seating.sitters, len(match.log())
    if PERSON not in sitters and match.choices_made >= match.game.checked.manifest.limits.decisions:
        raise CallError(stopped_at_limit(match))
    for _ in range(MOST_PICKS_AT_ONCE):
        if not (decisions := table.unattended(match)) or len(match.log()) > told:
            break
        seat, options = decisions[0].seat, decisions[0].options
        match.choose(options[0] if sitters[seat - 1] == PERSON else match.suggest(sitters[seat - 1], seat))
    return table.past_forced(match)
