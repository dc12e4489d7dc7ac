"""A position with every card known, and the same position as its player sees it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, final

from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._engine.encoding import (
    DOWN,
    FACES,
    as_remembered,
    as_seen,
    cards_of,
    count_down,
    count_unseen,
    filled,
)
from scorpion._engine.kernel import Log
from scorpion._engine.move_events import events_of
from scorpion._engine.pack import without
from scorpion._position.position import Position
from scorpion._position.reading import read_position
from scorpion._values.cards import Card
from scorpion._values.events import Event
from scorpion._values.moves import Move
from scorpion._values.rules import Rules

if TYPE_CHECKING:
    import random
    from fractions import Fraction


class _Draft(Position[Card]):
    """A state that is not frozen yet. Filling one in and recasting it is the quickest way."""

    __slots__ = ()  # The same as State's, or it could not be recast.
    __init__ = object.__init__
    # These two share one hook in the interpreter, which is quick only if both are object's.
    __setattr__ = object.__setattr__  # type: ignore[assignment]
    __delattr__ = object.__delattr__


@final
class State(Position[Card]):
    """A position, with its rules and every card, the face-down ones too.

    Get one from :func:`deal`, from :meth:`parse`, or from its parts, which are checked.
    ``str(state)`` shows every card, so show a player :meth:`view` instead.

    :param rules: The rules, or their text.
    :param columns: The columns, from the left.
    :param reserve: The reserve, in the order of dealing.
    :param completed: The runs that have left the table, each King first.
    :param cells: The card in each free cell, or None.
    :raises ScorpionError: If the parts do not make a settled position with the rules' cards.

    >>> state = scorpion.deal(5)
    >>> print(*state.legal_moves())
    9H>1 5H>3 JC>5 deal
    >>> state.play("5H>3").score, state.score
    (4, 0)
    """

    __slots__ = ()
    _is_view: ClassVar[bool] = False

    def play(self, move: Move | str) -> State:
        """Give the state after a move.

        :param move: A move or its text, short forms too.
        :raises IllegalMoveError: If the rules refuse the move.
        :raises NotationError: If the text is no move.
        """
        kernel = self._kernel
        table = kernel.play(self._table, move)
        if type(table) is not tuple:
            _, table = self._play(move)
        # State._of does the same, but slowly enough to show in every playout.
        after: State = _Draft()
        after._kernel, after._table = kernel, table
        after.__class__ = State
        return after

    def step(self, move: Move | str) -> tuple[State, tuple[Event, ...]]:
        """Play a move, and also tell what moved, turned up and left, in order.

        :param move: A move or its text, short forms too.
        :raises IllegalMoveError: If the rules refuse the move.
        :raises NotationError: If the text is no move.

        >>> after, events = scorpion.deal(5).step("5H>3")
        >>> for event in events:
        ...     print(event.kind, *event.cards, event.target)
        moved 5H 8H 9D TH Place('column', 2)
        turned-up 3C Place('column', 0)
        """
        return self._step(move)[1:]

    def _step(self, request: Move | str) -> tuple[Move, State, tuple[Event, ...]]:
        kernel, log = self._kernel, Log()
        move, table = self._play(request, log)
        return move, State._of(kernel, table), events_of(kernel, log, self._table, table)

    def _advance(self, request: Move | str) -> tuple[Move, State]:
        """Give the move in full, and the state after it."""
        move, table = self._play(request)
        return move, State._of(self._kernel, table)

    def view(self) -> View:
        """Give what the player sees, and nothing more."""
        return View._of(self._kernel, as_seen(self._table))

    def _face_down(self) -> tuple[int, ...]:
        return tuple(map(count_down, self._table))

    def _view_with(self, unseen: tuple[int, ...]) -> View:
        """Give the view of a player who has seen each pile with so few cards face down."""
        return View._of(self._kernel, as_remembered(self._table, unseen))


@final
class View(Position[Card | None]):
    """A position as its player sees it: a :class:`State` with None for each hidden card.

    It holds no trace of those cards, so states that look alike give equal views. One that is
    typed, or comes from :meth:`Cursor.view`, may name face-down cards that its player remembers.

    :param rules: The rules, or their text.
    :param columns: The columns, from the left, with None for each unknown card.
    :param reserve: The reserve, in the order of dealing.
    :param completed: The runs that have left the table, each King first.
    :param cells: The card in each free cell, or None.
    :raises ScorpionError: If the parts do not make a settled position with the rules' cards.

    >>> view = scorpion.deal(5).view()
    >>> view.reserve
    (None, None, None)
    >>> view.sample(random.Random(1)).view() == view
    True
    """

    __slots__ = ()
    _is_view: ClassVar[bool] = True

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that the view does not name, in the order of :data:`DECK`, twins and all."""
        return cards_of(without(self._kernel.pack, b"".join(self._table).translate(FACES)))

    def outcomes(self, move: Move | str) -> Iterator[tuple[Fraction, View]]:
        """Give each view that can follow a move, with its exact chance. The chances add up to 1.

        They are made one at a time, since dealing the reserve has thousands.

        :param move: A move or its text, short forms too.
        :raises IllegalMoveError: If the rules refuse the move.
        :raises NotationError: If the text is no move.

        >>> chance, after = next(scorpion.deal(5).view().outcomes("5H>3"))
        >>> print(chance, *after.columns[0].up)
        1/15 3C
        """
        from scorpion._engine.chance import outcomes  # Importing fractions takes a while.

        kernel, unseen = self._kernel, bytes(card._code for card in self.unseen)
        tables = outcomes(kernel, self._table, self.check_move(move), unseen)
        return ((chance, View._of(kernel, table)) for chance, table in tables)

    def sample(self, rng: random.Random) -> State:
        """Draw one of the states that look like this view, each as likely as any other.

        :param rng: The source of chance.
        :raises ScorpionError: If ``rng`` cannot shuffle.
        """
        if not hasattr(rng, "shuffle"):
            raise ScorpionError(f"sample needs a random.Random, not {quote(rng)}")
        cards = [card._code | DOWN for card in self.unseen]
        rng.shuffle(cards)
        return State._of(self._kernel, filled(self._table, bytes(cards)))


def read_state_or_view(text: str, rules: Rules | None) -> State | View:
    """Read a position that is a view if it has unknown cards."""
    kernel, table = read_position(text, view=None, default=rules)
    return View._of(kernel, table) if count_unseen(table) else State._of(kernel, table)
