"""The deadlock test: which cards can ever be lifted, and which can ever be exposed?

It plays a kinder game, in which a move covers nothing: once a card has been exposed or
lifted, that stays true. There no move onto a card does harm, so playing them all reaches a fixed
point. Each copy of a card is followed by itself, and any exposed target will do for it, however
many others use it too. So twins, and builds with several targets, need no rule of their own.

Soundness. Take any real line, and in it the first time that each card is lifted, each card
is exposed and each run leaves. By induction along the line, the kinder game allows each of
these, since every condition that it asks for is one that the real move needed:

- A card is lifted onto a target only if it is face up and the target is exposed. If the target
  lies above it in its own column, a card in between, or the target, was lifted first. Under
  ``wrap`` an Ace is a King's target like any other.
- A card is exposed when it ends a column, or the card on it was lifted or left with its run.
  A face-down card turns up only by being exposed. A card of a reserve that will be dealt counts
  as exposed and as covering nothing; one in an open reserve or a cell is exposed once it is played.
- Each refill is a column that comes into play when one more column has been emptied. Only the
  columns emptied after the last refill are spaces.
- A run leaves only when its King is exposed or built on, a card of each lower rank lies on a
  target, and an Ace is exposed. Its King then exposes all that parking it would.
- A card is *parked* in a space or a cell only while there is *room*: the columns emptied and the
  free cells together outnumber the cards that stand parked. A cell needs the card exposed, and a
  space needs some column to have been emptied. Going from a cell to a space or back takes no more
  room. Unless any card may fill a space, the cards other than Kings must also fit in the cells
  alone. Parking is the one choice that can do harm, so every choice is tried.
- A card that lies on its target can go straight back after parking, so it keeps no room.

A win needs every card but the Kings on a target, and so every card but the Aces exposed or built
on; under ``runs=stay``, also every King at a base. If the kinder game cannot get there, the real
one cannot. To stop early and say that it can is always safe.

Where ``OUTDONE_PARKINGS`` holds, two kinds of choice are skipped. Once there is a space, each
event has just one set of causes. So a line that gets what parking X brings about, without
lifting X, must park some card that X would have placed for free, and loses nothing by parking
X instead. Hence if parking X fails, so does parking any card that it lifts; and if it won a
space back and still failed, so does every other choice. This does not hold for Kings under
``empty=king``, where any one of several cards can free a card from under its target.
"""

from __future__ import annotations

from scorpion._engine.encoding import SPACE, Table
from scorpion._engine.kernel import Kernel
from scorpion._search.flat_table import CELL, FLOOR, HAND, FlatTable, spots_of
from scorpion._values.cards import RUN_LENGTH
from scorpion._values.rules import Empty, Runs


class Stage:
    """How far the kinder game has come."""

    def __init__(self, flat: FlatTable) -> None:
        self.fresh = flat.ends.copy()
        """Exposed spots that may yet take a card."""
        self.lifted = flat.floors
        self.exposed = 0
        self.closed = sum(flat.refills)
        """The cards that cannot be played yet, as they wait for a refill."""
        self.refills_made = 0
        self.spaces = flat.spaces
        """How many there have been."""
        self.room = flat.spaces + flat.free_cells
        self.chosen = 0
        """Every card that was parked."""
        self.parked = 0
        """Those of them that still take room."""
        self.gone = 0
        """The Kings whose runs have left."""

    def parking(self, bit: int, flat: FlatTable) -> Stage:
        """Give a copy in which one more card is chosen, and takes room."""
        stage = Stage(flat)
        stage.fresh = self.fresh.copy()
        stage.lifted, stage.exposed, stage.closed = self.lifted, self.exposed, self.closed
        stage.refills_made, stage.spaces, stage.gone = self.refills_made, self.spaces, self.gone
        stage.chosen, stage.parked, stage.room = self.chosen | bit, self.parked | bit, self.room - 1
        return stage


