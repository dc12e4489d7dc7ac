"""The CSV file of a study: a row for each rule set and deal, safe against any stop."""

from __future__ import annotations

import functools
import os
import re
import stat
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

from scorpion._base.errors import NotationError, ScorpionError
from scorpion._base.files import replacing
from scorpion._base.wording import quote, unknown_name
from scorpion._values.deal_numbers import check_deal_number
from scorpion._values.presets import PRESETS
from scorpion._values.rules import Rules
from scorpion.study._players import Outcome, Player, verdict_words
from scorpion.study._table import Layout, Record, encoded, layout_of, open_table, read_header

_NEEDED = ("rules", "deal", "verdict", "used", "budget", "seed", "player")
# The columns of a new file, each filled by `_values`. An older file keeps those that it has.
_NEW_FILE = Layout(_NEEDED)
_NEW_HEADER = _NEW_FILE.text([_NEW_FILE.names])
_NUMBERS = ("deal", "used", "budget")
_EXACT_IN_A_FLOAT = 10**15
_REWRITE_AFTER_ROWS, _REWRITE_AFTER_SECONDS = 100_000, 20
_read_rules = functools.lru_cache(maxsize=1024)(Rules.parse)


class Row(NamedTuple):
    rules: Rules
    deal: int
    verdict: int
    used: int
    budget: int
    line: int


