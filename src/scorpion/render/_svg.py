"""The board as SVG. Suits are drawn as paths, so they need no font."""

from __future__ import annotations

import functools
from typing import Literal, NamedTuple

from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._position.state import State, View
from scorpion._values.cards import Card, Suit
from scorpion._values.rules import Reserve, Runs
from scorpion.render._scene import LastMove, Scene, Shown, scene_of

_WIDTH, _HEIGHT, _GAP, _MARGIN = 64, 88, 10, 16
_PITCH = _WIDTH + _GAP
_FACE_SHOWS, _BACK_SHOWS, _OPEN_RESERVE_SHOWS = 26, 12, 56
_LABEL = 24
# However few the columns, this many cards may lie side by side above them.
_SHELF = 9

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
    """Lay the columns out under the rest. All positions of a game put each pile in one place."""
    groups = [_reserve(scene, dark), _cells(scene, dark), _runs(scene, dark)]
    room = max(len(scene.columns), _SHELF) * _PITCH
    sprites, width, top = _shelves(groups, len(scene.columns) * _PITCH, room, bool(scene.cells))
    bottom = top = top + _LABEL
    for index, column in enumerate(scene.columns):
        x, y = _MARGIN + index * _PITCH, top
        sprites.append(Sprite(_label(str(index + 1), dark) + _slot(dark), x, y))
        for shown in column:
            sprites.append(Sprite(_card(shown, dark), x, y))
            bottom = max(bottom, y)
            y += _FACE_SHOWS if shown.card else _BACK_SHOWS
    return Picture(sprites, width - _GAP + 2 * _MARGIN, bottom + _HEIGHT + _MARGIN)


class _Group(NamedTuple):
    """Cards and slots that lie side by side, ``step`` apart."""

    pieces: list[str]
    step: int = _PITCH
    at_right: bool = False

    @property
    def width(self) -> int:
        return (len(self.pieces) - 1) * self.step + _PITCH


def _reserve(scene: Scene, dark: bool) -> _Group:
    cards = [_card(shown, dark) for shown in scene.reserve]
    size = scene.rules.reserve_size
    if scene.rules.reserve is Reserve.REFILL and not scene.reserve_is_named:
        number = f'<text fill="#fff" x="32" y="52" font-size="22" text-anchor="middle">{len(cards)}'
        cards, size = [f"{back}{number}</text>" for back in cards[:1]], min(size, 1)
    pieces = cards or [_slot(dark)][:size]
    step = _OPEN_RESERVE_SHOWS if scene.reserve_is_named else _BACK_SHOWS
    return _Group(pieces + [""] * (size - len(pieces)), step)


def _cells(scene: Scene, dark: bool) -> _Group:
    return _Group(
        [
            _label(f"cell {number}", dark) + (_card(shown, dark) if shown else _slot(dark))
            for number, shown in enumerate(scene.cells, 1)
        ]
    )


def _runs(scene: Scene, dark: bool) -> _Group:
    kings = [_card(shown, dark) for shown in scene.completed]
    slots = 0 if scene.rules.runs is Runs.STAY else 4 * scene.rules.decks
    return _Group(kings + [_slot(dark)] * (slots - len(kings)), at_right=True)


def _shelves(
    groups: list[_Group], width: int, room: int, labelled: bool
) -> tuple[list[Sprite], int, int]:
    """Set groups in rows no wider than ``room``. Give their sprites, width and lower edge."""
    rows: list[list[_Group]] = []
    for group in groups:
        most = (room - _PITCH) // group.step + 1
        for start in range(0, len(group.pieces), most):
            part = group._replace(pieces=group.pieces[start : start + most])
            if not rows or _row_width([*rows[-1], part]) > room:
                rows.append([])
            rows[-1].append(part)
    width = max([width, *map(_row_width, rows)])
    sprites, y = [], _MARGIN
    for row in rows:
        x, y = _MARGIN, y + (_LABEL - _GAP if labelled else 0)
        for part in row:
            x = _MARGIN + width - part.width if part.at_right else x
            sprites += [
                Sprite(art, x + i * part.step, y) for i, art in enumerate(part.pieces) if art
            ]
            x += part.width + 2 * _GAP
        y += _HEIGHT + _GAP
    return sprites, width, y


def _row_width(row: list[_Group]) -> int:
    return sum(group.width for group in row) + 2 * _GAP * (len(row) - 1)


def _slot(dark: bool) -> str:
    return f'<rect {_paint("slot", dark)} width="{_WIDTH}" height="{_HEIGHT}" rx="6"/>'


def _label(words: str, dark: bool) -> str:
    place = 'x="32" y="-8" font-size="14" text-anchor="middle"'
    return f"<text {_paint('label', dark)} {place}>{words}</text>"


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
