"""The CSV file of a study: a row for each player, rule set and deal, safe to interrupt.

``Table`` is the file as text, in whatever form another program saved it. ``ResultsFile`` reads its
records as results, and adds to them.
"""

from __future__ import annotations

import codecs
import contextlib
import csv
import functools
import io
import itertools
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TextIO

from scorpion._base.errors import NotationError, ScorpionError
from scorpion._base.files import locked, replacing
from scorpion._base.typed_text import decoded, trim
from scorpion._base.wording import quote, unknown_name
from scorpion._position.dealing import check_deal_number
from scorpion._values.options import FIELDS, value_text
from scorpion._values.rules import PRESETS, Rules, with_house_rule
from scorpion.study._plan import Plan
from scorpion.study._players import SOLVER, Entry, Outcome, Player, verdict_words
from scorpion.study._rule_sets import by_stored_name, fit_for_text

_NEEDED = ("rules", "deal", "verdict", "used", "budget", "seed", "player")
# A file without this column is from the first release. Its columns outside _NEEDED are the user's.
_RELEASE = "scorpion_release"
_CPU = "scorpion_cpu_seconds"  # With the prefix, as an older file may have the user's own times.
_ADDED = (*FIELDS, "score", "moves", _CPU, _RELEASE)
_PREFIX = "scorpion_"
_NEW_HEADER = ",".join((*_NEEDED, *_ADDED)) + "\n"
_LONGEST_LINE, _MOST_TITLE_LINES = 1 << 16, 100
_MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# Notes in any other encoding pass through byte for byte.
_KEEP_BYTES = "surrogateescape"
EXACT_IN_A_FLOAT = 10**15
_NUMBERS = ("deal", "used", "budget")
_IN_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([,.'’\s])[0-9]{3}(\1[0-9]{3})*")


def option_cells(rules: Rules) -> dict[str, object]:
    """Return each option as rules text spells it, with a lone number as a number."""
    return {
        key: value if type(value := getattr(rules, key)) is int else value_text(value)
        for key in FIELDS
    }


def _meanings(headings: Iterable[str]) -> tuple[str, ...]:
    """Return what each column of a header holds, or "" where it is the user's."""
    # Other programs respell an underscore as a space, a dot or a dash, or drop it.
    names = [re.sub(r"(scorpion|cpu)[\s._-]*", r"\1_", trim(one).lower()) for one in headings]
    ours = {name: name for name in _NEEDED}
    for column in _ADDED if _RELEASE in names else ():
        # Releases 0.2 and 0.3 put a prefix on a column whose name the user had taken.
        alike = (name for name in names if name.replace(_PREFIX, "") == column)
        ours[max(alike, key=len, default=column)] = column
    return tuple(ours.get(name, "") for name in names)


def refusal(path: str, line: int, problem: str) -> ScorpionError:
    return ScorpionError(f"{path}, line {line}: {problem}; the file is left as it is")


class Record(NamedTuple):
    line: int
    text: str
    cells: list[str] | None
    """None if the text is not CSV."""


class Table:
    """The file as it is laid out at this moment. A missing file has the layout of a new one."""

    def __init__(self, path: str) -> None:
        self.path, self._encoding = path, "utf-8"
        self.head = ""  # The header, and any title or "sep=" line above it.
        self.names, self.delimiter, self._line_end = (*_NEEDED, *_ADDED), ",", "\n"
        if not os.path.exists(path):
            return
        if not os.path.isfile(path):
            raise ScorpionError(f"{path} is not a regular file")
        with open(path, "rb") as file:
            start = file.read(len(_NEW_HEADER))
        if not _NEW_HEADER[:-1].encode().startswith(start):  # Or else it is empty, or cut off.
            self._encoding = _MARKS.get(start[:2], "utf-8")
            self._find_header()

    def _find_header(self) -> None:
        with self._open() as file:
            for number in range(1, _MOST_TITLE_LINES):
                self.head += (line := file.readline(_LONGEST_LINE))
                for self.delimiter in ",;\t|":
                    self.names = _meanings(self.split(line.lstrip("\ufeff")))
                    if len({*_NEEDED} & {*self.names}) > len(_NEEDED) / 2:
                        self._line_end = line[len(line.rstrip("\r\n")) :] or "\n"
                        self._check_header(number)
                        return
        expected = f"a plain CSV file with the columns {', '.join(_NEEDED)}"
        raise refusal(self.path, 1, f"this is not a study file, {expected}")

    def _check_header(self, line: int) -> None:
        for name in (*_NEEDED, *_ADDED):
            if name in _NEEDED and name not in self.names:
                raise refusal(self.path, line, f"the header has no column named '{name}'")
            if self.names.count(name) > 1:
                raise refusal(self.path, line, f"two columns are named '{name}'")

    def _open(self) -> TextIO:
        errors = _KEEP_BYTES if self._encoding == "utf-8" else "replace"
        return open(self.path, encoding=self._encoding, errors=errors, newline="")

    def split(self, line: str) -> list[str]:
        """Read one line, which may stop inside a quoted cell."""
        return next(csv.reader([line], delimiter=self.delimiter, skipinitialspace=True))

    def records(self) -> Iterator[Record]:
        """Yield the records below the header. A quoted cell may span lines."""
        if not self.head:
            return
        taken: list[str] = []

        def lines() -> Iterator[str]:
            while line := file.readline(_LONGEST_LINE):
                taken.append(line)
                if len(line) == _LONGEST_LINE:
                    raise csv.Error
                yield line

        with self._open() as file:
            number = 1 + len(io.StringIO(file.read(len(self.head)), newline="").readlines())
            rows = csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=True, strict=True)
            try:
                for cells in rows:
                    yield Record(number, "".join(taken), cells)
                    number += len(taken)
                    taken.clear()
            except csv.Error:
                yield Record(number, "".join(taken) + file.read(1), None)

    def text(self, cells: Iterable[object]) -> str:
        line = io.StringIO()
        # With its own line end, csv quotes a cell that holds either of the two characters.
        csv.writer(line, delimiter=self.delimiter).writerow(cells)
        return line.getvalue().removesuffix("\r\n") + self._line_end

    def encoded(self, text: str) -> bytes:
        return text.encode(self._encoding, _KEEP_BYTES)

    def may_be_cut_off(self, record: Record) -> bool:
        """Whether this is a line with no end that nobody wrote in, and that is not surely whole."""
        # A stop can leave half a character, and a power cut can leave zeros.
        text = record.text.rstrip("\0\ufffd")
        if re.search("[\r\n]", text) or len(record.text) >= _LONGEST_LINE:
            return False
        cells = list(itertools.zip_longest(self.names, self.split(text)))
        preset = (dict(cells)["rules"] or "").partition(" ")[0]
        has_note = any(cell and not name for name, cell in cells)
        if has_note or not any(name.startswith(preset) for name in PRESETS):
            return False
        # Of a study's cells, only the release shows by itself that it is whole.
        name, last = cells[-1]
        if last is None or text != record.text:
            return True
        return bool(name) and not (name == _RELEASE and re.fullmatch(r"\d+\.\d+\.\d+", last))

    def set_aside(self, end: str) -> None:
        """Move the file's end to a file beside it."""
        size = os.path.getsize(self.path)
        size += size % len(self.encoded("\n"))  # Half a unit of UTF-16 was read as a whole one.
        with open(f"{self.path}.cut", "ab") as aside:
            aside.write(end.encode(errors=_KEEP_BYTES) + b"\n")
        os.truncate(self.path, size - len(self.encoded(end)))

    def append(self, rows: Iterable[Mapping[str, object]]) -> None:
        """Put each value under its name, after supplying a header or line end that is missing."""
        lines = "".join(self.text(row.get(name) for name in self.names) for row in rows)
        try:
            with open(self.path, "a+b") as file:
                if not self.head:
                    lines = _NEW_HEADER[file.tell() :] + lines
                else:
                    file.seek(-len(self.encoded("\n")), os.SEEK_END)
                    if file.read() not in map(self.encoded, "\r\n"):
                        lines = self._line_end + lines
                file.write(self.encoded(lines))
        except OSError as error:
            raise OSError(error.errno, error.strerror, self.path) from None


class Row(NamedTuple):
    entry: Entry
    deal: int
    verdict: int
    used: int
    budget: int
    moves: str
    version: str
    score: int | None
    cpu_seconds: float | None
    line: int

    @property
    def key(self) -> str:
        return f"{self.deal} {self.entry.rules}\n{self.entry.player}"


class ResultsFile(contextlib.ExitStack):
    """A run only appends, and the latest row for a deal counts. ``tidy`` drops the other rows.

    Read ``rows`` to the end first: nothing is written until the whole file is checked. Another
    program may save the file at any time, so each write reads its header afresh.
    """

    def __init__(self, path: str, plan: Plan, *, lock: bool = True) -> None:
        super().__init__()
        if path.lower().endswith(".gz") and not os.path.exists(path):
            raise ScorpionError(f"a results file cannot be compressed; take .gz off {quote(path)}")
        self.path = path
        self._players = {name.strip(): player for name, player in plan.players.items()}
        self._house_rules = by_stored_name(plan.house_rules)
        # Not shared between studies, in which one name may mean different house rules.
        self._read_rules = functools.lru_cache(maxsize=1024)(Rules.parse)
        self._cut_off = ""
        self._lock_error: OSError | None = None
        try:
            if lock:
                self.enter_context(locked(path))
        except OSError as error:
            self._lock_error = error  # A finished file can still be reported on.

    def rows(self) -> Iterator[Row]:
        yield from (row for _, row in self._read(Table(self.path)) if row)
        # Releases 0.2 and 0.3 left results here if another program had the file open.
        if os.path.isfile(pending := f"{self.path}.pending"):
            for _, row in self._read(Table(pending)):
                if row:
                    self.append(row.entry, row.budget, [row])
                    yield row
            os.unlink(pending)

    def rows_untouched(self) -> Iterator[Row]:
        """Yield what ``rows`` does, but leave any pending results where they are."""
        for path in (self.path, f"{self.path}.pending"):
            yield from (row for _, row in self._read(Table(path)) if row)

    def latest_rows(self) -> Iterator[Row]:
        """Yield the row that counts for each deal."""
        table = Table(self.path)
        return (row for record in self._merged(table) if (row := self._row(record, table)))

    def entry(self, name: str, rules: Rules) -> Entry | None:
        """Return what a stored player and rule set stand for, or None if the player is not ours."""
        if name in self._players:
            return Entry(self._players[name].name, rules)
        # Release 0.3 kept the house rule in the player's name, as in "solver with house:queens".
        for player in self._players.values():
            before, _, rule_name = name.partition(f"{player.name} with ")
            rule = self._house_rules.get(fit_for_text(rule_name))
            if not before and rule is not None and rules.allowed is None:
                return Entry(player.name, with_house_rule(rules, rule))
        return None

    def check_writable(self) -> None:
        """Fail now, and not when deals have been played."""
        self._append([])

    def append(self, entry: Entry, budget: int, outcomes: Iterable[Outcome | Row]) -> None:
        name, _, seed, _ = self._players[entry.player.strip()]
        words = verdict_words(name)
        rules = {"rules": str(entry.rules), **option_cells(entry.rules)}
        same = rules | {"budget": budget, "seed": seed, "player": name}
        self._append(
            same
            | one._asdict()
            | {"verdict": words[one.verdict], _RELEASE: one.version, _CPU: one.cpu_seconds}
            for one in outcomes
        )

    def _append(self, rows: Iterable[Mapping[str, object]]) -> None:
        if self._lock_error:
            raise self._lock_error
        with self._advising_to_close():
            table = Table(self.path)
            if self._cut_off:
                table.set_aside(self._cut_off)
                self._cut_off = ""
            table.append(rows)

    def tidy(self) -> None:
        """Rewrite the file with one row for each deal, unless it is read-only."""
        folder = os.path.dirname(os.path.realpath(self.path))
        if self._lock_error or not all(os.access(one, os.W_OK) for one in (folder, self.path)):
            return
        table, self._cut_off = Table(self.path), ""
        with self._advising_to_close(), replacing(self.path) as new:
            new.write(table.encoded(table.head))
            new.writelines(table.encoded(record.text) for record in self._merged(table))
            new.write(table.encoded(self._cut_off))

    @contextlib.contextmanager
    def _advising_to_close(self) -> Iterator[None]:
        try:
            yield
        except PermissionError as error:
            advice = "if another program has this file open, close it there and resume the study"
            raise PermissionError(error.errno, f"{error.strerror}; {advice}", self.path) from None

    def _merged(self, table: Table) -> Iterator[Record]:
        """Yield the records, with each deal's latest result in the place of its first row."""
        import sqlite3

        # The index is in a temporary file, as it has an entry for each row.
        with contextlib.closing(sqlite3.connect("")) as index:
            try:
                index.execute("CREATE TABLE saved (key, budget REAL, line, cells)")
                entries = (
                    (row.key, str(row.budget), row.line, json.dumps(record.cells))
                    for record, row in self._read(table)
                    if row
                )
                index.executemany("INSERT INTO saved VALUES (?, ?, ?, ?)", entries)
                index.execute("CREATE INDEX by_key ON saved (key)")
            except sqlite3.OperationalError as error:
                raise OSError(f"no temporary file to index {self.path}: {error}") from None
            # A later row has a larger budget, which tells even after a sort.
            query = "SELECT line, cells FROM saved WHERE key = ? ORDER BY budget, line"
            for record, row in self._read(table):
                same = index.execute(query, [row.key]).fetchall() if row else []
                if len(same) < 2:
                    yield record
                elif record.line == min(line for line, _ in same):
                    cells = _merge(table.names, [json.loads(cells) for _, cells in same])
                    yield Record(record.line, table.text(cells), cells)

    def _read(self, table: Table) -> Iterator[tuple[Record, Row | None]]:
        """Yield every record, except a last one that may be cut off."""
        for record in table.records():
            if table.may_be_cut_off(record):
                if table.path == self.path:
                    self._cut_off = record.text
                return
            try:
                yield record, self._row(record, table)
            except ScorpionError as error:
                problem = error.problem if isinstance(error, NotationError) else error
                raise refusal(table.path, record.line, str(problem)) from None

    def _row(self, record: Record, table: Table) -> Row | None:
        if record.cells is None:
            raise ScorpionError("this is not a row: it has a stray quotation mark, or is too long")
        cells = [trim(cell) for cell in record.cells]
        # Files that were joined end to end repeat the header.
        if not any(cells) or (
            not any(map(str.isdecimal, cells)) and _meanings(cells) == table.names
        ):
            return None
        named = dict(zip(table.names, cells, strict=False))
        if any(cells[len(table.names) :]) or not all(name in named for name in _NEEDED):
            raise ScorpionError(f"this row does not have the header's {len(table.names)} cells")
        name, seed, verdict = named["player"], named["seed"], named["verdict"].lower()
        if not name:
            raise ScorpionError("this row names no player; keep totals and notes out of the rows")
        if name not in self._players:  # A spreadsheet may have saved it in another encoding.
            name = "".join(decoded([name.encode(errors=_KEEP_BYTES)]))
        entry = self.entry(name, self._read_rules(named["rules"]))
        if entry is None:
            playing = " or ".join(f"'{ours}'" for ours in self._players)
            advice = "include that player, or start a new file"
            raise ScorpionError(f"it was played by {quote(name)}, not {playing}; {advice}")
        player = self._players[entry.player.strip()]
        words = verdict_words(player.name)
        # R writes NA for an empty cell.
        if (None if seed in ("", "NA") else _number("seed", seed, table)) != player.seed:
            ours = "" if player.seed is None else player.seed
            raise ScorpionError(f"it was played with the seed {quote(seed)}, not '{ours}'")
        if verdict not in words:
            raise ScorpionError(unknown_name("verdict", verdict, words))
        deal, used, budget = (_number(column, named[column], table) for column in _NUMBERS)
        known = words.index(verdict)
        moves, version = (re.sub("^NA$", "", named.get(key, "")) for key in ("moves", _RELEASE))
        scored = re.fullmatch("(-?[0-9]{1,7})([.,]00?)?", named.get("score", ""))
        score, deal = int(scored[1]) if scored else None, check_deal_number(deal)
        timed = re.fullmatch(r"[0-9]+([.,][0-9]+)?([eE]-[0-9]+)?", named.get(_CPU, ""))
        seconds = float(timed[0].replace(",", ".")) if timed else None
        return Row(entry, deal, known, used, budget, moves, version, score, seconds, record.line)


def saved_deals(path: str) -> Iterator[int]:
    """Yield the deal number of each row. What is wrong with the file is for a run to report."""
    with contextlib.suppress(ScorpionError):
        table = Table(path)
        for record in table.records():
            if not table.may_be_cut_off(record):
                with contextlib.suppress(ScorpionError):
                    named = dict(zip(table.names, record.cells or (), strict=False))
                    yield _number("deal", trim(named.get("deal", "")), table)


def saved_names(path: str) -> tuple[dict[str, Player], set[str]]:
    """Return a file's players, who cannot play, and the names of its house rules."""
    players: dict[str, Player] = {}
    house_rules: set[str] = set()
    for table in map(Table, (path, f"{path}.pending")):
        for record in itertools.filterfalse(table.may_be_cut_off, table.records()):
            named = dict(zip(table.names, map(trim, record.cells or ()), strict=False))
            name = "".join(decoded([named.get("player", "").encode(errors=_KEEP_BYTES)]))
            house_rules.update(re.findall(r"allowed=(\S+)", named.get("rules", "")))
            if named.get(_RELEASE, "").startswith("0.3.") and " with " in name:
                name, _, rule_name = name.rpartition(" with ")
                house_rules.add(fit_for_text(rule_name))
            with contextlib.suppress(ScorpionError):  # Reading the row reports what is wrong.
                seed = None if name == SOLVER else _number("seed", named.get("seed", ""), table)
                players.setdefault(name, Player(name, None, seed, 0))
    return players, house_rules


def _merge(names: tuple[str, ...], rows: list[list[str]]) -> list[str]:
    """Return the last row's result, with what the user wrote in any of the rows."""
    columns = itertools.zip_longest(names, *rows, fillvalue="")
    return [
        cells[-1] if name else "; ".join(dict.fromkeys(filter(None, cells)))
        for name, *cells in columns
    ]


def _number(column: str, cell: str, table: Table) -> int:
    # Where the mark may be a decimal point, 1.000 may be one or a thousand.
    point = "," if table.delimiter == ";" else "."
    in_thousands = _IN_THOUSANDS.fullmatch(cell)
    if in_thousands and cell.lstrip("0123456789") != f"{point}000":
        cell = cell.replace(in_thousands[1], "")
    whole = re.fullmatch("([0-9]{1,4000})([.,]00?)?", cell)
    if whole and not (whole[2] and int(whole[1]) >= EXACT_IN_A_FLOAT):
        return int(whole[1])
    if whole or re.fullmatch(r"[0-9.,]+[eE]\+?[0-9]+", cell):
        raise ScorpionError(
            f"{quote(cell)} in the column '{column}' may have been rounded by the program that "
            "saved it; restore its digits, and keep that column as text"
        )
    raise ScorpionError(f"{quote(cell)} in the column '{column}' is not a number in digits alone")
