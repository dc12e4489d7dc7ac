"""The errors that input can cause."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scorpion._values.cards import Card
    from scorpion._values.explanations import Explanation
    from scorpion._values.moves import Move


class Reason(StrEnum):
    """Why a move was refused, for a program that writes its own messages."""

    GAME_OVER = "game-over"
    """The game is won, lost or resigned."""
    HIDDEN_CARD = "hidden-card"
    """The card is not visible. The error does not reveal if it is in a column or the reserve."""
    CARD_GONE = "card-gone"
    """The card has left the table with its run."""
    NO_CARD = "no-card"
    """A drag picked up nothing, or the card is not where the move says, or not in the pack."""
    NO_SUCH_PLACE = "no-such-place"
    """The table has no such column or cell, or cards cannot be put there."""
    SAME_COLUMN = "same-column"
    """The card is in that column already."""
    DOES_NOT_BUILD = "does-not-build"
    """The card does not go on that card."""
    NEEDS_KING = "needs-king"
    """Only a King may go to an empty column."""
    TARGET_COVERED = "target-covered"
    """The card to build on is not the last card of a column."""
    NOWHERE_TO_GO = "nowhere-to-go"
    """The move names only a card, and that card has no legal move."""
    AMBIGUOUS = "ambiguous"
    """A short form fits several moves."""
    NOTHING_TO_DEAL = "nothing-to-deal"
    """The reserve is gone, or is not dealt under these rules."""
    NOT_STUCK = "not-stuck"
    """Under ``reserve=stuck``, the reserve cannot be dealt while a move makes progress."""
    NOT_A_RUN = "not-a-run"
    """The card is not the King of a finished run."""
    RUNS_NOT_COLLECTED = "runs-not-collected"
    """The rules are not ``runs=manual``."""
    STAYS_EMPTY = "stays-empty"
    """Under ``empty=none``, no card may go to an empty column."""
    CELL_TAKEN = "cell-taken"
    """The cell already holds a card."""
    CARD_COVERED = "card-covered"
    """A cell takes one card, and others lie over this one."""
    CARD_NOT_NAMED = "card-not-named"
    """A move on a view reveals an unknown card without naming it. See :meth:`View.needs`."""
    WRONG_CARD = "wrong-card"
    """A move on a view names a card that the move cannot reveal."""
    HOUSE_RULE = "house-rule"
    """A bot plays under a house rule, which forbids the move."""


class ScorpionError(ValueError):
    """Bad input of any kind. A file that cannot be opened is an ``OSError`` instead."""

    __module__ = "scorpion"

    def __reduce__(self) -> tuple[Any, ...]:
        # Errors are pickled between processes, and the subclasses take different arguments.
        return ValueError.__new__, (type(self), *self.args), self.__dict__


class IllegalMoveError(ScorpionError):
    """A move that the rules refuse. Its text can be shown to the player.

    :param message: The text to show to the player.
    :param move: The refused move, if the request identified one.
    :param reason: The cause.
    :param cards: The cards that the message names.
    """

    __module__ = "scorpion"

    move: Move | None
    """The refused move, or None if a drag or a short form such as ``7H`` did not identify one."""
    reason: Reason
    """The cause, for a program to check."""
    cards: tuple[Card, ...]
    """The cards that the message names, in the order that it names them."""
    _words: Explanation | None = None

    def __init__(
        self, message: str, move: Move | None, reason: Reason, cards: tuple[Card, ...] = ()
    ) -> None:
        super().__init__(message)
        self.move = move
        self.reason = reason
        self.cards = cards

    @property
    def template(self) -> str:
        """The template of the refusal, as in :attr:`Explanation.template`."""
        return self.explanation.template

    @property
    def values(self) -> Mapping[str, Any]:
        """The values for that template. Neither includes a line or column in a file."""
        return self.explanation.values

    def translate(
        self,
        templates: Mapping[str, str] | None = None,
        *,
        card: Callable[[Card], str] = str,
        move: Callable[[Move], str] = str,
    ) -> str:
        """Return the message in your own wording, as :meth:`Explanation.translate` does.

        :param templates: A mapping from English templates to your own.
        :param card: A function that returns the name of a card.
        :param move: A function that returns the text for a move.
        """
        return self.explanation.translate(templates, card=card, move=move)

    @property
    def explanation(self) -> Explanation:
        """The refusal as an :class:`Explanation`, which has ``to_dict`` for JSON."""
        from scorpion._values.explanations import Explanation, ExplanationKind  # Circular import.

        return self._words or Explanation(ExplanationKind.REFUSAL, self.cards, str(self))


class NotationError(ScorpionError):
    """Text that cannot be read. The message starts with the line and column.

    :param problem: What is wrong.
    :param line: The line, from 1.
    :param column: The character in that line, from 1.
    :param game: The game's number in its file, from 1.
    """

    __module__ = "scorpion"

    problem: str
    """The message without the game, line and column."""
    line: int
    """The line, from 1."""
    column: int
    """The character in that line, from 1."""
    game: int | None
    """The game's number in its file, from 1. None if the text is not a game."""

    def __init__(self, problem: str, line: int, column: int, game: int | None = None) -> None:
        which = "" if game is None else f"game {game}, "
        ScorpionError.__init__(self, f"{which}line {line}, column {column}: {problem}")
        self.problem, self.line, self.column, self.game = problem, line, column, game


class ReplayError(NotationError, IllegalMoveError):
    """An illegal move in a game's text. It has a line and column, and also a reason.

    :param refusal: Why the move is illegal.
    :param line: The line, from 1.
    :param column: The character in that line, from 1.
    :param game: The game's number in its file, from 1.
    """

    __module__ = "scorpion"

    def __init__(self, refusal: IllegalMoveError, line: int, column: int, game: int) -> None:
        NotationError.__init__(self, str(refusal), line, column, game)
        self.move = refusal.move
        self.reason = refusal.reason
        self.cards = refusal.cards
        self._words = refusal.explanation
