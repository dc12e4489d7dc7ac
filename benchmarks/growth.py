"""Measure how much longer undo, redo and annotation take in a game with ten times the moves."""

import time

from peers import new_parser, size

import scorpion
from scorpion import Cursor, Game

START = scorpion.deal(1, "columns=51,0,0 hidden=0 empty=any")


def step_through(game):
    cursor = Cursor(game)
    while cursor.can_undo:
        cursor = cursor.undo()
    while cursor.can_redo:
        cursor = cursor.redo()


def annotate_all(game):
    for index in range(len(game.moves)):
        game = game.annotate(index, comment="hm")


def seconds(work, length):
    base = START.columns[0].up[0]
    game = Game(START, [f"{base}>{2 + ply % 2}" for ply in range(length)])
    start = time.process_time()
    work(game)
    return time.process_time() - start


if __name__ == "__main__":
    new_parser(__doc__).parse_args()
    moves = size(3000, 100)
    for work in (step_through, annotate_all):
        short, long = seconds(work, moves), seconds(work, 10 * moves)
        print(
            f"{work.__name__}: {moves:,} moves {short:.2f} s, "
            f"{10 * moves:,} moves {long / short:.1f} x that"
        )
