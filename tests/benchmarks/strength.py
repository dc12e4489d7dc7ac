"""The bots on the winnable deals of 1 to 4,000: python tests/benchmarks/strength.py [EFFORT...]"""

import functools
import json
import sys
import time

from peers import soliterm_step_seconds
from solving import VERDICTS

import scorpion
from scorpion import bots, study
from scorpion.study._statistics import wilson

DEALS = [n for n in json.loads(VERDICTS.read_text().splitlines()[0])["winnable"] if n <= 4000]


def measure(name, make):
    step, start = soliterm_step_seconds(), time.process_time()
    games = [bots.play(make(study.bot_seed(0, n)), scorpion.deal(n)) for n in DEALS]
    seconds = (time.process_time() - start) / sum(len(game.moves) for game in games)
    step = (step + soliterm_step_seconds()) / 2
    wins = sum(game.result == "won" for game in games)
    low, high = wilson(wins, len(games))
    print(
        f"{name:22} {wins} of {len(games)}: {wins / len(games):.1%} ({low:.1%} to {high:.1%}), "
        f"{seconds * 1000:.2f} ms a move, {seconds / step:.1f} soliterm steps",
        flush=True,
    )


if __name__ == "__main__":
    measure("random", bots.RandomBot)
    measure("greedy", bots.GreedyBot)
    for effort in map(int, sys.argv[1:]):
        measure(f"sampling effort={effort}", functools.partial(bots.SamplingBot, effort=effort))
    if not sys.argv[1:]:
        measure("sampling", bots.SamplingBot)
