"""What a study found, as values, as a table and as JSON."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, final

import attrs

from scorpion._base.statistics import mcnemar, wilson
from scorpion._values.rules import Rules
from scorpion.study._players import LOSS, UNKNOWN, WIN, verdict_words
from scorpion.study._plot import draw

_EXAMPLES = 5


@final
@attrs.frozen(kw_only=True)
class Comparison:
    """One rule set against the study's first, deal by deal."""

    gained: int
    """Deals won under these rules and lost under the first."""
    lost: int
    """Deals lost under these rules and won under the first."""
    unknown: int
    """Deals left out, because either verdict is unknown."""
    gained_examples: tuple[int, ...]
    """The numbers of a few deals gained."""
    lost_examples: tuple[int, ...]
    """The numbers of a few deals lost."""
    p_value: float
    """From McNemar's exact two-sided test. Below about 1e-308 it is 0."""


@final
@attrs.frozen(kw_only=True)
class Summary:
    """How one rule set fared."""

    rules: Rules
    """The rule set."""
    deals: int
    """How many deals were played."""
    wins: int
    """Deals that the solver can win, or that the bot won."""
    losses: int
    """Deals proved unwinnable, or that the bot lost or resigned."""
    unknown: int
    """Deals on which the solver's budget ran out, or the bot reached the move limit."""
    low: float
    """The low end of the 95% Wilson interval, with each unknown taken as a loss."""
    high: float
    """The high end, with each unknown taken as a win."""
    versus_first: Comparison | None
    """None for the first rule set."""

    @property
    def rate(self) -> float:
        """The share of deals known to be won."""
        return self.wins / self.deals


@final
@attrs.frozen(kw_only=True)
class Report:
    """The result of :func:`run`. ``str`` gives it as a table."""

    player: str
    """``"solver"``, or the bot's name."""
    summaries: tuple[Summary, ...]
    """One for each rule set, in the order given."""

    def to_list(self) -> list[dict[str, Any]]:
        """Give the plain data that ``scorpion study --json`` prints."""
        return [
            {
                "rules": str(summary.rules),
                "player": self.player,
                "deals": summary.deals,
                **dict(zip(verdict_words(self.player), _counts(summary), strict=True)),
                "rate": summary.rate,
                "low": summary.low,
                "high": summary.high,
                "versus_first": summary.versus_first and _as_data(summary.versus_first),
            }
            for summary in self.summaries
        ]

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Draw the rates with their intervals, in the format that the path ends in.

        :param path: The file to write, such as ``rates.svg``.
        :raises ~scorpion.ScorpionError: If the format is unknown.
        :raises ImportError: Without the extra ``plot``.
        :raises OSError: If the file cannot be written.
        """
        draw(self, path)

    def __str__(self) -> str:
        rows = [["rules", "deals", *verdict_words(self.player), "rate", "95% interval"]]
        for s in self.summaries:
            counts = (f"{number:,}" for number in (s.deals, *_counts(s)))
            rows.append([str(s.rules), *counts, f"{s.rate:.2%}", f"{s.low:.2%} to {s.high:.2%}"])
        lines = [f"Played by: {self.player}", *_aligned(rows)]
        rows = [["rules", "gained", "lost", "unknown", "p", "gained on", "lost on"]]
        for s in self.summaries:
            if c := s.versus_first:
                counts = (f"{number:,}" for number in (c.gained, c.lost, c.unknown))
                p_value = f"{c.p_value:.2g}" if c.p_value > 1e-300 else "<1e-300"
                examples = (c.gained_examples, c.lost_examples)
                shown = (" ".join(map(str, numbers[:3])) or "-" for numbers in examples)
                rows.append([str(s.rules), *counts, p_value, *shown])
        if len(rows) > 1:
            lines += ["", f"Against {self.summaries[0].rules}, on the same deals:", *_aligned(rows)]
        return "\n".join(lines)


def summarise(player: str, deals: Sequence[int], verdicts: Mapping[Rules, bytearray]) -> Report:
    first = next(iter(verdicts.values()))
    summaries = []
    for rules, found in verdicts.items():
        wins, unknown = found.count(WIN), found.count(UNKNOWN)
        summary = Summary(
            rules=rules,
            deals=len(deals),
            wins=wins,
            losses=found.count(LOSS),
            unknown=unknown,
            low=wilson(wins, len(deals))[0],
            high=wilson(wins + unknown, len(deals))[1],
            versus_first=None if found is first else _compare(deals, first, found),
        )
        summaries.append(summary)
    return Report(player=player, summaries=tuple(summaries))


def _compare(deals: Sequence[int], first: bytearray, other: bytearray) -> Comparison:
    changes, unknown = {WIN: 0, LOSS: 0}, 0
    examples: dict[int, list[int]] = {WIN: [], LOSS: []}
    for number, before, after in zip(deals, first, other, strict=True):
        if UNKNOWN in (before, after):
            unknown += 1
        elif before != after:
            changes[after] += 1
            if changes[after] <= _EXAMPLES:
                examples[after].append(number)
    return Comparison(
        gained=changes[WIN],
        lost=changes[LOSS],
        unknown=unknown,
        gained_examples=tuple(examples[WIN]),
        lost_examples=tuple(examples[LOSS]),
        p_value=mcnemar(changes[WIN], changes[LOSS]),
    )


def _counts(summary: Summary) -> tuple[int, int, int]:
    return summary.wins, summary.losses, summary.unknown


def _as_data(comparison: Comparison) -> dict[str, Any]:
    fields = attrs.asdict(comparison, recurse=False).items()
    return {name: list(value) if isinstance(value, tuple) else value for name, value in fields}


def _aligned(rows: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]
