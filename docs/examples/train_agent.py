"""Learn Scorpion from play with REINFORCE, then play unseen deals. Usage: train_agent.py [seed]"""

import itertools
import math
import sys

import gymnasium
import numpy as np

import scorpion
from scorpion import Result, bots, env, solver

COLUMNS, FACE_DOWN, LIES_ON = 7, 53, env.CARD_FACTS.index("lies_on")
INPUTS, HIDDEN, LEARNING_RATE = 5 * 3 * len(env.CARD_FACTS), 32, 0.03


def forward(weights, cards, games, actions):
    """Score some actions with one small network, which all cards share."""
    cards = np.pad(cards, [(0, 0), (1, 2), (0, 0)])  # Now rows count from 1, as "lies_on" does.
    moved = actions // COLUMNS + 1  # The action that deals gets a row of zeros.
    under = cards[games, moved, LIES_ON]
    fits_under = np.where(under == FACE_DOWN, 0, under - 1)
    # The network sees the card that moves, the card under it, and their neighbours in the deck.
    facts = np.hstack([cards[games, n] for n in (moved, moved - 1, moved + 1, under, fits_under)])
    inputs = np.hstack([np.log1p(facts) / 2, facts == 0, facts == FACE_DOWN])
    hidden = np.maximum(inputs @ weights[0], 0)
    return hidden @ weights[1], inputs, hidden


def play_batch(envs, weights, seeds, rng):
    """Play one game in each environment. Return who won, and a record of every choice."""
    cards, info = envs.reset(seed=seeds)
    wins, playing, record = np.zeros(envs.num_envs), np.ones(envs.num_envs, bool), []
    while playing.any():
        games, actions = np.nonzero(info["action_mask"] & playing[:, None])
        scores, inputs, hidden = forward(weights, cards, games, actions)
        chances = np.exp(scores) / np.bincount(games, np.exp(scores))[games]
        noisy = np.full(info["action_mask"].shape, -np.inf)
        noisy[games, actions] = scores + rng.gumbel(size=len(scores))
        chosen = noisy.argmax(axis=1)  # With Gumbel noise, this draws by those chances.
        slopes = (actions == chosen[games]) - chances  # Of the choice's log chance, by each score.
        record.append((games, slopes, inputs, hidden))
        cards, rewards, terminated, truncated, info = envs.step(chosen)
        wins += rewards * playing
        playing &= ~(terminated | truncated)
    return wins, map(np.concatenate, zip(*record, strict=True))


def train(seed, updates=250, deals=32, tries=8):
    """In each update, try some deals several times, and favour the choices of the better tries."""
    envs = gymnasium.make_vec(
        "scorpion.env:Scorpion-v0",
        deals * tries,
        observation="cards",
        deals=range(1_000_000, 1_030_000),
        winnable_only=True,
        mask_repeats=True,
        bool_mask=True,
        max_episode_steps=80,
    )
    rng = np.random.default_rng(seed)
    weights = [rng.normal(0, INPUTS**-0.5, (INPUTS, HIDDEN)), np.zeros(HIDDEN)]
    squares = [np.zeros_like(layer) for layer in weights]
    for update in range(updates):
        seeds = rng.integers(2**32, size=deals).repeat(tries)  # Equal seeds give equal deals.
        wins, (games, slopes, inputs, hidden) = play_batch(envs, weights, seeds, rng)
        advantages = wins - wins.reshape(deals, tries).mean(axis=1).repeat(tries)
        slopes *= advantages[games]
        gradients = [inputs.T @ (np.outer(slopes, weights[1]) * (hidden > 0)), slopes @ hidden]
        for layer, square, gradient in zip(weights, squares, gradients, strict=True):  # RMSProp
            square += (gradient**2 - square) / min(update + 1, 50)
            layer += LEARNING_RATE * (1 - update / updates) * gradient / (np.sqrt(square) + 1e-6)
    return weights


class PolicyBot:
    def __init__(self, weights):
        self.weights, self.seen = weights, set()

    def choose(self, view):
        if view in self.seen:  # Every move led back to an earlier position, so resign.
            return None
        self.seen.add(view)
        actions = np.flatnonzero(env.action_mask(view, seen=self.seen))
        scores, *_ = forward(self.weights, env.observe(view, "cards")[None], 0, actions)
        return env.to_move(view, actions[scores.argmax()])


def sign_test(gained, lost):
    """Return the exact two-sided p-value for gains and losses being equally likely."""
    tail = sum(math.comb(gained + lost, n) for n in range(min(gained, lost) + 1))
    return min(1, 2 * tail / 2 ** (gained + lost))


def report(weights, first=100_001, count=1000):
    deals = (scorpion.deal(number) for number in itertools.count(first))
    winnable = (deal for deal in deals if solver.solve(deal).verdict is solver.Verdict.WINNABLE)
    won = {"random": set(), "greedy": set(), "policy": set()}
    for n, deal in enumerate(itertools.islice(winnable, count)):
        players = bots.RandomBot(n), bots.GreedyBot(), PolicyBot(weights)
        for name, bot in zip(won, players, strict=True):
            if bots.play(bot, deal).result is Result.WON:
                won[name].add(n)
    for name in won:
        print(f"{name}: won {len(won[name])} of {count} winnable deals")
    for name in ("random", "greedy"):
        gained, lost = len(won["policy"] - won[name]), len(won[name] - won["policy"])
        print(f"policy against {name}: +{gained} -{lost}, p = {sign_test(gained, lost):.2g}")


if __name__ == "__main__":
    report(train(seed=int(sys.argv[1]) if sys.argv[1:] else 0))
