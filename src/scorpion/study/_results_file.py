"""The CSV file of a study: a row for each player, rule set and deal, safe against any stop."""

from __future__ import annotations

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
from scorpion.study._table import Layout, Record, encoded, layout_of, open_table, read_header

_NEW_FILE = Layout((*NEEDED, *ADDED))
_NEW_HEADER = _NEW_FILE.text([_NEW_FILE.names])
_NUMBERS = ("deal", "used", "budget")
_EXACT_IN_A_FLOAT = 10**15
_REWRITE_AFTER_ROWS, _REWRITE_AFTER_SECONDS = 100_000, 20
_read_rules = functools.lru_cache(maxsize=1024)(Rules.parse)


class Row(NamedTuple):
    entry: Entry
    deal: int
    verdict: int
    used: int
    budget: int
    moves: str
    version: str
    line: int


class ResultsFile:
    """Read ``rows`` to the end first: nothing is written until the whole file has passed.

    Another program may save the file at any time, so each write reads its header afresh.
    """

    def __init__(self, path: str, players: Mapping[str, Player]) -> None:
        self._path = path
        self._players = {name.strip(): player for name, player in players.items()}
        self._versions: set[str] = set()
        self._warned_of = 1
        self._torn_bytes = 0
        self._replacements: dict[tuple[Entry, int], Outcome] = {}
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
            for _, row in self._read(file, self._layout(header)):
                if row:
                    self._versions.add(row.version)
                    yield row

    def refusal(self, line: int, problem: str) -> ScorpionError:
        return ScorpionError(f"{self._path}, line {line}: {problem}; the file is left as it is")

    def _layout(self, header: str) -> Layout:
        """Give the layout with each column named for what it holds, and the user's unnamed."""
        try:
            layout = layout_of(header, NEEDED) if header else _NEW_FILE
            names = meanings(layout.names)
            for name in ADDED:
                if names.count(name) > 1:
                    raise ScorpionError(f"two columns are named '{name}'")
            return layout._replace(names=names)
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
        if row is None or any(name in ADDED for name in layout.names[len(cells) :]):
            return True
        # These still read well with their end cut off.
        column, cell = layout.names[len(cells) - 1], cells[-1]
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
            words = (word for name in self._players for word in verdict_words(name))
            return any(word.startswith(cell) for word in words)
        return column in ADDED or any(
            str(_player_cells(player).get(column, "")).startswith(cell)
            for player in self._players.values()
        )

    def _row(self, record: Record, layout: Layout) -> Row | None:
        if record.cells is None:
            raise ScorpionError("this is not a row: it has a stray quotation mark, or is too long")
        cells = [cell.strip() for cell in record.cells]
        if not any(cells):
            return None
        named = dict(zip(layout.names, cells, strict=False))
        if any(cells[len(layout.names) :]) or not all(name in named for name in NEEDED):
            raise ScorpionError(f"this is not a row of {len(layout.names)} cells, as the header is")
        name, seed, verdict = named["player"], named["seed"], named["verdict"]
        if not name:
            raise ScorpionError("this row names no player; keep totals and notes out of the rows")
        if name not in self._players:
            playing = " or ".join(f"'{ours}'" for ours in self._players)
            raise ScorpionError(f"it was played by {quote(name)}, not {playing}")
        player, words = self._players[name], verdict_words(name)
        # R writes NA for an empty cell.
        if (None if seed in ("", "NA") else _number("seed", seed)) != player.seed:
            ours = _player_cells(player)["seed"]
            raise ScorpionError(f"it was played with the seed {quote(seed)}, not '{ours}'")
        if verdict not in words:
            raise ScorpionError(unknown_name("verdict", verdict, words))
        deal, used, budget = (_number(column, named[column]) for column in _NUMBERS)
        entry, known = Entry(player.name, _read_rules(named["rules"])), words.index(verdict)
        moves, version = (re.sub("^NA$", "", named.get(key, "")) for key in ("moves", RELEASE))
        return Row(entry, check_deal_number(deal), known, used, budget, moves, version, record.line)

    def prepare(self) -> None:
        """Cut off a torn last line, and add a header or line end that is missing."""
        if self._torn_bytes:
            os.truncate(self._path, os.path.getsize(self._path) - self._torn_bytes)
        self._append([])
        self._warn_of_versions()

    def add(self, entry: Entry, outcomes: Iterable[Outcome]) -> None:
        if rows := self._values(entry, outcomes):
            self._migrate()
            self._append(rows)
            self._warn_of_versions()

    def replace(self, entry: Entry, outcome: Outcome) -> None:
        """Until the next rewrite the old row stays, so a stop only costs the work."""
        self._replacements[entry, outcome.deal] = outcome
        waited = time.monotonic() - self._rewritten_at
        if len(self._replacements) >= _REWRITE_AFTER_ROWS or waited > _REWRITE_AFTER_SECONDS:
            self.rewrite()

    def rewrite(self) -> None:
        waiting, self._replacements = self._replacements, {}
        if waiting and os.path.exists(self._path):
            self._migrate()
            with replacing(self._path) as new, open_table(self._path) as old:
                header = read_header(old)
                layout = self._layout(header)
                new.write(encoded(header))
                for record, row in self._read(old, layout):
                    text = record.text
                    if row and (outcome := waiting.pop((row.entry, row.deal), None)):
                        (values,) = self._values(row.entry, [outcome])
                        text = layout.text([layout.row(values, record.cells or ())])
                    new.write(encoded(text))
        for (entry, _), outcome in waiting.items():  # Their rows were deleted meanwhile.
            self.add(entry, [outcome])
        self._rewritten_at = time.monotonic()
        self._warn_of_versions()

    def _migrate(self) -> None:
        """Add to a first release's file the columns that it lacks, after those that it has."""
        if RELEASE in self._layout_and_missing_text()[0].names:
            return
        with replacing(self._path) as new, open_table(self._path) as old:
            header = read_header(old)
            layout = self._layout(header)
            added = layout.text([names_to_add(layout_of(header, NEEDED).names)])
            new.write(encoded(header.rstrip("\r\n") + layout.delimiter + added))
            wider = layout._replace(names=(*layout.names, *ADDED))
            for record, row in self._read(old, layout):
                text = record.text
                if row:
                    cells = wider.row(option_cells(row.entry.rules), record.cells or ())
                    text = wider.text([cells])
                new.write(encoded(text))

    def _warn_of_versions(self) -> None:
        if len(self._versions) > self._warned_of:
            self._warned_of = len(self._versions)
            names = (quote(v) if v else "the first release" for v in sorted(self._versions))
            mixed = f"{self._path} mixes results from versions of the library: {', '.join(names)}"
            warn_caller(UserWarning(f"{mixed}; the solver and the bots may differ between them"))

    def _values(self, entry: Entry, outcomes: Iterable[Outcome]) -> list[dict[str, object]]:
        player, words = self._players[entry.player.strip()], verdict_words(entry.player)
        same = {"rules": str(entry.rules), **_player_cells(player), **option_cells(entry.rules)}
        rows = []
        for deal, verdict, used, version, score, moves in outcomes:
            self._versions.add(version)
            own = {"deal": deal, "verdict": words[verdict], "used": used, RELEASE: version}
            rows.append({**same, **own, "score": score, "moves": moves})
        return rows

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


def _player_cells(player: Player) -> dict[str, object]:
    name, _, seed, budget = player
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
