"""Bots and house rules for the study tests, in a module that a worker process can import."""

import os
import threading
from concurrent.futures import CancelledError

import scorpion


class Quitter:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, view):
        return None


class Dealer:
    def choose(self, view):
        return scorpion.DealReserve()


def dying_bot(seed):
    os._exit(1)


class TwoPartError(Exception):
    """It can be pickled, but not unpickled."""

    def __init__(self, what, why):
        super().__init__(f"{what} is {why}")


def two_part_bot(seed):
    raise TwoPartError("the model", "missing")


def locked_bot(seed):
    error = OSError("the model is missing")
    error.lock = threading.Lock()  # This cannot be pickled.
    raise error


def cancelled_bot(seed):
    raise CancelledError("the model is missing")


def only_from(lowest, state, move):
    """A house rule: no card below this rank fills a space."""
    if isinstance(move, scorpion.Transfer) and not state.columns[move.column].up:
        return move.card.rank >= lowest
    return True


def kings(state, move):
    return only_from(13, state, move)


@scorpion.house_rule
def jacks(state, move):
    return only_from(11, state, move)


def nothing(state, move):
    return False


def broken(state, move):
    raise KeyError("a typo")


def any_move(state, move):
    return True
