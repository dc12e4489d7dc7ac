"""Rule variants as a value: the options, the presets and their text."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Any, TypeVar, final

import attrs

from scorpion._errors import ScorpionError
from scorpion._text import (
    count,
    either,
    error_at,
    quote,
    require_text,
    trim,
    unknown,
    whole_number,
)

MAX_COLUMNS = 20


class Build(StrEnum):
    """Which card of the next higher rank a card goes on."""

    SUIT = "suit"
    ALTERNATE = "alternate"


class Empty(StrEnum):
    """Which card may lead a group into an empty column."""

    KING = "king"
    ANY = "any"


class Runs(StrEnum):
    """Whether a finished run leaves by itself, by a move, or never."""

    AUTO = "auto"
    MANUAL = "manual"
    STAY = "stay"


class Reserve(StrEnum):
    """Whether the reserve is dealt at will, dealt when stuck, or played card by card."""

    ANYTIME = "anytime"
    STUCK = "stuck"
    OPEN = "open"


_Word = TypeVar("_Word", bound=StrEnum)


def _to_word(kind: type[_Word], value: str) -> _Word:
    key = kind.__name__.lower()
    if not isinstance(value, str):
        raise ScorpionError(f"{key} must be {either(kind)}, not {quote(value)}")
    try:
        return kind(value.lower())
    except ValueError:
        raise ScorpionError(unknown(f"{key} value", value, kind)) from None


def _to_counts(key: str, values: Iterable[int]) -> tuple[int, ...]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise ScorpionError(f"{key} must list a number for each column, not {quote(values)}")
    return tuple(whole_number(value, f"each entry of {key}", 0, 52) for value in values)


# mypy takes the types of Rules' arguments from named converters only.
def _to_columns(values: Iterable[int]) -> tuple[int, ...]:
    return _to_counts("columns", values)


def _to_hidden(values: Iterable[int]) -> tuple[int, ...]:
    return _to_counts("hidden", values)


def _to_build(value: str) -> Build:
    return _to_word(Build, value)


def _to_empty(value: str) -> Empty:
    return _to_word(Empty, value)


def _to_runs(value: str) -> Runs:
    return _to_word(Runs, value)


def _to_reserve(value: str) -> Reserve:
    return _to_word(Reserve, value)


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules:
    """A variant of the game. The defaults are the common game, ``scorpion``.

    >>> Rules(empty="any") == Rules.parse("wasp")
    True
    >>> print(Rules.parse("scorpion hidden=4 runs=stay"))
    four-down runs=stay
    """

    columns: tuple[int, ...] = attrs.field(default=(7,) * 7, converter=_to_columns)
    """How many cards are dealt to each column."""
    hidden: tuple[int, ...] = attrs.field(default=(3, 3, 3, 3, 0, 0, 0), converter=_to_hidden)
    """How many of each column's cards are dealt face down."""
    build: Build = attrs.field(default=Build.SUIT, converter=_to_build)
    empty: Empty = attrs.field(default=Empty.KING, converter=_to_empty)
    runs: Runs = attrs.field(default=Runs.AUTO, converter=_to_runs)
    reserve: Reserve = attrs.field(default=Reserve.ANYTIME, converter=_to_reserve)

    def __attrs_post_init__(self) -> None:
        width = len(self.columns)
        if not 1 <= width <= MAX_COLUMNS:
            raise ScorpionError(f"columns must list 1 to {MAX_COLUMNS} columns, not {width}")
        if self.reserve_size < 0:
            raise ScorpionError(f"columns deals {sum(self.columns)} cards, but the deck has 52")
        if len(self.hidden) != width:
            raise ScorpionError(
                f"hidden needs a number for each of the {count(width, 'column')}, "
                f"but has {len(self.hidden)}"
            )
        for number, (size, down) in enumerate(zip(self.columns, self.hidden, strict=True), 1):
            if down and down >= size:
                raise ScorpionError(
                    f"hidden turns down {down} of the {count(size, 'card')} in column {number}, "
                    "but a column's last card must be face up"
                )
        if self.reserve is not Reserve.OPEN and self.reserve_size > width:
            raise ScorpionError(
                f"columns leaves a reserve of {self.reserve_size} cards, too many to deal onto "
                f"{count(width, 'column')}; deal more cards, or use reserve=open"
            )

    @property
    def reserve_size(self) -> int:
        """How many cards the deal leaves for the reserve."""
        return 52 - sum(self.columns)

    @staticmethod
    def parse(text: str) -> Rules:
        """Read a preset and any changes to it, such as ``wasp runs=stay``."""
        return _read(require_text(text, "rules"))

    def __str__(self) -> str:
        return _written(self)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Rules.parse('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules.parse, (str(self),)


_MICE = Rules(columns=(5,) * 10, hidden=(0,) * 7 + (3,) * 3, reserve=Reserve.OPEN)
# Rules are written from these alone. Another entry here would change the text of rules
# that users have stored, so a new preset goes into PRESETS.
_WRITTEN_FROM = {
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
PRESETS: Mapping[str, Rules] = MappingProxyType({**_WRITTEN_FROM})
_OPTIONS = attrs.fields_dict(Rules)


def to_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.parse(rules)


def option_text(rules: Rules, key: str) -> str:
    value = getattr(rules, key)
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


@functools.lru_cache(maxsize=256)
def _written(rules: Rules) -> str:
    spellings = (
        [name]
        + [
            f"{key}={option_text(rules, key)}"
            for key in _OPTIONS
            if getattr(rules, key) != getattr(preset, key)
        ]
        for name, preset in _WRITTEN_FROM.items()
    )
    shortest = min(spellings, key=len)
    return " ".join(shortest)


@functools.lru_cache(maxsize=64)
def _read(text: str) -> Rules:
    keys = list(re.finditer(r"(?<!\w)(\w++)\s*+=\s*+", text))
    bounds = [key.start() for key in keys] + [len(text)]
    if not trim(text):
        raise error_at(text, 0, "no rules are given; name a preset such as 'scorpion'")
    preset = _read_preset(text, bounds[0])
    changes: dict[str, Any] = {}
    for found, end in zip(keys, bounds[1:], strict=True):
        key = found[1].lower()
        if key not in _OPTIONS:
            raise error_at(text, found.start(), unknown("option", found[1], _OPTIONS))
        if key in changes:
            raise error_at(text, found.start(), f"{key} is given twice")
        try:
            changes[key] = _read_value(key, trim(text[found.end() : end]).rstrip(", "))
        except ScorpionError as error:
            raise error_at(text, found.end(), str(error)) from None
    width = len(changes.get("columns", preset.columns))
    if len(changes.get("hidden", ())) == 1 and width > 1:
        (down,) = changes["hidden"]
        if down and width != len(preset.hidden):
            problem = f"with other columns than the preset's, hidden needs all {width} numbers"
            raise error_at(text, bounds[0], problem)
        changes["hidden"] = [down if had else 0 for had in preset.hidden] if down else [0] * width
    try:
        return attrs.evolve(preset, **changes)
    except ScorpionError as error:
        raise error_at(text, bounds[0], str(error)) from None


def _read_preset(text: str, end: int) -> Rules:
    typed = trim(text[:end]).rstrip(", ")
    name = re.sub(r"[\s_\u2010-\u2014-]+", "-", re.sub("['\u2019]", "", typed.lower()))
    name = re.sub("-2$", "-ii", name)
    if name and name not in PRESETS:
        raise error_at(text, len(text) - len(text.lstrip()), unknown("preset", typed, PRESETS))
    return PRESETS[name or "scorpion"]


def _read_value(key: str, text: str) -> object:
    option: Any = _OPTIONS[key]
    if not isinstance(option.default, tuple):
        return option.converter(text)
    numbers = re.split(r"\s*+,\s*+|\s++", text)
    if not all(re.fullmatch("[0-9]{1,9}", number) for number in numbers):
        raise ScorpionError(f"{key} takes numbers with commas between them, not {quote(text)}")
    return option.converter(map(int, numbers))
