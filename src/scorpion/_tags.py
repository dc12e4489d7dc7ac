"""A game's tags: a mapping that cannot change, of names that can be written and read."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping
from typing import Any

from scorpion._errors import ScorpionError
from scorpion._rules import PRESETS
from scorpion._text import nearest, quote

NAME = r"\w[\w-]{0,254}+"
DERIVED = {"rules": "Rules", "deal": "Deal", "position": "Position", "result": "Result"}


class Tags(Mapping[str, str]):
    """Keeps the order given, and compares without it."""

    __slots__ = ("_pairs",)
    _pairs: dict[str, str]

    def __init__(self, tags: Mapping[str, str]) -> None:
        if not isinstance(tags, Mapping):
            raise ScorpionError(f"tags must be a mapping of names to text, not {quote(tags)}")
        seen = set()
        for name, value in tags.items():
            check_tag(name, value)
            if name.lower() in seen:
                raise ScorpionError(f"the tag {name} is given twice")
            seen.add(name.lower())
        self._pairs = dict(tags)

    def __getitem__(self, name: str) -> str:
        return self._pairs[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def __hash__(self) -> int:
        return hash(frozenset(self._pairs.items()))

    def __repr__(self) -> str:
        return repr(self._pairs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tags, (dict(self._pairs),)


def check_tag(name: object, value: object) -> None:
    if not isinstance(name, str) or not re.fullmatch(NAME, name):
        raise ScorpionError(f"a tag's name is one word of letters and digits, not {quote(name)}")
    if not isinstance(value, str):
        raise ScorpionError(f"the tag {name} must be text, not {quote(value)}")
    if name.lower() in DERIVED:
        raise ScorpionError(f"the tag {name} is derived from the game, and cannot be set")
    if meant := misspelt_key(name, value):
        raise ScorpionError(f"the tag {name} would be passed over; did you mean {meant}?")


def misspelt_key(name: str, value: str) -> str | None:
    """Find the key that was meant, if the name is near it and the value would suit it."""
    key = _near_key(name[:40])
    if key == "Rules":
        suits = "=" in value or nearest(value, PRESETS, 0.6) is not None
    elif key == "Deal":
        suits = value.strip().isdigit()
    elif key == "Position":
        suits = " / " in value
    else:
        suits = value.strip().lower() in ("won", "lost", "resigned")
    return key if suits else None


@functools.lru_cache(maxsize=256)
def _near_key(name: str) -> str | None:
    return nearest(name, DERIVED.values(), 0.7)


NO_TAGS = Tags({})
