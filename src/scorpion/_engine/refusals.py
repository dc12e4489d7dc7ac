"""The kernel's reasons in a player's words.

Nothing here looks at a face-down card, so positions that look alike refuse alike.
"""

from __future__ import annotations

from scorpion._base.errors import IllegalMoveError, Reason
from scorpion._base.wording import count, either
from scorpion._engine.encoding import Table
from scorpion._engine.kernel import Kernel
from scorpion._values.cards import CARDS, KING, Card
from scorpion._values.moves import Collect, Move, Transfer
from scorpion._values.rules import Reserve, Runs


def refuse(
    kernel: Kernel, table: Table, reason: Reason, message: str, move: Move | None = None
) -> IllegalMoveError:
    """Make the error. Once the game is over, that is the reason for every refusal."""
    if not kernel.moves(table):
        return game_over("won" if kernel.is_won(table) else "lost", move)
    return IllegalMoveError(message, move, reason)


def game_over(result: str, move: Move | None) -> IllegalMoveError:
    return IllegalMoveError(f"the game is over: it is {result}", move, Reason.GAME_OVER)


def refusal_of(kernel: Kernel, table: Table, move: Move, reason: Reason) -> IllegalMoveError:
    if isinstance(move, Transfer):
        message = _about_transfer(kernel, table, move, reason)
    elif isinstance(move, Collect):
        message = _about_collecting(kernel, move.king, reason)
    else:
        message = _about_dealing(kernel, table, reason)
    return refuse(kernel, table, reason, message, move)


def about_unseen(card: Card, reason: Reason) -> str:
    if reason is Reason.CARD_GONE:
        return f"{card} has left the table with its run"
    return f"{card} is not face up on the table"


def _about_transfer(kernel: Kernel, table: Table, move: Transfer, reason: Reason) -> str:
    card, number = move.card, move.column + 1
    match reason:
        case Reason.NO_SUCH_PLACE:
            return f"there is no column {number}; the table has {count(kernel.width, 'column')}"
        case Reason.SAME_COLUMN:
            return f"{card} is in column {number} already"
        case Reason.NEEDS_KING:
            return f"{card} cannot go to an empty column; only a King can"
        case Reason.DOES_NOT_BUILD:
            return does_not_build(kernel, card, CARDS[table[move.column][-1]])
        case _:
            return about_unseen(card, reason)


def does_not_build(kernel: Kernel, card: Card, onto: Card) -> str:
    return f"{card} cannot go on {onto}; {_needs(kernel, card)}"


def _needs(kernel: Kernel, card: Card) -> str:
    targets = [target for code, target in CARDS.items() if card._code in kernel.accepts[code]]
    return f"it needs the {either(targets)}" if targets else "a King needs an empty column"


def _about_collecting(kernel: Kernel, king: Card, reason: Reason) -> str:
    if reason is Reason.NOT_A_RUN:
        return f"{king} does not head a finished run, King to Ace at the end of a column"
    if reason is Reason.RUNS_NOT_COLLECTED:
        fate = "stay on the table" if kernel.rules.runs is Runs.STAY else "leave by themselves"
        return f"runs are not collected under these rules; they {fate}"
    return about_unseen(king, reason)


def _about_dealing(kernel: Kernel, table: Table, reason: Reason) -> str:
    if reason is Reason.NOT_STUCK:
        progress = next(move for move in kernel.moves(table) if kernel.is_progress(table, move))
        return f"the reserve is dealt only when you are stuck, and you can still play {progress}"
    if kernel.rules.reserve is Reserve.OPEN:
        return "an open reserve is not dealt; play its cards one by one"
    return "there is no reserve left to deal"


def why_nowhere(kernel: Kernel, table: Table, card: Card) -> str:
    if kernel.is_sideways(table, Transfer(card, 0)):  # Where it would go does not matter.
        cards = b"".join(table)
        return f"it lies on the {CARDS[cards[cards.index(card._code) - 1]]} already"
    return _needs(kernel, card) + ("" if card.rank == KING else " at the end of another column")
