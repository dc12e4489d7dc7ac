"""From a drag on a screen to the move that it asks for."""

from __future__ import annotations

from scorpion._cards import CARDS
from scorpion._errors import IllegalMoveError, Reason, ScorpionError
from scorpion._events import Place, Zone
from scorpion._kernel import DOWN, RESERVE, Kernel, Table
from scorpion._moves import DEAL, Collect, Move, Transfer
from scorpion._refusals import refuse
from scorpion._text import quote, whole_number


def move_from_drag(kernel: Kernel, table: Table, source: Place, depth: int, target: Place) -> Move:
    """Name the move. Whether it is legal is the kernel's to say."""

    def refused(reason: Reason, message: str) -> IllegalMoveError:
        return refuse(kernel, table, reason, message)

    depth = whole_number(depth, "a drag's depth", 1)
    for place in (source, target):
        if not isinstance(place, Place):
            raise ScorpionError(f"a drag goes from a Place to a Place, not {quote(place)}")
        if place.zone is Zone.COLUMN and place.index >= kernel.width:
            raise refused(Reason.NO_SUCH_PLACE, f"there is no column {place.index + 1}")
    if source.zone is Zone.COMPLETED:
        raise refused(Reason.CARD_GONE, "a run that has left the table stays off it")
    if target.zone is Zone.RESERVE:
        raise refused(Reason.NO_SUCH_PLACE, "no card can be put into the reserve")

    from_reserve = source.zone is Zone.RESERVE
    pile = table[RESERVE][source.index : source.index + 1] if from_reserve else table[source.index]
    if from_reserve and pile and pile[0] & DOWN and target.zone is Zone.COLUMN:
        return DEAL
    if depth > len(pile):
        message = "there are not that many cards to pick up" if pile else "there is no card there"
        raise refused(Reason.NO_CARD, message)
    if pile[-depth] & DOWN:
        raise refused(Reason.HIDDEN_CARD, "a face-down card cannot be picked up")
    card = CARDS[pile[-depth]]
    return Collect(card) if target.zone is Zone.COMPLETED else Transfer(card, target.index)
