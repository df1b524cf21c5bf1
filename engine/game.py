"""A game that is ready to play, and one playing of it. Each names the other, so they stand together."""

import secrets
from collections.abc import Collection, Hashable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from operator import index
from pathlib import Path
from threading import Event

from rulewright.dsl.diagnostics import CallError, suggest
from rulewright.dsl.loading import check_game
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Routine
from rulewright.dsl.model.types import LARGEST_NUMBER, NUMBER, YES_NO, Type, includes_kind, spoken
from rulewright.dsl.phrases import spaced
from rulewright.dsl.reading.files import read_game_files
from rulewright.dsl.reading.settings import for_any_deck, with_defaults
from rulewright.engine.bots.dealing.redealing import redeal, unswappable_secret
from rulewright.engine.bots.dealing.sightings import Trail, trail_of
from rulewright.engine.bots.learned.bot import RUNS, LearnedBot, Trainer, train
from rulewright.engine.bots.learned.keeping import BotFinder
from rulewright.engine.bots.learned.seated import SeatedBot
from rulewright.engine.bots.names import bot_named, for_seat, suggestion
from rulewright.engine.compiler.program import REWRITES, Rewrite, compile_game
from rulewright.engine.machine import Machine
from rulewright.engine.match.carrying.carry import carry, changes_between, places_of_added
from rulewright.engine.match.causes import cause_of_effect, causes_of_number
from rulewright.engine.match.opening import Opening, laid_out, opening_of
from rulewright.engine.match.opening import Settings as Settings
from rulewright.engine.match.progress import IllegalChoice, Progress
from rulewright.engine.match.rounds import phases_begun, round_of
from rulewright.engine.match.saves import Record, RecordError, Revision, write_record
from rulewright.engine.positions import position_key
from rulewright.engine.stepping import Step
from rulewright.engine.view.boards import board_view
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.view.explanations import Explanation, explain
from rulewright.engine.view.lasting import ended_effects
from rulewright.engine.view.log import LogEntry, TraceLine
from rulewright.engine.view.options import Option
from rulewright.engine.view.standings import Standings, standings, summary
from rulewright.engine.view.views import Observer, View, phases_of
from rulewright.engine.view.wording import ALL_SEEING, SPECTATOR, Wording, viewer_of
from rulewright.engine.vm.chance import seed_match
from rulewright.engine.vm.memory import TICKET, Head

SEEDS = range(2**63)
MOST_OPENINGS = 32


def load_game(folder: str | Path, house_rules: Iterable[str | Path] = ()) -> "Game":
    """Raises a ContentError that holds every fault in the files."""
    return Game(check_game(read_game_files(Path(folder), house_rules)), folder=Path(folder))


