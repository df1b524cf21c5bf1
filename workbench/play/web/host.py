"""The host's page at a table: the seats that share its screen, and the designer's powers."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from rulewright.dsl import CallError, ContentError
from rulewright.engine import Match, RecordError, load_match
from rulewright.engine.inspection.fields import editable
from rulewright.engine.match.carrying.carry import UnderWay
from rulewright.engine.match.saves import Misfit
from rulewright.engine.stepping import Edit, FieldSet, Moved
from rulewright.workbench.play.edits import BreaksInvariant, misfit_in_words
from rulewright.workbench.play.lines import Cause, Line, depth_of
from rulewright.workbench.play.turns import past_forced, started_again, taken_back
from rulewright.workbench.play.web.guest import Guest
from rulewright.workbench.play.web.messages import Json, Request
from rulewright.workbench.play.web.open_tables import OpenTables
from rulewright.workbench.play.web.scenario_file import write_scenario
from rulewright.workbench.play.web.table import OlderRules, Stale, Table

REWRITING = ("undo", "rewind", "edit", "take up", "replay", "return", "again")


class Host(Guest):
    """The host sees only what the seat at the screen sees, and so can play fairly."""

    is_designer = True

    def __init__(self, tables: OpenTables, table: Table) -> None:
        here = table.seating.here
        super().__init__(tables, table, here[0] if len(here) == 1 else None)
        # While the host looks back: how many choices in, the match then, and the table's stamp at the time.
        self._past: tuple[int, Match, str] | None = None

    @property
    def shown(self) -> Match:
        return self._past[1] if self._past and self._past[2] == self.table.host_stamp else self.table.match

    @property
    def _shown_depth(self) -> int | None:
        """None in the present."""
        return self._past[0] if self._past and self.shown is not self.table.match else None

    def state(self) -> Json:
        table, seating = self.table, self.table.seating
        handover = self._pass_screen()
        state = super().state()
        state["learning"] = asdict(self.learning)
        state["host"] = {
            "stamp": table.host_stamp,
            "lobby": self.tables.token,
            "address": self.tables.defaults.guest_address,
            "links": [{"token": token, "seat": seat} for token, seat in seating.links.items()],
            "save": str(table.files.save.path),
            "depth": table.depth,
            "past": self._shown_depth,
            "handover": handover,
            "fault": str(table.fault or ""),
            "trouble": str(table.trouble or ""),
            "remedy": _remedy(table.trouble),
            "edited": table.edited,
            "replayable": bool(table.match.earlier) and not table.is_over,
        }
        return state

    async def answer(self, request: Request) -> Json:
        table, action = self.table, request.get("do", str)
        if action in REWRITING and request.get("stamp", str) != table.host_stamp:
            raise Stale
        match action:
            case "sit":
                if (seat := request.get("seat", int)) not in self._waiting_here():
                    raise Stale
                self.seat = seat
            case "undo":
                if (earlier := taken_back(table.match, table.seating.controllers)) is None:
                    raise CallError("There is no choice to take back.")
                return self._leave_for(earlier, "undo")
            case "look":
                depth = max(0, request.get("depth", int, table.depth))
                self._past = (depth, table.earlier(depth), table.host_stamp) if depth < table.depth else None
            case "rewind":
                if (depth := request.get("depth", int)) < table.depth:
                    return self._leave_for(table.earlier(depth), "history")
            case "again":
                await self._play_again()
            case "lines":
                return {"lines": [_described(line) for line in table.files.lines.listed()]}
            case "return":
                return await self._return_to(request.get("line", int))
            case "take up":
                await table.keep_up(self.tables.live_game, insisting=True)
            case "replay":
                return await self._replay(request.get("steps", int) if "steps" in request.fields else None)
            case "editable":
                return asdict(editable(self._as_drawn(request), self.seat, request.get("of", str)))
            case "edit":
                return self._edit(request)
            case "scenario":
                return self._write_scenario(request.get("name", str))
            case _:
                return await super().answer(request)
        return {}

    def _leave_for(self, match: Match, cause: Cause) -> Json:
        table = self.table
        finished = table.files.number if table.match.outcome else None
        if finished is not None:
            self.tables.move_on(table, match, cause)
        table.leave_for(match, cause)
        return {"left": True, "finished": finished}

    async def _play_again(self) -> None:
        table, ended = self.table, self.table.match
        if not ended.outcome:
            raise Stale
        match = await asyncio.to_thread(self._started_like, ended)
        if table.match is not ended:
            raise Stale
        self.tables.move_on(table, match := past_forced(match, table.seating.controllers), None)
        table.rewrite(match)
        table.tell_everyone("The host has started a new match, with the same set-up.")

    def _started_like(self, ended: Match) -> Match:
        """Under the present files, if they are sound and still have that set-up."""
        with suppress(CallError, ContentError):
            game = self.tables.live_game.game(self.table.seating.house_rules)
            if (match := started_again(ended, game)).seats == ended.seats:
                return match
        return started_again(ended)

    async def _replay(self, steps: int | None) -> Json:
        """If a step no longer fits, nothing changes, and the reply says how far back the host could go."""
        table, live_game = self.table, self.tables.live_game
        if table.is_over or (steps is not None and steps < 0):
            raise Stale
        match = table.match
        try:
            await table.replay(live_game, steps)
        except Misfit as misfit:
            game = await asyncio.to_thread(live_game.game, table.seating.house_rules)
            text = misfit_in_words(match, game, misfit, self.seat, table.seating.names)
            fitting = depth_of(match.steps[: misfit.fitting])
            return {
                "misfit": text,
                "steps": misfit.fitting,
                "fitting": fitting,
                "depth": depth_of(match.steps),
            }
        except (RecordError, ContentError) as error:
            raise CallError(f"The match cannot be played again under the edited game. {error}") from error
        return {"left": True, "finished": None}

    async def _return_to(self, number: int) -> Json:
        table, stamp = self.table, self.table.host_stamp
        if not (line := next((line for line in table.files.lines.listed() if line.number == number), None)):
            raise CallError("That line's file has gone.")
        try:
            match = await asyncio.to_thread(load_match, line.path)
        except RecordError as error:
            raise CallError(str(error)) from error
        if stamp != table.host_stamp:
            raise Stale
        if match.seats != table.match.seats:
            raise CallError(f"{line.path} has another number of seats than this table.")
        match.make_strict()
        reply = self._leave_for(match, "return")
        table.files.lines.note(match, table.files.lines.folder / line.path.name)
        table.hold_rules(self.tables.live_game)
        return reply

    def _edit(self, request: Request) -> Json:
        """Makes all the changes or none, in the position that the page shows."""
        if request.fields.get("past") != self._shown_depth:
            raise Stale
        if not (changes := request.list_of("changes", dict)):
            raise CallError("Nothing has been changed.")
        match, true_id = self.shown.clone(), partial(self._as_drawn(request).true_id, seat=self.seat)
        for change in changes:
            match.edit(_read_edit(Request(change), true_id))
        if self._shown_depth is not None:
            return self._leave_for(match, "edit")
        self.table.rewrite(match)
        return {}

    def _as_drawn(self, request: Request) -> Match:
        """The position that the request's ids are from. Others may have played since, which renumbers copies."""
        return self.table.earlier(request.get("depth", int)) if "depth" in request.fields else self.shown

    def _waiting_here(self) -> list[int]:
        return [seat for seat in self.table.match.waiting if seat in self.table.seating.here]

    def _pass_screen(self) -> list[int]:
        """Turns the screen to whoever is asked, or hides all secrets and gives the seats that may take it."""
        match, waiting = self.table.match, self._waiting_here()
        if len(self.table.seating.here) < 2 or not waiting or self.seat in waiting:
            return []
        # Not the decision, whose labels may be at fault.
        asked = match.question(waiting[0])
        told = match.log(waiting[0]) != match.log()
        private = (asked and asked.question.secret) or told or match.has_secrets(waiting[0])
        self.seat = None if private else waiting[0]
        return waiting if private else []

    def _write_scenario(self, name: str) -> Json:
        folder = self.tables.defaults.scenarios
        try:
            path = write_scenario(self.shown, self.table.seating.house_rules, name, folder)
        except OSError as error:
            raise CallError(f"Cannot write in {folder}: {error.strerror}.") from error
        return {"path": str(path), "in_game": folder.parent == self.tables.live_game.folder}


def _remedy(trouble: Exception | None) -> str:
    """What would bring an edit into force, besides mending it."""
    if isinstance(trouble, BreaksInvariant):
        return "risking"
    return "waiting" if isinstance(trouble, UnderWay) else "asking" if isinstance(trouble, OlderRules) else ""


def _read_edit(change: Request, true_id: Callable[[str], str]) -> Edit:
    of = true_id(change.get("of", str))
    if "to" in change.fields:
        holder, dot, zone = change.get("to", str).partition(".")
        return Moved(of, true_id(holder) + dot + zone)
    return FieldSet(of, change.get("field", str), true_id(change.get("value", str)))


def _described(line: Line) -> Json:
    return {
        "number": line.number,
        "cause": line.cause,
        "depth": line.depth,
        "finished": line.finished,
        "time": line.path.stat().st_mtime,
        "path": str(line.path),
    }
