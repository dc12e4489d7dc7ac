"""Ranks, numbers and labels as pen strokes, because pygame draws no SVG text."""

from __future__ import annotations

# Each starts from the top left of a box of 8 by 14, and uses only relative commands.
_STROKES = {
    "0": "m4 0q4 0 4 7t-4 7-4-7 4-7",
    "1": "m1 3 4-3v14",
    "2": "m0 3c1-4 8-4 8 1 0 3-5 6-8 10h8",
    "3": "m0 2c2-3 8-3 8 1q0 3.5-5 3.5 5 0 5 3.5c0 5-7 5-8 2",
    "4": "m6 14v-14l-7 10h10",
    "5": "m8 0h-7l-1 7c3-3 8-2 8 3s-7 5-8 2",
    "6": "m7 1c-5-3-7 2-7 8 0 7 8 6 8 1s-7-6-8-1",
    "7": "m0 0h8q-5 7-5 14",
    "8": "m4 6c-5 0-5-6 0-6s5 6 0 6c-6 0-6 8 0 8s6-8 0-8",
    "9": "m1 13c5 3 7-2 7-8 0-7-8-6-8-1s7 6 8 1",
    "A": "m-1 14 5-14 5 14m-8.5-4h7",
    "J": "m7 0v10c0 5-7 5-7 0",
    "Q": "m4 0c-7.5 0-7.5 14 0 14s7.5-14 0-14m1 10 5 5",
    "K": "m0 0v14m8-14-8 8m3-2 6 8",
    "c": "m8 5c-4-2-8 0-8 4.5s4 5.5 8 4",
    "e": "m0 9h8c0-6-8-6-8 0q0 7 7 4.5",
    "l": "m1 0v14",
    " ": "",
}
_NARROW = "l "
_GAP = 4


def lettering(words: str, pen: str, middle: int, top: int, scale: float = 1) -> str:
    """Write ``words`` centred on ``middle``. ``pen`` holds the attributes that give the colour."""
    strokes, x = "", 0
    for letter in words:
        strokes += f"M{x} 0{_STROKES[letter]}" if _STROKES[letter] else ""
        x += (2 if letter in _NARROW else 8) + _GAP
    place = f"translate({middle - (x - _GAP) * scale / 2:g} {top})"
    place += "" if scale == 1 else f" scale({scale})"
    return (
        f'<path {pen} fill="none" stroke-width="2.5" stroke-linecap="round" '
        f'transform="{place}" d="{strokes}"/>'
    )
