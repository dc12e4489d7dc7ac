"""Bots that see only what a person would see, a function that runs them, and hints."""

from scorpion.bots._hints import Hint, hints
from scorpion.bots._runner import Bot, play
from scorpion.bots._sampling import SamplingBot
from scorpion.bots._simple import GreedyBot, RandomBot

__all__ = ["Bot", "GreedyBot", "Hint", "RandomBot", "SamplingBot", "hints", "play"]
