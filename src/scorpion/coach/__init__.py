"""Advice for a player, from what the player can see."""

__all__: list[str] = []
