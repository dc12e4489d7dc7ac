"""What a player sees, as arrays. They are needed at every step, so they come from the table."""

from __future__ import annotations

import functools
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from scorpion._advice.moves import require_view
from scorpion._engine.encoding import COMPLETED, DOWN, FACES, RESERVE
from scorpion._position.position import Position
from scorpion._position.state import View
from scorpion._values.cards import DECK
from scorpion._values.rules import Rules

Observation: TypeAlias = dict[str, NDArray[np.int8]]
_INT8 = np.dtype(np.int8)
# A card is its index in DECK plus 1.
_NO_CARD, _FACE_DOWN = b"\0", len(DECK) + 1
_NUMBER_OF = {card._code: number for number, card in enumerate(DECK, 1)}
_NUMBERS = bytes(_FACE_DOWN if code & DOWN else _NUMBER_OF.get(code, 0) for code in range(256))


def observe(view: View) -> dict[str, NDArray[np.int8]]:
    """Return the environment's observation. Every face-down card is 53, even a known one.

    :param view: What the player sees.
    :raises ~scorpion.ScorpionError: If that is not a view.
    """
    return arrays_of(require_view(view))


def observation_space(rules: Rules) -> spaces.Dict:
    def cards(*shape: int) -> spaces.Box:
        return spaces.Box(0, _FACE_DOWN, shape, np.int8)

    boxes: dict[str, spaces.Space[Any]] = {"cells": cards(rules.cells)} if rules.cells else {}
    boxes["columns"] = cards(len(rules.columns), len(DECK) * rules.decks)
    boxes["completed"] = spaces.Box(0, rules.decks * 4 // rules.suits, (len(DECK),), np.int8)
    boxes["reserve"] = cards(rules.reserve_size or 1)
    return spaces.Dict(boxes)


def arrays_of(position: Position[Any]) -> Observation:
    """Fill the space's arrays. Face-down cards are hidden, even in a state."""
    table, kernel = position._table, position._kernel
    width, height = kernel.width, len(kernel.pack)
    arrays: Observation = {}
    if cells := table[width:RESERVE]:
        arrays["cells"] = _padded(cells, 1, (len(cells),))
    arrays["columns"] = _padded(table[:width], height, (width, height))
    arrays["completed"] = np.frombuffer(bytearray(_counts(table[COMPLETED])), _INT8)
    reserve = table[RESERVE].translate(_NUMBERS).ljust(kernel.rules.reserve_size or 1, _NO_CARD)
    arrays["reserve"] = np.frombuffer(bytearray(reserve), _INT8)
    return arrays


def _padded(piles: tuple[bytes, ...], height: int, shape: tuple[int, ...]) -> NDArray[np.int8]:
    codes = bytearray().join([pile.ljust(height, _NO_CARD) for pile in piles])
    return np.ndarray(shape, _INT8, codes.translate(_NUMBERS))


@functools.lru_cache(maxsize=256)
def _counts(completed: bytes) -> bytes:
    return bytes(map(completed.translate(FACES).count, _NUMBER_OF))
