"""How promising a table looks to a player who cannot see its unknown cards. Lower is better.

Each feature of a table has a cost. benchmarks/tune.py tunes these weights to win the most games.
"""

from __future__ import annotations

import random
from typing import Final, NamedTuple

from scorpion._engine.encoding import BLANK, DOWN, RESERVE, SPACE, Table, count_down
from scorpion._engine.kernel import Kernel
from scorpion._values.cards import ACE, CARDS, KING, RANK_BITS
from scorpion._values.options import Empty, has_one_target
from scorpion._values.rules import Rules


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


# One column for each family of rules (see family_of): one target and only Kings in spaces; one
# target and any card in spaces; cells; several targets; several decks.
# The last three families each have a second column, on the right, to find a win with every card
# known. Their first is tuned to reveal cards safely, and finds far fewer whole wins.
# fmt: off
_TABLE: Final = {
    "face_down":           (  59,   47,   52,   45,   47,      39,   38,   36),
    "hides_cards":         ( -29,   -1,  -42,  -25,    1,     -30,    6,    5),
    "sealed_column":       (   0,    0,   40,   55,   55,      16,   49,   45),
    "stranded":            (   0,    0,   33,   63,   60,      21,   40,   57),
    "loose":               (  35,   29,    5,    3,   31,       9,   25,   33),
    "loose_rank":          (  12,    0,   -5,   23,    1,       7,   13,   23),
    "loose_king":          (   7,   10,   11,   -2,    6,      17,    8,   28),
    "over_face_down":      (   4,   14,   21,    5,   -1,      23,   11,   23),
    "king_over_face_down": (   6,   -4,  -42,    3,    3,       7,    3,   13),
    "on_lower_rank":       (  -9,   -1,  -26,  -23,  -13,     -22,   -1,  -15),
    "on_ace":              (  -1,  -16,  -12,  -31,  -17,     -10,  -24,  -14),
    "under_a_target":      (  33,   19,   35,   37,    4,      12,   19,    4),
    "under_two_targets":   (   0,    0,    0,   28,   30,       0,    6,    0),
    "crowding":            (   5,    2,    7,    1,    4,       5,    5,    9),
    "under_the_end":       (  -1,  -16,   -6,  -17,   -1,      -6,  -13,    3),
    "dead_end":            (  30,   14,  -14,   23,   29,       5,   22,   25),
    "new_end":             (   4,    3,  -32,  -19,  -26,     -24,  -21,  -27),
    "waits_for_unseen":    ( -19,   -8,  -13,  -54,  -38,     -14,  -34,  -13),
    "ready":               ( -15,    3,  -23,  -15,  -27,     -16,    1,  -16),
    "ready_for_a_single":  ( -15,    3,  -39,    9,  -19,     -14,    1,  -16),
    "space":               (   3,   -9,   -7,   35,   -8,      -9,    8,   -7),
    "in_reserve":          ( -37,  -37,  -12,  -19,  -38,      -5,  -19,  -27),
    "in_cell":             (   0,    0,   70,    0,    0,      51,    0,    0),
    "king_in_cell":        (   0,    0,   41,    0,    0,      65,    0,    0),
    "move":                (   6,    4,   21,   72,   51,       3,   30,   26),
    "deal":                (  30,   52,  -63,  158,  146,     -40,  131,  147),
    "commitment":          (  20,    5,   13,   19,   47,      14,   19,   48),
}
# fmt: on
WEIGHTS: Final = [
    PlanWeights(**dict(zip(_TABLE, column, strict=True)))
    for column in zip(*_TABLE.values(), strict=True)
]


def family_of(rules: Rules) -> int:
    """Return the index of the weights that suit some rules."""
    if rules.cells:
        return 2
    if has_one_target(rules):
        return int(rules.empty is Empty.ANY)
    return 3 if rules.decks == 1 else 4


def plan_weights(rules: Rules) -> PlanWeights:
    return WEIGHTS[family_of(rules)]


def win_weights(rules: Rules) -> PlanWeights:
    """Return the weights for the search for a whole win."""
    return WEIGHTS[(0, 1, 5, 6, 7)[family_of(rules)]]


def shaken(weights: PlanWeights, rng: random.Random) -> PlanWeights:
    """Change each weight a little. A weight of 0 stands for an unused feature, so it stays."""
    return PlanWeights(*[weight and weight + int(25 * rng.random()) - 12 for weight in weights])


_KINGS: Final = sum(1 << card for card in CARDS if card & RANK_BITS == KING)


class _Link:
    """A loose card, and the cards that could be played after it moves. Both are bit masks."""

    def __init__(self, card: int, opens: int) -> None:
        self.card, self.opens = card, opens


