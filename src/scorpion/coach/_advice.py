"""What to tell a player now: that the game is lost, or which move to make."""

from __future__ import annotations

from typing import final

import attrs

from scorpion._advice.adviser import advise
from scorpion._advice.moves import purpose, require_view
from scorpion._advice.proofs import why_hopeless
from scorpion._position.state import View
from scorpion._values.explanations import Explanation
from scorpion._values.moves import Move


@final
@attrs.frozen(kw_only=True)
class Suggestion:
    """A move to make, and why. ``str`` describes both for a player."""

    move: Move
    """A legal move."""
    reason: Explanation
    """What the move does."""
    line: tuple[Move, ...] = attrs.field(
        default=attrs.Factory(lambda self: (self.move,), takes_self=True)
    )
    """The plan that the move starts. It ends, at the latest, when an unknown card is revealed.

    If every card is known and a win was found, it is the whole winning line.
    """

    def __str__(self) -> str:
        return f"{self.move} {self.reason}"


def dead_end(view: View) -> Explanation | None:
    """Return why the game is lost whatever the hidden cards are, or None if that is not proved.

    The explanation names only cards that the view shows. After None, the game may still be lost.

    :param view: What the player sees.
    :raises ~scorpion.ScorpionError: If it is not a :class:`~scorpion.View`.

    >>> from scorpion import coach
    >>> print(coach.dead_end(scorpion.deal(13).view()).kind)
    deadlock
    """
    return why_hopeless(require_view(view))


def suggest(view: View) -> Suggestion | None:
    """Return a good move without peeking, or None if no move seems to lead anywhere.

    The same view always gets the same move, and following the suggestions ends every game.
    If every card is known and a win has been found, following them wins.

    :param view: What the player sees.
    :raises ~scorpion.ScorpionError: If it is not a :class:`~scorpion.View`.

    >>> from scorpion import coach
    >>> print(coach.suggest(scorpion.deal(5).view()))
    JC>5 puts the JC on the QC
    """
    line = advise(require_view(view))
    return (
        Suggestion(move=line[0], reason=purpose(view, line[0]), line=tuple(line)) if line else None
    )
