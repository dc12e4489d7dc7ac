"""The adviser, which rates the moves of a view for the coach and the bots.

A *plan* is a line of moves that ends when an unknown card is revealed. plans.py finds plans, and
worth.py scores them. adviser.py then chooses among the best plans by trying them in random layouts
of the unknown cards, which layouts.py draws. moves.py defines the terms *gain* and *shift*.

All of the adviser's budgets count work, in units of about one position searched.
"""
