"""Decide whether a position can be won with every card known, and say why not."""

from scorpion._search.verdicts import Verdict
from scorpion.solver._analysis import Analysis, analyse
from scorpion.solver._solve import Solution, solve, winnable_deals

__all__ = ["Analysis", "Solution", "Verdict", "analyse", "solve", "winnable_deals"]
