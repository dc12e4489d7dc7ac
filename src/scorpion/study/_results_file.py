"""The CSV file of a study: a row for each rule set and deal, safe against any stop."""

from __future__ import annotations

import codecs
import csv
import functools
import io
import os
import stat
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorpion._base.errors import NotationError, ScorpionError
from scorpion._base.files import replacing
from scorpion._base.wording import quote, unknown_name
from scorpion._values.deal_numbers import read_deal_number
from scorpion._values.presets import PRESETS
from scorpion._values.rules import Rules
from scorpion.study._players import Outcome, Player, verdict_words

# The player is last: as its name is known, a last line that ends in it is whole.
_COLUMNS = ("rules", "deal", "verdict", "used", "budget", "seed", "player")
_LONGEST_LINE = 1 << 16
_REWRITE_AFTER_ROWS, _REWRITE_AFTER_SECONDS = 20_000, 20
_read_rules = functools.lru_cache(maxsize=1024)(Rules.parse)


class Row(NamedTuple):
    rules: Rules
    deal: int
    verdict: int
    used: int
    budget: int
    line: int


class ResultsFile:
    """Read ``rows`` to the end first: nothing is written until the whole file has passed."""

    def __init__(self, path: str, player: Player) -> None:
        self._path = path
        self._player = player
        self._words = verdict_words(player.name)
        self._seed = "" if player.seed is None else str(player.seed)
        self._whole_bytes = 0
        self._missing = _encoded([_COLUMNS])
        self._replacements: dict[int, bytes] = {}
        self._rewritten_at = time.monotonic()

    def rows(self) -> Iterator[Row]:
        if not os.path.exists(self._path):
            return
        if not stat.S_ISREG(os.stat(self._path).st_mode):
            raise ScorpionError(f"{self._path} is not a regular file")
        with open(self._path, "rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
                torn = not line.endswith(b"\n") and len(line) < _LONGEST_LINE
                if torn and number == 1 and self._missing.startswith(line):
                    return
                try:
                    row = self._read_line(line, number)
                except ScorpionError as error:
                    if torn and number > 1 and self._could_start_a_row(line):
                        return
                    problem = error.problem if isinstance(error, NotationError) else error
                    raise self.refusal(number, str(problem)) from None
                self._whole_bytes += len(line)
                self._missing = b"\n" if torn else b""
                if row:
                    yield row

    def _could_start_a_row(self, line: bytes) -> bool:
        # A power cut can leave zeros where the file's end was never written.
        text = line.rstrip(b"\0").decode(errors="ignore")
        rules, *cells = next(csv.reader([text.replace("\r", " ")]), None) or [""]
        if not any(name.startswith(rules) or rules.startswith(f"{name} ") for name in PRESETS):
            return False
        ours = zip(cells[4:], (self._seed, self._player.name), strict=False)
        return len(cells) < len(_COLUMNS) and all(whole.startswith(cell) for cell, whole in ours)

    def refusal(self, line: int, problem: str) -> ScorpionError:
        return ScorpionError(f"{self._path}, line {line}: {problem}; the file is left as it is")

    def _read_line(self, line: bytes, number: int) -> Row | None:
        try:
            # A spreadsheet may have saved the file since, with a mark, quotes or empty rows.
            cells = next(csv.reader([line.removeprefix(codecs.BOM_UTF8).decode()], strict=True))
        except (UnicodeError, csv.Error):
            cells = ["?"]
        if number == 1 and tuple(cells) != _COLUMNS:
            raise ScorpionError(f"this is no study file, which starts with {','.join(_COLUMNS)}")
        if number == 1 or not any(cells):
            return None
        if len(cells) != len(_COLUMNS):
            raise ScorpionError(f"this is not a row of {len(_COLUMNS)} cells in UTF-8")
        rules, deal, verdict, used, budget, seed, player = cells
        if player != self._player.name:
            raise ScorpionError(f"it was played by {quote(player)}, not '{self._player.name}'")
        if seed != self._seed:
            raise ScorpionError(f"it was played with the seed {quote(seed)}, not '{self._seed}'")
        if verdict not in self._words:
            raise ScorpionError(unknown_name("verdict", verdict, self._words))
        for amount in (used, budget):
            if not (amount.isdecimal() and len(amount) < 30):
                raise ScorpionError(f"{quote(amount)} is not a count of positions or moves")
        known = self._words.index(verdict)
        return Row(
            _read_rules(rules), read_deal_number(deal), known, int(used), int(budget), number
        )

    def prepare(self) -> None:
        """Cut off a torn last line, and add a header or line end that is missing."""
        if os.path.exists(self._path) and os.path.getsize(self._path) > self._whole_bytes:
            os.truncate(self._path, self._whole_bytes)
        self._append(self._missing)

    def add(self, rules: Rules, outcomes: Iterable[Outcome]) -> None:
        self._append(self._lines(rules, outcomes))

    def replace(self, line: int, rules: Rules, outcome: Outcome) -> None:
        """Until the next rewrite the old row stays, so a stop only costs the work."""
        self._replacements[line] = self._lines(rules, [outcome])
        waited = time.monotonic() - self._rewritten_at
        if len(self._replacements) >= _REWRITE_AFTER_ROWS or waited > _REWRITE_AFTER_SECONDS:
            self.rewrite()

    def rewrite(self) -> None:
        replacements, self._replacements = self._replacements, {}
        if replacements:
            with replacing(self._path) as new, open(self._path, "rb") as old:
                new.writelines(replacements.get(n, line) for n, line in enumerate(old, 1))
        self._rewritten_at = time.monotonic()

    def _lines(self, rules: Rules, outcomes: Iterable[Outcome]) -> bytes:
        text, same = str(rules), (self._player.budget, self._seed, self._player.name)
        return _encoded((text, o.deal, self._words[o.verdict], o.used, *same) for o in outcomes)

    def _append(self, data: bytes) -> None:
        if data:
            try:
                with open(self._path, "ab") as file:
                    file.write(data)
            except OSError as error:
                raise OSError(error.errno, error.strerror, self._path) from None


def _encoded(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()