class Game:
    def __init__(
        self, checked: CheckedGame, rewrites: Sequence[Rewrite] = REWRITES, *, folder: Path | None = None
    ) -> None:
        """`folder` is where its bot file may be."""
        self.folder = folder
        self._learned: dict[str, SeatedBot] = {}
        self.checked, self.program = checked, compile_game(checked, rewrites)
        self.name = checked.manifest.name
        self.player_counts = checked.manifest.player_counts
        self._openings: dict[Hashable, Opening] = {}

    def start(
        self,
        players: int | None = None,
        seed: int | None = None,
        options: Settings | None = None,
        *,
        trace: bool = False,
    ) -> "Match":
        """A match at its first decision. By default it has the most players allowed, and a secret seed."""
        seed = secrets.randbits(63) if seed is None else check_seed(seed)
        match = Match(self, self._opening(players, options), seed, trace)
        match.begin()
        return match

    def prepare(
        self,
        players: int | None,
        seed: int,
        options: Settings | None,
        *,
        trace: bool = False,
        muted: Collection[Card] = (),
    ) -> "Match":
        """A strict match in which no rule has run yet. The effects of `muted` cards never become active."""
        seed = check_seed(seed)
        opening = (
            opening_of(self.program, players, options, muted) if muted else self._opening(players, options)
        )
        match = Match(self, opening, seed, trace)
        match.make_strict()
        return match

    def learned(self, options: Settings | None = None, *, trainer: Trainer | None = None) -> LearnedBot:
        """The bot that plays as `learned` under these options. If there is none yet, this trains one."""
        if self._key(options) not in self._learned:
            self.use_bot(BotFinder(self.program, self.folder).find_or_train(options, trainer), options)
        return self._learned[self._key(options)].bot

    def train(
        self,
        options: Settings | None = None,
        *,
        decisions: int | None = None,
        seed: int = 0,
        runs: int = RUNS,
        start: LearnedBot | None = None,
        trainer: Trainer | None = None,
    ) -> LearnedBot:
        """A new bot, which is neither cached nor used until it is given to `use_bot`."""
        if runs < 1 or (decisions is not None and decisions < 1):
            raise CallError("Training takes at least one run, of at least one decision.")
        return train(
            self.program,
            options,
            decisions=decisions,
            seed=check_seed(seed),
            runs=runs,
            start=start,
            trainer=trainer,
        )

    def use_bot(self, bot: LearnedBot, options: Settings | None = None) -> None:
        """Has this one play as `learned` under these options, whatever rules it was trained on."""
        self._learned[self._key(options)] = SeatedBot(self.program, bot)

    def seated(self, options: Settings | None) -> SeatedBot:
        self.learned(options)
        return self._learned[self._key(options)]

    def _key(self, options: Settings | None) -> str:
        return repr(with_defaults(self.checked.manifest, for_any_deck(self.checked.manifest, options)))

    def _opening(self, players: int | None, options: Settings | None) -> Opening:
        # As text, since True equals 1, and a value that is not allowed may have no hash.
        key = (players, repr(dict(options))) if options else players
        if (opening := self._openings.get(key)) is None:
            if len(self._openings) >= MOST_OPENINGS:
                self._openings.clear()
            opening = self._openings[key] = opening_of(self.program, players, options)
        return opening

    def laid_out(self, players: int | None, options: Settings | None) -> Machine:
        return laid_out(self.program, players, options)


