"""Measure how often the solver proves that a win is the shortest, and how short its wins are.

By default the deals start at 4,000,001. The solver was never tuned on them.
"""

import itertools
from statistics import mean, median

from peers import new_parser, size

import scorpion
from scorpion import Game, bots, solver


def greedy_length(state):
    bot, length = bots.GreedyBot(), 0
    while (move := bot.choose(state.view())) is not None:
        state, length = state.play(move), length + 1
    return length if Game(state).result == "won" else None


def main(rules, count, first):
    rows = []
    for number in itertools.islice(solver.winnable_deals(first, rules), count):
        state = scorpion.deal(number, rules)
        best = solver.solve(state, shortest=True)
        assert Game(state, best.moves).result == "won", number
        rows.append((best, len(solver.solve(state).moves), greedy_length(state)))
    greedy = [(len(best.moves), length) for best, _, length in rows if length]
    print(
        f"{rules}: {sum(len(best.moves) == best.lower_bound for best, _, _ in rows)} of "
        f"{len(rows)} proved, median {median(best.nodes for best, _, _ in rows):.0f} nodes\n"
        f"mean moves: plain {mean(plain for _, plain, _ in rows):.2f}, "
        f"shortest {mean(len(best.moves) for best, _, _ in rows):.2f}, "
        f"bound {mean(best.lower_bound for best, _, _ in rows):.2f}\n"
        f"greedy won {len(greedy)}, and was shorter in {sum(its < ours for ours, its in greedy)}"
    )


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("rules", nargs="?", default="scorpion", help="a preset or rules text")
    parser.add_argument(
        "count", nargs="?", type=int, default=size(50, 2), help="how many winnable deals to solve"
    )
    parser.add_argument(
        "first", nargs="?", type=int, default=4_000_001, help="the first deal to try"
    )
    args = parser.parse_args()
    main(args.rules, args.count, args.first)
