"""Cards, slots and arrows as pieces of SVG. Suits are drawn as paths, so they need no font."""

from __future__ import annotations

import functools
import math
from typing import NamedTuple

from scorpion._values.cards import Card, Suit
from scorpion.render._scene import Shown

WIDTH, HEIGHT = 64, 88

# Each in a box of 20 by 20.
_SUIT_PATHS = {
    Suit.CLUBS: "M10 .5a4.6 4.6 0 0 0-3.9 7 4.6 4.6 0 1 0 3 7.1Q8.8 18 6.5 19.5h7"
    "Q11.2 18 10.9 14.6a4.6 4.6 0 1 0 3-7.1A4.6 4.6 0 0 0 10 .5z",
    Suit.DIAMONDS: "M10 0Q13.5 5.5 18 10 13.5 14.5 10 20 6.5 14.5 2 10 6.5 5.5 10 0z",
    Suit.HEARTS: "M10 19.5C7 14.5.8 11 .8 5.8a4.7 4.7 0 0 1 9.2-1.2 4.7 4.7 0 0 1 9.2 1.2"
    "C19.2 11 13 14.5 10 19.5z",
    Suit.SPADES: "M10 0C7 4.5 1 7.5 1 12a4.2 4.2 0 0 0 8.1 1.6Q8.8 18 6.5 19.5h7"
    "Q11.2 18 10.9 13.6A4.2 4.2 0 0 0 19 12C19 7.5 13 4.5 10 0z",
}
# A part's class, then its colour in the light theme and in the dark.
FILLS = {
    "felt": ("#dcebe0", "#14231c"),
    "slot": ("#c6dacb", "#1f352a"),
    "label": ("#3f5a48", "#a5c2b0"),
    "face": ("#ffffff", "#2f3640"),
    "moved": ("#ffeb99", "#5a4a12"),
    "peek": ("#cfdaee", "#22324f"),
    "back": ("#3f62a5", "#34508a"),
    "red": ("#c4161c", "#ff9088"),
    "black": ("#1a1c20", "#f0f2f5"),
    "blue": ("#0b57c9", "#8fc1ff"),
    "green": ("#0b7030", "#7fdc9a"),
}
_FOUR_COLORS = {Suit.CLUBS: "green", Suit.DIAMONDS: "blue"}
_POINTER = "#c026d3"
_EDGE = "#7d8793"


class Look(NamedTuple):
    dark: bool = False
    four_colors: bool = False


def paint(part: str, look: Look) -> str:
    return f'class="s-{part}" fill="{FILLS[part][look.dark]}"'


def slot(look: Look) -> str:
    return f'<rect {paint("slot", look)} width="{WIDTH}" height="{HEIGHT}" rx="6"/>'


def label(words: str, look: Look) -> str:
    place = 'x="32" y="-8" font-size="14" text-anchor="middle"'
    return f"<text {paint('label', look)} {place}>{words}</text>"


def counter(number: int) -> str:
    return f'<text fill="#fff" x="32" y="52" font-size="22" text-anchor="middle">{number}</text>'


def mark() -> str:
    """An outline that keeps within the card, so that the cards over it do not look marked."""
    return (
        f'<rect class="s-marked" x="1" y="1" width="{WIDTH - 2}" height="{HEIGHT - 2}" rx="5" '
        f'fill="{_POINTER}" fill-opacity=".14" stroke="{_POINTER}" stroke-width="3"/>'
    )


def arrow(start: tuple[int, int], end: tuple[int, int]) -> str:
    """An arrow that lets clicks through to the cards under it."""
    across, down = end[0] - start[0], end[1] - start[1]
    angle, length = math.degrees(math.atan2(down, across)), round(math.hypot(across, down))
    return (
        f'<path class="s-arrow" transform="translate({start[0]} {start[1]}) rotate({angle:.1f})" '
        f'd="M0-3H{length - 18}v-7l18 10-18 10v-7H0z" fill="{_POINTER}" stroke="#fff" '
        'opacity=".85" pointer-events="none"/>'
    )


@functools.cache
def card(shown: Shown, look: Look) -> str:
    card, face_down, moved = shown
    part = "back" if card is None else "peek" if face_down else "moved" if moved else "face"
    edge = 'stroke="#d99a00" stroke-width="2"' if moved else f'stroke="{_EDGE}"'
    edge += ' stroke-dasharray="4 3"' if part == "peek" else ""
    blank = f'<rect {paint(part, look)} {edge} width="{WIDTH}" height="{HEIGHT}" rx="6"/>'
    if card is None:
        border = 'x="5" y="5" width="54" height="78" rx="3" fill="none"'
        return f'{blank}<rect {border} stroke="#fff" stroke-opacity=".45"/>'
    return blank + _face(card, look)


def _face(card: Card, look: Look) -> str:
    path = _SUIT_PATHS[card.suit]
    ink = "red" if card.suit.is_red else "black"
    ink = _FOUR_COLORS.get(card.suit, ink) if look.four_colors else ink
    return (
        f"<g {paint(ink, look)}><title>{card}</title>"
        f'<text x="17" y="20" font-size="19" text-anchor="middle" letter-spacing="-1.5">'
        f"{card.rank.symbol}</text>"
        f'<path transform="translate(32 5) scale(.8)" d="{path}"/>'
        f'<path transform="translate(14 38) scale(1.8)" d="{path}"/></g>'
    )