class DeadlockTest:
    """One run of the test. ``tries`` bounds the parkings."""

    def __init__(self, kernel: Kernel, table: Table, tries: int, skips_outdone: bool) -> None:
        rules = kernel.rules
        self.flat = FlatTable(kernel, table)
        self._accepts = kernel.accepts
        self._stay = rules.runs is Runs.STAY
        self._any_parks = rules.empty is Empty.ANY
        self._cells = rules.cells
        self.tries, self._skips_outdone = tries, skips_outdone
        self._tried: set[int] = set()
        self.lifted = self.exposed = 0
        """After a failure, the spots that could be lifted or exposed under any choice."""
        self.closed = sum(self.flat.refills)
        """After a failure, the spots that no refill ever brought."""

    def can_win(self) -> bool:
        """False is a proof that the position is lost. True proves nothing."""
        return self._play_on(Stage(self.flat))

    def _play_on(self, stage: Stage) -> bool:
        """Reach the fixed point, then try each parking."""
        while True:
            if self._build(stage):
                continue
            if self._is_won(stage):
                return True
            if not (self._lift_built_cards(stage) or self._let_a_run_leave(stage)):
                break
        choices = self._parkable(stage) if stage.room else 0
        self.lifted |= stage.lifted | choices
        self.exposed |= stage.exposed
        self.closed &= stage.closed
        outdone = 0
        for spot in spots_of(choices):
            bit = 1 << spot
            if stage.chosen | bit in self._tried or outdone & bit:
                continue
            if not self.tries:
                return True
            self.tries -= 1
            self._tried.add(stage.chosen | bit)
            after = stage.parking(bit, self.flat)
            self._lift(after, spot)
            if self._play_on(after):
                return True
            if self._skips_outdone:
                if after.room >= stage.room:
                    break
                outdone |= after.lifted
        return False

    def _build(self, stage: Stage) -> bool:
        """Put cards onto the exposed targets, and tell whether a second pass could do more."""
        accepts, faces, down = self._accepts, self.flat.faces, self.flat.down
        find, later = faces.find, []
        before = stage.lifted, stage.exposed
        for target in stage.fresh:
            stage.exposed |= 1 << target
            waits = False
            for card in accepts[faces[target]]:
                spot = -1
                while (spot := find(card, spot + 1)) >= 0:
                    bit = 1 << spot
                    if stage.lifted & bit:
                        if stage.parked & bit:
                            stage.parked ^= bit
                            stage.room += 1
                    elif (
                        (down & bit and not stage.exposed & bit)
                        or stage.closed & bit
                        or (
                            spot < target
                            and not stage.lifted & (2 << target) - bit
                            and not (
                                self._any_parks
                                and stage.spaces  # The column can be split into a space.
                            )
                        )
                    ):
                        waits = True
                    else:
                        self._lift(stage, spot)
            if waits:
                later.append(target)
        stage.fresh = later
        return bool(later) and (stage.lifted, stage.exposed) != before

    def _lift(self, stage: Stage, spot: int) -> None:
        stage.lifted |= 1 << spot
        under, refills = self.flat.faces[spot - 1], self.flat.refills
        if under in (HAND, CELL):
            stage.fresh.append(spot)
            stage.room += under == CELL
        elif under != FLOOR:
            stage.fresh.append(spot - 1)
        elif stage.refills_made < len(refills):
            spots = refills[stage.refills_made]
            stage.refills_made += 1
            stage.closed ^= spots
            stage.fresh.append(spots.bit_length() - 1)
        else:
            stage.spaces += 1
            stage.room += 1

    def _is_won(self, stage: Stage) -> bool:
        flat = self.flat
        homeless = flat.kings & ~(flat.bases | stage.lifted) if self._stay else 0
        return not (self._unplaced(stage) or flat.bare & ~stage.exposed or homeless)

    def _unplaced(self, stage: Stage) -> int:
        return self.flat.loose & (~stage.lifted | stage.parked)

    def _may_go_aside(self, stage: Stage) -> int:
        """Return the cards that could go to a space or a cell, given room."""
        to_a_space = ~self.flat.bases if self._any_parks and stage.spaces else 0
        if not self._cells:
            return to_a_space
        return to_a_space | stage.exposed & (-1 if self._has_a_cell(stage) else self.flat.kings)

    def _has_a_cell(self, stage: Stage) -> bool:
        """Return whether a cell is left for a card that fits no space. Under ``any``, all fit."""
        in_cells = (self.flat.in_cells & ~stage.lifted | stage.parked) & ~self.flat.kings
        return self._any_parks or in_cells.bit_count() < self._cells

    def _lift_built_cards(self, stage: Stage) -> bool:
        # Room that there once was will do, so that the order of the parkings cannot matter.
        if not (stage.room or stage.chosen):
            return False
        spots = self._may_go_aside(stage)
        if self._cells and stage.chosen & ~self.flat.kings:  # So will a cell that there once was.
            spots |= stage.exposed
        spots &= self.flat.built & ~(stage.lifted | stage.closed)
        for spot in spots_of(spots):
            self._lift(stage, spot)
        return bool(spots)

    def _parkable(self, stage: Stage) -> int:
        flat = self.flat
        spots = (flat.loose | flat.kings) & self._may_go_aside(stage)
        if stage.spaces:
            # The deal can drop a King into a space that takes no card otherwise.
            allowed = ~flat.bases if self._accepts[SPACE] else flat.to_be_dealt
            spots |= flat.kings & allowed
        return spots & ~(stage.lifted | stage.closed | (flat.down & ~stage.exposed))

    def _let_a_run_leave(self, stage: Stage) -> bool:
        kings = 0 if self._stay else self._finished_runs(stage)
        if not kings:
            return False
        bit = kings & -kings
        stage.gone |= bit
        if stage.parked & bit:
            stage.parked ^= bit
            stage.room += 1
        elif not stage.lifted & bit:
            self._lift(stage, bit.bit_length() - 1)
        return True

    def _finished_runs(self, stage: Stage) -> int:
        """Return the Kings whose runs can be finished, and have not left yet."""
        flat, faces = self.flat, self.flat.faces
        kings = flat.kings & (stage.exposed | ~flat.bare) & ~(stage.gone | stage.closed)
        if not kings:
            return 0
        placed = bytearray(faces)
        for spot in spots_of(self._unplaced(stage)):
            placed[spot] = FLOOR
        ends = bytes(faces[spot] for spot in spots_of(stage.exposed & ~flat.bare))
        for spot in spots_of(kings):
            cards = {faces[spot]}
            for _ in range(RUN_LENGTH - 1):
                cards = {card for onto in cards for card in self._accepts[onto] if card in placed}
                if not cards:
                    break
            if cards.isdisjoint(ends):
                kings ^= 1 << spot
        return kings
