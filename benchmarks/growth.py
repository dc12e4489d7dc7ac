"""What ten times the moves cost: python benchmarks/growth.py"""

import time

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
    for work in (step_through, annotate_all):
        short, long = seconds(work, 3000), seconds(work, 30_000)
        print(f"{work.__name__}: 3,000 moves {short:.2f} s, 30,000 {long / short:.1f} x that")
