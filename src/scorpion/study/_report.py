"""What a study found, as values, as a table and as JSON."""

from __future__ import annotations

import itertools
import math
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, final

import attrs

from scorpion._base.statistics import mcnemar, paired_interval, wilson
from scorpion._base.wording import count, printable
from scorpion._values.rules import Rules
from scorpion.study._columns import option_cells
from scorpion.study._players import LOSS, UNKNOWN, WIN, Entry, is_solver, verdict_words
from scorpion.study._plot import Point, draw, plot_format
from scorpion.study._tally import Tally

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_EXAMPLES = 5
_SIGNIFICANT = 0.05
_MOST_RANGES_NAMED = 8
_OF_WINNABLE = (
    "winnable_deals",
    "rate_of_winnable",
    "low_of_winnable",
    "high_of_winnable",
    "unsolved",
)


@final
@attrs.frozen(kw_only=True)
class Comparison:
    """One rule set or player compared with the study's first, deal by deal.

    A bot's unfinished game counts as lost.
    """

    gained: int
    """Deals won here and lost by the first."""
    lost: int
    """Deals lost here and won by the first."""
    unknown: int
    """Deals left out, because the solver's verdict is unknown."""
    gained_examples: tuple[int, ...]
    """The numbers of a few deals gained."""
    lost_examples: tuple[int, ...]
    """The numbers of a few deals lost."""
    p_value: float
    """From McNemar's exact two-sided test, without the unknown deals. Below about 1e-308 it is 0.

    Draw no conclusion from it if :attr:`unknown_could_matter`.
    """
    # Left out of equality, so that a comparison made without them equals a study's.
    difference: float | None = attrs.field(default=None, eq=False)
    """Gained minus lost, as a share of all deals. Unknown deals could move it either way."""
    min_difference: float | None = attrs.field(default=None, eq=False)
    """The difference if every unknown turns out in favour of the first."""
    max_difference: float | None = attrs.field(default=None, eq=False)
    """The difference if every unknown turns out against the first."""
    low: float | None = attrs.field(default=None, eq=False)
    """The low end of the difference's 95% interval, counting each unknown for the first."""
    high: float | None = attrs.field(default=None, eq=False)
    """The high end of that interval, counting each unknown against the first."""
    unknown_could_matter: bool = attrs.field(default=False, eq=False)
    """Whether the unknown deals could change the conclusion, at a significance level of 0.05."""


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
    """The high end, counting the solver's unknowns as wins and unfinished games as losses."""
    versus_first: Comparison | None
    """The comparison with the same player under the first rule set. None for the first rule set."""
    player: str = ""
    """``"solver"``, or the bot's name. A house rule adds ``with`` and the rule's name."""
    versus_first_player: Comparison | None = None
    """The comparison with the first player under the same rules. None for the first player."""
    winnable_deals: int | None = None
    """How many deals the solver wins, if the bot played only those."""
    mean_score: float | None = attrs.field(default=None, eq=False)
    """The mean of a bot's final scores; None if it played no game, or a stored row has no score."""
    house_rule: str | None = None
    """The name of the house rule that the player obeyed, if any."""
    unsolved: int | None = attrs.field(default=None, eq=False)
    """With :attr:`winnable_deals`, how many of the unknown deals the solver left undecided."""

    @property
    def rate(self) -> float:
        """The share of deals known to be won. With unknown deals, the rate is at least this."""
        return self.wins / self.deals

    @property
    def rate_of_winnable(self) -> float | None:
        """The share of the :attr:`winnable_deals` that were won, or None if there are none.

        It leaves out the :attr:`unsolved` deals. With unfinished games, the rate is at least this.
        """
        return self.wins / self.winnable_deals if self.winnable_deals else None

    @property
    def low_of_winnable(self) -> float | None:
        """The low end of the 95% Wilson interval of :attr:`rate_of_winnable`."""
        return wilson(self.wins, self.winnable_deals)[0] if self.winnable_deals else None

    @property
    def high_of_winnable(self) -> float | None:
        """The high end of that interval."""
        return wilson(self.wins, self.winnable_deals)[1] if self.winnable_deals else None


