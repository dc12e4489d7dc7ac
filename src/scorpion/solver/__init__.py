"""Decide whether a position can be won with every card known, and say why not."""

from scorpion.solver._analysis import Analysis, analyse
from scorpion.solver._solve import Solution, Verdict, solve, winnable_deals

__all__ = ["Analysis", "Solution", "Verdict", "analyse", "solve", "winnable_deals"]
