"""One match in progress. Every change is made on a copy and saved before it takes the match's place."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Sequence

from rulewright.dsl import CallError, ContentError
from rulewright.engine import Decision, Match, Option, RecordError, carry_on, play_on
from rulewright.engine.match.carrying.carry import UnderWay, changes_between
from rulewright.workbench.play.edits import (
    BreaksInvariant,
    breach_in_words,
    in_force_in_words,
    waiting_in_words,
)
from rulewright.workbench.play.lines import Cause, depth_of
from rulewright.workbench.play.picks import answered
from rulewright.workbench.play.playtest.diary import Stopwatch
from rulewright.workbench.play.seating import needs_learning
from rulewright.workbench.play.turns import past_forced
from rulewright.workbench.play.web.live_game import LiveGame
from rulewright.workbench.play.web.seating import Seating
from rulewright.workbench.play.web.storage import TableFiles

UNDONE = "The host has undone the last choice that a person made, and all that followed it."
REPLAYED = "The host has had the match played again from its start, under the edited game."
GONE_BACK = "The host has taken the match to another point, and play goes on from there."


class Stale(CallError):
    """The request was about a position that has gone."""

    def __init__(self) -> None:
        super().__init__("The table has moved on, so that did nothing.")


class OlderRules(CallError):
    """The present files would do, but the host has asked for a line as it was."""

    def __init__(self) -> None:
        super().__init__("This line was played before the files were last edited.")


class Table:
    def __init__(self, files: TableFiles, seating: Seating, match: Match) -> None:
        # Every page shows the log, so a choice that would spoil it is not made.
        match.make_strict()
        self.files, self.seating, self.match = files, seating, match
        # The edition of the files that was last tried, and why it is not in force if it is not.
        self.edition: int | None = None
        self.trouble: ContentError | CallError | RecordError | None = None
        # What stopped the last move. Bots wait until something changes.
        self.fault: ContentError | CallError | None = None
        self.reloads = 0
        self.stopwatch = Stopwatch()
        # The latest thing that every page was told. The stamp tells two that read alike apart.
        self.announced = {"stamp": "", "text": ""}
        self.watchers: set[asyncio.Event] = set()
        self.reloading = asyncio.Lock()
        # The edition in which the host last returned to a line.
        self._returned_in: int | None = None
        # What the host is told of the latest edit, until a person next chooses.
        self.edited = ""
        # Counts of picks repeat after an undo, and options change with an edit. This tells them apart.
        # Play does not change it, or the host could not undo while bots are moving.
        self.host_stamp = secrets.token_hex(4)

    def announce(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    def tell_everyone(self, text: str) -> None:
        self.announced = {"stamp": secrets.token_hex(4), "text": text}
        self.announce()

    @property
    def is_watched(self) -> bool:
        """Whether a page is open. The bots watch it too."""
        return len(self.watchers) > 1

    @property
    def is_stopped(self) -> bool:
        """Whether the host has ended it early, to read its report."""
        return self.files.diary.is_stopped

    @property
    def is_over(self) -> bool:
        return self.is_stopped or self.match.outcome is not None

    @property
    def needs_learning(self) -> bool:
        return needs_learning(self.seating.controllers, self.match.players)

    def stamp(self, decision: Decision) -> str:
        """It changes with each of the seat's own picks and with nobody else's, so it gives nothing away."""
        return f"{self.host_stamp}.{decision.seat}.{decision.options[0].moment}"

    def read_answer(self, seat: int, stamp: str, keys: Sequence[str]) -> tuple[Decision, list[Option]]:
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
        return decision, [offered[key] for key in keys]

    def choose(self, seat: int, stamp: str, keys: Sequence[str]) -> None:
        decision, picks = self.read_answer(seat, stamp, keys)
        try:
            match = answered(self.match, decision, picks)
            self.adopt(past_forced(match, self.seating.controllers))
        except ContentError as error:
            self.halt(error)
            raise CallError("The game's rules failed on that choice, so it was not made.") from error
        self.edited = ""

    def adopt(self, match: Match, *, sync: bool = True) -> None:
        if self.is_stopped:
            raise CallError("The host has stopped this match.")
        try:
            if match.outcome or match.game is not self.match.game:
                self.files.save.write(match)
            else:
                self.files.save.note(match, sync=sync)
        except (OSError, CallError) as error:
            self.halt(CallError(f"The match cannot be saved. {error}"))
            raise CallError("The match cannot be saved, so nothing was changed.") from error
        seconds = self.stopwatch.lap()
        if not self.match.outcome:
            self.files.diary.add_wait(self.match.steps, seconds)
        self.match, self.fault = match, None
        if match.outcome:
            self.trouble, self.edited = None, ""
        elif isinstance(self.trouble, UnderWay):
            self.edition = None
        self.announce()

    def halt(self, fault: ContentError | CallError) -> None:
        self.fault = fault
        self.announce()

    # The host's powers

    @property
    def depth(self) -> int:
        return depth_of(self.match.steps)

    def earlier(self, depth: int) -> Match:
        match = self.match.clone()
        match.undo(max(0, self.depth - max(0, depth)))
        return match

    def rewrite(self, match: Match) -> None:
        self.adopt(match)
        self.host_stamp, self.edited = secrets.token_hex(4), ""
        # Edited rules that did not fit the match as it was may fit it now.
        self.edition = None

    def leave_for(self, match: Match, cause: Cause) -> None:
        """Goes to another line of play, once the present one is on disk."""
        self.files.lines.keep(self.match, cause)
        self.rewrite(match)
        self.tell_everyone(UNDONE if cause == "undo" else GONE_BACK)

    def hold_rules(self, live_game: LiveGame) -> None:
        """The match keeps its own rules until a file is next edited, or the host insists."""
        self._returned_in = live_game.edition

    async def keep_up(self, live_game: LiveGame, *, insisting: bool = False) -> None:
        """Plays on under the present files if it can. `insisting` overrules what the host was last told."""
        if self.edition == live_game.edition and not insisting:
            return
        async with self.reloading:
            while self.edition != live_game.edition or insisting:
                edition, standing, trouble = live_game.edition, self.match, None
                is_held = self._returned_in == edition and not insisting
                may_break = insisting and isinstance(self.trouble, BreaksInvariant)
                try:
                    revised = await asyncio.to_thread(
                        self._revised, standing.clone(), live_game, is_held, may_break
                    )
                    if revised and self.match is standing:
                        self._take_up(*revised)
                        standing = self.match
                except (ContentError, CallError, RecordError) as error:
                    trouble = error
                if self.match is standing:
                    self.edition, self.trouble, insisting = edition, trouble, False
                    self.announce()

    def _revised(
        self, match: Match, live_game: LiveGame, is_held: bool, may_break: bool
    ) -> tuple[Match, str] | None:
        """With what to tell the host. A finished match keeps the rules that it was played under."""
        if match.outcome or self.is_stopped:
            return None
        game = live_game.game(self.seating.house_rules)
        if not live_game.is_edited(game, match.game):
            return None
        if is_held:
            raise OlderRules
        try:
            revised = play_on(match, game)
        except UnderWay as error:
            raise UnderWay(waiting_in_words(match, str(error), self.seating.names)) from None
        if not may_break and (breach := breach_in_words(revised)):
            cause = f"{changes_between(match.game.checked, game.checked)} {breach}".strip()
            raise BreaksInvariant(waiting_in_words(match, cause, self.seating.names))
        # A label that cannot be worked out should be found before it replaces rules that can be drawn.
        for seat in (None, *revised.waiting):
            revised.view(seat)
        return revised, in_force_in_words(revised, self.seating.names)

    def _take_up(self, revised: Match, notice: str) -> None:
        self.rewrite(revised)
        self.edited, self.trouble, self._returned_in = notice, None, None
        self.reloads += 1

    async def replay(self, live_game: LiveGame, steps: int | None = None) -> None:
        """Plays the match, or its first `steps`, from the start under the present files. The line so far is kept."""
        standing, stamp = self.match.clone(), self.host_stamp

        def replayed() -> Match:
            revised = carry_on(standing, live_game.game(self.seating.house_rules), steps)
            if revised.seats != standing.seats:
                raise RecordError("The edited game has a different number of referees.")
            revised.view()
            return revised

        async with self.reloading:
            revised = await asyncio.to_thread(replayed)
            if stamp != self.host_stamp or self.match.outcome:
                raise Stale
            self.files.lines.keep(self.match, "rules")
            self._take_up(revised, "")
            self.tell_everyone(REPLAYED if steps is None else GONE_BACK)


def takes_several(decision: Decision) -> bool:
    return decision.several and decision.most > 0
