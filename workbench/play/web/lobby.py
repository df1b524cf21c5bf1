"""The host's first page: the tables that are open, and the form that sets up another."""

import asyncio

from rulewright.dsl import CallError, ContentError
from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.manifest import Option, Setting
from rulewright.dsl.model.types import WordType
from rulewright.dsl.phrases import spaced
from rulewright.dsl.reading.files import find_house_rule, read_source
from rulewright.engine import Game
from rulewright.engine.bots.names import BOTS
from rulewright.workbench.play.in_force import Variation, house_rule_in_words
from rulewright.workbench.play.seating import USUAL_BOT
from rulewright.workbench.play.web.messages import Json, Request
from rulewright.workbench.play.web.open_tables import OpenTable, OpenTables
from rulewright.workbench.play.web.seating import HERE, LINK, Seat, Seating, tidy_name


class Lobby:
    def __init__(self, tables: OpenTables) -> None:
        self.tables, self.live_game, self.watchers = tables, tables.live_game, tables.watchers
        self.ticked = list(self.live_game.usual)
        self.form: Json | None = None
        self.fault = ""
        self.house_rules: dict[str, Variation] = {}

    async def catch_up(self) -> None:
        self.tables.notice_edits()
        try:
            on_offer = self.live_game.house_rules()
            self.ticked = [name for name in self.ticked if name in on_offer]
            self.house_rules = {name: self._in_words(name, rule) for name, rule in on_offer.items()}
            game = await asyncio.to_thread(self.live_game.game, self.live_game.located(self.ticked))
            self.form, self.fault = self._form(game), ""
        except (ContentError, CallError) as error:
            self.fault = str(error)

    def state(self) -> Json:
        return {
            "page": "lobby",
            "form": self.form,
            "fault": self.fault,
            "house_rules": [
                {"name": name, "title": rule.title, "text": rule.text, "ticked": name in self.ticked}
                for name, rule in self.house_rules.items()
            ],
            "tables": [_summary(opened) for opened in reversed(self.tables.by_number.values())],
        }

    async def answer(self, request: Request) -> Json:
        match request.get("do", str):
            case "tick":
                self.live_game.located(ticked := request.list_of("house_rules", str))
                self.ticked = ticked
                return {}
            case "start":
                return await self._start(request)
            case "close":
                if opened := self.tables.by_number.get(request.get("table", int)):
                    self.tables.close(opened)
                return {}
        raise CallError("This page cannot do that.")

    async def _start(self, request: Request) -> Json:
        house_rules = self.live_game.located(request.list_of("house_rules", str))
        game = await asyncio.to_thread(self.live_game.game, house_rules)
        controllers = [Request(seat) for seat in request.list_of("seats", dict)]
        seats = [Seat(seat.get("who", str), tidy_name(seat.get("name", str, ""))) for seat in controllers]
        players = len(seats) - len(game.checked.manifest.referees)
        if any(seat.who not in (HERE, LINK, *BOTS) for seat in seats):
            raise CallError("Each seat needs a person or a bot.")
        seed = request.get("seed", str, "").strip()
        if seed and not (seed.isdecimal() and len(seed) < 20):
            raise CallError("A seed is a whole number of up to 19 digits. Leave it empty for fresh luck.")
        settings = request.get("options", dict, {})
        match = await asyncio.to_thread(
            game.start, players, int(seed) if seed else self.tables.defaults.seed, settings
        )
        self.tables.open(match, seating := Seating(seats, house_rules))
        return {"token": seating.host}

    def _in_words(self, name: str, rule: str) -> Variation:
        """Faults in a house rule are shown once it is ticked."""
        return house_rule_in_words(name, read_source(find_house_rule(self.live_game.folder, rule), Faults()))

    def _form(self, game: Game) -> Json:
        manifest, defaults = game.checked.manifest, self.tables.defaults
        counts = manifest.player_counts
        return {
            "name": manifest.name,
            "text": manifest.text,
            "counts": list(counts),
            "players": defaults.players if defaults.players in counts else min(counts[-1], max(counts[0], 2)),
            "referees": [spaced(name).capitalize() for name in manifest.referees],
            "bots": sorted(BOTS, key=lambda bot: bot != USUAL_BOT),
            "has_decks": bool(manifest.decks),
            "options": [
                _option(option, defaults.settings.get(name)) for name, option in manifest.options.items()
            ],
        }


def _option(option: Option, given: Setting | None) -> Json:
    field = option.field
    return {
        "name": field.name,
        "label": field.label,
        "text": field.text,
        "default": option.default,
        "value": option.default if given is None else given,
        "choices": field.type.members if isinstance(field.type, WordType) else None,
        "least": option.least,
        "most": option.most,
    }


def _summary(opened: OpenTable) -> Json:
    seating, outcome = opened.seating, opened.table and opened.table.match.outcome
    return {
        "number": opened.files.number,
        "token": seating.host,
        "seats": [seat.name or ("person" if seat.is_person else f"{seat.who} bot") for seat in seating.seats],
        "ending": outcome.reason if outcome else "",
    }
