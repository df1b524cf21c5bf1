"""The host's page at a table: the seats that share its screen, and the designer's powers."""

from rulewright.dsl import CallError
from rulewright.dsl.types import NUMBER
from rulewright.engine import Match
from rulewright.engine.editing import cells_of, holder_named, holders_of, places_for, words_for
from rulewright.engine.records import Misfit
from rulewright.engine.stepping import FieldSet, Moved
from rulewright.workbench.table.guest import Guest
from rulewright.workbench.table.hall import Hall
from rulewright.workbench.table.messages import Json, Request
from rulewright.workbench.table.scenario_file import write_scenario
from rulewright.workbench.table.table import Stale, Table

REWRITING = ("undo", "rewind", "set", "move", "go back")


class Host(Guest):
    """The host sees only what the seat at the screen sees, and so can play fairly."""

    def __init__(self, hall: Hall, table: Table) -> None:
        here = table.seating.here
        super().__init__(hall, table, here[0] if len(here) == 1 else None)
        # While the host looks back: how many choices in, the match then, and the table's stamp at the time.
        self._past: tuple[int, Match, str] | None = None

    @property
    def shown(self) -> Match:
        return self._past[1] if self._past and self._past[2] == self.table.host_stamp else self.table.match

    def state(self) -> Json:
        table, seating = self.table, self.table.seating
        handover = self._pass_screen()
        state = super().state()
        state["host"] = {
            "stamp": table.host_stamp,
            "lobby": self.hall.token,
            "address": self.hall.defaults.guest_address,
            "links": [{"token": token, "seat": seat} for token, seat in seating.links.items()],
            "save": str(table.files.save),
            "depth": table.depth,
            "past": self._past[0] if self._past and self.shown is not table.match else None,
            "handover": handover,
            "fault": str(table.fault or ""),
            "trouble": str(table.trouble or ""),
            "misfit": isinstance(table.trouble, Misfit),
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
                table.undo()
            case "look":
                depth = max(0, request.get("depth", int, table.depth))
                self._past = (depth, table.earlier(depth), table.host_stamp) if depth < table.depth else None
            case "rewind":
                table.rewrite(table.earlier(request.get("depth", int)))
            case "go back":
                await table.keep_up(self.hall.rulebook, going_back=True)
            case "editable":
                return self._editable(request.get("of", str))
            case "set":
                table.edit(FieldSet(*(request.get(key, str) for key in ("of", "field", "value"))))
            case "move":
                table.edit(Moved(request.get("of", str), request.get("to", str)))
            case "scenario":
                return self._write_scenario(request.get("name", str))
            case _:
                return await super().answer(request)
        return {}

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

    def _editable(self, name: str) -> Json:
        """What could be changed, but not how it stands, which may be secret."""
        machine = self.table.match.machine
        holder = holder_named(machine, name)
        kinds: dict[str, list[str]] = {}
        for piece in holders_of(machine).values():
            kinds.setdefault(piece.kind.name, []).append(piece.name)
        return {
            "kinds": kinds,
            "fields": {
                cell: None if field.type == NUMBER else list(words_for(machine, field.type))
                for cell, (field, _) in cells_of(machine, holder).items()
            },
            "zones": list(places_for(machine, holder)),
        }

    def _write_scenario(self, name: str) -> Json:
        folder = self.hall.defaults.scenarios
        try:
            path = write_scenario(self.shown, self.table.seating.house_rules, name, folder)
        except OSError as error:
            raise CallError(f"Cannot write in {folder}: {error.strerror}.") from error
        return {"path": str(path), "in_game": folder.parent == self.hall.rulebook.folder}
