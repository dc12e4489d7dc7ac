"""A view as arrays, and the space that holds them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from scorpion._position.state import View
from scorpion._values.cards import DECK, Card
from scorpion._values.rules import Rules

Observation: TypeAlias = dict[str, NDArray[np.int8]]
_FACE_DOWN = 53
_NUMBERS: dict[Card | None, int] = {
    None: _FACE_DOWN,
    **{card: number for number, card in enumerate(DECK, 1)},
}


def observation_space(rules: Rules) -> spaces.Dict:
    highest = {"completed": rules.decks * 4 // rules.suits}
    return spaces.Dict(
        {
            name: spaces.Box(0, highest.get(name, _FACE_DOWN), shape, np.int8)
            for name, shape in _shapes(rules).items()
        }
    )


def observe(view: View) -> Observation:
    arrays = {name: np.zeros(shape, np.int8) for name, shape in _shapes(view.rules).items()}
    for row, column in zip(arrays["columns"], view.columns, strict=True):
        _fill(row, column.down + column.up)
    _fill(arrays["reserve"], view.reserve)
    for index, card in enumerate(view.cells):
        arrays["cells"][index] = _NUMBERS[card] if card else 0
    for run in view.completed:
        arrays["completed"][[_NUMBERS[card] - 1 for card in run]] += 1
    return arrays


def _shapes(rules: Rules) -> dict[str, tuple[int, ...]]:
    return {
        **({"cells": (rules.cells,)} if rules.cells else {}),
        "columns": (len(rules.columns), len(DECK) * rules.decks),
        "completed": (len(DECK),),
        "reserve": (max(1, rules.reserve_size),),
    }


def _fill(row: NDArray[np.int8], cards: Iterable[Card | None]) -> None:
    numbers = [_NUMBERS[card] for card in cards]
    row[: len(numbers)] = numbers
