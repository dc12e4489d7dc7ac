"""Traps: a few facts that prove a position lost, wherever its other cards lie.

A trap *holds* its loose cards, and its placed Kings where runs leave. A win must shift them all.
But for each of them, the trap has the facts that show why it cannot be the first to go:

- A held card lies on it while it is face down.
- A held card lies on its target, or its target is held in an open reserve.
- Its target lies above it, and each card from there down to it is held or placed. None of these
  can leave first, as the King of its run would be among them.
- For a King, both of these. It is placed, or the trap names the base of each column, so that
  there is no space. And runs stay, or a card of its suit is held, or one on its Ace.
- Its move would complete the facts of another trap. (For a King, this stands for "no space".)

So no held card ever goes, in any position that follows from the same start and has those facts.
A run that leaves by itself counts as leaving just after the move that finishes it.

This holds before the deal too. The deal only covers, except where it places a card, and that
counts as the card's move: it needs the same exposed target, or space. The third reason
is never given for a card still in the reserve, since no card lies on that.
"""

from __future__ import annotations

from typing import Final

from scorpion._engine.encoding import DOWN, FACES, RESERVE, Table
from scorpion._search.single_move.facts import KINGS, LOOSE, PLACED
from scorpion._values.cards import ACE, KING, RANK_BITS

_ACE_TO_QUEEN: Final = (1 << KING - ACE) - 1


class Obstacles:
    """What stops each card in one position, with no deal to come and no run to collect."""

    def __init__(
        self, table: Table, facts: int, about: list[int], movable: int, runs_leave: bool
    ) -> None:
        """``movable`` is a mask of the cards that have a move."""
        self._columns = table[:RESERVE]
        self._row = b"\0".join(self._columns) + b"\0"
        self._faces = self._row.translate(FACES)
        self._facts, self._about, self._movable = facts, about, movable
        self._kings_to_leave = KINGS if runs_leave else 0
        self._runs_leave = runs_leave

    def closed(self, trap: int, give_up_at: int = 0) -> int:
        """Add what stops each held card, all but the moves that can be made now.

        Gives 0 instead if that would hold a card of the mask ``give_up_at``.
        """
        done = self._movable & ~KINGS
        while held := (trap & LOOSE | trap >> PLACED & self._kings_to_leave) & ~done:
            if trap & give_up_at:
                return 0
            # Kings go last, as they have a choice and can use what is held by then.
            card = (held & ~KINGS or held).bit_length() - 1
            done |= 1 << card
            stops = self._stops_king if card & RANK_BITS == KING else self._stops_card
            trap |= stops(card, trap) & self._facts
        return trap

    def _stops_card(self, card: int, trap: int) -> int:
        faces, about = self._faces, self._about
        spot, target = faces.find(card), faces.find(card + 1)
        if target < 0:
            return about[card + 1]
        on_target = faces[target + 1]
        if self._row[spot] & DOWN and (not on_target or trap >> faces[spot + 1] & 1):
            return about[faces[spot + 1]]
        if on_target:
            return about[on_target]
        return sum(about[above] for above in faces[spot + 1 : target + 1])

    def _stops_king(self, king: int, trap: int) -> int:
        faces, about = self._faces, self._about
        spot = faces.find(king)
        if self._row[spot] & DOWN:
            return about[faces[spot + 1]]
        stops = 0
        if (self._facts & ~self._movable) >> king & 1:
            stops = sum(about[column[0] % DOWN] for column in self._columns)
        if self._runs_leave:
            ace = king - KING + ACE
            loose = self._facts & _ACE_TO_QUEEN << ace
            if not loose:
                stops |= about[faces[faces.find(ace) + 1]]
            elif not loose & (trap | stops):
                stops |= 1 << (loose & ~self._movable or loose).bit_length() - 1
        return stops
