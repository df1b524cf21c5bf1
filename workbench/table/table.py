"""One match in progress. Every change is made on a copy and saved before it takes the match's place."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Sequence

from rulewright.dsl import CallError, ContentError
from rulewright.engine import Decision, Game, Match, RecordError, carry_on
from rulewright.engine.records import Misfit
from rulewright.engine.stepping import Edit, Happened
from rulewright.workbench.table.rulebook import Rulebook, same_source
from rulewright.workbench.table.seating import Seating
from rulewright.workbench.table.storage import TableFiles
from rulewright.workbench.terminal.answers import answered
from rulewright.workbench.terminal.seating import PERSON
from rulewright.workbench.terminal.turns import is_put_to_person, taken_back

MOST_SKIPPED = 100


class Stale(CallError):
    """The request was about a position that has gone."""

    def __init__(self) -> None:
        super().__init__("The table has moved on, so that did nothing.")


class Table:
    def __init__(self, files: TableFiles, seating: Seating, match: Match, edition: int | None) -> None:
        # Every page shows the log, so a choice that would spoil it is not made.
        match.make_strict()
        self.files, self.seating, self.match = files, seating, match
        # The edition of the rulebook that was last tried, and why it is not in force if it is not.
        self.edition = edition
        self.trouble: ContentError | CallError | RecordError | None = None
        # What stopped the last move. Bots wait until something changes.
        self.fault: ContentError | CallError | None = None
        self.reloads = 0
        self.watchers: set[asyncio.Event] = set()
        self.reloading = asyncio.Lock()
        self._era = ""
        self._begin_era()

    def announce(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    def stamp(self, decision: Decision) -> str:
        """It changes with each of the seat's own picks and with nobody else's, so it gives nothing away."""
        return f"{self._era}.{decision.seat}.{decision.options[0].moment}"

    @property
    def host_stamp(self) -> str:
        """Play does not change it, or the host could not undo while bots are moving."""
        return self._era

    def choose(self, seat: int, stamp: str, keys: Sequence[str]) -> None:
        """A choice of several is answered whole."""
        decision = self.match.decision(seat)
        if decision is None or stamp != self.stamp(decision):
            raise Stale
        several = takes_several(decision)
        offered = {option.key: option for option in decision.options if not (several and option.is_done)}
        least, most = (decision.least, decision.most) if several else (1, 1)
        too_many = any(key not in offered or n > offered[key].copies for key, n in Counter(keys).items())
        if too_many or not least <= len(keys) <= most:
            raise CallError("That is not on offer.")
        try:
            self.adopt(self.past_forced(answered(self.match, decision, [offered[key] for key in keys])))
        except ContentError as error:
            self.halt(error)
            raise CallError("The game's rules failed on that choice, so it was not made.") from error

    def unattended(self, match: Match) -> list[Decision]:
        """The open decisions that no person is asked about."""
        sitters, decisions = self.seating.sitters, filter(None, map(match.decision, match.waiting))
        return [decision for decision in decisions if not is_put_to_person(match, decision, sitters)]

    def past_forced(self, match: Match) -> Match:
        for _ in range(MOST_SKIPPED):
            forced = [d for d in self.unattended(match) if self.seating.sitters[d.seat - 1] == PERSON]
            if not forced:
                break
            match.choose(forced[0].options[0])
        return match

    def adopt(self, match: Match, *, sync: bool = True) -> None:
        try:
            if match.outcome or match.game is not self.match.game:
                self.files.write_match(match)
            else:
                self.files.note(match, sync=sync)
        except (OSError, CallError) as error:
            self.halt(CallError(f"The match cannot be saved. {error}"))
            raise CallError("The match cannot be saved, so nothing was changed.") from error
        self.match, self.fault = match, None
        self.announce()

    def halt(self, fault: ContentError | CallError) -> None:
        self.fault = fault
        self.announce()

    # The host's powers

    @property
    def depth(self) -> int:
        """How many choices and edits there are to go back through."""
        sorts = list(map(type, self.match.steps))
        return len(sorts) - sorts.count(Happened)

    def earlier(self, depth: int) -> Match:
        match = self.match.clone()
        match.undo(max(0, self.depth - max(0, depth)))
        return match

    def undo(self) -> None:
        if (earlier := taken_back(self.match, self.seating.sitters)) is None:
            raise CallError("There is no choice to take back.")
        self.rewrite(earlier)

    def edit(self, change: Edit) -> None:
        match = self.match.clone()
        match.edit(change)
        self.rewrite(match)

    def rewrite(self, match: Match) -> None:
        self.adopt(match)
        self._begin_era()
        if isinstance(self.trouble, Misfit):
            # The step that the edited rules refused may have been taken back.
            self.edition = None

    async def keep_up(self, rulebook: Rulebook, *, going_back: bool = False) -> None:
        """Carries on under the present files if it can. With `going_back`, it drops the steps that do not fit."""
        if self.edition == rulebook.edition and not going_back:
            return
        async with self.reloading:
            steps = self.trouble.fitting if going_back and isinstance(self.trouble, Misfit) else None
            while self.edition != rulebook.edition or steps is not None:
                edition, standing, self.trouble = rulebook.edition, self.match, None
                try:
                    game = await asyncio.to_thread(rulebook.game, self.seating.house_rules)
                    if not same_source(game.checked.files, standing.game.checked.files):
                        revised = await asyncio.to_thread(_revised, standing.clone(), game, steps)
                        if self.match is not standing:
                            continue
                        self.rewrite(revised)
                        self.reloads += 1
                except (ContentError, CallError, RecordError) as error:
                    self.trouble = error
                self.edition, steps = edition, None
                self.announce()

    def _begin_era(self) -> None:
        """Counts of picks repeat after an undo, and options change with an edit. This tells them apart."""
        self._era = secrets.token_hex(4)


def takes_several(decision: Decision) -> bool:
    return decision.several and decision.most > 0


def _revised(match: Match, game: Game, steps: int | None) -> Match:
    revised = carry_on(match, game, steps)
    if revised.seats != match.seats:
        raise RecordError("The edited game has a different number of referees.")
    # A label that cannot be worked out should be found before it replaces rules that can be drawn.
    revised.view()
    return revised
