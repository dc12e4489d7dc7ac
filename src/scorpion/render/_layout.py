"""Where each card and place lies in a picture."""

from __future__ import annotations

from typing import NamedTuple

from scorpion._values.cards import RUN_LENGTH
from scorpion._values.events import Place, Zone
from scorpion._values.rules import Reserve, Runs
from scorpion.render import _art
from scorpion.render._art import HEIGHT, WIDTH, Look
from scorpion.render._scene import Scene, Shown

_GAP, _MARGIN = 10, 16
_PITCH = WIDTH + _GAP
_FACE_SHOWS, _BACK_SHOWS, _OPEN_RESERVE_SHOWS = 26, 12, 56
_LABEL = 24
# However few the columns, this many cards may lie side by side above them.
_SHELF = 9


class Sprite(NamedTuple):
    """A card, or an empty place if ``shown`` is None: its SVG, and where it goes."""

    markup: str
    place: Place
    shown: Shown | None = None
    depth: int = 0
    x: int = 0
    y: int = 0

    @property
    def name(self) -> str:
        """What a screen reader says."""
        if self.shown is None:
            zone = "run slot" if self.place.zone is Zone.COMPLETED else self.place.zone
            return f"{zone} {self.place.index + 1}"
        card, face_down, _ = self.shown
        if card is None:
            return "face-down card"
        return f"{card.name}, face down" if face_down else card.name


class Picture(NamedTuple):
    sprites: list[Sprite]
    width: int
    height: int


def arrange(scene: Scene, look: Look) -> Picture:
    """Lay the columns out under the rest. All positions of a game put each pile in one place."""
    groups = [_reserve(scene, look), _cells(scene, look), _runs(scene, look)]
    room = max(len(scene.columns), _SHELF) * _PITCH
    sprites, width, top = _shelves(groups, len(scene.columns) * _PITCH, room, bool(scene.cells))
    bottom = top = top + _LABEL
    for index, column in enumerate(scene.columns):
        place, x, y = Place(Zone.COLUMN, index), _MARGIN + index * _PITCH, top
        sprites.append(Sprite(_art.label(str(index + 1), look) + _art.slot(look), place, x=x, y=y))
        for row, shown in enumerate(column):
            sprites.append(Sprite(_art.card(shown, look), place, shown, len(column) - row, x, y))
            bottom = max(bottom, y)
            y += _FACE_SHOWS if shown.card else _BACK_SHOWS
    return Picture(sprites, width - _GAP + 2 * _MARGIN, bottom + HEIGHT + _MARGIN)


class _Group(NamedTuple):
    """Cards and slots that lie side by side, ``step`` apart."""

    pieces: list[Sprite | None]
    step: int = _PITCH
    at_right: bool = False

    @property
    def width(self) -> int:
        return (len(self.pieces) - 1) * self.step + _PITCH


def _piece(shown: Shown | None, place: Place, look: Look, extra: str = "") -> Sprite:
    if shown is None:
        return Sprite(_art.slot(look) + extra, place)
    depth = RUN_LENGTH if place.zone is Zone.COMPLETED else 1
    return Sprite(_art.card(shown, look) + extra, place, shown, depth)


def _reserve(scene: Scene, look: Look) -> _Group:
    cards, size, count = scene.reserve, scene.rules.reserve_size, ""
    if scene.rules.reserve is Reserve.REFILL and not scene.reserve_is_named:
        cards, size, count = cards[:1], min(size, 1), _art.counter(len(cards))
    pieces: list[Sprite | None] = [
        _piece(shown, Place(Zone.RESERVE, i), look, count) for i, shown in enumerate(cards)
    ]
    if size and not pieces:
        pieces.append(_piece(None, Place(Zone.RESERVE), look))
    step = _OPEN_RESERVE_SHOWS if scene.reserve_is_named else _BACK_SHOWS
    return _Group(pieces + [None] * (size - len(pieces)), step)


def _cells(scene: Scene, look: Look) -> _Group:
    return _Group(
        [
            _piece(shown, Place(Zone.CELL, i), look, _art.label(f"cell {i + 1}", look))
            for i, shown in enumerate(scene.cells)
        ]
    )


def _runs(scene: Scene, look: Look) -> _Group:
    slots = [] if scene.rules.runs is Runs.STAY else scene.slots
    return _Group(
        [_piece(king, Place(Zone.COMPLETED, i), look) for i, king in enumerate(slots)],
        at_right=True,
    )


def _shelves(
    groups: list[_Group], width: int, room: int, labelled: bool
) -> tuple[list[Sprite], int, int]:
    """Set groups in rows no wider than ``room``. Return their sprites, width and lower edge."""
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
                piece._replace(x=x + i * part.step, y=y)
                for i, piece in enumerate(part.pieces)
                if piece
            ]
            x += part.width + 2 * _GAP
        y += HEIGHT + _GAP
    return sprites, width, y


def _row_width(row: list[_Group]) -> int:
    return sum(group.width for group in row) + 2 * _GAP * (len(row) - 1)
