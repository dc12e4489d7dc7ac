"""The kernel's reasons in a player's words.

Nothing here looks at a face-down card, so positions that look the same get the same messages.
"""

from __future__ import annotations

from scorpion._engine.encoding import SPACE, Spot, Table
from scorpion._engine.kernel import Kernel
from scorpion._values import templates as t
from scorpion._values.cards import CARDS, Card
from scorpion._values.events import Place, Zone
from scorpion._values.explanations import Explanation, IllegalMoveError, listing, say
from scorpion._values.moves import CardMove, Move, ToCell, Transfer, lead_of
from scorpion._values.rules import Reserve, Runs
from scorpion._values.templates import Reason

_UNSEEN = {
    Reason.NO_CARD: t.NOT_IN_GAME,
    Reason.CARD_GONE: t.GONE,
    Reason.HIDDEN_CARD: t.NOT_FACE_UP,
}
_NO_DEAL = {Reserve.OPEN: t.RESERVE_OPEN, Reserve.REFILL: t.RESERVE_REFILLS}
_PLACES = {Zone.COLUMN: t.COLUMN, Zone.CELL: t.CELL, Zone.RESERVE: t.RESERVE_PLACE}


def refuse(
    kernel: Kernel, table: Table, words: Explanation, move: Move | None = None
) -> IllegalMoveError:
    """Make the error. Once the game is over, that is the reason for every refusal."""
    if not kernel.moves(table):
        return game_over("won" if kernel.is_won(table) else "lost", move)
    return IllegalMoveError(words, move)


def game_over(result: str, move: Move | None) -> IllegalMoveError:
    template = {"won": t.WON, "lost": t.LOST, "resigned": t.RESIGNED}[result]
    return IllegalMoveError(say(template), move)


def refusal_of(kernel: Kernel, table: Table, move: Move, reason: Reason) -> IllegalMoveError:
    if reason is Reason.HOUSE_RULE:
        words = say(t.HOUSE_RULE, move=move)
    elif not isinstance(move, CardMove):
        words = _about_dealing(kernel, table, reason)
    elif reason in _UNSEEN:
        words = about_unseen(lead_of(move), reason)
    elif isinstance(move, Transfer):
        words = _about_transfer(kernel, table, move, reason)
    elif isinstance(move, ToCell):
        words = _about_cell(kernel, table, move, reason)
    elif reason is Reason.NOT_A_RUN:
        words = say(t.NOT_A_RUN, card=move.king)
    else:
        words = say(t.RUNS_STAY if kernel.rules.runs is Runs.STAY else t.RUNS_LEAVE)
    return refuse(kernel, table, words, move)


def about_unseen(card: Card, reason: Reason) -> Explanation:
    return say(_UNSEEN[reason], card=card)


def place_name(place: Place) -> Explanation:
    return say(_PLACES[place.zone], number=place.index + 1)


def missing_place(kernel: Kernel, place: Place) -> Explanation | None:
    """Say that the table has no such column or cell, or return None if it has."""
    number = {Zone.COLUMN: kernel.width, Zone.CELL: kernel.rules.cells}.get(place.zone)
    if number is None or place.index < number:
        return None
    if not number:
        return say(t.NO_CELLS, place=place_name(place))
    last = place_name(Place(place.zone, number - 1))
    return say(t.NO_SUCH_PLACE, place=place_name(place), last=last)


def _about_transfer(kernel: Kernel, table: Table, move: Transfer, reason: Reason) -> Explanation:
    match reason:
        case Reason.SAME_COLUMN:
            return say(t.SAME_COLUMN, card=move.card, column=move.column + 1)
        case Reason.NEEDS_KING:
            return say(t.NEEDS_KING, card=move.card)
        case Reason.DOES_NOT_BUILD:
            return does_not_build(kernel, move.card, CARDS[table[move.column][-1]])
    return missing_place(kernel, Place(Zone.COLUMN, move.column)) or say(t.STAYS_EMPTY)


def _about_cell(kernel: Kernel, table: Table, move: ToCell, reason: Reason) -> Explanation:
    if reason is Reason.CELL_TAKEN:
        return say(t.CELL_TAKEN, cell=move.cell + 1, card=CARDS[table[kernel.width + move.cell][0]])
    return missing_place(kernel, Place(Zone.CELL, move.cell)) or say(t.CARD_COVERED, card=move.card)


def does_not_build(kernel: Kernel, card: Card, onto: Card) -> Explanation:
    if targets := _targets(kernel, card):
        return say(t.DOES_NOT_BUILD, card=card, onto=onto, target=listing(t.OR, targets))
    template = t.KING_ONTO_CARD if kernel.accepts[SPACE] else t.KING_NEVER_ONTO
    return say(template, card=card, onto=onto)


def _targets(kernel: Kernel, card: Card) -> list[Card]:
    return [target for code, target in CARDS.items() if card._code in kernel.accepts[code]]


def _about_dealing(kernel: Kernel, table: Table, reason: Reason) -> Explanation:
    if reason is Reason.NOT_STUCK:
        progress = next(move for move in kernel.moves(table) if kernel.is_progress(table, move))
        return say(t.NOT_STUCK, move=progress)
    return say(_NO_DEAL.get(kernel.rules.reserve, t.RESERVE_GONE))


def why_nowhere(kernel: Kernel, table: Table, spot: Spot) -> Explanation:
    source, row = spot
    pile, card = table[source], CARDS[table[source][row]]
    if row and source < kernel.width and pile[row] in kernel.accepts[pile[row - 1]]:
        return say(t.PLACED_ALREADY, card=card, target=CARDS[pile[row - 1]])
    if targets := _targets(kernel, card):
        return say(t.NO_TARGET, card=card, target=listing(t.OR, targets))
    return say(t.NO_SPACE if kernel.accepts[SPACE] else t.KING_NEVER_MOVES, card=card)