class ResultsFile:
    """Read ``rows`` to the end first: nothing is written until the whole file has passed.

    Another program may save the file at any time, so each write reads its header afresh.
    """

    def __init__(self, path: str, player: Player) -> None:
        self._path = path
        self._player = player
        self._words = verdict_words(player.name)
        self._torn_bytes = 0
        self._replacements: dict[tuple[Rules, int], Outcome] = {}
        self._rewritten_at = time.monotonic()

    def rows(self) -> Iterator[Row]:
        if not os.path.exists(self._path):
            return
        if not stat.S_ISREG(os.stat(self._path).st_mode):
            raise ScorpionError(f"{self._path} is not a regular file")
        with open_table(self._path) as file:
            header = read_header(file)
            if _NEW_HEADER.startswith(header) and header != _NEW_HEADER:
                self._torn_bytes = len(header)
                return
            yield from (row for _, row in self._read(file, self._layout(header)) if row)

    def refusal(self, line: int, problem: str) -> ScorpionError:
        return ScorpionError(f"{self._path}, line {line}: {problem}; the file is left as it is")

    def _layout(self, header: str) -> Layout:
        try:
            return layout_of(header, _NEEDED) if header else _NEW_FILE
        except ScorpionError as error:
            raise self.refusal(1, str(error)) from None

    def _read(self, file: TextIO, layout: Layout) -> Iterator[tuple[Record, Row | None]]:
        """Give every record but a torn last one."""
        for record in layout.records(file):
            if not record.ended and self._is_torn(record, layout):
                self._torn_bytes = len(encoded(record.text))
                return
            try:
                yield record, self._row(record, layout)
            except ScorpionError as error:
                problem = error.problem if isinstance(error, NotationError) else error
                raise self.refusal(record.line, str(problem)) from None

    def _is_torn(self, record: Record, layout: Layout) -> bool:
        """Whether a last line with no end may be just the start of one that a study wrote."""
        # A power cut can leave zeros where the file's end was never written.
        text = record.text.rstrip("\0")
        if re.search("[\r\n]", text) or (record.cells is None and len(record.text) > 1 << 16):
            return False
        cells = layout.split(re.sub("[\udc80-\udcff]+$", "", text))
        if len(cells) > len(layout.names) or not all(map(self._could_start, layout.names, cells)):
            return False
        try:
            row = self._row(record, layout)
        except ScorpionError:
            return True
        # These still read well with their end cut off.
        return row is None or layout.names[len(cells) - 1] in ("rules", *_NUMBERS)

    def _could_start(self, column: str, cell: str) -> bool:
        if column == "rules":
            return any(name.startswith(cell) or cell.startswith(f"{name} ") for name in PRESETS)
        if column in _NUMBERS:
            return not cell or cell.isdecimal()
        if column == "verdict":
            return any(word.startswith(cell) for word in self._words)
        return str(self._study_values().get(column, "")).startswith(cell)

    def _row(self, record: Record, layout: Layout) -> Row | None:
        if record.cells is None:
            raise ScorpionError("this is not a row: it has a stray quotation mark, or is too long")
        cells = [cell.strip() for cell in record.cells]
        if not any(cells):
            return None
        named = dict(zip(layout.names, cells, strict=False))
        if any(cells[len(layout.names) :]) or not all(name in named for name in _NEEDED):
            raise ScorpionError(f"this is not a row of {len(layout.names)} cells, as the header is")
        player, seed, verdict = named["player"], named["seed"], named["verdict"]
        if not player:
            raise ScorpionError("this row names no player; keep totals and notes out of the rows")
        if player != self._player.name.strip():
            raise ScorpionError(f"it was played by {quote(player)}, not '{self._player.name}'")
        # R writes NA for an empty cell.
        if (None if seed in ("", "NA") else _number("seed", seed)) != self._player.seed:
            ours = self._study_values()["seed"]
            raise ScorpionError(f"it was played with the seed {quote(seed)}, not '{ours}'")
        if verdict not in self._words:
            raise ScorpionError(unknown_name("verdict", verdict, self._words))
        deal, used, budget = (_number(name, named[name]) for name in _NUMBERS)
        rules, known = _read_rules(named["rules"]), self._words.index(verdict)
        return Row(rules, check_deal_number(deal), known, used, budget, record.line)

    def prepare(self) -> None:
        """Cut off a torn last line, and add a header or line end that is missing."""
        if self._torn_bytes:
            os.truncate(self._path, os.path.getsize(self._path) - self._torn_bytes)
        self._append([])

    def add(self, rules: Rules, outcomes: Iterable[Outcome]) -> None:
        if rows := self._values(rules, outcomes):
            self._append(rows)

    def replace(self, rules: Rules, outcome: Outcome) -> None:
        """Until the next rewrite the old row stays, so a stop only costs the work."""
        self._replacements[rules, outcome.deal] = outcome
        waited = time.monotonic() - self._rewritten_at
        if len(self._replacements) >= _REWRITE_AFTER_ROWS or waited > _REWRITE_AFTER_SECONDS:
            self.rewrite()

    def rewrite(self) -> None:
        waiting, self._replacements = self._replacements, {}
        if waiting and os.path.exists(self._path):
            with replacing(self._path) as new, open_table(self._path) as old:
                header = read_header(old)
                layout = self._layout(header)
                new.write(encoded(header))
                for record, row in self._read(old, layout):
                    text = record.text
                    if row and (outcome := waiting.pop((row.rules, row.deal), None)):
                        (values,) = self._values(row.rules, [outcome])
                        text = layout.text([layout.row(values, record.cells or ())])
                    new.write(encoded(text))
        for (rules, _), outcome in waiting.items():  # Their rows were deleted meanwhile.
            self.add(rules, [outcome])
        self._rewritten_at = time.monotonic()

    def _study_values(self) -> dict[str, object]:
        name, _, seed, budget = self._player
        return {"budget": budget, "seed": "" if seed is None else seed, "player": name}

    def _values(self, rules: Rules, outcomes: Iterable[Outcome]) -> list[dict[str, object]]:
        same = {"rules": str(rules), **self._study_values()}
        return [
            {"deal": o.deal, "verdict": self._words[o.verdict], "used": o.used, **same}
            for o in outcomes
        ]

    def _append(self, rows: list[dict[str, object]]) -> None:
        try:
            layout, missing = self._layout_and_missing_text()
            if text := missing + layout.text(map(layout.row, rows)):
                with open(self._path, "ab") as file:
                    file.write(encoded(text))
        except OSError as error:
            raise OSError(error.errno, error.strerror, self._path) from None

    def _layout_and_missing_text(self) -> tuple[Layout, str]:
        if not os.path.exists(self._path) or not os.path.getsize(self._path):
            return _NEW_FILE, _NEW_HEADER
        with open_table(self._path) as file:
            layout = self._layout(read_header(file))
            file.buffer.seek(-1, os.SEEK_END)
            return layout, "" if file.buffer.read(1) in b"\r\n" else layout.line_end


def _number(column: str, cell: str) -> int:
    # Not three zeros, as 1.000 may be a thousand.
    whole = re.fullmatch("([0-9]{1,4000})([.,]00?)?", cell)
    if whole and not (whole[2] and int(whole[1]) >= _EXACT_IN_A_FLOAT):
        return int(whole[1])
    if whole or re.fullmatch(r"[0-9.,]+[eE]\+?[0-9]+", cell):
        raise ScorpionError(
            f"{quote(cell)} in the column '{column}' may have been rounded by the program that "
            "saved it; restore its digits, and keep that column as text"
        )
    raise ScorpionError(f"{quote(cell)} in the column '{column}' is not a number in digits alone")
