"""A sharper deadlock test, for ``build=suit empty=king``, from the order that moves must keep.

There each card but a King has one target and moves once, so it only ever lies on the card
that it starts on or on its target. Each move has a *past*: the moves that must come before it.

- A target is exposed only by moving the card on it, and a face-down card turns up the same way.
- The nth King to be parked comes after the Kings before it, and after n columns were emptied.

Soundness. From any card of a real table, following what each card lies on leads to the floor.
So just before a card moves, the way down from its target must not pass through the card, and
its own way down must not come back to it. On those ways, a card in the move's past lies on its
target; a card that cannot be lifted yet lies where it started; any other may lie on either, as
long as no card is taken as both moved and not. If every way loops, the move cannot be made yet.
"""

from __future__ import annotations

import copy
import functools
import itertools
import operator

from scorpion._values.cards import KING, RANK_BITS

# What a column's base and a reserve card lie on. Neither is the code of a card.
FLOOR, HAND = 0, 15


class Order:
    """The pasts found so far, as masks of cards."""

    def __init__(self, faces: bytes, spaces: int) -> None:
        self._faces = faces
        self._of_lift = [0] * 64  # By card, and including the card.
        self._of_exposure = [0] * len(faces)  # By spot.
        self._of_spaces = [0] * spaces
        self._of_last_parking = 0
        self._parkings = 0

    def lift(self, spot: int, target: int, face_down: int, lifted: int) -> bool:
        """Record the move of a card onto its target, unless it cannot be made yet."""
        if self.loops(spot, target, face_down, lifted):
            return False
        past = self._record(spot, self._past(spot, target, face_down))
        if self._faces[spot - 1] == FLOOR:
            self._of_spaces.append(past)
        return True

    def leave(self, spot: int, frees_column: bool) -> None:
        """Record that a run leaves. What lay under its King gets no past: parking bares it too."""
        if frees_column:
            king = self._faces[spot]
            ace = self._faces.find(king - KING + 1)
            moves = self._of_lift[king - KING + 1 : king]
            self._of_spaces.append(functools.reduce(operator.or_, moves, self._of_exposure[ace]))

    def parking(self, spot: int, face_down: int) -> Order:
        """Give the pasts for the choice of parking this King next."""
        order = copy.copy(self)
        order._of_lift = self._of_lift.copy()
        order._of_exposure = self._of_exposure.copy()
        order._of_spaces = self._of_spaces.copy()
        order._parkings += 1
        # Whichever columns were emptied, the moves that every choice of them needs were made.
        choices = itertools.combinations(self._of_spaces, order._parkings)
        past = functools.reduce(operator.and_, (functools.reduce(operator.or_, c) for c in choices))
        past |= self._of_last_parking | (self._of_exposure[spot] if face_down else 0)
        order._of_last_parking = order._record(spot, past)
        return order

    def loops(self, spot: int, target: int, face_down: int, lifted: int) -> bytes:
        """Give the cards on the loops that stop a move, or nothing if it can be made."""
        card, past = self._faces[spot], self._past(spot, target, face_down)
        return self._trap(card, target, past, lifted) or self._trap(card, spot - 1, past, lifted)

    def _past(self, spot: int, target: int, face_down: int) -> int:
        return self._of_exposure[target] | (self._of_exposure[spot] if face_down else 0)

    def _record(self, spot: int, past: int) -> int:
        card = self._faces[spot]
        past |= 1 << card
        self._of_lift[card] = self._of_exposure[spot - 1] = past
        return past

    def _trap(self, mover: int, start: int, past: int, lifted: int) -> bytes:
        """Give the cards on the ways down from a spot, unless one reaches the floor."""
        faces, pasts = self._faces, self._of_lift
        passed = [mover]
        ways = [(start, past, 0, 1 << mover)]
        while ways:
            spot, moved, unmoved, behind = ways.pop()
            while True:
                card = faces[spot]
                if card in (FLOOR, HAND):
                    return b""
                if behind >> card & 1:
                    break
                behind |= 1 << card
                passed.append(card)
                if lifted >> spot & 1:
                    if not pasts[card] & unmoved:
                        if card & RANK_BITS == KING:
                            return b""
                        ways.append((faces.find(card + 1), moved | pasts[card], unmoved, behind))
                    if moved >> card & 1:
                        break
                    unmoved |= 1 << card
                spot -= 1
        return bytes(passed)
