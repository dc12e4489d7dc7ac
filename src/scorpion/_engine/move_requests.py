"""From what a player asks for, by a drag or a short form such as ``7H``, to the move."""

from __future__ import annotations

from scorpion._base.arguments import whole_number
from scorpion._base.errors import IllegalMoveError, Reason, ScorpionError
from scorpion._base.wording import either, quote
from scorpion._engine.encoding import DOWN, RESERVE, Table
from scorpion._engine.kernel import Kernel, why_unseen
from scorpion._engine.refusals import about_unseen, does_not_build, refuse, why_nowhere
from scorpion._values.cards import CARDS, Card
from scorpion._values.events import Place, Zone
from scorpion._values.move_text import ShortMove
from scorpion._values.moves import DEAL, Collect, Move, Transfer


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


def moves_for(kernel: Kernel, table: Table, card: Card) -> tuple[Move, ...]:
    return tuple(
        move
        for move in kernel.moves(table)
        if (isinstance(move, Transfer) and move.card == card)
        or (isinstance(move, Collect) and move.king == card)
    )


def resolve(kernel: Kernel, table: Table, short: ShortMove) -> Move:
    """Find the move that ``7H>8H`` or ``7H`` stands for."""
    card, onto = short
    for named in (card, onto or card):
        if named._code not in b"".join(table):
            reason = why_unseen(table, named._code)
            raise refuse(kernel, table, reason, about_unseen(named, reason))
    if onto is not None:
        for index, column in enumerate(table[:RESERVE]):
            if column and column[-1] == onto._code:
                return Transfer(card, index)
        if card._code not in kernel.accepts[onto._code]:
            raise refuse(kernel, table, Reason.DOES_NOT_BUILD, does_not_build(kernel, card, onto))
        message = f"{card} cannot go on {onto}, which is not at the end of a column"
        raise refuse(kernel, table, Reason.TARGET_COVERED, message)
    moves = moves_for(kernel, table, card)
    if not moves:
        message = f"{card} has nowhere to go; {why_nowhere(kernel, table, card)}"
        raise refuse(kernel, table, Reason.NOWHERE_TO_GO, message)
    if len(moves) > 1:
        message = f"{card} has more than one place to go; choose {either(moves)}"
        raise refuse(kernel, table, Reason.AMBIGUOUS, message)
    return moves[0]
