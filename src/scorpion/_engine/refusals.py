"""The kernel's reasons in a player's words.

Nothing here looks at a face-down card, so positions that look alike refuse alike.
"""

from __future__ import annotations

from scorpion._base.errors import IllegalMoveError, Reason
from scorpion._base.wording import count, either
from scorpion._engine.encoding import SPACE, Spot, Table
from scorpion._engine.kernel import Kernel
from scorpion._values.cards import CARDS, Card, cards_named_in, names
from scorpion._values.events import Place, Zone
from scorpion._values.moves import CardMove, Move, ToCell, Transfer, lead_of
from scorpion._values.rules import Reserve, Runs


def refuse(
    kernel: Kernel, table: Table, reason: Reason, message: str, move: Move | None = None
) -> IllegalMoveError:
    """Make the error. Once the game is over, that is the reason for every refusal."""
    if not kernel.moves(table):
        return game_over("won" if kernel.is_won(table) else "lost", move)
    return IllegalMoveError(message, move, reason, cards_named_in(message))


def game_over(result: str, move: Move | None) -> IllegalMoveError:
    return IllegalMoveError(f"the game is over: it is {result}", move, Reason.GAME_OVER)


def refusal_of(kernel: Kernel, table: Table, move: Move, reason: Reason) -> IllegalMoveError:
    if not isinstance(move, CardMove):
        message = _about_dealing(kernel, table, reason)
    elif reason in (Reason.HIDDEN_CARD, Reason.CARD_GONE, Reason.NO_CARD):
        message = about_unseen(lead_of(move), reason)
    elif isinstance(move, Transfer):
        message = _about_transfer(kernel, table, move, reason)
    elif isinstance(move, ToCell):
        message = _about_cell(kernel, table, move, reason)
    else:
        message = _about_collecting(kernel, move.king, reason)
    return refuse(kernel, table, reason, message, move)


def about_unseen(card: Card, reason: Reason) -> str:
    if reason is Reason.NO_CARD:
        return f"there is no {card} in this game"
    if reason is Reason.CARD_GONE:
        return f"{card} has left the table with its run"
    return f"{card} is not face up on the table"


def missing_place(kernel: Kernel, place: Place) -> str:
    """Say that the table has no such column or cell, or nothing if it has."""
    number = {Zone.COLUMN: kernel.width, Zone.CELL: kernel.rules.cells}.get(place.zone)
    if number is None or place.index < number:
        return ""
    has = count(number, place.zone) if number else "none"
    return f"there is no {place.zone} {place.index + 1}; the table has {has}"


def _about_transfer(kernel: Kernel, table: Table, move: Transfer, reason: Reason) -> str:
    match reason:
        case Reason.NO_SUCH_PLACE:
            return missing_place(kernel, Place(Zone.COLUMN, move.column))
        case Reason.SAME_COLUMN:
            return f"{move.card} is in column {move.column + 1} already"
        case Reason.NEEDS_KING:
            return f"{move.card} cannot go to an empty column; only a King can"
        case Reason.DOES_NOT_BUILD:
            return does_not_build(kernel, move.card, CARDS[table[move.column][-1]])
        case _:
            return "no card can go to an empty column under these rules"


def _about_cell(kernel: Kernel, table: Table, move: ToCell, reason: Reason) -> str:
    match reason:
        case Reason.NO_SUCH_PLACE:
            return missing_place(kernel, Place(Zone.CELL, move.cell))
        case Reason.CELL_TAKEN:
            return f"cell {move.cell + 1} holds the {names(table[kernel.width + move.cell])}"
        case _:
            return f"a cell takes one card, and {move.card} has others over it"


def does_not_build(kernel: Kernel, card: Card, onto: Card) -> str:
    return f"{card} cannot go on {onto}; {_needs(kernel, card)}"


def _targets(kernel: Kernel, card: Card) -> list[Card]:
    return [target for code, target in CARDS.items() if card._code in kernel.accepts[code]]


def _needs(kernel: Kernel, card: Card) -> str:
    if targets := _targets(kernel, card):
        return f"it needs the {either(targets)}"
    return "a King needs an empty column" if kernel.accepts[SPACE] else "a King goes on no card"


def _about_collecting(kernel: Kernel, king: Card, reason: Reason) -> str:
    if reason is Reason.NOT_A_RUN:
        return f"{king} does not head a finished run, King to Ace at the end of a column"
    fate = "stay on the table" if kernel.rules.runs is Runs.STAY else "leave by themselves"
    return f"runs are not collected under these rules; they {fate}"


def _about_dealing(kernel: Kernel, table: Table, reason: Reason) -> str:
    if reason is Reason.NOT_STUCK:
        progress = next(move for move in kernel.moves(table) if kernel.is_progress(table, move))
        return f"the reserve is dealt only when you are stuck, and you can still play {progress}"
    if kernel.rules.reserve is Reserve.OPEN:
        return "an open reserve is not dealt; play its cards one by one"
    if kernel.rules.reserve is Reserve.REFILL:
        return "this reserve is not dealt; it refills a column that is emptied"
    return "there is no reserve left to deal"


def why_nowhere(kernel: Kernel, table: Table, spot: Spot) -> str:
    source, row = spot
    pile, card = table[source], CARDS[table[source][row]]
    if row and source < kernel.width and pile[row] in kernel.accepts[pile[row - 1]]:
        return f"it lies on the {CARDS[pile[row - 1]]} already"
    where = " at the end of another column" if _targets(kernel, card) else ""
    return _needs(kernel, card) + where
