"""Tune the adviser's weights for one family of rules, starting from the current weights.

Each round tries pairs of opposite random changes to the weights. Both changes in a pair play the
same few deals, and the weights move towards the changes that won more. The script prints a new
column for _advice/worth.py. Use the compiled build and allow an hour. Save the column in a file,
and check it with new_weights.py, which plays other deals.
"""

import contextlib
import math
import random
import signal
import statistics
import sys
import time
from pathlib import Path

from peers import new_parser, size

import scorpion
from scorpion._advice import adviser, worth

# Even a tiny change sends a game down another path, so the noise in a pair hardly depends on the
# size of the change, while the signal grows with it.
SPREAD = 10


def parser_with_rules(description):
    parser = new_parser(description)
    parser.add_argument(
        "rules",
        nargs="?",
        default="scorpion",
        type=scorpion.Rules.parse,
        help="a preset or rules text",
    )
    return parser


def read_weights(path):
    """Return the weights in a file that holds what this script printed."""
    rows = map(str.split, Path(path).read_text(encoding="utf-8").splitlines())
    return worth.PlanWeights(**{name: int(weight) for name, weight in rows})


def wins(rules, numbers, trial, effort):
    worth.WEIGHTS[worth.family_of(rules)] = worth.PlanWeights(*map(round, trial))
    won = 0
    for number in numbers:
        state = scorpion.deal(number, rules)
        while line := adviser.whole_plan(state.view(), effort, random.Random(0)):
            state = scorpion.Game(state, line).final
        won += state.status is scorpion.Status.WON
    return won


def improved(now, args, rng):
    """Play one round, and return the weights moved towards the changes that won more."""
    leads = []
    for _ in range(args.pairs):
        # A weight of 0 stands for a feature that these rules do not use.
        change = [rng.gauss(0, SPREAD) if weight else 0 for weight in now]
        numbers = [rng.randrange(100_001, 300_000) for _ in range(args.deals)]
        up, down = ([w + sign * c for w, c in zip(now, change, strict=True)] for sign in (1, -1))
        lead = wins(args.rules, numbers, up, args.effort)
        leads.append((lead - wins(args.rules, numbers, down, args.effort), change))
    scale = 0.15 / max(1, math.hypot(*(lead for lead, _ in leads)))
    return [w + scale * sum(n * c[i] for n, c in leads) for i, w in enumerate(now)]


def settled(values):
    """Return a weight's mean over the later rounds. A weight that is in use never becomes 0."""
    mean = statistics.fmean(values[len(values) * 3 // 5 :])
    return round(mean) or (mean > 0) - (mean < 0)


def main():
    parser = parser_with_rules(__doc__)
    parser.add_argument(
        "--minutes",
        type=float,
        default=size(60, 0),
        help="how much processor time to use; Ctrl-C or SIGTERM ends it sooner",
    )
    parser.add_argument(
        "--resume", type=read_weights, metavar="FILE", help="start from an earlier run's column"
    )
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
    history = [list(args.resume or worth.plan_weights(args.rules))]
    rng = random.Random(str(history))  # A resumed run must not repeat the same changes and deals.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        while len(history) == 1 or time.process_time() < 60 * args.minutes:
            history.append(improved(history[-1], args, rng))
    print(f"{len(history) - 1} rounds in {time.process_time() / 60:.0f} minutes", file=sys.stderr)
    for name, values in zip(worth.PlanWeights._fields, zip(*history, strict=True), strict=True):
        print(name, settled(values))


if __name__ == "__main__":
    main()
