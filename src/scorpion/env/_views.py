"""The environment's observation, mask and actions for any view, without an environment."""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from scorpion._advice.moves import require_view
from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._position.state import State, View
from scorpion._values.moves import Move
from scorpion.env._actions import action_for, actions_for, move_for, numbers_for
from scorpion.env._learning import without_repeats
from scorpion.env._observation import arrays_of


def observe(view: View) -> dict[str, NDArray[np.int8]]:
    """Return the environment's observation. Every face-down card is 53, even a known one.

    :param view: What the player sees.
    :raises ~scorpion.ScorpionError: If that is not a view.
    """
    return arrays_of(require_view(view))


def action_mask(view: View, *, seen: Container[View] = ()) -> NDArray[np.bool_]:
    """Return True for each legal action and False for the others.

    :param view: What the player sees.
    :param seen: Earlier views. A move that leads back to one of them is masked, unless every legal
        move does.
    :raises ~scorpion.ScorpionError: If ``view`` is not a view, or ``seen`` is not a collection of
        views.
    """
    first = next(iter(seen), view) if isinstance(seen, Iterable) else view
    if not isinstance(seen, Container) or isinstance(first, State):
        raise ScorpionError(f"seen must be a set or list of Views, not {quote(seen)}")
    moves, numbers = require_view(view).legal_moves(), numbers_for(view.rules)
    mask = np.zeros(len(actions_for(view.rules)), np.bool_)
    for move in without_repeats(view, moves, seen) if seen else moves:
        mask[numbers[move]] = True
    return mask


def to_move(view: View, action: SupportsIndex) -> Move:
    """Return the legal move that an action stands for.

    :param view: What the player sees.
    :param action: An action from the action space.
    :raises ~scorpion.IllegalMoveError: If the action is not legal there.
    :raises ~scorpion.ScorpionError: If it lies outside that space, or ``view`` is not a view.
    """
    return require_view(view).check_move(move_for(view.rules, action, lambda: view))


def to_action(view: View, move: Move | str) -> int:
    """Return the action that stands for a legal move.

    :param view: What the player sees.
    :param move: A move or its text, which may be a short form.
    :raises ~scorpion.IllegalMoveError: If the move is not legal there.
    :raises ~scorpion.ScorpionError: If the text is not a move, or ``view`` is not a view.
    """
    return action_for(require_view(view).rules, view.check_move(move), lambda: view)