class _Pile:
    """What a column adds to the cost. Sets of cards are bit masks."""

    def __init__(self, cost: int, takes: int, loose: int, cover: int, links: list[_Link]) -> None:
        self.cost, self.takes, self.loose, self.links = cost, takes, loose, links
        self.cover = cover
        """The card that lies directly on the column's face-down cards."""


class Worth:
    def __init__(self, kernel: Kernel, weights: PlanWeights, unseen: bytes) -> None:
        self.weights = weights
        self._width, self._has_cells = kernel.width, kernel.reserve > kernel.width
        self._takes = [sum(1 << card for card in cards) for cards in kernel.accepts[:DOWN]]
        self._unseen, self._unseen_take = 0, _KINGS
        for card in unseen:
            self._unseen |= 1 << card
            self._unseen_take |= self._takes[card]
        self._space = _Pile(weights.space, self._takes[SPACE], 0, 0, [])
        self._singles = [_Link(1 << card, takes) for card, takes in enumerate(self._takes)]
        self._known = {b"": self._space}

    def cost(self, table: Table) -> int:
        known, weights, width = self._known, self.weights, self._width
        piles = [known.get(table[at]) or self._measure(table[at]) for at in range(width)]
        cost = weights.in_reserve * len(table[RESERVE])
        loose = twice = aside = 0
        for pile in piles:
            cost += pile.cost
            twice |= loose & pile.loose
            loose |= pile.loose
        in_cells = b"".join(table[width:RESERVE]) if self._has_cells else b""
        singles = in_cells + table[RESERVE]
        for card in singles:
            aside |= 1 << card if card < DOWN else 0
        for card in in_cells:
            cost += weights.king_in_cell if card & RANK_BITS == KING else weights.in_cell
        for pile in piles:
            if pile.takes & (loose & ~pile.loose | twice | aside) and pile is not self._space:
                cost += weights.ready_for_a_single if pile.takes & aside else weights.ready
        if weights.sealed_column or weights.stranded:
            cost += self._cost_of_chains(piles, singles)
        return cost

    def _cost_of_chains(self, piles: list[_Pile], singles: bytes) -> int:
        """Return the cost of cards that no chain of moves frees, even if moves cover nothing."""
        wanted, cost = 0, 0
        links = [self._singles[card % DOWN] for card in singles if card != DOWN]
        for pile in piles:
            wanted |= pile.takes
            links.extend(pile.links)
        wanted, links = _followed(wanted, links)
        for pile in piles:
            if pile.cover & ~wanted:
                cost += self.weights.sealed_column
        return cost + self.weights.stranded * len(_followed(wanted | self._unseen_take, links)[1])

    def _measure(self, column: bytes) -> _Pile:
        takes, weights, down, end = self._takes, self.weights, count_down(column), column[-1]
        cost = weights.face_down * down + (weights.hides_cards if down else 0)
        if end == BLANK:
            cost += weights.new_end
        elif not takes[end]:
            cost += weights.dead_end
        elif takes[end] & self._unseen:
            cost += weights.waits_for_unseen
        loose = above = twice_above = breaks = 0
        links = []
        for row in range(len(column) - 1, -1, -1):
            card, under = column[row] % DOWN, column[row - 1] if row else SPACE
            bit, rank = 1 << card, card & RANK_BITS
            is_placed = under < DOWN and takes[under] & bit if row else rank == KING
            if card and card != BLANK and not is_placed:
                links.append(_Link(bit, takes[under % DOWN] if under != DOWN else 0))
                if row >= down:
                    loose, breaks = loose | bit, breaks + 1
                    cost += self._cost_of_loose(rank, down > 0, under if row > down else BLANK)
                    cost += weights.under_a_target if above & bit else 0
                    cost += weights.under_two_targets if twice_above & bit else 0
            if row >= down:
                twice_above |= above & takes[card]
                above |= takes[card]
        cost += weights.crowding * breaks * breaks // 8
        cost += weights.under_the_end if loose & takes[end] else 0
        cover = 1 << column[down] if down and column[down] != BLANK else 0
        pile = self._known[column] = _Pile(cost, takes[end], loose, cover, links)
        return pile

    def _cost_of_loose(self, rank: int, hides_cards: bool, under: int) -> int:
        weights = self.weights
        if rank == KING:
            cost = weights.loose_king + (weights.king_over_face_down if hides_cards else 0)
        else:
            cost = weights.loose + weights.loose_rank * rank // 6
            cost += weights.over_face_down if hides_cards else 0
        cost += weights.on_lower_rank if rank > under & RANK_BITS else 0
        return cost + (weights.on_ace if under & RANK_BITS == ACE else 0)


def _followed(wanted: int, links: list[_Link]) -> tuple[int, list[_Link]]:
    """Return the cards whose target is eventually exposed, and the links that are never used."""
    while True:
        left, before = [], wanted
        for link in links:
            if link.card & wanted:
                wanted |= link.opens
            else:
                left.append(link)
        if wanted == before:
            return wanted, left
        links = left
