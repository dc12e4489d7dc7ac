"""Helpers for the benchmarks: the --tiny flag, and fair timing against other libraries."""

import argparse
import random
import statistics
import time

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


def rate(work, seconds):
    """Call work(round) until the time is up, and return the sum of its results per second."""
    done = rounds = 0
    start = time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        rounds += 1
        done += work(rounds)
    return done / elapsed


def side_by_side(contenders, turns=7, seconds=0.4):
    """Return each contender's median rate. They take turns, so other load slows them equally."""
    turns, seconds = size((turns, seconds), (1, 0.005))
    rates = {name: [] for name in contenders}
    for _ in range(turns):
        for name, work in contenders.items():
            rates[name].append(rate(work, seconds))
    return {name: statistics.median(measured) for name, measured in rates.items()}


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
    return 1 / side_by_side({"soliterm": soliterm_game}, turns=3, seconds=0.2)["soliterm"]


def duration(seconds, step):
    """Format a time in soliterm steps and in milliseconds. `step` is the seconds for one step."""
    return f"{seconds / step:,.1f} soliterm steps ({seconds * 1000:,.2f} ms)"
