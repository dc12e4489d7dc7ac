"""Advice for a player, from what the player can see."""

from scorpion.coach._grade import Grade, Level, deals, grade

__all__ = ["Grade", "Level", "deals", "grade"]
