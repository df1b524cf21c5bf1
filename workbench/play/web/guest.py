"""The page of one seat, or of a spectator. All that it says of the match is what that seat may know."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rulewright.dsl import CallError, ContentError
from rulewright.engine import Decision, Match
from rulewright.engine.view.options import DONE_KEY
from rulewright.workbench.play.captions import caption_of, captions
from rulewright.workbench.play.in_force import changed_options, house_rules_of
from rulewright.workbench.play.learner import Status
from rulewright.workbench.play.picks import how_many, suggested
from rulewright.workbench.play.playtest.diary import HOST, LONGEST_NOTE, SPECTATOR
from rulewright.workbench.play.seating import HINTING, PERSON, USUAL_BOT
from rulewright.workbench.play.turns import put_to_person
from rulewright.workbench.play.web.messages import Json, Request
from rulewright.workbench.play.web.open_tables import OpenTables
from rulewright.workbench.play.web.page_view import page_view
from rulewright.workbench.play.web.recap_view import RecapView, totals_drawn
from rulewright.workbench.play.web.seating import tidy_name
from rulewright.workbench.play.web.table import Stale, Table, takes_several
from rulewright.workbench.play.web.why import why


class Guest:
    is_designer = False

    def __init__(self, tables: OpenTables, table: Table, seat: int | None) -> None:
        self.tables, self.table, self.seat, self.watchers = tables, table, seat, table.watchers
        # Training that is only for hints is not shown to others, as it would tell them that one was asked for.
        self._takes_hints = False
        self._recap, self._offered = RecapView(seat), Json()
        self._keep_note: Callable[[str], None] | None = None

    @property
    def shown(self) -> Match:
        return self.table.match

    @property
    def recap(self) -> RecapView:
        if self._recap.seat != self.seat:
            self._recap = RecapView(self.seat)
        return self._recap

    def _asked_about(self, request: Request) -> Match:
        """The position on the page, which may be a step of the recap."""
        step = request.get("step", str, "")
        return self.recap.position(self.table.match, step) if step else self.shown

    async def catch_up(self) -> None:
        await self.table.keep_up(self.tables.live_game)
        if self._follows_learning:
            self.tables.learners.start(self.table.match)

    @property
    def _follows_learning(self) -> bool:
        return not self.table.is_over and (self._takes_hints or self.table.needs_learning)

    @property
    def learning(self) -> Status:
        learner = self.tables.learners.get(self.table.match)
        status = learner.status if learner and self._follows_learning else Status()
        if status.doing and PERSON not in self.table.seating.controllers:
            return replace(status, text=f"{status.doing} With no person seated, play waits for it.")
        return status

    def state(self) -> Json:
        table, match, learning = self.table, self.shown, self.learning
        names = table.seating.names
        try:
            view, decision = page_view(match, self.seat, brief=True, names=names), self._decision()
        except ContentError as error:
            table.fault, view, decision = error, None, None
        return {
            "page": "table",
            "title": match.game.name,
            "about": match.game.checked.manifest.text,
            "house_rules": list(map(vars, house_rules_of(match))),
            "options": list(map(vars, changed_options(match))),
            "seat": self.seat,
            "controllers": [
                {"name": seat.name, "bot": "" if seat.is_person else seat.who} for seat in table.seating.seats
            ],
            "waiting": match.waiting,
            "view": view,
            "decision": decision and self._offer(decision),
            "totals": totals_drawn(match, self.seat),
            "recap": self.recap.drawn(match) if view and match is table.match else None,
            "halted": table.fault is not None,
            "stopped": table.is_stopped,
            "playtest": {"address": self.tables.playtest_address(table), "over": table.is_over}
            if self.is_designer
            else None,
            "reloads": table.reloads,
            "announced": table.announced,
            "learning": {"text": learning.text, "percent": learning.percent},
        }

    async def answer(self, request: Request) -> Json:
        match request.get("do", str):
            case "choose" if self.seat and self.shown is self.table.match:
                self.table.choose(self.seat, request.get("stamp", str), request.list_of("keys", str))
                return {}
            case "hint":
                return await self._hint(request.get("bot", str, USUAL_BOT))
            case "why":
                of, name = request.get("of", str), request.get("name", str)
                return why(self._asked_about(request), self.seat, of, name, placed=self.is_designer)
            case "everything":
                return {"view": page_view(self._asked_about(request), self.seat)}
            case "recall":
                then = self._asked_about(request)
                view = page_view(then, self.seat, brief=True)
                return {"seat": self.seat, "view": view, "totals": totals_drawn(then, self.seat)}
            case "preview" if self.seat and self.shown is self.table.match:
                keys = request.list_of("keys", str)
                answer = self.table.read_answer(self.seat, request.get("stamp", str), keys)
                return vars(caption_of(self.table.match, *answer))
            case "rules":
                return {"summary": self.shown.summary(self.seat)}
            case "log":
                return {"log": self.shown.log(self.seat)}
            case "start note":
                self._keep_note = self._note_taker()
                return {"longest": LONGEST_NOTE}
            case "note":
                (self._keep_note or self._note_taker())(request.get("text", str))
                self._keep_note = None
                return {}
            case "stop" if self.is_designer:
                if request.get("stamp", str) != self.table.host_stamp or self.table.is_over:
                    raise Stale
                self.table.files.diary.stop()
                self.table.announce()
                return {}
            case "rename" if self.seat:
                self.table.seating.seats[self.seat - 1].name = tidy_name(request.get("name", str))
                self.table.files.write_seating(self.table.seating)
                self.table.announce()
                return {}
        raise CallError("This page cannot do that.")

    def _note_taker(self) -> Callable[[str], None]:
        """It keeps a note at the position that is shown now, however far play goes on meanwhile."""
        diary, by = self.table.files.diary, self.seat or (HOST if self.is_designer else SPECTATOR)
        return partial(diary.add_note, diary.places.after(self.shown.steps), by)

    async def _hint(self, bot: str) -> Json:
        if bot not in HINTING:
            raise CallError("That bot gives no hints.")
        standing = self.table.match
        if bot == USUAL_BOT and self._decision():
            self._takes_hints = True
            [bot] = (await self.tables.learners.looked_up(standing)).playing([bot])
        if not (decision := self._decision()) or self.table.match.game is not standing.game:
            raise Stale
        picks = suggested(self.table.match, decision, bot)
        return {"stamp": self.table.stamp(decision), "keys": [option.key for option in picks], "bot": bot}

    def _decision(self) -> Decision | None:
        if self.seat and self.shown is self.table.match and not self.table.is_stopped:
            return put_to_person(self.shown, self.seat, self.table.seating.controllers)
        return None

    def _offer(self, decision: Decision) -> Json:
        if self._offered.get("stamp") == self.table.stamp(decision):
            return self._offered
        several, worded = takes_several(decision), captions(self.table.match, decision)
        self._offered = {
            "stamp": self.table.stamp(decision),
            "prompt": decision.prompt,
            "secret": decision.secret,
            "several": several
            and {"least": decision.least, "most": decision.most, "text": how_many(decision)},
            "picked": decision.picked,
            "refusal": vars(worded[DONE_KEY]) if several and DONE_KEY in worded else None,
            "options": [
                {"key": o.key, "label": o.label, "things": o.things, "copies": o.copies, "done": o.is_done}
                | ({"laying": vars(o.laying)} if o.laying else {})
                | ({"caption": vars(worded[o.key])} if o.key in worded else {})
                for o in decision.options
                if not (several and o.is_done)
            ],
        }
        return self._offered
