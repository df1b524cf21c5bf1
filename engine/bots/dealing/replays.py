"""Deals again by playing from the start, with new luck and new picks for the others, so as to fit a seat's trail.

It is given the trail and never the match, so neither a deal nor the failure to find one can depend on a secret.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from random import Random

from rulewright.dsl.diagnostics import ContentError
from rulewright.engine.bots.dealing.likely_picks import Likelihoods
from rulewright.engine.bots.dealing.sightings import Trail, is_looking_on, lines_for, own_question, view_of
from rulewright.engine.compiler.program import Program
from rulewright.engine.machine import Machine
from rulewright.engine.match.running import Journal, Moment, advance, answer
from rulewright.engine.stepping import Chance
from rulewright.engine.view.decisions import Candidate, OpenQuestion, questions_of
from rulewright.engine.vm.memory import Status

# The moves that may be tried in looking for a first deal: so many, and more for each sighting.
TRIES, TRIES_PER_SIGHTING = 3000, 10
# Failing this often at one place goes back a move, twice as often two moves, and so on.
PATIENCE = 8
# With less hope than this, only moves that go against what is likely are left.
FAINT = 1e-3
# A fault in the rules may be a runaway loop, which is slow.
COST_OF_A_FAULT = 50


@dataclass(eq=False)
class Fork:
    """A pick or an outcome of chance within a move. The last of a move has no ways, and leads to a `stop`.

    `hope` is the share of the weight beyond it that is not yet known to misfit.
    """

    before: "Fork | None" = None
    weights: list[float] = field(default_factory=list)
    ways: dict[int, "Fork"] = field(default_factory=dict)
    stop: "Stop | None" = None
    hope: float = 1.0

    def follow(self, luck: Random) -> tuple[int, "Fork"]:
        (way,) = luck.choices(range(len(self.weights)), self._hopes())
        return way, self.ways.setdefault(way, Fork(self))

    def lower_hope(self, hope: float) -> None:
        self.hope, fork = hope, self.before
        while fork:
            fork.hope, fork = sum(fork._hopes()) / sum(fork.weights), fork.before

    def _hopes(self) -> list[float]:
        hopes = self.weights.copy()
        for way, fork in self.ways.items():
            hopes[way] *= fork.hope
        return hopes


@dataclass(eq=False)
class Stop:
    """A match between moves that fits so many sightings. `lines` are the first of the next one's."""

    moment: Moment
    fitted: int
    lines: tuple[str, ...] = ()
    has_picked: bool = False
    reached_by: Fork = field(default_factory=Fork)
    onward: Fork = field(default_factory=Fork)


def replayed_deals(program: Program, trail: Trail, seed: int, more_tries: int = 0) -> Iterator[list[Moment]]:
    """Gives whole matches that fit, until `more_tries` are spent after the first. There may be none."""
    replayer = _Replayer(program, trail, Random(seed))
    moments = replayer.find()
    replayer.tries = more_tries
    while moments:
        yield moments
        moments = replayer.find()


class _Replayer:
    def __init__(self, program: Program, trail: Trail, luck: Random) -> None:
        self.trail, self.luck, self.machine = trail, luck, Machine.blank(program)
        self.likelihoods = Likelihoods(trail, self.machine)
        self.tries = TRIES + TRIES_PER_SIGHTING * len(trail.sightings)
        self.start = Stop(Moment(None, trail.opening, Status.HALTED, ()), 0)

    def find(self) -> list[Moment] | None:
        path, furthest, failures = [self.start], 0, count(1)
        while path[-1].fitted < len(self.trail.sightings):
            if self.tries < 0 or not self.start.onward.hope:
                return None
            if stop := self._step(path[-1]):
                path.append(stop)
                if stop.fitted > furthest:
                    furthest, failures = stop.fitted, count(1)
                continue
            while len(path) > 1 and path[-1].onward.hope < FAINT:
                left = path.pop()
                left.reached_by.lower_hope(left.onward.hope)
            failure = next(failures)
            del path[max(1, len(path) - (failure & -failure) // PATIENCE) :]
        return [stop.moment for stop in path[1:]]

    def _step(self, stop: Stop) -> Stop | None:
        """A move that has been made before is not made again."""
        fork, ways = stop.onward, list[int]()
        while fork.weights:
            way, fork = fork.follow(self.luck)
            ways.append(way)
        if fork.stop:
            return fork.stop
        again = iter(ways)

        def take(weights: list[float]) -> int:
            nonlocal fork
            if (way := next(again, None)) is None:
                fork.weights = weights
                way, fork = fork.follow(self.luck)
            return way

        def fate(chance: Chance) -> int:
            return take(self.likelihoods.of_chance(chance, stop.fitted))

        self.tries -= 1
        self.machine.restore(stop.moment.snapshot)
        journal, move, has_picked, reached = Journal(is_strict=True), None, stop.has_picked, None
        try:
            if picks := self._picks(stop):
                asked, pick = picks[take(self.likelihoods.of_picks(picks, stop.fitted))]
                move = asked.address, pick.address
                has_picked |= asked.seat == self.trail.seat
                answer(self.machine, move, journal)
            if picks or stop is self.start:
                status = advance(self.machine, journal, fate)
                moment = Moment(move, self.machine.snapshot(), status, journal.log)
                reached = self._fit(stop, moment, has_picked)
        except ContentError:
            self.tries -= COST_OF_A_FAULT
        if reached:
            fork.stop, reached.reached_by = reached, fork
        else:
            fork.lower_hope(0.0)
        return reached

    def _picks(self, stop: Stop) -> list[tuple[OpenQuestion, Candidate]]:
        if stop.moment.status != Status.CHOICE:
            return []
        own, made = (
            own_question(self.machine, Status.CHOICE, self.trail.seat),
            self.trail.sightings[stop.fitted - 1].pick,
        )
        if own and made is not None:
            return [(own, own.candidates[made])]
        others = [q for q in questions_of(self.machine) if not q.closed and q.seat != self.trail.seat]
        # The order in which secret answers are given leaves no trace.
        others = others[:1] if others and others[0].question.secret else others
        return [(asked, pick) for asked in others for pick in asked.candidates]

    def _fit(self, stop: Stop, moment: Moment, has_picked: bool) -> Stop | None:
        seat, sightings, fitted = self.trail.seat, self.trail.sightings, stop.fitted
        due, lines = sightings[fitted], stop.lines + lines_for(seat, moment.log)
        if due.lines[: len(lines)] != lines:
            return None
        is_partway = is_looking_on(self.machine, moment.status, seat)
        if is_partway and fitted + 1 < len(sightings):
            return Stop(moment, fitted, lines, has_picked)
        view = view_of(self.machine, moment.status, seat)
        if lines == due.lines and view == due.view:
            return Stop(moment, fitted + 1)
        is_unnoticed = fitted and not lines and not has_picked and view == sightings[fitted - 1].view
        return Stop(moment, fitted, lines, has_picked) if is_partway or is_unnoticed else None
