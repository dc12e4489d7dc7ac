"""Measure roll-outs, vector steps and a few small calls, as ratios to another installation.

Install the baseline into a folder of its own, in the same build (pure or compiled) as this one:

    pip install --no-deps --target ../baseline "git+file://$PWD@917d913"  # Release 0.3.0
    python benchmarks/batches.py --baseline ../baseline

The baseline does the work as release 0.3.0 must: a roll-out is a loop, and the vector environment
is Gymnasium's SyncVectorEnv. Without --baseline, this installation does it both ways. The two
processes take many short turns, and each figure is the median of their ratios.
"""

import multiprocessing
import pickle
import random
import statistics
import sys
import time

from peers import new_parser, size

FIRST_DEAL, ENVIRONMENTS = 100_001, size(256, 4)


def roll_outs(rules, by_hand):
    import scorpion

    rng = random.Random(1)
    views = [scorpion.deal(FIRST_DEAL + n, rules).view() for n in range(size(200, 2))]

    def in_one_call():
        return [view.sample(rng).playout(rng).score for view in views]

    def in_a_loop():
        scores = []
        for view in views:
            state = view.sample(rng)
            while moves := state.progress_moves():
                state = state.play(rng.choice(moves))
            scores.append(state.score)
        return scores

    return lambda: timed(in_a_loop if by_hand else in_one_call) / len(views)


def vector_steps(settings, by_hand):
    import gymnasium
    import numpy as np

    mode = "sync" if by_hand else None
    envs = gymnasium.make_vec("scorpion.env:Scorpion-v0", ENVIRONMENTS, mode, **settings)
    rng, info = np.random.default_rng(1), envs.reset(seed=1)[1]

    def seconds_a_step():
        """Play random legal actions. Resets are timed, but choosing the actions is not."""
        nonlocal info
        spent, steps = 0, size(20, 1)
        for _ in range(steps):
            masks = info["action_mask"]
            actions = (rng.random(masks.shape, np.float32) * masks).argmax(axis=1)
            start = time.process_time()
            info = envs.step(actions)[-1]
            spent += time.process_time() - start
        return spent / steps / ENVIRONMENTS

    return seconds_a_step


def small_calls(name, _by_hand):
    """Ask every position of some games once, as an app or a search would."""
    import scorpion

    ask = {
        "columns": lambda state: state.columns,
        "key": lambda state: state.key,
        "pickle": lambda state: pickle.loads(pickle.dumps(state)),
    }[name]
    rng, deals = random.Random(1), iter(range(FIRST_DEAL, sys.maxsize))

    def seconds_a_call():
        states = []
        while len(states) < size(500, 5):
            states.append(scorpion.deal(next(deals)))
            while moves := states[-1].progress_moves():
                states.append(states[-1].play(rng.choice(moves)))
        return timed(lambda: [ask(state) for state in states]) / len(states)

    return seconds_a_call


WORK = {
    "roll-outs, scorpion": (roll_outs, "scorpion"),
    "roll-outs, two-suit": (roll_outs, "two-suit"),
    "roll-outs, scorpion-head": (roll_outs, "scorpion-head"),
    "vector steps": (vector_steps, {}),
    "vector steps, two-suit": (vector_steps, {"rules": "two-suit"}),
    "vector steps, winnable of 2,000": (
        vector_steps,
        {"winnable_only": True, "deals": range(FIRST_DEAL, FIRST_DEAL + 2000)},
    ),
    "columns": (small_calls, "columns"),
    "key": (small_calls, "key"),
    "pickle round trip": (small_calls, "pickle"),
}


def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def serve(pipe, folder, by_hand):
    """Take a turn at each piece of work that is named, and send back the seconds for one unit."""
    if folder:
        sys.path.insert(0, folder)
    turns = {}
    while name := pipe.recv():
        if name not in turns:
            make, argument = WORK[name]
            turns[name] = make(argument, by_hand)
        pipe.send(turns[name]())


def start(folder, by_hand):
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=(theirs, folder, by_hand), daemon=True).start()

    def turn(name):
        ours.send(name)
        return ours.recv()

    return turn


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--baseline", help="the folder that holds the other installation")
    parser.add_argument("--only", default="", help="measure only the work with this in its name")
    arguments = parser.parse_args()
    baseline, current = start(arguments.baseline, True), start(None, False)
    for name in (name for name in WORK if arguments.only in name):
        pairs = [(baseline(name), current(name)) for _ in range(size(21, 1))]
        before, now = (statistics.median(times) * 1e6 for times in zip(*pairs, strict=True))
        ratio = statistics.median(old / max(new, 1e-9) for old, new in pairs)
        print(f"{name:33}{before:8.1f} us ->{now:7.1f} us {ratio:6.1f} x", flush=True)
