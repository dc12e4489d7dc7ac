"""The solver on every reference deal: python tests/benchmarks/solving.py [RULES...]"""

import json
import resource
import sys
import time
from pathlib import Path

from peers import soliterm_step_seconds

import scorpion
from scorpion import Game, solver
from scorpion._search.graph import graph_of

VERDICTS = Path(__file__).parent.parent / "data" / "verdicts.jsonl"


def check(record):
    numbers = range(record["first"], record["last"] + 1)
    winnable, open_cases = set(record["winnable"]), set(record["unknown"])
    step, start = soliterm_step_seconds(), time.process_time()
    solutions = [solver.solve(scorpion.deal(number, record["rules"])) for number in numbers]
    seconds = (time.process_time() - start) / len(numbers)
    step = (step + soliterm_step_seconds()) / 2
    for number, solution in zip(numbers, solutions, strict=True):
        won = Game(solution.state, solution.moves).result == "won"
        assert won == (solution.verdict == "winnable"), number
        if solution.verdict != "unknown" and number not in open_cases:
            assert won == (number in winnable), number
    verdicts = [solution.verdict for solution in solutions]
    print(
        f"{record['rules']:23}{len(numbers):6} deals {verdicts.count('winnable'):5} winnable "
        f"{verdicts.count('unknown'):3} unknown (reference {len(open_cases):2}) "
        f"{sum(solution.nodes for solution in solutions) / len(numbers):7.1f} positions "
        f"{seconds * 1000:7.2f} ms {seconds / step:7.1f} soliterm steps",
        flush=True,
    )


def unpruned(state, max_nodes):
    """The solver's depth-first search and table of positions, without any pruning."""
    kernel, stack, seen = state._kernel, [state._table], set()
    while stack and len(seen) < max_nodes:
        table = stack.pop()
        if kernel.is_won(table):
            return True
        if (key := graph_of(kernel).key(table)) not in seen:
            seen.add(key)
            moves = sorted(kernel.moves(table), key=lambda m: not table[getattr(m, "column", -2)])
            stack += [kernel.play(table, move) for move in reversed(moves)]
    return not stack


def against_unpruned():
    states = [scorpion.deal(number) for number in range(1, 101)]
    start = time.process_time()
    unknown = sum(solver.solve(state).verdict == "unknown" for state in states)
    middle = time.process_time()
    undecided = sum(not unpruned(state, 100_000) for state in states)
    ratio = (time.process_time() - middle) / (middle - start)
    print(f"deals 1 to 100: {ratio:.0f} x unpruned; {unknown} unknown against {undecided}")


if __name__ == "__main__":
    for line in VERDICTS.read_text().splitlines():
        reference = json.loads(line)
        if reference["rules"] in sys.argv[1:] or not sys.argv[1:]:
            check(reference)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    against_unpruned()
