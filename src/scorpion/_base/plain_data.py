"""Plain data: its types, and reading it for ``from_dict`` with errors that name the key."""

from __future__ import annotations

import contextlib
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar, cast

from scorpion._base.errors import NotationError, ScorpionError
from scorpion._base.wording import either, nearest, quote

# pydantic refuses the TypedDict of Python 3.11.
if sys.version_info >= (3, 12):
    from typing import TypedDict as TypedDict
else:
    from typing_extensions import TypedDict as TypedDict

_Value = TypeVar("_Value")
_REQUIRED: Any = object()


class FrozenMapping(Mapping[str, _Value]):
    """A read-only dict. Unlike a mapping proxy, it can be hashed and pickled."""

    def __init__(self, pairs: Mapping[str, _Value]) -> None:
        self._pairs = dict(pairs)

    def __getitem__(self, name: str) -> _Value:
        return self._pairs[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def __hash__(self) -> int:
        return hash(frozenset(self._pairs.items()))

    def __repr__(self) -> str:
        return repr(self._pairs)


class Record:
    """A mapping from the user. Unknown keys are ignored, unless they look like typos."""

    def __init__(self, data: object, known: Iterable[str]) -> None:
        if not isinstance(data, Mapping):
            raise ScorpionError(f"a dict is needed, as from to_dict, not {quote(data)}")
        missing = [key for key in known if key not in data]
        for key in data.keys() - set(known):
            if isinstance(key, str) and (meant := nearest(key, missing, 0.8)):
                raise ScorpionError(f"unknown key {quote(key)}; did you mean '{meant}'?")
        self._data = data

    def read(self, key: str, convert: Callable[[Any], _Value], default: Any = _REQUIRED) -> _Value:
        value = self._data.get(key, default)
        if value is _REQUIRED:
            raise ScorpionError(f"the key '{key}' is missing")
        with _at(key):
            return convert(value)


def each(convert: Callable[[Any], _Value]) -> Callable[[Any], list[_Value]]:
    def convert_list(values: object) -> list[_Value]:
        if not isinstance(values, list | tuple):
            raise ScorpionError(f"a list is needed, not {quote(values)}")
        converted = []
        for index, value in enumerate(values):
            with _at(f"[{index}]"):
                converted.append(convert(value))
        return converted

    return convert_list


def optional(convert: Callable[[Any], _Value]) -> Callable[[Any], _Value | None]:
    return lambda value: None if value is None else convert(value)


def text(value: object) -> str:
    if not isinstance(value, str):
        raise ScorpionError(f"text is needed, not {quote(value)}")
    return value


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ScorpionError(f"true or false is needed, not {quote(value)}")
    return value


def member_of(kind: Callable[[str], _Value]) -> Callable[[Any], _Value]:
    def convert(value: Any) -> _Value:
        if not isinstance(value, str) or value not in list(cast(Any, kind)):
            raise ScorpionError(f"{quote(value)} is not {either(cast(Any, kind))}")
        return kind(value)

    return convert


@contextlib.contextmanager
def _at(step: str) -> Iterator[None]:
    try:
        yield
    except ScorpionError as error:
        problem = error.problem if isinstance(error, NotationError) else str(error)
        if inner := re.match(r"at (\S+: .*)", problem):
            raise ScorpionError(f"at {step}{'' if inner[1][0] == '[' else '.'}{inner[1]}") from None
        raise ScorpionError(f"at {step}: {problem}") from None
