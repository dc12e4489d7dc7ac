"""Tune the adviser's weights for one family of rules, starting from the current weights.

Each round tries pairs of opposite random changes to the weights. Both changes in a pair play the
same few deals, and the weights move towards the changes that won more. The script prints a new
column for _advice/worth.py. Use the compiled build and allow several hours. Check the result
with advice.py, which plays other deals.
"""

import math
import random
import statistics

from peers import new_parser, size

import scorpion
from scorpion._advice import adviser, worth


def wins(rules, numbers, trial, effort):
    worth.WEIGHTS[worth.family_of(rules)] = worth.PlanWeights(*map(round, trial))
    won = 0
    for number in numbers:
        state = scorpion.deal(number, rules)
        while line := adviser.whole_plan(state.view(), effort, random.Random(0)):
            state = scorpion.Game(state, line).final
        won += state.status is scorpion.Status.WON
    return won


def main():
    parser = new_parser(__doc__)
    parser.add_argument(
        "rules",
        nargs="?",
        default="scorpion",
        type=scorpion.Rules.parse,
        help="a preset or rules text",
    )
    parser.add_argument("--rounds", type=int, default=size(200, 1), help="how many rounds to run")
    parser.add_argument(
        "--pairs", type=int, default=size(24, 1), help="how many pairs of changes a round tries"
    )
    parser.add_argument(
        "--deals", type=int, default=size(5, 2), help="how many deals each pair plays"
    )
    parser.add_argument(
        "--effort", type=int, default=size(700, 20), help="the adviser's effort for each plan"
    )
    args = parser.parse_args()
    rng, history = random.Random(0), [list(worth.plan_weights(args.rules))]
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
    for name, values in zip(worth.PlanWeights._fields, settled, strict=True):
        print(name, round(statistics.fmean(values)))


if __name__ == "__main__":
    main()
