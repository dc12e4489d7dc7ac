"""How well the levels predict two players that the grade does not use, and what a grade costs.

The levels were set on deals below 3,000, so the deals here start far above.
"""

import argparse
import itertools
import time

from peers import soliterm_step_seconds

import scorpion
from scorpion import bots, coach
from scorpion._base.statistics import wilson

LEVELS = ("easy", "medium", "hard")


def graded(preset, first, wanted):
    """Sort deals by level until enough are winnable. Also give the seconds for a winnable one."""
    states, seconds = {level: [] for level in coach.Level}, 0
    for number in itertools.count(first):
        state, start = scorpion.deal(number, preset), time.process_time()
        level = coach.grade(state).level
        seconds += time.process_time() - start if level in LEVELS else 0
        states[level].append(state)
        if sum(len(states[level]) for level in LEVELS) == wanted:
            break
    return states, seconds / wanted


def record(make_bot, states):
    if not states:
        return "no games"
    wins = sum(bots.play(make_bot(), state).result == "won" for state in states)
    low, high = wilson(wins, len(states))
    return f"{wins} of {len(states)}: {wins / len(states):.0%} ({low:.0%} to {high:.0%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=["scorpion"])
    parser.add_argument("--deals", type=int, default=400, help="how many winnable ones to grade")
    parser.add_argument("--sampled", type=int, default=40, help="the sampling bot's, per level")
    parser.add_argument("--effort", type=int, default=500, help="the sampling bot's")
    parser.add_argument("--first", type=int, default=2_000_001, help="the first deal to try")
    args = parser.parse_args()
    for preset in args.presets:
        states, seconds = graded(preset, args.first, args.deals)
        counts = ", ".join(f"{len(some)} {level}" for level, some in states.items())
        steps = seconds / soliterm_step_seconds()
        print(f"{preset}: {counts}; {steps:.0f} soliterm steps to grade a winnable deal")
        for level in LEVELS:
            greedy = record(bots.GreedyBot, states[level])
            few = states[level][: args.sampled]
            sampling = record(lambda: bots.SamplingBot(0, effort=args.effort), few)
            print(f"  {level:7} greedy {greedy}; sampling {sampling}", flush=True)


if __name__ == "__main__":
    main()
