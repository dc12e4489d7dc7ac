"""A table as one row of cards, for the deadlock test."""

from __future__ import annotations

from typing import Final

from scorpion._engine.encoding import DOWN, FACES, RESERVE, Table
from scorpion._engine.kernel import REFILL, Kernel
from scorpion._values.cards import ACE, KING, RANK_BITS

# What a column's base, a card of the reserve and one in a cell lie on. None is a card's code.
FLOOR: Final = 0
HAND: Final = 14
CELL: Final = 15

# Each spot has a set of these marks, which change as the test goes on.
LIFTED: Final = 1  # A floor has this mark too, so that no column seems to reach past one.
EXPOSED: Final = 2
CLOSED: Final = 4  # It cannot be played yet, because it waits for a refill.
PARKED: Final = 8  # It takes room in a space or a cell.
GONE: Final = 16  # It is a King whose run has left.
UNPLACED: Final = 32  # It is no King, and has yet to get onto a target.
HIDDEN: Final = 64  # It is face down, and has yet to be exposed.
BARE: Final = 128  # It is no Ace, and has yet to be exposed or built on.


def _first_marks(code: int) -> int:
    if code in (FLOOR, HAND, CELL):
        return LIFTED
    rank = code & RANK_BITS
    return (rank != KING) * UNPLACED + (rank != ACE) * BARE + (HIDDEN if code & DOWN else 0)


_FIRST_MARKS: Final = bytes(map(_first_marks, range(256)))
_ON_FLOOR: Final = b"\0"
_IN_HAND: Final = [bytes([HAND, face]) for face in FACES]
_IN_CELL: Final = bytes([CELL])


class FlatTable:
    """A table as one row, with each pile after what it lies on. A *spot* is an index into it."""

    def __init__(self, kernel: Kernel, table: Table) -> None:
        self.columns = table[: kernel.width]
        self.spaces = self.free_cells = 0
        self.ends: list[int] = []
        self.refills: list[tuple[int, int]] = []
        """The first and the last spot of each."""
        self.to_be_dealt: list[int] = []
        row, reserve = b"", table[RESERVE]
        for column in self.columns:
            if column:
                row = row + _ON_FLOOR + column
                self.ends.append(len(row) - 1)
            else:
                self.spaces += 1
        if kernel.refills:
            for start in range(0, len(reserve), REFILL):
                cards = reserve[start : start + REFILL].translate(FACES)
                self.refills.append((len(row) + 1, len(row) + len(cards)))
                row = row + _ON_FLOOR + cards
        else:
            for card in reserve:
                row = row + _IN_HAND[card]
                if card & DOWN:
                    self.ends.append(len(row) - 1)
                    self.to_be_dealt.append(len(row) - 1)
        for index in range(kernel.width, kernel.reserve):
            if table[index]:
                row = row + _IN_CELL + table[index]
            else:
                self.free_cells += 1
        self.row = row + _ON_FLOOR
        self.faces = self.row.translate(FACES)
        self.marks = list(self.row.translate(_FIRST_MARKS))
        self.kings: list[int] = []
        self.built: list[int] = []
        """The cards but Kings that lie on a target."""
        self.unbuilt: list[int] = []
        """All the other cards."""
        # A chain through the spots of each face. It ends at spot 0, which is never a card.
        self.last_copy = [0] * DOWN
        self.copy_before = [0] * len(self.row)
        self._sort_spots(kernel.accepts)
        for first, last in self.refills:
            for spot in range(first, last + 1):
                self.marks[spot] |= CLOSED

    def _sort_spots(self, accepts: tuple[bytes, ...]) -> None:
        marks, last_copy, copy_before = self.marks, self.last_copy, self.copy_before
        spot, under = -1, FLOOR
        for card in self.row:
            spot += 1
            if marks[spot] != LIFTED:
                face = card % DOWN
                copy_before[spot] = last_copy[face]
                last_copy[face] = spot
                is_built = under != FLOOR and card in accepts[under]
                if is_built:
                    marks[spot - 1] &= ~BARE
                if card & RANK_BITS == KING:
                    self.kings.append(spot)
                    self.unbuilt.append(spot)
                elif is_built:
                    marks[spot] &= ~UNPLACED
                    self.built.append(spot)
                else:
                    self.unbuilt.append(spot)
            under = card

    def having(self, mark: int) -> list[int]:
        """Return the spots that have a mark before the test starts."""
        return [spot for spot, marks in enumerate(self.marks) if marks & mark]

    def is_base(self, spot: int) -> bool:
        return self.faces[spot - 1] == FLOOR

    def place_of(self, spot: int) -> tuple[int, int] | None:
        """Return the column and the row of a card, each from 1, or None if it is in no column."""
        start = 0
        for number, column in enumerate(self.columns, 1):
            if start < spot <= start + len(column):
                return number, spot - start
            start += len(column) + bool(column)
        return None
