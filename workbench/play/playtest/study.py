"""Joins a saved match to its diary, and to what the learned bot makes of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rulewright.dsl import CallError, ContentError
from rulewright.engine import Match, RecordError, Simulation, load_match
from rulewright.engine.bots.learned.bot import LearnedBot
from rulewright.engine.bots.learned.keeping import BotFinder
from rulewright.engine.inspection.retracing import Position, retrace
from rulewright.engine.match.saves import read_record
from rulewright.engine.simulation.counts import ActionUse
from rulewright.engine.simulation.courses import Calibration, calibration_of
from rulewright.workbench.play.playtest.diary import HOST, Entries, Note, Place, Places, read_diary
from rulewright.workbench.play.playtest.order import Playtest
from rulewright.workbench.play.playtest.rounds import rounds_of
from rulewright.workbench.play.seating import PERSON, STAND_IN, USUAL_BOT
from rulewright.workbench.play.things import everyone

BOTS_GAMES = 100


@dataclass(frozen=True)
class BotsView:
    """`is_current` is false for a bot from before the rules or options changed. `fault` is what stopped its games."""

    learned: LearnedBot | None = None
    is_current: bool = False
    calibration: Calibration | None = None
    uses: Sequence[ActionUse] = ()
    fault: str = ""


@dataclass(frozen=True)
class Study:
    """`rounds` goes with `positions`. `seconds` are by depth, and `seconds_elsewhere` were spent on other lines."""

    playtest: Playtest
    match: Match
    names: Sequence[str]
    positions: Sequence[Position]
    places: Sequence[Place]
    rounds: Sequence[str]
    entries: Entries
    seconds: Mapping[int, float]
    seconds_elsewhere: float
    bots: BotsView

    def is_person(self, seat: int) -> bool:
        return self.playtest.controllers[seat - 1] == PERSON

    def name_of(self, seat: int) -> str:
        return (
            self.names[seat - 1]
            if 0 < seat <= len(self.names)
            else "The host"
            if seat == HOST
            else "A spectator"
        )

    def when(self, depth: int) -> str:
        return self.rounds[depth] if depth < len(self.rounds) else "At the end"

    def link(self, depth: int, seat: int, line: int = 0) -> str:
        return f"{self.playtest.address}/position?at={depth}&seat={max(seat, 0)}&line={line}"

    def lines_with(self, notes: Sequence[Note]) -> dict[Place, int]:
        """The number of a line of play for each note's place, with 0 for the one that was played to the end."""
        found = dict.fromkeys(self.places, 0)
        for line in self.playtest.lines:
            if any(note.place not in found for note in notes):
                with suppress(RecordError, CallError):
                    found = dict.fromkeys(Places().along(read_record(line.path).steps), line.number) | found
        return found


def study_of(playtest: Playtest) -> Study:
    match, entries = load_match(playtest.save), read_diary(playtest.diary)
    places = Places().along(match.steps)
    bots = _bots_view(match, playtest.folder) if playtest.is_over else BotsView()
    positions = retrace(match, len(places) - 1, bots.learned)
    seconds, elsewhere, on_the_line = defaultdict[int, float](float), 0.0, set(places[:-1])
    for wait in entries.waits:
        if wait.place in on_the_line:
            seconds[wait.place.depth] += wait.seconds
        else:
            elsewhere += wait.seconds
    names = [
        f"{typed} ({seat.label})" if typed else seat.label if who == PERSON else f"{seat.label} ({who} bot)"
        for seat, typed, who in zip(
            everyone(match.view()), playtest.typed_names, playtest.controllers, strict=True
        )
    ]
    return Study(
        playtest,
        match,
        names,
        positions,
        places,
        rounds_of(positions),
        entries,
        dict(seconds),
        elsewhere,
        bots,
    )


def _bots_view(match: Match, folder: Path) -> BotsView:
    """It never trains one."""
    game, options, learned, ready = match.game, match.settings, None, None
    try:
        finder = BotFinder(game.program, folder)
        if learned := (ready := finder.ready(options)) or finder.nearest(options):
            game.use_bot(learned, options)
        games = Simulation(game, match.players, USUAL_BOT if learned else STAND_IN, 0, options, counting=True)
        calibration, counts = calibration_of(games) if learned else None, games.play(0, BOTS_GAMES).counts
    except (ContentError, CallError) as error:
        return BotsView(learned, bool(ready), fault=str(error))
    return BotsView(learned, bool(ready), calibration, counts.action_uses() if counts else ())
