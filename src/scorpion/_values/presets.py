"""The named rule sets."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

import attrs

from scorpion._values.rules import FIELDS, Build, Empty, Reserve, Rules, Runs

FIRST_WORDS = {
    "build": ("suit", "alternate"),
    "empty": ("king", "any"),
    "runs": ("auto", "manual", "stay"),
    "reserve": ("anytime", "stuck", "open"),
}
_MICE = Rules(columns=(5,) * 10, hidden=(0,) * 7 + (3,) * 3, reserve=Reserve.OPEN)

# Rules are written from these two groups. Another entry would change text that users have stored.
FIRST_PRESETS = {
    "scorpion": Rules(),
    "four-down": Rules(hidden=(4, 4, 4, 4, 0, 0, 0)),
    "strict": Rules(hidden=(4, 4, 4, 4, 0, 0, 0), runs=Runs.MANUAL, reserve=Reserve.STUCK),
    "scorpion-ii": Rules(hidden=(3, 3, 3, 0, 0, 0, 0)),
    "wasp": Rules(empty=Empty.ANY),
    "wasp-ii": Rules(hidden=(3, 3, 3, 0, 0, 0, 0), empty=Empty.ANY),
    "scorpion-tail": Rules(build=Build.ALTERNATE),
    "three-blind-mice": _MICE,
    "farmers-wife": attrs.evolve(_MICE, build=Build.ALTERNATE),
}
FAMILY_PRESETS = {
    "one-suit": Rules(suits=1),
    "two-suit": Rules(suits=2),
    "scorpion-head": Rules(columns=(8, 8, 8, 7, 7, 7, 7), hidden=(0, 0, 0, 4, 4, 4, 4), cells=4),
    "how-they-run": attrs.evolve(_MICE, reserve=Reserve.CELLS, cells=2),
    "double-scorpion": Rules(decks=2, columns=(10,) * 10, hidden=(4,) * 5 + (0,) * 5),
    "triple-scorpion": Rules(decks=3, columns=(12,) * 13, hidden=(5,) * 5 + (0,) * 8),
    "applegate": Rules(hidden=(0,) + (2,) * 6, runs=Runs.STAY, reserve=Reserve.OPEN, wrap=True),
    "chelicera": Rules(
        columns=(4, 4, 4, 4, 7, 7, 7), hidden=(0,) * 7, runs=Runs.STAY, reserve=Reserve.REFILL
    ),
}
# A new preset goes here. Its name is read, and its rules keep the text that they had.
_LATER_PRESETS: dict[str, Rules] = {}

PRESETS: Mapping[str, Rules] = MappingProxyType(FIRST_PRESETS | FAMILY_PRESETS | _LATER_PRESETS)


def is_in_first_release(rules: Rules) -> bool:
    """Tell whether rules use no option or value that came later."""
    return all(
        getattr(rules, key) in FIRST_WORDS.get(key, (option.default,))
        for key, option in FIELDS.items()
        if key not in ("columns", "hidden")
    )
