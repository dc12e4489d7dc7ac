"""The solver on every reference deal: python benchmarks/solving.py [--fresh] [RULES...]

With --fresh it takes a fifth as many deals (at least 100) from 3,000,001 on, never tuned on.
"""

import json
import resource
import sys
import time
from pathlib import Path

from peers import soliterm_step_seconds

import scorpion
from scorpion import Game, solver
from scorpion._search.graph import graph_of

DATA = Path(__file__).parent.parent / "data"
VERDICTS = DATA / "verdicts.jsonl"
FRESH = 3_000_001


def check(record, fresh):
    numbers = range(record["first"], record["last"] + 1)
    if fresh:
        numbers = range(FRESH, FRESH + max(100, len(numbers) // 5))
    winnable, open_cases = set(record["winnable"]), set(record["unknown"])
    step, start = soliterm_step_seconds(), time.process_time()
    solutions = [solver.solve(scorpion.deal(number, record["rules"])) for number in numbers]
    seconds = (time.process_time() - start) / len(numbers)
    step = (step + soliterm_step_seconds()) / 2
    for number, solution in zip(numbers, solutions, strict=True):
        won = Game(solution.state, solution.moves).result == "won"
        assert won == (solution.verdict == "winnable"), number
        if solution.verdict != "unknown" and number not in open_cases and not fresh:
            assert won == (number in winnable), number
    verdicts = [solution.verdict for solution in solutions]
    print(
        f"{record['rules']:23}{len(numbers):6} deals {verdicts.count('winnable'):5} winnable "
        f"{verdicts.count('unknown'):3} unknown "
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
    chosen = [argument for argument in sys.argv[1:] if argument != "--fresh"]
    lines = (VERDICTS.read_text() + (DATA / "family-verdicts.jsonl").read_text()).splitlines()
    no_reference = {"first": 1, "last": 100, "winnable": [], "unknown": range(1, 101)}
    suits = [{"rules": rules, **no_reference} for rules in ("one-suit", "two-suit")]
    for reference in [*map(json.loads, lines), *suits]:
        if reference["rules"] in chosen or not chosen:
            check(reference, "--fresh" in sys.argv)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    if not sys.argv[1:]:
        against_unpruned()
