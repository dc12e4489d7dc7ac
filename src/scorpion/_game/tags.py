"""A game's tags: an immutable mapping, whose names are valid in the notation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote

NAME = r"\w[\w-]{0,254}+"
_NAME = re.compile(NAME)
DERIVED = {"rules": "Rules", "deal": "Deal", "position": "Position", "result": "Result"}


class Tags(Mapping[str, str]):
    """Keeps the order of the tags, but ignores it in comparisons."""

    __slots__ = ("_pairs",)
    _pairs: dict[str, str]

    def __init__(self, tags: Mapping[str, str]) -> None:
        check_is_mapping(tags)
        seen = set()
        for name, value in tags.items():
            check_tag(name, value)
            if name.lower() in seen:
                raise ScorpionError(f"the tag {name} is given twice")
            seen.add(name.lower())
        self._pairs = dict(tags)

    @staticmethod
    def of_checked(pairs: dict[str, str]) -> Tags:
        """Take over tags that the caller has checked."""
        tags = object.__new__(Tags)
        tags._pairs = pairs
        return tags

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


def check_is_mapping(tags: object) -> None:
    if not isinstance(tags, Mapping):
        raise ScorpionError(f"tags must be a mapping of names to text, not {quote(tags)}")


def check_tag(name: object, value: object) -> None:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise ScorpionError(f"a tag's name is one word of letters and digits, not {quote(name)}")
    if not isinstance(value, str):
        raise ScorpionError(f"the tag {name} must be text, not {quote(value)}")
    if name.lower() in DERIVED:
        raise ScorpionError(f"the tag {name} is derived from the game, and cannot be set")


NO_TAGS = Tags({})
