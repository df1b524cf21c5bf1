"""OpenSpiel's Pig and Hearts as games for one learner, against opponents that follow our bundled advice."""

from random import Random

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation


class Pig:
    ROLL, HOLD = 0, 1
    game = pyspiel.load_game("pig")
    observation = make_observation(game)

    def __init__(self, random):
        self.random, self.state, self.at_stake = random, self.game.new_initial_state(), 0

    def play(self, action):
        self.state.apply_action(action)
        if action == self.HOLD:
            self.at_stake = 0
        elif not self.state.is_terminal():
            face = int(self.random.random() * 6) + 1
            self.state.apply_action(face - 1)
            self.at_stake = 0 if face == 1 else self.at_stake + face

    def advised(self, _legal):
        return self.ROLL if self.at_stake < 20 else self.HOLD

    def digest(self, tensor, seat):
        """What is at stake, the seat's score and its rival's, as three numbers in place of 303."""
        at_stake, *scores = tensor.reshape(3, 101).argmax(axis=1).tolist()
        return at_stake / 10 - 1, scores[seat] / 25 - 2, scores[1 - seat] / 25 - 2


class Hearts:
    """A card is four times its rank from 0, plus its suit."""

    HEARTS, QUEEN_OF_SPADES = 2, 43
    game = pyspiel.load_game("hearts")
    observation = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))

    def __init__(self, random):
        self.random, self.state, self.trick = random, self.game.new_initial_state(), []
        self.is_taken, direction = np.zeros(52, bool), random.randrange(4)
        self.left_to_pass = 12 if direction else 0
        for outcome in (direction, *random.sample(range(52), 52)):
            self.state.apply_action(outcome)

    def play(self, card):
        self.state.apply_action(card)
        if self.left_to_pass:
            self.left_to_pass -= 1
            return
        self.trick.append(card)
        if len(self.trick) == 4:
            self.is_taken[self.trick], self.trick = True, []

    def advised(self, legal):
        led = self.trick[0] % 4 if self.trick else None
        best = max((card for card in self.trick if card % 4 == led), default=None)

        def merit(card):
            danger = card // 4 + 2 + (13 if card == self.QUEEN_OF_SPADES else card % 4 == self.HEARTS)
            is_risky = not self.left_to_pass and (led is None or (card % 4 == led and card > best))
            return (-danger if is_risky else danger) + self.random.random() / 2

        return max(legal, key=merit)

    def digest(self, tensor, _seat):
        """The hand, the cards of this trick and of earlier ones, and the place in the trick: 161 inputs, not 5,088."""
        inputs = np.zeros(161, np.float32)
        inputs[:52], inputs[104:156] = tensor[160:212], self.is_taken
        for card in self.trick:
            inputs[52 + card] = 1
        inputs[160 if self.left_to_pass else 156 + len(self.trick)] = 1
        return inputs


GAMES = {"pig": Pig, "hearts": Hearts}


class Tables:
    """Many matches at once. The learner takes each seat in turn, and is asked only where it has a choice."""

    def __init__(self, name, count, seed, *, is_digested=False):
        self.rules, self.random = GAMES[name], Random(seed)
        self.is_digested = is_digested
        self.matches, self.seats = [None] * count, np.arange(count)
        self.inputs = np.zeros((count, len(self._seen(self.rules(self.random), 0))), np.float32)
        self.legal, self.won = [[]] * count, np.zeros(count, bool)
        for table in range(count):
            self._deal(table)

    def observations(self):
        return self.inputs.copy()

    def masks(self):
        masks = np.zeros((len(self.legal), self.rules.game.num_distinct_actions()), bool)
        for table, legal in enumerate(self.legal):
            masks[table, legal] = True
        return masks

    def step(self, actions):
        """Gives the rewards, and which matches ended. Those are noted in `won`, and dealt again."""
        rewards, ended = np.zeros(len(actions), np.float32), np.zeros(len(actions), bool)
        for table, action in enumerate(actions):
            self.matches[table].play(action)
            if not self._reach_choice(table):
                returns = self.matches[table].state.returns()
                own = returns[self.seats[table]]
                ended[table], self.won[table] = True, own == max(returns) > min(returns)
                rewards[table] = 2 * self.won[table] - 1
                self._deal(table)
        return rewards, ended

    def _deal(self, table):
        self.seats[table] = (self.seats[table] + 1) % self.rules.game.num_players()
        self.matches[table] = self.rules(self.random)
        while not self._reach_choice(table):  # Rarely, the opponent wins at Pig in its first turn.
            self.matches[table] = self.rules(self.random)

    def _seen(self, match, seat):
        match.observation.set_from(match.state, seat)
        return match.digest(match.observation.tensor, seat) if self.is_digested else match.observation.tensor

    def _reach_choice(self, table):
        match, seat = self.matches[table], int(self.seats[table])
        while (player := match.state.current_player()) >= 0:
            legal = match.state.legal_actions()
            if len(legal) > 1 and player == seat:
                self.inputs[table], self.legal[table] = self._seen(match, seat), legal
                return True
            match.play(match.advised(legal) if len(legal) > 1 else legal[0])
        return False


def win_rate(tables, choose, games):
    """Each table plays as many matches as the others, or short ones would count for too much."""
    each = -(-games // len(tables.seats))
    played, won = np.zeros(len(tables.seats), int), 0
    while played.min() < each:
        _, ended = tables.step(choose(tables))
        won += (ended & tables.won & (played < each)).sum()
        played += ended
    return won / (each * len(played))


def advised(tables):
    return [match.advised(legal) for match, legal in zip(tables.matches, tables.legal, strict=True)]