@final
@attrs.frozen(kw_only=True)
class Report:
    """The result of :func:`run`. ``str`` returns it as a table."""

    player: str
    """``"solver"``, or the bot's name. For several players, their names separated by commas."""
    summaries: tuple[Summary, ...]
    """One for each player and rule set, in the order given, grouped by player."""
    deals_text: str = attrs.field(default="", eq=False)
    """The deals covered, such as ``"1-100, 109"``; for over 8 ranges, their count and bounds."""
    releases: tuple[str, ...] = attrs.field(default=(), eq=False)
    """The versions of the library under which the bots played. A resumed study may have several."""

    def to_list(self) -> list[dict[str, Any]]:
        """Return the plain data that ``scorpion study --json`` prints."""
        listed = []
        for s in self.summaries:
            player = s.player or self.player
            data = {
                "rules": str(s.rules),
                "player": player,
                "deals": s.deals,
                "deals_text": self.deals_text,
                **dict(zip(verdict_words(player, s.house_rule), _counts(s), strict=True)),
                "rate": s.rate,
                "rate_is_lower_bound": s.unknown > 0,
                "sees_hidden_cards": is_solver(player, s.house_rule),
                "low": s.low,
                "high": s.high,
                "versus_first": s.versus_first and _as_data(s.versus_first),
            }
            if self._has_several_players():
                versus = s.versus_first_player
                data["versus_first_player"] = versus and _as_data(versus)
            if s.winnable_deals is not None:
                data |= {name: getattr(s, name) for name in _OF_WINNABLE}
            if s.house_rule is not None:
                data["house_rule"] = s.house_rule
            if not is_solver(player, s.house_rule):
                data["mean_score"] = s.mean_score
            listed.append(data)
        return listed

    def rows(self) -> list[dict[str, Any]]:
        """Return a flat row for each summary, with a column for each option, for a DataFrame.

        >>> from scorpion import study
        >>> (row,) = study.run("wasp", range(1, 4), jobs=1).rows()
        >>> row["player"], row["empty"], row["deals"]
        ('solver', 'any', 3)
        """
        figures = ("deals", "wins", "losses", "unknown", "rate", "low", "high")
        paired = [name for name in attrs.fields_dict(Comparison) if "examples" not in name]
        return [
            {
                "player": s.player or self.player,
                "rules": str(s.rules),
                "house_rule": s.house_rule,
                **option_cells(s.rules),
                **{name: getattr(s, name) for name in (*figures, *_OF_WINNABLE, "mean_score")},
                "rate_is_lower_bound": s.unknown > 0,
                "sees_hidden_cards": is_solver(s.player or self.player, s.house_rule),
                **{
                    f"{versus}_{name}": getattr(getattr(s, versus), name, None)
                    for versus in ("versus_first", "versus_first_player")
                    for name in paired
                },
            }
            for s in self.summaries
        ]

    def plot(self, path: str | os.PathLike[str] | None = None) -> Figure:
        """Draw the rates with their intervals: as lines where two options vary, or else as bars.

        :param path: A file to write as well, such as ``rates.svg``. Its extension sets the format.
        :raises ~scorpion.ScorpionError: If the format is unknown.
        :raises ImportError: Without the extra ``plot``.
        :raises OSError: If the file cannot be written.
        """
        first, several = self.summaries[0], self._has_several_players()
        what = "Won" if several else f"Won by {first.player}"
        if all(is_solver(s.player, s.house_rule) for s in self.summaries):
            under = f" under {first.house_rule}" if first.house_rule and not several else ""
            what = f"Winnable{under} with every card known"
        points = [
            Point(s.rules, s.player, s.rate, s.low, s.high, s.unknown > 0) for s in self.summaries
        ]
        return draw(points, f"{what}, {count(first.deals, 'deal')} each", self._notes(), path)

    # For the command, which refuses a bad plot before it starts a long study.
    _plot_format = staticmethod(plot_format)

    def _notes(self) -> list[str]:
        """Return what a reader must know about the figures, in a table or a plot."""
        by_solver = [s for s in self.summaries if is_solver(s.player or self.player, s.house_rule)]
        by_bots = [s for s in self.summaries if s not in by_solver]
        notes = [f"Deals: {self.deals_text}"] if self.deals_text else []
        if by_solver or any(s.winnable_deals is not None for s in by_bots):
            notes.append("The solver sees the hidden cards, which a player cannot.")
        if len(self.releases) > 1:
            versions = " and ".join(map(printable, self.releases))
            notes.append(f"The games were played under versions {versions}, whose bots may differ.")
        if any(s.unknown for s in by_solver):
            notes.append('"At least": unknown deals may be winnable too. They widen the interval.')
        if any(s.unsolved for s in by_bots):
            notes.append(
                '"At least": no bot played the deals that the solver left unknown. They are listed '
                "as unfinished, not as winnable, and widen the interval."
            )
        if any(map(_reached_move_limit, by_bots)):
            notes.append(
                '"At least": games that reached the move limit might still be won. '
                "Intervals and comparisons count them as lost."
            )
        return notes

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Let Jupyter show the table."""
        printer.text(str(self))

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
        return "\n\n".join("\n".join(lines) for lines in [*tables, self._notes()] if lines)


def _rates_table(player: str, summaries: list[Summary]) -> list[str]:
    house_rule = summaries[0].house_rule
    by_bot = not is_solver(player, house_rule)
    rows = [["rules", "deals", *verdict_words(player, house_rule), "rate", "95% interval"]]
    if summaries[0].winnable_deals is not None:
        rows[0] += ["winnable", "rate of those", "95% interval"]
    if by_bot:
        rows[0] += ["mean score"]
    for s in summaries:
        counts = (f"{number:,}" for number in (s.deals, *_counts(s)))
        rows.append([str(s.rules), *counts, _rate(s.rate, s.unknown > 0)])
        rows[-1] += [_interval(s.low, s.high)]
        if s.winnable_deals is not None:
            rate = _rate(s.rate_of_winnable, _reached_move_limit(s))
            rows[-1] += [f"{s.winnable_deals:,}", rate]
            rows[-1] += [_interval(s.low_of_winnable, s.high_of_winnable)]
        if by_bot:
            rows[-1] += ["-" if s.mean_score is None else f"{s.mean_score:.1f}"]
    return _aligned(rows) + [
        f"{s.rules}: no mean score, as the results file has a row with no number under 'score'."
        for s in summaries
        if by_bot and s.mean_score is None and s.winnable_deals != 0
    ]


def _reached_move_limit(by_bot: Summary) -> bool:
    return by_bot.unknown > (by_bot.unsolved or 0)


def _rate(rate: float | None, is_lower_bound: bool) -> str:
    return "-" if rate is None else f"{'at least ' if is_lower_bound else ''}{rate:.2%}"


def _interval(low: float | None, high: float | None) -> str:
    return "-" if low is None else f"{low:.2%} to {high:.2%}"


def _comparisons_table(comparisons: list[tuple[Rules, Comparison]]) -> list[str]:
    rows = [
        [
            "rules",
            "gained",
            "lost",
            "unknown",
            "difference",
            "95% interval",
            "p",
            "gained on",
            "lost on",
        ]
    ]
    for rules, c in comparisons:
        counts = (f"{number:,}" for number in (c.gained, c.lost, c.unknown))
        examples = (c.gained_examples, c.lost_examples)
        shown = (" ".join(map(str, numbers[:3])) or "-" for numbers in examples)
        figures = _difference(c), _interval(c.low, c.high), _p_value(c)
        rows.append([str(rules), *counts, *figures, *shown])
    return _aligned(rows) + [
        f"{rules}: the unknown deals could change the conclusion at p < {_SIGNIFICANT}."
        if c.unknown_could_matter
        else f"{rules}: p leaves out the unknown deals, "
        f"which could not change the conclusion at p < {_SIGNIFICANT}."
        for rules, c in comparisons
        if c.unknown
    ]


def _difference(c: Comparison) -> str:
    if c.min_difference != c.max_difference:
        return f"{c.min_difference:+.2%} to {c.max_difference:+.2%}"
    return "-" if c.difference is None else f"{c.difference:+.2%}"


def _p_value(c: Comparison) -> str:
    if c.unknown_could_matter:
        return "unknown"
    return f"{c.p_value:.2g}" if c.p_value > 1e-300 else "<1e-300"


def summarise(
    entries: Sequence[Entry],
    deals: Sequence[int],
    tallies: Mapping[Entry, Tally],
    *,
    winnable: bool,
) -> Report:
    verdicts = {entry: tally.verdicts for entry, tally in tallies.items()}

    def settled(entry: Entry) -> bytearray:
        """Count an unfinished game as lost, so that only the solver's unknowns are left."""
        if entry == entry.solver:
            return verdicts[entry]
        found = verdicts[entry].replace(bytes([UNKNOWN]), bytes([LOSS]))
        for index, verdict in enumerate(verdicts[entry.solver] if winnable else ()):
            if verdict == UNKNOWN:
                found[index] = UNKNOWN
        return found

    def versus(base: Entry, entry: Entry) -> Comparison | None:
        return None if base == entry else _compare(deals, settled(base), settled(entry))

    summaries = []
    for entry in entries:
        (player, rules, house_rule), found = entry, verdicts[entry]
        wins, unknown = found.count(WIN), found.count(UNKNOWN)
        chosen = winnable and entry != entry.solver
        played = verdicts[entry.solver].count(WIN) if chosen else len(deals)
        score = math.nan if entry == entry.solver else tallies[entry].total_score()
        summary = Summary(
            player=player,
            house_rule=house_rule,
            rules=rules,
            deals=len(deals),
            wins=wins,
            losses=found.count(LOSS),
            unknown=unknown,
            low=wilson(wins, len(deals))[0],
            high=wilson(wins + settled(entry).count(UNKNOWN), len(deals))[1],
            versus_first=versus(entry._replace(rules=entries[0].rules), entry),
            versus_first_player=versus(entries[0]._replace(rules=rules), entry),
            winnable_deals=played if chosen else None,
            unsolved=verdicts[entry.solver].count(UNKNOWN) if chosen else None,
            mean_score=score / played if played and not math.isnan(score) else None,
        )
        summaries.append(summary)
    players = ", ".join(dict.fromkeys(entry.player for entry in entries))
    releases = {one for e in entries if e != e.solver for one in tallies[e].releases}
    return Report(
        player=players,
        summaries=tuple(summaries),
        deals_text=_deals_text(deals),
        releases=tuple(sorted(releases)),
    )


