"""A table laid out for the deadlock test."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Final

from scorpion._engine.encoding import DOWN, FACES, RESERVE, Table
from scorpion._engine.kernel import REFILL, Kernel
from scorpion._values.cards import ACE, KING, RANK_BITS

# What a column's base, a card of the reserve and one in a cell lie on. None is a card's code.
FLOOR: Final = 0
HAND: Final = 14
CELL: Final = 15


def spots_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class FlatTable:
    """A table as one row, each pile after what it lies on.

    A *spot* is an index into that row, and sets of spots are bit masks.
    """

    def __init__(self, kernel: Kernel, table: Table) -> None:
        columns, reserve = table[: kernel.width], table[RESERVE]
        self.columns = columns
        self.spaces = columns.count(b"")
        self.free_cells = table[kernel.width : RESERVE].count(b"")
        self.ends: list[int] = []
        self.refills: list[int] = []
        """The spots of each."""
        self.to_be_dealt = 0
        row = b""
        for column in filter(None, columns):
            row += b"\0" + column
            self.ends.append(len(row) - 1)
        if kernel.refills:
            for start in range(0, len(reserve), REFILL):
                cards = reserve[start : start + REFILL].translate(FACES)
                self.refills.append((1 << len(cards)) - 1 << len(row) + 1)
                row += b"\0" + cards
        else:
            for card in reserve:
                row += bytes((HAND, card % DOWN))
                if card & DOWN:
                    self.ends.append(len(row) - 1)
                    self.to_be_dealt |= 1 << len(row) - 1
        self.in_cells = 0
        for cell in filter(None, table[kernel.width : RESERVE]):
            row += bytes([CELL]) + cell
            self.in_cells |= 1 << len(row) - 1
        self.row = row + b"\0"
        self.faces = self.row.translate(FACES)
        self._sort_spots(kernel.accepts)

    def place_of(self, spot: int) -> tuple[int, int] | None:
        """Return the column and the row of a card, each from 1, or None if it is in no column."""
        start = 0
        for number, column in enumerate(self.columns, 1):
            if start < spot <= start + len(column):
                return number, spot - start
            start += len(column) + bool(column)
        return None

    def _sort_spots(self, accepts: tuple[bytes, ...]) -> None:
        def having(flags: bytes) -> int:
            return int(self.row.translate(flags)[::-1], 2)

        built, bit, under = 0, 1, HAND
        for card in self.row:
            if under and card in accepts[under]:
                built |= bit
            under = card
            bit <<= 1
        self.floors, self.kings, self.down = having(_IS_FLOOR), having(_IS_KING), having(_IS_DOWN)
        self.bases = having(_IS_COLUMN_FLOOR) << 1
        self.built = built & ~self.kings
        self.loose = bit - 1 & ~(self.floors | self.kings | built)
        """The cards that have yet to get onto a target."""
        self.bare = bit - 1 & ~(self.floors | having(_IS_ACE) | built >> 1)
        """The cards that have yet to be built on."""


def _flags(applies: Callable[[int], object]) -> bytes:
    return b"".join(b"1" if applies(code) else b"0" for code in range(256))


_IS_FLOOR: Final = _flags(lambda code: code in (FLOOR, HAND, CELL))
_IS_COLUMN_FLOOR: Final = _flags(lambda code: code == FLOOR)
_IS_KING: Final = _flags(lambda code: code & RANK_BITS == KING)
_IS_ACE: Final = _flags(lambda code: code & RANK_BITS == ACE)
_IS_DOWN: Final = _flags(lambda code: code & DOWN)
