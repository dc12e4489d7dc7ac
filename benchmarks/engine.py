"""Measure the speed of random play, the memory for one state, and the time to import scorpion.

Play is compared with soliterm's Scorpion. Two native libraries are measured too, though they play
other games: OpenSpiel plays Klondike, and rust-chess chess. The import is compared with attrs.
"""

import compileall
import functools
import random
import statistics
import subprocess
import sys
import tracemalloc

import pyspiel
import rust_chess
from peers import new_parser, side_by_side, size, soliterm_game

import scorpion

FAMILY = ("one-suit", "two-suit", "scorpion-head", "double-scorpion")
rng = random.Random(1)
klondike = pyspiel.load_game("solitaire")


def scorpion_game(number, rules="scorpion"):
    state = scorpion.deal(number, rules)
    for steps in range(200):
        moves = state.legal_moves()
        if not moves:
            return steps
        state = state.play(rng.choice(moves))
    return 200


def openspiel_game(_):
    """OpenSpiel deals in chance steps. They are timed, but not counted as steps."""
    state, steps = klondike.new_initial_state(), 0
    while not state.is_terminal():
        steps += not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))
    return steps


def chess_game(_):
    board = rust_chess.Board()
    for steps in range(200):
        moves = list(board.generate_legal_moves())
        if not moves:
            return steps
        board.make_move(rng.choice(moves), check_legality=False)
    return 200


def bytes_a_state():
    kept = []
    scorpion_game(0)
    tracemalloc.start()
    for number in range(1, size(2000, 5) + 1):
        kept.append(scorpion.deal(number))
        while moves := kept[-1].legal_moves():
            kept.append(kept[-1].play(rng.choice(moves)))
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return used / len(kept)


def import_seconds(module):
    code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


if __name__ == "__main__":
    new_parser(__doc__).parse_args()
    rates = side_by_side(
        {
            "scorpion": lambda number: scorpion_game(number * 7919 % 1_000_000),
            "scorpion, deals to 31999": lambda number: scorpion_game(number % 32_000),
            **{name: functools.partial(scorpion_game, rules=name) for name in FAMILY},
            "soliterm": soliterm_game,
            "OpenSpiel (Klondike)": openspiel_game,
            "rust-chess (chess)": chess_game,
        }
    )
    for name, steps in rates.items():
        print(f"{name:27}{steps:10,.0f} steps/s {steps / rates['soliterm']:6.1f} x soliterm")
    print(f"memory: {bytes_a_state():.0f} bytes a state")
    compileall.compile_dir(scorpion.__path__[0], quiet=1)  # As pip does on installing.
    ratios = [import_seconds("scorpion") / import_seconds("attrs") for _ in range(size(21, 1))]
    print(f"import scorpion: {statistics.median(ratios):.2f} x import attrs")