class Match(Progress):
    """Made by `Game.start`. Seats count from 1, and a seat of None is a spectator.

    If the rules fail after a choice, that raises a ContentError and leaves the match as it was.
    """

    def __init__(self, game: Game, opening: Opening, seed: int, tracing: bool) -> None:
        machine = Machine.restored(game.program, opening.snapshot)
        seed_match(machine.words, seed)
        super().__init__(machine, tracing)
        self.game, self._opening = game, opening.snapshot
        self.seed, self.settings = seed, opening.settings.copy()
        # Any referees sit after the players.
        self.players, self.seats = opening.players, opening.seats
        # Each version of the rules that the match has been played under, or none if it cannot be saved.
        self.revisions = [Revision(0, game.checked.files)]
        # The match as it stood when these rules took it over, if it began under others.
        self.earlier: Match | None = None
        # What that edit did to the cards, in words.
        self.changes = ""

    @property
    def before_edits(self) -> "Match":
        return self.earlier.before_edits if self.earlier else self

    def take_over(self, earlier: "Match") -> None:
        """No rule has run here yet. It takes the other's position, past and luck, or raises a RecordError."""
        if earlier.seats != self.seats:
            raise RecordError("The edited game has a different number of referees.")
        self.earlier = earlier = earlier.clone()
        self.seed = earlier.seed
        seed_match(self.machine.words, self.seed)
        status, files = carry(earlier.machine, self.machine), self.game.checked.files
        old = earlier.game.checked
        cards = changes_between(old, self.game.checked), places_of_added(old, self.machine)
        cause_of = partial(cause_of_effect, earlier.history, earlier.seed)

        def changes_for(seat: int | None) -> str:
            ended = ended_effects(Wording(earlier.machine, viewer_of(seat)), self.machine, cause_of)
            return " ".join(filter(None, (*cards, ended)))

        self.changes = changes_for(None)
        lines: dict[int, str | None] = {
            seat: f"The game is edited. {changes_for(seat)}".strip() for seat in range(1, self.seats + 1)
        }
        told = (
            []
            if files.read_as(old.files)
            else [LogEntry(f"The game is edited. {self.changes}".strip(), lines)]
        )
        ticket = TICKET + earlier.machine[Head.TICKETS]
        self.history = earlier.history.continued(self.machine, status, told, ticket)
        self.history.is_traced = self.tracing
        self.revisions = [*earlier.revisions, Revision(len(earlier.steps), files, keeps_position=True)]
        self._arrive(status)

    def undo(self, count: int = 1) -> None:
        """Going back past an edit to the game goes back to the rules as they were."""
        if self.earlier and (further := count - len(self.history.moves)) > 0:
            earlier = self.earlier.clone()
            earlier.undo(further)
            vars(self).update(vars(earlier))
        else:
            super().undo(count)

    def suggest(self, bot: str = "guided", seat: int | None = None) -> Option:
        """What the bot would pick for the seat. It is the same each time that it is asked."""
        if (asked := self.question(seat)) is None:
            raise IllegalChoice(
                "Nobody is asked anything now." if seat is None else f"Seat {seat} is not asked anything now."
            )
        return self.options(asked.seat)[asked.addresses.index(self.bots_pick(bot, asked))]

    def bots_pick(self, bot: str, asked: OpenQuestion, cancelled: Event | None = None) -> int:
        """The address of the option that `suggest` gives."""
        named = bot_named(for_seat(bot, is_referee=asked.seat > self.players))
        learned = self.game.seated(self.settings) if named.uses_learned else None
        trail = self.trail(asked.seat) if named.effort and len(asked.candidates) > 1 else None
        return suggestion(named, asked, self.seed, learned, trail, cancelled)

    def trail(self, seat: int) -> Trail | None:
        """All that the seat has seen, if a new deal of this game needs that and the match has it."""
        program = self.game.program
        moments = self.history.moments() if unswappable_secret(program) else None
        return trail_of(Machine.blank(program), self._opening, moments, seat) if moments else None

    def has_secrets(self, seat: int) -> bool:
        """Whether the seat knows anything that a spectator does not. If so, skipping its forced choice can tell."""
        own, public = Wording(self.machine, self._viewer(seat)), Wording(self.machine, SPECTATOR)
        layout = self.machine.layout
        return any(
            (own.knows(piece.value) and not public.knows(piece.value))
            or any(f.seen_by == "owner" and own.sees(f, piece.value) for f in piece.kind.fields.values())
            for piece in (*layout.players, *layout.components)
        )

    # Looking

    def view(self, seat: int | None = None, *, brief: bool = False) -> View:
        """A `brief` one is quicker, as it only names what lies in piles and in zones that the table leaves out."""
        wording = Wording(self.machine, self._viewer(seat))
        asked = self.question(seat) if brief and seat else None
        offered = {t for option in asked.candidates for t in option.known_things(wording)} if asked else set()
        observer = Observer(wording, offered if brief else None)
        table, seats = self.machine.layout.game_piece, observer.seats()
        manifest = self.game.checked.manifest
        boards = (b for name, b in manifest.boards.items() if b.is_grid or name not in manifest.table.hide)
        return View(
            seat,
            phases_of(self.machine),
            None if "start_player" in manifest.table.hide else observer.start_player(),
            observer.fields(table),
            observer.zones(table),
            tuple(board_view(board, observer.wording) for board in boards),
            seats[: self.players],
            seats[self.players :],
            tuple(asked.seat for asked in self._questions()),
            None if seat is None else self.decision(seat),
            self.log(seat),
            self.outcome,
        )

    def standings(self, seat: int | None = None) -> Standings:
        """How near each side is to a win, each player's key numbers, and the lasting effects."""
        wording = Wording(self.machine, self._viewer(seat))
        return standings(wording, partial(cause_of_effect, self.history, self.seed))

    def summary(self, seat: int | None = None) -> list[str]:
        """The game's own account of its rules."""
        return summary(Wording(self.machine, self._viewer(seat)))

    def round_in_words(self) -> str:
        """Such as `round 3`. In a game with no phase of that name, it is the outermost one, as in `turn 12`."""
        if not (now := round_of(self.machine, phases_begun(self.history)[-1])):
            return ""
        name = spaced(now.phase.name)
        return f"{name} {now.number}" if now.number > 1 or name in ("round", "turn") else name

    def log(self, seat: int | None = None) -> tuple[str, ...]:
        return self.history.log(seat)

    def whole_log(self) -> tuple[str, ...]:
        """All that any seat was told, for reading once the match is over."""
        return tuple(line for entry in self.history.journal().log for line in entry.in_full())

    @property
    def trace(self) -> list[TraceLine]:
        """All that happened, secrets included, if the match was started with `trace=True`."""
        return self.history.journal().trace.copy() if self.tracing else []

    @property
    def steps(self) -> list[Step]:
        """Every choice and outcome of chance so far, secrets included."""
        return self.history.journal().steps.copy()

    def explain(self, value: str, *arguments: str | int, seat: int | None = None) -> Explanation:
        """Takes a value apart, as the seat knows it. Name players and components by their ids in the view."""
        values = self.game.checked.values
        if value not in values:
            raise CallError(f"There is no value called `{value}`. {suggest(value, values)}".strip())
        parameters, wording = values[value].parameters, Wording(self.machine, self._viewer(seat))
        if len(arguments) != len(parameters):
            raise CallError(f"`{value}` takes: {', '.join(p.name for p in parameters) or 'nothing'}.")
        words = [
            self._word(given, wanted.type, wording)
            for given, wanted in zip(arguments, parameters, strict=True)
        ]
        return explain(
            self.machine, values[value], words, wording.viewer, partial(causes_of_number, self.history)
        )

    def true_id(self, shown: str, seat: int | None = None) -> str:
        """What saves, steps and edits call the thing that has this id in the seat's view. Only a copy's can differ."""
        wording, design = Wording(self.machine, self._viewer(seat)), shown.partition("#")[0]
        pieces = self.machine.layout.pieces.values()
        copies = (piece for piece in pieces if (card := wording.card_of(piece.value)) and card.id == design)
        return next((piece.name for piece in copies if wording.id_of(piece.value) == shown), shown)

    def broken_invariants(self) -> list[Routine]:
        wording = Wording(self.machine, ALL_SEEING)
        return [rule for rule in self.game.checked.invariants.values() if not wording.evaluate(rule, ())]

    def position(self) -> bytes:
        """Equal for two matches of one game that stand alike, whatever their seeds and pasts."""
        return position_key(self.machine)

    # Copying and saving

    def clone(self) -> "Match":
        other = copy(self)
        other.machine, other.history, other._offers = (
            self.machine.copy(),
            self.history.copy(),
            self._offers.copy(),
        )
        return other

    def redealt(self, seat: int, seed: int) -> "Match":
        """A match that the seat cannot tell from this one. It has no past to undo or save."""
        self._viewer(seat)
        other = copy(self)
        other.machine, replayed = redeal(self.machine, seat, seed, self.trail(seat))
        other.history = self.history.cut_off(other.machine, self.status, seat, replayed)
        other.revisions, other._offers, other.earlier = [], {}, None
        return other

    def save(self, path: str | Path) -> None:
        """Writes the match with its game's source. It replaces an earlier save, but no other file."""
        write_record(self.record(), Path(path))

    def record(self) -> Record:
        if not self.revisions or any(move.start and not move.edit for move in self.history.moves):
            raise CallError("This match was not played from the start, so it cannot be saved.")
        steps = self.steps
        revisions = [replace(r, from_step=min(r.from_step, len(steps))) for r in self.revisions]
        return Record(self.seed, self.players, self.before_edits.settings, revisions, steps)

    def _viewer(self, seat: int | None) -> int:
        if seat is not None and not 1 <= seat <= self.seats:
            raise CallError(f"There is no seat {seat}. Seats go from 1 to {self.seats}.")
        return viewer_of(seat)

    def _word(self, given: str | int, wanted: Type, wording: Wording) -> int:
        layout = self.machine.layout
        if wanted == NUMBER and isinstance(given, int) and abs(given) <= LARGEST_NUMBER:
            return given
        pieces = self.machine.existing(layout.pieces.values())
        words = [p.value for p in pieces if includes_kind(wanted, p.kind.name) and wording.knows(p.value)]
        words += [layout.words[word] for word in getattr(wanted, "members", ())] + [0, 1] * (wanted == YES_NO)
        for word in words:
            if wording.id_of(word, wanted) == given:
                return word
        raise CallError(f"`{given}` is not {spoken(wanted)} that this seat knows.")


def check_seed(seed: int) -> int:
    if not 0 <= seed < SEEDS.stop:
        raise CallError(f"A seed is a whole number from 0 to {SEEDS.stop - 1}.")
    return index(seed)
