"""This tree against the first release, in a git clone: python tests/benchmarks/releases.py"""

import importlib
import io
import random
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from peers import side_by_side

FIRST_RELEASE = "44c4ad7"


def load():
    for part in ("bots", "sgn", "solver"):
        importlib.import_module(f"scorpion.{part}")
    return sys.modules["scorpion"]


def load_first_release(folder):
    root = Path(__file__).parents[2]
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "src"], cwd=root)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    sys.path.insert(0, f"{folder}/src")
    library = load()
    del sys.path[0]
    for name in [name for name in sys.modules if name.partition(".")[0] == "scorpion"]:
        del sys.modules[name]
    return library


def workloads(library):
    rng = random.Random(1)
    games = [library.bots.play(library.bots.RandomBot(n), library.Game.new(n)) for n in range(100)]
    text = library.sgn.dumps(games)

    def play(number):
        state, steps = library.deal(number), 0
        while steps < 200 and (moves := state.legal_moves()):
            state, steps = state.play(rng.choice(moves)), steps + 1
        return steps

    def solve(_):
        return len([library.solver.solve(library.deal(n)) for n in range(2_000_000, 2_000_200)])

    def greedy(number):
        return len(library.bots.play(library.bots.GreedyBot(), library.deal(number)).moves)

    return {
        "random play": play,
        "reading": lambda _: len(library.sgn.loads(text)),
        "solving": solve,
        "greedy bot": greedy,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        first, now = workloads(load_first_release(scratch)), workloads(load())
        for job in now:
            rates = side_by_side({"first": first[job], "now": now[job]}, turns=15, seconds=0.1)
            print(f"{job:12}{rates['now'] / rates['first']:5.2f} x the first release")
