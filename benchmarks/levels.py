"""Measure how well the difficulty levels predict the wins of two bots, and how long grading takes.

Grading uses neither bot. The levels were tuned on deals below 3,000, so the deals here start far
above that.
"""

import itertools
import time

from peers import new_parser, size, soliterm_step_seconds

import scorpion
from scorpion import bots, coach
from scorpion._base.statistics import wilson

LEVELS = ("easy", "medium", "hard")


def graded(preset, first, wanted):
    """Grade deals until enough are winnable.

    Return the deals of each level, and the mean seconds to grade a winnable deal.
    """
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
    parser = new_parser(__doc__)
    parser.add_argument("presets", nargs="*", default=["scorpion"], help="scorpion by default")
    parser.add_argument(
        "--deals", type=int, default=size(400, 2), help="how many winnable deals to grade"
    )
    parser.add_argument(
        "--sampled",
        type=int,
        default=size(40, 1),
        help="how many deals of each level the sampling bot plays",
    )
    parser.add_argument(
        "--effort", type=int, default=size(500, 20), help="the sampling bot's effort"
    )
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
