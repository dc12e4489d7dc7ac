"""Tune the adviser's weights for one family of rules, starting from those in use.

Each round plays the same few deals with pairs of opposite random changes to the weights, and steps
towards the changes that won more. It prints a new column for _advice/weights.py. Use the compiled
build, allow hours, and judge the result with advice.py, which plays other deals.
"""

import argparse
import math
import random
import statistics

import scorpion
from scorpion._advice import adviser, weights


def wins(rules, numbers, trial, effort):
    weights.WEIGHTS[weights.family_of(rules)] = weights.PlanWeights(*map(round, trial))
    won = 0
    for number in numbers:
        state = scorpion.deal(number, rules)
        while line := adviser.whole_plan(state.view(), effort, random.Random(0)):
            state = scorpion.Game(state, line).final
        won += state.status is scorpion.Status.WON
    return won


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="?", default="scorpion", type=scorpion.Rules.parse)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--pairs", type=int, default=24, help="of changes in a round")
    parser.add_argument("--deals", type=int, default=5, help="for each pair")
    parser.add_argument("--effort", type=int, default=700)
    args = parser.parse_args()
    rng, history = random.Random(0), [list(weights.plan_weights(args.rules))]
    for _ in range(args.rounds):
        now, leads = history[-1], []
        for _ in range(args.pairs):
            # A weight of 0 stands for a feature that these rules do not use.
            change = [rng.gauss(0, 5) if weight else 0 for weight in now]
            numbers = [rng.randrange(100_001, 300_000) for _ in range(args.deals)]
            up, down = (
                [w + sign * c for w, c in zip(now, change, strict=True)] for sign in (1, -1)
            )
            lead = wins(args.rules, numbers, up, args.effort)
            leads.append((lead - wins(args.rules, numbers, down, args.effort), change))
        scale = 0.15 / max(1, math.hypot(*(lead for lead, _ in leads)))
        history.append([w + scale * sum(n * c[i] for n, c in leads) for i, w in enumerate(now)])
    settled = zip(*history[len(history) * 3 // 5 :], strict=True)
    for name, values in zip(weights.PlanWeights._fields, settled, strict=True):
        print(name, round(statistics.fmean(values)))


if __name__ == "__main__":
    main()
