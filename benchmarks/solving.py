"""Time the solver on the reference deals in tests/data, and check its verdicts against them.

With --fresh, it solves a fifth as many deals (at least 100), starting at 3,000,001. The solver was
never tuned on those. With no rules and no --fresh, it also compares the solver with a search that
prunes nothing.
"""

import json
import resource
import time
from pathlib import Path

from peers import new_parser, size, soliterm_step_seconds

import scorpion
from scorpion import Game, solver
from scorpion._search.graph import graph_of

DATA = Path(__file__).parents[1] / "tests" / "data"
FRESH = 3_000_001
BUDGET = size({}, {"max_nodes": 100})


def references():
    """Return the reference verdicts by rules. A preset that has none gets 100 unknown deals."""
    files = DATA / "verdicts.jsonl", DATA / "family-verdicts.jsonl"
    records = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    found = {record["rules"]: record for record in records}
    no_reference = {"first": 1, "last": 100, "winnable": [], "unknown": range(1, 101)}
    for preset in scorpion.PRESETS:
        found.setdefault(preset, {"rules": preset, **no_reference})
    return found


def check(record, fresh):
    numbers = range(record["first"], record["last"] + 1)
    if fresh:
        numbers = range(FRESH, FRESH + max(100, len(numbers) // 5))
    numbers = size(numbers, numbers[:1])
    winnable, open_cases = set(record["winnable"]), set(record["unknown"])
    step, start = soliterm_step_seconds(), time.process_time()
    solutions = [
        solver.solve(scorpion.deal(number, record["rules"]), **BUDGET) for number in numbers
    ]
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
    """Search depth first like the solver, but prune nothing. Return whether the search ended."""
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
    states = [scorpion.deal(number) for number in range(1, size(100, 5) + 1)]
    start = time.process_time()
    unknown = sum(solver.solve(state).verdict == "unknown" for state in states)
    middle = time.process_time()
    undecided = sum(not unpruned(state, size(100_000, 100)) for state in states)
    ratio = (time.process_time() - middle) / (middle - start)
    print(
        f"deals 1 to {len(states)}: {ratio:.0f} x unpruned; {unknown} unknown against {undecided}"
    )


def main():
    parser = new_parser(__doc__)
    parser.add_argument("rules", nargs="*", help="presets or other reference rules; all by default")
    parser.add_argument("--fresh", action="store_true", help="solve deals never used for tuning")
    args, records = parser.parse_intermixed_args(), references()
    for rules in args.rules:
        if rules not in records:
            parser.error(f"no reference deals for {rules!r}; choose from: {', '.join(records)}")
    for fresh in [True] if args.fresh else size([False], [False, True]):
        for rules, record in records.items():
            if rules in args.rules or not args.rules:
                check(record, fresh)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    if not args.rules and not args.fresh:
        against_unpruned()


if __name__ == "__main__":
    main()
