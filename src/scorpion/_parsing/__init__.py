"""Checks on typed text that positions, tags and game files share: what to reject or warn of."""
