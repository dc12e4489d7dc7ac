"""A study's rates and intervals as a picture."""

from __future__ import annotations

import os
import textwrap
from typing import TYPE_CHECKING

from scorpion._base.files import replacing
from scorpion._base.plots import check_can_draw
from scorpion._base.wording import count
from scorpion.study._players import SOLVER

if TYPE_CHECKING:
    from scorpion.study._report import Report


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
