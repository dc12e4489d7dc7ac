"""The CSV file of a study: a row for each player, rule set and deal, safe to interrupt."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import stat
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TextIO

import scorpion
from scorpion._base.errors import NotationError, ScorpionError, warn_caller
from scorpion._base.files import replacing
from scorpion._base.wording import quote, unknown_name
from scorpion._values.deal_numbers import check_deal_number
from scorpion._values.presets import PRESETS
from scorpion._values.rules import Rules
from scorpion.study._columns import ADDED, NEEDED, RELEASE, meanings, names_to_add, option_cells
from scorpion.study._players import Entry, Outcome, Player, verdict_words
from scorpion.study._table import CsvFormat, CsvRecord, encoded, format_of, open_table, read_header

_NEW_FILE = CsvFormat((*NEEDED, *ADDED))
_NEW_HEADER = _NEW_FILE.text([_NEW_FILE.names])
_NUMBERS = ("deal", "used", "budget")
_EXACT_IN_A_FLOAT = 10**15
_REWRITE_AFTER_ROWS, _REWRITE_AFTER_SECONDS = 100_000, 20
_Rows = dict[tuple[Entry, int], dict[str, object]]
_read_rules = functools.lru_cache(maxsize=1024)(Rules.parse)


class Row(NamedTuple):
    entry: Entry
    deal: int
    verdict: int
    used: int
    budget: int
    moves: str
    version: str
    score: int | None
    line: int


class ResultsFile:
    """Read ``rows`` to the end first: nothing is written until the whole file is checked.

    Another program may save the file at any time, so each write reads its header afresh.
    """

    def __init__(self, path: str, players: Mapping[str, Player]) -> None:
        self._path = path
        self._players = {name.strip(): player for name, player in players.items()}
        self._versions: set[str] = set()
        self._pending = f"{path}.pending"
        self._torn_bytes = 0
        self._waiting: _Rows = {}
        self._rewritten_at = time.monotonic()

    def rows(self) -> Iterator[Row]:
        self._torn_bytes = 0
        if not os.path.exists(self._path):
            return
        if not stat.S_ISREG(os.stat(self._path).st_mode):
            raise ScorpionError(f"{self._path} is not a regular file")
        with open_table(self._path) as file:
            header = read_header(file)
            if _NEW_HEADER.startswith(header) and header != _NEW_HEADER:
                self._torn_bytes = len(header)
                return
            for _, row in self._read(file, self._format(header)):
                if row:
                    self._versions.add(row.version)
                    yield row

    def refusal(self, line: int, problem: str) -> ScorpionError:
        return ScorpionError(f"{self._path}, line {line}: {problem}; the file is left as it is")

    def _format(self, header: str) -> CsvFormat:
        """Return the format with each column named for what it holds, and the user's unnamed."""
        try:
            form = format_of(header, NEEDED) if header else _NEW_FILE
            names = meanings(form.names)
            for name in ADDED:
                if names.count(name) > 1:
                    raise ScorpionError(f"two columns are named '{name}'")
            return form._replace(names=names)
        except ScorpionError as error:
            raise self.refusal(1, str(error)) from None

    def _read(self, file: TextIO, form: CsvFormat) -> Iterator[tuple[CsvRecord, Row | None]]:
        """Yield every record, except a last one that was cut off."""
        for record in form.records(file):
            if not record.ended and self._is_torn(record, form):
                self._torn_bytes = len(encoded(record.text))
                return
            try:
                yield record, self._row(record, form)
            except ScorpionError as error:
                problem = error.problem if isinstance(error, NotationError) else error
                raise self.refusal(record.line, str(problem)) from None

    def _is_torn(self, record: CsvRecord, form: CsvFormat) -> bool:
        """Whether a last line with no end may be just the start of one that a study wrote."""
        # A power cut can leave zeros where the file's end was never written.
        text = record.text.rstrip("\0")
        if re.search("[\r\n]", text) or (record.cells is None and len(record.text) > 1 << 16):
            return False
        cells = form.split(re.sub("[\udc80-\udcff]+$", "", text))
        if len(cells) > len(form.names) or not all(map(self._could_start, form.names, cells)):
            return False
        try:
            row = self._row(record, form)
        except ScorpionError:
            return True
        if row is None or any(name in ADDED for name in form.names[len(cells) :]):
            return True
        # These columns still parse when their end is cut off.
        column, cell = form.names[len(cells) - 1], cells[-1]
        if column in ("player", RELEASE):
            wholes = self._players if column == "player" else [scorpion.__version__]
            return any(whole != cell and whole.startswith(cell) for whole in wholes)
        return column in ("rules", *_NUMBERS, *ADDED)

    def _could_start(self, column: str, cell: str) -> bool:
        if column == "rules":
            return any(name.startswith(cell) or cell.startswith(f"{name} ") for name in PRESETS)
        if column in _NUMBERS:
            return not cell or cell.isdecimal()
        if column == "verdict":
            words = (w for p in self._players.values() for w in verdict_words(p.name, p.house_rule))
            return any(word.startswith(cell) for word in words)
        return column in ADDED or any(
            str(_player_cells(player).get(column, "")).startswith(cell)
            for player in self._players.values()
        )

    def _row(self, record: CsvRecord, form: CsvFormat) -> Row | None:
        if record.cells is None:
            raise ScorpionError("this is not a row: it has a stray quotation mark, or is too long")
        cells = [cell.strip() for cell in record.cells]
        if not any(cells):
            return None
        named = dict(zip(form.names, cells, strict=False))
        if any(cells[len(form.names) :]) or not all(name in named for name in NEEDED):
            raise ScorpionError(f"this row does not have the header's {len(form.names)} cells")
        name, seed, verdict = named["player"], named["seed"], named["verdict"]
        if not name:
            raise ScorpionError("this row names no player; keep totals and notes out of the rows")
        if name not in self._players:
            playing = " or ".join(f"'{ours}'" for ours in self._players)
            raise ScorpionError(f"it was played by {quote(name)}, not {playing}")
        player = self._players[name]
        words = verdict_words(player.name, player.house_rule)
        # R writes NA for an empty cell.
        if (None if seed in ("", "NA") else _number("seed", seed)) != player.seed:
            ours = _player_cells(player)["seed"]
            raise ScorpionError(f"it was played with the seed {quote(seed)}, not '{ours}'")
        if verdict not in words:
            raise ScorpionError(unknown_name("verdict", verdict, words))
        deal, used, budget = (_number(column, named[column]) for column in _NUMBERS)
        entry, known = player.entry(_read_rules(named["rules"])), words.index(verdict)
        moves, version = (re.sub("^NA$", "", named.get(key, "")) for key in ("moves", RELEASE))
        scored = re.fullmatch("(-?[0-9]{1,7})([.,]00?)?", named.get("score", ""))
        score, deal = int(scored[1]) if scored else None, check_deal_number(deal)
        return Row(entry, deal, known, used, budget, moves, version, score, record.line)

    def take_in_pending(self) -> None:
        """Move into the file the results that an earlier run could not write there."""
        for row in ResultsFile(self._pending, self._players).rows():
            outcome = Outcome(row.deal, row.verdict, row.used, row.version, row.score, row.moves)
            for key, values in self._values(row.entry, [outcome]).items():
                self._waiting[key] = values | {"budget": row.budget}
        self.rewrite()

    def prepare(self) -> None:
        """Cut off a torn last line, and add a header or line end that is missing."""
        if self._torn_bytes:
            os.truncate(self._path, os.path.getsize(self._path) - self._torn_bytes)
        self._append([])

    def save(self, entry: Entry, new: list[Outcome], retried: list[Outcome]) -> None:
        """Save outcomes. A retried deal keeps its old row until the next rewrite."""
        for outcome in (*new, *retried):
            self._admit(outcome.version)
        self._waiting |= self._values(entry, retried)
        due = time.monotonic() - self._rewritten_at > _REWRITE_AFTER_SECONDS
        rows = self._values(entry, new)
        try:
            self._add(rows)
        except PermissionError:
            self._waiting |= rows
            due = True
        if due or len(self._waiting) >= _REWRITE_AFTER_ROWS:
            self.rewrite()

    def rewrite(self) -> None:
        """Put the waiting rows in the file, or else beside it for the next run."""
        if not self._waiting:
            return
        try:
            self._merge(dict(self._waiting))
        except PermissionError as error:
            advice = f"{error.strerror}; if another program has this file open, close it there"
            with contextlib.suppress(OSError):
                with replacing(self._pending) as kept:
                    rows = map(_NEW_FILE.row, self._waiting.values())
                    kept.write(encoded(_NEW_HEADER + _NEW_FILE.text(rows)))
                advice += f". The new results wait in {self._pending} for the next run"
            raise PermissionError(error.errno, advice, self._path) from None
        self._waiting, self._rewritten_at = {}, time.monotonic()
        with contextlib.suppress(FileNotFoundError):
            os.unlink(self._pending)

    def _merge(self, rows: _Rows) -> None:
        if os.path.exists(self._path):
            self._migrate()
            with replacing(self._path) as new, open_table(self._path) as old:
                header = read_header(old)
                form = self._format(header)
                new.write(encoded(header))
                for record, row in self._read(old, form):
                    text = record.text
                    if row and (values := rows.pop((row.entry, row.deal), None)):
                        text = form.text([form.row(values, record.cells or ())])
                    new.write(encoded(text))
        self._add(rows)  # These have no row to replace.

    def _add(self, rows: _Rows) -> None:
        if rows:
            self._migrate()
            self._append(list(rows.values()))

    def _migrate(self) -> None:
        """Add to a first release's file the columns that it lacks, after those that it has."""
        if RELEASE in self._format_and_missing_text()[0].names:
            return
        with replacing(self._path) as new, open_table(self._path) as old:
            header = read_header(old)
            form = self._format(header)
            added = form.text([names_to_add(format_of(header, NEEDED).names)])
            new.write(encoded(header.rstrip("\r\n") + form.delimiter + added))
            wider = form._replace(names=(*form.names, *ADDED))
            for record, row in self._read(old, form):
                text = record.text
                if row:
                    cells = wider.row(option_cells(row.entry.rules), record.cells or ())
                    text = wider.text([cells])
                new.write(encoded(text))

    def _admit(self, version: str) -> None:
        """Warn before a row from a new version is added to rows from other versions."""
        if self._versions and version not in self._versions:
            names = (quote(v) if v else "the first release" for v in sorted(self._versions))
            mixed = f"this run mixes results from version {quote(version)} of the library into "
            mixed += f"{self._path}, which holds those of {', '.join(names)}"
            warn_caller(UserWarning(f"{mixed}; the solver and the bots may differ between them"))
        self._versions.add(version)

    def _values(self, entry: Entry, outcomes: Iterable[Outcome]) -> _Rows:
        player = self._players[entry.player.strip()]
        words = verdict_words(player.name, player.house_rule)
        same = {"rules": str(entry.rules), **_player_cells(player), **option_cells(entry.rules)}
        rows = {}
        for deal, verdict, used, version, score, moves in outcomes:
            own = {"deal": deal, "verdict": words[verdict], "used": used, RELEASE: version}
            rows[entry, deal] = {**same, **own, "score": score, "moves": moves}
        return rows

    def _append(self, rows: list[dict[str, object]]) -> None:
        try:
            form, missing = self._format_and_missing_text()
            if text := missing + form.text(map(form.row, rows)):
                with open(self._path, "ab") as file:
                    file.write(encoded(text))
        except OSError as error:
            raise OSError(error.errno, error.strerror, self._path) from None

    def _format_and_missing_text(self) -> tuple[CsvFormat, str]:
        if not os.path.exists(self._path) or not os.path.getsize(self._path):
            return _NEW_FILE, _NEW_HEADER
        with open_table(self._path) as file:
            form = self._format(read_header(file))
            file.buffer.seek(-1, os.SEEK_END)
            return form, "" if file.buffer.read(1) in b"\r\n" else form.line_end


def saved_deals(path: str) -> Iterator[int]:
    """Yield the deal number of each row. What is wrong with the file is for a run to report."""
    if os.path.isfile(path):
        with open_table(path) as file, contextlib.suppress(ScorpionError):
            form = format_of(read_header(file), NEEDED)
            for record in form.records(file):
                named = dict(zip(form.names, record.cells or (), strict=False))
                if record.ended and named.get("deal"):
                    yield _number("deal", named["deal"].strip())


def _player_cells(player: Player) -> dict[str, object]:
    name, _, seed, budget, *_ = player
    return {"budget": budget, "seed": "" if seed is None else seed, "player": name}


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
