"""Helpers for the benchmarks: the --tiny flag, and fair timing against other libraries."""

import argparse
import random
import time
from collections import Counter

_COMMON = argparse.ArgumentParser(add_help=False)
_COMMON.add_argument(
    "--tiny",
    action="store_true",
    help="run every part at a tiny size, to check that the script works; the figures mean nothing",
)
TINY = _COMMON.parse_known_args()[0].tiny


def new_parser(description):
    """Return an argument parser that accepts --tiny."""
    return argparse.ArgumentParser(
        description=description,
        parents=[_COMMON],
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def size(full, tiny):
    """Return `tiny` if the script was started with --tiny, and `full` otherwise."""
    return tiny if TINY else full


def side_by_side(contenders, turns=60, seconds=0.05):
    """Call each contender with 1, 2, 3 and so on, and return the sum of its results per second.

    The contenders take many short turns, so a change in the machine's speed affects them equally.
    """
    turns, seconds = size((turns, seconds), (1, 0.005))
    for work in contenders.values():
        work(0)  # The first call may import a module, so it is not timed.
    calls, done, spent = Counter(), Counter(), Counter()
    for _ in range(turns):
        for name, work in contenders.items():
            start, elapsed = time.process_time(), 0
            while elapsed < seconds:
                calls[name] += 1
                done[name] += work(calls[name])
                elapsed = time.process_time() - start
            spent[name] += elapsed
    return {name: done[name] / spent[name] for name in contenders}


def soliterm_game(number, rng=random.Random(1)):  # noqa: B008
    from soliterm.engine import new_solitaire

    game = new_solitaire("scorpion", seed=number)
    for steps in range(200):
        moves = game.legal_moves()
        if game.can_deal():
            moves.append(None)
        if not moves:
            return steps
        move = rng.choice(moves)
        assert game.deal() if move is None else game.attempt_move(*move)
    return 200


def soliterm_step_seconds():
    return 1 / side_by_side({"soliterm": soliterm_game}, turns=20)["soliterm"]


def duration(seconds, step):
    """Format a time in soliterm steps and in milliseconds. `step` is the seconds for one step."""
    return f"{seconds / step:,.1f} soliterm steps ({seconds * 1000:,.2f} ms)"
