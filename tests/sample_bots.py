"""Bots for the study tests, in a module that a worker process can import."""

import os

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
