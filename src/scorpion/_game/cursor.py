"""Undo and redo."""

from __future__ import annotations

from typing import final

import attrs

from scorpion._base.arguments import whole_number
from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._game.annotations import BLANK, Annotation
from scorpion._game.game import Game
from scorpion._position.state import State, View
from scorpion._values.events import Event, undone
from scorpion._values.moves import Move


@final
@attrs.frozen(init=False)
class Cursor:
    """A place in a game, which remembers the moves that were undone.

    :param game: The game to step through.
    :param ply: How many moves stand played; by default all.
    :raises ScorpionError: If ``game`` is not a game, or ``ply`` lies outside it.

    >>> cursor = Cursor(Game.new(5)).play("5H>3").play("9H>3").undo()
    >>> print(*cursor.played.moves, cursor.can_redo)
    5H>3 True
    >>> print(*cursor.redo().played.moves)
    5H>3 9H>3
    """

    game: Game
    """The whole game, with the moves that can be redone."""
    ply: int
    """How many of its moves stand played."""
    played: Game = attrs.field(init=False, eq=False, repr=False)
    """The game up to here: the one to save."""
    # The move that led here, the state that it is played in, and whether it was undone.
    _change: tuple[Move, State, bool] | None = attrs.field(init=False, eq=False, repr=False)
    # The fewest face-down cards that each pile has had before an undo.
    _unseen: tuple[int, ...] = attrs.field(init=False, eq=False, repr=False)

    def __init__(self, game: Game, ply: int | None = None) -> None:
        if not isinstance(game, Game):
            raise ScorpionError(f"a Cursor needs a Game, not {quote(game)}")
        length = game._line.length
        ply = length if ply is None else whole_number(ply, "ply", 0, length)
        played = game if ply == length else game._with(game._line.cut(ply))
        self._set(game, played, None, played.final._face_down())

    def _set(
        self,
        game: Game,
        played: Game,
        change: tuple[Move, State, bool] | None,
        unseen: tuple[int, ...],
    ) -> Cursor:
        object.__setattr__(self, "game", game)
        object.__setattr__(self, "ply", played._line.length)
        object.__setattr__(self, "played", played)
        object.__setattr__(self, "_change", change)
        object.__setattr__(self, "_unseen", unseen)
        return self

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in the move, undo or redo that gave this cursor, in order."""
        if self._change is None:
            return ()
        move, before, backwards = self._change
        _, events = before.step(move)
        return undone(events) if backwards else events

    def view(self) -> View:
        """Give what the player sees, with the cards that were seen before an undo hid them."""
        return self.state._view_with(self._unseen)

    @property
    def state(self) -> State:
        """The position here."""
        return self.played.final

    @property
    def can_undo(self) -> bool:
        """Whether a move lies behind."""
        return self.ply > 0

    @property
    def can_redo(self) -> bool:
        """Whether a move lies ahead."""
        return self.ply < self.game._line.length

    def undo(self) -> Cursor:
        """Step back one move.

        :raises ScorpionError: If no move lies behind.
        """
        if not self.can_undo:
            raise ScorpionError("there is no move to undo")
        played, (move, _) = self.played.undo(), self.game._line.ply(self.ply - 1)
        unseen = tuple(map(min, self._unseen, self.state._face_down()))
        return object.__new__(Cursor)._set(self.game, played, (move, played.final, True), unseen)

    def redo(self) -> Cursor:
        """Step forward one move.

        :raises ScorpionError: If no move lies ahead.
        """
        if not self.can_redo:
            raise ScorpionError("there is no move to redo")
        move, note = self.game._line.ply(self.ply)
        return self._forward(move, note, self.state.play(move), self.game)

    def play(self, move: Move | str) -> Cursor:
        """Play a move. The moves ahead are dropped, unless it is the next of them.

        :param move: A move or its text, short forms too.
        :raises ScorpionError: As :meth:`Game.play` does.
        """
        self._check_may_play(move)
        return self._after(*self.state._advance(move))

    def step(self, move: Move | str) -> tuple[Cursor, tuple[Event, ...]]:
        """Play a move, and also tell what happened, as :meth:`State.step` does.

        :param move: A move or its text, short forms too.
        :raises ScorpionError: As :meth:`Game.play` does.
        """
        self._check_may_play(move)
        move, state, events = self.state._step(move)
        return self._after(move, state), events

    def _check_may_play(self, move: Move | str) -> None:
        if self.played.resigned or not self.played._room:
            self.played.play(move)  # The game words the refusal.

    def _after(self, move: Move, state: State) -> Cursor:
        ahead, note = self.game._line.ply(self.ply) if self.can_redo else (None, BLANK)
        if move != ahead:
            return self._forward(move, BLANK, state, None)
        # Playing on takes a resignation back.
        return self._forward(move, note, state, self.game._with(self.game._line))

    def _forward(self, move: Move, note: Annotation, state: State, game: Game | None) -> Cursor:
        """Go on by one move of ``game``, or with None by a move that now ends the game."""
        if game and self.ply + 1 == game._line.length:
            played = game
        else:
            played = self.played._with(self.played._line.extended((move,), (note,), [state]))
        change = move, self.state, False
        return object.__new__(Cursor)._set(game or played, played, change, self._unseen)
