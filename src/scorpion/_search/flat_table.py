"""A table as one row of cards, for the deadlock test."""

from __future__ import annotations

from typing import Final

from scorpion._engine.encoding import DOWN, FACES, RESERVE, Table
from scorpion._engine.kernel import REFILL, Kernel
from scorpion._values.cards import ACE, KING, RANK_BITS

# Markers for what a card lies on if it is first in a column, in the reserve, or in a cell. They
# differ from every card's code.
FLOOR: Final = 0
HAND: Final = 14
CELL: Final = 15

# Each spot has a set of these bit flags, which change during the test. deadlock.py has the terms.
LIFTED: Final = 1  # The markers above have it too, so a scan along a column stops at them.
EXPOSED: Final = 2
CLOSED: Final = 4  # It cannot be played yet, because it waits for a refill.
PARKED: Final = 8  # It occupies a space or a cell.
GONE: Final = 16  # It is a King whose run has left.
UNPLACED: Final = 32  # It is not a King, and has not been on a target yet.
HIDDEN: Final = 64  # It is face down, and has not been exposed yet.
BARE: Final = 128  # It is not an Ace, and has not been exposed or built on yet.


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
    """A table as one row, with a marker before each pile. A *spot* is an index into the row."""

    def __init__(self, kernel: Kernel, table: Table) -> None:
        self.columns = table[: kernel.width]
        self.spaces = self.free_cells = 0
        self.ends: list[int] = []
        self.refills: list[tuple[int, int]] = []
        """The first and the last spot of each refill."""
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
        """The spots of the cards that lie on a target, except Kings."""
        self.unbuilt: list[int] = []
        """The spots of all the other cards."""
        # A linked list of the spots of each card's copies. It ends at spot 0, which is no card.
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
            if marks[spot] != LIFTED:  # So far, only the markers between piles have that mark.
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
        """Return a card's column and row, counted from 1, or None if it is not in a column."""
        start = 0
        for number, column in enumerate(self.columns, 1):
            if start < spot <= start + len(column):
                return number, spot - start
            start += len(column) + bool(column)
        return None