def _deals_text(deals: Sequence[int]) -> str:
    ranges: list[str] = []
    # Along a run of consecutive deals, a deal's number minus its index stays the same.
    for _, run in itertools.groupby(enumerate(deals), lambda pair: pair[1] - pair[0]):
        if len(ranges) == _MOST_RANGES_NAMED:
            return f"{count(len(deals), 'deal')} between {min(deals)} and {max(deals)}"
        (_, first), more = next(run), sum(1 for _ in run)  # noqa: B031
        ranges.append(f"{first}-{first + more}" if more else str(first))
    return ", ".join(ranges)


def _compare(deals: Sequence[int], first: bytearray, other: bytearray) -> Comparison:
    changes, unknown, may_gain, may_lose = {WIN: 0, LOSS: 0}, 0, 0, 0
    examples: dict[int, list[int]] = {WIN: [], LOSS: []}
    for number, before, after in zip(deals, first, other, strict=True):
        if UNKNOWN in (before, after):
            unknown += 1
            may_gain += before != WIN and after != LOSS
            may_lose += before != LOSS and after != WIN
        elif before != after:
            changes[after] += 1
            if changes[after] <= _EXAMPLES:
                examples[after].append(number)
    gained, lost = changes[WIN], changes[LOSS]
    worst, best = (gained, lost + may_lose), (gained + may_gain, lost)
    return Comparison(
        gained=gained,
        lost=lost,
        unknown=unknown,
        gained_examples=tuple(examples[WIN]),
        lost_examples=tuple(examples[LOSS]),
        p_value=mcnemar(gained, lost),
        difference=(gained - lost) / len(deals),
        min_difference=(gained - lost - may_lose) / len(deals),
        max_difference=(gained - lost + may_gain) / len(deals),
        low=paired_interval(*worst, len(deals))[0],
        high=paired_interval(*best, len(deals))[1],
        unknown_could_matter=_is_better(*worst) != _is_better(*best),
    )


def _is_better(gained: int, lost: int) -> bool | None:
    return gained > lost if mcnemar(gained, lost) < _SIGNIFICANT else None


def _counts(summary: Summary) -> tuple[int, int, int]:
    return summary.wins, summary.losses, summary.unknown


def _as_data(comparison: Comparison) -> dict[str, Any]:
    fields = attrs.asdict(comparison, recurse=False).items()
    return {name: list(value) if isinstance(value, tuple) else value for name, value in fields}


def _aligned(rows: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]
