"""The columns of a results file, and how they are told from a user's own."""

from __future__ import annotations

import re
from collections.abc import Iterable

from scorpion._base.typed_text import trim
from scorpion._values.rules import FIELDS, Rules, value_text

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


def meanings(headings: Iterable[str]) -> tuple[str, ...]:
    """Return what each column of a header holds, or "" where it is the user's."""
    names = [re.sub(r"scorpion[\s._-]*", _PREFIX, trim(one).lower()) for one in headings]
    ours = {name: name for name in NEEDED}
    for column in ADDED if RELEASE in names else ():
        # Releases 0.2 and 0.3 put a prefix on a column whose name the user had taken.
        alike = (name for name in names if name.replace(_PREFIX, "") == column)
        ours[max(alike, key=len, default=column)] = column
    return tuple(ours.get(name, "") for name in names)
