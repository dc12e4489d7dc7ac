"""Advice for a player, from what the player can see."""

from scorpion.coach._grade import Grade, Level, deals, grade
from scorpion.coach._review import Review, review

__all__ = ["Grade", "Level", "Review", "deals", "grade", "review"]
