"""A study's rates and intervals as a picture."""

from __future__ import annotations

import errno
import os
import textwrap
from typing import TYPE_CHECKING

from scorpion._errors import ScorpionError
from scorpion._extras import needs_extra
from scorpion._files import replacing
from scorpion._text import count, quote
from scorpion.study._players import SOLVER

if TYPE_CHECKING:
    from scorpion.study._report import Report

_FORMATS = ("png", "svg", "pdf")


def check_can_draw(path: str | os.PathLike[str]) -> str:
    """Give the path's format. It is worth knowing before a long study that the plot will fail."""
    with needs_extra("plot", "a plot"):
        import matplotlib  # noqa: F401
    name = os.fspath(path)
    kind = os.path.splitext(name)[1][1:].lower()
    if kind not in _FORMATS:
        raise ScorpionError(f"a plot's file must end in .png, .svg or .pdf, not {quote(name)}")
    if not os.path.isdir(os.path.dirname(name) or "."):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
    return kind


def draw(report: Report, path: str | os.PathLike[str]) -> None:
    kind = check_can_draw(path)
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    rows = report.summaries
    figure = Figure(figsize=(8, 1.4 + 0.42 * len(rows)), dpi=130, layout="constrained")
    axes = figure.subplots()
    widest = max(row.high for row in rows)
    for y, row in enumerate(rows):
        axes.barh(y, row.rate, height=0.62, color="#9db8dd")
        axes.plot([row.low, row.high], [y, y], "|-", color="#14305c", markersize=9)
        label = f"{row.rate:.2%}  ({row.low:.2%} to {row.high:.2%})"
        axes.text(row.high + 0.02 * widest, y, label, va="center", fontsize=9)
    axes.set_yticks(range(len(rows)), [textwrap.fill(str(row.rules), 32) for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.set_xlim(0, 1.55 * widest)
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1.001, 1.2 * widest)])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel("Share of deals, with its 95% interval (unknowns widen it)")
    axes.spines[["top", "right"]].set_visible(False)
    what = (
        "Winnable with every card known" if report.player == SOLVER else f"Won by {report.player}"
    )
    axes.set_title(f"{what}, {count(rows[0].deals, 'deal')} each", loc="left", parse_math=False)
    with replacing(path) as stream:
        figure.savefig(stream, format=kind)
