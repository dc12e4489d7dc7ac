"""What a study found, as values, as a table and as JSON."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, final

import attrs

from scorpion._base.statistics import mcnemar, wilson
from scorpion._values.rules import Rules
from scorpion.study._columns import option_cells
from scorpion.study._players import LOSS, SOLVER, UNKNOWN, WIN, Entry, verdict_words
from scorpion.study._plot import draw

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_EXAMPLES = 5


@final
@attrs.frozen(kw_only=True)
class Comparison:
    """One rule set or player against the study's first, deal by deal."""

    gained: int
    """Deals won here and lost by the first."""
    lost: int
    """Deals lost here and won by the first."""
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
    """How one player fared under one rule set."""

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
    """Against the same player under the first rule set; None for that one."""
    player: str = ""
    """``"solver"``, or the bot's name."""
    versus_first_player: Comparison | None = None
    """Against the first player under the same rules; None for that one."""
    winnable_deals: int | None = None
    """How many deals the solver wins, if the bot played only those."""

    @property
    def rate(self) -> float:
        """The share of deals known to be won."""
        return self.wins / self.deals

    @property
    def rate_of_winnable(self) -> float | None:
        """The share of the :attr:`winnable_deals` that were won, or None if there are none."""
        return self.wins / self.winnable_deals if self.winnable_deals else None


@final
@attrs.frozen(kw_only=True)
class Report:
    """The result of :func:`run`. ``str`` gives it as a table."""

    player: str
    """``"solver"``, or the bot's name; of several players, the names with commas between."""
    summaries: tuple[Summary, ...]
    """One for each player and rule set, in the order given: the first player's come first."""

    def to_list(self) -> list[dict[str, Any]]:
        """Give the plain data that ``scorpion study --json`` prints."""
        listed = []
        for s in self.summaries:
            player = s.player or self.player
            data = {
                "rules": str(s.rules),
                "player": player,
                "deals": s.deals,
                **dict(zip(verdict_words(player), _counts(s), strict=True)),
                "rate": s.rate,
                "low": s.low,
                "high": s.high,
                "versus_first": s.versus_first and _as_data(s.versus_first),
            }
            if self._has_several_players():
                versus = s.versus_first_player
                data["versus_first_player"] = versus and _as_data(versus)
            if s.winnable_deals is not None:
                data |= {"winnable_deals": s.winnable_deals, "rate_of_winnable": s.rate_of_winnable}
            listed.append(data)
        return listed

    def rows(self) -> list[dict[str, Any]]:
        """Give a flat row for each summary, with a column for each option, for a DataFrame.

        >>> from scorpion import study
        >>> (row,) = study.run("wasp", range(1, 4), jobs=1).rows()
        >>> row["player"], row["empty"], row["deals"]
        ('solver', 'any', 3)
        """
        figures = ("deals", "wins", "losses", "unknown", "rate", "low", "high")
        of_winnable = ("winnable_deals", "rate_of_winnable")
        return [
            {
                "player": s.player or self.player,
                "rules": str(s.rules),
                **option_cells(s.rules),
                **{name: getattr(s, name) for name in (*figures, *of_winnable)},
                **{
                    f"{versus}_{name}": getattr(getattr(s, versus), name, None)
                    for versus in ("versus_first", "versus_first_player")
                    for name in ("gained", "lost", "unknown", "p_value")
                },
            }
            for s in self.summaries
        ]

    def plot(self, path: str | os.PathLike[str] | None = None) -> Figure:
        """Draw the rates with their intervals: as lines where two options vary, or else as bars.

        :param path: A file to write as well, such as ``rates.svg``, in the format that it ends in.
        :raises ~scorpion.ScorpionError: If the format is unknown.
        :raises ImportError: Without the extra ``plot``.
        :raises OSError: If the file cannot be written.
        """
        return draw(self, path)

    def _has_several_players(self) -> bool:
        return len({summary.player for summary in self.summaries}) > 1

    def __str__(self) -> str:
        by_player: dict[str, list[Summary]] = {}
        for summary in self.summaries:
            by_player.setdefault(summary.player or self.player, []).append(summary)
        tables = []
        for player, summaries in by_player.items():
            tables.append([f"Played by: {player}", *_rates_table(player, summaries)])
            if rules := [(s.rules, s.versus_first) for s in summaries if s.versus_first]:
                title = f"Against {summaries[0].rules}, on the same deals:"
                tables.append([title, *_comparisons_table(rules)])
            if players := [(s.rules, c) for s in summaries if (c := s.versus_first_player)]:
                title = f"{player} against {self.summaries[0].player}, on the same deals:"
                tables.append([title, *_comparisons_table(players)])
        return "\n\n".join("\n".join(lines) for lines in tables)


def _rates_table(player: str, summaries: list[Summary]) -> list[str]:
    rows = [["rules", "deals", *verdict_words(player), "rate", "95% interval"]]
    if summaries[0].winnable_deals is not None:
        rows[0] += ["winnable", "rate of those"]
    for s in summaries:
        counts = (f"{number:,}" for number in (s.deals, *_counts(s)))
        rows.append([str(s.rules), *counts, f"{s.rate:.2%}", f"{s.low:.2%} to {s.high:.2%}"])
        if s.winnable_deals is not None:
            rate = f"{s.rate_of_winnable:.2%}" if s.winnable_deals else "-"
            rows[-1] += [f"{s.winnable_deals:,}", rate]
    return _aligned(rows)


def _comparisons_table(comparisons: list[tuple[Rules, Comparison]]) -> list[str]:
    rows = [["rules", "gained", "lost", "unknown", "p", "gained on", "lost on"]]
    for rules, c in comparisons:
        counts = (f"{number:,}" for number in (c.gained, c.lost, c.unknown))
        p_value = f"{c.p_value:.2g}" if c.p_value > 1e-300 else "<1e-300"
        examples = (c.gained_examples, c.lost_examples)
        shown = (" ".join(map(str, numbers[:3])) or "-" for numbers in examples)
        rows.append([str(rules), *counts, p_value, *shown])
    return _aligned(rows)


def summarise(
    entries: Sequence[Entry],
    deals: Sequence[int],
    verdicts: Mapping[Entry, bytearray],
    *,
    winnable: bool,
) -> Report:
    def versus(base: Entry, entry: Entry) -> Comparison | None:
        return None if base == entry else _compare(deals, verdicts[base], verdicts[entry])

    summaries = []
    for entry in entries:
        (player, rules), found = entry, verdicts[entry]
        wins, unknown = found.count(WIN), found.count(UNKNOWN)
        chosen = winnable and player != SOLVER
        summary = Summary(
            player=player,
            rules=rules,
            deals=len(deals),
            wins=wins,
            losses=found.count(LOSS),
            unknown=unknown,
            low=wilson(wins, len(deals))[0],
            high=wilson(wins + unknown, len(deals))[1],
            versus_first=versus(Entry(player, entries[0].rules), entry),
            versus_first_player=versus(Entry(entries[0].player, rules), entry),
            winnable_deals=verdicts[Entry(SOLVER, rules)].count(WIN) if chosen else None,
        )
        summaries.append(summary)
    players = ", ".join(dict.fromkeys(entry.player for entry in entries))
    return Report(player=players, summaries=tuple(summaries))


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
