"""Train MaskablePPO for two minutes, then play it on unseen deals. Needs sb3-contrib."""

import statistics
import time

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import scorpion
from scorpion import Status, bots, env

SECONDS = 120
TRAINING_DEALS, TEST_DEALS = range(1_000_000, 2_000_000), range(1, 201)


class PolicyBot:
    def __init__(self, model):
        self.model, self.seen = model, set()

    def choose(self, view):
        if view in self.seen:  # Every move led back to an earlier position, so resign.
            return None
        self.seen.add(view)
        mask = env.action_mask(view, seen=self.seen)
        action, _ = self.model.predict(env.observe(view), action_masks=mask, deterministic=True)
        return env.to_move(view, action)


if __name__ == "__main__":
    torch.set_num_threads(1)
    settings = {"reward": "score", "deals": TRAINING_DEALS, "mask_repeats": True}
    envs = make_vec_env("scorpion.env:Scorpion-v0", 16, seed=0, env_kwargs=settings)
    model = MaskablePPO("MultiInputPolicy", envs, n_steps=128, batch_size=256, n_epochs=4, seed=0)
    end = time.monotonic() + SECONDS
    model.learn(10**9, callback=lambda *_: time.monotonic() < end)
    print(f"trained for {model.num_timesteps:,} steps")

    players = {
        "random": bots.RandomBot,
        "greedy": bots.GreedyBot,
        "policy": lambda _seed: PolicyBot(model),
    }
    for name, player in players.items():
        ends = [bots.play(player(n), scorpion.deal(n)).final for n in TEST_DEALS]
        wins, scores = sum(e.status is Status.WON for e in ends), [e.score for e in ends]
        mean, error = statistics.mean(scores), statistics.stdev(scores) / len(scores) ** 0.5
        print(f"{name}: won {wins} of {len(ends)}, mean score {mean:.1f} +/- {error:.1f}")
