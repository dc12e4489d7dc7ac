"""A line of moves as a linked list, last move first, so that lines can share their beginnings."""

from __future__ import annotations

from scorpion._values.moves import Move


class Trail:
    __slots__ = ("before", "move")

    def __init__(self, before: Trail | None, move: Move) -> None:
        self.before, self.move = before, move

    def moves(self) -> list[Move]:
        line, trail = [self.move], self.before
        while trail:
            line.append(trail.move)
            trail = trail.before
        return line[::-1]
