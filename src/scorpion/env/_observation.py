"""A view as arrays, and the space that holds them."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from scorpion._position.position import Position
from scorpion._values.cards import DECK
from scorpion._values.rules import Rules
from scorpion.env._learning import FACE_DOWN, numbered

Observation: TypeAlias = dict[str, NDArray[np.int8]]
_INT8 = np.dtype(np.int8)


def observation_space(rules: Rules) -> spaces.Dict:
    highest = {"completed": rules.decks * 4 // rules.suits}
    return spaces.Dict(
        {
            name: spaces.Box(0, highest.get(name, FACE_DOWN), shape, np.int8)
            for name, shape in _shapes(rules).items()
        }
    )


def arrays_of(position: Position[Any]) -> Observation:
    columns, completed, reserve, cells = numbered(position)
    rules = position.rules
    arrays: Observation = {
        "columns": np.ndarray((len(rules.columns), len(DECK) * rules.decks), _INT8, columns),
        "completed": np.frombuffer(completed, _INT8),
        "reserve": np.frombuffer(reserve, _INT8),
    }
    return {"cells": np.frombuffer(cells, _INT8), **arrays} if cells else arrays


def _shapes(rules: Rules) -> dict[str, tuple[int, ...]]:
    return {
        **({"cells": (rules.cells,)} if rules.cells else {}),
        "columns": (len(rules.columns), len(DECK) * rules.decks),
        "completed": (len(DECK),),
        "reserve": (max(1, rules.reserve_size),),
    }
