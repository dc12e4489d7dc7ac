"""The board as SVG. Suits are drawn as paths, so they need no font."""

from __future__ import annotations

import functools
from typing import Literal, NamedTuple

from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._position.state import State, View
from scorpion._values.cards import Card, Suit
from scorpion.render._scene import LastMove, Scene, Shown, scene_of

_WIDTH, _HEIGHT, _GAP, _MARGIN = 64, 88, 10, 16
_PITCH = _WIDTH + _GAP
_FACE_SHOWS, _BACK_SHOWS, _OPEN_RESERVE_SHOWS = 26, 12, 56
_COLUMNS_TOP = _MARGIN + _HEIGHT + 34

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
_FILLS = {
    "felt": ("#dcebe0", "#14231c"),
    "slot": ("#c6dacb", "#1f352a"),
    "label": ("#3f5a48", "#a5c2b0"),
    "face": ("#ffffff", "#2f3640"),
    "moved": ("#ffeb99", "#5a4a12"),
    "peek": ("#cfdaee", "#22324f"),
    "back": ("#3f62a5", "#34508a"),
    "red": ("#c4161c", "#ff9088"),
    "black": ("#1a1c20", "#f0f2f5"),
}
_EDGE = "#7d8793"


class Sprite(NamedTuple):
    """A piece of SVG, and where it goes."""

    markup: str
    x: int
    y: int


class Picture(NamedTuple):
    sprites: list[Sprite]
    width: int
    height: int


def svg(
    position: State | View,
    *,
    last_move: LastMove = None,
    reveal: bool = False,
    theme: Literal["auto", "light", "dark"] = "auto",
) -> str:
    """Draw the board as an SVG document.

    :param position: The state or view to draw.
    :param last_move: What to mark. The events from :meth:`~scorpion.State.step` mark exactly
        what moved; a move or its text marks only what the position leaves in no doubt.
    :param reveal: Whether to show the face-down cards of a state.
    :param theme: ``"light"``, ``"dark"``, or ``"auto"`` to follow the reader's system.
    :raises ~scorpion.ScorpionError: If the theme is unknown, an argument is of the wrong kind,
        or the text is no move.

    >>> render.svg(scorpion.deal(5), theme="dark").startswith("<svg")
    True
    """
    if theme not in ("auto", "light", "dark"):
        raise ScorpionError(f"theme must be auto, light or dark, not {quote(theme)}")
    picture = arrange(scene_of(position, last_move, reveal), dark=theme == "dark")
    body = "".join(f'<g transform="translate({x} {y})">{art}</g>' for art, x, y in picture.sprites)
    return document(body, picture.width, picture.height, theme)


def document(body: str, width: int, height: int, theme: str) -> str:
    style = ""
    if theme == "auto":
        rules = "".join(f".scorpion-auto .s-{part}{{fill:{c[1]}}}" for part, c in _FILLS.items())
        style = f"<style>@media (prefers-color-scheme:dark){{{rules}}}</style>"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="scorpion-{theme}" width="{width}" '
        f'height="{height}" viewBox="0 0 {width} {height}" role="img" '
        'aria-label="A Scorpion board" font-family="Helvetica,Arial,sans-serif" font-weight="700">'
        f'{style}<rect {_paint("felt", theme == "dark")} width="100%" height="100%" rx="10"/>'
        f"{body}</svg>"
    )


def arrange(scene: Scene, dark: bool = False) -> Picture:
    """Lay the reserve and the completed runs out above the columns."""
    slot = f'<rect {_paint("slot", dark)} width="{_WIDTH}" height="{_HEIGHT}" rx="6"/>'
    sprites, x = [Sprite(slot, _MARGIN, _MARGIN)], _MARGIN
    for shown in scene.reserve:
        sprites.append(Sprite(_card(shown, dark), x, _MARGIN))
        x += _OPEN_RESERVE_SHOWS if shown.card else _BACK_SHOWS
    right = max(_MARGIN + len(scene.columns) * _PITCH, x + 5 * _PITCH)
    for index in range(4):
        art = _card(scene.completed[index], dark) if index < len(scene.completed) else slot
        sprites.append(Sprite(art, right - (4 - index) * _PITCH, _MARGIN))
    bottom = _COLUMNS_TOP
    for index, column in enumerate(scene.columns):
        x, y = _MARGIN + index * _PITCH, _COLUMNS_TOP
        label = f'<text {_paint("label", dark)} x="32" y="-8" font-size="14" text-anchor="middle">'
        sprites.append(Sprite(f"{label}{index + 1}</text>{slot}", x, y))
        for shown in column:
            sprites.append(Sprite(_card(shown, dark), x, y))
            bottom = max(bottom, y)
            y += _FACE_SHOWS if shown.card else _BACK_SHOWS
    return Picture(sprites, right - _GAP + _MARGIN, bottom + _HEIGHT + _MARGIN)


def _paint(part: str, dark: bool) -> str:
    return f'class="s-{part}" fill="{_FILLS[part][dark]}"'


@functools.cache
def _card(shown: Shown, dark: bool) -> str:
    card, face_down, moved = shown
    part = "back" if card is None else "peek" if face_down else "moved" if moved else "face"
    edge = 'stroke="#d99a00" stroke-width="2"' if moved else f'stroke="{_EDGE}"'
    blank = f'<rect {_paint(part, dark)} {edge} width="{_WIDTH}" height="{_HEIGHT}" rx="6"/>'
    if card is None:
        border = 'x="5" y="5" width="54" height="78" rx="3" fill="none"'
        return f'{blank}<rect {border} stroke="#fff" stroke-opacity=".45"/>'
    return blank + _face(card, dark)


def _face(card: Card, dark: bool) -> str:
    path = _SUIT_PATHS[card.suit]
    return (
        f"<g {_paint('red' if card.suit.is_red else 'black', dark)}><title>{card}</title>"
        f'<text x="17" y="20" font-size="19" text-anchor="middle" letter-spacing="-1.5">'
        f"{card.rank.symbol}</text>"
        f'<path transform="translate(32 5) scale(.8)" d="{path}"/>'
        f'<path transform="translate(14 38) scale(1.8)" d="{path}"/></g>'
    )
