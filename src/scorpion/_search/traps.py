"""Traps: a few facts that prove a position lost, wherever its other cards lie.

This is for one deck with ``build=suit empty=king``. A card's *target* is the next higher card of
its suit. All positions here follow from one start.

Facts. A card is *placed* if it lies on its face-up target or, for a King, at the base of a column.
Any other card in play is *loose*. A card that moves becomes placed, so a loose card still lies on
the same thing as at the start. A placed card stays placed: it covers its only target, and a King
can move only to the base of another column. When a run leaves, its King loses its facts, and its
other cards stay placed.

A card in the reserve is loose too. The deal places it if it lands on its target or, for a King, in
a space. Otherwise it stays loose, and gets a second fact that says what it landed on.

Definitions. A set of facts *fits* a position that has them all. The set *holds* each card that it
calls loose and, unless runs stay, each King that it calls placed. A held card *goes* when it
becomes placed or leaves with its run. Being carried along by another card does not count as going.

The set *locates* a card if it tells what the card lies on, which it can do in three ways:

- It calls the card placed. The card is on its target, or has left with it. A King is at a base.
- It calls the card loose, and the card started in a column. The card is on what it started on.
- It calls the card loose, and says what it was dealt onto. The card is still on that.

A *trap* is a set of facts that holds at least one card, and has a reason for each held card X.
A trap that says what a card was dealt onto must also call it loose. If X is not a King, any one of
these is a reason:

1. X started face down, and the card that started on it is one that the trap calls loose.
2. The trap holds a card and locates it on X's target. Or that target started in an open reserve,
   and the trap calls it loose.
3. The trap locates a chain of cards: one on X, the next on that one, and so on up to X's target.
4. Every fact of some earlier trap is either that X is placed, or one of this trap's facts about
   another card.

For a King, reason 1 is enough. Otherwise the trap must rule out both of its ways to go:

5. To a space: the trap calls X placed, or locates as many bases as there are columns, or 4 applies.
6. With its run: runs stay, or the trap holds a lower card of X's suit, or it holds a card and
   locates it on the Ace of that suit.

Claim. A position is lost if a trap fits it, even if the deal is still to come.

Proof. Split play into single events: a move, one card of the deal, or one run leaving. The claim
is proved for the moments between these too, by induction on the order in which traps are made.
Suppose that a trap fits and the game is then won. A win needs every held card to go, so let X be
the first that does. A fact of the trap stops being true only when a held card goes, so the trap
still fits just before this event. To be placed, by a move or by the deal, X needs its target
exposed, or a space if it is a King. Only a King can leave while it is held. But each reason rules
the event out:

1. The card on X has never moved, so X is still face down. It can neither move nor be in a run.
2. The target is covered, or is still in the reserve.
3. X is loose, so it has not left. A loose card of the chain has not left either, and a placed one
   can leave only with the card beneath it. So the whole chain is there, and X is in its target's
   column. It can neither move there nor be dealt there.
4. The event changes the facts of X alone. So the earlier trap fits just after it, and by induction
   the game cannot be won from there.
5. A placed King cannot become placed again. If every column has a base, there is no space.
6. A run leaves only when its lower cards are all placed and its Ace is exposed.

So no held card goes in a win, which is a contradiction.

``Obstacles.closed`` reads the reasons off one position, except for reason 4. A held card that can
move there needs that one, and depth_first.py supplies it by searching on from the move.

Example, with two columns and only the hearts left::

    KH..8H 5H 7H  /  4H..AH 6H

Moving the 6H onto the 7H loses. The trap is "5H loose, 7H loose, 6H placed". The 7H has reason 2,
as the 5H lies on the 8H. The 5H has reason 3, as the 7H and the 6H lie above it. The trap does not
fit before that move, when the 6H is loose, and indeed moving the 5H onto the 6H wins.
"""

from __future__ import annotations

from typing import Final

from scorpion._engine.encoding import COMPLETED, DOWN, FACES, RESERVE, SPACE, Table, count_down
from scorpion._values.cards import ACE, CARDS, KING, RANK_BITS, RUN_LENGTH
from scorpion._values.moves import DEAL, Move, Transfer

