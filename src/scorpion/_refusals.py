"""The kernel's reasons in a player's words, and the short forms of moves.

Nothing here looks at a face-down card, so positions that look alike refuse alike.
"""

from __future__ import annotations

from scorpion._cards import CARDS, KING, Card
from scorpion._errors import IllegalMoveError, Reason
from scorpion._kernel import RESERVE, Kernel, Table, why_unseen
from scorpion._moves import Collect, Move, ShortMove, Transfer
from scorpion._rules import Reserve, Runs
from scorpion._text import count, either


def refuse(
    kernel: Kernel, table: Table, reason: Reason, message: str, move: Move | None = None
) -> IllegalMoveError:
    """Make the error. Once the game is over, that is the reason for every refusal."""
    if not kernel.moves(table):
        return game_over("won" if kernel.is_won(table) else "lost", move)
    return IllegalMoveError(message, move, reason)


def game_over(result: str, move: Move | None) -> IllegalMoveError:
    return IllegalMoveError(f"the game is over: it is {result}", move, Reason.GAME_OVER)


def explain(kernel: Kernel, table: Table, move: Move, reason: Reason) -> IllegalMoveError:
    if isinstance(move, Transfer):
        message = _about_transfer(kernel, table, move, reason)
    elif isinstance(move, Collect):
        message = _about_collecting(kernel, move.king, reason)
    else:
        message = _about_dealing(kernel, table, reason)
    return refuse(kernel, table, reason, message, move)


def _about_unseen(card: Card, reason: Reason) -> str:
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
            return _does_not_build(kernel, card, CARDS[table[move.column][-1]])
        case _:
            return _about_unseen(card, reason)


def _does_not_build(kernel: Kernel, card: Card, onto: Card) -> str:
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
    return _about_unseen(king, reason)


def _about_dealing(kernel: Kernel, table: Table, reason: Reason) -> str:
    if reason is Reason.NOT_STUCK:
        progress = next(move for move in kernel.moves(table) if kernel.is_progress(table, move))
        return f"the reserve is dealt only when you are stuck, and you can still play {progress}"
    if kernel.rules.reserve is Reserve.OPEN:
        return "an open reserve is not dealt; play its cards one by one"
    return "there is no reserve left to deal"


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
            raise refuse(kernel, table, reason, _about_unseen(named, reason))
    if onto is not None:
        for index, column in enumerate(table[:RESERVE]):
            if column and column[-1] == onto._code:
                return Transfer(card, index)
        if card._code not in kernel.accepts[onto._code]:
            raise refuse(kernel, table, Reason.DOES_NOT_BUILD, _does_not_build(kernel, card, onto))
        message = f"{card} cannot go on {onto}, which is not at the end of a column"
        raise refuse(kernel, table, Reason.TARGET_COVERED, message)
    moves = moves_for(kernel, table, card)
    if not moves:
        message = f"{card} has nowhere to go; {_why_nowhere(kernel, table, card)}"
        raise refuse(kernel, table, Reason.NOWHERE_TO_GO, message)
    if len(moves) > 1:
        message = f"{card} has more than one place to go; choose {either(moves)}"
        raise refuse(kernel, table, Reason.AMBIGUOUS, message)
    return moves[0]


def _why_nowhere(kernel: Kernel, table: Table, card: Card) -> str:
    if kernel.is_sideways(table, Transfer(card, 0)):  # Where it would go does not matter.
        cards = b"".join(table)
        return f"it lies on the {CARDS[cards[cards.index(card._code) - 1]]} already"
    return _needs(kernel, card) + ("" if card.rank == KING else " at the end of another column")
