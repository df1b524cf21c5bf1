"""MaskablePPO from sb3-contrib, with the settings that did best in the least CPU time."""

import time

import numpy as np
import torch
from gymnasium import spaces
from peer_games import Tables, win_rate
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

torch.set_num_threads(1)
torch.distributions.Distribution.set_default_validate_args(False)


RATE, TABLES, MINIBATCHES, EPOCHS, TRACE, ENTROPY = 0.01, 128, 4, 2, 0.9, 0.01


class StableBaselinesTables(VecEnv):
    """One vector environment is faster than many Gymnasium ones."""

    def __init__(self, tables):
        self.tables = tables
        seen = spaces.Box(-np.inf, np.inf, tables.observations().shape[1:])
        super().__init__(len(tables.seats), seen, spaces.Discrete(tables.masks().shape[1]))

    def reset(self):
        return self.tables.observations()

    def step_async(self, actions):
        self.stepped = self.tables.step(actions.tolist())

    def step_wait(self):
        return self.tables.observations(), *self.stepped, [{}] * self.num_envs

    def env_method(self, *_):
        return self.tables.masks()

    def get_attr(self, *_):
        return [None] * self.num_envs

    close = set_attr = env_is_wrapped = get_attr


def peer_trial(name, peer, seconds, seed, games):
    """Trains for so many seconds of CPU, over which the rate falls to nothing, and then plays its likeliest moves."""
    tables, began = Tables(name, TABLES, seed, is_digested=peer.is_digested), time.process_time()

    def share_left():
        return max(0.0, 1 - (time.process_time() - began) / seconds)

    model = MaskablePPO(
        "MlpPolicy",
        StableBaselinesTables(tables),
        learning_rate=lambda _: RATE * share_left(),
        n_steps=peer.steps,
        batch_size=peer.steps * TABLES // MINIBATCHES,
        n_epochs=EPOCHS,
        gamma=1.0,
        gae_lambda=TRACE,
        ent_coef=ENTROPY,
        policy_kwargs={
            "net_arch": list(peer.layers),
            "activation_fn": torch.nn.ReLU,
            "optimizer_kwargs": {"fused": True, "eps": 1e-5},
        },
        seed=seed,
        device="cpu",
    )
    model.learn(10**12, callback=lambda *_: share_left() > 0)
    taken = time.process_time() - began

    def choose(tables):
        return model.predict(tables.observations(), action_masks=tables.masks(), deterministic=True)[
            0
        ].tolist()

    return taken, win_rate(
        Tables(name, TABLES, f"unseen {seed}", is_digested=peer.is_digested), choose, games
    )
