"""Compare the time for a step of the Gymnasium environment with a step of the bare library.

Both replay the same random games. A bare step lists the moves and plays one. Resets are not
timed, and each figure is the best of several interleaved rounds.
"""

import random
import time

import gymnasium
from peers import new_parser, size

import scorpion
from scorpion.env import ScorpionEnv, to_action

ID, ROUNDS = "scorpion.env:Scorpion-v0", size(9, 1)


def random_game(number, rules):
    rng, moves, actions = random.Random(number), [], []
    start = state = scorpion.deal(number, rules)
    while len(moves) < 100 and (legal := state.legal_moves()):
        moves.append(rng.choice(legal))
        actions.append(to_action(state.view(), moves[-1]))
        state = state.play(moves[-1])
    return start, moves, actions


def bare(state, moves):
    start = time.process_time()
    for move in moves:
        state.legal_moves()
        state = state.play(move)
    return time.process_time() - start


def stepped(env, state, actions):
    env.reset(options={"position": state})
    start = time.process_time()
    for action in actions:
        env.step(action)
    return time.process_time() - start


if __name__ == "__main__":
    new_parser(__doc__).parse_args()
    for rules in ("scorpion", "wasp", "double-scorpion"):
        games = [random_game(number, rules) for number in range(1, size(60, 2) + 1)]
        envs = {
            "ScorpionEnv": ScorpionEnv(rules),
            "gymnasium.make": gymnasium.make(ID, rules=rules),
            "reward=score": ScorpionEnv(rules, reward="score"),
            "mask_repeats": ScorpionEnv(rules, mask_repeats=True),
        }
        times = {name: [] for name in ("bare", *envs)}
        for _ in range(ROUNDS):
            times["bare"].append(sum(bare(state, moves) for state, moves, _ in games))
            for name, env in envs.items():
                times[name].append(sum(stepped(env, state, acts) for state, _, acts in games))
        base, steps = min(times["bare"]), sum(len(moves) for _, moves, _ in games)
        ratios = ", ".join(f"{name} {min(times[name]) / base:.1f} x" for name in envs)
        print(f"{rules}: bare {base / steps * 1e6:.1f} us a step; {ratios}")
