"""The rules of play, on a compact table: its encoding, the kernel, refusals and the shuffle."""

from scorpion._engine.encoding import Table

# For the layers that pass tables on without looking into them.
__all__ = ["Table"]
