"""Advice from what a player can see. The coach and the bots are its public faces.

Start at ``suggest`` in adviser.py. A *plan* is a line of moves that ends when an unknown card is
revealed. plans.py finds plans, and worth.py scores them. adviser.py chooses among the best by
trying them in random layouts of the unknown cards, which layouts.py draws, and passes over any that
proofs.py shows to be lost. chances.py counts the layouts that can be won, for hints and outlooks.
moves.py defines the terms *gain* and *shift*.

All of the adviser's budgets count work, in units of about one position searched.
"""
