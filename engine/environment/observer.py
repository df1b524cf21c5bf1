"""Gives what seats know as groups of tokens, and names those tokens."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from rulewright.dsl.diagnostics import CallError
from rulewright.engine.bots.learned.encodings import one_of
from rulewright.engine.bots.learned.features import features_of
from rulewright.engine.bots.learned.plan import CHOICE_WIDTH, MOST_TOKENS, NODE_WIDTH, Choice, Node, Plan
from rulewright.engine.bots.learned.slots import NamedSlot
from rulewright.engine.bots.learned.spaces import ANSWERS
from rulewright.engine.environment.cells import CELLS, MOST_SKIPPED, Cell, End, Order, Trouble
from rulewright.engine.faults import fault_error
from rulewright.engine.game import Game, Match
from rulewright.engine.machine import Machine
from rulewright.engine.simulation.running import SimulationFault
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.view.views import phases_of
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm.memory import QUESTION_WIDTH, Ask, Bound, IntArray, Status
from rulewright.engine.vm.questions import DONE

# In the order of `ChoiceToken`, for a question that is put to no seat and an option that tells nothing.
OWN_TOKENS = ("not asked", "hidden option")
ERASED = -1
NOTHING = np.zeros(0, np.int64)
NO_REWARDS = np.zeros((0, 0), np.int64)


@dataclass(frozen=True)
class Groups:
    """Group `g` is `tokens[starts[g] : starts[g + 1]]`."""

    tokens: IntArray
    starts: IntArray

    def without_erased(self) -> "Groups":
        erased = np.flatnonzero(self.tokens == ERASED)
        return Groups(np.delete(self.tokens, erased), self.starts - np.searchsorted(erased, self.starts))


class Observer:
    """It serves one thread."""

    def __init__(self, game: Game) -> None:
        self._program, self._scratch = game.program, game.laid_out(None, None)
        features = features_of(self._scratch)
        self._own_token = int(features.plan[Plan.TOKENS])
        self.survey = features.survey
        self.slots = [*features.slots, NamedSlot("choice", self._own_token, one_of(*OWN_TOKENS))]
        self.token_count = self._own_token + len(OWN_TOKENS)
        self._plan, self._no_site = _with_blank_site(features.plan)
        self._desk = np.zeros(ANSWERS + 2 * features.plan[Plan.STEPS], np.int64)
        self._seen = np.zeros(features.most_words, np.int64)
        self._tokens, self._starts = np.zeros((2, 2 * features.most_words), np.int64)
        places = game.program.layout.places.values()
        self._private_zones = np.array([p.address for p in places if p.zone.seen_by == "owner"], np.int64)
        unfinished = [True, *(is_so for _, is_so in game.program.endings)]
        self._ends = np.where(unfinished, End.TRUNCATED, End.TERMINATED).astype(np.int64)

    @cached_property
    def token_names(self) -> tuple[str, ...]:
        return ("nothing", *(f"{slot.name}={value}" for slot in self.slots for value in slot.encoding.tokens))

    def observe(self, match: Match, seat: int) -> Groups:
        """All but the options, whether or not the seat is asked anything."""
        if asked := match.question(seat):
            return self._look(match.machine, asked.address, match.seed)
        machine, question = self._scratch, self._scratch.bound(Bound.QUESTIONS)
        machine.restore(match.machine.snapshot())
        machine.state[question : question + QUESTION_WIDTH] = 0
        machine[question + Ask.SITE] = self._no_site
        machine[question + Ask.SEAT] = machine.seats[seat - 1].value
        groups = self._look(machine, question, match.seed)
        # A phase that a reaction opens just to ask another seat would give it away.
        known = phases_of(match.machine)
        for place, token in enumerate(groups.tokens[: groups.starts[1]].tolist()):
            if token in self._phases and self._phases[token] not in known:
                groups.tokens[place] = ERASED
        return groups.without_erased()

    @cached_property
    def _phases(self) -> dict[int, str]:
        slot = next(slot for slot in self.slots if slot.name == "phase")
        return dict(enumerate(slot.encoding.tokens, slot.first_token))

    def _look(self, machine: Machine, question: int, seed: int) -> Groups:
        table = np.zeros((CELLS, 1), np.int64)
        table[Cell.ORDER], table[Cell.QUESTION], table[Cell.SEED] = Order.LOOK, question, seed
        self.take_turns(machine.state[None], table)
        return self.first_groups(table[Cell.GROUPS_END, 0] - table[Cell.OPTIONS, 0])

    def take_turns(
        self,
        states: IntArray,
        table: IntArray,
        rewards: IntArray = NO_REWARDS,
        opening: IntArray = NOTHING,
        stride: int = 0,
    ) -> None:
        from rulewright.engine.environment.turns import take_turns  # Importing it compiles it.

        program, done = self._program, 0
        code, fixed, limit = program.code, program.fixed, program.game.manifest.limits.decisions
        while True:
            space = self._desk, self._seen, self._tokens, self._starts
            rules = opening, self._ends, self._private_zones
            done = take_turns(
                code, fixed, self._plan, *space, *rules, states, table, rewards, done, stride, limit
            )
            if done == len(states):
                return
            if (trouble := table[Cell.TROUBLE, done]) != Trouble.NO_ROOM:
                raise _error(Machine(program, states[done]), trouble, int(table[Cell.SEED, done]))
            self._tokens, self._starts = np.tile(self._tokens, 2), np.tile(self._starts, 2)

    def first_groups(self, count: int) -> Groups:
        """A copy of so many of the groups that `take_turns` last wrote."""
        return Groups(self._tokens[: self._starts[count]].copy(), self._starts[: count + 1].copy())

    def hide_options(self, asked: OpenQuestion, groups_end: int) -> list[int]:
        """Rewrites the options' groups as the seat is offered them, and gives each one's index in the rules' order.

        That order could tell which hidden component is which, and an action could tell which card it is on.
        """
        candidates, wording = asked.candidates, Wording(asked.machine, viewer_of(asked.seat))
        in_order = sorted((c.address for c in candidates), key=lambda option: (option == DONE, option))
        starts = self._starts[groups_end - len(candidates) : groups_end + 1]
        index_of = {option: index for index, option in enumerate(in_order)}
        indexes, spans = [index_of[c.address] for c in candidates], list(pairwise(starts.tolist()))
        groups = [self._tokens[slice(*spans[index])] for index in indexes]
        for candidate, group in zip(candidates, groups, strict=True):
            if candidate.card and not wording.knows(candidate.card):
                group[0], group[1:] = self._own_token + 1, ERASED
        self._tokens[starts[0] : starts[-1]] = np.concatenate(groups)
        starts[1:] = starts[0] + np.cumsum([len(group) for group in groups])
        return indexes


def _with_blank_site(plan: IntArray) -> tuple[IntArray, int]:
    """The plan with one more site, which reads nothing that the rules have in hand; and that site's number."""
    site = (len(plan) - plan[Plan.SITES]) // CHOICE_WIDTH + 1
    choice = plan[Plan.SITES] + site * CHOICE_WIDTH
    node = choice + CHOICE_WIDTH
    longer = np.pad(plan, (0, node + NODE_WIDTH - len(plan)))
    longer[choice + Choice.SLOT], longer[choice + Choice.CONTEXT] = plan[Plan.TOKENS], node
    longer[node + Node.END] = node + NODE_WIDTH
    return longer, int(site)


def _error(machine: Machine, trouble: int, seed: int) -> Exception:
    if trouble == Trouble.NO_DECISIONS:
        return CallError(f"{MOST_SKIPPED:,} matches in a row ended before anyone was asked anything.")
    if trouble == Trouble.TOO_MUCH_TO_SEE:
        return CallError(
            f"An observation of the match with seed {seed} reaches the limit of {MOST_TOKENS:,} tokens. "
            "If a choice has very many options, split it into smaller choices."
        )
    fault = SimulationFault(fault_error(machine, Status(trouble), f" The match has seed {seed}.").diagnostics)
    fault.seed = seed
    return fault
