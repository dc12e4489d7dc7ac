"""Rates and their intervals as a picture."""

from __future__ import annotations

import math
import os
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from scorpion._base.errors import ScorpionError, needs_extra
from scorpion._base.files import replacing
from scorpion._base.wording import quote
from scorpion._values.rules import FIELDS, Rules, value_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf")
_MEASURE = "Share of deals, with its 95% interval"


class Point(NamedTuple):
    """One bar, or one point of a line."""

    rules: Rules
    player: str
    rate: float
    low: float
    high: float
    is_lower_bound: bool


def plot_format(path: str | os.PathLike[str] | None) -> str | None:
    """Return the path's image format, if there is a path. Refuse a plot that cannot be drawn."""
    with needs_extra("plot", "a plot"):
        import matplotlib
        import matplotlib.figure  # noqa: F401  # Only this loads all that a figure needs.
    if path is None:
        return None
    name = os.fspath(path)
    kind = os.path.splitext(name)[1][1:].lower()
    if kind not in _FORMATS:
        raise ScorpionError(f"a plot's file must end in .png, .svg or .pdf, not {quote(name)}")
    return kind


def draw(
    rows: Sequence[Point], title: str, notes: Sequence[str], path: str | os.PathLike[str] | None
) -> Figure:
    kind = plot_format(path)
    from matplotlib.figure import Figure

    players, varied = {row.player for row in rows}, _varied(rows)
    options = varied if len(players) == 1 and len(varied) == 2 else None
    caption = [line for note in notes for line in textwrap.wrap(note, 110)]
    height = (4.8 if options else 1.4 + 0.42 * len(rows)) + 0.16 * len(caption)
    figure = Figure(figsize=(8, height), dpi=130, layout="constrained")
    axes = figure.subplots()
    if options:
        _draw_lines(axes, rows, *options)
    else:
        _draw_bars(axes, rows, varied)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(title, loc="left", parse_math=False)
    figure.supxlabel("\n".join(caption), x=0.01, ha="left", fontsize=9)
    if path is not None:
        with replacing(path) as stream:
            figure.savefig(stream, format=kind)
    return figure


def _varied(rows: Sequence[Point]) -> list[str]:
    """Return the options that vary, most values first, if the rows cover every combination."""
    sizes = {key: len({getattr(row.rules, key) for row in rows}) for key in FIELDS}
    varied = sorted((key for key in sizes if sizes[key] > 1), key=lambda key: -sizes[key])
    return varied if math.prod(sizes.values()) == len({row.rules for row in rows}) else []


def _labels(rows: Sequence[Point], key: str) -> dict[object, str]:
    """Label an option's values: numbers in rising order, and 3,3,3,0 as 3 if that is clear."""
    texts = {getattr(row.rules, key): value_text(getattr(row.rules, key)) for row in rows}
    if isinstance(getattr(rows[0].rules, key), tuple):
        shapes = {tuple(n / max(value) for n in value) for value in texts if any(value)}
        short = len(shapes) == 1 and set(*shapes) <= {0, 1}
        return {v: str(max(v)) if short else texts[v] for v in sorted(texts, key=sum)}
    return dict(sorted(texts.items())) if all(isinstance(v, int) for v in texts) else texts


def _draw_lines(axes: Axes, rows: Sequence[Point], along: str, across: str) -> None:
    from matplotlib.ticker import PercentFormatter

    ticks, values = _labels(rows, along), _labels(rows, across)
    grid = {(getattr(row.rules, along), getattr(row.rules, across)): row for row in rows}
    bounded: list[tuple[float, float]] = []
    for number, value in enumerate(values):
        points = [grid[tick, value] for tick in ticks]
        errors = [[r.rate - r.low for r in points], [r.high - r.rate for r in points]]
        rates, label = [row.rate for row in points], f"{across}={values[value]}"
        shift = 0.04 * (number - (len(values) - 1) / 2)  # Or equal lines would hide each other.
        axes.errorbar(
            [x + shift for x in range(len(ticks))],
            rates,
            errors,
            marker="o",
            capsize=4,
            label=label,
        )
        bounded += [(x + shift, row.rate) for x, row in enumerate(points) if row.is_lower_bound]
    if bounded:
        axes.plot(*zip(*bounded, strict=True), "k^", fillstyle="none", ms=13, label="at least this")
    axes.set_xticks(range(len(ticks)), list(ticks.values()))
    axes.set(xlabel=along, ylabel=_MEASURE, ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False)


def _draw_bars(axes: Axes, rows: Sequence[Point], varied: list[str]) -> None:
    from matplotlib.ticker import PercentFormatter

    players = list(dict.fromkeys(row.player for row in rows))
    spelt = {row.rules: str(row.rules) for row in rows}
    if len(varied) == 1 and isinstance(getattr(rows[0].rules, key := varied[0]), int | tuple):
        axes.set_ylabel(textwrap.fill(f"Variants of {rows[0].rules}", 24))
        values = _labels(rows, key)
        rows = sorted(rows, key=lambda row: list(values).index(getattr(row.rules, key)))
        spelt = {rules: f"{key}={values[getattr(rules, key)]}" for rules in spelt}
        spelt = {r: text if " " in str(r) else f"{text} ({r})" for r, text in spelt.items()}
        rows.sort(key=lambda row: players.index(row.player))
    widest = max(row.high for row in rows)
    for y, row in enumerate(rows):
        axes.barh(y, row.rate, height=0.62, color="#9db8dd")
        axes.plot([row.low, row.high], [y, y], "|-", color="#14305c", markersize=9)
        bound = "at least " if row.is_lower_bound else ""
        label = f"{bound}{row.rate:.2%}  ({row.low:.2%} to {row.high:.2%})"
        axes.text(row.high + 0.02 * widest, y, label, va="center", fontsize=9)
    names = [spelt[row.rules] + (f", {row.player}" if players[1:] else "") for row in rows]
    labels = [textwrap.fill(name, 32) for name in names]
    axes.set_yticks(range(len(rows)), labels, parse_math=False)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.set_xlim(0, widest * (1.85 if any(row.is_lower_bound for row in rows) else 1.55))
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1.001, 1.2 * widest)])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel(_MEASURE)
