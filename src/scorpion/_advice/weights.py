"""The cost of each feature of a table. benchmarks/tune.py tunes these to win the most games."""

from __future__ import annotations

import random
from typing import NamedTuple

from scorpion._values.rules import Empty, Rules, has_one_target


class PlanWeights(NamedTuple):
    """A card is *loose* while it is face up and not on a target."""

    face_down: int
    hides_cards: int
    """A column has face-down cards."""
    sealed_column: int
    """No chain of known moves can move the card that lies on a column's face-down cards."""
    stranded: int
    """No chain of moves can move a loose card, even with the help of the unknown cards."""
    loose: int
    loose_rank: int
    """Multiplied by a sixth of a loose card's rank, and added to ``loose``."""
    loose_king: int
    over_face_down: int
    king_over_face_down: int
    on_lower_rank: int
    on_ace: int
    under_a_target: int
    under_two_targets: int
    crowding: int
    """Multiplied by n * n / 8 for a column with n loose cards."""
    under_the_end: int
    """A column ends in the target of one of its own loose cards."""
    dead_end: int
    """A column ends in a card that takes no other."""
    new_end: int
    """A column ends in a card that the plan has revealed."""
    waits_for_unseen: int
    ready: int
    """A column ends in the target of a loose card in another column."""
    ready_for_a_single: int
    """A column ends in the target of a card in a cell or an open reserve."""
    space: int
    in_reserve: int
    in_cell: int
    king_in_cell: int
    move: int
    """Each move of a plan. This and the next two fields are costs of the plan, not of a table."""
    deal: int
    commitment: int
    """Each move of a plan that cannot be taken back."""

    def shaken(self, rng: random.Random) -> PlanWeights:
        return PlanWeights(*(weight and weight + int(25 * rng.random()) - 12 for weight in self))


# One column for each family of rules (see family_of): one target and only Kings in spaces; one
# target and any card in spaces; cells; several targets; several decks.
# fmt: off
_TABLE = {
    "face_down":           (  59,   47,   39,   38,   36),
    "hides_cards":         ( -29,   -1,  -30,    6,    5),
    "sealed_column":       (   0,    0,   16,   49,   45),
    "stranded":            (   0,    0,   21,   40,   57),
    "loose":               (  35,   29,    9,   25,   33),
    "loose_rank":          (  12,    0,    7,   13,   23),
    "loose_king":          (   7,   10,   17,    8,   28),
    "over_face_down":      (   4,   14,   23,   11,   23),
    "king_over_face_down": (   6,   -4,    7,    3,   13),
    "on_lower_rank":       (  -9,   -1,  -22,   -1,  -15),
    "on_ace":              (  -1,  -16,  -10,  -24,  -14),
    "under_a_target":      (  33,   19,   12,   19,    4),
    "under_two_targets":   (   0,    0,    0,    6,    0),
    "crowding":            (   5,    2,    5,    5,    9),
    "under_the_end":       (  -1,  -16,   -6,  -13,    3),
    "dead_end":            (  30,   14,    5,   22,   25),
    "new_end":             (   4,    3,  -24,  -21,  -27),
    "waits_for_unseen":    ( -19,   -8,  -14,  -34,  -13),
    "ready":               ( -15,    3,  -16,    1,  -16),
    "ready_for_a_single":  ( -15,    3,  -14,    1,  -16),
    "space":               (   3,   -9,   -9,    8,   -7),
    "in_reserve":          ( -37,  -37,   -5,  -19,  -27),
    "in_cell":             (   0,    0,   51,    0,    0),
    "king_in_cell":        (   0,    0,   65,    0,    0),
    "move":                (   6,    4,    3,   30,   26),
    "deal":                (  30,   52,  -40,  131,  147),
    "commitment":          (  20,    5,   14,   19,   48),
}
# fmt: on
WEIGHTS = [PlanWeights(*column) for column in zip(*_TABLE.values(), strict=True)]


def family_of(rules: Rules) -> int:
    """Return the index of the weights that suit some rules."""
    if rules.cells:
        return 2
    if has_one_target(rules):
        return int(rules.empty is Empty.ANY)
    return 3 if rules.decks == 1 else 4


def plan_weights(rules: Rules) -> PlanWeights:
    return WEIGHTS[family_of(rules)]
