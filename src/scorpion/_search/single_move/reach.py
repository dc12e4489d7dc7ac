"""The deadlock test where each card has one target, and only a King is parked.

Its proof is in :mod:`scorpion._search.deadlock`. This one also says which cards are to blame.
"""

from __future__ import annotations

from scorpion._engine.encoding import DOWN, FACES, RESERVE, Table
from scorpion._engine.kernel import Kernel
from scorpion._search.single_move.order import FLOOR, HAND, Order
from scorpion._values.cards import CARDS, KING, RANK_BITS
from scorpion._values.rules import Runs

KINGS = bytes(code for code in CARDS if code & RANK_BITS == KING)
_ALL_BUT_KINGS = sum(1 << code for code in CARDS if code not in KINGS)
_ACE_TO_QUEEN = (1 << 12) - 1
_FLOOR = bytes([FLOOR])


class Reach:
    """One run of the test.

    The table is laid out as one row, each column after a FLOOR and each reserve card after
    a HAND. A spot is an index into that row. Sets of spots and of cards are bit masks.
    """

    def __init__(self, kernel: Kernel, table: Table, *, ordered: bool = False, tries: int = 64):
        """``ordered`` adds the sharper test of :mod:`.order`; ``tries`` bounds the parkings."""
        rules = kernel.rules
        self._accepts = accepts = kernel.accepts
        self._stay = rules.runs is Runs.STAY
        self._tries = tries
        self._tried: set[int] = set()

        row = _FLOOR + _FLOOR.join(table[:RESERVE]) + _FLOOR
        self._ends: list[int] = []
        self._floors, self._spaces, spot = 1, 0, 0
        for column in table[:RESERVE]:
            spot += len(column) + 1
            self._floors |= 1 << spot
            if column:
                self._ends.append(spot - 1)
            else:
                self._spaces += 1
        for card in table[RESERVE]:
            row += bytes((HAND, card % DOWN))
            self._floors |= 1 << len(row) - 2
            if card & DOWN:
                self._ends.append(len(row) - 1)
        loose, under = 0, FLOOR
        for card in row:
            if not under or card not in accepts[under]:
                loose |= 1 << card % DOWN
            under = card

        self.row, self.faces = row, row.translate(FACES)
        self.loose = loose & _ALL_BUT_KINGS
        """The cards that have yet to get onto a target."""
        self.lifted = self.exposed = 0
        """After a failure, the spots that were lifted or exposed under any choice."""
        self.blame = b""
        """After a failure, the cards on each loop that stopped a move."""
        self._order = Order(self.faces, self._spaces) if ordered else None

    def can_win(self) -> bool:
        """False is a proof that the position is lost. True proves nothing."""
        return self._play_on(self._ends, self._floors, 0, self.loose, self._spaces, 0, 0)

    def _play_on(
        self,
        fresh: list[int],
        lifted: int,
        exposed: int,
        loose: int,
        spaces: int,
        parked: int,
        gone: int,
    ) -> bool:
        """Reach the fixed point from some newly exposed spots, then try each parking."""
        row, faces, find = self.row, self.faces, self.faces.find
        accepts, order = self._accepts, self._order
        while True:
            before, waiting = (lifted, exposed, spaces), []
            for target in fresh:
                exposed |= 1 << target
                for card in accepts[faces[target]]:
                    spot = find(card)
                    if spot < 0:
                        continue
                    if lifted >> spot & 1:
                        continue
                    if row[spot] & DOWN and not exposed >> spot & 1:
                        waiting.append(target)
                        continue
                    if spot < target and not lifted >> spot & (2 << target - spot) - 1:
                        waiting.append(target)
                        continue
                    if order and not order.lift(spot, target, row[spot] & DOWN, lifted):
                        waiting.append(target)
                        continue
                    lifted |= 1 << spot
                    loose &= ~(1 << card)
                    under = faces[spot - 1]
                    if under == FLOOR:
                        spaces += 1
                    else:
                        fresh.append(spot if under == HAND else spot - 1)
            fresh = waiting
            if not (loose or self._stay):
                return True
            if (lifted, exposed, spaces) != before:
                continue
            king = 0 if self._stay else self._run_to_leave(exposed, loose, gone)
            if not king:
                break
            spot = find(king)
            gone |= 1 << king
            frees_column = bool(parked >> king & 1) or faces[spot - 1] == FLOOR
            if order:
                order.leave(spot, frees_column)
            if frees_column:
                spaces += 1
            else:
                fresh.append(self._bared_by(spot))
            lifted |= 1 << spot

        self.lifted |= lifted
        self.exposed |= exposed
        self._blame_loops(fresh, lifted, exposed)
        homeless = self._kings_to_park(lifted)
        if not loose and not homeless:
            return True
        choices = [spot for spot in homeless if not row[spot] & DOWN or exposed >> spot & 1]
        for spot in choices if spaces else ():
            choice = parked | 1 << faces[spot]
            if choice in self._tried:
                continue
            if not self._tries:
                return True
            self._tries -= 1
            if order:
                self._order = order.parking(spot, row[spot] & DOWN)
            else:
                self._tried.add(choice)
            after = (lifted | 1 << spot, exposed, loose, spaces - 1, choice, gone)
            if self._play_on([*fresh, self._bared_by(spot)], *after):
                return True
        return False

    def _bared_by(self, spot: int) -> int:
        """Give the spot exposed once a card has gone from here: in the reserve, its own."""
        return spot if self.faces[spot - 1] == HAND else spot - 1

    def _run_to_leave(self, exposed: int, loose: int, gone: int) -> int:
        """Find a King whose run can be finished, or give 0."""
        find = self.faces.find
        for king in KINGS:
            if loose >> king - KING + 1 & _ACE_TO_QUEEN:
                continue
            spot = find(king)
            if spot < 0 or gone >> king & 1 or (self.row[spot] & DOWN and not exposed >> spot & 1):
                continue
            if exposed >> find(king - KING + 1) & 1:
                return king
        return 0

    def _kings_to_park(self, lifted: int) -> list[int]:
        """List the spots of the Kings that an empty column would help."""
        faces = self.faces
        return [
            spot
            for spot in map(faces.find, KINGS)
            if spot > 0 and not lifted >> spot & 1 and faces[spot - 1] != FLOOR
        ]

    def _blame_loops(self, waiting: list[int], lifted: int, exposed: int) -> None:
        for target in waiting:
            spot = self.faces.find(self.faces[target] - 1)
            face_down = self.row[spot] & DOWN
            if face_down and not exposed >> spot & 1:
                continue
            if self._order:
                self.blame += self._order.loops(spot, target, face_down, lifted)
            else:
                self.blame += self.faces[spot : target + 1]
