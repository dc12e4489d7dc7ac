"""The SVG as pygame and Qt draw it. Each knows only a part of SVG."""

import io
import itertools
from xml.etree import ElementTree

import pytest

import scorpion
from scorpion import render

STATE = scorpion.deal(5)
SCALE = 2
FELT = {"auto": (220, 235, 224), "light": (220, 235, 224), "dark": (20, 35, 28)}


def drawn_by_pygame(data):
    surface = pytest.importorskip("pygame").image.load(io.BytesIO(data), "board.svg")
    return lambda x, y: tuple(surface.get_at((x, y)))[:3]


def drawn_by_qt(data):
    gui = pytest.importorskip("PySide6.QtGui", exc_type=ImportError)
    renderer = pytest.importorskip("PySide6.QtSvg").QSvgRenderer(data)
    image = gui.QImage(renderer.defaultSize(), gui.QImage.Format.Format_ARGB32)
    image.fill(0)
    with gui.QPainter(image) as painter:
        renderer.render(painter)
    return lambda x, y: image.pixelColor(x, y).getRgb()[:3]


def ink(pixel, group, left, top):
    """The points of a patch of a card or place that stand out from the patch's corner."""
    x, y = map(int, group.get("transform")[10:-1].split())
    x, y = (x + left) * SCALE, (y + top) * SCALE
    paper = sum(pixel(x, y))
    patch = itertools.product(range(26 * SCALE), range(19 * SCALE))
    return frozenset((i, j) for i, j in patch if abs(sum(pixel(x + i, y + j)) - paper) > 150)


@pytest.mark.parametrize("theme", FELT)
@pytest.mark.parametrize("draw", [drawn_by_pygame, drawn_by_qt])
def test_the_felt_the_ranks_and_the_column_numbers_are_drawn(draw, theme):
    width = int(ElementTree.fromstring(render.svg(STATE)).get("width")) * SCALE
    picture = render.svg(STATE, theme=theme, width=width)
    root, pixel = ElementTree.fromstring(picture), draw(picture.encode())
    corners = itertools.product((12, width - 12), (12, int(root.get("height")) - 12))
    assert {pixel(x, y) for x, y in corners} == {FELT[theme]}

    cards = {g.get("data-card")[0]: g for g in root.findall("*[@data-card]")}
    ranks = {ink(pixel, card, 4, 3) for card in cards.values()}
    columns = [g for g in root.findall("*[@data-zone='column']") if not g.get("data-depth")]
    numbers = {ink(pixel, column, 19, -22) for column in columns}
    assert (len(ranks), len(numbers)) == (13, 7)
    assert min(map(len, ranks | numbers)) > 50


@pytest.mark.parametrize("draw", [drawn_by_pygame, drawn_by_qt])
def test_a_focusable_board_has_no_ring_where_nothing_has_focus(draw):
    plain, focusable = (draw(render.svg(STATE, focusable=on).encode()) for on in (False, True))
    assert [focusable(x, 60) for x in range(500)] == [plain(x, 60) for x in range(500)]
