"""Rule variants as a value."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, TypeVar, final

import attrs

from scorpion._base.arguments import whole_number
from scorpion._base.errors import ScorpionError
from scorpion._base.typed_text import require_text
from scorpion._base.wording import count, either, quote, unknown_name

MAX_COLUMNS, MAX_DECKS, MAX_CELLS = 20, 4, 8


class Build(StrEnum):
    """Which card of the next higher rank a card goes on."""

    SUIT = "suit"
    ALTERNATE = "alternate"
    COLOR = "color"
    RANK = "rank"


class Empty(StrEnum):
    """Which card may lead a group into an empty column."""

    KING = "king"
    ANY = "any"
    NONE = "none"


class Runs(StrEnum):
    """Whether a finished run leaves by itself, by a move, or never."""

    AUTO = "auto"
    MANUAL = "manual"
    STAY = "stay"


class Reserve(StrEnum):
    """How the cards left over after dealing the columns come into play."""

    ANYTIME = "anytime"
    STUCK = "stuck"
    OPEN = "open"
    CELLS = "cells"
    REFILL = "refill"


_Word = TypeVar("_Word", bound=StrEnum)


def _to_word(kind: type[_Word], value: str) -> _Word:
    key = kind.__name__.lower()
    if not isinstance(value, str):
        raise ScorpionError(f"{key} must be {either(kind)}, not {quote(value)}")
    try:
        return kind(value.lower())
    except ValueError:
        raise ScorpionError(unknown_name(f"{key} value", value, kind)) from None


def _to_counts(key: str, values: Iterable[int]) -> tuple[int, ...]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise ScorpionError(f"{key} must list a number for each column, not {quote(values)}")
    name = f"each entry of {key}"
    return tuple(whole_number(value, name, 0, 52 * MAX_DECKS) for value in values)


# mypy takes the types of Rules' arguments from named converters only.
def _to_columns(values: Iterable[int]) -> tuple[int, ...]:
    return _to_counts("columns", values)


def _to_hidden(values: Iterable[int]) -> tuple[int, ...]:
    return _to_counts("hidden", values)


def _to_build(value: str) -> Build:
    alias = {"colour": "color", "any": "rank"}.get(str(value).lower())
    return _to_word(Build, alias or value)


def _to_empty(value: str) -> Empty:
    return _to_word(Empty, value)


def _to_runs(value: str) -> Runs:
    return _to_word(Runs, value)


def _to_reserve(value: str) -> Reserve:
    return _to_word(Reserve, value)


def _to_decks(value: int) -> int:
    return whole_number(value, "decks", 1, MAX_DECKS)


def _to_suits(value: int) -> int:
    if whole_number(value, "suits") not in (1, 2, 4):
        raise ScorpionError(f"suits must be 1, 2 or 4, not {quote(value)}")
    return int(value)


def _to_cells(value: int) -> int:
    return whole_number(value, "cells", 0, MAX_CELLS)


def _to_wrap(value: bool | str) -> bool:
    if isinstance(value, bool):
        return value
    if str(value).lower() not in ("yes", "no", "true", "false"):
        raise ScorpionError(f"wrap must be yes or no (in Python, a bool), not {quote(value)}")
    return str(value).lower() in ("yes", "true")


@final
@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Rules:
    """A variant of the game. The defaults are the common game, ``scorpion``.

    :param columns: How many cards are dealt to each column.
    :param hidden: How many of each column's cards are dealt face down.
    :param build: ``"suit"``, ``"alternate"``, ``"color"`` or ``"rank"``.
    :param empty: ``"king"``, ``"any"`` or ``"none"``.
    :param runs: ``"auto"``, ``"manual"`` or ``"stay"``.
    :param reserve: ``"anytime"``, ``"stuck"``, ``"open"``, ``"cells"`` or ``"refill"``.
    :param decks: How many decks are shuffled together, from 1 to 4.
    :param suits: How many suits the cards come in: 4, 2 (hearts and spades) or 1 (spades).
    :param cells: How many free cells there are, from 0 to 8.
    :param wrap: Whether a King may go on an Ace.
    :raises ScorpionError: If a value is unknown, or the options do not go together. In the second
        case, the message ends by suggesting valid rules.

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
    decks: int = attrs.field(default=1, converter=_to_decks)
    suits: int = attrs.field(default=4, converter=_to_suits)
    cells: int = attrs.field(default=0, converter=_to_cells)
    wrap: bool = attrs.field(default=False, converter=_to_wrap)

    def __attrs_post_init__(self) -> None:
        try:
            self._check_mix()
        except ScorpionError as error:
            from scorpion._values.rules_text import refused_mix

            raise refused_mix(str(error), attrs.asdict(self, recurse=False)) from None

    def _check_mix(self) -> None:
        width = len(self.columns)
        if not 1 <= width <= MAX_COLUMNS:
            raise ScorpionError(f"columns must list 1 to {MAX_COLUMNS} columns, not {width}")
        if spare_cards(self) < 0:
            pack = "the deck has" if self.decks == 1 else f"{self.decks} decks have"
            dealt = sum(self.columns)
            raise ScorpionError(f"columns deals {dealt} cards, but {pack} {52 * self.decks}")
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
        if self.reserve in (Reserve.ANYTIME, Reserve.STUCK) and self.reserve_size > width:
            raise ScorpionError(
                f"columns leaves a reserve of {self.reserve_size} cards, too many to deal onto "
                f"{count(width, 'column')} (reserve=open takes any number)"
            )
        if self.reserve is Reserve.CELLS and spare_cards(self) > self.cells:
            raise ScorpionError(
                f"reserve=cells needs a cell for each of the {count(spare_cards(self), 'card')} "
                f"that columns leaves over, but cells is {self.cells}"
            )
        if self.suits == 1 and self.build is Build.ALTERNATE:
            raise ScorpionError("suits=1 has one colour, so nothing builds under build=alternate")

    @property
    def reserve_size(self) -> int:
        """How many cards the deal leaves for the reserve."""
        return 0 if self.reserve is Reserve.CELLS else spare_cards(self)

    @property
    def title(self) -> str:
        """A name for a menu: ``Farmer's Wife``, or ``Wasp (runs=stay)`` if this is not a preset."""
        from scorpion._values.rules_text import title_and_summary

        return title_and_summary(self)[0]

    @property
    def summary(self) -> str:
        """One line on how a preset differs from the common game.

        For rules that are not a preset, it says how they differ from the nearest preset.
        """
        from scorpion._values.rules_text import title_and_summary

        return title_and_summary(self)[1]

    @staticmethod
    def parse(text: str) -> Rules:
        """Read a preset and any changes to it, such as ``wasp runs=stay``.

        :param text: The rules, as ``str`` writes them or as a person types them.
        :raises NotationError: If a word is unknown, or the layout cannot be dealt.
        """
        from scorpion._values.rules_text import read_rules  # Avoids a circular import.

        return read_rules(require_text(text, "rules"))

    def describe(self) -> str:
        """Return how to play under these rules, in a few plain sentences on one line.

        >>> print(Rules.parse("wasp").describe())  # doctest: +ELLIPSIS
        Sort the cards into 4 runs from King down to Ace. ... Any card may go to an empty column...
        """
        from scorpion._values.options import how_to_play

        return how_to_play(self)

    def __str__(self) -> str:
        from scorpion._values.rules_text import write_rules

        return write_rules(self)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Rules.parse('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules.parse, (str(self),)


FIELDS = attrs.fields_dict(Rules)


def spare_cards(rules: Rules) -> int:
    return 52 * rules.decks - sum(rules.columns)


def has_twins(rules: Rules) -> bool:
    return rules.decks > 1 or rules.suits < 4


def has_one_target(rules: Rules) -> bool:
    return rules.build is Build.SUIT and not has_twins(rules)


def to_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.parse(rules)
