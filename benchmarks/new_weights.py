"""Test whether the column that tune.py printed wins more games than the current weights.

`coach.suggest` plays the same deals with each. Only the deals that one wins and the other loses
tell them apart, so there is no need to leave out the deals that cannot be won.
"""

from peers import size
from tune import parser_with_rules, read_weights

import scorpion
from scorpion import coach
from scorpion._advice import adviser, worth
from scorpion._base.statistics import mcnemar


def deals_won(rules, numbers, weights):
    worth.WEIGHTS[worth.family_of(rules)] = weights
    adviser._quick_plan.cache_clear()
    won = set()
    for number in numbers:
        state = scorpion.deal(number, rules)
        while suggestion := coach.suggest(state.view()):
            state = state.play(suggestion.move)
        if state.status is scorpion.Status.WON:
            won.add(number)
    return won


def main():
    parser = parser_with_rules(__doc__)
    parser.add_argument(
        "--weights",
        type=read_weights,
        metavar="FILE",
        required=size(True, False),
        help="what tune.py printed",
    )
    parser.add_argument(
        "--start",
        type=int,
        default=1_200_001,
        help="the first deal; tuning uses those below 300,000",
    )
    parser.add_argument("--deals", type=int, default=size(1000, 1), help="how many deals to play")
    args = parser.parse_args()
    numbers = range(args.start, args.start + args.deals)
    current = worth.plan_weights(args.rules)
    old = deals_won(args.rules, numbers, current)
    new = deals_won(args.rules, numbers, args.weights or current)
    gained, lost = len(new - old), len(old - new)
    print(f"Of {args.deals} deals, the current weights won {len(old)}, and the new {len(new)}.")
    print(f"The new gained {gained} and lost {lost}: McNemar's p = {mcnemar(gained, lost):.2g}.")


if __name__ == "__main__":
    main()
