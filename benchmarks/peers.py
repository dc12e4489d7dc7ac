"""The libraries that the benchmarks measure against, and a fair way to time them."""

import random
import statistics
import time


def rate(work, seconds):
    """Call work(round) until the time is up; it returns how many things it did."""
    done = rounds = 0
    start = time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        rounds += 1
        done += work(rounds)
    return done / elapsed


def side_by_side(contenders, turns=7, seconds=0.4):
    """Take turns, so that a noisy neighbour slows all alike. Gives each one's median rate."""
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
