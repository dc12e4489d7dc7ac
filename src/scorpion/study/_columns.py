"""The columns of a results file, and how newer columns avoid clashing with a user's own."""

from __future__ import annotations

from collections.abc import Sequence

from scorpion._values.rules import FIELDS, Rules
from scorpion._values.rules_text import value_text

NEEDED = ("rules", "deal", "verdict", "used", "budget", "seed", "player")
# A file without this column is from the first release. Its columns outside NEEDED are the user's.
RELEASE = "scorpion_release"
ADDED = (*FIELDS, "score", "moves", RELEASE)
_PREFIX = "scorpion_"


def option_cells(rules: Rules) -> dict[str, object]:
    """Return each option as rules text spells it, with a lone number as a number."""
    return {
        key: value if type(value := getattr(rules, key)) is int else value_text(value)
        for key in FIELDS
    }


def names_to_add(names: Sequence[str]) -> list[str]:
    """Name the added columns for a first release's file, with a prefix where a name is taken."""
    return [_PREFIX * (_most_prefixes(column, names) + 1) + column for column in ADDED]


def meanings(names: Sequence[str]) -> tuple[str, ...]:
    """Return what each column of a header holds, or "" where it is the user's."""
    ours = {name: name for name in NEEDED}
    if RELEASE in names:
        ours |= {_PREFIX * _most_prefixes(column, names) + column: column for column in ADDED}
    return tuple(ours.get(name, "") for name in names)


def _most_prefixes(column: str, names: Sequence[str]) -> int:
    """Return the most prefixes that the column has among the names, or -1 if it is absent."""
    found = (name.count(_PREFIX) for name in names if name.replace(_PREFIX, "") == column)
    return max(found, default=-1)
