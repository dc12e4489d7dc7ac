"""Default budgets, which the functions and the command's flags share."""

from __future__ import annotations

MAX_NODES = 100_000
MOVE_LIMIT = 1000
HINT_EFFORT = 20_000
