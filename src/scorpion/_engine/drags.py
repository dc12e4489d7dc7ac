"""From a drag on a screen to the move that it asks for."""

from __future__ import annotations

from scorpion._base.arguments import whole_number
from scorpion._base.errors import IllegalMoveError, Reason, ScorpionError
from scorpion._base.wording import quote
from scorpion._engine.encoding import DOWN, Table
from scorpion._engine.kernel import Kernel
from scorpion._engine.refusals import missing_place, refuse
from scorpion._values import templates as t
from scorpion._values.cards import CARDS, RUN_LENGTH
from scorpion._values.events import Place, Zone
from scorpion._values.explanations import say
from scorpion._values.moves import DEAL, CardMove, Collect, Move, ToCell, Transfer


def move_from_drag(kernel: Kernel, table: Table, source: Place, depth: int, target: Place) -> Move:
    """Return the move that a drag asks for. The kernel checks later whether it is legal."""

    def refused(reason: Reason, template: str, **values: object) -> IllegalMoveError:
        return refuse(kernel, table, reason, say(template, **values))

    depth = whole_number(depth, "a drag's depth", 1)
    for place in (source, target):
        if not isinstance(place, Place):
            raise ScorpionError(f"a drag goes from a Place to a Place, not {quote(place)}")
        if problem := missing_place(kernel, place):
            raise refuse(kernel, table, Reason.NO_SUCH_PLACE, problem)
    if source.zone is Zone.COMPLETED:
        raise refused(Reason.CARD_GONE, t.RUN_STAYS_OFF)
    if target.zone is Zone.RESERVE:
        raise refused(Reason.NO_SUCH_PLACE, t.NOT_INTO_RESERVE)

    if source.zone is Zone.RESERVE:
        index, row = kernel.reserve, source.index
        cards = table[index][row : row + 1]
        if cards and cards[0] & DOWN and target.zone is Zone.COLUMN:
            return DEAL
    else:
        index = source.index + (kernel.width if source.zone is Zone.CELL else 0)
        cards, row = table[index], len(table[index]) - depth
    if depth > len(cards):
        raise refused(Reason.NO_CARD, t.TOO_FEW_CARDS if cards else t.NOTHING_THERE)
    if cards[-depth] & DOWN:
        raise refused(Reason.HIDDEN_CARD, t.FACE_DOWN_DRAG)
    # These two moves name no depth, so they could be mistaken for moves of a twin in the column.
    held = CARDS[cards[-depth]]
    if target.zone is Zone.CELL and depth > 1:
        raise refused(Reason.CARD_COVERED, t.CARD_COVERED, card=held)
    if target.zone is Zone.COMPLETED and depth != RUN_LENGTH and cards.count(held._code) > 1:
        raise refused(Reason.NOT_A_RUN, t.COPY_NOT_A_RUN, card=held)
    return kernel.move(_KINDS[target.zone], table, (index, row), target.index)


_KINDS: dict[Zone, type[CardMove]] = {
    Zone.COLUMN: Transfer,
    Zone.CELL: ToCell,
    Zone.COMPLETED: Collect,
}
