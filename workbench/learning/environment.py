"""A match behind PettingZoo's turn-by-turn (AEC) interface."""

from itertools import chain
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from rulewright.dsl.model.types import LARGEST_NUMBER
from rulewright.engine import CallError, ContentError, Game, IllegalChoice, Match
from rulewright.engine.environment.columns import Columns
from rulewright.engine.game import SEEDS, Settings
from rulewright.workbench.learning.actions import Menu, Spelling, Vocabulary

Observation = dict[str, NDArray[Any]]


class Environment(AECEnv[str, Any, Any]):
    """Each seat is an agent, referees included. At a simultaneous choice they answer in seat order, unseen."""

    match: Match
    _menu: Menu

    def __init__(
        self,
        game: Game,
        players: int | None = None,
        options: Settings | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if render_mode not in (None, "ansi"):
            raise CallError(f"The only render mode is `ansi`, not `{render_mode}`.")
        self.metadata = {"name": game.name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.game, self.render_mode, self._players, self._settings = game, render_mode, players, options
        laid_out = game.prepare(players, 0, options)
        self._seats = {f"seat_{seat}": seat for seat in range(1, laid_out.seats + 1)}
        self.possible_agents = list(self._seats)
        self._vocabulary = Vocabulary(game)
        self.action_names = self._vocabulary.words
        self._columns = Columns(game, laid_out.players)
        spelling = (f"{role}={word}" for role in ("taken", "picked") for word in self.action_names)
        self.observation_names = (*self._columns.names, *spelling)
        # Each agent has its own spaces, since each space has its own random state.
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}
        self._seeds = Random()

    def _new_observation_space(self) -> spaces.Dict:
        row = spaces.Box(-LARGEST_NUMBER, LARGEST_NUMBER, (len(self.observation_names),), np.float32)
        return spaces.Dict(observation=row, action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8))

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed also fixes the later matches that are given none. `options` is PettingZoo's, and is not used."""
        if seed is None:
            seed = self._seeds.randrange(SEEDS.stop)
        else:
            self._seeds.seed(seed := int(seed))
        match = self.game.start(self._players, seed, self._settings)
        # Otherwise a faulty line would fail only `render`, and long after the step that wrote it.
        match.make_strict()
        self.match = match
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._picks: list[Spelling] = []
        self._decisions = 0
        self._move_on()

    def observe(self, agent: str) -> Observation:
        row = np.zeros(len(self.observation_names), np.float32)
        mask = np.zeros(len(self.action_names), np.int8)
        self._columns.fill(row, self.match, self._seats[agent])
        if agent == self.agent_selection and self._menu.options:
            mask[list(self._menu.next_words)] = 1
            taken, picked = row[len(self._columns.names) :].reshape(2, -1)
            for counts, words in ((taken, self._menu.taken), (picked, chain(*self._picks))):
                for word in words:
                    counts[word] += 1
        return {"observation": row, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action that the mask forbids, or on which the rules fail, raises an error and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._menu.next_words:
            raise IllegalChoice(f"Action {action} is not in the action mask of {agent}.")
        menu = self._menu.after(int(action))
        if len(menu.options) > 1:
            self._menu = menu
            return
        ((spelling, option),) = menu.options.items()
        self.match.choose(option)
        try:
            self.match.decision()
        except ContentError:
            self.match.undo()
            raise
        self._picks.append(spelling)
        self._decisions += 1
        self._move_on()

    def suggest(self, bot: str = "guided") -> int:
        """The selected agent's next action towards the option that a bot would pick."""
        wanted = self.match.suggest(bot)
        for spelling, option in self._menu.options.items():
            if option == wanted:
                return spelling[len(self._menu.taken)]
        raise IllegalChoice("The actions taken so far rule out the option that this bot would pick.")

    def render(self) -> str | None:
        """The log, as a spectator knows it."""
        return "\n".join(self.match.log()) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this wherever there is a `render`."""

    def _move_on(self) -> None:
        decision = self.match.decision()
        if decision is None or self._decisions >= self.game.checked.manifest.limits.decisions:
            self._finish()
            return
        self.agent_selection = self.possible_agents[decision.seat - 1]
        self._menu = self._vocabulary.menu(decision.options)
        if not decision.picked:
            self._picks = []

    def _finish(self) -> None:
        outcome = self.match.outcome
        ended = self.terminations if outcome and not outcome.unfinished else self.truncations
        ended.update(dict.fromkeys(self.agents, True))
        if outcome and outcome.winners:
            for seat, agent in enumerate(self.possible_agents[: self.match.players], 1):
                self.rewards[agent] = 1.0 if seat in outcome.winners else -1.0
        self._accumulate_rewards()
        self.agent_selection, self._menu = self.agents[0], Menu({})
