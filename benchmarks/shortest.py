"""Shortest wins: python benchmarks/shortest.py [RULES [COUNT [FIRST]]]

It takes the first winnable deals from 4,000,001 on, which were never tuned on.
"""

import itertools
import sys
from statistics import mean, median

import scorpion
from scorpion import Game, bots, solver


def greedy_length(state):
    bot, length = bots.GreedyBot(), 0
    while (move := bot.choose(state.view())) is not None:
        state, length = state.play(move), length + 1
    return length if Game(state).result == "won" else None


def main(rules="scorpion", count=50, first=4_000_001):
    rows = []
    for number in itertools.islice(solver.winnable_deals(int(first), rules), int(count)):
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
    main(*sys.argv[1:])
