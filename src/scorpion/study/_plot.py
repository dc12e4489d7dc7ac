"""A study's rates and intervals as a picture."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from scorpion._base.files import replacing
from scorpion._base.plots import check_can_draw
from scorpion._base.wording import count
from scorpion._values.rules import OPTIONS
from scorpion._values.rules_text import option_text
from scorpion.study._players import SOLVER

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from scorpion.study._report import Report, Summary

_MEASURE = "Share of deals, with its 95% interval (unknowns widen it)"


def draw(report: Report, path: str | os.PathLike[str] | None) -> Figure:
    kind = check_can_draw(path)
    from matplotlib.figure import Figure

    rows, players = report.summaries, {row.player for row in report.summaries}
    options = _two_options(rows) if len(players) == 1 else None
    height = 4.8 if options else 1.4 + 0.42 * len(rows)
    figure = Figure(figsize=(8, height), dpi=130, layout="constrained")
    axes = figure.subplots()
    if options:
        _draw_lines(axes, rows, *options)
    else:
        _draw_bars(axes, rows, len(players) > 1)
    axes.spines[["top", "right"]].set_visible(False)
    what = "Won" if len(players) > 1 else f"Won by {rows[0].player}"
    what = "Winnable with every card known" if players == {SOLVER} else what
    axes.set_title(f"{what}, {count(rows[0].deals, 'deal')} each", loc="left", parse_math=False)
    if path is not None:
        with replacing(path) as stream:
            figure.savefig(stream, format=kind)
    return figure


def _two_options(rows: Sequence[Summary]) -> tuple[str, str] | None:
    """Find the two options of which the rows are every combination, that with more values first."""
    sizes = {key: len({getattr(row.rules, key) for row in rows}) for key in OPTIONS}
    varied = sorted((key for key in sizes if sizes[key] > 1), key=lambda key: -sizes[key])
    is_grid = len(varied) == 2 and sizes[varied[0]] * sizes[varied[1]] == len(rows)
    return (varied[0], varied[1]) if is_grid else None


def _draw_lines(axes: Axes, rows: Sequence[Summary], along: str, across: str) -> None:
    from matplotlib.ticker import PercentFormatter

    ticks = list(dict.fromkeys(option_text(row.rules, along) for row in rows))
    values = list(dict.fromkeys(option_text(row.rules, across) for row in rows))
    for number, value in enumerate(values):
        line = {
            ticks.index(option_text(row.rules, along)): row
            for row in rows
            if option_text(row.rules, across) == value
        }
        points = [line[x] for x in range(len(ticks))]
        errors = [[r.rate - r.low for r in points], [r.high - r.rate for r in points]]
        rates, label = [row.rate for row in points], f"{across}={value}"
        shift = 0.04 * (number - (len(values) - 1) / 2)  # Or equal lines would hide each other.
        axes.errorbar(
            [x + shift for x in range(len(ticks))],
            rates,
            errors,
            marker="o",
            capsize=4,
            label=label,
        )
    axes.set_xticks(range(len(ticks)), ticks)
    axes.set(xlabel=along, ylabel=_MEASURE, ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False)


def _draw_bars(axes: Axes, rows: Sequence[Summary], with_players: bool) -> None:
    from matplotlib.ticker import PercentFormatter

    widest = max(row.high for row in rows)
    for y, row in enumerate(rows):
        axes.barh(y, row.rate, height=0.62, color="#9db8dd")
        axes.plot([row.low, row.high], [y, y], "|-", color="#14305c", markersize=9)
        label = f"{row.rate:.2%}  ({row.low:.2%} to {row.high:.2%})"
        axes.text(row.high + 0.02 * widest, y, label, va="center", fontsize=9)
    names = [f"{row.rules}, {row.player}" if with_players else str(row.rules) for row in rows]
    labels = [textwrap.fill(name, 32) for name in names]
    axes.set_yticks(range(len(rows)), labels, parse_math=False)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.set_xlim(0, 1.55 * widest)
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1.001, 1.2 * widest)])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel(_MEASURE)
