"""Advice for a player, from what the player can see."""

from scorpion.coach._advice import Suggestion, dead_end, suggest
from scorpion.coach._grade import Grade, Level, NoDealFoundError, deals, grade
from scorpion.coach._outlook import Outlook, outlook
from scorpion.coach._review import Review, review

__all__ = [
    "Grade",
    "Level",
    "NoDealFoundError",
    "Outlook",
    "Review",
    "Suggestion",
    "dead_end",
    "deals",
    "grade",
    "outlook",
    "review",
    "suggest",
]
