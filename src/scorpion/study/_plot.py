"""A study's rates and intervals as a picture."""

from __future__ import annotations

import math
import os
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from scorpion._base.files import replacing
from scorpion._base.plots import check_can_draw
from scorpion._base.wording import count
from scorpion._values.rules import FIELDS
from scorpion._values.rules_text import value_text
from scorpion.study._players import is_solver

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from scorpion.study._report import Report, Summary

_MEASURE = "Share of deals, with its 95% interval (unknowns widen it)"


def draw(report: Report, path: str | os.PathLike[str] | None) -> Figure:
    kind = check_can_draw(path)
    from matplotlib.figure import Figure

    rows, players = report.summaries, {row.player for row in report.summaries}
    varied = _varied(rows)
    options = varied if len(players) == 1 and len(varied) == 2 else None
    height = 4.8 if options else 1.4 + 0.42 * len(rows)
    figure = Figure(figsize=(8, height), dpi=130, layout="constrained")
    axes = figure.subplots()
    if options:
        _draw_lines(axes, rows, *options)
    else:
        _draw_bars(axes, rows, varied)
    axes.spines[["top", "right"]].set_visible(False)
    what = "Won" if len(players) > 1 else f"Won by {rows[0].player}"
    if all(is_solver(row.player, row.house_rule) for row in rows):
        under = f" under {rows[0].house_rule}" if rows[0].house_rule and len(players) == 1 else ""
        what = f"Winnable{under} with every card known"
    axes.set_title(f"{what}, {count(rows[0].deals, 'deal')} each", loc="left", parse_math=False)
    if path is not None:
        with replacing(path) as stream:
            figure.savefig(stream, format=kind)
    return figure


def _varied(rows: Sequence[Summary]) -> list[str]:
    """Return the options that vary, most values first, if the rows cover every combination."""
    sizes = {key: len({getattr(row.rules, key) for row in rows}) for key in FIELDS}
    varied = sorted((key for key in sizes if sizes[key] > 1), key=lambda key: -sizes[key])
    return varied if math.prod(sizes.values()) == len({row.rules for row in rows}) else []


def _labels(rows: Sequence[Summary], key: str) -> dict[object, str]:
    """Label an option's values: numbers in rising order, and 3,3,3,0 as 3 if that is clear."""
    texts = {getattr(row.rules, key): value_text(getattr(row.rules, key)) for row in rows}
    if isinstance(getattr(rows[0].rules, key), tuple):
        shapes = {tuple(n / max(value) for n in value) for value in texts if any(value)}
        short = len(shapes) == 1 and set(*shapes) <= {0, 1}
        return {v: str(max(v)) if short else texts[v] for v in sorted(texts, key=sum)}
    return dict(sorted(texts.items())) if all(isinstance(v, int) for v in texts) else texts


def _draw_lines(axes: Axes, rows: Sequence[Summary], along: str, across: str) -> None:
    from matplotlib.ticker import PercentFormatter

    ticks, values = _labels(rows, along), _labels(rows, across)
    grid = {(getattr(row.rules, along), getattr(row.rules, across)): row for row in rows}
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
    axes.set_xticks(range(len(ticks)), list(ticks.values()))
    axes.set(xlabel=along, ylabel=_MEASURE, ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False)


def _draw_bars(axes: Axes, rows: Sequence[Summary], varied: list[str]) -> None:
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
        label = f"{row.rate:.2%}  ({row.low:.2%} to {row.high:.2%})"
        axes.text(row.high + 0.02 * widest, y, label, va="center", fontsize=9)
    names = [spelt[row.rules] + (f", {row.player}" if players[1:] else "") for row in rows]
    labels = [textwrap.fill(name, 32) for name in names]
    axes.set_yticks(range(len(rows)), labels, parse_math=False)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.set_xlim(0, 1.55 * widest)
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1.001, 1.2 * widest)])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel(_MEASURE)
