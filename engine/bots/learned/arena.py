"""A game as the learner meets it: what it looks at, how matches start, and what each ending is worth."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from rulewright.dsl.model.manifest import Setting
from rulewright.engine.bots.learned.features import Features, features_of
from rulewright.engine.bots.learned.networks import Lessons, Player, networks_of
from rulewright.engine.bots.learned.plan import Plan
from rulewright.engine.bots.learned.spaces import NO_NETWORK, Ended, Reals
from rulewright.engine.bots.learned.weights import untrained
from rulewright.engine.compiler.program import Program
from rulewright.engine.match.opening import Settings, laid_out
from rulewright.engine.vm.memory import BOT, Bot, Bound, Head, IntArray, at

# Training stops a game that goes on for this many decisions, and counts it as a loss for all.
LONGEST_GAME = 20_000
PROBE_DECISIONS = 4000
# The interpreter's steps that a game's own values may take at a decision. The costliest are left out until they fit.
VALUE_STEPS = 600
# Where a tile can go is most of such a game, and there are many places to weigh.
VALUE_STEPS_WITH_TILES = 30_000
DRAW = 0.5


@dataclass(frozen=True)
class Probe:
    """What a few random games show."""

    left_out: tuple[str, ...]
    # Of the payoffs, so that they can be learnt on the scale of a win.
    payoff_unit: float
    decisions_a_game: float
    # An estimate from counts alone, so that it is the same on every machine.
    microseconds_a_decision: float


class Arena:
    def __init__(
        self, program: Program, options: Settings | None, left_out: Collection[str], payoff_unit: float
    ) -> None:
        self.program, self.payoff_unit = program, payoff_unit
        self.player_counts = program.game.manifest.player_counts
        self.options: dict[str, Setting] = dict(options or {})
        self.features: Features = features_of(laid_out(program, None, options), left_out)
        self.has_payoff, self.has_progress = (
            bool(self.features.plan[p]) for p in (Plan.PAYOFF, Plan.PROGRESS)
        )
        self.longest = min(LONGEST_GAME, program.game.manifest.limits.decisions)
        self.seats = len(program.layout.players)
        self._is_unfinished = np.array([True, *(unfinished for _, unfinished in program.endings)])

    def starts(self, counts: Sequence[int], bots: Sequence[Bot] = ()) -> IntArray:
        """A start for each number of players. A referee wins nothing, so has nothing to learn, and is guided."""
        rows = []
        for count in counts:
            machine = laid_out(self.program, count, self.options)
            for seat, player in enumerate(machine.seats):
                machine[at(player.value) + BOT] = (
                    Bot.GUIDED if seat >= count else bots[seat] if bots else Bot.NONE
                )
            machine[Head.DECISION_LIMIT] = self.longest
            machine.jump_to(self.program.play)
            rows.append(machine.state[: machine.bound(Bound.QUESTIONS)])
        return np.array(rows)

    def seating(self, *networks: int) -> IntArray:
        """With one network, it has every seat that no other bot has."""
        given = networks * self.seats if len(networks) == 1 else networks
        return np.array([*given, *[NO_NETWORK] * (self.seats - len(given))], np.int64)

    def unfinished(self, ended: IntArray) -> IntArray:
        flags: IntArray = self._is_unfinished[ended[:, Ended.ENDING]]
        return flags

    def results(self, ended: IntArray) -> Reals:
        """For each game and seat: its payoff if the game has one, and otherwise 1 for a win."""
        if self.has_payoff:
            return ended[:, Ended.SEATS :: 2] / self.payoff_unit
        winners = ended[:, Ended.WINNERS, None]
        has_rivals = (ended[:, Ended.PLAYERS, None] > 1) & (not self.features.survey.is_cooperative)
        is_drawn = (winners == 0) & ~self.unfinished(ended)[:, None] & has_rivals
        return np.where(is_drawn, DRAW, winners >> np.arange(self.seats) & 1)


def probe(
    program: Program,
    options: Settings | None,
    left_out: Collection[str] = (),
    payoff_unit: float | None = None,
) -> Probe:
    """A bot that goes on from another keeps what that left out, and its unit."""
    arena = Arena(program, options, left_out, 1.0)
    features, player = arena.features, Player(arena.features, networks_of(arena.features, [untrained(0)]))
    lessons = Lessons.room_for(features, PROBE_DECISIONS * 2, PROBE_DECISIONS)
    ended = player.play_games(
        arena.starts(arena.player_counts), arena.seating(0), 0, PROBE_DECISIONS, lessons
    )
    decisions = max(1, ended[-1, Ended.LESSONS_END])
    costs = player.value_steps / decisions
    cheapest = np.argsort(costs, kind="stable")
    allowed = VALUE_STEPS_WITH_TILES if program.game.manifest.edges else VALUE_STEPS
    budget = allowed * (2 if payoff_unit else 1)
    too_costly = [features.steps[step] for step in cheapest[costs[cheapest].cumsum() > budget]]
    payoffs = ended[:, Ended.SEATS :: 2][np.arange(arena.seats) < ended[:, Ended.PLAYERS, None]]
    cost = 1.8 + 0.025 * ended[-1, Ended.SEEN_END] / decisions + 0.005 * min(allowed, costs.sum())
    return Probe(
        tuple(sorted([*left_out, *too_costly])),
        payoff_unit or max(1.0, round(2 * float(payoffs.std()), 2)),
        int(decisions) / len(ended),
        float(cost),
    )
