"""The deadlock test: which cards can ever be lifted, and which can ever be exposed?

It plays a kinder game, in which a move covers nothing: once a card has been exposed or
lifted, that stays true. There no move does harm, so playing them all reaches a fixed point.

Soundness. Take any real line, and in it the first time that each card is lifted, each card
is exposed and each run leaves. By induction along the line, the kinder game allows each of
these, since every condition that it asks for is one that the real move needed:

- A card is lifted onto a target only if it is face up and the target is exposed. If the target
  lies above it in its own column, a card in between, or the target, was lifted first.
- A card is exposed when it ends a column, or the card on it was lifted or left with its run.
  A face-down card turns up only by being exposed. A card of a closed reserve counts as
  exposed and as covering nothing; one of an open reserve is exposed once it is played.
- A run leaves only when its King is up, its other cards each lie on a target, and its Ace is
  exposed. Its King is then never parked, so it must expose all that parking would.
- A card is parked in an empty column only while the columns emptied outnumber the cards that
  stand parked. That is the one choice that can do harm, so every choice is tried.

Under ``build=suit empty=any``, two kinds of choice can be skipped. Once there is a space, each
event has just one set of causes. So a line that gets what parking X brings about, without
lifting X, must park some card that X would have placed for free, and loses nothing by parking
X instead. Hence if parking X fails, so does parking any card that it lifts; and if it won a
space back and still failed, so does every other choice. This does not hold for Kings under
``empty=king``, where any one of several cards can free a card from under its target.

A win needs every card but the Kings on a target, and under ``runs=stay`` every King at a
base. If the kinder game cannot get there, the real one cannot.
"""

from __future__ import annotations

from scorpion._engine.encoding import DOWN, FACES, RESERVE, Table
from scorpion._engine.kernel import Kernel
from scorpion._values.cards import CARDS, KING, RANK_BITS
from scorpion._values.rules import Build, Empty, Runs

# What a column's base and a reserve card lie on. Neither is the code of a card.
FLOOR, HAND = 0, 15
KINGS = bytes(code for code in CARDS if code & RANK_BITS == KING)
_ALL_BUT_KINGS = sum(1 << code for code in CARDS if code not in KINGS)
_ACE_TO_QUEEN = (1 << 12) - 1
_FLOOR = bytes([FLOOR])


class Reach:
    """One run of the test.

    The table is laid out as one row, each column after a FLOOR and each reserve card after
    a HAND. A spot is an index into that row. Sets of spots and of cards are bit masks.
    """

    def __init__(self, kernel: Kernel, table: Table, *, tries: int = 64):
        """``tries`` bounds the parkings."""
        rules = kernel.rules
        self._accepts = accepts = kernel.accepts
        self._any_parks = rules.empty is Empty.ANY
        self._one_target = rules.build is Build.SUIT
        self._stay = rules.runs is Runs.STAY
        self._tries = tries
        self._tried: set[int] = set()
        self._fixed_point = 0, 0  # What the last failed choice had lifted, and its spaces.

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
        accepts = self._accepts
        while True:
            before, waiting = (lifted, exposed, spaces), []
            # With a space to split a column into, no card is stuck under its own target.
            splits = self._any_parks and (spaces or self._tried)
            for target in fresh:
                exposed |= 1 << target
                for card in accepts[faces[target]]:
                    spot = find(card)
                    if spot < 0:
                        continue
                    if lifted >> spot & 1:
                        if parked >> card & loose >> card & 1:
                            loose ^= 1 << card
                            spaces += 1
                        continue
                    if row[spot] & DOWN and not exposed >> spot & 1:
                        waiting.append(target)
                        continue
                    if spot < target and not (splits or lifted >> spot & (2 << target - spot) - 1):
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
            if not (loose or self._stay) or (spaces and self._any_parks and not self._one_target):
                return True
            if (lifted, exposed, spaces) != before:
                continue
            king = 0 if self._stay else self._run_to_leave(exposed, loose, gone)
            if not king:
                break
            spot = find(king)
            gone |= 1 << king
            frees_column = bool(parked >> king & 1) or faces[spot - 1] == FLOOR
            if frees_column:
                spaces += 1
            else:
                fresh.append(self._bared_by(spot))
            lifted |= 1 << spot

        self.lifted |= lifted
        self.exposed |= exposed
        homeless = self._cards_to_park(lifted, loose)
        if not loose and not homeless:
            return True
        choices = [spot for spot in homeless if not row[spot] & DOWN or exposed >> spot & 1]
        outdone = 0
        for spot in choices if spaces else ():
            choice = parked | 1 << faces[spot]
            if choice in self._tried or outdone >> spot & 1:
                continue
            if not self._tries:
                return True
            self._tries -= 1
            self._tried.add(choice)
            after = (lifted | 1 << spot, exposed, loose, spaces - 1, choice, gone)
            if self._play_on([*fresh, self._bared_by(spot)], *after):
                return True
            if self._any_parks:
                lifted_then, spaces_then = self._fixed_point
                if spaces_then >= spaces:
                    break
                outdone |= lifted_then
        self._fixed_point = lifted, spaces
        return False

    def _bared_by(self, spot: int) -> int:
        """Give the spot exposed once a card has gone from here: in the reserve, its own."""
        return spot if self.faces[spot - 1] == HAND else spot - 1

    def _run_to_leave(self, exposed: int, loose: int, gone: int) -> int:
        """Find a King whose run can be finished, or give 0."""
        find, accepts = self.faces.find, self._accepts
        for king in KINGS:
            if self._one_target and loose >> king - KING + 1 & _ACE_TO_QUEEN:
                continue  # What the walk below would find, but much sooner.
            spot = find(king)
            if spot < 0 or gone >> king & 1 or (self.row[spot] & DOWN and not exposed >> spot & 1):
                continue
            placed, ranks = [king], 1
            while placed and ranks < KING:
                # Either card of a rank and colour takes the same cards.
                placed = [card for card in accepts[placed[0]] if not loose >> card & 1]
                ranks += 1
            if any(ace in self.faces and exposed >> find(ace) & 1 for ace in placed):
                return king
        return 0

    def _cards_to_park(self, lifted: int, loose: int) -> list[int]:
        """List the spots of the cards that an empty column would help."""
        faces = self.faces
        cards = KINGS
        if self._any_parks:
            cards += bytes(card for card in CARDS if loose >> card & 1)
        return [
            spot
            for spot in map(faces.find, cards)
            if spot > 0 and not lifted >> spot & 1 and faces[spot - 1] != FLOOR
        ]
