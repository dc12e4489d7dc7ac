"""The adviser, which weighs a view's moves for the coach and the bots.

It plans up to the next card that comes to light (plans.py, scored by worth.py), and lets sampled
layouts (layouts.py) choose among the best plans (adviser.py). All its budgets count work, in units
of about one position searched.
"""
