"""The wording of messages, and showing users' text in them harmlessly."""

from __future__ import annotations

import re
from collections.abc import Iterable

# Characters that a terminal would obey, or that reorder or break the text around them.
_UNSAFE = (
    r"\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff"
)

_LONGEST_QUOTE = 40
_NEAR = 0.65  # Just low enough to match a swap in a three-letter word, as "wno" for "won".


def printable(text: str) -> str:
    r"""Escape control characters as ``\u{1b}``, so that a terminal does not obey them."""
    return re.sub(f"[{_UNSAFE}]", lambda found: f"\\u{{{ord(found[0]):x}}}", text)


def quote(value: object) -> str:
    """Return a user's value for use in a message, shortened and escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"  # Python refuses to print the largest ones.
    try:
        text = value if isinstance(value, str) else repr(value)
    except (RecursionError, ValueError):  # It is nested too deep, or holds such a number.
        return f"a {type(value).__name__} that large"
    short = printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")
    return f"'{short}'" if isinstance(value, str) else short


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"


def either(words: Iterable[object]) -> str:
    *others, last = map(str, words)
    return f"{', '.join(others)} or {last}" if others else last


def nearest(word: str, known: Iterable[str], likeness: float = _NEAR) -> str | None:
    """Find the known word most like this one, if it is at least that alike (0 to 1)."""
    import difflib

    by_lower_case = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word[:_LONGEST_QUOTE].lower(), by_lower_case, 1, likeness)
    return by_lower_case[close[0]] if close else None


def unknown_name(kind: str, word: str, known: Iterable[str]) -> str:
    names = [str(name) for name in known]
    guess = nearest(word, names)
    advice = f"did you mean '{guess}'? Choose" if guess else "choose"
    return f"unknown {kind} {quote(word)}; {advice} from {either(names)}"