# Bit ``code`` says that a card is loose, and bit ``PLACED + code`` says that it is placed.
# Above those, each card to be dealt has a block of bits, one for each thing that it may land on.
PLACED: Final = 64
LOOSE: Final = (1 << PLACED) - 1
KINGS: Final = sum(1 << code for code in CARDS if code & RANK_BITS == KING)
_ACE_TO_QUEEN: Final = (1 << KING - ACE) - 1
_ABOUT: Final = [1 << code | 1 << PLACED + code for code in range(PLACED)]


class Facts:
    """The facts of the positions that follow from one start, as bit masks."""

    def __init__(self, start: Table) -> None:
        self.about = _ABOUT.copy()
        """For each card's code, a mask of all the facts that the card can have."""
        self._to_deal = start[RESERVE].translate(FACES) if count_down(start[RESERVE]) else b""
        for block, card in enumerate(self._to_deal, 2):
            self.about[card] |= LOOSE << block * PLACED

        self.at_start = sum(1 << card % DOWN for card in start[RESERVE])
        for column in start[:RESERVE]:
            under = SPACE
            for card in column:
                self.at_start |= 1 << card % DOWN + PLACED * _is_placed(card, under)
                under = card

    def after(self, facts: int, table: Table, move: Move, after: Table) -> int:
        """Return the facts after ``move``, which leads from ``table`` to ``after``."""
        if type(move) is Transfer:
            card = move.card._code
            facts = facts & ~self.about[card] | 1 << PLACED + card
        elif move is DEAL:
            for index, card in enumerate(self._to_deal):
                under = table[index][-1] if table[index] else SPACE
                if _is_placed(card, under):
                    facts ^= _ABOUT[card]
                else:
                    facts |= 1 << (index + 2) * PLACED + under
        if after[COMPLETED] != table[COMPLETED]:
            for king in after[COMPLETED][::RUN_LENGTH]:
                facts &= ~self.about[king % DOWN]
        return facts


def _is_placed(card: int, under: int) -> bool:
    return under == card + 1 < DOWN if under else card & RANK_BITS == KING


class Obstacles:
    """Finds the reasons in one position, which has no deal to come and no run to collect."""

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
        """Return ``trap`` with the facts of a reason for each card that it holds or comes to hold.

        The caller must supply reason 4 for each held card that can move now.
        The result is 0 if the trap comes to hold a card of the mask ``give_up_at``.
        """
        done = self._movable & ~KINGS
        while held := (trap & LOOSE | trap >> PLACED & self._kings_to_leave) & ~done:
            if trap & give_up_at:
                return 0
            # Kings come last, because reason 6 can often use a card that is held by then.
            card = (held & ~KINGS or held).bit_length() - 1
            done |= 1 << card
            stops = self._stops_king if card & RANK_BITS == KING else self._stops_card
            trap |= stops(card, trap) & self._facts
        return trap

    def _stops_card(self, card: int, trap: int) -> int:
        """Return a mask that selects the facts of reason 1, 2 or 3 for a card with no move."""
        faces, about = self._faces, self._about
        spot, target = faces.find(card), faces.find(card + 1)
        if target < 0:
            return about[card + 1]
        on_target = faces[target + 1]
        # If reasons 1 and 2 both apply, choose 1 only if its card is held already.
        if self._row[spot] & DOWN and (not on_target or trap >> faces[spot + 1] & 1):
            return about[faces[spot + 1]]
        if on_target:
            return about[on_target]
        return sum(about[above] for above in faces[spot + 1 : target + 1])

    def _stops_king(self, king: int, trap: int) -> int:
        """Return a mask that selects the facts of reason 1, or of reasons 5 and 6."""
        faces, about = self._faces, self._about
        spot = faces.find(king)
        if self._row[spot] & DOWN:
            return about[faces[spot + 1]]
        stops = 0
        # A loose, face-up King with no move means that every column has a base.
        if (self._facts & ~self._movable) >> king & 1:
            stops = sum(about[column[0] % DOWN] for column in self._columns)
        if self._runs_leave:
            ace = king - KING + ACE
            loose = self._facts & _ACE_TO_QUEEN << ace
            if not loose:
                stops |= about[faces[faces.find(ace) + 1]]
            elif not loose & (trap | stops):
                # Prefer a card with no move, because its reason needs no search.
                stops |= 1 << (loose & ~self._movable or loose).bit_length() - 1
        return stops
