"""Measure the reader of game files.

The script compares its speed with python-chess, measures its time and memory on large files, and
times how quickly it refuses input that is over a limit. It needs Linux.
"""

import io
import itertools
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess
import chess.pgn
from peers import new_parser, side_by_side, size

import scorpion
from scorpion import Game, sgn

rng = random.Random(1)
# Each file is read in a new process, so that the peak memory is the reader's.
COUNT_GAMES = """
import sys, time
from scorpion import sgn
start = time.process_time()
games = sum(1 for _ in sgn.read(sys.argv[1]))
peak = next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]
print(games, time.process_time() - start, peak)
"""


def random_game(number):
    state, moves = scorpion.deal(number), []
    while len(moves) < 80 and (legal := state.legal_moves()):
        moves.append(rng.choice(legal))
        state = state.play(moves[-1])
    return Game.new(number).extend(moves)


def random_chess(plies):
    board = chess.Board()
    while board.ply() < plies and (legal := list(board.legal_moves)):
        board.push(rng.choice(legal))
    game = chess.pgn.Game.from_board(board)
    game.headers.clear()
    game.headers.update(Event="?", Site="?", Result=board.result())
    return game, board.ply()


def against_python_chess(games):
    """Both files have games of the same lengths, each with three tags."""
    peers = [random_chess(len(game.moves)) for game in games]
    ours, theirs = sgn.dumps(games), "\n\n".join(str(game) for game, _ in peers)

    def read_sgn(_):
        return sum(len(game.moves) for game in sgn.read(io.StringIO(ours)))

    def read_pgn(_):
        file = io.StringIO(theirs)
        assert sum(1 for _ in iter(lambda: chess.pgn.read_game(file), None)) == len(peers)
        return sum(plies for _, plies in peers)

    rates = side_by_side({"scorpion": read_sgn, "python-chess": read_pgn})
    for name, moves in rates.items():
        print(f"{name:14}{moves:9,.0f} moves/s {moves / rates['python-chess']:5.1f} x python-chess")


def scaling(games):
    with tempfile.TemporaryDirectory() as folder:
        for total in size((10_000, 100_000), (10, 100)):
            path = Path(folder, "games.sgn")
            sgn.write(path, itertools.islice(itertools.cycle(games), total))
            output = subprocess.check_output([sys.executable, "-c", COUNT_GAMES, path])
            read, seconds, peak = map(float, output.split())
            print(f"{read:9,.0f} games: {seconds / read * 1e6:.0f} us each, {peak / 1024:.1f} MB")


def refusals():
    head = '[Deal "1333"] '
    idle = '[Rules "columns=51,0,0 hidden=0 empty=any"][Deal "1"] '
    card = scorpion.deal(1, "columns=51,0,0 hidden=0").columns[0].up[0]
    floods = {
        "one comment": head + "{" + "x" * 2**25,
        "empty comments": head + "{}" * 2**24,
        "lines in a comment": head + "{" + "x\n" * 2**24,
        "tags": '[A "b"]' * 2**22,
        "words": head + "deal " * 2**23,
        "moves": idle + f"{card}>2 {card}>1 " * 2**20,
    }
    for name, text in floods.items():
        start = time.process_time()
        try:
            sgn.loads(text)
        except scorpion.NotationError as error:
            print(f"{name:19} refused in {time.process_time() - start:.2f} s: {error.problem}")
        else:
            raise AssertionError(f"{name}: the input was not refused")


if __name__ == "__main__":
    new_parser(__doc__).parse_args()
    sample = [random_game(number) for number in range(1, size(500, 3) + 1)]
    against_python_chess(sample)
    scaling(sample)
    refusals()
