"""What every reader of typed text shares: spacing, places and the wording of errors."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable
from typing import TypeVar

from scorpion._errors import NotationError, ScorpionError

# For character classes. Pasted text brings byte-order marks and zero-width spaces.
SPACE = r"\s\ufeff\u200b"
# Characters that a terminal would obey, or that reorder or break the text around them.
UNSAFE = (
    r"\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff"
)

_Item = TypeVar("_Item")
_LONGEST_VALUE = 1_000_000
_LONGEST_QUOTE = 40


def printable(text: str) -> str:
    r"""Spell out control characters as ``\u{1b}``, so that text stays text."""
    return re.sub(f"[{UNSAFE}]", lambda found: f"\\u{{{ord(found[0]):x}}}", text)


def quote(value: object) -> str:
    """Show a user's value in a message, short and harmless."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"  # Python refuses to print the largest ones.
    text = value if isinstance(value, str) else repr(value)
    short = printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")
    return f"'{short}'" if isinstance(value, str) else short


def trim(text: str) -> str:
    return text.replace("\ufeff", " ").replace("\u200b", " ").strip()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def either(words: Iterable[object]) -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} or {last}" if others else last


def nearest(word: str, known: Iterable[str], likeness: float = 0.0) -> str | None:
    """Find the known word most like this one, if it is at least that alike (0 to 1)."""
    import difflib

    by_lower_case = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word[:_LONGEST_QUOTE].lower(), by_lower_case, 1, likeness)
    return by_lower_case[close[0]] if close else None


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    names = [str(name) for name in known]
    guess = nearest(word, names)
    return f"unknown {kind} {quote(word)}; did you mean '{guess}'? Choose from {either(names)}"


def require_text(text: object, kind: str) -> str:
    """Give the text of one value, with its line ends made uniform."""
    if isinstance(text, bytes):
        from scorpion._decoding import decoded

        text = "".join(decoded([text[: 4 * _LONGEST_VALUE + 8]]))
    if not isinstance(text, str):
        raise ScorpionError(f"the text of {kind} must be a str, not {quote(text)}")
    if len(text) > _LONGEST_VALUE:
        raise NotationError(f"this text is far too long to be {kind}", 1, 1)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def locate(text: str, offset: int) -> tuple[int, int]:
    """Give the line and column of an offset, as an editor counts them."""
    line_start = text.rfind("\n", 0, offset) + 1
    unseen = text.count("\ufeff", line_start, offset)
    return text.count("\n", 0, offset) + 1, offset - line_start - unseen + 1


def error_at(text: str, offset: int, problem: str) -> NotationError:
    return NotationError(problem, *locate(text, offset))


def offset_within(error: NotationError) -> int:
    """Give how far into a one-line value an error lies, to place it in the text around."""
    return error.column - 1 if error.line == 1 else 0


def whole_number(value: object, name: str, low: int = 0, high: int | None = None) -> int:
    """Accept any kind of integer, NumPy's too, but no bool or float."""
    as_int = getattr(value, "__index__", None)
    if as_int is not None and not isinstance(value, bool):
        with contextlib.suppress(TypeError):  # An array has the method too.
            number: int = as_int()
            if number >= low and (high is None or number <= high):
                return number
    span = f"{low:,} or more" if high is None else f"from {low:,} to {high:,}"
    raise ScorpionError(f"{name} must be a whole number, {span}, not {quote(value)}")


def each_of(values: Iterable[_Item], name: str) -> Iterable[_Item]:
    # A str is iterable too, and would be read a letter at a time.
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise ScorpionError(f"{name} must be a list or tuple, not {quote(values)}")
    return values


def listed(values: Iterable[_Item], name: str) -> tuple[_Item, ...]:
    return tuple(each_of(values, name))
